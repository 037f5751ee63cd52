//! True distances, for code that asks the solver many questions under one deadline.

use crate::puzzle::{Puzzle, Solver};
use crate::run::budget::Budget;

impl Solver {
    /// The length of the shortest solution, if it is proved in the time that `budget` has left.
    pub(crate) fn distance(&self, puzzle: &Puzzle, budget: &Budget) -> Option<u64> {
        let mut effort = budget.effort().clone().with_optimal(true);
        if let Some(left) = budget.remaining() {
            effort = effort.with_time_limit(left);
        }
        let outcome = self.solve(puzzle, &effort).outcome;
        outcome.solution().filter(|solution| solution.is_optimal()).map(|found| found.length())
    }
}
