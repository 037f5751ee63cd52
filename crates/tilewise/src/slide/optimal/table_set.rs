//! The tables of one plan, ready for searching.

use std::sync::Arc;

use super::automaton::Automaton;
use super::pattern::{Edge, Lookup, Pattern, Placement};
use super::plan::Plan;
use crate::run::memory::Reservation;
use crate::slide::Direction;
use crate::slide::position::{Position, Symmetry};

/// The lower bounds of which the search takes the larger.
pub(super) const VIEWS: usize = 2;

/// A table with the memory booked for it. Sets that have a pattern in common share it.
pub(super) struct Table {
    pub(super) pattern: Pattern,
    pub(super) _memory: Reservation,
}

/// One lower bound: the sum over a partition, for the board or for its transpose.
#[derive(Clone)]
pub(super) struct View {
    tables: Vec<Arc<Table>>,
    symmetry: Symmetry,
    /// Each move, by the blank's cell and then the direction in two bits, in this view's cells.
    pub(super) edges: [Edge; 256],
}

impl View {
    pub(super) fn place(&self, position: &Position) -> Vec<Placement> {
        let position = self.symmetry.position(position);
        self.tables.iter().map(|table| table.pattern.place(&position)).collect()
    }

    /// A search with room for more patterns than there are fills it with ones that it never asks.
    pub(super) fn lookup(&self, nth: usize) -> Lookup<'_> {
        self.tables[nth % self.tables.len()].pattern.lookup()
    }
}

pub(super) struct TableSet {
    name: String,
    views: Vec<View>,
    automaton: Automaton,
    _automaton_memory: Reservation,
}

impl TableSet {
    /// `tables` holds each of the plan's patterns.
    pub(super) fn new(
        plan: &Plan,
        tables: &[Arc<Table>],
        automaton: Automaton,
        memory: Reservation,
    ) -> Self {
        let size = plan.shape.size;
        let table =
            |&homes: &u32| tables.iter().find(|table| table.pattern.homes() == homes).cloned();
        let mut views = Vec::new();
        for partition in &plan.partitions {
            for transpose in
                [false, true].into_iter().filter(|&turned| !turned || plan.shape.is_symmetric())
            {
                let symmetry = Symmetry { mirror_rows: false, mirror_columns: false, transpose };
                let edge = |number: usize| {
                    let blank = Some(number / 4).filter(|&blank| blank < size.cells())?;
                    let from = Direction::ALL[number % 4].source(size, blank)?;
                    Some(Edge::new(size, symmetry.cell(size, from), symmetry.cell(size, blank)))
                };
                let edges = std::array::from_fn(|number| edge(number).unwrap_or_default());
                views.push(View {
                    tables: partition.iter().filter_map(table).collect(),
                    symmetry,
                    edges,
                });
            }
        }
        // A repeat does no harm, where there is only one way to divide the tiles.
        if views.len() < VIEWS {
            views.push(views[0].clone());
        }
        Self { name: plan.name(), views, automaton, _automaton_memory: memory }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn views(&self) -> &[View] {
        &self.views
    }

    pub(super) fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    pub(super) fn table(&self, homes: u32) -> Option<&Arc<Table>> {
        self.views.iter().flat_map(|view| &view.tables).find(|table| table.pattern.homes() == homes)
    }
}
