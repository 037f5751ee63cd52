//! Finds where a solution lost moves.
//!
//! After any move, the moves made plus the true distance left is the best total still possible.
//! It never falls, and it rises exactly at the moves that were a mistake. So a stretch with the
//! same total at both ends holds none, and halving finds each mistake with a few solves.

use std::collections::HashMap;

use serde::Serialize;

use crate::puzzle::fingerprint::fingerprint;
use crate::puzzle::{Move, Puzzle, Solver};
use crate::run::budget::Budget;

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
    let mut search = Search { solver, moves, budget, found: Vec::new() };
    let ends = shortest.and_then(|total| {
        let first = Point { index: 0, board: start.clone(), total };
        Some((search.point(&first, moves.len())?, first))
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
    found: Vec<Waste>,
}

impl Search<'_> {
    fn point(&self, from: &Point, index: usize) -> Option<Point> {
        let mut board = from.board.clone();
        self.moves[from.index..index].iter().try_for_each(|&step| board.play(step)).ok()?;
        let left = match board.is_solved() {
            true => 0,
            false if self.budget.expired() => return None,
            false => self.solver.distance(&board, &self.budget.portion(0.5))?,
        };
        Some(Point { index, board, total: index as u64 + left })
    }

    /// Takes the later half first: its boards are nearer the goal, and so quicker to prove.
    fn split(&mut self, from: &Point, to: &Point) {
        if to.total <= from.total {
            return;
        }
        let middle = from.index.midpoint(to.index);
        if let Some(middle) = (middle > from.index).then(|| self.point(from, middle)).flatten() {
            self.split(&middle, to);
            self.split(from, &middle);
        } else {
            let (first, last, cost) = (from.index, to.index - 1, to.total - from.total);
            self.found.push(Waste { first, last, cost, step: self.moves[first] });
        }
    }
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
        if back > first {
            let cost = (back - first) as u64;
            found.push(Waste { first, last: back - 1, cost, step: moves[first] });
        }
        first = back + 1;
    }
    found
}
