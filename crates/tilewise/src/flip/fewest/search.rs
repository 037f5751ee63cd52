//! What all searches for the fewest presses share. Their work is counted in processor cycles.

use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::{Unknown, parallel};

pub(super) const FIRST_ROUND: f64 = 65536.0;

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
    /// If it gathers ties, the score stays as it is.
    ties: Option<Mutex<Gathered>>,
}

/// Choices of patterns, in as much memory as they can get.
pub(super) struct Gathered {
    pub(super) choices: Vec<u64>,
    memory: Reservation,
    is_whole: bool,
}

impl Record {
    /// The choice is that of no pattern until one beats `score`.
    pub(super) fn new(score: i64) -> Self {
        Self { score: score.into(), choice: 0.into(), ties: None }
    }

    /// Gathers every choice that has `score`, which none beats.
    pub(super) fn of_ties(score: i64, budget: &Budget) -> Self {
        let memory = budget.reserve_up_to(budget.free_memory() / 4);
        let ties = Some(Gathered { choices: Vec::new(), memory, is_whole: true }.into());
        Self { ties, ..Self::new(score - 1) }
    }

    /// Each of them once, unless the memory was too little.
    pub(super) fn into_ties(self) -> Result<Gathered, Unknown> {
        let ties = self.ties.and_then(|ties| ties.into_inner().ok());
        let mut ties = ties.filter(|ties| ties.is_whole).ok_or_else(Unknown::out_of_memory)?;
        ties.choices.sort_unstable();
        ties.choices.dedup();
        Ok(ties)
    }

    pub(super) fn offer(&self, choice: u64, score: i64) {
        if let Some(ties) = &self.ties {
            let Gathered { choices, memory, is_whole } = &mut *parallel::lock(ties);
            // A list that grows has three times its size for a moment.
            *is_whole &= 24 * (choices.len() as u64) < memory.bytes();
            return choices.extend((*is_whole && score > self.score()).then_some(choice));
        }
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
