//! Tables are earned: a stronger set is taken once searching has cost about as much as it would.
//!
//! So an easy board never waits for tables, and a hard one or a long batch loses a small factor
//! at most. The cost is counted in nodes, not seconds, so that runs repeat.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use super::plan::{Plan, Shape};
use super::supply::{Quote, Supply};
use super::table_set::TableSet;
use crate::Unknown;
use crate::budget::Budget;
use crate::parallel::lock;
use crate::slide::loan::Loans;
use crate::tables::Cache;

/// About what a node costs, with tables or without.
pub(super) const NODE_NANOSECONDS: u64 = 70;
/// No tables are cheaper than this many nodes.
const FIRST_REVIEW: u64 = 10_000;
/// How long to search before looking again at tables that lacked the time or the memory.
const RETRY_NODES: u64 = 200_000;

/// The tables of one shape of board.
pub(super) struct Ladder {
    pub(super) shape: Shape,
    plans: OnceLock<Vec<Plan>>,
    /// Searched on this shape, by all boards.
    nodes: AtomicU64,
    /// The credit at which a stronger set may be worth having.
    review: AtomicU64,
    tables: Mutex<Option<Arc<TableSet>>>,
    /// The first plan stronger than the set in use. Whoever holds this is getting tables.
    next_plan: Mutex<usize>,
}

impl Ladder {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            plans: OnceLock::new(),
            nodes: 0.into(),
            review: FIRST_REVIEW.into(),
            tables: Mutex::new(None),
            next_plan: Mutex::new(0),
        }
    }

    pub(super) fn tables(&self) -> Option<Arc<TableSet>> {
        lock(&self.tables).clone()
    }

    pub(super) fn credit(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn plans(&self) -> &[Plan] {
        self.plans.get_or_init(|| Plan::all(self.shape))
    }

    /// Takes the strongest set that the work so far and the `forecast` nodes pay for, and that
    /// fits the time and the memory. `make_room` is called if only the memory is short.
    pub(super) fn climb(
        &self,
        forecast: u64,
        cache: &Cache,
        loans: &Loans,
        budget: &Budget,
        make_room: impl Fn(),
    ) {
        let credit = self.nodes.load(Relaxed).saturating_add(forecast);
        if credit < self.review.load(Relaxed) {
            return;
        }
        loans.with_loan(budget, |budget, time| {
            let Some(mut next_plan) = self.wait_for_turn(budget) else { return };
            let (in_use, mut review) = (self.tables(), u64::MAX);
            for (rung, plan) in self.plans().iter().enumerate().skip(*next_plan).rev() {
                let supply = Supply { plan, cache, in_use: in_use.as_deref(), asked: false };
                let quote = supply.quote();
                let price =
                    (quote.loading_nanoseconds + quote.building_nanoseconds) / NODE_NANOSECONDS;
                if price > credit {
                    review = review.min(price);
                    continue;
                }
                let in_time = time.is_none_or(|time| duration(&quote, budget) <= time);
                if in_time
                    && (budget.free_memory()..=budget.effort().memory()).contains(&quote.bytes)
                {
                    make_room();
                }
                if in_time
                    && quote.bytes <= budget.free_memory()
                    && let Ok(tables) = supply.deliver(budget)
                {
                    *lock(&self.tables) = Some(Arc::new(tables));
                    *next_plan = rung + 1;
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
            match self.next_plan.try_lock() {
                Ok(turn) => return Some(turn),
                Err(TryLockError::Poisoned(turn)) => return Some(turn.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(500)),
            }
        }
        None
    }

    /// Holds one set of tables for good, or none.
    #[cfg(test)]
    pub(super) fn pin(&self, rung: Option<usize>, budget: &Budget) {
        let cache = &Cache::default();
        let supply =
            |rung: usize| Supply { plan: &self.plans()[rung], cache, in_use: None, asked: false };
        *lock(&self.tables) = rung.map(|rung| Arc::new(supply(rung).deliver(budget).unwrap()));
        self.review.store(u64::MAX, Relaxed);
    }

    /// Builds and caches the strongest set that fits the memory, and returns its name.
    pub(super) fn build_strongest(
        &self,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        let mut next_plan = lock(&self.next_plan);
        (*next_plan, *lock(&self.tables)) = (0, None);
        self.review.store(FIRST_REVIEW, Relaxed);
        let supply =
            |rung: usize| Supply { plan: &self.plans()[rung], cache, in_use: None, asked: true };
        let fits = |&rung: &usize| supply(rung).quote().bytes <= budget.free_memory();
        let rung = (0..self.plans().len()).rfind(fits).unwrap_or(0);
        drop(budget.require(supply(rung).quote().bytes, "the smallest tables")?);
        let tables = Arc::new(supply(rung).deliver(budget)?);
        (*next_plan, *lock(&self.tables)) = (rung + 1, Some(Arc::clone(&tables)));
        Ok(tables.name().to_owned())
    }
}

fn duration(quote: &Quote, budget: &Budget) -> Duration {
    // Building is limited by the memory bus long before it runs out of cores.
    let threads = budget.effort().threads().min(4) as u64;
    Duration::from_nanos(quote.loading_nanoseconds + quote.building_nanoseconds / threads)
}
