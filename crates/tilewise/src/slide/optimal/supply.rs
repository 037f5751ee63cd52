//! Gets a plan's tables the cheapest way: from the set in use, from the cache, or by building.

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Duration;

use super::automaton::Automaton;
use super::pattern::{Graph, Index, Pattern};
use super::plan::Plan;
use super::table_set::{Table, TableSet};
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::{Stage, Unknown};
use crate::slide::ladder::{Quote, failure};
use crate::tables::{Cache, Claim};

/// Reading and checking a cached table, from memory or a fast disk.
const LOAD_BYTES_A_MICROSECOND: u64 = 2500;

pub(super) struct Supply<'a> {
    pub(super) plan: &'a Plan,
    pub(super) cache: &'a Cache,
    pub(super) in_use: Option<&'a TableSet>,
    /// Whether a user asked for these tables, so that a failure to cache them matters.
    pub(super) asked: bool,
}

impl Supply<'_> {
    pub(super) fn quote(&self) -> Quote {
        let (mut quote, mut held) = (Quote::default(), 0);
        let loading = |bytes: u64| bytes * 1000 / LOAD_BYTES_A_MICROSECOND;
        match self.cache.stored_len(&self.plan.automaton_key()) {
            Some(words) => {
                held += 8 * words as u64;
                quote.loading_nanoseconds += loading(held);
            }
            None => {
                quote.building_nanoseconds += self.plan.automaton_nanoseconds;
                quote.bytes = self.plan.automaton_scratch_bytes;
                held += self.plan.automaton_scratch_bytes / 8;
            }
        }
        for homes in self.plan.patterns().into_iter().filter(|&homes| self.held(homes).is_none()) {
            let cost = self.plan.cost(homes);
            held += cost.table_bytes + cost.index_bytes;
            quote.loading_nanoseconds += cost.index_nanoseconds / 2;
            if self.cache.stored_len(&self.plan.shape.table_key(homes)).is_some() {
                quote.loading_nanoseconds += loading(cost.table_bytes);
            } else {
                quote.building_nanoseconds += cost.build_nanoseconds;
                quote.bytes = quote.bytes.max(held + cost.scratch_bytes);
            }
        }
        Quote { bytes: quote.bytes.max(held), ..quote }
    }

    fn held(&self, homes: u32) -> Option<&Arc<Table>> {
        self.in_use?.table(homes)
    }

    /// Each table is cached as soon as it is whole, so work that is cut short is not lost.
    pub(super) fn deliver(&self, budget: &Budget) -> Result<TableSet, Unknown> {
        let (automaton, memory) = self.automaton(budget)?;
        let (shape, patterns) = (self.plan.shape, self.plan.patterns());
        let work = |homes: &u32| self.plan.cost(*homes).build_nanoseconds as f32;
        let (all_work, mut work_done) = (patterns.iter().map(work).sum::<f32>(), 0.0);
        let mut tables = Vec::new();
        for alike in patterns.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            let tiles = alike[0].count_ones() as usize;
            let held_index =
                alike.iter().find_map(|&homes| self.held(homes)).map(|t| t.pattern.index());
            let index =
                held_index.cloned().unwrap_or_else(|| Arc::new(Index::new(shape.size, tiles)));
            let graph = LazyCell::new(|| Graph::new(&index, budget.effort().threads()));
            for homes in alike {
                let progress = |done: f32| {
                    budget
                        .report(Stage::Building, Some((work_done + done * work(homes)) / all_work))
                };
                progress(0.0);
                tables.push(match self.held(*homes) {
                    Some(table) => Arc::clone(table),
                    None => Arc::new(self.table(*homes, &index, || &graph, budget, progress)?),
                });
                work_done += work(homes);
            }
        }
        Ok(TableSet::new(self.plan, &tables, automaton, memory))
    }

    fn table<'g>(
        &self,
        homes: u32,
        index: &Arc<Index>,
        graph: impl FnOnce() -> &'g Graph,
        budget: &Budget,
        progress: impl Fn(f32),
    ) -> Result<Table, Unknown> {
        let (key, blank_home) = (self.plan.shape.table_key(homes), self.plan.shape.blank_home);
        let cost = self.plan.cost(homes);
        let _memory = reserve(budget, 8 * index.words() as u64 + cost.index_bytes)?;
        let _claim = self.claim(&key, cost.build_nanoseconds, budget);
        if let Some(bits) = self.cache.load(&key, index.words(), budget) {
            self.keep(&key, &bits, false)?;
            return Ok(Table {
                pattern: Pattern::new(Arc::clone(index), homes, blank_home, bits),
                _memory,
            });
        }
        let _scratch = reserve(budget, cost.scratch_bytes)?;
        let pattern = (!budget.expired())
            .then(|| {
                Pattern::build(Arc::clone(index), graph(), (homes, blank_home), budget, progress)
            })
            .flatten()
            .ok_or_else(|| failure(budget))?;
        self.keep(&key, pattern.bits(), true)?;
        Ok(Table { pattern, _memory })
    }

    fn automaton(&self, budget: &Budget) -> Result<(Automaton, Reservation), Unknown> {
        let (plan, key) = (self.plan, self.plan.automaton_key());
        let load = |len: usize| {
            Some((budget.reserve(8 * len as u64)?, self.cache.load(&key, len, budget)?))
        };
        let _claim = self.claim(&key, plan.automaton_nanoseconds, budget);
        if let Some((memory, words)) = self.cache.stored_len(&key).and_then(load) {
            self.keep(&key, &words, false)?;
            return Ok((Automaton::new(words), memory));
        }
        let each = plan.automaton_scratch_bytes.max(1);
        let threads = if plan.cached { budget.effort().threads() as u64 } else { 1 };
        let threads = threads.min(budget.free_memory() / each).max(1);
        let mut memory = reserve(budget, threads * each)?;
        let automaton =
            Automaton::build(plan.shape.size, plan.automaton_depth, threads as usize, budget)
                .ok_or_else(|| failure(budget))?;
        memory.shrink_to(size_of_val(automaton.words()) as u64);
        self.keep(&key, automaton.words(), true)?;
        Ok((automaton, memory))
    }

    fn claim(&self, key: &str, nanoseconds: u64, budget: &Budget) -> Option<Claim> {
        let expected = Duration::from_nanos(nanoseconds);
        self.plan.cached.then(|| self.cache.claim(key, expected, budget)).flatten()
    }

    /// Caches a `new` table; one that was cached unasked is marked if it is asked for now.
    fn keep(&self, key: &str, words: &[u64], new: bool) -> Result<(), Unknown> {
        if self.asked && (new || !self.cache.was_asked_for(key)) {
            let refused = |error| Unknown::new(format!("the tables could not be saved: {error}"));
            self.cache.store(key, words, true).map_err(refused)?;
        } else if new && self.plan.cached {
            // The answer does not depend on it: the next run builds the table again.
            let _ = self.cache.store(key, words, false);
        }
        Ok(())
    }
}

fn reserve(budget: &Budget, bytes: u64) -> Result<Reservation, Unknown> {
    budget.reserve(bytes).ok_or_else(|| failure(budget))
}
