//! What solving gives back.

use crate::run::{Stats, Unknown};
use crate::{flip, slide};

/// An outcome, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was found.
    pub outcome: Outcome,
    /// What it cost.
    pub stats: Stats,
}

/// A shorter solution or a higher lower bound, from a search that may still be running.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The best solution so far, which has been replayed, with the best bound proved so far.
    pub solution: Solution,
}

/// The three ways that solving ends.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A solution that has been replayed.
    Solved(Solution),
    /// A proof that there is none.
    Unsolvable(Unsolvable),
    /// A limit came before either.
    Unknown(Unknown),
}

impl Outcome {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// A solution of either family.
#[derive(Clone, Debug)]
pub enum Solution {
    /// How often to press each button.
    Flip(flip::Solution),
    /// The moves, in order.
    Slide(slide::Solution),
}

impl Solution {
    /// The number of presses, or of moves in the puzzle's metric.
    pub fn length(&self) -> u64 {
        match self {
            Self::Flip(solution) => solution.length(),
            Self::Slide(solution) => solution.length(),
        }
    }

    /// It is proved that no solution is shorter than this.
    pub fn lower_bound(&self) -> u64 {
        match self {
            Self::Flip(solution) => solution.lower_bound(),
            Self::Slide(solution) => solution.lower_bound(),
        }
    }

    /// Whether it is proved shortest.
    pub fn is_optimal(&self) -> bool {
        self.length() == self.lower_bound()
    }
}

/// Why a board of either family has no solution.
#[derive(Clone, Debug)]
pub enum Unsolvable {
    /// A weighted sum that no press changes.
    Flip(flip::Unsolvable),
    /// A parity or an order that no move changes.
    Slide(slide::Unsolvable),
}

impl Unsolvable {
    /// One plain sentence.
    pub fn reason(&self) -> &str {
        match self {
            Self::Flip(unsolvable) => unsolvable.reason(),
            Self::Slide(unsolvable) => unsolvable.reason(),
        }
    }
}
