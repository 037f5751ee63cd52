//! A small graph, with its cells round a ring and its edges as dotted lines between them.

use std::collections::BTreeMap;

use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use tilewise::flip;

use super::layout::Layout;
use super::{Ink, Page, centre};
use crate::play::input::Place;

/// The bit of each dot in a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const NO_DOTS: u32 = 0x2800;

pub(super) struct Ring {
    /// Across and down, each from 0 to 1.
    centres: Vec<[f64; 2]>,
    edges: Vec<[u32; 2]>,
}

impl Ring {
    pub(super) fn new(puzzle: &flip::Puzzle) -> Self {
        let extent = puzzle.extent();
        let centre = |cell| {
            let centre = puzzle.centre(0, cell);
            [0, 1].map(|axis| (centre[axis] - 0.5) / (extent[axis] - 1.0).max(f64::EPSILON))
        };
        let centres = (0..puzzle.size().columns).map(centre).collect();
        Self { centres, edges: puzzle.edges().unwrap_or_default() }
    }

    /// With the largest cells that leave room for a line between any two.
    pub(super) fn fit(&self, room: Rect, label_width: u16) -> Option<Layout> {
        let cells = [(label_width + 7, 3), (label_width + 5, 3), (label_width + 3, 1)];
        cells.into_iter().find_map(|cell| self.lay_out(room, cell))
    }

    fn lay_out(&self, room: Rect, (width, height): (u16, u16)) -> Option<Layout> {
        let count = self.centres.len() as u16;
        let lines = room.height.min(10 + 2 * count);
        let margin = u16::from(height > 1);
        let down = if count < 3 { 0 } else { lines.checked_sub(height + margin)? };
        let across = room.width.checked_sub(width + 1)?.min(3 * lines);
        let scale = |share: f64, span: u16| (share * f64::from(span)).round() as u16;
        let cell =
            |(cell, &[x, y]): (usize, &[f64; 2])| ((0, cell), 1 + scale(x, across), scale(y, down));
        let cells: Vec<_> = self.centres.iter().enumerate().map(cell).collect();
        let is_clear = |(at, &(_, x, y)): (usize, &(Place, u16, u16))| {
            let mut earlier = cells[..at].iter();
            earlier.all(|other| x.abs_diff(other.1) > width + 1 || y.abs_diff(other.2) > height)
        };
        let area = centre(room, across + width + 1, down + height + margin);
        let fits = area.height == down + height + margin && cells.iter().enumerate().all(is_clear);
        fits.then_some(Layout { area, width, height, cells, is_ring: true })
    }

    /// Draws between the cells. The lines of the cell at `cursor` stand out, and hide the others.
    pub(super) fn draw_edges(&self, page: &mut Page, layout: &Layout, cursor: Option<Place>) {
        let (width, height) = (layout.width - 1, layout.height);
        let middle = |cell: u32| {
            let (_, x, y) = layout.cells[cell as usize];
            [2 * x + width, 4 * y + 2 * height].map(f32::from)
        };
        let mut characters = BTreeMap::<(u16, u16), [u32; 2]>::new();
        for edge in &self.edges {
            let is_own = cursor.is_some_and(|(_, cell)| edge.contains(&(cell as u32)));
            let [from, to] = edge.map(middle);
            let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
            for step in 0..=steps as u16 {
                let share = f32::from(step) / steps;
                let [x, y] = [0, 1].map(|at| (from[at] + share * (to[at] - from[at])) as u16);
                characters.entry((x / 2, y / 4)).or_default()[usize::from(is_own)] |=
                    DOTS[usize::from(y % 4)][usize::from(x % 2)];
            }
        }
        for ((x, y), [others, own]) in characters {
            let covers = |&(_, left, top): &(Place, u16, u16)| {
                Rect::new(left, top, width, height).contains(Position::new(x, y))
            };
            let character = &mut page.buffer[(layout.area.x + x, layout.area.y + y)];
            if character.symbol() != " " || layout.cells.iter().any(covers) {
                continue;
            }
            let (dots, style) = match own {
                0 => (others, page.theme.style(Ink::Faint).add_modifier(Modifier::DIM)),
                _ => (own, page.theme.style(Ink::Strong)),
            };
            character.set_char(char::from_u32(NO_DOTS | dots).unwrap_or(' ')).set_style(style);
        }
    }
}
