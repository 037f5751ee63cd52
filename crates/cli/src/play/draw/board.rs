//! Fits a field into the window: as large as it can be, and scrolling if even the least is too large.

use std::ops::Range;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use tilewise::Puzzle;

use super::field::Field;
use super::lattice::Spot;
use super::layout::{Glide, Layout};
use super::{Ink, Page, Theme, below, centre, outlined, painted, places};
use crate::play::input::{Input, Place};

const TALLEST_CELL: u16 = 7;
const PANEL_WIDTH: u16 = 24;
const PANEL_HEIGHT: u16 = 18;
const GUTTER: u16 = 4;
const GLIDE: Duration = Duration::from_millis(90);
const FRAME: Duration = Duration::from_millis(16);

/// What a board remembers between frames.
#[derive(Default)]
pub(in crate::play) struct BoardView {
    scroll: Place,
    glide: Option<(Place, Place, Instant)>,
}

impl BoardView {
    /// Starts the tiles gliding, after a move from a board that had the gaps `before`.
    pub(in crate::play) fn glide(&mut self, before: &[Place], board: &Puzzle) {
        let after = places::gaps(board);
        let only_in = |these: &[Place], those: &[Place]| {
            these.iter().copied().find(|gap| those.binary_search(gap).is_err())
        };
        let ends = only_in(before, &after).zip(only_in(&after, before));
        self.glide = ends.map(|(from, to)| (from, to, Instant::now()));
    }

    /// How soon the next frame is due, while tiles glide.
    pub(in crate::play) fn alarm(&mut self) -> Option<Duration> {
        self.glide = self.glide.filter(|(.., start)| start.elapsed() < GLIDE);
        self.glide.map(|_| FRAME)
    }

    /// Draws the board with a panel beside it, and returns the panel. If the board needs that
    /// room, the panel is instead one line under it.
    pub(in crate::play) fn draw_with_panel(
        &mut self,
        page: &mut Page,
        room: Rect,
        field: &Field,
    ) -> Rect {
        let beside = Rect { width: room.width.saturating_sub(PANEL_WIDTH + GUTTER + 2), ..room };
        let above = Rect { height: room.height - 1, ..room };
        let [narrow, wide] = [beside, above].map(|room| fit(field, room));
        let is_as_good = |narrow: &Layout| {
            wide.is_none_or(|wide| match narrow.is_ring == wide.is_ring {
                true => narrow.height >= wide.height.min(3),
                false => narrow.is_ring,
            })
        };
        let Some(Layout { area, .. }) = narrow.filter(|_| room.height >= 12).filter(is_as_good)
        else {
            self.draw(page, above, field);
            return below(room, above.height);
        };
        let both = centre(room, area.width + GUTTER + PANEL_WIDTH, area.height.max(PANEL_HEIGHT));
        self.draw(page, Rect { width: area.width, ..both }, field);
        let panel = Rect { x: both.right() - PANEL_WIDTH, width: PANEL_WIDTH, ..both };
        below(Rect { height: room.bottom() - panel.y, ..panel }, 1)
    }

    pub(in crate::play) fn draw(&mut self, page: &mut Page, room: Rect, field: &Field) {
        let layout = fit(field, room).unwrap_or_else(|| self.scroll(page, room, field));
        if page.theme == Theme::NoColour {
            outlined::draw(page, &layout, field);
        } else {
            let left =
                |start: Instant| (1.0 - start.elapsed().div_duration_f32(GLIDE)).max(0.0).powi(2);
            let glide = self.glide.map(|(from, to, start)| Glide { from, to, left: left(start) });
            painted::draw(
                page,
                &layout,
                field,
                glide.filter(|glide| field.face(glide.to).is_none()),
            );
        }
        if let Some(ring) = field.ring.as_ref().filter(|_| layout.is_ring) {
            ring.draw_edges(page, &layout, field.cursor);
        }
        for &(place, x, y) in &layout.cells {
            let (x, y) = (layout.area.x + x, layout.area.y + layout.margin() + y);
            page.target(Rect::new(x, y, layout.width, layout.height), Input::Cell(place));
        }
    }

    /// Lays out the part of the board that the player is at, and says under it which that is.
    fn scroll(&mut self, page: &mut Page, room: Rect, field: &Field) -> Layout {
        let (size, width) = (field.lattice.size, least_width(field));
        let above = Rect { height: room.height.saturating_sub(1), ..room };
        let focus = field.cursor.or(field.blank).or(field.next.map(|(place, _)| place));
        let focus = focus.and_then(|place| field.lattice.spot(place));
        let (row, column) = focus.map_or(self.scroll, |(row, halves)| (row, halves / 2));
        let rows = window(&mut self.scroll.0, row, above.height.into(), size.rows);
        let across = room.width.saturating_sub(1) / width;
        let columns = window(&mut self.scroll.1, column, across.into(), size.columns);
        let span =
            |range: &Range<usize>, all| format!("{}–{} of {all}", range.start + 1, range.end);
        let text =
            format!("rows {}, columns {}", span(&rows, size.rows), span(&columns, size.columns));
        let layout = lay_out(field, above, (width, 1), rows, columns);
        page.centred(below(room, layout.area.bottom() - room.y), &[(Ink::Faint, &text)]);
        layout
    }
}

/// The cells that lie wholly within these rows and columns of the lattice, in the middle of `room`.
fn lay_out(
    field: &Field,
    room: Rect,
    (width, height): (u16, u16),
    rows: Range<usize>,
    columns: Range<usize>,
) -> Layout {
    let cell = |(place, (row, halves)): (Place, Spot)| {
        let halves = halves.checked_sub(2 * columns.start)?;
        (rows.contains(&row) && halves + 2 <= 2 * columns.len()).then(|| {
            let x = 1 + halves * usize::from(width) / 2;
            (place, x as u16, (row - rows.start) as u16 * height)
        })
    };
    let cells = field.lattice.places().filter_map(cell).collect();
    let (across, down) = extent(rows.len(), columns.len(), (width, height));
    Layout { area: centre(room, across as u16, down as u16), width, height, cells, is_ring: false }
}

/// The part of `all` to show, moved as little as keeps `focus` clear of its ends.
fn window(first: &mut usize, focus: usize, room: usize, all: usize) -> Range<usize> {
    let shown = room.min(all);
    let clear = (shown.saturating_sub(1) / 2).min(2);
    *first = (*first)
        .min(focus.saturating_sub(clear))
        .max((focus + clear + 1).saturating_sub(shown))
        .min(all - shown);
    *first..*first + shown
}

fn extent(rows: usize, columns: usize, (width, height): (u16, u16)) -> (usize, usize) {
    (columns * usize::from(width) + 1, rows * usize::from(height) + usize::from(height > 1))
}

/// A light needs room for the cursor's brackets, and a tile for its number alone.
fn least_width(field: &Field) -> u16 {
    field.label_width + if field.blank.is_some() { 1 } else { 2 }
}

/// The whole field with the largest cells at which it fits.
fn fit(field: &Field, room: Rect) -> Option<Layout> {
    if let Some(ring) = field.ring.as_ref().and_then(|ring| ring.fit(room, field.label_width)) {
        return Some(ring);
    }
    let size = field.lattice.size;
    // A character is twice as tall as wide, and the label must sit in the middle.
    let square =
        |height: u16| ((2 * height + 1 - field.label_width % 2).max(field.label_width + 3), height);
    let flat = (least_width(field)..field.label_width + 3).rev().map(|width| (width, 1));
    let cell = (1..=TALLEST_CELL).rev().map(square).chain(flat).find(|&cell| {
        let (width, height) = extent(size.rows, size.columns, cell);
        width <= room.width.into() && height <= room.height.into()
    })?;
    Some(lay_out(field, room, cell, 0..size.rows, 0..size.columns))
}
