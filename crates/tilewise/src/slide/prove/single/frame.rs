//! The geometry of a board small enough for its cells to be the bits of a word.

use crate::base::Size;
use crate::slide::Direction;
use crate::slide::position::Symmetry;

/// The largest board that gets pattern tables.
pub(crate) const MOST_CELLS: usize = 25;

/// A rectangle of at most [`MOST_CELLS`] cells.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) size: Size,
    pub(super) all: u32,
    /// For each cell of the blank and each direction, the cell of the tile that would move.
    pub(super) sources: [[Option<u8>; 4]; 32],
    first_column: u32,
    dark: u32,
}

impl Frame {
    pub(super) fn new(size: Size) -> Self {
        assert!(size.cells() <= MOST_CELLS);
        let cells_where = |wanted: fn((usize, usize)) -> bool| {
            mask_of((0..size.cells()).filter(|&cell| wanted(size.locate(cell))))
        };
        let source = |blank, way: Direction| way.source(size, blank).map(|cell| cell as u8);
        Self {
            size,
            all: cells_where(|_| true),
            sources: std::array::from_fn(|blank| Direction::ALL.map(|way| source(blank, way))),
            first_column: cells_where(|(_, column)| column == 0),
            dark: cells_where(|(row, column)| (row + column) % 2 == 1),
        }
    }

    /// The ways to turn the board over that keep its size.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|symmetry| symmetry.size(self.size) == self.size)
    }

    pub(super) fn image(&self, symmetry: Symmetry, cells: u32) -> u32 {
        mask_of(cells_of(cells).map(|cell| symmetry.cell(self.size, cell)))
    }

    /// The cells that share an edge with one of `cells`.
    #[inline]
    pub(super) fn beside(&self, cells: u32) -> u32 {
        let width = self.size.columns;
        let sideways = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (sideways | cells << width | cells >> width) & self.all
    }

    /// The cells that the blank reaches from `start` without moving one of `tiles`.
    pub(super) fn zone(&self, tiles: u32, start: usize) -> u32 {
        let mut zone = 1 << start;
        loop {
            let wider = zone | self.beside(zone) & !tiles;
            if wider == zone {
                return zone;
            }
            zone = wider;
        }
    }

    /// Changes whenever one of `tiles` moves.
    #[inline]
    pub(super) fn parity(&self, tiles: u32) -> usize {
        (tiles & self.dark).count_ones() as usize % 2
    }
}

pub(super) fn mask_of(cells: impl IntoIterator<Item = usize>) -> u32 {
    cells.into_iter().fold(0, |mask, cell| mask | 1 << cell)
}

#[inline]
pub(super) fn cells_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        cell
    })
}
