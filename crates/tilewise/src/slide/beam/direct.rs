//! One beam from a position all the way to the goal, for boards that the model can see whole.

use super::field::Field;
use super::model::Model;
use super::pace::Pace;
use super::search::{Aim, Beam};
use crate::slide::position::Position;
use crate::slide::{Direction, Metric};

/// Levels without a new least distance, after which the search is going round in circles.
const PATIENCE: u64 = 80;
/// What a step of distance is worth to a search that has stalled.
const MOVES_PER_STEP: i32 = 3;

/// Counts every tile, so that a leaf owes its Manhattan distance.
pub(super) struct Goal {
    /// A position that owes more cannot lead to a short enough solution.
    pub(super) most_owed: i32,
}

impl Aim for Goal {
    fn counts(&self, _home: usize) -> bool {
        true
    }

    #[inline(always)]
    fn penalty(&self, _field: &Field, _from: usize, owed: i32) -> Option<i32> {
        (owed <= self.most_owed).then_some(if owed == 0 { i32::MIN / 2 } else { 0 })
    }
}

pub(super) enum Ending {
    Solved(Vec<Direction>),
    /// Out of time, or going round in circles. Has the moves that were of use.
    Stalled(Vec<Direction>),
    TooLong,
}

/// Seeks a solution shorter than `limit`.
pub(super) fn search(model: &Model, position: &Position, limit: u64, pace: &mut Pace) -> Ending {
    let owed = position.manhattan() as i32;
    let mut beam = Beam::new(Field::new(model, position), owed, pace.width(), pace.salt);
    let (mut least_owed, mut depth, mut last_gain) = (owed, 0, 0);
    while least_owed > 0 && depth - last_gain < PATIENCE {
        depth += 1;
        let Some(moves_left) = limit.checked_sub(depth + 1) else { return Ending::TooLong };
        let most_owed = match model.metric {
            Metric::Single => moves_left.min(i32::MAX as u64) as i32,
            Metric::Multi => i32::MAX,
        };
        if !pace.advance(&mut beam, &Goal { most_owed }) {
            if beam.best().owed >= most_owed && !pace.expired() {
                return Ending::TooLong;
            }
            break;
        }
        if beam.best().owed < least_owed {
            (least_owed, last_gain) = (beam.best().owed, depth);
        }
    }
    let mut moves = beam.settle(beam.best());
    if least_owed == 0 {
        return Ending::Solved(moves);
    }
    moves.truncate(useful_part(model.metric, position, &moves));
    Ending::Stalled(moves)
}

/// How many of `moves` to keep: as long as they gain distance at a fair rate.
fn useful_part(metric: Metric, position: &Position, moves: &[Direction]) -> usize {
    let (size, mut position) = (position.size, position.clone());
    let (mut cost, mut made, mut best) = (0, 0, (0, 0));
    for run in metric.split(moves) {
        for &direction in run {
            let to = position.blank;
            position.slide(direction);
            let home = position.homes[to] as usize;
            let nearer = size.distance(to, home) < size.distance(position.blank, home);
            cost += if nearer { -MOVES_PER_STEP } else { MOVES_PER_STEP };
        }
        (cost, made) = (cost + 1, made + run.len());
        best = best.min((cost, made));
    }
    best.1
}
