//! Proved shortest solutions in single-tile moves.

mod automaton;
mod conflicts;
mod frame;
mod ladder;
mod partition;
mod pass;
mod pattern;
mod plan;
mod prover;
mod sharing;
mod supply;
mod table_set;
#[cfg(test)]
mod tests;
mod wide;

use std::sync::{Arc, Mutex};

use ladder::Ladder;
use plan::Shape;
pub(super) use prover::Prover;

use crate::base::Size;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::parallel::lock;
use crate::tables::Cache;

/// Whether boards of this size can have pattern tables. A single line needs no search.
pub(super) fn has_tables(size: Size) -> bool {
    size.cells() <= frame::MOST_CELLS && size.rows.min(size.columns) > 1
}

/// The tables of each shape of board met so far.
#[derive(Default)]
pub(super) struct Engine {
    ladders: Mutex<Vec<Arc<Ladder>>>,
}

impl Engine {
    fn ladder(&self, shape: Shape) -> Arc<Ladder> {
        let mut ladders = lock(&self.ladders);
        ladders.iter().find(|ladder| ladder.shape == shape).cloned().unwrap_or_else(|| {
            let ladder = Arc::new(Ladder::new(shape));
            ladders.push(Arc::clone(&ladder));
            ladder
        })
    }

    /// Frees the tables of every shape that no board is using. They must be earned again.
    pub(super) fn drop_idle_tables(&self) {
        lock(&self.ladders).retain(|ladder| Arc::strong_count(ladder) > 1);
    }

    /// Builds and caches the strongest tables that fit the memory, and returns their name.
    pub(super) fn build_tables(
        &self,
        size: Size,
        blank_home: usize,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        if !has_tables(size) {
            return Err(Unknown::new(format!(
                "{size} boards have no tables: those are for 2x2 up to {} cells",
                frame::MOST_CELLS
            )));
        }
        let ladder = self.ladder(Shape::of(size, blank_home));
        ladder.build_strongest(cache, budget)
    }
}
