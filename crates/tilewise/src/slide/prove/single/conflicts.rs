//! Search with no tables, for easy boards of any size: Manhattan distance and linear conflicts.
//!
//! Of the tiles that stand in their home line, those that never leave it keep their order, so
//! they form an increasing run. Each of the others takes two steps that Manhattan distance does
//! not count. Counting pairs instead of the longest run would overestimate.

use crate::base::Size;
use crate::run::budget::Budget;
use crate::slide::Direction;
use crate::slide::position::Position;
use crate::slide::prove::iteration::{Iteration, Outcome, Threshold};

/// Cells that may be scanned between two looks at the clock.
const POLL_CELLS: usize = 1 << 16;
const ROW: usize = 0;
const COLUMN: usize = 1;
/// The blank's home, which is in no line.
const NOWHERE: [u32; 2] = [u32::MAX; 2];

/// Bytes for each cell of the board and each thread.
const BYTES_A_CELL: u64 = 8;

/// A position, with its estimate kept up to date.
#[derive(Clone)]
pub(super) struct Board {
    size: Size,
    homes: Vec<[u32; 2]>,
    blank: [usize; 2],
    /// For each row and each column, the tiles that must leave it and come back.
    leavers: [Vec<u32>; 2],
    estimate: u64,
    run_ends: Vec<u32>,
}

/// What a move overwrote.
#[derive(Clone, Copy)]
struct Undo {
    estimate: u64,
    line: Option<(usize, u32)>,
}

impl Board {
    pub(super) fn new(position: &Position) -> Self {
        let size = position.size;
        let mut homes = vec![NOWHERE; size.cells()];
        for (cell, home) in position.tiles() {
            homes[cell] = <[usize; 2]>::from(size.locate(home)).map(|line| line as u32);
        }
        let (blank, estimate) = (size.locate(position.blank).into(), position.manhattan());
        let mut board = Self {
            size,
            homes,
            blank,
            leavers: Default::default(),
            estimate,
            run_ends: Vec::new(),
        };
        for (axis, lines) in [(ROW, size.rows), (COLUMN, size.columns)] {
            board.leavers[axis] = (0..lines).map(|line| board.count_leavers(axis, line)).collect();
            board.estimate +=
                2 * board.leavers[axis].iter().map(|&count| u64::from(count)).sum::<u64>();
        }
        board
    }

    /// No solution is shorter, and every solution has the same parity.
    pub(super) fn estimate(&self) -> u64 {
        self.estimate
    }

    fn count_leavers(&mut self, axis: usize, line: usize) -> u32 {
        let Size { rows, columns } = self.size;
        let (first, stride, cells) =
            if axis == ROW { (line * columns, 1, columns) } else { (line, columns, rows) };
        let mut tiles = 0;
        self.run_ends.clear();
        for home in (0..cells).map(|nth| self.homes[first + nth * stride]) {
            if home[axis] as usize == line {
                let place = home[1 - axis];
                tiles += 1;
                if self.run_ends.last().is_none_or(|&end| end < place) {
                    self.run_ends.push(place);
                } else {
                    let run = self.run_ends.partition_point(|&end| end < place);
                    self.run_ends[run] = place;
                }
            }
        }
        tiles - self.run_ends.len() as u32
    }

    fn cell(&self, at: [usize; 2]) -> usize {
        at[ROW] * self.size.columns + at[COLUMN]
    }

    /// The axis along which a tile would move, and where it stands.
    fn source(&self, direction: Direction) -> Option<(usize, [usize; 2])> {
        let (axis, lines) = if direction.is_vertical() {
            (ROW, self.size.rows)
        } else {
            (COLUMN, self.size.columns)
        };
        let mut at = self.blank;
        let step = if matches!(direction, Direction::Up | Direction::Left) { 1 } else { -1 };
        at[axis] = at[axis].wrapping_add_signed(step);
        (at[axis] < lines).then_some((axis, at))
    }

    fn move_blank(&mut self, to: [usize; 2]) {
        let cells = (self.cell(self.blank), self.cell(to));
        self.homes.swap(cells.0, cells.1);
        self.blank = to;
    }

    /// Makes a move, unless it leaves the board or the estimate would pass `allowance`.
    fn slide(&mut self, direction: Direction, allowance: i64) -> Option<Undo> {
        let (axis, from) = self.source(direction)?;
        let (home, to) = (self.homes[self.cell(from)][axis] as usize, self.blank[axis]);
        let mut undo = Undo { estimate: self.estimate, line: None };
        let mut estimate =
            self.estimate + to.abs_diff(home) as u64 - from[axis].abs_diff(home) as u64;
        let may_drop = home == from[axis] && self.leavers[axis][home] > 0;
        if estimate as i64 - 2 * i64::from(may_drop) > allowance {
            return None;
        }
        self.move_blank(from);
        if may_drop || home == to {
            let now = self.count_leavers(axis, home);
            let before = std::mem::replace(&mut self.leavers[axis][home], now);
            estimate = estimate + 2 * u64::from(now) - 2 * u64::from(before);
            undo.line = Some((home, before));
        }
        self.estimate = estimate;
        if estimate as i64 > allowance {
            self.take_back(direction, undo);
            return None;
        }
        Some(undo)
    }

    fn take_back(&mut self, direction: Direction, undo: Undo) {
        let (axis, back) = self.source(direction.opposite()).expect("a move can be reversed");
        self.move_blank(back);
        self.estimate = undo.estimate;
        if let Some((line, leavers)) = undo.line {
            self.leavers[axis][line] = leavers;
        }
    }

    /// Searches below `prefix`, and leaves the board as it was. Paths that reach `cut` moves go
    /// no further, and are returned.
    fn descend(
        &mut self,
        prefix: &[Direction],
        cut: usize,
        iteration: &Iteration,
    ) -> Vec<Vec<Direction>> {
        let mut path = prefix.to_vec();
        let mut undos: Vec<Undo> =
            path.iter().filter_map(|&way| self.slide(way, i64::MAX)).collect();
        let poll_nodes = (POLL_CELLS / self.size.rows.max(self.size.columns)).max(1) as u64;
        let (mut threshold, mut nodes, mut cut_paths) = (iteration.threshold(), 0, Vec::new());
        let mut untried = &Direction::ALL[..];
        if self.estimate == 0 {
            iteration.offer(path.len() as u32, path.clone());
        }
        while !iteration.is_over() {
            let allowance = threshold.allowance(path.len() as u32 + 1).into();
            let back = path.last().map(|last| last.opposite());
            let mut onward = untried.iter().filter(|&&way| Some(way) != back);
            if let Some((way, undo)) =
                onward.find_map(|&way| Some((way, self.slide(way, allowance)?)))
            {
                path.push(way);
                undos.push(undo);
                untried = &Direction::ALL;
                nodes += 1;
                if self.estimate == 0 {
                    iteration.offer(path.len() as u32, path.clone());
                    threshold = iteration.threshold();
                } else if path.len() == cut {
                    cut_paths.push(path.clone());
                    untried = &[];
                }
                if nodes == poll_nodes {
                    iteration.spend(std::mem::take(&mut nodes));
                    threshold = iteration.threshold();
                }
            } else if path.len() > prefix.len()
                && let (Some(way), Some(undo)) = (path.pop(), undos.pop())
            {
                self.take_back(way, undo);
                untried = &Direction::ALL[way as usize + 1..];
            } else {
                break;
            }
        }
        iteration.spend(nodes);
        path.into_iter().zip(undos).rev().for_each(|(way, undo)| self.take_back(way, undo));
        cut_paths
    }

    /// One iteration, of about `forecast` nodes.
    pub(super) fn iterate(
        &mut self,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Outcome {
        let (iteration, bytes) =
            (Iteration::new(threshold, budget), BYTES_A_CELL * self.homes.len() as u64);
        let descend =
            |board: &mut Self, path: &[Direction], cut| board.descend(path, cut, &iteration);
        iteration.search_in_place((self, bytes), forecast, descend);
        iteration.end()
    }
}
