//! The next move, for a player who is stuck.

use crate::base::Result;
use crate::puzzle::{Move, Puzzle, Solution, Solver};
use crate::run::Effort;

/// The next move, and how far the goal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move to make, unless the board is at its goal.
    pub next: Option<Move>,
    /// The moves left, with that one.
    pub left: u64,
    /// Whether it is proved that no way is shorter.
    pub proved: bool,
}

impl Solution {
    /// The hint that this solution of `puzzle` gives.
    pub fn hint(&self, puzzle: &Puzzle) -> Hint {
        Hint { next: self.next_move(puzzle), left: self.length(), proved: self.is_optimal() }
    }
}

impl Solver {
    /// The first move of the shortest solution that `effort` allows.
    ///
    /// An unsolvable board is an error of the kind [`Impossible`](crate::ErrorKind::Impossible). Hints
    /// that are not proved may lead in a circle; those of a [`Game`](crate::game::Game) never do.
    pub fn hint(&self, puzzle: &Puzzle, effort: &Effort) -> Result<Hint> {
        Ok(self.solve(puzzle, effort).outcome.into_solution()?.hint(puzzle))
    }
}
