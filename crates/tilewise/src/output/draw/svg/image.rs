//! The parts that an SVG image is made of.

use std::fmt::{self, Write};

use crate::base::{Error, ErrorKind, Message, Result, Size, Wording, printable};
use crate::output::draw::words::wrap;

/// The side of a cell, with the space round it.
pub(super) const CELL: usize = 56;
const MARGIN: usize = 20;
const NARROWEST: usize = 400;
const LINE_HEIGHT: usize = 20;
/// A generous width for a character of a note, as the viewer's font is unknown.
const CHARACTER_WIDTH: usize = 8;

const PAPER: &str = "#faf8f3";
pub(super) const ALARM: &str = "#e5484d";
const TRAY: &str = "#232a3b";
pub(super) const INK: &str = "#232a3b";
const RIM: usize = 6;

const MOST_CELLS: usize = 10_000;

/// Refuses a board that is too large to draw.
pub(super) fn check_size(size: Size) -> Result<()> {
    if size.cells() > MOST_CELLS {
        let cause = format!("a {size} board is over an SVG's {MOST_CELLS} cells");
        return Err(Error::of(ErrorKind::Limit, cause));
    }
    Ok(())
}

/// An image that grows downwards.
pub(super) struct Image {
    pub(super) wording: Wording,
    /// For paper: outlines take the place of a dark ground.
    pub(super) is_print: bool,
    pub(super) body: String,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Image {
    pub(super) fn new(board_width: usize, wording: Wording) -> Self {
        let width = NARROWEST.max(board_width + 3 * MARGIN);
        Self { wording, is_print: false, body: String::new(), width, height: MARGIN }
    }

    /// Just wide enough for one tray, to be placed on a sheet.
    pub(super) fn for_print(board_width: usize, draw: impl FnOnce(&mut Self)) -> Self {
        let (width, wording) = (board_width + 2 * RIM, Message::KEYS);
        let mut image = Self { wording, is_print: true, body: String::new(), width, height: 0 };
        draw(&mut image);
        image
    }

    /// The attributes that fill a cell.
    pub(super) fn paint(&self, fill: &str) -> String {
        let edge = if self.is_print { r##" stroke="#232a3b" stroke-width="2""## } else { "" };
        format!(r#"fill="{fill}"{edge}"#)
    }

    pub(super) fn add(&mut self, element: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.body, "{element}");
    }

    /// Records the moves as the image's description, which screen readers and `check` read.
    pub(super) fn describe(&mut self, moves: &str) {
        self.body.insert_str(0, &format!("<desc>{moves}</desc>\n"));
    }

    /// Outlines the cell whose corner is at `x`, `y`, as one to check.
    pub(super) fn outline(&mut self, x: usize, y: usize) {
        let (x, y, side) = (x + 3, y + 3, CELL - 6);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="9" fill="none" stroke="{ALARM}" stroke-width="5"/>"#
        ));
    }

    /// Adds centred text, wrapped at spaces.
    pub(super) fn note(&mut self, text: &str, bold: bool) {
        let room = (self.width - MARGIN) / CHARACTER_WIDTH;
        let lines = wrap(text.split(' ').flat_map(|word| pieces(word, room)), " ", room);
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        for line in lines {
            let (x, y) = (self.width / 2, self.height + 14);
            self.add(format_args!(r#"<text x="{x}" y="{y}"{weight}>{}</text>"#, escape(&line)));
            self.height += LINE_HEIGHT;
        }
    }

    /// Adds a centred tray, inside which `draw` counts from the first cell's corner.
    pub(super) fn tray(&mut self, inside: [usize; 2], draw: impl FnOnce(&mut Self)) {
        let [width, height] = inside.map(|side| side + 2 * RIM);
        let (x, y) = ((self.width - width) / 2 + RIM, self.height + MARGIN / 2 + RIM);
        self.add(format_args!(r#"<g transform="translate({x} {y})" font-weight="bold">"#));
        let paint = self.paint(if self.is_print { "#fff" } else { TRAY });
        self.add(format_args!(
            r#"<rect x="-{RIM}" y="-{RIM}" width="{width}" height="{height}" rx="14" {paint}/>"#
        ));
        draw(self);
        self.add(format_args!("</g>"));
        self.height += height + MARGIN;
    }

    /// Adds the face of a cell whose corner is at `x`, `y`.
    pub(super) fn face(&mut self, x: usize, y: usize, fill: &str) {
        let (x, y, side) = (x + 3, y + 3, CELL - 6);
        let paint = self.paint(fill);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="9" {paint}/>"#
        ));
    }

    /// Adds a number or a name, centred on `x`, `y`.
    pub(super) fn label(
        &mut self,
        x: usize,
        y: usize,
        size: usize,
        fill: &str,
        label: impl fmt::Display,
    ) {
        let (baseline, label) = (y + size * 7 / 20, escape(&label.to_string()));
        self.add(format_args!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{label}</text>"#
        ));
    }

    pub(super) fn finish(self, name: &str) -> String {
        let (width, height) = (self.width, self.height + MARGIN / 2);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"system-ui, sans-serif\" \
             font-size=\"14\" text-anchor=\"middle\" fill=\"{INK}\">\n\
             <title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            name.trim_end_matches(','),
            self.body
        )
    }
}

/// Cuts a word that is too long for a line.
pub(super) fn pieces(word: &str, room: usize) -> Vec<String> {
    word.chars().collect::<Vec<_>>().chunks(room).map(String::from_iter).collect()
}

/// Keeps text from being read as markup, and leaves out what XML forbids.
pub(super) fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
