//! What solving gives back.

use std::fmt;

use serde::Serialize;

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

/// A limit ended the work before its result was known. Prints as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown(String);

impl Unknown {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new("stopped before the result was known")
    }

    /// No answer is better than a wrong one.
    pub(crate) fn failed_replay() -> Self {
        Self::new("the result failed its own check; please report this board as a fault")
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unknown {}

/// The cost of one solve.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Boards expanded, or candidate solutions scored.
    pub nodes: u64,
    /// Time in the solver, with any tables that it built.
    pub seconds: f64,
    /// The sets of pattern tables used, weakest first.
    pub tables: Vec<String>,
}

/// One family's result, in its own types.
pub(crate) enum Verdict<S, U> {
    Solved(S),
    Unsolvable(U),
}
