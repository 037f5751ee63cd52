//! Accounts for the memory of tables and searches, so that together they keep under one cap.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The bytes that one solver holds. Clones share the count.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger(Arc<AtomicU64>);

impl Ledger {
    pub(crate) fn held(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// Books `bytes`, unless that would pass `cap`.
    pub(crate) fn reserve(&self, bytes: u64, cap: u64) -> Option<Reservation> {
        let add = |held: u64| held.checked_add(bytes).filter(|&total| total <= cap || bytes == 0);
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).ok()?;
        Some(Reservation { ledger: Arc::clone(&self.0), bytes })
    }
}

/// Bytes booked in a [`Ledger`] until this is dropped. Keep it beside what it pays for.
#[derive(Debug)]
#[must_use]
pub(crate) struct Reservation {
    ledger: Arc<AtomicU64>,
    bytes: u64,
}

impl Reservation {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Gives back all but `bytes`.
    pub(crate) fn shrink_to(&mut self, bytes: u64) {
        let spare = self.bytes.saturating_sub(bytes);
        self.ledger.fetch_sub(spare, Ordering::Relaxed);
        self.bytes -= spare;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// Bytes as the `memory` setting takes them, rounded up: `12K`, `512M`, `9G`.
pub(crate) fn describe(bytes: u64) -> String {
    let units = [(40, "T"), (30, "G"), (20, "M")];
    let fits = |&(shift, _): &(u32, &str)| {
        bytes >> shift >= 10 || (bytes > 0 && bytes.is_multiple_of(1 << shift))
    };
    let (shift, unit) = units.into_iter().find(fits).unwrap_or((10, "K"));
    format!("{}{unit}", bytes.div_ceil(1 << shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_share_the_cap_and_return_their_bytes() {
        let ledger = Ledger::default();
        let first = ledger.reserve(60, 100).unwrap();
        assert!(ledger.reserve(50, 100).is_none());
        drop(first);
        assert_eq!(ledger.reserve(100, 100).unwrap().bytes(), 100);
    }

    #[test]
    fn sizes_are_rounded_up() {
        assert_eq!(describe(2 << 30), "2G");
        assert_eq!(describe((2 << 30) + 1), "2049M");
        assert_eq!(describe(1), "1K");
    }
}
