//! A board with its solution as an SVG image.
//!
//! The image has no script, no style sheet and no ids, so any number of them can share a page.

mod flip;
mod image;
mod paper;
pub(super) mod patterns;
mod sheet;
mod slide;

use super::slide::suspect_cells;
use super::words;
use crate::base::{Message, Result, Wording};
use crate::notations::MovesAs;
use crate::puzzle::{Outcome, Puzzle, Solution, Unsolvable};
use image::Image;
pub use paper::Paper;
pub use sheet::Sheet;

/// Draws a board that is small enough for it.
#[derive(Clone, Copy, Debug)]
pub struct Svg<'a> {
    puzzle: &'a Puzzle,
    title: Option<&'a str>,
    moves_as: Option<MovesAs>,
    remarks: &'a [Message],
    wording: Wording,
}

impl<'a> Svg<'a> {
    /// Refuses a board of more than 10,000 cells.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        image::check_size(puzzle.size())?;
        Ok(Self { puzzle, title: None, moves_as: None, remarks: &[], wording: Message::KEYS })
    }

    /// Puts a line of text on top.
    #[must_use]
    pub fn with_title(self, title: Option<&'a str>) -> Self {
        Self { title, ..self }
    }

    /// Lists slide moves in one notation, in place of a tile's number with an arrow.
    #[must_use]
    pub fn with_moves_as(self, moves_as: Option<MovesAs>) -> Self {
        Self { moves_as: moves_as.map(MovesAs::for_writing), ..self }
    }

    /// Gives what was assumed or left unused in reading the board, to show under the heading.
    #[must_use]
    pub fn with_remarks(self, remarks: &'a [Message]) -> Self {
        Self { remarks, ..self }
    }

    /// Sets how remedies are spelled.
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// The board with its presses marked, its proof marked, or its tiles in motion.
    pub fn outcome(&self, outcome: &Outcome) -> String {
        draw(self, Some(outcome))
    }

    /// The board alone, which gives nothing away.
    pub fn board(&self) -> String {
        draw(self, None)
    }
}

fn draw(svg: &Svg, outcome: Option<&Outcome>) -> String {
    let Svg { puzzle, title, moves_as, remarks, wording } = *svg;
    let width = match puzzle {
        Puzzle::Flip(puzzle) => flip::extent(puzzle)[0],
        Puzzle::Slide(puzzle) => puzzle.size().columns * image::CELL,
    };
    let mut image = Image::new(width, wording);
    if let Some(title) = title {
        image.note(title, true);
    }
    let (name, rules) = words::rules(puzzle);
    image.note(&format!("{name} {rules}"), false);
    for remark in remarks {
        image.note(&format!("Note: {}.", remark.worded(wording)), false);
    }
    match outcome.map(|outcome| (outcome, words::verdict(puzzle, outcome, wording))) {
        Some((Outcome::Unsolvable(_), (lead, rest))) => {
            image.note(&lead, true);
            image.note(&rest, false);
        }
        Some((_, (lead, rest))) => image.note(&format!("{lead} {rest}"), true),
        None => {}
    }
    match (puzzle, outcome) {
        (Puzzle::Flip(puzzle), Some(Outcome::Solved(Solution::Flip(solution)))) => {
            flip::solution(&mut image, puzzle, solution);
        }
        (Puzzle::Flip(puzzle), Some(Outcome::Unsolvable(Unsolvable::Flip(why)))) => {
            flip::unsolvable(&mut image, puzzle, why);
        }
        (Puzzle::Flip(puzzle), _) => flip::board(&mut image, puzzle, None),
        (Puzzle::Slide(puzzle), Some(Outcome::Solved(Solution::Slide(solution)))) => {
            slide::solution(&mut image, puzzle, solution, moves_as);
        }
        (Puzzle::Slide(puzzle), Some(Outcome::Unsolvable(Unsolvable::Slide(why)))) => {
            slide::board(&mut image, puzzle, None, &suspect_cells(puzzle, why));
            image.note(&format!("Proof: {}", why.reason()), false);
        }
        (Puzzle::Slide(puzzle), _) => slide::board(&mut image, puzzle, None, &[]),
    }
    if let Puzzle::Slide(puzzle) = puzzle {
        slide::goal(&mut image, puzzle);
    }
    image.finish(&name)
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
