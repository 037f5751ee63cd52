//! Where the tiles belong.

use std::str::FromStr;

use super::codes::{ANY, WALL};
use crate::base::{Error, ErrorKind, Result, SharedSort, Size};

/// The arrangement to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Counting up in reading order, then the blank.
    #[default]
    BlankLast,
    /// The blank, then counting up.
    BlankFirst,
    /// Clockwise from the top left, with the blank last.
    Snail,
    /// These tiles in reading order, 0 for a blank, and [`Puzzle::ANY`](super::Puzzle::ANY) where
    /// anything will do.
    Board(Vec<u32>),
    /// The top row of [`BlankLast`](Self::BlankLast), and anything below it.
    FirstRow,
    /// That row and the left column.
    Fringe,
}

impl Goal {
    /// The goals that have names, and place every tile.
    pub(crate) const USUAL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];
    pub(crate) const NAMED: [Self; 5] =
        [Self::BlankLast, Self::BlankFirst, Self::Snail, Self::FirstRow, Self::Fringe];

    /// Whether it is one of the named goals that leave cells open.
    pub(crate) fn is_partial(&self) -> bool {
        matches!(self, Self::FirstRow | Self::Fringe)
    }

    /// `blank-last`, `blank-first`, `snail`, `first-row`, `fringe` or `custom`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
            Self::FirstRow => "first-row",
            Self::Fringe => "fringe",
            Self::Board(_) => "custom",
        }
    }

    /// The solved board in reading order, for a size that has been checked.
    pub(crate) fn tiles(&self, size: Size) -> Vec<u32> {
        let cells = size.cells() as u32;
        match self {
            Self::BlankLast => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => (0..size.cells()).map(|cell| snail_tile(size, cell)).collect(),
            Self::FirstRow | Self::Fringe => self.among_walls(size, |_| false),
            Self::Board(tiles) => tiles.clone(),
        }
    }

    /// The same, where the numbers of a named goal pass over walls.
    pub(crate) fn among_walls(&self, size: Size, is_wall: impl Fn(usize) -> bool) -> Vec<u32> {
        let mut open = Vec::from_iter((0..size.cells()).filter(|&cell| !is_wall(cell)));
        match self {
            Self::Board(tiles) => return tiles.clone(),
            Self::Snail => open.shared_sort_by_key(|&cell| snail_tile(size, cell).wrapping_sub(1)),
            _ => {}
        }
        let (mut tiles, first) = (vec![WALL; size.cells()], usize::from(*self != Self::BlankFirst));
        for (&cell, number) in open.iter().zip(first..) {
            let is_placed = match (self, size.locate(cell)) {
                (Self::FirstRow, (row, _)) => row == 0,
                (Self::Fringe, (row, column)) => row == 0 || column == 0,
                _ => true,
            };
            tiles[cell] = if is_placed { (number % open.len()) as u32 } else { ANY };
        }
        tiles
    }
}

impl FromStr for Goal {
    type Err = Error;

    /// Reads a goal's name.
    fn from_str(text: &str) -> Result<Self> {
        let named = |goal: &Self| goal.name().eq_ignore_ascii_case(text);
        Self::NAMED.into_iter().find(named).ok_or_else(|| {
            let cause = format!(
                "unknown goal '{text}': use blank-last, blank-first, snail, first-row or fringe"
            );
            Error::of(ErrorKind::Setting, cause)
        })
    }
}

/// Counts the cells of the outer rings, then walks clockwise along this cell's own.
fn snail_tile(size: Size, cell: usize) -> u32 {
    let (row, column) = size.locate(cell);
    let ring = row.min(column).min(size.rows - 1 - row).min(size.columns - 1 - column);
    let (height, width) = (size.rows - 2 * ring, size.columns - 2 * ring);
    let (down, across) = (row - ring, column - ring);
    let along = if down == 0 || across == width - 1 {
        down + across
    } else {
        2 * (height + width - 2) - down - across
    };
    ((size.cells() - height * width + along + 1) % size.cells()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snail_winds_clockwise_on_any_rectangle() {
        let snail = |rows, columns| Goal::Snail.tiles(Size::new(rows, columns));
        assert_eq!(snail(3, 3), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
        assert_eq!(snail(3, 4), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
        assert_eq!(snail(4, 3), [1, 2, 3, 10, 11, 4, 9, 0, 5, 8, 7, 6]);
        assert_eq!(snail(3, 2), [1, 2, 0, 3, 5, 4]);
        assert_eq!(snail(3, 1), [1, 2, 0]);
    }
}
