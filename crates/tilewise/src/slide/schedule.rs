//! Shares a board's time between proving and improving, in single-tile moves.
//!
//! Proving goes first, and most boards end there. If it has not ended after a small share of the
//! time, the improver gets a short turn, which tells about how far the proof must go. Proving then
//! goes on while its forecast fits the time left, and the improver gets the rest.

use std::time::Duration;

use super::moves::{Bounds, Report};
use super::optimal::{self, Prover};
use super::position::Position;
use super::{Direction, Metric, improve};
use crate::run::budget::Budget;

/// With no time limit, the first two turns are shares of this.
const NOMINAL_LIMIT: Duration = Duration::from_secs(5);
/// The prover's first turn, on boards that can have tables and on larger ones.
const FIRST_SHARE: [f64; 2] = [0.2, 0.03];
const SHORT_TURN_SHARE: f64 = 0.03;
/// The improver's short turn may end this many moves above the shortest.
const SHORT_TURN_SLACK: u64 = 4;
/// A board that the first turn left with a bound above this is far beyond proof.
const HOPELESS_BOUND: u64 = 400;
/// The rest of the time is kept for the improver, in case a forecast was wrong.
const PROVING_SHARE: f64 = 0.85;

pub(super) struct Schedule<'a> {
    pub(super) prover: Prover<'a>,
    pub(super) position: &'a Position,
    /// The best solution that did not come from the prover.
    pub(super) moves: Vec<Direction>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) report: Report<'a>,
}

impl Schedule<'_> {
    pub(super) fn run(mut self) -> Bounds {
        let budget = self.budget;
        self.report();
        let (timed, must_prove) = (budget.remaining().is_some(), budget.effort().optimal());
        let limit = budget.remaining().unwrap_or(NOMINAL_LIMIT);
        let small = optimal::has_tables(self.position.size);

        // Without tables one pass may never end, so the turn is cut off as well as forecast.
        let first_turn = limit.mul_f64(FIRST_SHARE[usize::from(!small)]);
        let proving =
            if small { budget.portion(PROVING_SHARE) } else { budget.limited_to(first_turn) };
        while budget.spent().saturating_add(self.prover.forecast(0)) < first_turn
            && self.pass(&proving, |_| true)
        {}

        if must_prove || self.prover.lower_bound() < HOPELESS_BOUND {
            let scouted = self.prover.found().is_some();
            if !scouted {
                self.improve(&budget.limited_to(limit.mul_f64(SHORT_TURN_SHARE)));
            }
            let proving = budget.portion(PROVING_SHARE);
            let last_bound = self.best().len().saturating_sub(2) as u64;
            let last_bound = last_bound.saturating_sub(if scouted { 0 } else { SHORT_TURN_SLACK });
            let fits = |prover: &Prover| {
                must_prove
                    || proving.remaining().is_none_or(|left| prover.forecast(last_bound) <= left)
            };
            while self.pass(&proving, fits) {}
        }
        if timed {
            if self.prover.found().is_none() {
                self.improve(budget);
            }
            while self.pass(budget, |_| true) {}
        }
        let lower_bound = self.prover.lower_bound();
        match self.prover.found() {
            Some(found) if found.len() <= self.moves.len() => {
                Bounds { moves: found.to_vec(), lower_bound }
            }
            _ => Bounds { moves: self.moves, lower_bound },
        }
    }

    fn best(&self) -> &[Direction] {
        self.prover.found().filter(|found| found.len() < self.moves.len()).unwrap_or(&self.moves)
    }

    fn report(&self) {
        (self.report)(self.best(), self.best().len() as u64, self.prover.lower_bound());
    }

    fn is_proved(&self) -> bool {
        self.best().len() as u64 == self.prover.lower_bound()
    }

    /// Runs one pass, if there is need and time and it `fits`.
    fn pass(&mut self, budget: &Budget, fits: impl Fn(&Prover) -> bool) -> bool {
        // What the improver finds depends on the clock. One thread promises the same answer on
        // every run, so there the prover goes on to find its own, on boards where it soon will.
        let wants_own =
            self.budget.effort().threads() == 1 && optimal::has_tables(self.position.size);
        let settled = |this: &Self| this.prover.is_done() || (this.is_proved() && !wants_own);
        if settled(self) || budget.expired() {
            return false;
        }
        self.prover.equip(budget);
        self.report();
        let due = !settled(self) && !budget.expired() && fits(&self.prover);
        if due {
            self.prover.run_pass(budget);
            self.report();
        }
        due
    }

    fn improve(&mut self, budget: &Budget) {
        if !self.is_proved() && !budget.expired() {
            let lower_bound = self.prover.lower_bound();
            let (moves, report) = (&mut self.moves, self.report);
            improve::shorten(self.position, Metric::Single, moves, lower_bound, budget, report);
        }
    }
}
