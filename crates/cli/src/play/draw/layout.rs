//! Where the cells of a board are drawn.

use ratatui::layout::Rect;

use crate::play::input::Place;

/// Where the cells are on the screen. Each has a gap of one column on its left.
pub(super) struct Layout {
    pub(super) area: Rect,
    /// The columns and lines from one cell to the next.
    pub(super) width: u16,
    pub(super) height: u16,
    /// Each visible cell, with the column and line where it starts inside the area.
    pub(super) cells: Vec<(Place, u16, u16)>,
    pub(super) is_ring: bool,
}

impl Layout {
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
