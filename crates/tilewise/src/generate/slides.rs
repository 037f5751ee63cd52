//! Random slide boards.

use super::general::with_tiles;
use super::random::Random;
use super::series::Depths;
use super::supply::Supply;
use super::{Level, general};
use crate::base::{Result, Size};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};
use crate::slide::layers::Layers;
use crate::slide::position::Position;
use crate::slide::{Analysis, Direction, Metric, Puzzle};

/// Up to this size, boards of a length are drawn evenly from the list of them all.
const MOST_LISTED_CELLS: usize = 10;
/// Beyond both of these, proving the distance of a random walk soon takes too long.
const MOST_CLIMBED_CELLS: usize = 16;
const MOST_CLIMBED_LENGTH: u64 = 30;
/// Published greatest distances from a goal with a corner blank: short side, long side, metric.
const RADII: [(usize, usize, Metric, u64); 8] = [
    (2, 6, Metric::Single, 80),
    (2, 7, Metric::Single, 108),
    (2, 8, Metric::Single, 140),
    (3, 4, Metric::Single, 53),
    (3, 5, Metric::Single, 84),
    (4, 4, Metric::Single, 80),
    (3, 4, Metric::Multi, 33),
    (4, 4, Metric::Multi, 43),
];

/// Counting boards that are not ordinary is skipped if it needs more.
const BYTES_TO_COUNT: u64 = 24 << 20;

/// What one listed board takes, with the room that a growing list needs.
const BYTES_A_LISTED_BOARD: u64 = 128;

/// The memory that making one board takes, without the solver's: some copies of the tiles.
pub(super) fn bytes(size: Size) -> u64 {
    32 * size.cells() as u64
}

pub(super) fn supply(
    goal: &Puzzle,
    level: Level,
    depths: &Depths,
    effort: &Effort,
) -> Result<Supply> {
    let size = goal.size();
    let cells = size.cells() as u64;
    Ok(match level {
        _ if cells == 1 => Supply::Counted(0),
        _ if !goal.is_ordinary() => counted(goal, level, depths, effort),
        Level::Length(length) if goal.size().is_line() => {
            Supply::Counted(boards_in_line(goal, length))
        }
        Level::Length(length) if size.cells() <= MOST_LISTED_CELLS => {
            let mut boards = Budget::alone(effort, |budget| list(goal, length, &budget.untimed()))?;
            boards.sort_unstable();
            Supply::Listed(boards)
        }
        Level::Length(length) if radius(goal).is_some_and(|radius| length > radius) => {
            Supply::Counted(0)
        }
        // Placing tiles one by one takes at most six moves for each step of each.
        Level::Length(length) if length > 8 * cells * (size.rows + size.columns) as u64 => {
            Supply::Counted(0)
        }
        Level::Hard if goal.size().is_line() => Supply::Counted(cells - 1),
        Level::Hard => match (3..=cells).try_fold(1, u64::checked_mul) {
            Some(half_factorial) => Supply::Counted(half_factorial - 1),
            None => Supply::Uncounted,
        },
        _ => Supply::Uncounted,
    })
}

/// The boards of a puzzle that is not ordinary, if they are quickly counted.
fn counted(goal: &Puzzle, level: Level, depths: &Depths, effort: &Effort) -> Supply {
    let effort = effort.clone().with_memory(BYTES_TO_COUNT.min(effort.memory()));
    let depths = depths.get_or_init(|| Analysis::new(goal, &effort).depths().map(<[_]>::to_vec));
    let count = match (depths, level) {
        (Some(depths), Level::Length(length)) => depths.get(length as usize).copied().unwrap_or(0),
        (Some(depths), _) => depths[1..].iter().sum(),
        (None, _) => return Supply::Uncounted,
    };
    // The count takes free tiles for alike, so only a count of none is exact in every case.
    if count == 0 { Supply::Counted(0) } else { Supply::Uncounted }
}

/// Takes a fraction of a second at most.
fn list(goal: &Puzzle, length: u64, budget: &Budget) -> Result<Vec<Vec<u32>>, Unknown> {
    let (layers, all) = (Layers::new(goal), (3..=goal.size().cells() as u64).product::<u64>());
    if all * BYTES_A_LISTED_BOARD > budget.free_memory() {
        let count = layers.counts(budget)?.get(length as usize).copied().unwrap_or(0);
        drop(budget.require(count * BYTES_A_LISTED_BOARD, "listing the boards of this length")?);
    }
    layers.boards(length, budget)
}

/// In a line, only the blank's place differs from the goal.
fn boards_in_line(goal: &Puzzle, length: u64) -> u64 {
    let (before, after) = (goal.blank() as u64, (goal.size().cells() - 1 - goal.blank()) as u64);
    match goal.metric() {
        Metric::Single => u64::from(length <= before) + u64::from(length <= after),
        Metric::Multi if length == 1 => before + after,
        Metric::Multi => 0,
    }
}

/// No board is further from the goal than this, where a figure is known.
fn radius(goal: &Puzzle) -> Option<u64> {
    let size = goal.size();
    let shape = (size.rows.min(size.columns), size.rows.max(size.columns), goal.metric());
    let &(.., radius) =
        RADII.iter().find(|&&(short, long, metric, _)| (short, long, metric) == shape)?;
    let corners = [0, size.columns - 1, size.cells() - size.columns, size.cells() - 1];
    let to_corner = corners.into_iter().map(|corner| size.distance(corner, goal.blank())).min()?;
    Some(radius + to_corner as u64)
}

pub(super) fn draw(
    goal: &Puzzle,
    level: Level,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let cells = goal.size().cells() as u64;
    let start = (!goal.is_ordinary()).then(|| general::any_goal(goal, random));
    let goal = start.as_ref().unwrap_or(goal);
    match level {
        Level::Hard if !goal.is_ordinary() => general::shuffled(goal, random, budget),
        Level::Easy => walk(goal, cells, Metric::Single, random, budget),
        Level::Medium => walk(goal, 2 * cells, Metric::Single, random, budget),
        Level::Hard | Level::Length(_) => Ok(uniform(goal, random)),
    }
}

/// Swapping two tiles pairs each unsolvable shuffle with one solvable board, so all stay even.
fn uniform(goal: &Puzzle, random: &mut Random) -> Puzzle {
    let mut tiles = goal.tiles().to_vec();
    if goal.size().is_line() {
        tiles.remove(goal.blank());
        tiles.insert(random.below(goal.size().cells()), 0);
        return with_tiles(goal, tiles);
    }
    random.shuffle(&mut tiles);
    let board = with_tiles(goal, tiles.clone());
    if board.is_solvable() {
        return board;
    }
    let first = if board.blank() < 2 { 2 } else { 0 };
    tiles.swap(first, first + 1);
    with_tiles(goal, tiles)
}

/// Makes `moves` moves of `metric`, never straight back; it ends early at the end of a line.
pub(super) fn walk(
    from: &Puzzle,
    moves: u64,
    metric: Metric,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    if !from.is_ordinary() {
        return general::walk(from, moves, metric, random, budget);
    }
    let (mut board, size) = (from.clone(), from.size());
    let mut last: Option<Direction> = None;
    let mut choices = Vec::new();
    for done in 0..moves {
        // A multi-tile move may cross the board.
        if metric == Metric::Multi && done % 256 == 255 {
            budget.check()?;
        }
        budget.check_step(done as usize)?;
        choices.clear();
        for way in Direction::ALL {
            let (longest, is_open) = match metric {
                Metric::Single => (1, last != Some(way.opposite())),
                Metric::Multi => {
                    (usize::MAX, last.is_none_or(|last| last.is_vertical() != way.is_vertical()))
                }
            };
            let blanks =
                std::iter::successors(Some(board.blank()), |&blank| way.source(size, blank));
            if is_open {
                choices
                    .extend(blanks.skip(1).take(longest).zip(1..).map(|(_, tiles)| (way, tiles)));
            }
        }
        let Some((way, tiles)) = random.pick(&choices) else { break };
        for _ in 0..tiles {
            board.slide(way);
        }
        last = Some(way);
    }
    Ok(board)
}

/// A board to climb from, and its distance, which is at most `length`.
///
/// On a large board this is a walk on which every tile only ever moves away from home. Its length
/// then equals the Manhattan distance, which proves it shortest with no search. Such walks run
/// into dead ends, so many are grown side by side, and more each time they all die.
pub(super) fn head_start(
    goal: &Puzzle,
    length: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Puzzle, u64), Unknown> {
    const WIDTHS: [usize; 4] = [4, 64, 1024, 8192];
    const MOST_CELLS_HELD: usize = 1 << 22;
    if !goal.is_ordinary() {
        return Ok((general::any_goal(goal, random), 0));
    }
    let cells = goal.size().cells();
    let is_large = cells > MOST_CLIMBED_CELLS && length > MOST_CLIMBED_LENGTH;
    let mut best = (Position::new(goal), 0);
    if is_large && goal.metric() == Metric::Single {
        for width in WIDTHS {
            let width = width.min(MOST_CELLS_HELD / cells).max(1);
            let bytes = 2 * width as u64 * (4 * cells as u64 + 96);
            let _walks = budget.require(bytes, "walking this far from the goal")?;
            let found = walk_outwards(Position::new(goal), length, width, random, budget)?;
            if found.1 > best.1 {
                best = found;
            }
            if best.1 == length {
                break;
            }
        }
    }
    let tiles = best.0.homes.iter().map(|&home| goal.tiles()[home as usize]);
    Ok((with_tiles(goal, tiles.collect()), best.1))
}

fn walk_outwards(
    goal: Position,
    length: u64,
    width: usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Position, u64), Unknown> {
    let size = goal.size;
    let mut walks = vec![goal];
    let mut distance = 0;
    while distance < length {
        budget.check()?;
        let mut steps = Vec::new();
        for (index, walk) in walks.iter().enumerate() {
            let leads_out = |way: &Direction| {
                way.source(size, walk.blank).is_some_and(|cell| {
                    let home = walk.homes[cell] as usize;
                    size.distance(walk.blank, home) > size.distance(cell, home)
                })
            };
            steps.extend(Direction::ALL.into_iter().filter(leads_out).map(|way| (index, way)));
        }
        if steps.is_empty() {
            break;
        }
        let grow = |(index, way): (usize, Direction)| {
            let mut walk = walks[index].clone();
            walk.slide(way);
            walk
        };
        walks = std::iter::from_fn(|| random.take(&mut steps)).take(width).map(grow).collect();
        distance += 1;
    }
    Ok((walks.swap_remove(0), distance))
}
