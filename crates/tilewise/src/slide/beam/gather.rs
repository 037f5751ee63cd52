//! The second stage on a large board: tiles fall due one by one, side after side.
//!
//! The model sees only a tile's surroundings, and would leave stragglers all over the board. So a
//! due tile's distance costs extra, and the blank is drawn to it. All other tiles still count, and
//! get nearer meanwhile. Where the beam is stuck, the constructive method finishes the side.

use super::field::Field;
use super::model::Model;
use super::pace::Pace;
use super::path::Path;
use super::search::{Aim, Beam};
use crate::slide::Metric;
use crate::slide::construct::{self, Side};
use crate::slide::position::Position;

/// What a step costs extra that a due tile has to go: in single-tile moves, and in multi-tile ones.
const URGENCY: [i32; 2] = [120, 200];
/// The same for a step from the blank to that tile.
const PULL: i32 = 120;
/// Levels for a due tile to get home: this many, and more for each step of its errand.
const WAIT: u32 = 64;
const WAIT_PER_STEP: u32 = 8;
/// Levels between looks at where the due tiles are.
const REFOCUS_INTERVAL: u32 = 8;
/// What the square of a way's length weighs. More would drown the urgency.
const STEEPNESS: f64 = 10.0;

/// Fills `sides`, which are the first that peeling gives, as far as there is time.
pub(super) fn run(model: &Model, path: &mut Path, sides: &[Side], pace: &mut Pace) {
    let field = Field::new(model, &path.position).for_large_board(STEEPNESS);
    let mut queue = Queue::new(&field, &path.position, sides);
    let mut beam = Beam::new(field, 0, pace.width(), pace.salt);
    let (mut waited, mut patience) = (0, 0);
    loop {
        let best = beam.best();
        if best.owed == 0 || waited % REFOCUS_INTERVAL == 0 {
            let due = queue.due;
            let Some(errand) = beam.visit(best, |field| queue.refocus(field, best.owed)) else {
                break;
            };
            if queue.due > due {
                (waited, patience) = (0, WAIT + WAIT_PER_STEP * errand);
            }
        }
        waited += 1;
        if waited <= patience && pace.advance(&mut beam, &queue) {
            queue.counted = queue.due;
            continue;
        }
        if pace.expired() {
            break;
        }
        path.follow(&beam.settle(beam.best()));
        beam.skip(&path.take_back(model.metric, waited as usize - 1));
        let moves = construct::fill(&path.position, &sides[..queue.finish_side()]);
        path.follow(&moves);
        beam.skip(&moves);
        waited = 0;
    }
    path.follow(&beam.settle(beam.best()));
}

/// The homes to fill, in order, and how many of them are due.
struct Queue {
    homes: Vec<u32>,
    /// For each home, its place in `homes`.
    turns: Vec<u32>,
    /// The place in `homes` after each side.
    side_ends: Vec<usize>,
    due: usize,
    /// How many were due at the beam's last level.
    counted: usize,
    /// The home of the tile that the blank is drawn to.
    focus: usize,
}

impl Queue {
    fn new(field: &Field, position: &Position, sides: &[Side]) -> Self {
        let size = position.size;
        let (mut homes, mut side_ends) = (Vec::new(), Vec::new());
        let mut last = position.blank;
        for side in sides {
            let mut cells: Vec<usize> =
                (0..side.length).map(|steps| side.cell(size, steps)).collect();
            if size.distance(last, cells[0]) > size.distance(last, cells[side.length - 1]) {
                cells.reverse();
            }
            last = cells[side.length - 1];
            homes.extend(cells.into_iter().map(|cell| field.cell(cell) as u32));
            side_ends.push(homes.len());
        }
        let mut turns = vec![u32::MAX; field.room()];
        for (turn, &home) in homes.iter().enumerate() {
            turns[home as usize] = turn as u32;
        }
        let focus = homes[0] as usize;
        Self { homes, turns, side_ends, due: 0, counted: 0, focus }
    }

    /// Points the blank at a due tile that is not at home in `field`, which owes `owed`; lets
    /// more fall due if there is none. Returns the length of the errand, unless all are done.
    fn refocus(&mut self, field: &Field, mut owed: i32) -> Option<u32> {
        while owed == 0 && self.due < self.homes.len() {
            owed += field.distance_home(self.homes[self.due] as usize) as i32;
            self.due += 1;
        }
        // The earliest stray: the last one met going back, when all that is owed is accounted for.
        let mut unexplained = owed;
        self.focus = self.homes[..self.due]
            .iter()
            .rev()
            .map(|&home| home as usize)
            .find(|&home| {
                unexplained -= field.distance_home(home) as i32;
                unexplained <= 0
            })
            .filter(|_| owed > 0)?;
        Some(owed as u32 + field.distance(field.blank(), field.find(self.focus)))
    }

    /// Makes the rest of the current side due, as already paid, and returns how many sides are.
    fn finish_side(&mut self) -> usize {
        let side = self.side_ends.partition_point(|&end| end < self.due);
        (self.due, self.counted) = (self.side_ends[side], self.side_ends[side]);
        side + 1
    }
}

impl Aim for Queue {
    #[inline(always)]
    fn counts(&self, home: usize) -> bool {
        (self.turns[home] as usize) < self.due
    }

    #[inline(always)]
    fn newly_owed(&self, field: &Field) -> i32 {
        self.homes[self.counted..self.due]
            .iter()
            .map(|&home| field.distance_home(home as usize) as i32)
            .sum()
    }

    #[inline(always)]
    fn penalty(&self, field: &Field, from: usize, owed: i32) -> Option<i32> {
        // If the focus is the tile that moves, it ends beside the blank.
        let errand = field.distance(from, field.find(self.focus)).max(1) as i32;
        Some(URGENCY[usize::from(field.model.metric == Metric::Multi)] * owed + PULL * errand)
    }
}
