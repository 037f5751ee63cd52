//! What the threads of one search share: the count of nodes, and whether to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::run::Stage;
use crate::run::budget::Budget;
use crate::slide::Direction;

/// How a search for a solution of one length ends.
pub(super) enum Probe {
    Found(Vec<Direction>),
    Nothing,
    /// The budget ran out, or the length is beyond this kind of search.
    Unfinished,
}

pub(super) struct Meter<'a> {
    pub(super) budget: &'a Budget<'a>,
    pub(super) threads: usize,
    nodes: AtomicU64,
    stopped: AtomicBool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: &'a Budget<'a>, threads: usize) -> Self {
        Self { budget, threads, nodes: 0.into(), stopped: false.into() }
    }

    /// Counts nodes and reads the clock.
    pub(super) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.budget.count_nodes(nodes);
        self.budget.report(Stage::Searching, None);
        if self.budget.expired() {
            self.stop();
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub(super) fn stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// What the results of all parts of a search amount to. Only a whole search proves anything.
    pub(super) fn conclude(
        &self,
        parts: impl IntoIterator<Item = Option<Vec<Direction>>>,
    ) -> Probe {
        match parts.into_iter().flatten().next() {
            Some(moves) => Probe::Found(moves),
            None if self.stopped() => Probe::Unfinished,
            None => Probe::Nothing,
        }
    }
}
