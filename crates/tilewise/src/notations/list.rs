//! Lists as programs write them: `board = [[4,5,0],[1,2,3]]`, tuples, braces and NumPy's arrays.

use super::cells::Cell;
use super::reading::{Hints, Readings};
use super::{grid, text, uneven};
use crate::base::{Error, ErrorKind, Result, limits};
use crate::flip::Layout;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

fn is_name(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, '_' | '.' | '!')
}

/// The part of `text` from the bracket that opens a list, if it begins as one does.
pub(super) fn start(text: &str) -> Option<&str> {
    let first_line = text.lines().next()?;
    let value = first_line.find('=').filter(|&at| !first_line[..at].contains(['(', '{']));
    let list = match value {
        Some(at) => &text[at + 1 + text[at + 1..].find(OPENERS)?..],
        None => text::trim(text).trim_start_matches(is_name),
    };
    let first_word = grid::words(list.trim_start_matches(OPENERS)).next().unwrap_or_default();
    let is_title = grid::is_prose(first_word) && !first_word.contains(OPENERS);
    (list.starts_with(OPENERS) && !is_title).then_some(list)
}

/// The brackets still open after `line`, given those open before it.
pub(super) fn depth_after(depth: usize, line: &str) -> usize {
    line.bytes().fold(depth, |depth, byte| match byte {
        b'[' | b'(' | b'{' => depth + 1,
        b']' | b')' | b'}' => depth.saturating_sub(1),
        _ => depth,
    })
}

/// What is inside a line that is one plain list, such as `[1, 0, 1],`.
pub(super) fn lone_row(line: &str) -> Option<&str> {
    let list = text::trim(line).trim_end_matches([',', ';']);
    let row = list.strip_prefix(OPENERS)?.strip_suffix(CLOSERS)?;
    (!row.contains(OPENERS) && split_row(row).is_none()).then_some(row)
}

/// The items of a JSON list of several boards.
pub(super) fn boards(line: &str) -> Option<Vec<String>> {
    let mut start = line.chars().filter(|&c| c != ' ').take(3);
    let is_nested = start.all(|c| c == '[');
    let boards: Vec<String> = match is_nested {
        true => {
            let items = serde_json::from_str::<Vec<&serde_json::value::RawValue>>(line).ok()?;
            items.into_iter().map(|item| item.get().to_owned()).collect()
        }
        false if line.contains('/') => serde_json::from_str(line).ok()?,
        false => return None,
    };
    let is_board = |board: &String| board.contains('/') || board.matches('[').count() > 1;
    (boards.len() > 1 && boards.iter().all(is_board)).then_some(boards)
}

/// Reads the list that [`start`] found in `text`.
pub(super) fn read<'a>(text: &'a str, list: &'a str, hints: &Hints) -> Readings<'a> {
    let Groups { rows, is_nested } = match groups(text, list) {
        Ok(groups) => groups,
        Err(error) => return vec![Err(error)],
    };
    if let [only] = rows[..]
        && let Some(rows) = split_row(only).filter(|rows| rows.len() > 1 || !is_nested)
    {
        return uneven::read_rows(text, &rows, hints);
    }
    if hints.layout != Layout::Square {
        return uneven::read_rows(text, &rows, hints);
    }
    vec![grid::read_items(text, &rows).map(|mut cells| {
        cells.is_flat = rows.len() == 1 && !is_nested;
        cells.into()
    })]
}

/// The rows inside one pair of brackets: `"110", "001"` or `1 2; 3 0`.
fn split_row(group: &str) -> Option<Vec<&str>> {
    let Some(quote) = ['"', '\''].into_iter().find(|&quote| group.contains(quote)) else {
        return grid::split_line(group);
    };
    let strings: Vec<_> = group.split(quote).skip(1).step_by(2).collect();
    let only_strings = group.split(quote).step_by(2).all(|rest| grid::words(rest).next().is_none());
    let is_row = |string: &&str| {
        let is_long = string.chars().nth(1).is_some();
        is_long && (string.len() == strings[0].len() || Cell::from_word(string).is_none())
    };
    (only_strings && strings.iter().all(is_row)).then_some(strings)
}

/// The contents of the innermost brackets.
struct Groups<'a> {
    rows: Vec<&'a str>,
    is_nested: bool,
}

fn groups<'a>(text: &'a str, list: &'a str) -> Result<Groups<'a>> {
    let error = |at: usize, cause: &str| text::error_at(text, &list[at..], cause);
    let mut groups = Groups { rows: Vec::new(), is_nested: false };
    let mut open: Vec<usize> = Vec::new();
    let (mut row_parent, mut after_bracket) = (None, 0);
    for (at, bracket) in list.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
        let between = &list[after_bracket..at];
        let follows_opener = open.last().is_some_and(|last| last + 1 == after_bracket);
        after_bracket = at + 1;
        let Some(kind) = CLOSERS.iter().position(|&closer| bracket.starts_with(closer)) else {
            check_between(text, between.trim_end_matches(is_name))?;
            if open.len() == limits::NESTING {
                let limit = limits::NESTING;
                let cause = format!("brackets nest deeper than the limit of {limit}");
                return Err(text::placed(Error::of(ErrorKind::Limit, cause), text, &list[at..]));
            }
            open.push(at);
            continue;
        };
        if !open.pop().is_some_and(|opener| list[opener..].starts_with(OPENERS[kind])) {
            return Err(error(at, &format!("this '{bracket}' closes nothing")));
        }
        let row = between.trim_matches(|c| c == ',' || c == '\t' || text::is_space(c));
        if !follows_opener {
            check_between(text, between)?;
        } else if !row.is_empty() {
            let parent = open.last().copied();
            if *row_parent.get_or_insert(parent) != parent {
                return Err(error(
                    at,
                    "a board is a list of rows: give each board a list of its own",
                ));
            }
            // `array([1, 2, 3, 0])` is flat, but `[[1, 2, 3, 0]]` is one row.
            groups.is_nested |= parent.is_some_and(|at| list[at..].starts_with(OPENERS[kind]));
            groups.rows.push(row);
        } else if !open.is_empty() {
            return Err(error(at, "this row is empty"));
        }
    }
    if let Some(&opener) = open.last() {
        return Err(error(opener, "this bracket is never closed"));
    }
    check_between(text, &list[after_bracket..])?;
    if groups.rows.is_empty() {
        Err(Error::of(ErrorKind::Missing, "the list is empty"))
    } else {
        Ok(groups)
    }
}

/// Between rows there is only punctuation, or an argument such as `dtype=int8`.
fn check_between(text: &str, between: &str) -> Result<()> {
    match grid::words(between).find(|word| !word.contains('=')) {
        None => Ok(()),
        Some("...") => {
            Err(text::error_at(text, between, "the list was printed with rows left out"))
        }
        Some(word) => {
            Err(text::error_at(text, word, format!("{} is in no row", text::quoted(word))))
        }
    }
}
