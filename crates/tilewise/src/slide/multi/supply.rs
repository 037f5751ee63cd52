//! Gets tables the cheapest way: from another goal that uses them, from the cache, or by building.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::patterns::Pattern;
use super::table::Table;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::parallel::lock;
use crate::slide::ladder::{Quote, Supplier, failure};
use crate::tables::Cache;

const BUILD_NANOSECONDS_PER_WORD: u64 = 120;
const LOAD_NANOSECONDS_PER_WORD: u64 = 4;

/// The tables in memory, by name.
pub(super) type Shelf = Mutex<HashMap<String, Weak<Table>>>;

pub(super) struct Supply<'a> {
    pub(super) rungs: &'a [Vec<Pattern>],
    pub(super) shelf: &'a Shelf,
    pub(super) cache: &'a Cache,
    /// Whether a user asked for these tables, so that a failure to cache them matters.
    pub(super) asked: bool,
}

impl Supplier for Supply<'_> {
    type Tables = Vec<Arc<Table>>;
    const NODE_NANOSECONDS: u64 = 160;

    fn rungs(&self) -> usize {
        self.rungs.len()
    }

    fn quote(&self, rung: usize, _: Option<&Self::Tables>) -> Quote {
        let (mut quote, mut scratch) = (Quote::default(), 0);
        for pattern in self.rungs[rung].iter().filter(|pattern| self.shelved(pattern).is_none()) {
            quote.bytes += pattern.bytes();
            if pattern.is_cached(self.cache) {
                quote.loading_nanoseconds += pattern.words * LOAD_NANOSECONDS_PER_WORD;
            } else {
                quote.building_nanoseconds += pattern.words * BUILD_NANOSECONDS_PER_WORD;
                scratch = scratch.max(8 * pattern.words);
            }
        }
        Quote { bytes: quote.bytes + scratch, ..quote }
    }

    fn deliver(
        &self,
        rung: usize,
        _: Option<&Self::Tables>,
        budget: &Budget,
    ) -> Result<Self::Tables, Unknown> {
        self.rungs[rung].iter().map(|pattern| self.table(pattern, budget)).collect()
    }
}

impl Supply<'_> {
    fn shelved(&self, pattern: &Pattern) -> Option<Arc<Table>> {
        lock(self.shelf).get(&pattern.name)?.upgrade()
    }

    fn table(&self, pattern: &Pattern, budget: &Budget) -> Result<Arc<Table>, Unknown> {
        let expected = Duration::from_nanos(pattern.words * BUILD_NANOSECONDS_PER_WORD);
        let _claim =
            pattern.is_worth_caching().then(|| self.cache.claim(&pattern.name, expected, budget));
        let known = self
            .shelved(pattern)
            .or_else(|| Table::load(pattern, self.cache, budget).map(Arc::new));
        let is_new = known.is_none();
        let table = known
            .or_else(|| Table::build(pattern, budget).map(Arc::new))
            .ok_or_else(|| failure(budget))?;
        if self.asked && (is_new || !self.cache.was_asked_for(&pattern.name)) {
            let refused = |error| Unknown::new(format!("the tables could not be saved: {error}"));
            self.cache.store(&pattern.name, &table.bits, true).map_err(refused)?;
        } else if is_new && pattern.is_worth_caching() {
            // The answer does not depend on it: the next run builds the table again.
            let _ = self.cache.store(&pattern.name, &table.bits, false);
        }
        lock(self.shelf).insert(pattern.name.clone(), Arc::downgrade(&table));
        Ok(table)
    }
}
