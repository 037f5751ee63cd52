//! Fits a field into the window: as large as it can be, and scrolling if even the least is too large.

use std::ops::Range;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use tilewise::Puzzle;

use super::field::Field;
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
    /// Starts the tiles gliding, after a move that took the blank `from` its place.
    pub(in crate::play) fn glide(&mut self, from: Option<Place>, board: &Puzzle) {
        self.glide = from.zip(places::blank(board)).map(|(from, to)| (from, to, Instant::now()));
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
        let Some(cell) = narrow
            .filter(|cell| room.height >= 12 && wide.is_none_or(|wide| cell.1 >= wide.1.min(3)))
        else {
            self.draw(page, above, field);
            return below(room, above.height);
        };
        let (width, height) = extent(field.size.rows, field.size.columns, cell);
        let both =
            centre(room, width as u16 + GUTTER + PANEL_WIDTH, (height as u16).max(PANEL_HEIGHT));
        self.draw(page, Rect { width: width as u16, ..both }, field);
        let panel = Rect { x: both.right() - PANEL_WIDTH, width: PANEL_WIDTH, ..both };
        below(Rect { height: room.bottom() - panel.y, ..panel }, 1)
    }

    pub(in crate::play) fn draw(&mut self, page: &mut Page, room: Rect, field: &Field) {
        let layout = self.layout(room, field);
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
                glide.filter(|glide| Some(glide.to) == field.blank),
            );
        }
        for (place, x, y) in layout.cells() {
            let (x, y) = (layout.area.x + x, layout.area.y + layout.margin() + y);
            page.target(Rect::new(x, y, layout.width, layout.height), Input::Cell(place));
        }
        let (Layout { rows, columns, .. }, size) = (&layout, field.size);
        if rows.len() < size.rows || columns.len() < size.columns {
            let span =
                |range: &Range<usize>, all| format!("{}–{} of {all}", range.start + 1, range.end);
            let text =
                format!("rows {}, columns {}", span(rows, size.rows), span(columns, size.columns));
            page.centred(below(room, layout.area.bottom() - room.y), &[(Ink::Faint, &text)]);
        }
    }

    fn layout(&mut self, mut room: Rect, field: &Field) -> Layout {
        let (mut rows, mut columns) = (0..field.size.rows, 0..field.size.columns);
        let cell = fit(field, room).unwrap_or_else(|| {
            room.height = room.height.saturating_sub(1);
            let width = least_width(field);
            let focus = field
                .cursor
                .or(field.blank)
                .or(field.next.map(|(place, _)| place))
                .unwrap_or(self.scroll);
            rows = window(&mut self.scroll.0, focus.0, room.height.into(), field.size.rows);
            let across = room.width.saturating_sub(1) / width;
            columns = window(&mut self.scroll.1, focus.1, across.into(), field.size.columns);
            (width, 1)
        });
        let (width, height) = extent(rows.len(), columns.len(), cell);
        Layout {
            area: centre(room, width as u16, height as u16),
            width: cell.0,
            height: cell.1,
            rows,
            columns,
        }
    }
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

/// The largest cell, in columns and lines, at which the whole field fits.
fn fit(field: &Field, room: Rect) -> Option<(u16, u16)> {
    // A character is twice as tall as wide, and the label must sit in the middle.
    let square =
        |height: u16| ((2 * height + 1 - field.label_width % 2).max(field.label_width + 3), height);
    let flat = (least_width(field)..field.label_width + 3).rev().map(|width| (width, 1));
    (1..=TALLEST_CELL).rev().map(square).chain(flat).find(|&cell| {
        let (width, height) = extent(field.size.rows, field.size.columns, cell);
        width <= room.width.into() && height <= room.height.into()
    })
}
