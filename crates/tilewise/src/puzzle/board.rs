//! A checked puzzle of either family.

use crate::base::Size;
use crate::{flip, slide};

/// A board with its rules and its goal.
#[derive(Clone, Debug, PartialEq)]
pub enum Puzzle {
    /// A press changes a set of cells.
    Flip(flip::Puzzle),
    /// Tiles move into a gap.
    Slide(slide::Puzzle),
}

impl Puzzle {
    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        match self {
            Self::Flip(puzzle) => puzzle.size(),
            Self::Slide(puzzle) => puzzle.size(),
        }
    }

    /// Whether the board is at its goal.
    pub fn is_solved(&self) -> bool {
        match self {
            Self::Flip(puzzle) => puzzle.is_solved(),
            Self::Slide(puzzle) => puzzle.is_solved(),
        }
    }
}

impl From<flip::Puzzle> for Puzzle {
    fn from(puzzle: flip::Puzzle) -> Self {
        Self::Flip(puzzle)
    }
}

impl From<slide::Puzzle> for Puzzle {
    fn from(puzzle: slide::Puzzle) -> Self {
        Self::Slide(puzzle)
    }
}
