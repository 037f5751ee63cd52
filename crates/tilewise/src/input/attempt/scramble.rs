//! Finds the board that is pasted with a solution.

use std::collections::BTreeSet;
use std::ops::Range;

use super::labels::{self, Field, Label};
use crate::base::{Error, ErrorKind, Remedy, Result};
use crate::check;
use crate::input::entry::Entry;
use crate::input::keys::Request;
use crate::input::reader::read_one;
use crate::puzzle::{Family, Puzzle};
use crate::run::Effort;

/// A name, a date and the like may take so many lines above the board.
pub(super) const MOST_HEADER_LINES: usize = 12;
/// The rows of a board whose size is not known.
const MOST_ROWS: usize = 100;

pub(super) struct Scramble {
    /// Its puzzle is an error only if a label says that this is the scramble.
    pub(super) entry: Entry,
    pub(super) place: Range<usize>,
    pub(super) is_labelled: bool,
}

/// `flags` give the rules.
pub(super) fn find(
    text: &str,
    fields: &[Field],
    flags: &Request,
    effort: &Effort,
) -> Option<Scramble> {
    let labelled = fields.iter().filter(|field| field.label == Label::Scramble);
    let has_solution = labels::solution(fields).is_some();
    let scrambles = labelled.map(|field| {
        let value = &text[field.value.clone()];
        let (entry, length) = of_field(value, has_solution, flags, effort);
        Scramble { entry, place: field.start..field.value.start + length, is_labelled: true }
    });
    // "Puzzle: 3" may stand above the scramble itself.
    let mut faulty = None;
    for scramble in scrambles.take(MOST_HEADER_LINES) {
        if scramble.entry.puzzle.is_ok() {
            return Some(scramble);
        }
        faulty = Some(scramble);
    }
    unlabelled(text, fields, flags).or(faulty)
}

/// The scramble in a field, and its length. Unless the solution `is_apart`, that follows it.
fn of_field(value: &str, is_apart: bool, flags: &Request, effort: &Effort) -> (Entry, usize) {
    let indent = value.len() - value.trim_start().len();
    let first_line = value[indent..].find('\n').map_or(value.len(), |end| indent + end);
    let own = if is_apart { value } else { &value[..first_line] };
    if is_letters(own) {
        return (from_moves(own, flags, effort).into(), own.len());
    }
    let found = leading_board(value, flags);
    // A row with a slip in it must not be passed over.
    let is_whole = |(entry, length): &(Entry, usize)| {
        !is_apart || entry.family == Some(Family::Slide) || value[*length..].trim().is_empty()
    };
    found.filter(is_whole).unwrap_or_else(|| {
        let in_scramble =
            |error: Error| error.reworded(|cause| format!("in the scramble, {cause}"));
        let mut entry = read_one(own, flags.clone(), false);
        entry.puzzle = entry.puzzle.or_else(|error| {
            // Tiles or presses that lead from the goal.
            let moved = (!own.contains('/')).then(|| from_moves(own, flags, effort));
            moved.and_then(Result::ok).ok_or_else(|| in_scramble(error))
        });
        (entry, own.len())
    })
}

/// The board that these moves make of the goal.
fn from_moves(moves: &str, flags: &Request, effort: &Effort) -> Result<Puzzle> {
    if flags.size().is_none() {
        let cause = "the scramble is moves, which do not tell the size";
        return Err(Error::of(ErrorKind::Missing, cause).with_remedy(Remedy::give("size")));
    }
    let goal = match flags.family() {
        Some(_) => flags.template()?,
        None => flags.clone().with_puzzle("slide").template()?,
    };
    let played = check::play(&goal.at_goal(), moves, flags.moves_as, effort);
    let renamed = |error: Error| error.reworded(|cause| cause.replace("solution", "scramble"));
    match played.map_err(renamed)? {
        (board, None) => Ok(board),
        (_, Some((at, why))) => {
            let cause = format!("move {} of the scramble is illegal: {why}", at + 1);
            let remedy = Remedy::give("moves_as").value("either");
            Err(Error::of(ErrorKind::IllegalMove, cause).with_remedy(remedy))
        }
    }
}

/// A board at the top, or under a few lines of words.
fn unlabelled(text: &str, fields: &[Field], flags: &Request) -> Option<Scramble> {
    let end = labels::solution(fields).map_or(text.len(), |field| field.start);
    let mut start = 0;
    for line in text[..end].split_inclusive('\n').take(MOST_HEADER_LINES) {
        let letters = BTreeSet::from_iter(line.chars().filter(|c| c.is_alphabetic()));
        let is_words = letters.len() > 2;
        // An ID has letters too.
        let own = if is_words { line } else { &text[start..end] };
        if !line.trim().is_empty() {
            if let Some((entry, length)) = leading_board(own, flags) {
                return Some(Scramble { entry, place: start..start + length, is_labelled: false });
            } else if !is_words {
                break;
            }
        }
        start += line.len();
    }
    None
}

/// The board that `text` begins with, and its length.
fn leading_board(text: &str, flags: &Request) -> Option<(Entry, usize)> {
    let read = |length: usize| {
        let entry = read_one(&text[..length], flags.clone(), false);
        entry.puzzle.is_ok().then_some((entry, length))
    };
    // Rules may run between the rows, and a goal may follow.
    let most = 4 * flags.size().map_or(MOST_ROWS, |size| size.rows) + 4;
    let lines = Vec::from_iter(text.split_inclusive('\n').take(most + 1));
    let mut best: Option<(Entry, usize)> = None;
    for count in (1..=lines.len().min(most)).rev() {
        let (last, next) = (lines[count - 1], lines.get(count).copied().unwrap_or_default());
        let length = lines[..count].iter().map(|line| line.len()).sum();
        let Some(found) = (!last.trim().is_empty()).then(|| read(length)).flatten() else {
            continue;
        };
        // Any rows of lights are a board, so the next line must plainly be no further row.
        let is_apart = next.trim().is_empty()
            || last.contains('/')
            || found.0.brings_rules
            || flags.size().is_some()
            || found.0.family == Some(Family::Slide)
            || next.chars().any(|mark| "/(,".contains(mark) && !last.contains(mark));
        match &best {
            None if is_apart => best = Some(found),
            None => {}
            Some((entry, _)) if entry.puzzle != found.0.puzzle => break,
            // The reader passes over words under a board, and those may be moves.
            Some((_, end)) if text[length..*end].contains(char::is_alphanumeric) => {
                best = Some(found)
            }
            Some(_) => {}
        }
    }
    best.or_else(|| {
        let (entry, length) = read(before_letters(text)?)?;
        (entry.family == Some(Family::Slide)).then_some((entry, length))
    })
}

/// Where the tiles end in a first line such as `1 2/0 3; L`.
fn before_letters(text: &str) -> Option<usize> {
    let line = text.trim_start().lines().next()?;
    let (tiles, moves) = line.split_at(line.find(char::is_alphabetic)?);
    let board = tiles.trim_end_matches([' ', '\t', ';', ',', ':', '|']);
    let indent = text.len() - text.trim_start().len();
    (board.contains('/') && is_letters(moves)).then_some(indent + board.len())
}

/// Whether `text` is directions as speedsolvers write them: `R2 D`.
fn is_letters(text: &str) -> bool {
    let is_move = |c: char| c.is_ascii_digit() || c.is_whitespace() || "UDLRudlr,".contains(c);
    text.contains(char::is_alphabetic) && text.chars().all(is_move)
}
