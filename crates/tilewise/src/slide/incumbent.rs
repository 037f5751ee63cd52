//! The best solution so far and the best bound so far, which every method works on in turn.

use super::{Direction, Metric};

pub(super) struct Incumbent<'a> {
    pub(super) metric: Metric,
    pub(super) moves: Vec<Direction>,
    pub(super) length: u64,
    pub(super) lower_bound: u64,
    listener: &'a (dyn Fn(&Incumbent) + Sync),
}

impl<'a> Incumbent<'a> {
    pub(super) fn new(
        metric: Metric,
        moves: Vec<Direction>,
        listener: &'a (dyn Fn(&Incumbent) + Sync),
    ) -> Self {
        Self { metric, length: metric.length(&moves), moves, lower_bound: 0, listener }
    }

    pub(super) fn is_proved(&self) -> bool {
        self.length <= self.lower_bound
    }

    /// Takes `moves` unless they are longer, and a proved bound unless it is lower. Tells the
    /// listener if either is better.
    pub(super) fn offer(&mut self, moves: Option<Vec<Direction>>, lower_bound: u64) {
        let before = (self.length, self.lower_bound);
        let solution = moves.map(|moves| (self.metric.length(&moves), moves));
        if let Some(solution) = solution.filter(|&(length, _)| length <= self.length) {
            (self.length, self.moves) = solution;
        }
        self.lower_bound = self.lower_bound.max(lower_bound);
        if (self.length, self.lower_bound) != before {
            (self.listener)(self);
        }
    }
}
