//! Orders the cells that could be the slip on an unsolvable board.
//!
//! Any of them makes the board solvable, so the order rests on what real boards are like. A game's
//! level is either a few presses from the goal, or drawn by hand and then often symmetric. A wrong
//! repair differs from the true one by two cells, which nearly always costs many more presses.

use std::cmp::Reverse;
use std::fmt;

use super::Grid;
use crate::base::{SharedSort, Size};

/// What one suspect takes while the list is sorted.
pub(super) const BYTES_EACH: u64 = 2 * size_of::<(Rank, Suspect)>() as u64;

/// About as many boards are symmetric as are solved by pressing one cell in this many.
const CELLS_A_PRESS: u64 = 6;

/// A cell whose change alone makes a board solvable. Prints as `row 1, column 2`, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    /// The cell's row, from 0.
    pub row: usize,
    /// The cell's column, from 0.
    pub column: usize,
    /// The likeliest state that it needs.
    pub value: u8,
    others: Vec<u8>,
}

impl Suspect {
    /// Every state of this cell that makes the board solvable, the likeliest first.
    pub fn values(&self) -> impl Iterator<Item = u8> + '_ {
        std::iter::once(self.value).chain(self.others.iter().copied())
    }
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// One cell's new state, which makes a board solvable.
pub(super) struct Repair {
    pub(super) cell: (usize, usize),
    pub(super) value: u8,
    /// The fewest presses after it, or `u64::MAX` for all repairs if that is too much work.
    pub(super) length: u64,
}

/// The lowest is the likeliest; each field breaks the ties of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The length, which symmetry caps.
    capped_length: u64,
    symmetries: Reverse<u8>,
    length: u64,
    /// Presses light cells in clusters, so a true state tends to be that of its neighbours.
    alike_neighbours: Reverse<u8>,
    /// A light is more easily missed than made up.
    was_lit: bool,
}

pub(super) fn rank(board: &Grid, repairs: impl Iterator<Item = Repair>) -> Vec<Suspect> {
    // A single row is its own reflection, which tells nothing.
    let (down, across) = (board.size().rows > 1, board.size().columns > 1);
    let mirrors =
        [(down, !down), (!across, across), (true, true)].map(|axes| Mirror::new(board, axes));
    let cap = board.size().cells() as u64 / CELLS_A_PRESS;
    let ranked = |repair: Repair| {
        let Repair { cell: (row, column), value, length } = repair;
        let symmetries = mirrors.iter().filter(|mirror| mirror.holds_after(&repair)).count() as u8;
        let rank = Rank {
            capped_length: if symmetries > 0 { length.min(cap) } else { length },
            symmetries: Reverse(symmetries),
            length,
            alike_neighbours: Reverse(alike_neighbours(board, &repair)),
            was_lit: board.get(row, column) != 0,
        };
        (rank, Suspect { row, column, value, others: Vec::new() })
    };
    let mut all: Vec<_> = repairs.map(ranked).collect();
    all.shared_sort_by_key(|(rank, one)| (one.row, one.column, *rank, one.value));
    all.dedup_by(|(_, later), (_, first)| {
        let same = (later.row, later.column) == (first.row, first.column);
        if same && first.values().all(|value| value != later.value) {
            first.others.push(later.value);
        }
        same
    });
    all.shared_sort_by_key(|(rank, one)| (*rank, one.row, one.column));
    all.into_iter().map(|(_, suspect)| suspect).collect()
}

fn alike_neighbours(board: &Grid, &Repair { cell: (row, column), value, .. }: &Repair) -> u8 {
    let Size { rows, columns } = board.size();
    let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let around = [(above, column), (row + 1, column), (row, left), (row, column + 1)];
    let alike = |&(r, c): &(usize, usize)| r < rows && c < columns && board.get(r, c) == value;
    around.into_iter().filter(alike).count() as u8
}

/// A board beside its reflection, or its half turn.
struct Mirror<'a> {
    board: &'a Grid,
    /// Whether the rows, and the columns, are reversed.
    axes: (bool, bool),
    /// The cells that differ from their images, counted up to three.
    faults: usize,
}

impl<'a> Mirror<'a> {
    fn new(board: &'a Grid, axes: (bool, bool)) -> Self {
        let (mirror, Size { rows, columns }) = (Self { board, axes, faults: 0 }, board.size());
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Self { faults: cells.filter(|&cell| mirror.is_fault(cell)).take(3).count(), ..mirror }
    }

    fn image(&self, (row, column): (usize, usize)) -> (usize, usize) {
        let Size { rows, columns } = self.board.size();
        let turn = |reversed, at, len: usize| if reversed { len - 1 - at } else { at };
        (turn(self.axes.0, row, rows), turn(self.axes.1, column, columns))
    }

    fn state(&self, (row, column): (usize, usize)) -> u8 {
        self.board.get(row, column)
    }

    fn is_fault(&self, cell: (usize, usize)) -> bool {
        self.state(cell) != self.state(self.image(cell))
    }

    fn holds_after(&self, &Repair { cell, value, .. }: &Repair) -> bool {
        match self.faults {
            0 => self.image(cell) == cell,
            2 => self.is_fault(cell) && self.state(self.image(cell)) == value,
            _ => false,
        }
    }
}
