//! One set of pattern databases, ready for searching.

use std::sync::Arc;

use super::automaton::Automaton;
use super::partition::Partition;
use super::pattern::{Edge, Lookup, Pattern, Placement};
use crate::slide::Direction;
use crate::slide::position::{Position, Symmetry};
use crate::slide::prove::store::Booked;
use crate::slide::prove::supply::Shape;

/// The lower bounds of which the search takes the larger.
pub(super) const VIEWS: usize = 2;

/// One lower bound: the sum over a partition, for the board or for its transpose.
#[derive(Clone)]
pub(super) struct View {
    tables: Vec<Arc<Booked<Pattern>>>,
    symmetry: Symmetry,
    /// Each move, by the blank's cell and then the direction in two bits, in this view's cells.
    pub(super) edges: [Edge; 256],
}

impl View {
    pub(super) fn place(&self, position: &Position) -> Vec<Placement> {
        let position = self.symmetry.position(position);
        self.tables.iter().map(|table| table.place(&position)).collect()
    }

    /// A search with room for more patterns than there are fills it with ones that it never asks.
    pub(super) fn lookup(&self, nth: usize) -> Lookup<'_> {
        self.tables[nth % self.tables.len()].lookup()
    }
}

pub(in crate::slide::prove) struct TableSet {
    pub(super) views: Vec<View>,
    pub(super) automaton: Arc<Booked<Automaton>>,
}

impl TableSet {
    /// `tables` holds each pattern of the partitions.
    pub(super) fn new(
        shape: Shape,
        partitions: &[Partition],
        tables: &[Arc<Booked<Pattern>>],
        automaton: Arc<Booked<Automaton>>,
    ) -> Self {
        let size = shape.size;
        let table = |&homes: &u32| tables.iter().find(|table| table.homes() == homes).cloned();
        let mut views = Vec::new();
        for partition in partitions {
            for transpose in
                [false, true].into_iter().filter(|&turned| !turned || is_symmetric(shape))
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
        Self { views, automaton }
    }
}

/// Whether the transposed board has the same goal, so that each table serves twice.
pub(super) fn is_symmetric(Shape { size, blank_home }: Shape) -> bool {
    let (row, column) = size.locate(blank_home);
    size.rows == size.columns && row == column
}
