//! Replays someone's solution, and grades it against the shortest.

mod drawing;
mod excerpt;
mod grade;
mod positions;
mod presses;
mod replay;
mod slides;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
pub(crate) mod waste;

pub(crate) use grade::CheckKeys;
pub use grade::{Check, Status};
pub use waste::Waste;

use crate::base::{Error, ErrorKind, Message, Result};
use crate::notations::{Moves, MovesAs};
use crate::puzzle::{Outcome, Puzzle, Solution, Solver};
use crate::run::Effort;
use crate::run::budget::Budget;
use grade::Score;
use replay::{Replay, check_room};

/// A longer text is not read a second time as a table.
const MOST_TABLE_BYTES: usize = 1 << 20;

/// Replays `solution` on `puzzle`, then spends `effort` on the shortest solution and on finding
/// where moves were lost. Letters are the tile's direction unless `moves_as` says otherwise.
///
/// Fails only if the solution cannot be read, or is too long for the limits.
pub fn check(
    solver: &Solver,
    puzzle: &Puzzle,
    solution: &Moves,
    moves_as: Option<MovesAs>,
    effort: &Effort,
) -> Result<Check> {
    solver.with_budget(effort, |budget| {
        let replay = match (puzzle, solution) {
            (_, Moves::Text(text)) => replay_any_text(puzzle, text, moves_as, budget),
            (Puzzle::Flip(puzzle), Moves::Numbers(list)) => {
                presses::replay_lists(puzzle, std::slice::from_ref(list), false, budget)
            }
            (Puzzle::Flip(puzzle), Moves::Rows(rows)) => {
                presses::replay_lists(puzzle, rows, true, budget)
            }
            (Puzzle::Slide(puzzle), Moves::Numbers(tiles)) => {
                slides::replay_tiles(puzzle, tiles, budget)
            }
            (Puzzle::Slide(_), Moves::Rows(_)) => {
                Err(Error::of(ErrorKind::Shape, "a slide solution is a flat list, not rows"))
            }
        };
        Ok(grade(solver, puzzle, replay?, budget))
    })
}

/// Moves that are written out count before boards that are drawn among them.
fn replay_any_text(
    puzzle: &Puzzle,
    text: &str,
    moves_as: Option<MovesAs>,
    budget: &Budget,
) -> Result<Replay> {
    let whole = replay_text(puzzle, text, moves_as, budget);
    let is_open = text.len() <= MOST_TABLE_BYTES && !whole.as_ref().is_ok_and(Replay::solves);
    let (Puzzle::Slide(slide), true) = (puzzle, is_open) else { return whole };
    let Some(drawn) = positions::find(slide, text) else { return whole };
    match replay_text(puzzle, &drawn.rest, moves_as, budget) {
        Ok(mut written) if written.played.length > 0 || written.illegal.is_some() => {
            written.remarks.push(Message::new("the boards among the moves were not read"));
            Ok(written)
        }
        Err(error) if !drawn.has_moves(slide) => Err(whole.err().unwrap_or(error)),
        _ => drawn.replay(slide, budget),
    }
}

fn replay_text(
    puzzle: &Puzzle,
    text: &str,
    moves_as: Option<MovesAs>,
    budget: &Budget,
) -> Result<Replay> {
    check_room(text, budget)?;
    let mut excerpt = excerpt::find(puzzle, text)?;
    let attempt = |excerpt: &_| match puzzle {
        Puzzle::Flip(puzzle) => presses::replay_text(puzzle, excerpt, budget),
        Puzzle::Slide(puzzle) => slides::replay_text(puzzle, excerpt, moves_as, budget),
    };
    let mut replay = attempt(&excerpt);
    // A table's first column may count the moves, and look like a part of them.
    let may_be_table = text.len() <= MOST_TABLE_BYTES && excerpt.source.text.contains('\n');
    if may_be_table && !replay.as_ref().is_ok_and(Replay::solves) {
        excerpt.source.indexed = true;
        if let Some(table) =
            attempt(&excerpt).ok().filter(|table| replay.is_err() || table.solves())
        {
            excerpt.remarks.push(Message::new("the first number of each line counts the moves"));
            replay = Ok(table);
        }
    }
    // A course's answer may start with its length, on a line of its own.
    if let Some((head, moves)) = excerpt.source.text.split_once('\n')
        && let Ok(length) = head.trim().parse::<u64>()
        && may_be_table
        && !replay.as_ref().is_ok_and(Replay::solves)
    {
        (excerpt.source.text, excerpt.source.indexed) = (moves.to_owned().into(), false);
        let fits =
            |rest: &Replay| rest.played.length == length && (replay.is_err() || rest.solves());
        if let Some(rest) = attempt(&excerpt).ok().filter(fits) {
            excerpt.remarks.push(Message::new("the first line gives the number of moves"));
            replay = Ok(rest);
        }
    }
    let mut replay = replay?;
    replay.remarks.splice(..0, excerpt.remarks);
    Ok(replay)
}

fn grade(solver: &Solver, puzzle: &Puzzle, replay: Replay, budget: &Budget) -> Check {
    let (status, reason) = match &replay.illegal {
        Some((at, why)) => (Status::Illegal, Some(format!("Move {} is illegal: {why}.", at + 1))),
        None if replay.solves() => (Status::Solved, None),
        None => (Status::Unfinished, Some("The moves do not reach the goal.".to_owned())),
    };
    let Replay { end, played, lengths, illegal, remark, mut remarks } = replay;
    let _kept = budget.reserve(size_of_val(&played.kept[..]) as u64);
    let mut effort = budget.effort().clone();
    if let Some(left) = budget.remaining() {
        effort = effort.with_time_limit(left);
    }
    let (outcome, length) = (solver.solve(puzzle, &effort).outcome, played.length);
    let own = (status == Status::Solved).then_some(length);
    let shortest = outcome.solution().map(Solution::length).into_iter().chain(own).min();
    let (lower_bound, remark) = match &outcome {
        Outcome::Solved(best) => (Some(best.lower_bound()), remark),
        Outcome::Unknown(_) => (Some(0), remark),
        Outcome::Unsolvable(why) => {
            let advice = why.advice();
            let text = format!("No solution exists. {}", advice.text());
            (None, Some(advice.with_text(text)))
        }
    };
    let wasted = if status == Status::Illegal || lower_bound.is_none() || own == lower_bound {
        Vec::new()
    } else {
        if (played.kept.len() as u64) < length {
            let text = format!("lost moves were sought only among the first {}", played.kept.len());
            remarks.push(Message::new(text));
        }
        let proved = shortest.filter(|_| shortest == lower_bound);
        waste::find(solver, puzzle, &played.kept, proved, budget)
    };
    let illegal_at = illegal.map(|(at, _)| at);
    let score = Score { status, length, lengths, illegal_at, shortest, lower_bound, reason };
    Check { score, remark, remarks, wasted, end }
}
