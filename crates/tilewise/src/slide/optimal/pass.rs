//! One iteration of IDA*, shared by its threads.
//!
//! A pass proves that no solution is within its bound, or finds one. It also *scouts*: deep in
//! the tree, where few nodes get, it allows two moves more. Estimates are weakest far from the
//! goal, so a solution two moves over the bound nearly always stays within it until then. Once the
//! pass ends, that solution is proved shortest, and the next pass, the dearest, is never run.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::run::budget::Budget;
use crate::run::{Stage, parallel};
use crate::slide::Direction;

/// How far a pass may go, counted from its root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub(super) bound: u32,
    /// From this depth on, two moves more are allowed.
    pub(super) scout_depth: u32,
}

impl Reach {
    pub(super) fn exactly(bound: u32) -> Self {
        Self { bound, scout_depth: u32::MAX }
    }

    /// The largest estimate that a node at `depth` may have.
    #[inline(always)]
    pub(super) fn allowance(self, depth: u32) -> i32 {
        self.bound as i32 - depth as i32 + 2 * i32::from(depth >= self.scout_depth)
    }

    /// The same reach for a root that lies `moves` deeper.
    pub(super) fn after(self, moves: u32) -> Self {
        Self { bound: self.bound - moves, scout_depth: self.scout_depth.saturating_sub(moves) }
    }
}

/// What a pass came to.
pub(super) struct Sweep<T = Vec<Direction>> {
    /// The shortest solution met.
    pub(super) found: Option<T>,
    /// Whether the budget lasted. If so, and nothing within the bound was found, there is none.
    pub(super) finished: bool,
    pub(super) nodes: u64,
}

/// A pass under way. `T` tells how a solution was reached.
pub(super) struct Pass<'a, T> {
    pub(super) budget: &'a Budget<'a>,
    bound: u32,
    scout_depth: AtomicU32,
    over: AtomicBool,
    cut_short: AtomicBool,
    nodes: AtomicU64,
    found: Mutex<Option<(u32, T)>>,
}

impl<'a, T> Pass<'a, T> {
    pub(super) fn new(reach: Reach, budget: &'a Budget<'a>) -> Self {
        Self {
            budget,
            bound: reach.bound,
            scout_depth: reach.scout_depth.into(),
            over: false.into(),
            cut_short: false.into(),
            nodes: 0.into(),
            found: Mutex::new(None),
        }
    }

    pub(super) fn reach(&self) -> Reach {
        Reach { bound: self.bound, scout_depth: self.scout_depth.load(Relaxed) }
    }

    pub(super) fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Takes a solution. One within the bound ends the pass; a longer one ends the scouting.
    pub(super) fn offer(&self, length: u32, solution: T) {
        let mut found = parallel::lock(&self.found);
        if found.as_ref().is_none_or(|&(best, _)| length < best) {
            *found = Some((length, solution));
        }
        self.scout_depth.store(u32::MAX, Relaxed);
        self.over.fetch_or(length <= self.bound, Relaxed);
    }

    /// Counts `nodes` more, and ends the pass if the budget has run out.
    pub(super) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.budget.count_nodes(nodes);
        self.budget.report(Stage::Searching, None);
        if self.budget.expired() {
            self.cut_short.store(true, Relaxed);
            self.over.store(true, Relaxed);
        }
    }

    pub(super) fn end(self) -> Sweep<T> {
        let found = parallel::lock(&self.found).take().map(|(_, solution)| solution);
        Sweep { found, finished: !self.cut_short.into_inner(), nodes: self.nodes.into_inner() }
    }
}
