//! Single-tile moves: additive pattern databases, or Manhattan distance with linear conflicts.

mod automaton;
mod batched;
mod conflicts;
mod design;
mod frame;
mod partition;
mod pattern;
mod table_set;
#[cfg(test)]
mod tests;

pub(super) use design::Additive;

use super::iteration::{Outcome, Threshold};
use super::prover::{Prover, Search};
use super::supply::{Shape, Supply};
use crate::run::budget::Budget;
use crate::slide::position::{Position, Symmetry};
use crate::slide::{Direction, Metric};
use batched::Root;
use conflicts::Board;
use table_set::TableSet;

/// Seeks the shortest way on from a solvable `start` after the legal moves of `prefix`. It may
/// pass over ways that another prefix of the same length matches or beats.
pub(super) fn prover<'a>(
    supply: &'a Supply,
    start: &Position,
    prefix: &[Direction],
) -> Prover<'a, Single> {
    let symmetry = Symmetry::canonical(start.size, start.blank_home());
    let start = symmetry.position(start);
    let prefix: Vec<_> = prefix.iter().map(|&way| symmetry.direction(way)).collect();
    let databases = supply.databases(Shape { size: start.size, blank_home: start.blank_home() });
    let (first_blank, position) = (start.blank, start.after(&prefix));
    let plain = Board::new(&position);
    let search = Single { symmetry, first_blank, prefix, position, plain, root: None };
    Prover::new(supply, databases, search)
}

pub(super) struct Single {
    /// Takes the caller's board to the one that is searched.
    symmetry: Symmetry,
    /// The blank's cell before the moves that led to `position`, and those moves.
    first_blank: usize,
    prefix: Vec<Direction>,
    position: Position,
    plain: Board,
    root: Option<Root>,
}

impl Search for Single {
    type Design = Additive;
    const METRIC: Metric = Metric::Single;
    /// All solutions of a board have the same parity.
    const STEP: u64 = 2;
    const GROWTH: [f64; 3] = [1.5, 6.0, 10.0];
    const PLAIN_WEIGHT: u64 = 1;
    const FIRST_SHARE: f64 = 0.2;

    fn prepare(&mut self, tables: Option<&TableSet>) -> u64 {
        self.root = tables.map(|tables| Root::new(tables, self.position.clone()));
        self.root.as_ref().map_or(self.plain.estimate(), Root::estimate)
    }

    fn iterate(
        &mut self,
        tables: Option<&TableSet>,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Outcome {
        let mut outcome = match tables.zip(self.root.as_ref()) {
            Some((tables, root)) => {
                let start = automaton::start_state(self.first_blank);
                root.iterate(
                    tables,
                    tables.automaton.follow(start, &self.prefix),
                    threshold,
                    budget,
                )
            }
            None => self.plain.iterate(threshold, forecast, budget),
        };
        outcome.found.iter_mut().flatten().for_each(|way| *way = self.symmetry.restore(*way));
        outcome
    }
}
