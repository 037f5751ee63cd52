//! Lets the boards still waiting in a batch pay for tables that one board's time could not.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::run::budget::Budget;

/// The share of a board's own time that tables may be expected to take.
const OWN_SHARE: u32 = 3;
/// A later board gives up at most this share of its time.
const LENT_SHARE: u32 = 2;

#[derive(Default)]
pub(super) struct Loans {
    waiting: AtomicUsize,
    debt_nanoseconds: AtomicU64,
}

impl Loans {
    pub(super) fn expect_boards(&self, waiting: usize) {
        self.waiting.store(waiting, Relaxed);
    }

    fn debt(&self) -> Duration {
        Duration::from_nanos(self.debt_nanoseconds.load(Relaxed))
    }

    /// Runs `get_tables` with a budget that the batch extends, and the time that it may plan for.
    pub(super) fn with_loan(
        &self,
        budget: &Budget,
        get_tables: impl FnOnce(&Budget, Option<Duration>),
    ) {
        let (Some(own), Some(limit)) = (budget.remaining(), budget.effort().time_limit()) else {
            return get_tables(budget, None);
        };
        let waiting = self.waiting.load(Relaxed).min(u32::MAX as usize) as u32;
        let loan = (limit / LENT_SHARE).saturating_mul(waiting).saturating_sub(self.debt());
        let start = budget.spent();
        let extended = budget.untimed().limited_to(own.saturating_add(loan));
        get_tables(&extended, Some((own / OWN_SHARE).saturating_add(loan / 2)));
        let borrowed = budget.spent().saturating_sub(start).min(loan);
        budget.grant(borrowed);
        self.debt_nanoseconds.fetch_add(borrowed.as_nanos() as u64, Relaxed);
    }

    /// Runs `solve` with less time while there is a debt, and repays it from the time left over.
    pub(super) fn repaying<T>(&self, budget: &Budget, solve: impl FnOnce(&Budget) -> T) -> T {
        let Some(own) = budget.remaining() else { return solve(budget) };
        let result = solve(&budget.limited_to(own - self.debt().min(own / LENT_SHARE)));
        let spare =
            budget.remaining().map_or(0, |spare| spare.as_nanos().min(u64::MAX.into()) as u64);
        let _ = self
            .debt_nanoseconds
            .fetch_update(Relaxed, Relaxed, |debt| Some(debt.saturating_sub(spare)));
        result
    }
}
