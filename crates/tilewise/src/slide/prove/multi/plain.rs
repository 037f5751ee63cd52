//! Depth-first search on a board of any size, pruned by [`Crossings`] and [`Misplaced`].

use super::crossings::Crossings;
use super::misplaced::{Cell, Misplaced};
use crate::run::budget::Budget;
use crate::slide::Direction;
use crate::slide::position::Position;
use crate::slide::prove::iteration::{Iteration, Outcome, Threshold};

/// Far beyond what this search can prove, and well within what a thread's stack can hold.
const MOST_MOVES: u32 = 200;
/// The lines of the board that are looked at between two looks at the clock.
const WORK_PER_POLL: usize = 1 << 15;

/// A move: its axis, whether the blank goes to later cells, and the tiles that it pushes.
type Run = (usize, bool, usize);

/// Seeks a solution of `length` moves, given that there is no shorter one.
pub(super) fn iterate(position: &Position, length: u32, forecast: u64, budget: &Budget) -> Outcome {
    let size = position.size;
    let bytes = (8 * size.cells() + 16 * (size.rows + size.columns)) as u64;
    let Some(_memory) = budget.reserve(bytes).filter(|_| length <= MOST_MOVES) else {
        return Outcome::default();
    };
    let iteration = Iteration::new(Threshold::exactly(length), budget);
    let coordinates = |cell: usize| [cell % size.columns, cell / size.columns];
    let homes = position.homes.iter().map(|&home| coordinates(home as usize).map(|n| n as u32));
    let misplaced = position.tiles().filter(|(cell, home)| cell != home);
    let sides = [size.columns, size.rows];
    let mut walker = Walker {
        homes: homes.collect(),
        blank: coordinates(position.blank),
        blank_home: coordinates(position.blank_home()),
        sides,
        crossings: Crossings::of(position),
        misplaced: Misplaced::new(sides, misplaced.map(|(cell, _)| coordinates(cell))),
        runs: Vec::new(),
        iteration: &iteration,
        nodes: 0,
        work: 0,
        cut: 0,
        cut_paths: Vec::new(),
    };
    iteration.search_in_place((&mut walker, bytes), forecast, Walker::descend);
    iteration.end()
}

#[derive(Clone)]
struct Walker<'a> {
    /// The column and the row where the tile in each cell belongs.
    homes: Vec<[u32; 2]>,
    blank: Cell,
    blank_home: Cell,
    sides: [usize; 2],
    crossings: [Crossings; 2],
    misplaced: Misplaced,
    runs: Vec<Run>,
    iteration: &'a Iteration<'a>,
    /// Both counted since the last poll.
    nodes: u64,
    work: usize,
    /// Paths of this many moves go no further, and are kept.
    cut: usize,
    cut_paths: Vec<Vec<Run>>,
}

impl Walker<'_> {
    /// Searches below `path`, and returns the paths that reach `cut` moves. Leaves the board as it
    /// was, unless the iteration is over.
    fn descend(&mut self, path: &[Run], cut: usize) -> Vec<Vec<Run>> {
        if self.iteration.is_over() {
            return Vec::new();
        }
        for &(axis, forward, tiles) in path {
            (0..tiles).for_each(|_| self.step(axis, forward));
        }
        (self.runs, self.cut) = (path.to_vec(), cut);
        let moves = u64::from(self.iteration.threshold().moves) - path.len() as u64;
        for axis in (0..2).filter(|&axis| path.last().is_none_or(|last| last.0 != axis)) {
            if !self.iteration.is_over() && self.crossings[1 - axis].fewest_moves() <= moves / 2 {
                self.search(axis, moves);
            }
        }
        self.iteration.spend(std::mem::take(&mut self.nodes));
        let path = if self.iteration.is_over() { &[] } else { path };
        for &(axis, forward, tiles) in path.iter().rev() {
            (0..tiles).for_each(|_| self.step(axis, !forward));
        }
        std::mem::take(&mut self.cut_paths)
    }

    /// Seeks `moves` moves, the first along `axis`, that solve the board. The other axis is known
    /// to need no more than its share of them.
    fn search(&mut self, axis: usize, moves: u64) {
        if moves == 0 {
            let tiles = |&(axis, forward, tiles)| vec![Direction::along(axis, forward); tiles];
            self.iteration
                .offer(self.runs.len() as u32, self.runs.iter().flat_map(tiles).collect());
        } else if self.may_touch_all_misplaced(axis, moves) {
            if self.runs.len() == self.cut {
                self.cut_paths.push(self.runs.clone());
            } else {
                self.expand(axis, moves);
            }
        }
    }

    fn may_touch_all_misplaced(&mut self, axis: usize, moves: u64) -> bool {
        let (homes, columns, blank) = (&self.homes, self.sides[0], self.blank);
        let is_misplaced =
            |cell: Cell| cell != blank && is_away(homes[cell[1] * columns + cell[0]], cell);
        self.work += self.sides[0] + self.sides[1];
        self.misplaced.may_be_covered(axis, moves, [blank, self.blank_home], is_misplaced)
    }

    fn expand(&mut self, axis: usize, moves: u64) {
        self.nodes += 1;
        let start = self.blank[axis];
        for (forward, tiles) in [(true, self.sides[axis] - 1 - start), (false, start)] {
            for run in 1..=tiles {
                self.step(axis, forward);
                if self.crossings[axis].fewest_moves() <= (moves - 1) / 2 {
                    self.runs.push((axis, forward, run));
                    self.search(1 - axis, moves - 1);
                    self.runs.pop();
                }
                if self.must_stop(self.sides[axis]) {
                    return;
                }
            }
            (0..tiles).for_each(|_| self.step(axis, !forward));
        }
    }

    /// Once this is true it stays so, and the board is not put back.
    fn must_stop(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= WORK_PER_POLL {
            self.work = 0;
            self.iteration.spend(std::mem::take(&mut self.nodes));
        }
        self.iteration.is_over()
    }

    fn step(&mut self, axis: usize, forward: bool) {
        let cell = |blank: Cell| blank[1] * self.sides[0] + blank[0];
        let before = self.blank;
        self.blank[axis] = if forward { before[axis] + 1 } else { before[axis] - 1 };
        let home = self.homes[cell(self.blank)];
        self.homes[cell(before)] = home;
        self.crossings[axis].cross(self.blank[axis], before[axis], home[axis] as usize);
        self.misplaced.count(self.blank, -i32::from(is_away(home, self.blank)));
        self.misplaced.count(before, i32::from(is_away(home, before)));
    }
}

fn is_away(home: [u32; 2], cell: Cell) -> bool {
    home != cell.map(|coordinate| coordinate as u32)
}
