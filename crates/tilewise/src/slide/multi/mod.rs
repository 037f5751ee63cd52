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
mod prover;
mod schedule;
mod strays;
mod supply;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::Direction;
use super::ladder::{Ladder, Means};
use super::moves::{Bounds, Report};
use super::position::{Position, Symmetry};
use crate::base::Size;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::parallel::lock;
use crate::tables::Cache;
use patterns::{Pattern, has_tables};
use prover::Prover;
use supply::{Shelf, Supply};
use table::Table;

/// The way that tiles go when the blank goes to later cells along an axis: 0 is horizontal.
const FORWARD: [Direction; 2] = [Direction::Left, Direction::Up];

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
    /// The best solution and the best bound that the budget allows, given `moves` that solve it.
    pub(super) fn solve(
        &self,
        position: &Position,
        moves: Vec<Direction>,
        means: Means,
        budget: &Budget,
        report: Report,
    ) -> Bounds {
        schedule::run(Prover::new(self, means, position), position, moves, budget, report)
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
