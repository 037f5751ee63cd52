//! Where each place of a board stands among the others, whatever the size of the window.

use tilewise::flip::{self, Layout};
use tilewise::slide::Direction;
use tilewise::{Puzzle, Size};

use super::places::{grid_size, locate};
use crate::play::input::Place;

/// A graph in one row is a ring up to this many cells, and is folded into a square beyond.
const LARGEST_RING: usize = 24;

/// A drawn row, and a distance from the left in half cells.
pub(super) type Spot = (usize, usize);

pub(in crate::play) struct Lattice {
    grid: Size,
    /// In reading order; a place outside the layout has none.
    spots: Vec<Option<Spot>>,
    /// The rows and columns that the spots take up.
    pub(super) size: Size,
    is_folded: bool,
}

impl Lattice {
    pub(in crate::play) fn new(puzzle: &Puzzle) -> Self {
        let grid = grid_size(puzzle);
        let is_folded = matches!(puzzle, Puzzle::Flip(flip) if is_chain(flip));
        let fold = (grid.columns - 1).isqrt() + 1;
        let spot = |cell| match (puzzle, locate(grid, cell)) {
            _ if is_folded => Some((cell / fold, 2 * (cell % fold))),
            (Puzzle::Flip(flip), (row, column)) if row < flip.size().rows => {
                flip.has_place(row, column).then(|| (row, across(flip, (row, column))))
            }
            (_, (row, column)) => Some((row, 2 * column)),
        };
        let spots: Vec<_> = (0..grid.cells()).map(spot).collect();
        let size = spots.iter().flatten().fold(Size::new(1, 1), |size, &(row, halves)| {
            Size::new(size.rows.max(row + 1), size.columns.max(halves.div_ceil(2) + 1))
        });
        Self { grid, spots, size, is_folded }
    }

    /// Whether it is a graph that is drawn round a ring where there is room.
    pub(super) fn is_ring(&self) -> bool {
        self.is_folded && self.spots.len() <= LARGEST_RING
    }

    pub(super) fn spot(&self, (row, column): Place) -> Option<Spot> {
        self.spots[row * self.grid.columns + column]
    }

    /// In reading order.
    pub(in crate::play) fn places(&self) -> impl Iterator<Item = (Place, Spot)> {
        let spots = self.spots.iter().enumerate();
        spots.filter_map(|(cell, &spot)| Some((locate(self.grid, cell), spot?)))
    }

    /// Where an arrow takes the cursor, which stays at an edge.
    pub(in crate::play) fn step(&self, from: Place, way: Direction) -> Place {
        let is_onward = matches!(way, Direction::Down | Direction::Right);
        let is_level = matches!(way, Direction::Left | Direction::Right);
        if self.is_ring() || self.is_folded && is_level {
            let count = self.spots.len();
            return (0, (from.1 + if is_onward { 1 } else { count - 1 }) % count);
        }
        let Some((row, halves)) = self.spot(from) else { return from };
        let is_ahead = |&(_, (to_row, to_halves)): &(Place, Spot)| match way {
            Direction::Up => to_row + 1 == row,
            Direction::Down => to_row == row + 1,
            Direction::Left => to_row == row && to_halves < halves,
            Direction::Right => to_row == row && to_halves > halves,
        };
        // Between two hexagons it goes left and right in turn, so that it keeps to a column.
        let distance =
            |&(_, (_, to)): &(Place, Spot)| (to.abs_diff(halves), (to > halves) == (row % 2 == 0));
        self.places().filter(is_ahead).min_by_key(distance).map_or(from, |(place, _)| place)
    }
}

/// Whether the board is a graph whose cells came in one row, which says nothing of where they lie.
fn is_chain(puzzle: &flip::Puzzle) -> bool {
    puzzle.size().rows == 1 && puzzle.edges().is_some()
}

/// In half cells. Half a cell parts the faces of a cube.
fn across(puzzle: &flip::Puzzle, (row, column): Place) -> usize {
    match puzzle.layout() {
        Layout::Hex => (2.0 * puzzle.centre(row, column)[0]).round() as usize - 1,
        Layout::Cube => 2 * column + column / (puzzle.size().columns / 4),
        _ => 2 * column,
    }
}
