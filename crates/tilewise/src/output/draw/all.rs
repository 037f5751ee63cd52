//! Every shortest solution, or every best move, in text.

use super::canvas::{Canvas, Ink};
use super::{Text, flip, slide, words};
use crate::base::{Count, Message, Remedy};
use crate::puzzle::{Move, Puzzle, Report, Solution};

impl Text<'_> {
    /// The [outcome](Self::outcome), or all that [`solve_all`](crate::Solver::solve_all) found.
    pub fn report(&self, puzzle: &Puzzle, report: &Report) -> String {
        let best = report.outcome.solution().filter(|best| best.length() > 0);
        let Some(count) = best.and(report.count()) else {
            return self.outcome(puzzle, &report.outcome) + &self.unfinished(report);
        };
        let mut canvas = Canvas::headed(self, words::rules(puzzle));
        let (lead, rest) = words::verdict(puzzle, &report.outcome, self.wording);
        canvas.paragraph(Ink::Good, &lead, &rest);
        solutions(&mut canvas, puzzle, count, report.solutions());
        canvas.finish()
    }

    /// The [hint](Self::hint), or all that [`hint_all`](crate::Solver::hint_all) found.
    pub fn hint_report(&self, puzzle: &Puzzle, report: &Report) -> String {
        let (Some(best), Some(moves @ [_, ..])) = (report.outcome.solution(), report.best_moves())
        else {
            return self.hint(puzzle, &report.outcome) + &self.unfinished(report);
        };
        let mut canvas = Canvas::headed(self, words::rules(puzzle));
        best_moves(&mut canvas, puzzle, best, moves);
        canvas.finish()
    }

    /// A line on the limit that came after a solution, but before all of them. Else nothing.
    fn unfinished(&self, report: &Report) -> String {
        let mut canvas = Canvas::new(self);
        if let Some(why) = report.outcome.solution().and(report.unfinished()) {
            canvas.apart();
            let why = why.message().worded(self.wording) + ".";
            canvas.paragraph(Ink::Doubt, "Not all shortest solutions are known:", &why);
        }
        canvas.finish()
    }
}

fn best_moves(canvas: &mut Canvas, puzzle: &Puzzle, best: &Solution, moves: &[Move]) {
    let text = &canvas.style.to_owned();
    let (advice, picture) = match puzzle {
        Puzzle::Flip(puzzle) => flip::hints(text, puzzle, moves),
        Puzzle::Slide(puzzle) => slide::hints(text, puzzle, moves),
    };
    let lead = words::counted(moves.len() as u64, &format!("best {}", words::noun(puzzle))) + ".";
    canvas.paragraph(Ink::Good, &lead, &words::left(puzzle, best));
    advice.iter().for_each(|line| canvas.say(line));
    canvas.picture(picture);
}

fn solutions(canvas: &mut Canvas, puzzle: &Puzzle, count: &Count, listed: &[Solution]) {
    let text = &canvas.style.to_owned();
    let lead = match count.to_u64() {
        Some(1) => "1 shortest solution.".to_owned(),
        _ => format!("{} shortest solutions.", words::grouped(&count.to_string())),
    };
    let mut rest = String::new();
    if !listed.is_empty() && count.to_u64() != Some(listed.len() as u64) {
        let more = Remedy::give("list").purpose("for more");
        let shown = format!("The list has {} of them", listed.len());
        rest = Message::new(shown).with_remedy(more).worded(text.wording) + ".";
    }
    canvas.fact(&lead, &rest);
    match puzzle {
        _ if listed.is_empty() => {}
        Puzzle::Flip(puzzle) => flip::solutions(
            canvas,
            puzzle,
            listed
                .iter()
                .filter_map(|one| if let Solution::Flip(one) = one { Some(one) } else { None }),
        ),
        Puzzle::Slide(puzzle) => slide::solutions(
            canvas,
            puzzle,
            listed
                .iter()
                .filter_map(|one| if let Solution::Slide(one) = one { Some(one) } else { None }),
        ),
    }
}
