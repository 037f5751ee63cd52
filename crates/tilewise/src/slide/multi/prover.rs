//! Tries one length after another on one board, with the best tables earned so far.

use std::sync::Arc;
use std::time::Duration;

use super::guided::Guided;
use super::meter::{Meter, Probe};
use super::supply::Supply;
use super::{Engine, Shape, crossings, plain};
use crate::run::budget::Budget;
use crate::slide::Direction;
use crate::slide::ladder::Means;
use crate::slide::moves::undoing;
use crate::slide::position::Position;

/// About how many times larger the search for one more move is.
const GROWTH: u64 = 3;
/// Without tables a search is so much weaker that each of its nodes earns this many.
const PLAIN_CREDIT: u64 = 5;
/// Smaller searches are not worth starting threads for.
const NODES_FOR_THREADS: u64 = 10_000;

pub(super) struct Prover<'a> {
    engine: &'a Engine,
    means: Means<'a>,
    shape: Arc<Shape>,
    position: &'a Position,
    /// The board and its goal exchanged, if it is the way back that is searched.
    way_back: Option<Position>,
    guided: Option<Guided>,
    pub(super) lower_bound: u64,
    /// A solution of the lower bound's length.
    pub(super) found: Option<Vec<Direction>>,
    /// What the last search took, even if it was cut short.
    last_nodes: u64,
    last_time: Duration,
}

impl<'a> Prover<'a> {
    /// The position must be solvable.
    pub(super) fn new(engine: &'a Engine, means: Means<'a>, position: &'a Position) -> Self {
        // The way back is as long, and its goal may have better tables at hand.
        let [there, back] =
            [position.blank_home(), position.blank].map(|home| engine.shape(position.size, home));
        let backwards = back.strength_at_hand(means.cache) > there.strength_at_hand(means.cache);
        Self {
            engine,
            means,
            shape: if backwards { back } else { there },
            position,
            way_back: backwards.then(|| position.inverse()),
            guided: None,
            lower_bound: crossings::lower_bound(position),
            found: None,
            last_nodes: 0,
            last_time: Duration::ZERO,
        }
    }

    /// Whether the searches for fewer than `length` moves are likely to end within the budget.
    pub(super) fn may_reach(&self, length: u64, budget: &Budget) -> bool {
        let growth = (GROWTH as f64).powf(length.saturating_sub(self.lower_bound) as f64);
        let seconds = self.last_time.as_secs_f64() * growth;
        budget.remaining().is_none_or(|left| seconds <= left.as_secs_f64())
    }

    /// Seeks a solution of fewer than `length` moves, raising the lower bound on the way.
    pub(super) fn search_below(&mut self, length: u64, budget: &Budget, raised: impl Fn(u64)) {
        while self.found.is_none() && self.lower_bound < length && !budget.expired() {
            self.equip(budget);
            match self.probe(budget) {
                Probe::Nothing => self.lower_bound += 1,
                Probe::Unfinished => return,
                Probe::Found(moves) if self.way_back.is_some() => self.found = Some(undoing(moves)),
                Probe::Found(moves) => self.found = Some(moves),
            }
            raised(self.lower_bound);
        }
    }

    fn searched(&self) -> &Position {
        self.way_back.as_ref().unwrap_or(self.position)
    }

    fn credit(&self, nodes: u64) -> u64 {
        if self.guided.is_some() { nodes } else { nodes * PLAIN_CREDIT }
    }

    fn equip(&mut self, budget: &Budget) {
        let Shape { rungs, ladder } = &*self.shape;
        let supply =
            Supply { rungs, shelf: &self.engine.shelf, cache: self.means.cache, asked: false };
        ladder.climb(self.credit(GROWTH * self.last_nodes), &supply, &self.means, budget);
        if let Some(tables) = ladder.tables()
            && self.guided.as_ref().is_none_or(|guided| !guided.uses(&tables[0]))
        {
            tables.iter().for_each(|table| budget.note_tables(&table.pattern.name));
            (self.guided, self.last_nodes) = (Some(Guided::new(self.searched(), &tables)), 0);
        }
    }

    fn probe(&mut self, budget: &Budget) -> Probe {
        let large = GROWTH * self.last_nodes >= NODES_FOR_THREADS;
        let meter = Meter::new(budget, if large { budget.threads() } else { 1 });
        let start = budget.spent();
        let probe = match &self.guided {
            Some(guided) => guided.probe(self.lower_bound, &meter),
            None => plain::probe(self.searched(), self.lower_bound, &meter),
        };
        (self.last_nodes, self.last_time) = (meter.nodes(), budget.spent().saturating_sub(start));
        self.shape.ladder.credit(self.credit(self.last_nodes));
        probe
    }
}
