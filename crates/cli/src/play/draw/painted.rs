//! Draws a board in colour. Half blocks make square pixels, two to a character:
//!
//! ```text
//!  ███████ ███████    the face
//!  ███ 5 █ ██ 12 █
//!  ███████ ███████
//!  ▀▀▀▀▀▀▀ ▀▀▀▀▀▀▀    a darker lip, then half a line of gap, where a ring can go
//! ```

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::faces::Face;
use super::field::Field;
use super::layout::{Glide, Layout};
use super::theme::{self, Rgb};
use super::{Page, words};
use crate::play::input::Place;

struct Pixels {
    width: u16,
    height: u16,
    colours: Vec<Rgb>,
}

impl Pixels {
    fn fill(&mut self, area: Rect, colour: Rgb) {
        for point in area.intersection(Rect::new(0, 0, self.width, self.height)).positions() {
            self.colours[usize::from(point.y) * usize::from(self.width) + usize::from(point.x)] =
                colour;
        }
    }

    fn at(&self, x: u16, y: u16) -> Rgb {
        self.colours[usize::from(y) * usize::from(self.width) + usize::from(x)]
    }
}

pub(super) fn draw(page: &mut Page, layout: &Layout, field: &Field, glide: Option<Glide>) {
    let (area, is_flat) = (layout.area, layout.height == 1);
    let (width, height) = (area.width, 2 * area.height);
    let mut pixels = Pixels {
        width,
        height,
        colours: vec![theme::NIGHT; usize::from(width) * usize::from(height)],
    };
    pixels.fill(Rect::new(0, layout.margin(), width, height - u16::from(!is_flat)), theme::TRAY);
    let faces: Vec<_> = layout
        .cells
        .iter()
        .map(|&(place, x, y)| (place, face_area(layout, field, place, (x, y), glide)))
        .collect();
    for &(place, face) in &faces {
        if let Some(ring) = ring(field, place).filter(|_| !is_flat) {
            let around = Rect::new(
                face.x.saturating_sub(1),
                face.y.saturating_sub(1),
                face.width + 2,
                face.height + 3,
            );
            pixels.fill(around, ring);
            pixels.fill(Rect { height: face.height + 1, ..face }, theme::TRAY);
        }
    }
    for &(place, face) in &faces {
        let Some(colour) = colour(field, place, is_flat) else { continue };
        pixels.fill(
            Rect { height: face.height + u16::from(!is_flat), ..face },
            colour.mix(theme::NIGHT, 38),
        );
        pixels.fill(face, colour);
    }
    for point in area.positions() {
        let (x, y) = (point.x - area.x, 2 * (point.y - area.y));
        let (upper, lower) = (pixels.at(x, y), pixels.at(x, y + 1));
        let cell = page.buffer[point].set_bg(page.theme.colour(lower));
        if upper != lower {
            cell.set_char('▀').set_fg(page.theme.colour(upper));
        }
    }
    for (place, face) in faces {
        let colour = colour(field, place, is_flat).unwrap_or(theme::TRAY);
        let lines = Rect::new(
            area.x + face.x,
            area.y + face.y.div_ceil(2),
            face.width,
            (face.height - face.y % 2) / 2,
        );
        if !lines.is_empty() && lines.intersection(area) == lines {
            write(page, field, place, lines, colour);
        }
    }
}

/// The pixels of a cell's face.
fn face_area(
    layout: &Layout,
    field: &Field,
    place: Place,
    (x, y): (u16, u16),
    glide: Option<Glide>,
) -> Rect {
    let mut face = match layout.height {
        1 if field.blank.is_none() && layout.width == field.label_width + 2 => {
            Rect::new(x, 2 * y, layout.width, 2)
        }
        1 => Rect::new(x, 2 * y, layout.width - 1, 2),
        height => Rect::new(x, 2 * y + 1 + layout.margin(), layout.width - 1, 2 * height - 2),
    };
    let between = |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
    if let Some(Glide { from, to, left }) = glide.filter(|_| layout.height > 1)
        && between(place.0, from.0, to.0)
        && between(place.1, from.1, to.1)
    {
        let shift = |from: usize, to: usize, pitch: u16| {
            (f32::from(to.cmp(&from) as i8) * left * f32::from(pitch)).round() as i16
        };
        face.x = face.x.saturating_add_signed(shift(from.1, to.1, layout.width));
        // Whole lines, so that the label stays on its tile.
        face.y = face.y.saturating_add_signed(2 * shift(from.0, to.0, layout.height));
    }
    face
}

fn ring(field: &Field, place: Place) -> Option<Rgb> {
    let cursor = (field.cursor == Some(place)).then_some(theme::WHITE);
    // Tiles come in every hue, so only white stands out among them.
    let next = if field.blank.is_some() { theme::WHITE } else { theme::MINT };
    let suspect = field.suspects.contains(&place).then_some(theme::CORAL);
    field.is_next(place).then_some(next).or(cursor).or(suspect)
}

/// Flat cells have no room for a ring, so they take its colour; and no gap, so they alternate.
fn colour(field: &Field, place: Place, is_flat: bool) -> Option<Rgb> {
    let Face { mut colour, is_reached, .. } = *field.face(place)?;
    if is_reached {
        colour = colour.mix(theme::WHITE, if colour.contrast() == theme::WHITE { 13 } else { 35 });
    }
    Some(match ring(field, place) {
        Some(ring) if is_flat => colour.mix(ring, if field.blank.is_some() { 90 } else { 35 }),
        _ if is_flat && (place.0 + place.1) % 2 == 1 => colour.mix(theme::NIGHT, 14),
        _ => colour,
    })
}

/// Writes on the whole `lines` of a face.
fn write(page: &mut Page, field: &Field, place: Place, lines: Rect, colour: Rgb) {
    let has_corners = lines.height >= 3;
    let caption = field.caption(place, lines.width, has_corners);
    let length = words::width(&caption);
    let mut style =
        Style::new().fg(page.theme.colour(colour.contrast())).add_modifier(Modifier::BOLD);
    if field.face(place).is_some_and(|face| face.is_wall) {
        page.hatch(lines, Style::new().fg(page.theme.colour(theme::UNLIT)));
    }
    let spare = lines.width.saturating_sub(length);
    if let Some(rank) = field.later.iter().position(|&later| later == place).filter(|_| has_corners)
    {
        let badge =
            Style::new().fg(page.theme.colour(theme::NIGHT)).bg(page.theme.colour(theme::MINT));
        page.buffer.set_string(lines.x, lines.y, format!(" {} ", rank + 2), badge);
    }
    if field.face(place).is_some_and(|face| face.is_home) {
        if has_corners || spare >= 4 {
            let faint = Style::new().fg(page.theme.colour(colour.mix(colour.contrast(), 60)));
            let inset = if has_corners { 2 } else { 1 };
            page.buffer.set_string(lines.right() - inset, lines.y, "✓", faint);
        } else {
            style = style.add_modifier(Modifier::UNDERLINED);
        }
    }
    page.buffer.set_stringn(
        lines.x + spare.div_ceil(2),
        lines.y + lines.height / 2,
        caption,
        lines.width.into(),
        style,
    );
}
