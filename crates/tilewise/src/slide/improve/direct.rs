//! One beam from a position all the way to the goal, for boards that the model can see whole.

use super::beam::{Aim, Beam};
use super::field::Field;
use super::model::Model;
use super::pace::Pace;
use crate::slide::position::Position;
use crate::slide::{Direction, Metric};

/// Levels without a new least distance, after which the search is going round in circles.
const PATIENCE: u64 = 250;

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

/// Seeks a solution shorter than `limit`. Failing that, gives the moves to the most promising
/// position that it ended with.
pub(super) fn search(
    model: &Model,
    position: &Position,
    limit: u64,
    pace: &mut Pace,
) -> Result<Vec<Direction>, Vec<Direction>> {
    let owed = position.manhattan() as i32;
    let mut beam = Beam::new(Field::new(model, position), owed, pace.width(), pace.salt);
    let (mut least_owed, mut last_gain) = (owed, 0);
    for depth in 1..limit {
        let moves_left = (limit - depth - 1).min(i32::MAX as u64) as i32;
        let goal =
            Goal { most_owed: if model.metric == Metric::Single { moves_left } else { i32::MAX } };
        if least_owed == 0 || depth - last_gain > PATIENCE || !pace.advance(&mut beam, &goal) {
            break;
        }
        if beam.best().owed < least_owed {
            (least_owed, last_gain) = (beam.best().owed, depth);
        }
    }
    let moves = beam.settle(beam.best());
    if least_owed == 0 { Ok(moves) } else { Err(moves) }
}
