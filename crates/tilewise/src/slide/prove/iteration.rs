//! One iteration of IDA*, shared by its threads.
//!
//! An iteration proves that no solution is within its threshold, or finds one. In single-tile moves
//! it also *overshoots*: deep in the tree, where few nodes get, it allows two moves more. Heuristics
//! are weakest far from the goal, so a solution two moves over the threshold nearly always stays
//! within it until then. Once the iteration ends, that solution is proved shortest, and the next
//! iteration, the dearest, is never run.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::run::budget::Budget;
use crate::run::{Stage, parallel};
use crate::slide::Direction;

/// A smaller iteration is not worth starting threads for.
const PARALLEL_NODES: u64 = 16_000;
const SUBTREES_A_THREAD: usize = 64;

/// How far an iteration may go, counted from its root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold {
    pub(super) moves: u32,
    /// From this depth on, two moves more are allowed.
    pub(super) overshoot_depth: u32,
}

impl Threshold {
    pub(super) fn exactly(moves: u32) -> Self {
        Self { moves, overshoot_depth: u32::MAX }
    }

    /// The largest estimate that a node at `depth` may have.
    #[inline(always)]
    pub(super) fn allowance(self, depth: u32) -> i32 {
        self.moves as i32 - depth as i32 + 2 * i32::from(depth >= self.overshoot_depth)
    }

    /// The same threshold for a root that lies `depth` moves deeper.
    pub(super) fn after(self, depth: u32) -> Self {
        let overshoot_depth = self.overshoot_depth.saturating_sub(depth);
        Self { moves: self.moves - depth, overshoot_depth }
    }
}

/// What an iteration came to. The default is one that could not be run.
#[derive(Default)]
pub(super) struct Outcome<T = Vec<Direction>> {
    /// The shortest solution met.
    pub(super) found: Option<T>,
    /// Whether the budget lasted. If so, and nothing within the threshold was found, there is none.
    pub(super) finished: bool,
    pub(super) nodes: u64,
}

/// An iteration under way. `T` tells how a solution was reached.
pub(super) struct Iteration<'a, T = Vec<Direction>> {
    budget: &'a Budget<'a>,
    moves: u32,
    overshoot_depth: AtomicU32,
    over: AtomicBool,
    cut_short: AtomicBool,
    nodes: AtomicU64,
    found: Mutex<Option<(u32, T)>>,
}

impl<'a, T> Iteration<'a, T> {
    pub(super) fn new(threshold: Threshold, budget: &'a Budget<'a>) -> Self {
        Self {
            budget,
            moves: threshold.moves,
            overshoot_depth: threshold.overshoot_depth.into(),
            over: false.into(),
            cut_short: false.into(),
            nodes: 0.into(),
            found: Mutex::new(None),
        }
    }

    pub(super) fn threshold(&self) -> Threshold {
        Threshold { moves: self.moves, overshoot_depth: self.overshoot_depth.load(Relaxed) }
    }

    pub(super) fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    /// The threads that it deserves, by the nodes so far or the `forecast` ones.
    pub(super) fn threads(&self, forecast: u64) -> usize {
        let nodes = forecast.max(self.nodes.load(Relaxed));
        if nodes < PARALLEL_NODES { 1 } else { self.budget.threads() }
    }

    /// Takes a solution. One within the threshold ends the iteration; a longer one, the overshoot.
    pub(super) fn offer(&self, length: u32, solution: T) {
        let mut found = parallel::lock(&self.found);
        if found.as_ref().is_none_or(|&(best, _)| length < best) {
            *found = Some((length, solution));
        }
        self.overshoot_depth.store(u32::MAX, Relaxed);
        self.over.fetch_or(length <= self.moves, Relaxed);
    }

    /// Counts `nodes` more, and ends the iteration if the budget has run out.
    pub(super) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.budget.count_nodes(nodes);
        self.budget.report(Stage::Searching, None);
        if self.budget.expired() {
            self.cut_short.store(true, Relaxed);
            self.over.store(true, Relaxed);
        }
    }

    /// Runs a search that makes and unmakes its moves on one `board` of `bytes`. If it is large,
    /// the top of the tree is split into subtrees, which threads search on copies of the board.
    ///
    /// `descend` searches below a path, and returns the paths that it cut off at a given depth.
    pub(super) fn search_in_place<B: Clone + Send + Sync, Move: Sync>(
        &self,
        (board, bytes): (&mut B, u64),
        forecast: u64,
        descend: impl Fn(&mut B, &[Move], usize) -> Vec<Vec<Move>> + Sync,
    ) {
        let threads = self.threads(forecast);
        let copies = (threads > 1).then(|| self.budget.reserve(bytes * threads as u64));
        let Some(Some(_copies)) = copies else { return drop(descend(board, &[], usize::MAX)) };
        let mut paths = vec![Vec::new()];
        while (1..SUBTREES_A_THREAD * threads).contains(&paths.len()) {
            paths = paths.iter().flat_map(|path| descend(board, path, path.len() + 1)).collect();
        }
        let search = |board: &mut B, path: &Vec<Move>| drop(descend(board, path, usize::MAX));
        parallel::fold(threads, paths.iter(), || board.clone(), search);
    }

    pub(super) fn end(self) -> Outcome<T> {
        let found = parallel::lock(&self.found).take().map(|(_, solution)| solution);
        Outcome { found, finished: !self.cut_short.into_inner(), nodes: self.nodes.into_inner() }
    }
}
