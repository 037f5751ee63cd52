//! The two kinds of puzzle.

use std::fmt;

use serde::Serialize;

use crate::puzzle::Puzzle;

/// One of the two kinds of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// A press changes a set of cells.
    Flip,
    /// Tiles move into a gap.
    Slide,
}

impl Family {
    /// The family of `puzzle`.
    pub const fn of(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Flip(_) => Self::Flip,
            Puzzle::Slide(_) => Self::Slide,
        }
    }

    /// `flip` or `slide`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flip => "flip",
            Self::Slide => "slide",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        [Self::Flip, Self::Slide]
            .into_iter()
            .find(|family| family.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
