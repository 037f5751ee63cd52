//! Finds where a solution lost moves.
//!
//! After any move, the moves made plus the true distance left is the best total still possible.
//! It never falls, and it rises exactly at the moves that were a mistake. So a stretch with the
//! same total at both ends holds none, and halving finds each mistake with a few solves.

use std::collections::HashMap;

use serde::Serialize;

use crate::flip::PressCounts;
use crate::puzzle::fingerprint::fingerprint;
use crate::puzzle::{Move, Puzzle, Solver};
use crate::run::budget::Budget;

/// Past this many, neighbouring mistakes are given as one stretch.
const MOST_WASTES: usize = 1000;
/// Halving holds a board for each level, and gives up where the cap has no room for so many.
const MOST_LEVELS: u64 = 24;

/// A stretch of moves that made the solution longer. It is one move wherever the distances
/// around it could be proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Waste {
    /// The index of its first move, from 0, as the puzzle's metric counts moves.
    pub first: usize,
    /// The index of its last move.
    pub last: usize,
    /// How many moves it added, at least.
    pub cost: u64,
    /// Its first move.
    #[serde(rename = "move")]
    pub step: Move,
}

/// Looks through legal `moves`, each of which counts as one. `shortest` is the proved distance of
/// `start`; without it, only moves that come back to an earlier board are certainly wasted.
pub(crate) fn find(
    solver: &Solver,
    start: &Puzzle,
    moves: &[Move],
    shortest: Option<u64>,
    budget: &Budget,
) -> Vec<Waste> {
    find_between(solver, start, moves, shortest, None, budget)
}

/// The same, where the distance `left` after the moves may be known already.
pub(super) fn find_between(
    solver: &Solver,
    start: &Puzzle,
    moves: &[Move],
    shortest: Option<u64>,
    left: Option<u64>,
    budget: &Budget,
) -> Vec<Waste> {
    let board_bytes = start.size().cells() as u64 * 4;
    let has_room = board_bytes * MOST_LEVELS <= budget.effort().memory().max(1 << 20);
    let mut search = Search { solver, moves, budget, has_room, found: Vec::new() };
    let ends = shortest.and_then(|total| {
        let first = Point { index: 0, board: start.clone(), total };
        Some((search.point(&first, moves.len(), left)?, first))
    });
    match ends {
        Some((last, first)) => search.split(&first, &last),
        None => return loops(start, moves),
    }
    search.found.reverse();
    search.found
}

/// The board before the move at `index`, and the best total from there.
struct Point {
    index: usize,
    board: Puzzle,
    total: u64,
}

struct Search<'a> {
    solver: &'a Solver,
    moves: &'a [Move],
    budget: &'a Budget<'a>,
    has_room: bool,
    found: Vec<Waste>,
}

impl Search<'_> {
    fn point(&self, from: &Point, index: usize, left: Option<u64>) -> Option<Point> {
        let board = after(&from.board, &self.moves[from.index..index], self.budget)?;
        let left = match left {
            Some(left) => left,
            None if board.is_solved() => 0,
            None if self.budget.expired() => return None,
            None => self.solver.distance(&board, &self.budget.portion(0.5))?,
        };
        Some(Point { index, board, total: index as u64 + left })
    }

    /// Takes the later half first: its boards are nearer the goal, and so quicker to prove.
    fn split(&mut self, from: &Point, to: &Point) {
        if to.total <= from.total {
            return;
        }
        let middle = from.index.midpoint(to.index);
        let may_halve = middle > from.index && self.found.len() < MOST_WASTES && self.has_room;
        if let Some(middle) = may_halve.then(|| self.point(from, middle, None)).flatten() {
            self.split(&middle, to);
            self.split(from, &middle);
        } else {
            let (first, last, cost) = (from.index, to.index - 1, to.total - from.total);
            self.found.push(Waste { first, last, cost, step: self.moves[first] });
        }
    }
}

/// The board after legal moves. Presses are counted first, as one may change many cells.
fn after(start: &Puzzle, moves: &[Move], budget: &Budget) -> Option<Puzzle> {
    let Puzzle::Flip(start) = start else {
        let mut board = start.clone();
        return moves.iter().try_for_each(|&step| board.play(step)).ok().map(|()| board);
    };
    let mut counts = PressCounts::new(start, budget).ok()?;
    for &step in moves {
        let Move::Press { row, column } = step else { return None };
        counts.add(row, column, 1).ok()?;
    }
    Some(counts.finish().into())
}

/// The outermost stretches that end on the board where they began.
fn loops(start: &Puzzle, moves: &[Move]) -> Vec<Waste> {
    /// Each move hashes the whole board, so very long games are not searched.
    const MOST_CELLS_HASHED: usize = 1 << 24;
    if moves.len().saturating_mul(start.size().cells()) > MOST_CELLS_HASHED {
        return Vec::new();
    }
    let mut board = start.clone();
    let after = moves.iter().map_while(|&step| board.play(step).ok().map(|()| fingerprint(&board)));
    let boards: Vec<_> = std::iter::once(fingerprint(start)).chain(after).collect();
    let last_visit: HashMap<_, _> = boards.iter().zip(0..).collect();
    let (mut found, mut first) = (Vec::new(), 0);
    while first < boards.len() {
        let back: usize = last_visit[&boards[first]];
        let cost = (back - first) as u64;
        match found.get_mut(MOST_WASTES - 1) {
            _ if cost == 0 => {}
            Some(Waste { last, cost: sum, .. }) => (*last, *sum) = (back - 1, *sum + cost),
            None => found.push(Waste { first, last: back - 1, cost, step: moves[first] }),
        }
        first = back + 1;
    }
    found
}
