//! True distances, for code that asks the solver many questions under one deadline.

use crate::puzzle::{Outcome, Puzzle, Solution, Solver};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};

impl Solver {
    /// The length of the shortest solution, if it is proved in the time that `budget` has left.
    pub(crate) fn distance(&self, puzzle: &Puzzle, budget: &Budget) -> Option<u64> {
        self.try_distance(puzzle, budget).ok()
    }

    /// The [`distance`](Self::distance), or the limit that came first.
    pub(crate) fn try_distance(&self, puzzle: &Puzzle, budget: &Budget) -> Result<u64, Unknown> {
        self.shortest(puzzle, budget).map(|best| best.length())
    }

    /// A solution that is proved shortest in the time that `budget` has left.
    pub(crate) fn shortest(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Solution, Unknown> {
        if let Puzzle::Flip(puzzle) = puzzle {
            self.flip.prepare(puzzle, budget)?;
        }
        match self.solve(puzzle, &proving(budget)).outcome {
            Outcome::Solved(best) if best.is_optimal() => Ok(best),
            Outcome::Unknown(why) => Err(why),
            _ => budget
                .check()
                .and(Err(Unknown::new("a length could not be proved within the limits"))),
        }
    }

    /// Whether a board has just one shortest solution, or the limit that came first.
    pub(crate) fn is_unique(&self, puzzle: &Puzzle, budget: &Budget) -> Result<bool, Unknown> {
        let report = self.solve_all(puzzle, 0, &proving(budget));
        let count = report.unfinished().cloned().map_or(Ok(report.count()), Err)?;
        Ok(count == Some(&1.into()))
    }
}

/// The effort of one proof in the time that is left.
fn proving(budget: &Budget) -> Effort {
    let effort = budget.effort().clone().with_optimal(true);
    budget.remaining().into_iter().fold(effort, Effort::with_time_limit)
}
