//! The grade of someone's solution, in text.

use std::fmt;

use super::canvas::{Block, Canvas, Ink, Line, digits};
use super::words::{counted, noun, rules};
use super::{Text, flip, slide};
use crate::base::{Message, Wording};
use crate::check::{Check, Status, Waste};
use crate::puzzle::Puzzle;

const MOST_WASTES: usize = 50;

impl Text<'_> {
    /// Whether the moves solve the board, how they compare with the shortest, and where they
    /// went wrong.
    pub fn check(&self, puzzle: &Puzzle, check: &Check) -> String {
        let mut canvas = Canvas::headed(self, rules(puzzle));
        canvas.notes(check.remarks());
        let ink = if check.status() == Status::Solved { Ink::Good } else { Ink::Bad };
        let (lead, rest) = verdict(check);
        canvas.paragraph(ink, &lead, &rest);
        comments(check, self.wording).for_each(|sentence| canvas.say(&sentence));
        if check.status() != Status::Solved {
            canvas.picture(self.last_board(check));
        }
        wastes(&mut canvas, puzzle, check.wasted());
        canvas.finish()
    }

    fn last_board(&self, check: &Check) -> Option<Block> {
        let board = match check.end() {
            Puzzle::Flip(end) => {
                flip::fits(self, end).then(|| flip::board(self, end, |_, _| false))
            }
            Puzzle::Slide(end) => slide::board_if_it_fits(self.width, end, &[]),
        };
        let caption = match check.illegal_at() {
            Some(index) => format!("Before move {}", index + 1),
            None => "At the end".to_owned(),
        };
        Some(board?.titled(Line::of(Ink::Faint, caption)))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lead, rest) = verdict(self);
        write!(f, "{lead} {rest}")?;
        comments(self, Message::KEYS).try_for_each(|sentence| write!(f, " {sentence}"))?;
        self.remarks().iter().try_for_each(|remark| write!(f, " Note: {remark}."))
    }
}

fn verdict(check: &Check) -> (String, String) {
    let mut played = counted(check.length(), noun(check.end()));
    if let Some((single, multi)) = check.single().zip(check.multi()) {
        played += &format!(" ({single} single-tile, {multi} multi-tile)");
    }
    let reason = check.reason().unwrap_or_default();
    match (check.status(), reason.split_once(": ")) {
        (Status::Solved, _) => ("Solved".into(), format!("in {played}.")),
        (Status::Illegal, Some((lead, cause))) => (format!("{lead}:"), cause.into()),
        _ => ("Unfinished".into(), format!("after {played}. {reason}")),
    }
}

fn comments(check: &Check, wording: Wording) -> impl Iterator<Item = String> {
    check.remark.iter().map(move |remark| remark.worded(wording) + ".").chain(comparison(check))
}

fn comparison(check: &Check) -> Option<String> {
    let (shortest, bound) = (check.shortest()?, check.lower_bound()?);
    let best = counted(shortest, noun(check.end()));
    let extra = (check.status() == Status::Solved).then(|| check.length() - shortest);
    Some(match (shortest == bound, extra) {
        (true, Some(0)) => "That is the shortest possible.".to_owned(),
        (true, Some(extra)) => format!("The shortest solution has {best}: {extra} fewer."),
        (true, None) => format!("The shortest solution has {best}."),
        (false, Some(0)) => format!("None shorter was found; the shortest has at least {bound}."),
        (false, _) => {
            format!("The best solution found has {best}; the shortest has at least {bound}.")
        }
    })
}

fn wastes(canvas: &mut Canvas, puzzle: &Puzzle, wasted: &[Waste]) {
    let Some(final_waste) = wasted.last() else { return };
    let line = |waste: &Waste| {
        let step = match puzzle {
            Puzzle::Flip(puzzle) => flip::name_press(puzzle, waste.step),
            Puzzle::Slide(_) => waste.step.to_string(),
        };
        let (first, last, width) = (waste.first + 1, waste.last + 1, digits(final_waste.last + 1));
        let mut line = Line::of(Ink::Doubt, format!("  {:>4}", format!("+{}", waste.cost)));
        line.push(
            Ink::Plain,
            match first == last {
                true => format!("  move {first:>width$}: {step}"),
                false => format!("  moves {first} to {last}, from {step} on"),
            },
        );
        line
    };
    let lines = Block(wasted.iter().take(MOST_WASTES).map(line).collect());
    canvas.picture([lines.titled(Line::of(Ink::Strong, "Where moves were lost"))]);
    if wasted.len() > MOST_WASTES {
        canvas.refer(&format!("There are {} more", wasted.len() - MOST_WASTES), &["json"]);
    }
}
