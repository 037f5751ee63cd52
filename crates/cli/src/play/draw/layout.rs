//! Where the cells of a board are drawn.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::play::input::Place;

/// Where the cells are on the screen. Each has a gap of one column on its left.
pub(super) struct Layout {
    pub(super) area: Rect,
    /// The columns and lines from one cell to the next.
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Layout {
    /// Each visible cell, with the column and line where it starts inside the area.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Place, u16, u16)> {
        self.rows.clone().zip(0..).flat_map(move |(row, y)| {
            let cell = move |(column, x): (usize, u16)| {
                ((row, column), 1 + x * self.width, y * self.height)
            };
            self.columns.clone().zip(0..).map(cell)
        })
    }

    /// The lines above the first row, which leave room for its ring.
    pub(super) fn margin(&self) -> u16 {
        u16::from(self.height.is_multiple_of(2))
    }
}

/// Tiles on their way: those from the blank's last place up to its place now.
#[derive(Clone, Copy)]
pub(super) struct Glide {
    pub(super) from: Place,
    pub(super) to: Place,
    /// The share of the way that is still to go.
    pub(super) left: f32,
}
