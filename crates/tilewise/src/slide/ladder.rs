//! Tables are earned: a stronger set is taken once searching has cost about as much as it would.
//!
//! So an easy board never waits for tables, and a hard one or a long batch loses a small factor
//! at most. The cost is counted in nodes, not seconds, so that runs repeat.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::loan::Loans;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::parallel::lock;
use crate::tables::Cache;

/// No tables are cheaper than this many nodes.
const FIRST_REVIEW: u64 = 10_000;
/// How long to search before looking again at tables that lacked the time or the memory.
const RETRY_NODES: u64 = 200_000;

/// What it would take to get a set of tables now.
#[derive(Default)]
pub(super) struct Quote {
    pub(super) loading_nanoseconds: u64,
    /// On one thread.
    pub(super) building_nanoseconds: u64,
    /// The most that is held at once, beyond what is in use.
    pub(super) bytes: u64,
}

impl Quote {
    /// Tables are in the cache because work like this has needed them, so loading counts for less.
    fn price_nanoseconds(&self) -> u64 {
        self.loading_nanoseconds / 3 + self.building_nanoseconds
    }

    fn duration(&self, budget: &Budget) -> Duration {
        // Building is limited by the memory bus long before it runs out of cores.
        let threads = budget.effort().threads().min(4) as u64;
        Duration::from_nanos(self.loading_nanoseconds + self.building_nanoseconds / threads)
    }
}

/// Where tables come from, and what pays for them.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub(super) cache: &'a Cache,
    pub(super) loans: &'a Loans,
    /// Frees the tables that no board is using.
    pub(super) make_room: &'a (dyn Fn() + Sync),
}

/// The source of sets of tables, the rungs, numbered from the weakest.
pub(super) trait Supplier {
    type Tables;
    /// About what a node costs.
    const NODE_NANOSECONDS: u64;

    fn rungs(&self) -> usize;
    fn quote(&self, rung: usize, in_use: Option<&Self::Tables>) -> Quote;
    fn deliver(
        &self,
        rung: usize,
        in_use: Option<&Self::Tables>,
        budget: &Budget,
    ) -> Result<Self::Tables, Unknown>;
}

/// The tables of one shape of board.
pub(super) struct Ladder<T> {
    /// Searched on this shape, by all boards.
    nodes: AtomicU64,
    /// The credit at which a stronger set may be worth having.
    review: AtomicU64,
    tables: Mutex<Option<Arc<T>>>,
    /// The first rung above the set in use. Whoever holds this is getting tables.
    next_rung: Mutex<usize>,
}

impl<T> Default for Ladder<T> {
    fn default() -> Self {
        Self {
            nodes: 0.into(),
            review: FIRST_REVIEW.into(),
            tables: None.into(),
            next_rung: 0.into(),
        }
    }
}

impl<T> Ladder<T> {
    pub(super) fn tables(&self) -> Option<Arc<T>> {
        lock(&self.tables).clone()
    }

    pub(super) fn credit(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Takes the strongest set that the work so far and the `forecast` nodes pay for, and that
    /// fits the time and the memory.
    pub(super) fn climb<S: Supplier<Tables = T>>(
        &self,
        forecast: u64,
        supplier: &S,
        means: &Means,
        budget: &Budget,
    ) {
        let credit = self.nodes.load(Relaxed).saturating_add(forecast);
        if credit < self.review.load(Relaxed) {
            return;
        }
        means.loans.with_loan(budget, |budget, time| {
            let Some(mut next_rung) = self.wait_for_turn(budget) else { return };
            let (in_use, mut review) = (self.tables(), u64::MAX);
            for rung in (*next_rung..supplier.rungs()).rev() {
                let quote = supplier.quote(rung, in_use.as_deref());
                let price = quote.price_nanoseconds() / S::NODE_NANOSECONDS;
                if price > credit {
                    review = review.min(price);
                    continue;
                }
                let in_time = time.is_none_or(|time| quote.duration(budget) <= time);
                if in_time
                    && (budget.free_memory()..=budget.effort().memory()).contains(&quote.bytes)
                {
                    (means.make_room)();
                }
                if in_time
                    && quote.bytes <= budget.free_memory()
                    && let Ok(tables) = supplier.deliver(rung, in_use.as_deref(), budget)
                {
                    *lock(&self.tables) = Some(Arc::new(tables));
                    *next_rung = rung + 1;
                    break;
                }
                review = review.min(self.nodes.load(Relaxed) + RETRY_NODES);
            }
            self.review.store(review, Relaxed);
        });
    }

    /// Another board's build uses every thread, and its tables are better than searching on.
    fn wait_for_turn(&self, budget: &Budget) -> Option<MutexGuard<'_, usize>> {
        while !budget.expired() {
            match self.next_rung.try_lock() {
                Ok(turn) => return Some(turn),
                Err(TryLockError::Poisoned(turn)) => return Some(turn.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(500)),
            }
        }
        None
    }

    /// Takes the strongest set that fits the memory, however long that takes.
    pub(super) fn climb_to_top(
        &self,
        supplier: &impl Supplier<Tables = T>,
        budget: &Budget,
    ) -> Result<Arc<T>, Unknown> {
        let mut next_rung = lock(&self.next_rung);
        (*next_rung, *lock(&self.tables)) = (0, None);
        self.review.store(FIRST_REVIEW, Relaxed);
        let bytes = |rung| supplier.quote(rung, None).bytes;
        let rung =
            (0..supplier.rungs()).rfind(|&rung| bytes(rung) <= budget.free_memory()).unwrap_or(0);
        drop(budget.require(bytes(rung), "the smallest tables")?);
        let tables = Arc::new(supplier.deliver(rung, None, budget)?);
        (*next_rung, *lock(&self.tables)) = (rung + 1, Some(Arc::clone(&tables)));
        Ok(tables)
    }

    /// Holds one set of tables for good, or none.
    #[cfg(test)]
    pub(super) fn pin(&self, tables: Option<T>) {
        *lock(&self.tables) = tables.map(Arc::new);
        self.review.store(u64::MAX, Relaxed);
    }
}

/// Why a set could not be delivered.
pub(super) fn failure(budget: &Budget) -> Unknown {
    if budget.expired() {
        Unknown::cancelled()
    } else {
        Unknown::new("there is not enough memory for the tables")
    }
}
