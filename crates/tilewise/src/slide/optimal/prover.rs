//! IDA* on one board, a pass at a time, so that the caller decides whether the next is worth it.

use std::sync::Arc;
use std::time::Duration;

use super::automaton;
use super::conflicts::Board;
use super::ladder::{Ladder, NODE_NANOSECONDS};
use super::pass::{Reach, Sweep};
use super::plan::Shape;
use super::table_set::TableSet;
use super::wide::Root;
use super::{Engine, has_tables};
use crate::run::budget::Budget;
use crate::slide::Direction;
use crate::slide::ladder::Means;
use crate::slide::position::{Position, Symmetry};

/// Scouting starts this many hundredths of the way to the bound.
const SCOUT_PERCENT: u64 = 50;
/// How many times larger a pass is taken to be than the one before, until it can be measured.
const USUAL_GROWTH: f64 = 6.0;
/// A smaller pass says little about growth or speed.
const TELLING_NODES: u64 = 2000;

pub(crate) struct Prover<'a> {
    means: Means<'a>,
    ladder: Option<Arc<Ladder>>,
    /// Takes the caller's board to `position`.
    symmetry: Symmetry,
    position: Position,
    /// The blank's cell before the moves that led here, and those moves.
    history: (usize, Vec<Direction>),
    plain: Board,
    tables: Option<(Arc<TableSet>, Root)>,
    lower_bound: u64,
    found: Option<Vec<Direction>>,
    last_nodes: u64,
    growth: f64,
    node_time: Duration,
}

impl<'a> Prover<'a> {
    /// Seeks the shortest way on from a solvable `start` after the legal moves of `prefix`. It may
    /// pass over ways that another prefix of the same length matches or beats.
    pub(in crate::slide) fn new(
        engine: &Engine,
        means: Means<'a>,
        start: &Position,
        prefix: &[Direction],
    ) -> Self {
        let symmetry = Symmetry::canonical(start.size, start.blank_home());
        let start = symmetry.position(start);
        let prefix: Vec<_> = prefix.iter().map(|&way| symmetry.direction(way)).collect();
        let shape = Shape { size: start.size, blank_home: start.blank_home() };
        let (blank, position) = (start.blank, start.after(&prefix));
        let plain = Board::new(&position);
        Self {
            means,
            ladder: has_tables(shape.size).then(|| engine.ladder(shape)),
            symmetry,
            history: (blank, prefix),
            lower_bound: plain.estimate(),
            position,
            plain,
            tables: None,
            found: None,
            last_nodes: 0,
            growth: USUAL_GROWTH,
            node_time: Duration::from_nanos(NODE_NANOSECONDS),
        }
    }

    pub(crate) fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// A solution of the lower bound's length, or two moves longer.
    pub(crate) fn found(&self) -> Option<&[Direction]> {
        self.found.as_deref()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.found().is_some_and(|moves| moves.len() as u64 == self.lower_bound)
    }

    /// The time that the passes up to and including `bound` are likely to take; at least the next.
    pub(crate) fn forecast(&self, bound: u64) -> Duration {
        let passes = (bound.saturating_sub(self.lower_bound) / 2 + 1).min(100) as i32;
        let nodes: f64 =
            (1..=passes).map(|nth| self.last_nodes as f64 * self.growth.powi(nth)).sum();
        Duration::try_from_secs_f64(nodes * self.node_time.as_secs_f64()).unwrap_or(Duration::MAX)
    }

    fn next_nodes(&self) -> u64 {
        (self.last_nodes as f64 * self.growth) as u64
    }

    /// Takes the best tables that have been earned, for the next pass.
    pub(crate) fn equip(&mut self, budget: &Budget) {
        let Some(ladder) = &self.ladder else { return };
        ladder.climb(self.next_nodes(), &self.means, budget);
        let Some(tables) = ladder.tables() else { return };
        if self.tables.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, &tables)) {
            let root = Root::new(&tables, self.position.clone());
            self.lower_bound = self.lower_bound.max(root.estimate());
            // Stronger tables undo at least a pass's worth of growth.
            self.last_nodes = (self.last_nodes as f64 / self.growth) as u64;
            self.growth = USUAL_GROWTH;
            budget.note_tables(tables.name());
            self.tables = Some((tables, root));
        }
    }

    /// Finds a solution of the lower bound's length, or raises the bound, if the budget lasts.
    pub(crate) fn run_pass(&mut self, budget: &Budget) {
        // A board whose bound is this large has a first solution of gigabytes.
        let Ok(bound) = i32::try_from(self.lower_bound + 2).map(|_| self.lower_bound as u32) else {
            return;
        };
        let reach = match self.found {
            Some(_) => Reach::exactly(bound),
            None => Reach { bound, scout_depth: (self.lower_bound * SCOUT_PERCENT / 100) as u32 },
        };
        let (start, forecast) = (budget.spent(), self.next_nodes());
        let Sweep { found, finished, nodes } = match &self.tables {
            Some((tables, root)) => {
                let state = tables
                    .automaton()
                    .follow(automaton::start_state(self.history.0), &self.history.1);
                root.sweep(tables, state, reach, budget)
            }
            None => self.plain.sweep(reach, forecast, budget),
        };
        if let Some(moves) = found {
            self.found = Some(moves.into_iter().map(|way| self.symmetry.restore(way)).collect());
        }
        if finished && !self.is_done() {
            self.lower_bound += 2;
        }
        if self.last_nodes >= TELLING_NODES {
            self.growth = (nodes as f64 / self.last_nodes as f64).clamp(1.5, 10.0);
            self.node_time = budget.spent().saturating_sub(start).div_f64(nodes.max(1) as f64);
        }
        self.last_nodes = nodes;
        if let Some(ladder) = &self.ladder {
            ladder.credit(nodes);
        }
    }
}
