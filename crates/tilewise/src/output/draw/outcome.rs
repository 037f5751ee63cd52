//! A solver's answer, or a hint, in text.

use super::canvas::{Canvas, Ink};
use super::{Text, flip, slide, words};
use crate::puzzle::{Outcome, Puzzle, Solution, Unsolvable};

impl Text<'_> {
    /// What was understood, the board, and its solution or why it has none.
    pub fn outcome(&self, puzzle: &Puzzle, outcome: &Outcome) -> String {
        let mut canvas = Canvas::headed(self, words::rules(puzzle));
        let ink = match outcome {
            Outcome::Solved(solution) if solution.is_optimal() => Ink::Good,
            Outcome::Unsolvable(_) => Ink::Bad,
            _ => Ink::Doubt,
        };
        let (lead, rest) = words::verdict(puzzle, outcome, self.wording);
        canvas.paragraph(ink, &lead, &rest);
        match (puzzle, outcome) {
            (Puzzle::Flip(puzzle), Outcome::Solved(Solution::Flip(solution))) => {
                flip::solution(&mut canvas, puzzle, solution);
            }
            (Puzzle::Slide(puzzle), Outcome::Solved(Solution::Slide(solution))) => {
                slide::solution(&mut canvas, puzzle, solution);
            }
            (Puzzle::Flip(puzzle), Outcome::Unsolvable(Unsolvable::Flip(why))) => {
                flip::unsolvable(&mut canvas, puzzle, why);
            }
            (Puzzle::Slide(puzzle), Outcome::Unsolvable(Unsolvable::Slide(why))) => {
                slide::unsolvable(&mut canvas, puzzle, why);
            }
            _ => {}
        }
        canvas.finish()
    }

    /// What was understood: the rules, the board, and a goal or buttons that have no name.
    pub fn puzzle(&self, puzzle: &Puzzle) -> String {
        let mut canvas = Canvas::headed(self, words::rules(puzzle));
        let is_drawn = match puzzle {
            Puzzle::Flip(puzzle) => flip::puzzle(self, &mut canvas, puzzle),
            Puzzle::Slide(puzzle) => slide::puzzle(&mut canvas, puzzle),
        };
        if !is_drawn {
            canvas.refer("The board is too large to draw", &["json"]);
        }
        canvas.finish()
    }

    /// The board with only the next move shown, and how many are left.
    pub fn hint(&self, puzzle: &Puzzle, outcome: &Outcome) -> String {
        let Some((solution, next)) =
            outcome.solution().and_then(|solution| Some((solution, solution.hint(puzzle).next?)))
        else {
            return self.outcome(puzzle, outcome);
        };
        let mut canvas = Canvas::headed(self, words::rules(puzzle));
        let (advice, picture) = match puzzle {
            Puzzle::Flip(puzzle) => flip::hints(self, puzzle, &[next]),
            Puzzle::Slide(puzzle) => slide::hints(self, puzzle, &[next]),
        };
        canvas.paragraph(Ink::Good, &advice.concat(), &words::left(puzzle, solution));
        canvas.picture(picture);
        canvas.finish()
    }
}
