//! The best solution so far, if there is one, and the best bound.

use crate::run::budget::Budget;
use crate::run::{Unknown, Updates};
use crate::slide::{Puzzle, Solution, Step};

pub(super) struct Best<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget<'a>,
    updates: &'a Updates<'a, Solution>,
    solution: Option<Solution>,
    lower_bound: u64,
    /// Whether something that was offered did not solve the board.
    is_faulty: bool,
}

impl<'a> Best<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        budget: &'a Budget<'a>,
        updates: &'a Updates<'a, Solution>,
    ) -> Self {
        Self { puzzle, budget, updates, solution: None, lower_bound: 0, is_faulty: false }
    }

    /// `u64::MAX` while there is no solution.
    pub(super) fn length(&self) -> u64 {
        self.solution.as_ref().map_or(u64::MAX, Solution::length)
    }

    pub(super) fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    pub(super) fn has_solution(&self) -> bool {
        self.solution.is_some()
    }

    pub(super) fn is_proved(&self) -> bool {
        self.length() <= self.lower_bound
    }

    /// Replays `steps`, and keeps them if they are the shortest so far.
    pub(super) fn offer(&mut self, steps: impl Iterator<Item = Step>) {
        match Solution::from_steps(self.puzzle, steps) {
            Some(solution) if solution.length() < self.length() => {
                self.solution = Some(solution);
                self.announce();
            }
            Some(_) => {}
            None => self.is_faulty = true,
        }
    }

    pub(super) fn raise(&mut self, lower_bound: u64) {
        if lower_bound > self.lower_bound {
            self.lower_bound = lower_bound;
            self.announce();
        }
    }

    fn announce(&self) {
        self.budget.note_bounds(self.length(), self.lower_bound);
        if let Some(solution) = &self.solution {
            let bounded = |bound| solution.clone().bounded(bound);
            self.updates.offer(solution.length(), self.lower_bound, bounded);
        }
    }

    pub(super) fn finish(self) -> Result<Solution, Unknown> {
        let solution = self.solution.filter(|_| !self.is_faulty);
        solution.and_then(|best| best.bounded(self.lower_bound)).ok_or_else(Unknown::failed_replay)
    }
}
