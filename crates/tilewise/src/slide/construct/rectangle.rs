//! The unfinished part of a board, and the order in which its sides are finished.

use crate::base::Size;
use crate::slide::Direction;
use crate::slide::position::Position;

#[derive(Clone, Copy)]
pub(in crate::slide) struct Rectangle {
    pub(in crate::slide) top: usize,
    pub(in crate::slide) left: usize,
    pub(in crate::slide) size: Size,
}

/// A rectangle seen from one of its sides, so that one routine fills any of the four.
#[derive(Clone, Copy)]
pub(in crate::slide) struct Side {
    /// The side's top or left cell.
    pub(super) origin: usize,
    /// The move that takes the blank away from the side.
    pub(super) inward: Direction,
    /// The move that takes the blank along the side, away from `origin`.
    pub(super) along: Direction,
    /// At least three.
    pub(super) depth: usize,
    /// At least two.
    pub(in crate::slide) length: usize,
}

impl Side {
    /// The cell so many steps along the side, on a board of `size`.
    pub(in crate::slide) fn cell(self, size: Size, steps: usize) -> usize {
        self.origin + steps * if self.along.is_vertical() { size.columns } else { 1 }
    }
}

impl Rectangle {
    pub(in crate::slide) fn whole(size: Size) -> Self {
        Self { top: 0, left: 0, size }
    }

    /// Gives up the short side further from the blank's home, unless only two by two is left.
    pub(in crate::slide) fn peel(&mut self, position: &Position) -> Option<Side> {
        let Size { rows, columns } = self.size;
        if rows.max(columns) <= 2 {
            return None;
        }
        let (home_row, home_column) = position.size.locate(position.blank_home());
        let inward = match rows >= columns {
            true => Direction::along(1, 2 * (home_row - self.top) >= rows),
            false => Direction::along(0, 2 * (home_column - self.left) >= columns),
        };
        Some(self.cut(position.size, inward))
    }

    /// Gives up the side with the greatest share of cells that are `wanted`, of those that can be
    /// filled. If none has any, it is the usual side.
    pub(super) fn peel_wanted(
        &mut self,
        position: &Position,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Side> {
        let size = position.size;
        let share = |&inward: &Direction| {
            let side = { *self }.cut(size, inward);
            let cells = || (0..side.length).map(|steps| side.cell(size, steps));
            let can_fill = side.depth > 2 && cells().all(|cell| cell != position.blank_home());
            can_fill.then(|| 1024 * cells().filter(|&cell| is_wanted(cell)).count() / side.length)
        };
        match Direction::ALL.into_iter().max_by_key(share).filter(|inward| share(inward) > Some(0))
        {
            Some(inward) => Some(self.cut(size, inward)),
            None => self.peel(position),
        }
    }

    /// Gives up the side from which the blank moves `inward`, on a board of `size`.
    fn cut(&mut self, size: Size, inward: Direction) -> Side {
        let Size { rows, columns } = self.size;
        let mut origin = self.top * size.columns + self.left;
        match inward {
            Direction::Up => self.top += 1,
            Direction::Down => origin += (rows - 1) * size.columns,
            Direction::Left => self.left += 1,
            Direction::Right => origin += columns - 1,
        }
        if inward.is_vertical() {
            self.size.rows -= 1;
            Side { origin, inward, along: Direction::Left, depth: rows, length: columns }
        } else {
            self.size.columns -= 1;
            Side { origin, inward, along: Direction::Up, depth: columns, length: rows }
        }
    }

    /// The part of a board of `size` that holds `cells`, which must not be none, with a margin.
    pub(in crate::slide) fn around(size: Size, cells: impl Iterator<Item = usize>) -> Self {
        let (mut top, mut left, mut bottom, mut right) = (size.rows, size.columns, 0, 0);
        for (row, column) in cells.map(|cell| size.locate(cell)) {
            (top, left) = (top.min(row), left.min(column));
            (bottom, right) = (bottom.max(row), right.max(column));
        }
        let (top, left) = (top.saturating_sub(1), left.saturating_sub(1));
        let size = Size::new(size.rows.min(bottom + 2) - top, size.columns.min(right + 2) - left);
        Self { top, left, size }
    }

    /// The number within the rectangle of a cell of a board of `size`.
    pub(in crate::slide) fn inner(self, size: Size, cell: usize) -> usize {
        let (row, column) = size.locate(cell);
        (row - self.top) * self.size.columns + column - self.left
    }

    /// This part of `position` as a board by itself. All tiles outside it must be at home.
    pub(in crate::slide) fn crop(self, position: &Position) -> Position {
        let inner = |cell| self.inner(position.size, cell);
        let rows = position.homes.chunks(position.size.columns).skip(self.top).take(self.size.rows);
        let homes = rows.flat_map(|row| &row[self.left..][..self.size.columns]);
        let homes = homes.map(|&home| inner(home as usize) as u32).collect();
        Position { size: self.size, homes, blank: inner(position.blank) }
    }
}
