//! Multi-tile moves, where a straight run of tiles counts as one.
//!
//! In a shortest solution, horizontal and vertical moves alternate. Call the boards that differ
//! only by a slide along the blank's row a *row class*, and likewise a *column class*. Each board
//! lies in one class of each kind and so joins the two: the classes make a bipartite graph, and a
//! solution of `n` moves is a path through `n` of them, from one of the start's two classes to one
//! of the goal's. Both searches try one length after another, so each failure is a proved bound.

mod batched;
mod crossings;
mod design;
mod misplaced;
mod patterns;
mod plain;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use design::Coloured;

use super::iteration::{Outcome, Threshold};
use super::prover::{Prover, Search, Tables};
use super::supply::{Databases, Shape, Supply};
use crate::run::budget::Budget;
use crate::slide::Metric;
use crate::slide::board::undoing;
use crate::slide::position::Position;
use batched::Root;

/// The position must be solvable.
pub(super) fn prover<'a>(supply: &'a Supply, position: &Position) -> Prover<'a, Multi> {
    // The way back is as long, and its goal may have better tables at hand.
    let [there, back] = [position.blank_home(), position.blank]
        .map(|home| supply.databases(Shape::of(position.size, home)));
    let at_hand = |databases: &Option<Arc<Databases<Coloured>>>| {
        databases.as_ref().map(|databases| design::size_at_hand(databases, &supply.store.cache))
    };
    let backwards = at_hand(&back) > at_hand(&there);
    let position = if backwards { position.inverse() } else { position.clone() };
    let search = Multi { position, backwards, root: None };
    Prover::new(supply, if backwards { back } else { there }, search)
}

pub(super) struct Multi {
    position: Position,
    /// Whether the position is the caller's board and its goal exchanged.
    backwards: bool,
    root: Option<Root>,
}

impl Search for Multi {
    type Design = Coloured;
    const METRIC: Metric = Metric::Multi;
    const STEP: u64 = 1;
    const GROWTH: [f64; 3] = [3.0; 3];
    /// The search without tables is far weaker.
    const PLAIN_WEIGHT: u64 = 5;
    /// With tables a proof takes about a second, so it never pauses.
    const FIRST_SHARE: f64 = f64::MAX;

    fn prepare(&mut self, tables: Option<&Tables<Self>>) -> u64 {
        self.root = tables.map(|tables| Root::new(&self.position, tables));
        // An iteration below the tables' bound ends at its root, so that bound is not needed.
        if tables.is_some() { 0 } else { crossings::lower_bound(&self.position) }
    }

    fn iterate(
        &mut self,
        _: Option<&Tables<Self>>,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Outcome {
        let outcome = match &self.root {
            Some(root) => root.iterate(threshold.moves, forecast, budget),
            None => plain::iterate(&self.position, threshold.moves, forecast, budget),
        };
        let found = if self.backwards { outcome.found.map(undoing) } else { outcome.found };
        Outcome { found, ..outcome }
    }
}
