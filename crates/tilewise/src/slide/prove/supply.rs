//! Decides when to get larger pattern databases: once searching has cost about as much as they do.
//!
//! So an easy board never waits for tables, and a hard one or a long batch loses a small factor
//! at most. A batch also counts some of the boards that are waiting. The cost is counted in nodes,
//! not seconds, so that runs repeat.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use super::batch_time::BatchTime;
use super::store::{Fetch, Spec, Store};
use crate::base::Size;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::parallel::lock;
use crate::slide::position::Symmetry;
use crate::tables::Cache;

/// No tables are cheaper than this many nodes.
const FIRST_REVIEW: u64 = 10_000;
/// How long to search before looking again at tables that lacked the time or the memory.
const RETRY_NODES: u64 = 200_000;
/// Once a set has served this many boards, each of them may speak for so many waiting ones.
const TELLING_BOARDS: u64 = 4;
const WAITING_A_BOARD: u64 = 128;

/// A size and the blank's home, reflected as [`Symmetry::canonical`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) size: Size,
    pub(super) blank_home: usize,
}

impl Shape {
    pub(super) fn of(size: Size, blank_home: usize) -> Self {
        let symmetry = Symmetry::canonical(size, blank_home);
        Self { size: symmetry.size(size), blank_home: symmetry.cell(size, blank_home) }
    }
}

/// The definition of one set of pattern databases. Each metric has its own kind.
pub(super) trait Design: Any + Send + Sync + Sized {
    type Tables: Send + Sync;
    /// What messages call this kind.
    const KIND: &str;
    const MOST_CELLS: usize;
    /// About what a node of the search costs.
    const NODE_NANOSECONDS: u64;

    /// The sets that a shape can have, weakest first.
    fn all(shape: Shape) -> Vec<Self>;
    /// It is not considered before so many nodes.
    fn least_nodes(&self) -> u64 {
        0
    }
    fn names(&self) -> Vec<String>;
    /// Its tables, in the order in which [`Self::fetch`] gets them.
    fn specs(&self, cache: &Cache) -> Vec<Spec>;
    fn fetch(&self, fetch: &Fetch) -> Result<Self::Tables, Unknown>;
}

/// A set of pattern databases in memory.
pub(super) struct Set<D: Design> {
    /// Its place among the shape's designs.
    pub(super) level: usize,
    pub(super) names: Vec<String>,
    pub(super) tables: D::Tables,
}

/// The pattern databases of one shape in one metric.
pub(super) struct Databases<D: Design> {
    shape: Shape,
    designs: OnceLock<Vec<D>>,
    /// Searched on this shape, by all boards.
    pub(super) nodes: AtomicU64,
    /// The boards that have begun since the current set came, and the nodes before that.
    pub(super) boards: AtomicU64,
    earlier_nodes: AtomicU64,
    /// The nodes at which a stronger set may be worth having.
    review: AtomicU64,
    current: Mutex<Option<Arc<Set<D>>>>,
    /// Held by the board that is getting tables.
    upgrading: Mutex<()>,
}

impl<D: Design> Databases<D> {
    pub(super) fn designs(&self) -> &[D] {
        self.designs.get_or_init(|| D::all(self.shape))
    }

    pub(super) fn current(&self) -> Option<Arc<Set<D>>> {
        lock(&self.current).clone()
    }

    /// Lets go of the current set, whose memory is free once no board uses it.
    pub(super) fn release(&self) {
        *lock(&self.current) = None;
        self.review.store(FIRST_REVIEW, Relaxed);
    }

    fn install(&self, level: usize, fetch: &Fetch) -> Result<(), Unknown> {
        let design = &self.designs()[level];
        let set = Set { level, names: design.names(), tables: design.fetch(fetch)? };
        *lock(&self.current) = Some(Arc::new(set));
        self.boards.store(0, Relaxed);
        self.earlier_nodes.store(self.nodes.load(Relaxed), Relaxed);
        Ok(())
    }

    /// The nodes so far that count towards stronger sets, and the further ones that count towards
    /// the next. A batch that the current set serves would save about half of its nodes, both of
    /// those so far and of those of the `waiting` boards.
    fn stake(&self, waiting: u64) -> (u64, u64) {
        let (nodes, boards) = (self.nodes.load(Relaxed), self.boards.load(Relaxed));
        if boards <= TELLING_BOARDS {
            return (nodes, 0);
        }
        let half = nodes.saturating_sub(self.earlier_nodes.load(Relaxed)) / 2;
        (nodes - half, (half / boards).saturating_mul(waiting.min(WAITING_A_BOARD * boards)))
    }

    /// Another board's build uses every thread, and its tables are better than searching on.
    fn wait_to_upgrade(&self, budget: &Budget) -> Option<MutexGuard<'_, ()>> {
        while !budget.expired() {
            match self.upgrading.try_lock() {
                Ok(guard) => return Some(guard),
                Err(TryLockError::Poisoned(guard)) => return Some(guard.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(500)),
            }
        }
        None
    }
}

/// All of a solver's pattern databases.
#[derive(Default)]
pub(crate) struct Supply {
    pub(super) store: Store,
    pub(crate) batch_time: BatchTime,
    /// The [`Databases`] of each shape and metric met so far.
    shapes: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Supply {
    pub(crate) fn new(cache: Cache) -> Self {
        Self { store: Store::new(cache), ..Self::default() }
    }

    /// `None` if the board is too large for tables, or is a single line, which needs no search.
    pub(super) fn databases<D: Design>(&self, shape: Shape) -> Option<Arc<Databases<D>>> {
        if shape.size.cells() > D::MOST_CELLS || shape.size.is_line() {
            return None;
        }
        let mut shapes = lock(&self.shapes);
        let is_wanted = |known: &Databases<D>| known.shape == shape;
        let known = shapes.iter().position(|known| known.downcast_ref().is_some_and(is_wanted));
        let at = known.unwrap_or_else(|| {
            shapes.push(Arc::new(Databases::<D> {
                shape,
                designs: OnceLock::new(),
                nodes: 0.into(),
                boards: 0.into(),
                earlier_nodes: 0.into(),
                review: FIRST_REVIEW.into(),
                current: None.into(),
                upgrading: ().into(),
            }));
            shapes.len() - 1
        });
        Arc::clone(&shapes[at]).downcast().ok()
    }

    /// Frees the tables of every shape that no board is using.
    pub(super) fn drop_idle(&self) {
        lock(&self.shapes).retain(|databases| Arc::strong_count(databases) > 1);
    }

    /// Gets the strongest set that costs no more than the nodes so far and the `forecast` ones,
    /// that fits the time, and that leaves `keep_free` bytes of the memory.
    pub(super) fn upgrade<D: Design>(
        &self,
        databases: &Databases<D>,
        forecast: u64,
        keep_free: u64,
        budget: &Budget,
    ) {
        let (nodes, savings) = databases.stake(self.batch_time.waiting() as u64);
        let nodes = nodes.saturating_add(forecast);
        if nodes.saturating_add(savings) < databases.review.load(Relaxed) {
            return;
        }
        self.batch_time.extend(budget, |budget, time| {
            let Some(_upgrading) = databases.wait_to_upgrade(budget) else { return };
            let fetch = Fetch { store: &self.store, asked: false, budget };
            let stronger = databases.current().map_or(0, |set| set.level + 1);
            let mut review = u64::MAX;
            for (level, design) in databases.designs().iter().enumerate().skip(stronger).rev() {
                let nodes = nodes.saturating_add(if level == stronger { savings } else { 0 });
                if nodes < design.least_nodes() {
                    review = review.min(design.least_nodes());
                    continue;
                }
                let cost = self.store.estimate(&design.specs(&self.store.cache));
                // Tables are cached because work like this has needed them, so loading counts less.
                let price =
                    (cost.load_nanoseconds / 3 + cost.build_nanoseconds) / D::NODE_NANOSECONDS;
                if price > nodes {
                    review = review.min(price);
                    continue;
                }
                // Building is limited by the memory bus long before it runs out of cores.
                let threads = budget.effort().threads().min(4) as u64;
                let nanoseconds = cost.load_nanoseconds + cost.build_nanoseconds / threads;
                let in_time = time.is_none_or(|time| Duration::from_nanos(nanoseconds) <= time);
                let bytes = cost.peak_bytes.max(cost.bytes + keep_free);
                if in_time && (budget.free_memory()..=budget.effort().memory()).contains(&bytes) {
                    self.drop_idle();
                }
                let fits = in_time && bytes <= budget.free_memory();
                if fits && databases.install(level, &fetch).is_ok() {
                    break;
                }
                review = review.min((nodes - forecast.min(nodes)).saturating_add(RETRY_NODES));
            }
            databases.review.store(review, Relaxed);
        });
    }

    /// Builds and caches the strongest set that fits the memory, and returns its names.
    pub(super) fn build_strongest<D: Design>(
        &self,
        size: Size,
        blank_home: usize,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        self.drop_idle();
        let databases = self.databases::<D>(Shape::of(size, blank_home)).ok_or_else(|| {
            let (kind, most) = (D::KIND, D::MOST_CELLS);
            Unknown::new(format!(
                "{size} boards have no {kind}: those are for 2x2 up to {most} cells"
            ))
        })?;
        let (_upgrading, designs) = (lock(&databases.upgrading), databases.designs());
        databases.release();
        let bytes = |design: &D| self.store.estimate(&design.specs(&self.store.cache)).peak_bytes;
        let level = designs.iter().rposition(|set| bytes(set) <= budget.free_memory()).unwrap_or(0);
        drop(budget.require(bytes(&designs[level]), "the smallest tables")?);
        databases.install(level, &Fetch { store: &self.store, asked: true, budget })?;
        Ok(designs[level].names().join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Supply {
        /// A supply that holds one set of tables for this shape for good, or none.
        pub(in crate::slide::prove) fn pinned<D: Design>(
            shape: Shape,
            level: Option<usize>,
            budget: &Budget,
        ) -> Self {
            let supply = Self::default();
            let databases = supply.databases::<D>(shape).unwrap();
            let fetch = Fetch { store: &supply.store, asked: false, budget };
            level.into_iter().for_each(|level| databases.install(level, &fetch).unwrap());
            databases.review.store(u64::MAX, Relaxed);
            supply
        }

        /// The same, for a set that the shape would not otherwise have.
        pub(in crate::slide::prove) fn holding<D: Design>(
            shape: Shape,
            design: D,
            budget: &Budget,
        ) -> Self {
            let supply = Self::pinned::<D>(shape, None, budget);
            let databases = supply.databases::<D>(shape).unwrap();
            databases.designs.get_or_init(|| vec![design]);
            databases.install(0, &Fetch { store: &supply.store, asked: false, budget }).unwrap();
            supply
        }
    }
}
