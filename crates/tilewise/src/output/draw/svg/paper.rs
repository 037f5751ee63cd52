//! Lays cards out in rows, and the rows on pages. The pages stand one under another in one image,
//! which tells a browser where to cut them in printing.

use std::fmt::Write;

use super::image::{INK, Image, escape, pieces};
use crate::output::draw::words::wrap;

/// Lengths are in quarters of a millimetre.
const UNITS_A_MM: f64 = 4.0;
const MARGIN: f64 = 48.0;
const GAP: f64 = 12.0;
/// No picture is taller than this, so that a card fits a page.
const TALLEST_PICTURE: f64 = 560.0;
const MOST_HEADING_LINES: usize = 3;

/// The size of a printed page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    fn millimetres(self) -> [f64; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

/// What a card holds, from the top down.
pub(super) enum Part {
    Heading(String),
    Note(String),
    SmallPrint(String),
    /// To be typed, so each character must be plain to see.
    Id(String),
    /// With its share of the card's width.
    Picture(Image, f64),
}

pub(super) struct Layout {
    /// With none, the image is one page of just the height that it needs.
    pub(super) paper: Option<Paper>,
    pub(super) columns: usize,
    pub(super) title: String,
    /// What is said under the title, on every page.
    pub(super) legend: String,
}

/// Elements that are centred on x = 0, and begin at y = 0.
#[derive(Default)]
struct Stack {
    body: String,
    height: f64,
}

impl Stack {
    fn of(parts: &[Part], width: f64) -> Self {
        let mut stack = Self::default();
        for part in parts {
            match part {
                Part::Heading(text) => stack.text(text, 13.0, true, width),
                Part::Note(text) => stack.text(text, 11.0, false, width),
                Part::SmallPrint(text) => stack.text(text, 8.0, false, width),
                Part::Id(id) => {
                    stack.body += "<g font-family=\"monospace\">";
                    stack.text(id, 9.0, false, width);
                    stack.body += "</g>\n";
                }
                Part::Picture(image, share) => stack.picture(image, (width - 2.0 * GAP) * share),
            }
        }
        stack
    }

    fn text(&mut self, text: &str, size: f64, is_heading: bool, width: f64) {
        // A generous width for a character, as the viewer's font is unknown.
        let is_wide = text.chars().any(|c| c >= '\u{2e80}');
        let room = (width / size / if is_wide { 1.0 } else { 0.62 }).max(1.0) as usize;
        let mut lines = wrap(text.split(' ').flat_map(|word| pieces(word, room)), " ", room);
        if is_heading && lines.len() > MOST_HEADING_LINES {
            lines.truncate(MOST_HEADING_LINES);
            lines[MOST_HEADING_LINES - 1].push('…');
        }
        let weight = if is_heading { r#" font-weight="bold""# } else { "" };
        for line in lines {
            let (y, line) = (self.height + size, escape(&line));
            let _ =
                writeln!(self.body, r#"<text y="{y:.1}" font-size="{size}"{weight}>{line}</text>"#);
            self.height += 1.25 * size;
        }
    }

    fn picture(&mut self, image: &Image, room: f64) {
        let (width, height) = (image.width as f64, image.height as f64);
        let scale = (room / width).min(TALLEST_PICTURE / height).min(1.0);
        let (x, y, body) = (-width * scale / 2.0, self.height, &image.body);
        let place = format!("translate({x:.1} {y:.1}) scale({scale:.5})");
        let _ = writeln!(self.body, "<g transform=\"{place}\">\n{body}</g>");
        self.height += height * scale;
    }

    fn place(&self, out: &mut String, x: f64, y: f64) {
        let _ = writeln!(out, "<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>", self.body);
    }
}

impl Layout {
    pub(super) fn draw(&self, cards: &[Vec<Part>]) -> String {
        let [wide, tall] = self.paper.unwrap_or_default().millimetres();
        let (width, page) = (wide * UNITS_A_MM, tall * UNITS_A_MM);
        let room = width - 2.0 * MARGIN;
        let column = room / self.columns as f64;
        let mut header = Stack::default();
        header.text(&self.title, 20.0, true, room);
        header.text(&self.legend, 11.0, false, room);
        let first_row = MARGIN + header.height + GAP;
        let (mut body, mut pages, mut y) = (String::new(), 1, first_row);
        for row in cards.chunks(self.columns) {
            let row = Vec::from_iter(row.iter().map(|card| Stack::of(card, column - GAP)));
            let height = row.iter().map(|card| card.height).fold(0.0, f64::max);
            if self.paper.is_some() && y > first_row && y + height > page - MARGIN {
                (pages, y) = (pages + 1, first_row);
            }
            let top = f64::from(pages - 1) * page + y;
            // A card that is taller than a page would be cut, so it shrinks.
            let scale = self.paper.map_or(1.0, |_| ((page - MARGIN - y) / height).min(1.0));
            for (mut card, at) in row.into_iter().zip(0..) {
                if scale < 1.0 {
                    card.body = format!("<g transform=\"scale({scale:.4})\">\n{}</g>\n", card.body);
                }
                card.place(&mut body, MARGIN + (f64::from(at) + 0.5) * column, top);
            }
            y += height + GAP;
        }
        for number in 1..=pages {
            let top = f64::from(number - 1) * page;
            header.place(&mut body, width / 2.0, top + MARGIN);
            if pages > 1 {
                let footer = Stack::of(&[Part::Note(format!("Page {number} of {pages}"))], room);
                footer.place(&mut body, width / 2.0, top + page - MARGIN);
            }
        }
        let (height, style) = match self.paper {
            Some(_) => (
                f64::from(pages) * page,
                format!("<style>@page {{ size: {wide}mm {tall}mm; margin: 0 }}</style>\n"),
            ),
            None => (y + MARGIN, String::new()),
        };
        // An image that fills its last page to the edge may be rounded onto one more.
        let height = height - UNITS_A_MM;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide}mm\" height=\"{:.2}mm\" \
             viewBox=\"0 0 {width:.1} {height:.1}\" font-family=\"system-ui, sans-serif\" \
             text-anchor=\"middle\" fill=\"{INK}\">\n<title>{}</title>\n{style}\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
            height / UNITS_A_MM,
            escape(&self.title),
        )
    }
}

/// How many boards of this width stand well side by side.
pub(super) fn columns_for(cells_across: usize) -> usize {
    match cells_across {
        ..=6 => 4,
        7..=9 => 3,
        10..=16 => 2,
        _ => 1,
    }
}
