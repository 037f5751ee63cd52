//! Lets a batch build tables that one board's time limit could not pay for.
//!
//! The board that builds them runs past its limit, and the boards after it get that much less.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::run::budget::Budget;

/// Tables may be expected to take a third of a board's own time.
const OWN_SHARE: u32 = 3;
/// A later board gives up at most half of its time.
const LATER_SHARE: u32 = 2;

#[derive(Default)]
pub(crate) struct BatchTime {
    waiting: AtomicUsize,
    /// How far the batch has run past its boards' limits.
    overrun_nanoseconds: AtomicU64,
}

impl BatchTime {
    pub(crate) fn expect_boards(&self, waiting: usize) {
        self.waiting.store(waiting, Relaxed);
    }

    /// Ends the batch, so that whatever is solved next has all of its own time.
    pub(crate) fn end(&self) {
        self.expect_boards(0);
        self.overrun_nanoseconds.store(0, Relaxed);
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    fn overrun(&self) -> Duration {
        Duration::from_nanos(self.overrun_nanoseconds.load(Relaxed))
    }

    /// Runs `get_tables` with a budget that the batch extends, and the time that it may plan for.
    pub(super) fn extend(
        &self,
        budget: &Budget,
        get_tables: impl FnOnce(&Budget, Option<Duration>),
    ) {
        let (Some(own), Some(limit)) = (budget.remaining(), budget.effort().time_limit()) else {
            return get_tables(budget, None);
        };
        let waiting = self.waiting().min(u32::MAX as usize) as u32;
        let extra = (limit / LATER_SHARE).saturating_mul(waiting).saturating_sub(self.overrun());
        let start = budget.spent();
        let extended = budget.untimed().limited_to(own.saturating_add(extra));
        get_tables(&extended, Some((own / OWN_SHARE).saturating_add(extra / 2)));
        let used = budget.spent().saturating_sub(start).min(extra);
        budget.grant(used);
        self.overrun_nanoseconds.fetch_add(used.as_nanos() as u64, Relaxed);
    }

    /// Runs `solve` with less time while there is an overrun, which the time left over reduces.
    pub(super) fn charge(&self, budget: &Budget, solve: impl FnOnce(&Budget)) {
        let Some(own) = budget.remaining() else { return solve(budget) };
        solve(&budget.limited_to(own - self.overrun().min(own / LATER_SHARE)));
        let spare =
            budget.remaining().map_or(0, |spare| spare.as_nanos().min(u64::MAX.into()) as u64);
        self.overrun_nanoseconds.update(Relaxed, Relaxed, |overrun| overrun.saturating_sub(spare));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Effort;

    #[test]
    fn an_overrun_is_charged_to_its_own_batch_and_no_later_one() {
        const HOUR: Duration = Duration::from_secs(3600);
        let time = BatchTime::default();
        let has_most_of_its_time = || {
            let mut left = None;
            Budget::alone(&Effort::default().with_time_limit(HOUR), |budget| {
                time.charge(budget, |budget| left = budget.remaining());
            });
            left > Some(HOUR * 3 / 4)
        };
        time.overrun_nanoseconds.store((10 * HOUR).as_nanos() as u64, Relaxed);
        time.expect_boards(0);
        assert!(!has_most_of_its_time());
        time.end();
        assert!(has_most_of_its_time());
    }
}
