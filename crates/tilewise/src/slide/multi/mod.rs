//! Shortest solutions when a straight run of tiles counts as one move.
//!
//! In a shortest solution, horizontal and vertical moves alternate. Call the boards that differ
//! only by a slide along the blank's row a *row class*, and likewise a *column class*. Each board
//! lies in one class of each kind and so joins the two: the classes make a bipartite graph, and a
//! solution of `n` moves is a path through `n` of them, from one of the start's two classes to one
//! of the goal's. Both searches try one length after another, so each failure is a proved bound.

mod crossings;
mod guided;
mod meter;
mod patterns;
mod plain;
mod supply;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::ladder::{Ladder, Means};
use super::moves::Bounds;
use super::position::{Position, Symmetry};
use super::{Direction, Metric};
use crate::budget::Budget;
use crate::parallel::lock;
use crate::tables::Cache;
use crate::{Size, Unknown};
use crossings::lower_bound;
use guided::Guided;
use meter::{Meter, Probe};
use patterns::{Pattern, has_tables};
use supply::{Shelf, Supply};
use table::Table;

/// The way that tiles go when the blank goes to later cells along an axis: 0 is horizontal.
const FORWARD: [Direction; 2] = [Direction::Left, Direction::Up];
/// About how many times larger the search for one more move is.
const GROWTH: u64 = 3;
/// Without tables a search is so much weaker that each of its nodes earns this many.
const PLAIN_CREDIT: u64 = 5;
/// Smaller searches are not worth starting threads for.
const NODES_FOR_THREADS: u64 = 10_000;

/// The tables of this metric, kept from one board to the next.
#[derive(Default)]
pub(super) struct Engine {
    shapes: Mutex<HashMap<(Size, usize), Arc<Shape>>>,
    shelf: Shelf,
}

/// What the boards of one size and one home of the blank share.
#[derive(Default)]
struct Shape {
    rungs: Vec<Vec<Pattern>>,
    ladder: Ladder<Vec<Arc<Table>>>,
}

impl Shape {
    /// The size of the best tables that need no building.
    fn strength_at_hand(&self, cache: &Cache) -> u64 {
        let held = self.ladder.tables().map_or(0, |tables| tables[0].pattern.words);
        let mut stronger = self.rungs.iter().filter(|rung| rung[0].words > held);
        let cached = stronger.rfind(|rung| rung.iter().all(|pattern| pattern.is_cached(cache)));
        cached.map_or(held, |rung| rung[0].words)
    }
}

impl Engine {
    /// Raises the lower bound of a solvable position until it meets a solution, or the budget ends.
    pub(super) fn prove(
        &self,
        position: &Position,
        bounds: &mut Bounds,
        means: &Means,
        budget: &Budget,
    ) {
        let length = Metric::Multi.length(&bounds.moves);
        bounds.lower_bound = bounds.lower_bound.max(lower_bound(position));
        if bounds.lower_bound >= length || budget.expired() {
            return;
        }
        // The way back is as long, and its goal may have better tables at hand.
        let strength = |home| self.shape(position.size, home).strength_at_hand(means.cache);
        let backwards = strength(position.blank) > strength(position.blank_home());
        let position = if backwards { &reversed(position) } else { position };
        let shape = self.shape(position.size, position.blank_home());
        let supply =
            Supply { rungs: &shape.rungs, shelf: &self.shelf, cache: means.cache, asked: false };

        let (mut guided, mut forecast) = (None::<Guided>, 0);
        while bounds.lower_bound < length && !budget.expired() {
            budget.note_bounds(length, bounds.lower_bound);
            let credit =
                |nodes, guided: &Option<_>| nodes * if guided.is_some() { 1 } else { PLAIN_CREDIT };
            shape.ladder.climb(credit(forecast, &guided), &supply, means, budget);
            if let Some(tables) = shape.ladder.tables()
                && guided.as_ref().is_none_or(|guided| !guided.uses(&tables[0]))
            {
                tables.iter().for_each(|table| budget.note_tables(&table.pattern.name));
                (guided, forecast) = (Some(Guided::new(position, &tables)), 0);
            }
            let meter =
                Meter::new(budget, if forecast < NODES_FOR_THREADS { 1 } else { budget.threads() });
            let probe = match &guided {
                Some(guided) => guided.probe(bounds.lower_bound, &meter),
                None => plain::probe(position, bounds.lower_bound, &meter),
            };
            shape.ladder.credit(credit(meter.nodes(), &guided));
            forecast = GROWTH * meter.nodes();
            match probe {
                Probe::Nothing => bounds.lower_bound += 1,
                Probe::Unfinished => return,
                Probe::Found(moves) => {
                    let undone = || moves.iter().rev().map(|way| way.opposite()).collect();
                    bounds.moves = if backwards { undone() } else { moves };
                    return;
                }
            }
        }
    }

    /// Builds and caches the strongest tables that fit the memory, and returns their names.
    pub(super) fn build_tables(
        &self,
        size: Size,
        blank_home: usize,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        if !has_tables(size) {
            return Err(Unknown::new(format!(
                "{size} boards have no multi-tile tables: those are for 2x2 up to {} cells",
                patterns::MOST_CELLS
            )));
        }
        let shape = self.shape(size, blank_home);
        let supply = Supply { rungs: &shape.rungs, shelf: &self.shelf, cache, asked: true };
        let tables = shape.ladder.climb_to_top(&supply, budget)?;
        Ok(tables.iter().map(|table| &*table.pattern.name).collect::<Vec<_>>().join(" and "))
    }

    /// Frees the tables of every shape that no board is using. They must be earned again.
    pub(super) fn drop_idle_tables(&self) {
        lock(&self.shapes).retain(|_, shape| Arc::strong_count(shape) > 1);
    }

    fn shape(&self, size: Size, blank_home: usize) -> Arc<Shape> {
        if !has_tables(size) {
            return Arc::default();
        }
        let symmetry = Symmetry::canonical(size, blank_home);
        let (size, home) = (symmetry.size(size), symmetry.cell(size, blank_home));
        let new = || Arc::new(Shape { rungs: patterns::rungs(size, home), ..Shape::default() });
        Arc::clone(lock(&self.shapes).entry((size, home)).or_insert_with(new))
    }
}

/// The position with its board and its goal exchanged.
fn reversed(position: &Position) -> Position {
    let mut homes = vec![0; position.homes.len()];
    for (cell, &home) in position.homes.iter().enumerate() {
        homes[home as usize] = cell as u32;
    }
    Position { size: position.size, homes, blank: position.blank_home() }
}
