//! A board with its goal folded in, which is all that a search needs.

use super::Direction;
use crate::base::Size;

/// Each tile is named by its home: the cell where the goal has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) size: Size,
    /// For each cell, the home of what stands there, the blank included.
    pub(crate) homes: Vec<u32>,
    pub(crate) blank: usize,
}

impl Position {
    pub(crate) fn solved(size: Size, blank_home: usize) -> Self {
        Self { size, homes: (0..size.cells() as u32).collect(), blank: blank_home }
    }

    pub(crate) fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// The cell and the home of each tile, without the blank.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = self.homes.iter().enumerate().map(|(cell, &home)| (cell, home as usize));
        all.filter(|&(cell, _)| cell != self.blank)
    }

    /// The board and its goal exchanged. What undoes a solution of either solves the other.
    pub(crate) fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[home as usize] = cell as u32;
        }
        Self { size: self.size, homes, blank: self.blank_home() }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.tiles().all(|(cell, home)| cell == home)
    }

    /// Moves one tile, or returns false if none can go that way.
    pub(crate) fn slide(&mut self, direction: Direction) -> bool {
        let Some(from) = direction.source(self.size, self.blank) else { return false };
        self.homes.swap(self.blank, from);
        self.blank = from;
        true
    }

    /// The position after legal `moves`.
    pub(crate) fn after(mut self, moves: &[Direction]) -> Self {
        for &direction in moves {
            self.slide(direction);
        }
        self
    }

    /// The steps that the tiles would take if none were in another's way.
    pub(crate) fn manhattan(&self) -> u64 {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home) as u64).sum()
    }

    /// The fewest swaps of any two cells, the blank's included, that would solve the board.
    pub(crate) fn swaps(&self) -> usize {
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell] as usize != cell {
                let home = homes[cell] as usize;
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }

    /// A move is one swap and one step of the blank, so the two counts keep their joint parity;
    /// every board with the right parity can be solved. In a single line no tile passes another.
    pub(crate) fn is_solvable(&self) -> bool {
        if self.size.rows == 1 || self.size.columns == 1 {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        (self.swaps() + self.size.distance(self.blank, self.blank_home())).is_multiple_of(2)
    }
}

/// A way to turn a board over: mirrors first, then perhaps the transpose. Lengths do not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub(crate) mirror_rows: bool,
    pub(crate) mirror_columns: bool,
    pub(crate) transpose: bool,
}

impl Symmetry {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self {
            mirror_rows: n & 1 != 0,
            mirror_columns: n & 2 != 0,
            transpose: n & 4 != 0,
        })
    }

    /// Makes a board no wider than it is tall, with the blank's home as early as can be, so that
    /// many goals share one set of tables.
    pub(crate) fn canonical(size: Size, blank_home: usize) -> Self {
        let rank = |symmetry: &Self| (symmetry.size(size).columns, symmetry.cell(size, blank_home));
        Self::all().min_by_key(rank).expect("there are eight symmetries")
    }

    pub(crate) fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// Where a cell of a board of `size` goes.
    pub(crate) fn cell(self, size: Size, cell: usize) -> usize {
        let (row, column) = size.locate(cell);
        let row = if self.mirror_rows { size.rows - 1 - row } else { row };
        let column = if self.mirror_columns { size.columns - 1 - column } else { column };
        if self.transpose { column * size.rows + row } else { row * size.columns + column }
    }

    pub(crate) fn position(self, position: &Position) -> Position {
        let size = position.size;
        let mut homes = vec![0; size.cells()];
        for (cell, &home) in position.homes.iter().enumerate() {
            homes[self.cell(size, cell)] = self.cell(size, home as usize) as u32;
        }
        Position { size: self.size(size), homes, blank: self.cell(size, position.blank) }
    }

    /// A move of the original board, as a move of the turned one.
    pub(crate) fn direction(self, direction: Direction) -> Direction {
        let restores = |&turned: &Direction| self.restore(turned) == direction;
        Direction::ALL.into_iter().find(restores).expect("a symmetry permutes the directions")
    }

    /// A move of the turned board, as a move of the original.
    pub(crate) fn restore(self, direction: Direction) -> Direction {
        let direction = if self.transpose { direction.transposed() } else { direction };
        let mirrored = if direction.is_vertical() { self.mirror_rows } else { self.mirror_columns };
        if mirrored { direction.opposite() } else { direction }
    }
}
