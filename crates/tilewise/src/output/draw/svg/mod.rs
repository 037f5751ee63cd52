//! A board with its solution as an SVG image.
//!
//! The image has no script, no style sheet and no ids, so any number of them can share a page.

mod flip;
mod slide;

use std::fmt::{self, Write};

use super::words;
use crate::base::{Error, Result};
use crate::puzzle::{Outcome, Puzzle, Solution, Unsolvable};

/// The side of a cell, with the space round it.
const CELL: usize = 56;
const MARGIN: usize = 20;
const NARROWEST: usize = 400;
const LINE_HEIGHT: usize = 20;
/// A generous width for a character of a note, as the viewer's font is unknown.
const CHARACTER_WIDTH: usize = 8;
const MOST_CELLS: usize = 10_000;

const PAPER: &str = "#faf8f3";
const TRAY: &str = "#232a3b";
const INK: &str = "#232a3b";

/// Draws a board that is small enough for it.
#[derive(Clone, Copy, Debug)]
pub struct Svg<'a> {
    puzzle: &'a Puzzle,
    title: Option<&'a str>,
}

impl<'a> Svg<'a> {
    /// Refuses a board of more than 10,000 cells.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        match puzzle.size() {
            size if size.cells() <= MOST_CELLS => Ok(Self { puzzle, title: None }),
            size => Err(Error::new(format!("a {size} board is over an SVG's {MOST_CELLS} cells"))),
        }
    }

    /// Puts a line of text on top.
    #[must_use]
    pub fn with_title(self, title: Option<&'a str>) -> Self {
        Self { title, ..self }
    }

    /// The board with its presses marked, its proof marked, or its tiles in motion.
    pub fn outcome(&self, outcome: &Outcome) -> String {
        draw(self.puzzle, Some(outcome), self.title)
    }

    /// The board alone, which gives nothing away.
    pub fn board(&self) -> String {
        draw(self.puzzle, None, self.title)
    }
}

fn draw(puzzle: &Puzzle, outcome: Option<&Outcome>, title: Option<&str>) -> String {
    let mut image = Image::new(puzzle.size().columns * CELL);
    if let Some(title) = title {
        image.note(title, true);
    }
    let (name, rules) = words::rules(puzzle);
    image.note(&format!("{name} {rules}"), false);
    match outcome {
        Some(Outcome::Solved(solution)) => {
            let (length, proof) = words::verdict(puzzle, solution);
            image.note(&format!("{length} {proof}"), true);
        }
        Some(Outcome::Unsolvable(why)) => {
            image.note("Unsolvable.", true);
            image.note(why.reason(), false);
        }
        Some(Outcome::Unknown(why)) => image.note(&format!("No answer: {why}."), true),
        None => {}
    }
    match (puzzle, outcome) {
        (Puzzle::Flip(puzzle), Some(Outcome::Solved(Solution::Flip(solution)))) => {
            flip::solution(&mut image, puzzle, solution);
        }
        (Puzzle::Flip(puzzle), Some(Outcome::Unsolvable(Unsolvable::Flip(why)))) => {
            flip::proof(&mut image, puzzle, why);
        }
        (Puzzle::Flip(puzzle), _) => flip::board(&mut image, puzzle, None),
        (Puzzle::Slide(puzzle), Some(Outcome::Solved(Solution::Slide(solution)))) => {
            slide::solution(&mut image, puzzle, solution.moves());
        }
        (Puzzle::Slide(puzzle), _) => slide::solution(&mut image, puzzle, &[]),
    }
    image.finish(&name)
}

/// An image that grows downwards.
struct Image {
    body: String,
    width: usize,
    height: usize,
}

impl Image {
    fn new(board_width: usize) -> Self {
        Self { body: String::new(), width: NARROWEST.max(board_width + 3 * MARGIN), height: MARGIN }
    }

    fn add(&mut self, element: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.body, "{element}");
    }

    /// Adds centred text, wrapped at spaces.
    fn note(&mut self, text: &str, bold: bool) {
        let room = (self.width - MARGIN) / CHARACTER_WIDTH;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ').flat_map(|word| pieces(word, room)) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + word.chars().count() < room => {
                    line.extend([" ", &word]);
                }
                _ => lines.push(word),
            }
        }
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        for line in lines {
            let (x, y) = (self.width / 2, self.height + 14);
            self.add(format_args!(r#"<text x="{x}" y="{y}"{weight}>{}</text>"#, escape(&line)));
            self.height += LINE_HEIGHT;
        }
    }

    /// Adds a centred tray, inside which `draw` counts from the first cell's corner.
    fn tray(&mut self, size: crate::base::Size, draw: impl FnOnce(&mut Self)) {
        const RIM: usize = 6;
        let (width, height) = (size.columns * CELL + 2 * RIM, size.rows * CELL + 2 * RIM);
        let (x, y) = ((self.width - width) / 2 + RIM, self.height + MARGIN / 2 + RIM);
        self.add(format_args!(r#"<g transform="translate({x} {y})" font-weight="bold">"#));
        self.add(format_args!(
            r#"<rect x="-{RIM}" y="-{RIM}" width="{width}" height="{height}" rx="14" fill="{TRAY}"/>"#
        ));
        draw(self);
        self.add(format_args!("</g>"));
        self.height += height + MARGIN;
    }

    /// Adds the face of a cell whose corner is at `x`, `y`.
    fn face(&mut self, x: usize, y: usize, fill: &str) {
        let (x, y, side) = (x + 3, y + 3, CELL - 6);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="9" fill="{fill}"/>"#
        ));
    }

    /// Adds a number centred on `x`, `y`.
    fn number(&mut self, x: usize, y: usize, size: usize, fill: &str, number: u32) {
        let baseline = y + size * 7 / 20;
        self.add(format_args!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{number}</text>"#
        ));
    }

    fn finish(self, name: &str) -> String {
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
fn pieces(word: &str, room: usize) -> Vec<String> {
    word.chars().collect::<Vec<_>>().chunks(room).map(String::from_iter).collect()
}

/// Keeps text from being read as markup, and leaves out what XML forbids.
fn escape(text: &str) -> String {
    let text = crate::base::printable(text).replace(['\u{fffe}', '\u{ffff}'], "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Solver;
    use crate::run::Effort;

    #[test]
    fn a_title_stays_text() {
        let puzzle: Puzzle = "1 2/0 3".parse().unwrap();
        let outcome = Solver::new().solve(&puzzle, &Effort::default()).outcome;
        let image =
            Svg::new(&puzzle).unwrap().with_title(Some("<b>&\x1b\u{ffff}")).outcome(&outcome);
        assert!(image.contains(r">&lt;b&gt;&amp;\u{1b}</text>"), "{image}");
    }
}
