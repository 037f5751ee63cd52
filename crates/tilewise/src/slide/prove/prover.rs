//! IDA* on one board, an iteration at a time, so that the caller decides if the next is worth it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::iteration::{Outcome, Threshold};
use super::supply::{Databases, Design, Set, Supply};
use crate::run::budget::Budget;
use crate::slide::{Direction, Metric};

/// A smaller iteration says little about growth or speed.
const TELLING_NODES: u64 = 2000;

/// One metric's heuristics and depth-first searches, set up for one board.
pub(super) trait Search {
    type Design: Design;
    const METRIC: Metric;
    /// What an iteration that finds nothing adds to the lower bound.
    const STEP: u64;
    /// How many times larger an iteration is taken to be than the last: at least, at first, at most.
    const GROWTH: [f64; 3];
    /// Towards the cost of tables, a node that is searched without any counts this many times.
    const PLAIN_WEIGHT: u64;
    /// On a board that can have tables, the share of the time after which proving pauses for a
    /// beam search.
    const FIRST_SHARE: f64;

    /// Prepares to search with these tables, or with none. Returns a lower bound for the board.
    fn prepare(&mut self, tables: Option<&Tables<Self>>) -> u64;

    /// One iteration, of about `forecast` nodes, with the tables that it was last prepared for.
    fn iterate(
        &mut self,
        tables: Option<&Tables<Self>>,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Outcome;
}

pub(super) type Tables<S> = <<S as Search>::Design as Design>::Tables;

pub(super) struct Prover<'a, S: Search> {
    pub(super) supply: &'a Supply,
    databases: Option<Arc<Databases<S::Design>>>,
    set: Option<Arc<Set<S::Design>>>,
    search: S,
    pub(super) lower_bound: u64,
    /// A solution of the lower bound's length, or one step longer.
    pub(super) found: Option<Vec<Direction>>,
    /// What the last iteration took, even if it was cut short.
    last_nodes: u64,
    growth: f64,
    node_time: Duration,
}

impl<'a, S: Search> Prover<'a, S> {
    pub(super) fn new(
        supply: &'a Supply,
        databases: Option<Arc<Databases<S::Design>>>,
        mut search: S,
    ) -> Self {
        Self {
            supply,
            databases,
            set: None,
            lower_bound: search.prepare(None),
            search,
            found: None,
            last_nodes: 0,
            growth: S::GROWTH[1],
            node_time: Duration::from_nanos(S::Design::NODE_NANOSECONDS),
        }
    }

    pub(super) fn can_have_tables(&self) -> bool {
        self.databases.is_some()
    }

    pub(super) fn is_done(&self) -> bool {
        self.found.as_ref().is_some_and(|moves| S::METRIC.length(moves) == self.lower_bound)
    }

    /// The seconds that the iterations up to `threshold` are likely to take; at least the next.
    pub(super) fn forecast(&self, threshold: u64) -> f64 {
        let count = (threshold.saturating_sub(self.lower_bound) / S::STEP + 1).min(100) as i32;
        let nodes: f64 =
            (1..=count).map(|nth| self.last_nodes as f64 * self.growth.powi(nth)).sum();
        nodes * self.node_time.as_secs_f64()
    }

    fn next_nodes(&self) -> u64 {
        (self.last_nodes as f64 * self.growth) as u64
    }

    fn weighted(&self, nodes: u64) -> u64 {
        if self.set.is_some() { nodes } else { nodes * S::PLAIN_WEIGHT }
    }

    /// Takes the best tables that are worth their cost and leave `keep_free` bytes.
    pub(super) fn upgrade(&mut self, keep_free: u64, budget: &Budget) {
        let Some(databases) = &self.databases else { return };
        self.supply.upgrade(databases, self.weighted(self.next_nodes()), keep_free, budget);
        let Some(set) = databases.current() else { return };
        if self.set.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &set)) {
            self.lower_bound = self.lower_bound.max(self.search.prepare(Some(&set.tables)));
            // Stronger tables undo at least an iteration's worth of growth.
            self.last_nodes = (self.last_nodes as f64 / self.growth) as u64;
            self.growth = S::GROWTH[1];
            set.names.iter().for_each(|name| budget.note_tables(name));
            self.set = Some(set);
        }
    }

    /// Gives up its tables, so that their memory can serve something else.
    pub(super) fn release_tables(&mut self) {
        self.databases.iter().for_each(|databases| databases.release());
        self.set = None;
        self.search.prepare(None);
    }

    /// Finds a solution of the lower bound's length, or raises the bound. False if it did neither.
    pub(super) fn iterate(&mut self, budget: &Budget) -> bool {
        // A board whose bound is this large has a first solution of gigabytes.
        let Ok(moves) = i32::try_from(self.lower_bound + 2).map(|_| self.lower_bound as u32) else {
            return false;
        };
        let overshoot_depth = if self.found.is_some() { u32::MAX } else { moves / 2 };
        let (start, forecast) = (budget.spent(), self.next_nodes());
        let tables = self.set.as_ref().map(|set| &set.tables);
        let Outcome { found, finished, nodes } =
            self.search.iterate(tables, Threshold { moves, overshoot_depth }, forecast, budget);
        self.found = found.or(self.found.take());
        if finished && !self.is_done() {
            self.lower_bound += S::STEP;
        }
        if self.last_nodes >= TELLING_NODES {
            self.growth = (nodes as f64 / self.last_nodes as f64).clamp(S::GROWTH[0], S::GROWTH[2]);
            self.node_time = budget.spent().saturating_sub(start).div_f64(nodes.max(1) as f64);
        }
        self.last_nodes = nodes;
        if let Some(databases) = &self.databases {
            databases.nodes.fetch_add(self.weighted(nodes), Relaxed);
        }
        finished
    }
}
