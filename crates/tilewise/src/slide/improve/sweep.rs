//! Solves a board of any size in three stages, each a beam search.
//!
//! 1. *Drift.* Far from the goal, most moves can be ones that bring a tile nearer home, so the
//!    model alone leads until such moves grow scarce. That does most of the travelling.
//! 2. *Gather.* The model sees only a tile's surroundings, and would leave stragglers all over a
//!    large board. So tiles fall due one by one, side after side: a due tile's distance costs
//!    extra, and the blank is drawn to it. All other tiles still count, and get nearer meanwhile.
//! 3. *Finish.* The last few rows and columns are searched as a board by themselves.
//!
//! Where a beam is stuck, the constructive method fills one side and the beam goes on, so the
//! stages always end.

use super::beam::{Aim, Beam};
use super::field::Field;
use super::model::Model;
use super::pace::Pace;
use super::{direct, drift};
use crate::slide::construct::{self, Rectangle, Side, append};
use crate::slide::position::Position;
use crate::slide::{Direction, Metric};

/// The last stage takes over when the rows and columns left are together at most this many.
const CORE: usize = 16;
/// What a step costs extra that a due tile has to go, and one from the blank to that tile.
const URGENCY: i32 = 200;
const PULL: i32 = 150;
/// Levels for a due tile to get home: this many, and more for each step of its errand.
const PATIENCE: u32 = 120;
const PATIENCE_PER_STEP: u32 = 8;
/// Seconds to construct one move, on a slow machine.
const CONSTRUCT_TIME: f64 = 12e-9;

/// A position on its way to the goal.
struct Journey {
    position: Position,
    moves: Vec<Direction>,
}

impl Journey {
    fn follow(&mut self, moves: &[Direction]) {
        for &direction in moves {
            self.position.slide(direction);
            append(&mut self.moves, direction);
        }
    }
}

/// About how many moves [`solve`] makes.
pub(super) fn expected_levels(position: &Position, metric: Metric) -> u64 {
    let per_step = match metric {
        Metric::Single => 1.45,
        Metric::Multi => 0.8,
    };
    (per_step * position.manhattan() as f64) as u64 + 16
}

/// Solves a position, unless time runs out or it becomes clear that it takes `limit` moves or more.
pub(super) fn solve(
    model: &Model,
    position: &Position,
    limit: u64,
    pace: &mut Pace,
) -> Option<Vec<Direction>> {
    let deadline = pace.budget();
    pace.end_early(CONSTRUCT_TIME * construct::length_estimate(position) as f64);
    let mut journey = Journey { position: position.clone(), moves: Vec::new() };
    let mut open = Rectangle::whole(position.size);
    let mut sides = Vec::new();
    while open.size.rows + open.size.columns > CORE {
        sides.extend(open.peel(position));
    }
    if !sides.is_empty() {
        let field = Field::new(model, position).for_large_board();
        let mut queue = Queue::new(&field, position, &sides);
        let mut beam = Beam::new(field, position.manhattan() as i32, pace.width(), pace.salt);
        drift::run(&mut beam, position.size, pace);
        journey.follow(&beam.settle(beam.best()));
        gather(&mut beam, &mut journey, &mut queue, &sides, pace);
    }
    while !pace.expired() {
        let left = limit.saturating_sub(model.metric.length(&journey.moves));
        let outcome = direct::search(model, &open.crop(&journey.position), left, pace);
        let (Ok(moves) | Err(moves)) = &outcome;
        journey.follow(moves);
        if outcome.is_ok() {
            return Some(journey.moves);
        }
        let Some(side) = open.peel(position) else { break };
        journey.follow(&construct::fill(&journey.position, &[side]));
    }
    let rest = construct::solve_while(&journey.position, |_| !deadline.expired())?;
    journey.follow(&rest);
    Some(journey.moves)
}

/// Fills `sides`, as far as there is time.
fn gather(
    beam: &mut Beam,
    journey: &mut Journey,
    queue: &mut Queue,
    sides: &[Side],
    pace: &mut Pace,
) {
    beam.skip(&[], 0);
    let (mut waited, mut patience) = (0, 0);
    loop {
        let best = beam.best();
        if best.owed == 0 || waited % 8 == 0 {
            let due = queue.due;
            let Some(errand) = beam.visit(best, |field| queue.refocus(field, best.owed)) else {
                break;
            };
            if queue.due > due {
                (waited, patience) = (0, PATIENCE + PATIENCE_PER_STEP * errand);
            }
        }
        waited += 1;
        if waited <= patience && pace.advance(beam, queue) {
            queue.counted = queue.due;
            continue;
        }
        if pace.expired() {
            break;
        }
        journey.follow(&beam.settle(beam.best()));
        let moves = construct::fill(&journey.position, &sides[..queue.finish_side()]);
        journey.follow(&moves);
        beam.skip(&moves, 0);
    }
    journey.follow(&beam.settle(beam.best()));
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
        Some(URGENCY * owed + PULL * errand)
    }
}
