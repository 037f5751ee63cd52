//! Pictures of boards and solutions, for people: [`Text`] for a terminal, and [`Svg`] for a page.
//!
//! No meaning rests on colour alone.
//!
//! ```
//! use tilewise::{Effort, Puzzle, Solver, draw};
//!
//! let puzzle: Puzzle = "110/100/000".parse()?;
//! let outcome = Solver::new().solve(&puzzle, &Effort::default()).outcome;
//! assert!(draw::Text::default().outcome(&puzzle, &outcome).contains("1 [●] ●  ○"));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod analysis;
mod canvas;
mod check;
mod flip;
mod slide;
mod svg;
mod words;

use crate::base::{Message, Wording};
use crate::notations::MovesAs;
use crate::puzzle::{Outcome, Puzzle, Solution, Unsolvable};
use canvas::{Canvas, Ink};

pub use svg::Svg;
pub use words::counted;

/// Pictures are laid out for at least this many columns.
const NARROWEST: usize = 40;

/// Draws with characters.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    colour: bool,
    width: usize,
    steps: bool,
    moves_as: Option<MovesAs>,
    marks: Option<&'a [char]>,
    wording: Wording,
}

impl Default for Text<'_> {
    fn default() -> Self {
        Self {
            colour: false,
            width: 100,
            steps: false,
            moves_as: None,
            marks: None,
            wording: Message::KEYS,
        }
    }
}

impl<'a> Text<'a> {
    /// Adds ANSI colours, or not.
    #[must_use]
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets the columns that a picture may take; 100 by default.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: width.max(NARROWEST), ..self }
    }

    /// Shows the board after each move, or not.
    #[must_use]
    pub fn with_steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    /// Writes slide moves in one notation, in place of a tile's number with an arrow.
    #[must_use]
    pub fn with_moves_as(self, moves_as: Option<MovesAs>) -> Self {
        Self { moves_as, ..self }
    }

    /// Gives the marks in which a flip board was written, one for each state.
    #[must_use]
    pub fn with_marks(self, marks: Option<&'a [char]>) -> Self {
        Self { marks, ..self }
    }

    /// Sets how remedies are spelled.
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// What was understood, the board, and its solution or why it has none.
    pub fn outcome(&self, puzzle: &Puzzle, outcome: &Outcome) -> String {
        let mut canvas = self.heading(puzzle);
        verdict(&mut canvas, puzzle, outcome, self.wording);
        match (puzzle, outcome) {
            (Puzzle::Flip(puzzle), Outcome::Solved(Solution::Flip(solution))) => {
                flip::solution(self, &mut canvas, puzzle, solution);
            }
            (Puzzle::Slide(puzzle), Outcome::Solved(Solution::Slide(solution))) => {
                slide::solution(self, &mut canvas, puzzle, solution);
            }
            (Puzzle::Flip(puzzle), Outcome::Unsolvable(Unsolvable::Flip(why))) => {
                flip::proof(self, &mut canvas, puzzle, why);
            }
            (Puzzle::Slide(puzzle), Outcome::Unsolvable(Unsolvable::Slide(why))) => {
                slide::mismatch(&mut canvas, puzzle, why);
            }
            _ => {}
        }
        canvas.finish()
    }

    /// The board with only the next move shown, and how many are left.
    pub fn hint(&self, puzzle: &Puzzle, outcome: &Outcome) -> String {
        let Some((solution, next)) =
            outcome.solution().and_then(|solution| Some((solution, solution.next_move(puzzle)?)))
        else {
            return self.outcome(puzzle, outcome);
        };
        let mut canvas = self.heading(puzzle);
        let (advice, picture) = match puzzle {
            Puzzle::Flip(puzzle) => flip::hint(self, puzzle, next),
            Puzzle::Slide(puzzle) => slide::hint(self, puzzle, next),
        };
        canvas.paragraph(Ink::Good, &advice, &words::left(puzzle, solution));
        canvas.picture(picture);
        canvas.finish()
    }

    fn heading(&self, puzzle: &Puzzle) -> Canvas {
        let mut canvas = Canvas::new(self.colour, self.width);
        let (name, rules) = words::rules(puzzle);
        canvas.paragraph(Ink::Strong, &name, &rules);
        canvas
    }
}

fn verdict(canvas: &mut Canvas, puzzle: &Puzzle, outcome: &Outcome, wording: Wording) {
    match outcome {
        Outcome::Solved(solution) => {
            let (length, proof) = words::verdict(puzzle, solution);
            let ink = if solution.is_optimal() { Ink::Good } else { Ink::Doubt };
            canvas.paragraph(ink, &length, &proof);
        }
        Outcome::Unsolvable(why) => canvas.paragraph(Ink::Bad, "Unsolvable.", why.reason()),
        Outcome::Unknown(why) => {
            canvas.paragraph(Ink::Doubt, "No answer:", &(why.message().worded(wording) + "."))
        }
    }
}
