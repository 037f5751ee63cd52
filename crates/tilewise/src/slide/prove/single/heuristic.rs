//! A lower bound for the search: the largest of a few sums of pattern databases.

use std::sync::Arc;

use super::frame::{Frame, cells_of, mask_of};
use super::pattern::{Numbering, Pattern, Placement};
use crate::slide::Direction;
use crate::slide::position::{Position, Symmetry};
use crate::slide::prove::store::Booked;

/// The most sums, and the most patterns in all of them.
pub(super) const MOST_VIEWS: usize = 8;
pub(super) const MOST_SLOTS: usize = 24;
/// Room for every *edge*: the cell that a tile leaves, then its direction in two bits.
pub(super) const EDGES: usize = 128;

/// A pattern of the board, and the table that serves it when the board is turned over.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) homes: u32,
    table: Arc<Booked<Pattern>>,
    symmetry: Symmetry,
    /// The table's cell for each of the board's.
    cells: [u8; 32],
}

impl Part {
    /// The tiles that `table` tells about after `symmetry`, if it is true to the blank's home.
    pub(super) fn new(
        table: &Arc<Booked<Pattern>>,
        symmetry: Symmetry,
        frame: &Frame,
        blank_home: usize,
    ) -> Option<Self> {
        let mut cells = [0; 32];
        cells_of(frame.all).for_each(|cell| cells[cell] = symmetry.cell(frame.size, cell) as u8);
        let goal = table.goal();
        let homes = mask_of(cells_of(frame.all).filter(|&cell| goal.homes >> cells[cell] & 1 == 1));
        let is_true = frame.zone(goal.homes, goal.blank) >> cells[blank_home] & 1 == 1;
        is_true.then(|| Self { homes, table: Arc::clone(table), symmetry, cells })
    }

    pub(super) fn holds(&self, home: u8) -> bool {
        self.homes >> home & 1 == 1
    }

    pub(super) fn place(&self, position: &Position) -> Placement {
        self.table.place(&self.symmetry.position(position))
    }

    /// Moves one of its tiles between two cells of the board.
    #[inline]
    pub(super) fn step(&self, at: Placement, from: u8, to: u8) -> Placement {
        let [from, to] = [from, to].map(|cell| self.cells[usize::from(cell % 32)].into());
        self.table.step(at, from, to)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.table.bytes()
    }
}

/// Each sum is a *view*, and has the parts of one partition. All the parts are numbered in a row,
/// and a part's number is its *slot*.
pub(super) struct Heuristic {
    pub(super) parts: Vec<Part>,
    pub(super) views: usize,
    /// By a tile's home, its slot in each view.
    pub(super) slots: [[u8; MOST_VIEWS]; 32],
    /// By slot and edge, as [`Numbering`] takes them.
    pub(super) moves: Vec<u32>,
}

impl Heuristic {
    pub(super) fn new(views: Vec<Vec<Part>>, frame: &Frame, numbering: &Numbering) -> Self {
        let (mut parts, mut slots, count) = (Vec::new(), [[0; MOST_VIEWS]; 32], views.len());
        for (view, own) in views.into_iter().enumerate() {
            for part in own {
                cells_of(part.homes).for_each(|home| slots[home][view] = parts.len() as u8);
                parts.push(part);
            }
        }
        assert!(parts.len() <= MOST_SLOTS);
        let mut moves = vec![0; parts.len() * EDGES];
        for (part, moves) in parts.iter().zip(moves.chunks_mut(EDGES)) {
            for (to, way) in cells_of(frame.all).flat_map(|to| Direction::ALL.map(|way| (to, way)))
            {
                let Some(from) = frame.sources[to][way as usize].map(usize::from) else { continue };
                let cells = [from, to].map(|cell| part.cells[cell].into());
                moves[4 * from + way as usize] =
                    numbering.pack_move(part.table.index(), cells[0], cells[1]);
            }
        }
        Self { parts, views: count, slots, moves }
    }

    /// The slot of a tile in each view.
    pub(super) fn slots_of(&self, home: u8) -> impl Iterator<Item = usize> {
        self.slots[usize::from(home)].into_iter().take(self.views).map(usize::from)
    }
}
