//! Replays someone's solution, and grades it against the shortest.
//!
//! ```
//! use tilewise::Puzzle;
//!
//! let puzzle: Puzzle = "1 2 3/0 4 5/7 8 6".parse()?;
//! let grade = puzzle.check("L2U")?;
//! assert_eq!(
//!     grade.to_string(),
//!     "Solved in 3 moves (3 single-tile, 2 multi-tile). That is the shortest possible."
//! );
//! # Ok::<(), tilewise::Error>(())
//! ```

mod grade;
mod presses;
mod replay;
mod slides;
#[cfg(test)]
mod tests;
mod tokens;
pub(crate) mod waste;

pub(crate) use grade::CheckKeys;
pub use grade::{Check, Status};
pub use waste::Waste;

use crate::base::{Message, Result};
use crate::notations::{Moves, MovesAs};
use crate::puzzle::{Outcome, Puzzle, Solution, Solver};
use crate::run::Effort;
use crate::run::budget::Budget;
use grade::Score;
use replay::Replay;

impl Puzzle {
    /// Grades a written solution with the default effort. [`check`] takes more settings.
    pub fn check(&self, solution: &str) -> Result<Check> {
        check(&Solver::new(), self, &Moves::Text(solution.into()), None, &Effort::default())
    }
}

/// Replays `solution` on `puzzle`, then spends `effort` on the shortest solution and on finding
/// where moves were lost. Letters are the tile's direction unless `moves_as` says otherwise.
///
/// Fails only if the solution cannot be read.
pub fn check(
    solver: &Solver,
    puzzle: &Puzzle,
    solution: &Moves,
    moves_as: Option<MovesAs>,
    effort: &Effort,
) -> Result<Check> {
    let replay = match puzzle {
        Puzzle::Flip(puzzle) => presses::replay(puzzle, solution)?,
        Puzzle::Slide(puzzle) => slides::replay(puzzle, solution, moves_as)?,
    };
    Ok(solver.with_budget(effort, |budget| grade(solver, puzzle, replay, budget)))
}

fn grade(solver: &Solver, puzzle: &Puzzle, replay: Replay, budget: &Budget) -> Check {
    let length = replay.moves.len() as u64;
    let (status, reason) = match &replay.illegal {
        Some((at, why)) => (Status::Illegal, Some(format!("Move {} is illegal: {why}.", at + 1))),
        None if replay.solves() => (Status::Solved, None),
        None => (Status::Unfinished, Some("The moves do not reach the goal.".to_owned())),
    };
    let outcome = solver.solve(puzzle, budget.effort()).outcome;
    let own = (status == Status::Solved).then_some(length);
    let shortest = outcome.solution().map(Solution::length).into_iter().chain(own).min();
    let (lower_bound, remark) = match &outcome {
        Outcome::Solved(best) => (Some(best.lower_bound()), replay.remark),
        Outcome::Unknown(_) => (Some(0), replay.remark),
        Outcome::Unsolvable(why) => {
            let reason = why.reason().trim_end_matches('.');
            (None, Some(Message::new(format!("No solution exists. {reason}"))))
        }
    };
    let wasted = if status == Status::Illegal || lower_bound.is_none() {
        Vec::new()
    } else {
        let proved = shortest.filter(|_| shortest == lower_bound);
        waste::find(solver, puzzle, &replay.moves, proved, budget)
    };
    let (lengths, illegal_at) = (replay.lengths, replay.illegal.map(|(at, _)| at as u64));
    let score = Score { status, length, lengths, illegal_at, shortest, lower_bound, reason };
    Check { score, remark, wasted, end: replay.end }
}
