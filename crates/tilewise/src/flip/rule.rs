//! The named shapes of a press.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, ErrorKind, Result};

/// The cells that a press changes, besides the pressed one unless said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Those that share an edge with it: four, on a square layout.
    #[default]
    Cross,
    /// The four that share only a corner with it.
    Diagonal,
    /// All eight around it.
    Moore,
    /// Those a chess knight's move away.
    Knight,
    /// The rest of its row and its column.
    RowColumn,
    /// Those of the cross, but not the pressed cell itself.
    Neighbours,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::Cross,
        Self::Diagonal,
        Self::Moore,
        Self::Knight,
        Self::RowColumn,
        Self::Neighbours,
    ];

    /// The name in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cross => "cross",
            Self::Diagonal => "diagonal",
            Self::Moore => "moore",
            Self::Knight => "knight",
            Self::RowColumn => "row-column",
            Self::Neighbours => "neighbours",
        }
    }

    /// The steps down and right from a pressed cell to those it changes, if the rule is local.
    pub(super) fn offsets(self) -> Option<&'static [(isize, isize)]> {
        Some(match self {
            Self::Cross => &[(0, 0), (-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Diagonal => &[(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)],
            Self::Moore => {
                &[(0, 0), (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            }
            Self::Knight => {
                &[(0, 0), (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
            }
            Self::Neighbours => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::RowColumn => return None,
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |rule: &Self| {
            rule.name().eq_ignore_ascii_case(text)
                || *rule == Self::Neighbours && text.eq_ignore_ascii_case("neighbors")
        };
        Self::ALL.iter().copied().find(named).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|rule| rule.name()).collect();
            Error::of(
                ErrorKind::Setting,
                format!("'{text}' is not a rule: choose from {}", names.join(", ")),
            )
        })
    }
}
