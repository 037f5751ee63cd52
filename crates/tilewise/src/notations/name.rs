//! The notations by name.

use std::fmt;
use std::str::FromStr;

use super::text;
use crate::base::ErrorKind::Setting;
use crate::base::{Error, Result};

/// A way to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Rows of digits, tiles or marks, a row a line.
    Grid,
    /// The side of a square slide board, then its rows.
    Princeton,
    /// The 42 school's: Princeton's with comments, and the snail goal.
    FortyTwo,
    /// All the cells on one line, as in Korf's lists.
    Line,
    /// Rows joined by `/`.
    Slidysim,
    /// A descriptive game ID of Simon Tatham's Fifteen or Flip.
    Tatham,
    /// Nested lists, tuples or braces.
    List,
    /// A 4x4 slide board as 16 hexadecimal digits.
    Hex,
    /// A goal in brackets, then each button's cells: `[#.#] (0,1) (1,2)`.
    Buttons,
    /// A black-and-white PBM image.
    Pbm,
    /// A [`Request`](crate::Request) in JSON.
    Json,
    /// The short ID that [`id`] makes.
    Id,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Princeton,
        Self::FortyTwo,
        Self::Line,
        Self::Slidysim,
        Self::Tatham,
        Self::List,
        Self::Hex,
        Self::Buttons,
        Self::Pbm,
        Self::Json,
        Self::Id,
    ];

    /// The name that `from` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Princeton => "princeton",
            Self::FortyTwo => "42",
            Self::Line => "line",
            Self::Slidysim => "slidysim",
            Self::Tatham => "tatham",
            Self::List => "list",
            Self::Hex => "hex",
            Self::Buttons => "buttons",
            Self::Pbm => "pbm",
            Self::Json => "json",
            Self::Id => "id",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::ALL.iter().find(|notation| notation.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|notation| notation.name()).collect();
            Error::of(
                Setting,
                format!("unknown notation {}: use {}", text::quoted(name), names.join(", ")),
            )
        })
    }
}
