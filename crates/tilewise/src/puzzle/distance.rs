//! True distances, for code that asks the solver many questions under one deadline.

use crate::puzzle::{Outcome, Puzzle, Solver};
use crate::run::Unknown;
use crate::run::budget::Budget;

impl Solver {
    /// The length of the shortest solution, if it is proved in the time that `budget` has left.
    pub(crate) fn distance(&self, puzzle: &Puzzle, budget: &Budget) -> Option<u64> {
        self.try_distance(puzzle, budget).ok()
    }

    /// The [`distance`](Self::distance), or the limit that came first.
    pub(crate) fn try_distance(&self, puzzle: &Puzzle, budget: &Budget) -> Result<u64, Unknown> {
        if let Puzzle::Flip(puzzle) = puzzle {
            self.flip.prepare(puzzle, budget)?;
        }
        let mut effort = budget.effort().clone().with_optimal(true);
        if let Some(left) = budget.remaining() {
            effort = effort.with_time_limit(left);
        }
        match self.solve(puzzle, &effort).outcome {
            Outcome::Solved(best) if best.is_optimal() => Ok(best.length()),
            Outcome::Unknown(why) => Err(why),
            _ => budget
                .check()
                .and(Err(Unknown::new("a length could not be proved within the limits"))),
        }
    }
}
