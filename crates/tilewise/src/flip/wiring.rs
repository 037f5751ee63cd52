//! Which cells each button changes: all of a puzzle but its board and its goal.

use std::sync::Arc;

use super::ring::Ring;
use super::{Grid, Rule, Shape};
use crate::base::Size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Wiring {
    pub(super) size: Size,
    pub(super) ring: Ring,
    pub(super) wrap: bool,
    pub(super) links: Links,
    /// `None` for a plain grid.
    pub(super) shape: Option<Arc<Shape>>,
    /// A 1 at each hole, if there are any.
    pub(super) holes: Option<Arc<Grid>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Links {
    Rule(Rule),
    /// Each button's cells, in rising order.
    Buttons(Arc<Vec<Vec<u32>>>),
}

/// A local rule's offsets on one board, less those that wrap onto the same cell as another.
#[derive(Clone, Copy)]
pub(super) struct Stencil {
    offsets: [(isize, isize); 9],
    len: usize,
    size: Size,
    pub(super) wrap: bool,
}

impl Stencil {
    pub(super) fn offsets(&self) -> &[(isize, isize)] {
        &self.offsets[..self.len]
    }

    /// A step from `place` along a side of `len` cells, unless it leaves the board.
    #[inline(always)]
    pub(super) fn step(&self, place: usize, by: isize, len: usize) -> Option<usize> {
        match place.checked_add_signed(by) {
            Some(next) if next < len => Some(next),
            _ if self.wrap => Some((place as i64 + by as i64).rem_euclid(len as i64) as usize),
            _ => None,
        }
    }

    /// The cells around one, holes and all.
    #[inline(always)]
    pub(super) fn around(&self, row: usize, column: usize) -> impl Iterator<Item = (usize, usize)> {
        let Size { rows, columns } = self.size;
        self.offsets().iter().filter_map(move |&(down, right)| {
            Some((self.step(row, down, rows)?, self.step(column, right, columns)?))
        })
    }
}

impl Wiring {
    pub(super) fn rule(&self) -> Option<Rule> {
        match self.links {
            Links::Rule(rule) => Some(rule),
            Links::Buttons(_) => None,
        }
    }

    pub(super) fn buttons(&self) -> Option<&[Vec<u32>]> {
        match &self.links {
            Links::Rule(_) => None,
            Links::Buttons(buttons) => Some(buttons),
        }
    }

    /// The shape, if it is what says which cells a press changes.
    pub(super) fn ruled_shape(&self) -> Option<&Shape> {
        self.shape.as_deref().filter(|_| self.rule().is_some())
    }

    /// The rule, on a plain grid of two states with no holes.
    pub(super) fn plain_rule(&self) -> Option<Rule> {
        self.rule()
            .filter(|_| self.ring.is_binary() && self.holes.is_none() && self.shape.is_none())
    }

    pub(super) fn is_plain_cross(&self) -> bool {
        self.plain_rule() == Some(Rule::Cross) && !self.wrap
    }

    pub(super) fn stencil(&self) -> Option<Stencil> {
        let (size, wrap) = (self.size, self.wrap);
        let mut stencil = Stencil { offsets: [(0, 0); 9], len: 0, size, wrap };
        let same = |a: isize, b: isize, len: usize| a.abs_diff(b).is_multiple_of(len);
        let rule = self.rule().filter(|_| self.shape.is_none())?;
        for &(down, right) in rule.offsets()? {
            let meets = |&(d, r): &_| same(d, down, size.rows) && same(r, right, size.columns);
            let is_spared = rule == Rule::Neighbours && meets(&(0, 0));
            if !(wrap && (is_spared || stencil.offsets().iter().any(meets))) {
                stencil.offsets[stencil.len] = (down, right);
                stencil.len += 1;
            }
        }
        Some(stencil)
    }

    pub(super) fn press_size(&self) -> Size {
        self.buttons().map_or(self.size, |buttons| Size::new(1, buttons.len()))
    }

    #[inline]
    pub(super) fn is_hole(&self, row: usize, column: usize) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes.get(row, column) == 1)
    }

    pub(super) fn hole_count(&self) -> u64 {
        self.holes.as_ref().map_or(0, |holes| holes.total())
    }

    pub(super) fn is_button(&self, row: usize, column: usize) -> bool {
        let size = self.press_size();
        let inside = row < size.rows && column < size.columns;
        inside && (self.buttons().is_some() || !self.is_hole(row, column))
    }

    /// The cells that are not holes, numbered row by row.
    pub(super) fn lights(&self) -> impl Iterator<Item = usize> {
        (0..self.size.cells()).filter(|&cell| self.is_light(cell))
    }

    /// The buttons, numbered row by row in a grid of presses.
    pub(super) fn button_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.press_size().cells()).filter(|&place| self.has_button(place))
    }

    #[inline]
    pub(super) fn has_button(&self, place: usize) -> bool {
        self.buttons().is_some() || self.is_light(place)
    }

    #[inline]
    fn is_light(&self, cell: usize) -> bool {
        self.holes.is_none() || !self.is_hole(cell / self.size.columns, cell % self.size.columns)
    }

    /// The numbers of the cells that a button changes, in rising order.
    pub(super) fn cells_of(&self, button: usize) -> Vec<u32> {
        let ((row, column), mut cells) = (self.press_size().locate(button), Vec::new());
        self.reach(row, column, |(r, c)| cells.push((r * self.size.columns + c) as u32));
        cells.sort_unstable();
        cells
    }

    /// Calls `visit` once with each cell that a button changes.
    pub(super) fn reach(&self, row: usize, column: usize, mut visit: impl FnMut((usize, usize))) {
        let present = |&(row, column): &(usize, usize)| !self.is_hole(row, column);
        if let Some(buttons) = self.buttons() {
            buttons[column].iter().for_each(|&cell| visit(self.size.locate(cell as usize)));
        } else if let Some(shape) = &self.shape {
            if self.rule() == Some(Rule::Cross) {
                visit((row, column));
            }
            shape.neighbours(self.size, (row, column), |cell| {
                if present(&cell) {
                    visit(cell);
                }
            });
        } else if let Some(stencil) = self.stencil() {
            stencil.around(row, column).filter(present).for_each(visit);
        } else {
            let across = (0..self.size.columns).map(|other| (row, other));
            let down = (0..self.size.rows).filter(|&other| other != row);
            across.chain(down.map(|other| (other, column))).filter(present).for_each(visit);
        }
    }

    /// No button changes more cells than this.
    pub(super) fn widest_reach(&self) -> usize {
        match &self.links {
            Links::Buttons(buttons) => buttons.iter().map(Vec::len).max().unwrap_or(0),
            Links::Rule(_) if let Some(shape) = &self.shape => shape.most_neighbours() + 1,
            Links::Rule(rule) => {
                rule.offsets().map_or(self.size.rows + self.size.columns - 1, <[_]>::len)
            }
        }
    }

    /// A board with every light at `value`.
    pub(super) fn filled(&self, value: u8) -> Grid {
        let mut board = Grid::blank(self.size);
        match value {
            0 => return board,
            1 => board.invert(),
            _ => board = Grid::pack(self.size, vec![value; self.size.cells()]),
        }
        self.clear_holes(&mut board);
        board
    }

    /// Sets a board's holes to zero.
    pub(super) fn clear_holes(&self, board: &mut Grid) {
        let Some(holes) = &self.holes else { return };
        holes.ones().for_each(|(row, column)| board.set(row, column, 0));
    }
}
