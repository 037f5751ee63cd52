//! What all searches for the fewest presses share. Their work is counted in processor cycles.

use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::run::budget::Budget;
use crate::run::parallel;

/// Work between looks at the clock.
pub(super) const SLICE: f64 = (1 << 20) as f64;

/// A full search starts once it costs at most this many times the round.
pub(super) const PATIENCE: f64 = 128.0;

/// A search that holds a solution and a bound at all times.
pub(super) trait Search {
    fn weight(&self) -> u64;

    fn lower_bound(&self) -> u64;

    /// Does about `work`, unless it can finish. A bound above `enough` is of no use.
    fn advance(&mut self, work: f64, enough: u64, budget: &Budget);
}

/// The lightest presses found in one part.
#[derive(Clone)]
pub(super) struct Best {
    pub(super) presses: Vec<u64>,
    pub(super) weight: u64,
}

impl Best {
    #[inline(always)]
    pub(super) fn offer(&mut self, presses: &[u64], weight: u64) {
        if weight < self.weight {
            self.presses.copy_from_slice(presses);
            self.weight = weight;
        }
    }
}

/// The highest score that any thread has met, and the choice of patterns that has it.
pub(super) struct Record {
    pub(super) score: AtomicI64,
    choice: Mutex<u64>,
}

impl Record {
    /// The choice is that of no pattern until one beats `score`.
    pub(super) fn new(score: i64) -> Self {
        Self { score: score.into(), choice: 0.into() }
    }

    pub(super) fn offer(&self, choice: u64, score: i64) {
        let mut kept = parallel::lock(&self.choice);
        if self.score.fetch_max(score, Relaxed) < score {
            *kept = choice;
        }
    }

    #[inline(always)]
    pub(super) fn score(&self) -> i64 {
        self.score.load(Relaxed)
    }

    pub(super) fn choice(&self) -> u64 {
        *parallel::lock(&self.choice)
    }
}

/// The threads that this much work deserves.
pub(super) fn threads_for(work: f64, budget: &Budget) -> usize {
    if work < 4.0 * SLICE { 1 } else { budget.threads() }
}
