//! Gets a table the cheapest way: from a set that is in memory, from the cache, or by building it.

use std::any::Any;
use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::parallel::lock;
use crate::tables::{Cache, Words};

/// What is known of a table before it is made.
#[derive(Clone, Default)]
pub(super) struct Spec {
    /// Fixes the table's content, and names its file.
    pub(super) key: String,
    pub(super) table_bytes: u64,
    /// For the numbering of its entries, which is made afresh even if the table is loaded.
    pub(super) index_bytes: u64,
    pub(super) index_nanoseconds: u64,
    /// Held only while it is built.
    pub(super) scratch_bytes: u64,
    pub(super) load_nanoseconds: u64,
    /// On one thread.
    pub(super) build_nanoseconds: u64,
    /// Whether it goes to the cache unasked. A small table is built about as fast as it is read.
    pub(super) worth_caching: bool,
}

/// What it would take to get some tables now.
#[derive(Default)]
pub(super) struct Estimate {
    pub(super) load_nanoseconds: u64,
    pub(super) build_nanoseconds: u64,
    /// The memory that they add in the end, and the most that they add on the way.
    pub(super) bytes: u64,
    pub(super) peak_bytes: u64,
}

/// A table with the memory that is booked for it. Sets that have a table in common share it.
pub(super) struct Booked<T> {
    table: T,
    _memory: Reservation,
}

impl<T> Deref for Booked<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.table
    }
}

/// A kind of table, whose content is a run of words.
pub(super) trait Stored: Any + Send + Sync {
    fn words(&self) -> &[u64];
}

#[derive(Default)]
pub(super) struct Store {
    pub(super) cache: Cache,
    in_memory: Mutex<HashMap<String, Weak<dyn Any + Send + Sync>>>,
}

impl Store {
    pub(super) fn new(cache: Cache) -> Self {
        Self { cache, ..Self::default() }
    }

    fn in_memory(&self, key: &str) -> Option<Arc<dyn Any + Send + Sync>> {
        lock(&self.in_memory).get(key)?.upgrade()
    }

    /// For getting these tables in this order.
    pub(super) fn estimate(&self, specs: &[Spec]) -> Estimate {
        let mut sum = Estimate::default();
        for spec in specs.iter().filter(|spec| self.in_memory(&spec.key).is_none()) {
            sum.bytes += spec.table_bytes + spec.index_bytes;
            sum.load_nanoseconds += spec.index_nanoseconds;
            if self.cache.stored_len(&spec.key).is_some() {
                sum.load_nanoseconds += spec.load_nanoseconds;
            } else {
                sum.build_nanoseconds += spec.build_nanoseconds;
                sum.peak_bytes = sum.peak_bytes.max(sum.bytes + spec.scratch_bytes);
            }
        }
        Estimate { peak_bytes: sum.peak_bytes.max(sum.bytes), ..sum }
    }
}

pub(super) fn no_memory() -> Unknown {
    Unknown::new("there is not enough memory for the tables")
}

/// One use of the store.
pub(super) struct Fetch<'a> {
    pub(super) store: &'a Store,
    /// Whether a user asked for these tables, so that a failure to cache them matters.
    pub(super) asked: bool,
    pub(super) budget: &'a Budget<'a>,
}

impl Fetch<'_> {
    /// A table of `len` words, which `wrap` makes from cached words or `build` from nothing. It is
    /// cached as soon as it is whole, so a set that is cut short is not lost.
    pub(super) fn table<T: Stored>(
        &self,
        spec: &Spec,
        len: impl FnOnce() -> Option<usize>,
        wrap: impl FnOnce(Words) -> T,
        build: impl FnOnce() -> Option<T>,
    ) -> Result<Arc<Booked<T>>, Unknown> {
        let (Store { cache, in_memory }, key, budget) = (self.store, &spec.key, self.budget);
        let bytes = |len: usize| 8 * len as u64 + spec.index_bytes;
        let load = || {
            let len = len()?;
            let _memory = budget.reserve(bytes(len))?;
            Some(Arc::new(Booked { table: wrap(cache.load(key, len, budget)?), _memory }))
        };
        let build = || {
            let peak = spec.table_bytes + spec.index_bytes + spec.scratch_bytes;
            let mut memory = budget.reserve(peak).filter(|_| !budget.expired())?;
            let table = build()?;
            memory.shrink_to(bytes(table.words().len()));
            Some(Arc::new(Booked { table, _memory: memory }))
        };

        let expected = Duration::from_nanos(spec.build_nanoseconds);
        let _claim = spec.worth_caching.then(|| cache.claim(key, expected, budget));
        let known = self.store.in_memory(key).and_then(|table| table.downcast().ok()).or_else(load);
        let is_new = known.is_none();
        let table = known.or_else(build).ok_or_else(|| match budget.expired() {
            true => Unknown::cancelled(),
            false => no_memory(),
        })?;
        if self.asked && (is_new || !cache.was_asked_for(key)) {
            let refused = |error| Unknown::new(format!("the tables could not be saved: {error}"));
            cache.store(key, table.words(), true).map_err(refused)?;
        } else if is_new && spec.worth_caching {
            // The answer does not depend on it: the next run builds the table again.
            let _ = cache.store(key, table.words(), false);
        }
        lock(in_memory).insert(key.clone(), Arc::<Booked<T>>::downgrade(&table));
        Ok(table)
    }
}
