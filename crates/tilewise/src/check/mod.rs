//! Replays someone's solution, and grades it against the shortest.

mod drawing;
mod excerpt;
mod grade;
mod positions;
mod presses;
mod replay;
mod slides;
mod steps;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
pub(crate) mod waste;

use std::borrow::Cow;

pub(crate) use grade::CheckKeys;
pub use grade::{Check, Status};
pub use waste::Waste;

use crate::base::{Error, ErrorKind, Message, Result};
use crate::notations::{Moves, MovesAs};
use crate::puzzle::{Outcome, Puzzle, Solution, Solver};
use crate::run::Effort;
use crate::run::budget::Budget;
use crate::slide;
use excerpt::Excerpt;
use grade::Score;
use replay::{Replay, check_room};
use steps::Said;

/// A longer text is not read a second time as a table.
const MOST_TABLE_BYTES: usize = 1 << 20;
/// Once the time is up, only so small a board is tried for the distance left.
const MOST_QUICK_CELLS: usize = 100;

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
    check_against(solver, puzzle, None, solution, moves_as, effort)
}

/// The same, where the board may have been solved already, with the outcome `best`.
pub(crate) fn check_against(
    solver: &Solver,
    puzzle: &Puzzle,
    best: Option<&Outcome>,
    solution: &Moves,
    moves_as: Option<MovesAs>,
    effort: &Effort,
) -> Result<Check> {
    solver.with_budget(effort, |budget| {
        let mut replay = replay(puzzle, solution, moves_as, budget)?;
        replay.moves_as = replay.moves_as.filter(|_| moves_as == Some(MovesAs::Either));
        Ok(grade(solver, puzzle, best, replay, budget))
    })
}

/// The board after the legal moves of `text`, and why the next is illegal if there is one.
pub(crate) fn play(
    puzzle: &Puzzle,
    text: &str,
    moves_as: Option<MovesAs>,
    effort: &Effort,
) -> Result<(Puzzle, Option<(u64, String)>)> {
    let replay = Budget::alone(effort, |budget| replay_written(puzzle, text, moves_as, budget))?;
    Ok((replay.end, replay.illegal))
}

/// Whether `text` draws a board like `puzzle`, as a solution may after each move.
pub(crate) fn draws_boards(puzzle: &Puzzle, text: &str) -> bool {
    matches!(puzzle, Puzzle::Slide(it) if it.is_ordinary() && positions::find(it, text).is_some())
}

fn replay(
    puzzle: &Puzzle,
    solution: &Moves,
    moves_as: Option<MovesAs>,
    budget: &Budget,
) -> Result<Replay> {
    match (puzzle, solution) {
        (_, Moves::Text(text)) => replay_written(puzzle, text, moves_as, budget),
        (Puzzle::Flip(puzzle), Moves::Numbers(list)) => {
            presses::replay_lists(puzzle, std::slice::from_ref(list), false, budget)
        }
        (Puzzle::Flip(puzzle), Moves::Rows(rows)) => {
            presses::replay_lists(puzzle, rows, true, budget)
        }
        (Puzzle::Slide(puzzle), Moves::Numbers(tiles)) if !puzzle.is_ordinary() => {
            let said = |&tile| Said { tile: Some(tile), ..Said::default() };
            steps::play(puzzle, tiles.iter().map(said), false, budget)
        }
        (Puzzle::Slide(puzzle), Moves::Rows(cells))
            if !puzzle.is_ordinary() && cells.iter().all(|cell| cell.len() == 2) =>
        {
            let said = |at: &Vec<u32>| Said {
                cell: Some((at[0] as usize, at[1] as usize)),
                ..Said::default()
            };
            steps::play(puzzle, cells.iter().map(said), false, budget)
        }
        (Puzzle::Slide(puzzle), Moves::Numbers(tiles)) => {
            slides::replay_tiles(puzzle, tiles, budget)
        }
        (Puzzle::Slide(_), Moves::Rows(_)) => {
            Err(Error::of(ErrorKind::Shape, "a slide solution is a flat list, not rows"))
        }
    }
}

/// Of two conventions, takes the one that solves the board, or else the one that stays legal longer.
fn replay_written(
    puzzle: &Puzzle,
    text: &str,
    moves_as: Option<MovesAs>,
    budget: &Budget,
) -> Result<Replay> {
    let read = |moves_as| replay_any_text(puzzle, text, moves_as, budget);
    let usual = read(moves_as.filter(|&named| named != MovesAs::Either));
    let is_open = moves_as == Some(MovesAs::Either) && matches!(puzzle, Puzzle::Slide(_));
    if !is_open || usual.as_ref().is_ok_and(Replay::solves) {
        return usual;
    }
    let other = read(Some(MovesAs::Blank));
    let reach = |replay: &Result<Replay>| {
        let replay = replay.as_ref().ok()?;
        Some((replay.solves(), replay.illegal.as_ref().map_or(u64::MAX, |&(at, _)| at)))
    };
    if reach(&other) > reach(&usual) { other } else { usual }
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
    let drawn = slide.is_ordinary().then(|| positions::find(slide, text));
    let Some(drawn) = drawn.flatten() else { return whole };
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
        Puzzle::Slide(puzzle) if puzzle.is_ordinary() => {
            slides::replay_text(puzzle, excerpt, moves_as, budget)
        }
        Puzzle::Slide(puzzle) => replay_general(puzzle, excerpt, moves_as, budget),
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

/// Takes the first reading that solves the board, or else the first in which all moves are legal.
fn replay_general(
    puzzle: &slide::Puzzle,
    excerpt: &Excerpt,
    moves_as: Option<MovesAs>,
    budget: &Budget,
) -> Result<Replay> {
    let named = excerpt.moves_as.or(moves_as);
    let by_parts = |prefers_ways: bool| {
        let moves = steps::read(puzzle, &excerpt.source, prefers_ways)?;
        // With several blanks, a direction is always the tile's.
        let of_blank = named == Some(MovesAs::Blank) && !puzzle.has_several_blanks();
        let is_bare = moves.iter().all(|said| said.tile.is_none() && said.cell.is_none());
        let mover = if of_blank && is_bare { MovesAs::Blank } else { MovesAs::Tile };
        let moves_as = moves.first().map(|said| said.way.map_or(MovesAs::Tiles, |_| mover));
        let replay = steps::play(puzzle, moves.into_iter(), mover == MovesAs::Blank, budget)?;
        Ok(Replay { moves_as, ..replay })
    };
    let is_lettered = matches!(moves_as, Some(MovesAs::Tile | MovesAs::Blank));
    let mut replays = vec![by_parts(is_lettered), by_parts(!is_lettered)];
    if !puzzle.has_several_blanks() {
        let usual = slides::replay_text(puzzle, excerpt, moves_as, budget);
        let knows_more = !puzzle.needs_cells() && puzzle.names().is_empty() || is_lettered;
        replays.insert(if knows_more { 0 } else { 1 }, usual);
    }
    let rank = |replay: &Result<Replay>| match replay {
        Ok(replay) => u8::from(!replay.solves()) + u8::from(replay.illegal.is_some()),
        Err(error) => 3 + u8::from(error.kind() != ErrorKind::Ambiguous),
    };
    replays.into_iter().min_by_key(rank).expect("there are at least two readings")
}

fn grade(
    solver: &Solver,
    puzzle: &Puzzle,
    best: Option<&Outcome>,
    replay: Replay,
    budget: &Budget,
) -> Check {
    let (status, reason) = match &replay.illegal {
        Some((at, why)) => (Status::Illegal, Some(format!("Move {} is illegal: {why}.", at + 1))),
        None if replay.solves() => (Status::Solved, None),
        None => (Status::Unfinished, Some("The moves do not reach the goal.".to_owned())),
    };
    let Replay { end, played, lengths, illegal, remark, moves_as, mut remarks } = replay;
    let _kept = budget.reserve(size_of_val(&played.kept[..]) as u64);
    let mut effort = budget.effort().clone();
    if let Some(left) = budget.remaining() {
        effort = effort.with_time_limit(left);
    }
    let solve = || Cow::Owned(solver.solve(puzzle, &effort).outcome);
    let (outcome, length) = (best.map_or_else(solve, Cow::Borrowed), played.length);
    let own = (status == Status::Solved).then_some(length);
    let shortest = outcome.solution().map(Solution::length).into_iter().chain(own).min();
    let (lower_bound, remark) = match &*outcome {
        Outcome::Solved(best) => (Some(best.lower_bound()), remark),
        Outcome::Unknown(_) => (Some(0), remark),
        Outcome::Unsolvable(why) => {
            let advice = why.advice();
            let text = format!("No solution exists. {}", advice.text());
            (None, Some(advice.with_text(text)))
        }
    };
    let proved = shortest.filter(|_| shortest == lower_bound);
    let left = match lower_bound {
        _ if end.is_solved() => Some(0),
        Some(_) if length == 0 => proved,
        Some(_) if !budget.expired() || end.size().cells() <= MOST_QUICK_CELLS => {
            solver.distance(&end, &budget.portion(0.5))
        }
        _ => None,
    };
    let wasted = if status == Status::Illegal || lower_bound.is_none() || own == lower_bound {
        Vec::new()
    } else {
        let is_whole = played.kept.len() as u64 == length;
        if !is_whole {
            let text = format!("lost moves were sought only among the first {}", played.kept.len());
            remarks.push(Message::new(text));
        }
        // Where the end is too far to prove, a second try would fare no better.
        let proved = proved.filter(|_| left.is_some() || !is_whole);
        waste::find_between(solver, puzzle, &played.kept, proved, left.filter(|_| is_whole), budget)
    };
    let illegal_at = illegal.map(|(at, _)| at);
    let score = Score {
        status,
        length,
        lengths,
        illegal_at,
        shortest,
        lower_bound,
        left,
        moves_as,
        reason,
    };
    Check { score, remark, remarks, wasted, end }
}
