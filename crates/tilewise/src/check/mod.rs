//! Replays someone's solution, and grades it against the shortest.
//!
//! ```
//! use tilewise::check::{Status, check};
//! use tilewise::notation::Moves;
//! use tilewise::{Effort, Solver};
//!
//! let puzzle = "1 2 3/0 4 5/7 8 6".parse()?;
//! let moves = Moves::Text("L2U".into());
//! let graded = check(&Solver::new(), &puzzle, &moves, None, &Effort::default())?;
//! assert_eq!((graded.status(), graded.shortest()), (Status::Solved, Some(3)));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod presses;
mod slides;
#[cfg(test)]
mod tests;
mod tokens;
pub(crate) mod waste;

use serde::Serialize;
pub use waste::Waste;

use crate::base::Result;
use crate::notations::{Moves, MovesAs};
use crate::puzzle::{Move, Outcome, Puzzle, Solution, Solver};
use crate::run::Effort;
use crate::run::budget::Budget;

/// How a solution ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every move is legal, and the last leaves the goal.
    Solved,
    /// Every move is legal, but the board is not at the goal.
    Unfinished,
    /// A move cannot be made.
    Illegal,
}

/// The grade of one solution. Serializes as the keys that the `check` command answers with.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    status: Status,
    length: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    single: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    multi: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_at: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wasted: Vec<Waste>,
    #[serde(skip)]
    end: Puzzle,
}

impl Check {
    /// How the solution ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves played, in the puzzle's metric; play stops before an illegal move.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// On a slide board, the length with each tile counted.
    pub fn single(&self) -> Option<u64> {
        self.single
    }

    /// On a slide board, the length with each straight run counted once.
    pub fn multi(&self) -> Option<u64> {
        self.multi
    }

    /// The index of the first illegal move, from 0. `R3` is three moves.
    pub fn illegal_at(&self) -> Option<u64> {
        self.illegal_at
    }

    /// The best length known for the board, this solution's included. It is proved shortest when
    /// it equals [`lower_bound`](Self::lower_bound).
    pub fn shortest(&self) -> Option<u64> {
        self.shortest
    }

    /// It is proved that no solution is shorter than this. An unsolvable board has none.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// One sentence on why the status is not [`Status::Solved`].
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// One sentence on what else is amiss: the moves would be right under another convention,
    /// or the board has no solution at all.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// Where moves were certainly lost, in order.
    pub fn wasted(&self) -> &[Waste] {
        &self.wasted
    }

    /// The board after the last legal move.
    pub fn end(&self) -> &Puzzle {
        &self.end
    }
}

/// A written solution, played as far as it is legal.
struct Replay {
    end: Puzzle,
    /// One entry for each move that the puzzle's metric counts.
    moves: Vec<Move>,
    /// The single-tile and multi-tile lengths.
    lengths: Option<(u64, u64)>,
    /// The index of the first illegal move, and what is wrong with it.
    illegal: Option<(usize, String)>,
    remark: Option<String>,
}

impl Replay {
    fn solves(&self) -> bool {
        self.illegal.is_none() && self.end.is_solved()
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
    Ok(Budget::alone(effort, |budget| grade(solver, puzzle, replay, budget)))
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
        Outcome::Unsolvable(why) => (None, Some(format!("No solution exists. {}", why.reason()))),
    };
    let wasted = if status == Status::Illegal || lower_bound.is_none() {
        Vec::new()
    } else {
        let proved = shortest.filter(|_| shortest == lower_bound);
        waste::find(solver, puzzle, &replay.moves, proved, budget)
    };
    Check {
        status,
        length,
        single: replay.lengths.map(|(single, _)| single),
        multi: replay.lengths.map(|(_, multi)| multi),
        illegal_at: replay.illegal.map(|(at, _)| at as u64),
        shortest,
        lower_bound,
        reason,
        remark,
        wasted,
        end: replay.end,
    }
}

/// Refuses a solution that would take too much memory to replay.
fn check_length(moves: usize) -> Result<()> {
    let most = crate::base::limits::CHECKED_MOVES;
    if moves > most {
        return Err(crate::base::Error::new(format!(
            "the solution is over the limit of {most} moves"
        )));
    }
    Ok(())
}
