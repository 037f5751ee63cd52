//! Someone's attempt as they handed it in: moves, perhaps with the scramble that they solve.

mod labels;
mod scramble;

use super::entry::Entry;
use super::keys::Request;
use crate::base::limits::PLAYED_CELLS;
use crate::base::{Error, ErrorKind, Message, Remedy, Result};
use crate::check::{self, Check};
use crate::notations::text::{joined, quoted};
use crate::notations::{Moves, MovesAs};
use crate::puzzle::{Family, Outcome, Puzzle, Solver};
use crate::run::Effort;
use labels::{Field, Label};
use scramble::{MOST_HEADER_LINES, Scramble};

/// A longer text is moves alone.
const MOST_BYTES: usize = 1 << 20;

impl Entry {
    /// Reads a scramble and its solution that are pasted together. The scramble is a board, or after
    /// `Scramble:` the moves that lead to it from the goal. `settings` give the rules.
    ///
    /// ```
    /// use tilewise::{Effort, Request, Solver, notation::Entry};
    ///
    /// let (text, effort) = ("Scramble: 1 2 3/4 0 6/7 5 8\nSolution: UL", Effort::default());
    /// let attempt = Entry::read_attempt(text, &Request::new(), &effort);
    /// assert_eq!(attempt.check(&Solver::new(), &effort)?.left(), Some(0));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn read_attempt(text: &str, settings: &Request, effort: &Effort) -> Self {
        let fields = (text.len() <= MOST_BYTES).then(|| labels::fields(text));
        let found =
            fields.as_ref().and_then(|fields| scramble::find(text, fields, settings, effort));
        let (Some(fields), Some(scramble)) = (fields, found) else {
            let error = Error::of(ErrorKind::Missing, "no board was found above the moves");
            return Self::failed(error.with_remedy(Remedy::give("board")));
        };
        let (id, moves_as) = (settings.id.clone(), settings.moves_as);
        let mut entry = Self { id, moves_as, line: 1, ..scramble.entry.clone() };
        if let Ok(puzzle) = &entry.puzzle {
            let moves = moves_only(puzzle, text, &fields, Some(&scramble), &mut entry.remarks);
            entry.solution = (!moves.trim().is_empty()).then_some(Moves::Text(moves));
        }
        entry
    }

    /// Takes a copy of the board, and what a timer adds, out of the solution's text.
    #[doc(hidden)]
    pub fn part_solution(&mut self, effort: &Effort) {
        if let (Ok(puzzle), Some(Moves::Text(text))) = (&self.puzzle, &self.solution)
            && let Some((moves, remarks)) = parted(puzzle, text, self.moves_as, effort)
        {
            self.solution = Some(Moves::Text(moves));
            self.remarks.extend(remarks);
        }
    }

    /// [`check`](Self::check) for one of many solutions to a board that was solved once.
    #[doc(hidden)]
    pub fn check_against(&self, best: &Outcome, solver: &Solver, effort: &Effort) -> Result<Check> {
        let (Ok(puzzle), Some(moves)) = (&self.puzzle, &self.solution) else {
            return self.check(solver, effort);
        };
        check::check_against(solver, puzzle, Some(best), moves, self.moves_as, effort)
    }
}

/// The moves in `text`, if they read better alone.
fn parted(
    puzzle: &Puzzle,
    text: &str,
    moves_as: Option<MovesAs>,
    effort: &Effort,
) -> Option<(String, Vec<Message>)> {
    let is_small = text.len() <= MOST_BYTES && puzzle.size().cells() <= PLAYED_CELLS;
    if !is_small || !text.trim().contains(['\n', ':', '=', '/']) {
        return None;
    }
    let fields = labels::fields(text);
    let rules = Request { moves_as, size: Some(puzzle.size()), ..Request::from(puzzle) };
    let is_same = |scramble: &Scramble| scramble.entry.puzzle.as_ref() == Ok(puzzle);
    // Other lights may be the presses, and other tiles the board after the first move.
    let scramble = scramble::find(text, &fields, &rules, effort).filter(|found| {
        let is_followed = !text[found.place.end..].trim().is_empty();
        match &found.entry.puzzle {
            Ok(_) if found.is_labelled => true,
            Ok(board) => is_followed && (is_same(found) || Family::of(board) == Family::Slide),
            Err(_) => false,
        }
    });
    if scramble.is_none() && labels::solution(&fields).is_none() {
        return under_heading(puzzle, text, moves_as, effort);
    }
    let mut remarks = Vec::new();
    let moves = moves_only(puzzle, text, &fields, scramble.as_ref(), &mut remarks);
    let merit = |text| {
        let (end, illegal) = check::play(puzzle, text, moves_as, effort).ok()?;
        Some(illegal.is_none() && end.is_solved())
    };
    let (whole, part) = (merit(text), merit(&moves));
    if scramble.as_ref().is_some_and(|scramble| !is_same(scramble)) {
        remarks.push(Message::new("the scramble with the moves is not the board that was set"));
    }
    (moves != text && (part > whole || part == whole && scramble.is_some()))
        .then_some((moves, remarks))
}

/// The solution under a name or a date that would be taken for moves with a slip in them. As it
/// may be just that, it is passed over only if the rest solves the board.
fn under_heading(
    puzzle: &Puzzle,
    text: &str,
    moves_as: Option<MovesAs>,
    effort: &Effort,
) -> Option<(String, Vec<Message>)> {
    let play = |text: &str| check::play(puzzle, text, moves_as, effort);
    play(text).err()?;
    let is_heading = |line: &&str| line.trim().is_empty() || play(line).is_err();
    let lines = text.split_inclusive('\n').take(MOST_HEADER_LINES).take_while(is_heading);
    let (heading, rest) = text.split_at(lines.map(str::len).sum());
    let (end, illegal) = play(rest).ok()?;
    let words = quoted(&joined(heading.split_whitespace(), " "));
    let remark = Message::new(format!("the text before the moves was not read: {words}"));
    let solves = illegal.is_none() && end.is_solved() && !rest.trim().is_empty();
    solves.then(|| (rest.to_owned(), vec![remark]))
}

/// Each move keeps its line, so that an error can name it.
fn moves_only(
    puzzle: &Puzzle,
    text: &str,
    fields: &[Field],
    scramble: Option<&Scramble>,
    remarks: &mut Vec<Message>,
) -> String {
    let place = scramble.map_or(0..0, |scramble| scramble.place.clone());
    let (kept, passed, mover) = match labels::solution(fields) {
        Some(Field { start, value, .. }) => {
            let label = text[*start..value.start].to_lowercase();
            let is_blank = label.contains("blank") || label.contains("gap");
            (value.clone(), *start..value.start, if is_blank { "blank " } else { "" })
        }
        // The first of many boards is one of the steps.
        None if scramble.is_some_and(|it| !it.is_labelled)
            && check::draws_boards(puzzle, &text[place.end..]) =>
        {
            return text.to_owned();
        }
        None => {
            let is_last_word = |field: &&Field| {
                field.label == Label::Aside && text[field.value.clone()].trim().lines().count() < 2
            };
            let asides = fields.iter().rev().take_while(is_last_word);
            let end = asides.last().map_or(text.len(), |field| field.start);
            (place.end..end.max(place.end), 0..0, "")
        }
    };
    let is_read = |at: usize| [&place, &kept, &passed].iter().any(|part| part.contains(&at));
    if text.char_indices().any(|(at, c)| c.is_alphanumeric() && !is_read(at)) {
        remarks.push(Message::new("the text around the solution was not read"));
    }
    String::from_iter(text[..kept.start].matches('\n')) + mover + &text[kept]
}
