//! How far from the goal a new board is.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Result};

/// How far from the goal a new board is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// A walk of one move a cell, or presses of an eighth of the buttons.
    Easy,
    /// A walk of two moves a cell, or presses of a quarter of the buttons.
    Medium,
    /// Any solvable board, each as likely as another.
    #[default]
    Hard,
    /// A board whose shortest solution is proved to have exactly this length.
    Length(u64),
}

impl Level {
    /// The levels that have names, easiest first.
    pub const NAMED: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Easy => f.write_str("easy"),
            Self::Medium => f.write_str("medium"),
            Self::Hard => f.write_str("hard"),
            Self::Length(length) => write!(f, "length {length}"),
        }
    }
}

impl FromStr for Level {
    type Err = Error;

    /// Reads `easy`, `medium` or `hard`.
    fn from_str(text: &str) -> Result<Self> {
        let named = |level: &Self| level.to_string().eq_ignore_ascii_case(text);
        let unknown = || {
            Error::of(
                ErrorKind::Setting,
                format!("unknown difficulty '{text}': use easy, medium or hard"),
            )
        };
        Self::NAMED.into_iter().find(named).ok_or_else(unknown)
    }
}
