//! Text to plain cells, and back.

mod blocks;
mod buttons;
pub(crate) mod cells;
pub(crate) mod detect;
mod grid;
mod hex;
mod id;
mod input;
mod line;
mod list;
pub(crate) mod moves;
mod objects;
pub mod pbm;
pub(crate) mod split;
mod tatham;
pub(crate) mod text;
mod write;

use std::fmt;
use std::str::FromStr;

pub use id::id;
pub use input::decode_file;
pub use moves::{Moves, MovesAs};
pub(crate) use write::holes as holes_of;
pub use write::write;

use crate::base::{Error, Result, Size};
use crate::puzzle::Family;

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
            Error::new(format!("unknown notation {}: use {}", text::quoted(name), names.join(", ")))
        })
    }
}

/// What the user has said that bears on how a text is cut and read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) from: Option<Notation>,
    pub(crate) family: Option<Family>,
    pub(crate) states: Option<u16>,
    /// The sizes that a board may have; empty if any.
    pub(crate) sizes: Vec<Size>,
}

impl Hints {
    fn is_flip(&self) -> bool {
        self.family == Some(Family::Flip)
    }

    /// Whether a state may take several digits, so that `11` may be one cell.
    fn has_long_states(&self) -> bool {
        self.states.is_some_and(|states| states > 10) && self.family != Some(Family::Slide)
    }

    /// Whether `word` is a state of several digits, as anyone would write it.
    fn is_long_state(&self, word: &str) -> bool {
        let is_state = |state| self.states.is_some_and(|states| (10..states).contains(&state));
        self.has_long_states() && !word.starts_with('0') && word.parse().is_ok_and(is_state)
    }
}
