//! What solving gives back.

use std::fmt;

use crate::base::{Error, ErrorKind, Result};
use crate::run::Unknown;
use crate::{flip, slide};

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

    /// The solution, or an error of the kind [`Impossible`](ErrorKind::Impossible) for an
    /// unsolvable board, or of the kind [`Limit`](ErrorKind::Limit).
    pub fn into_solution(self) -> Result<Solution> {
        match self {
            Self::Solved(solution) => Ok(solution),
            Self::Unsolvable(why) => Err(Error::of(ErrorKind::Impossible, why.reason())),
            Self::Unknown(why) => Err(why.into()),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => solution.fmt(f),
            Self::Unsolvable(why) => write!(f, "unsolvable: {why}"),
            Self::Unknown(why) => write!(f, "unknown: {why}"),
        }
    }
}

/// A solution of either family. Prints as [`check`](crate::check()) reads it: rows of press counts,
/// or a letter for the way that each tile moves.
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

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flip(solution) => solution.fmt(f),
            Self::Slide(solution) => {
                solution.moves().iter().try_for_each(|way| way.letter().fmt(f))
            }
        }
    }
}

/// Why a board of either family has no solution. Prints as the reason.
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

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason())
    }
}
