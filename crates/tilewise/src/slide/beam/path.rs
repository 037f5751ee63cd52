//! A position on its way to the goal.

use crate::slide::construct::append;
use crate::slide::position::Position;
use crate::slide::{Direction, Metric};

pub(super) struct Path {
    pub(super) position: Position,
    pub(super) moves: Vec<Direction>,
}

impl Path {
    pub(super) fn follow(&mut self, moves: &[Direction]) {
        for &direction in moves {
            self.position.slide(direction);
            append(&mut self.moves, direction);
        }
    }

    /// Undoes the last `count` moves, and returns the moves that did so.
    pub(super) fn take_back(&mut self, metric: Metric, count: usize) -> Vec<Direction> {
        let last = metric.split(&self.moves).rev().take(count);
        let undoing: Vec<_> = last.flatten().map(|direction| direction.opposite()).collect();
        self.follow(&undoing);
        undoing
    }
}
