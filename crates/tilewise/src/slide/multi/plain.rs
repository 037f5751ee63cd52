//! Depth-first search on a board of any size, pruned by [`Crossings`] and [`Strays`].

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::FORWARD;
use super::crossings::Crossings;
use super::meter::{Meter, Probe};
use super::strays::{Cell, Strays};
use crate::run::parallel;
use crate::slide::Direction;
use crate::slide::position::Position;

/// Far beyond what this search can prove, and well within what a thread's stack can hold.
const MOST_MOVES: u64 = 200;
/// Every thread walks the tree to this depth, and they share out what lies below.
const SHARED_DEPTH: usize = 4;
/// The lines of the board that are looked at between two looks at the clock.
const WORK_PER_POLL: usize = 1 << 15;

/// Seeks a solution of `length` moves, given that there is no shorter one.
pub(super) fn probe(position: &Position, length: u64, meter: &Meter) -> Probe {
    let (size, threads) = (position.size, meter.threads);
    let bytes = 8 * size.cells() + 16 * (size.rows + size.columns);
    let memory = meter.budget.reserve(bytes as u64 * threads as u64);
    if length > MOST_MOVES || memory.is_none() {
        return Probe::Unfinished;
    }
    let tickets = AtomicU64::new(0);
    let found = parallel::run(threads, |_| {
        let coordinates = |cell: usize| [cell % size.columns, cell / size.columns];
        let homes = position.homes.iter().map(|&home| coordinates(home as usize).map(|n| n as u32));
        let strays = position.tiles().filter(|(cell, home)| cell != home);
        let lens = [size.columns, size.rows];
        let mut walker = Walker {
            homes: homes.collect(),
            blank: coordinates(position.blank),
            blank_home: coordinates(position.blank_home()),
            lens,
            crossings: Crossings::of(position),
            strays: Strays::new(lens, strays.map(|(cell, _)| coordinates(cell))),
            runs: Vec::new(),
            meter,
            nodes: 0,
            work: 0,
            tickets: &tickets,
            ticket: tickets.fetch_add(1, Relaxed),
            passed: 0,
        };
        let found = (0..2).any(|axis| !meter.stopped() && walker.search_from_start(axis, length));
        meter.spend(walker.nodes);
        let moves = walker.runs.iter().flat_map(|&(way, tiles)| std::iter::repeat_n(way, tiles));
        found.then(|| moves.collect())
    });
    meter.conclude(found)
}

struct Walker<'a> {
    /// The column and the row where the tile in each cell belongs.
    homes: Vec<[u32; 2]>,
    blank: Cell,
    blank_home: Cell,
    lens: [usize; 2],
    crossings: [Crossings; 2],
    strays: Strays,
    runs: Vec<(Direction, usize)>,
    meter: &'a Meter<'a>,
    /// Both counted since the last poll.
    nodes: u64,
    work: usize,
    tickets: &'a AtomicU64,
    /// The next node at the shared depth that is this thread's, and how many it has passed.
    ticket: u64,
    passed: u64,
}

impl Walker<'_> {
    fn search_from_start(&mut self, axis: usize, moves: u64) -> bool {
        self.crossings[1 - axis].fewest_moves() <= moves / 2 && self.search(axis, moves)
    }

    /// Whether `moves` moves, the first along `axis`, solve the board. The other axis is known to
    /// need no more than its share of them.
    fn search(&mut self, axis: usize, moves: u64) -> bool {
        if moves == 0 {
            self.meter.stop();
            return true;
        }
        if !self.may_touch_every_stray(axis, moves) {
            return false;
        }
        if self.runs.len() != SHARED_DEPTH {
            return self.expand(axis, moves);
        }
        self.passed += 1;
        if self.passed - 1 != self.ticket {
            return false;
        }
        let found = self.expand(axis, moves);
        self.ticket = self.tickets.fetch_add(1, Relaxed);
        found
    }

    fn may_touch_every_stray(&mut self, axis: usize, moves: u64) -> bool {
        let (homes, columns, blank) = (&self.homes, self.lens[0], self.blank);
        let is_stray =
            |cell: Cell| cell != blank && is_away(homes[cell[1] * columns + cell[0]], cell);
        self.work += self.lens[0] + self.lens[1];
        self.strays.may_be_covered(axis, moves, [blank, self.blank_home], is_stray)
    }

    fn expand(&mut self, axis: usize, moves: u64) -> bool {
        self.nodes += 1;
        let start = self.blank[axis];
        for (forward, tiles) in [(true, self.lens[axis] - 1 - start), (false, start)] {
            let direction = if forward { FORWARD[axis] } else { FORWARD[axis].opposite() };
            for run in 1..=tiles {
                self.step(axis, forward);
                if self.crossings[axis].fewest_moves() <= (moves - 1) / 2 {
                    self.runs.push((direction, run));
                    if self.search(1 - axis, moves - 1) {
                        return true;
                    }
                    self.runs.pop();
                }
                if self.must_stop(self.lens[axis]) {
                    return false;
                }
            }
            (0..tiles).for_each(|_| self.step(axis, !forward));
        }
        false
    }

    /// Once this is true it stays so, and the board is not put back.
    fn must_stop(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= WORK_PER_POLL {
            self.work = 0;
            self.meter.spend(std::mem::take(&mut self.nodes));
        }
        self.meter.stopped()
    }

    fn step(&mut self, axis: usize, forward: bool) {
        let cell = |blank: Cell| blank[1] * self.lens[0] + blank[0];
        let before = self.blank;
        self.blank[axis] = if forward { before[axis] + 1 } else { before[axis] - 1 };
        let home = self.homes[cell(self.blank)];
        self.homes[cell(before)] = home;
        self.crossings[axis].cross(self.blank[axis], before[axis], home[axis] as usize);
        self.strays.count(self.blank, -i32::from(is_away(home, self.blank)));
        self.strays.count(before, i32::from(is_away(home, before)));
    }
}

fn is_away(home: [u32; 2], cell: Cell) -> bool {
    home != cell.map(|coordinate| coordinate as u32)
}
