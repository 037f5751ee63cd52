//! The plans for one shape of board, as the rungs of a [`ladder`].

use std::sync::{Arc, OnceLock};

use super::plan::{Plan, Shape};
use super::supply::Supply;
use super::table_set::TableSet;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::slide::ladder::{self, Means, Quote, Supplier};
use crate::tables::Cache;

/// About what a node costs, with tables or without.
pub(super) const NODE_NANOSECONDS: u64 = 70;

/// The tables of one shape of board.
pub(super) struct Ladder {
    pub(super) shape: Shape,
    plans: OnceLock<Vec<Plan>>,
    earned: ladder::Ladder<TableSet>,
}

impl Ladder {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, plans: OnceLock::new(), earned: ladder::Ladder::default() }
    }

    pub(super) fn tables(&self) -> Option<Arc<TableSet>> {
        self.earned.tables()
    }

    pub(super) fn credit(&self, nodes: u64) {
        self.earned.credit(nodes);
    }

    pub(super) fn plans(&self) -> &[Plan] {
        self.plans.get_or_init(|| Plan::all(self.shape))
    }

    /// See [`ladder::Ladder::climb`].
    pub(super) fn climb(&self, forecast: u64, means: &Means, budget: &Budget) {
        let rungs = Rungs { ladder: self, cache: means.cache, asked: false };
        self.earned.climb(forecast, &rungs, means, budget);
    }

    /// Holds one set of tables for good, or none.
    #[cfg(test)]
    pub(super) fn pin(&self, rung: Option<usize>, budget: &Budget) {
        let rungs = Rungs { ladder: self, cache: &Cache::default(), asked: false };
        self.earned.pin(rung.map(|rung| rungs.deliver(rung, None, budget).unwrap()));
    }

    /// Builds and caches the strongest set that fits the memory, and returns its name.
    pub(super) fn build_strongest(
        &self,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        let rungs = Rungs { ladder: self, cache, asked: true };
        Ok(self.earned.climb_to_top(&rungs, budget)?.name().to_owned())
    }
}

struct Rungs<'a> {
    ladder: &'a Ladder,
    cache: &'a Cache,
    asked: bool,
}

impl Rungs<'_> {
    fn supply<'a>(&'a self, rung: usize, in_use: Option<&'a TableSet>) -> Supply<'a> {
        Supply { plan: &self.ladder.plans()[rung], cache: self.cache, in_use, asked: self.asked }
    }
}

impl Supplier for Rungs<'_> {
    type Tables = TableSet;
    const NODE_NANOSECONDS: u64 = NODE_NANOSECONDS;

    fn rungs(&self) -> usize {
        self.ladder.plans().len()
    }

    fn quote(&self, rung: usize, in_use: Option<&TableSet>) -> Quote {
        self.supply(rung, in_use).quote()
    }

    fn deliver(
        &self,
        rung: usize,
        in_use: Option<&TableSet>,
        budget: &Budget,
    ) -> Result<TableSet, Unknown> {
        self.supply(rung, in_use).deliver(budget)
    }
}
