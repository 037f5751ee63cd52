//! IDA* on one board, an iteration at a time, so that the caller decides if the next is worth it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::iteration::{Outcome, Threshold};
use super::supply::{Databases, Design, Set, Supply};
use crate::run::budget::Budget;
use crate::slide::proof::{Proof, Remainder};
use crate::slide::{Direction, Metric};

/// A smaller iteration says little about growth or speed.
const TELLING_NODES: u64 = 2000;
/// A forecast samples up to so many iterations, once the next has so many nodes.
const SAMPLED_ITERATIONS: usize = 8;
const SAMPLED_NODES: u64 = 5_000_000;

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

    /// Spends a small part of `forecast` nodes on fitting the search to the board, if it can.
    /// Returns about how many nodes the iteration then has.
    fn choose(
        &mut self,
        _: &Tables<Self>,
        _: Threshold,
        _forecast: u64,
        _: &Budget,
    ) -> Option<f64> {
        None
    }

    /// One iteration, of about `forecast` nodes, with the tables that it was last prepared for.
    fn iterate(
        &mut self,
        tables: Option<&Tables<Self>>,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Outcome;

    /// Whether an iteration that is cut short goes on at the next call, and does not begin again.
    fn can_pause(&self) -> bool {
        false
    }

    /// About how many nodes an iteration has still to search, if a sample can tell.
    fn nodes_left(&self, _: &Tables<Self>, _: Threshold, _: &Budget) -> Option<f64> {
        None
    }

    /// What is left of the iteration that allows so many moves, if that is paused.
    fn remainder(&self, _moves: u32) -> Option<Remainder> {
        None
    }

    /// Takes over what another search left of such an iteration.
    fn resume(&mut self, _moves: u32, _: Remainder) {}
}

pub(super) type Tables<S> = <<S as Search>::Design as Design>::Tables;

pub(super) struct Prover<'a, S: Search> {
    pub(super) supply: &'a Supply,
    databases: Option<Arc<Databases<S::Design>>>,
    set: Option<Arc<Set<S::Design>>>,
    pub(super) search: S,
    pub(super) lower_bound: u64,
    /// The length of a solution that is known from elsewhere.
    pub(super) known_length: u64,
    /// A solution of the lower bound's length, or one step longer.
    pub(super) found: Option<Vec<Direction>>,
    /// What the last iteration took, and what the next has taken before a pause.
    last_nodes: u64,
    paused_nodes: u64,
    /// Whether another search led up to the next iteration, and perhaps began it.
    is_resumed: bool,
    /// The bound for which the search was last fitted to the board.
    chosen_for: Option<u64>,
    growth: f64,
    node_time: Duration,
    /// The time and the nodes that it was last measured over: one iteration's, however often paused.
    timed: (Duration, u64),
    /// Whether the speed is measured, and the search is the one that will go on.
    is_timed: bool,
}

impl<'a, S: Search> Prover<'a, S> {
    pub(super) fn new(
        supply: &'a Supply,
        databases: Option<Arc<Databases<S::Design>>>,
        mut search: S,
    ) -> Self {
        databases.iter().for_each(|databases| _ = databases.boards.fetch_add(1, Relaxed));
        Self {
            supply,
            databases,
            set: None,
            lower_bound: search.prepare(None),
            search,
            found: None,
            known_length: u64::MAX,
            last_nodes: 0,
            paused_nodes: 0,
            is_resumed: false,
            chosen_for: None,
            growth: S::GROWTH[1],
            node_time: Duration::from_nanos(S::Design::NODE_NANOSECONDS),
            timed: (Duration::ZERO, 0),
            is_timed: false,
        }
    }

    /// Its nodes are more work on a board that has been counted already.
    pub(super) fn count_as_branch(&self) {
        if let Some(databases) = &self.databases {
            databases.boards.update(Relaxed, Relaxed, |boards| boards.saturating_sub(1));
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
        self.forecast_with(threshold, |_| None)
    }

    /// The seconds that a proof of the known length is likely to take, by samples where they pay.
    /// `None` if nothing tells yet.
    pub(super) fn seconds_left(&self, budget: &Budget) -> Option<f64> {
        // The size of a resumed iteration is that of another search, which may have had tables.
        let lacks_tables = self.is_resumed && self.can_have_tables() && self.set.is_none();
        if !self.is_timed || lacks_tables {
            return None;
        }
        let set =
            self.set.as_ref().filter(|_| self.is_resumed || self.next_nodes() >= SAMPLED_NODES);
        let sample = |moves| self.search.nodes_left(&set?.tables, self.threshold(moves)?, budget);
        Some(self.forecast_with(self.known_length.saturating_sub(S::STEP), sample))
    }

    /// `nodes_left` may know better than the growth so far.
    fn forecast_with(&self, threshold: u64, nodes_left: impl Fn(u64) -> Option<f64>) -> f64 {
        let thresholds =
            (self.lower_bound..=threshold.max(self.lower_bound)).step_by(S::STEP as usize);
        let (mut last, mut growth, mut sum) = (self.last_nodes as f64, self.growth, 0.0);
        for (nth, moves) in thresholds.enumerate().take(100) {
            let done = if nth == 0 { self.paused_nodes as f64 } else { 0.0 };
            let known = (nth < SAMPLED_ITERATIONS).then(|| nodes_left(moves)).flatten();
            let left = known.unwrap_or((last * growth - done).max(done / 4.0));
            if known.is_some() && nth > 1 {
                growth = (left / last.max(1.0)).clamp(S::GROWTH[0], S::GROWTH[2]);
            }
            (last, sum) = (done + left, sum + left);
        }
        sum * self.node_time.as_secs_f64()
    }

    /// `None` for a board whose bound is so large that its first solution has gigabytes.
    fn threshold(&self, moves: u64) -> Option<Threshold> {
        let is_useful = self.found.is_none() && moves + 2 < self.known_length;
        let moves = i32::try_from(moves + 2).ok().map(|_| moves as u32)?;
        Some(Threshold { moves, overshoot_depth: if is_useful { moves / 2 } else { u32::MAX } })
    }

    /// How far it has come, with the best solution.
    pub(super) fn proof(&self, moves: Vec<Direction>) -> Proof {
        let is_open = self.lower_bound < S::METRIC.length(&moves);
        let threshold = self.threshold(self.lower_bound).filter(|_| is_open);
        let remainder = threshold.and_then(|threshold| self.search.remainder(threshold.moves));
        Proof { moves, lower_bound: self.lower_bound, nodes: self.next_nodes(), remainder }
    }

    /// Goes on from where another search stopped.
    pub(super) fn resume(&mut self, lower_bound: u64, nodes: u64, remainder: Option<Remainder>) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        self.last_nodes = (nodes as f64 / self.growth) as u64;
        if let Some((threshold, remainder)) = self.threshold(lower_bound).zip(remainder) {
            self.search.resume(threshold.moves, remainder);
        }
        self.is_resumed = true;
    }

    pub(super) fn next_nodes(&self) -> u64 {
        (self.last_nodes as f64 * self.growth) as u64
    }

    fn weighted(&self, nodes: u64) -> u64 {
        if self.set.is_some() { nodes } else { nodes.saturating_mul(S::PLAIN_WEIGHT) }
    }

    /// Takes the best tables that are worth their cost and leave `keep_free` bytes, and makes the
    /// most of them for this board.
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
            (self.set, self.chosen_for) = (Some(Arc::clone(&set)), None);
            (self.timed, self.is_timed) = Default::default();
        }
        if self.chosen_for.replace(self.lower_bound) != Some(self.lower_bound)
            && let Some(threshold) = self.threshold(self.lower_bound)
        {
            let in_time =
                |left: Duration| (left.as_secs_f64() / self.node_time.as_secs_f64()) as u64;
            let nodes = self.next_nodes().min(budget.remaining().map_or(u64::MAX, in_time));
            if let Some(nodes) = self.search.choose(&set.tables, threshold, nodes, budget) {
                self.last_nodes = (nodes / self.growth) as u64;
            }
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
        let Some(threshold) = self.threshold(self.lower_bound) else { return false };
        let (start, forecast) = (budget.spent(), self.next_nodes());
        let tables = self.set.as_ref().map(|set| &set.tables);
        let Outcome { found, finished, nodes } =
            self.search.iterate(tables, threshold, forecast, budget);
        self.found = found.or(self.found.take());
        if finished && !self.is_done() {
            self.lower_bound += S::STEP;
        }
        if let Some(databases) = &self.databases {
            databases.nodes.fetch_add(self.weighted(nodes), Relaxed);
        }
        self.timed = (self.timed.0 + budget.spent().saturating_sub(start), self.timed.1 + nodes);
        if self.last_nodes.min(self.timed.1) >= TELLING_NODES {
            (self.node_time, self.is_timed) = (self.timed.0.div_f64(self.timed.1 as f64), true);
        }
        self.paused_nodes += nodes;
        if finished || !self.search.can_pause() {
            let nodes = std::mem::take(&mut self.paused_nodes);
            let nodes =
                if std::mem::take(&mut self.is_resumed) { nodes.max(forecast) } else { nodes };
            if self.last_nodes >= TELLING_NODES {
                let growth = nodes as f64 / self.last_nodes as f64;
                self.growth = growth.clamp(S::GROWTH[0], S::GROWTH[2]);
            }
            (self.last_nodes, self.timed) = (nodes, Default::default());
        }
        finished
    }
}
