//! What one line of text looks like: words for people, a comment, a row, or a whole board.

use std::collections::HashSet;

use super::cells::{self, Cell};
use super::{Hints, grid, text};
use crate::base::{Size, printable};
use crate::puzzle::Family;

const TITLE_CHARS: usize = 120;
const LABEL_BYTES: usize = 24;

/// Whether `line` has real words. Two letters are not enough, as they may be a pair of marks.
pub(super) fn is_prose(line: &str) -> bool {
    let mut letters = Vec::new();
    let mut has_word = false;
    for word in line.split(|c: char| !c.is_alphabetic()) {
        if word.is_empty() || Cell::from_name(word).is_some() {
            continue;
        }
        has_word |= word.chars().nth(1).is_some();
        for letter in word.chars().flat_map(char::to_lowercase) {
            if letters.len() < 3 && !letters.contains(&letter) {
                letters.push(letter);
            }
        }
    }
    has_word && letters.len() == 3
}

/// Whether `line` names a board without real words: `#12`, `12)`, `4x4`, a date, or `第1关`.
pub(super) fn is_label(line: &str) -> bool {
    let line = text::trim(line);
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    let is_size = |(rows, columns)| is_number(rows) && is_number(columns);
    let is_date = || line.split('-').map(|part| is_number(part).then_some(part.len()));
    let has_ideograph = || line.contains(|c: char| c >= '\u{3040}' && c.is_alphabetic());
    line.len() <= LABEL_BYTES
        && (line.strip_prefix('#').or(line.strip_suffix([')', ':'])).is_some_and(is_number)
            || line.split_once(['x', '×']).is_some_and(is_size)
            || is_date().eq([4, 2, 2].map(Some))
            || has_ideograph() && line.contains(|c: char| c.is_ascii_digit()))
}

/// Whether `line` is the row of `=` under a heading.
pub(super) fn is_underline(line: &str) -> bool {
    let line = text::trim(line);
    line.len() >= 3 && line.bytes().all(|byte| byte == b'=')
}

/// Whether a line of prose might be a row like `row` with a slip in it, and so is no title.
pub(super) fn could_be_row(line: &str, row: &str) -> bool {
    let marks = |text| text::plain_chars(text::trim(text)).map(|c| c.to_ascii_lowercase());
    let alphabet: HashSet<_> = marks(row).collect();
    let is_cell = |word: &&str| match Cell::from_word(word) {
        Some(Cell::Mark(mark)) => alphabet.contains(&mark.to_ascii_lowercase()),
        cell => cell.is_some(),
    };
    let width = grid::words(row).count();
    if let Some(separator) = row.chars().find(|&c| grid::is_separator(c)) {
        let is_written = |field: &str| grid::words(field).count() == 1;
        let has_cell =
            line.split(separator).any(|f| is_written(f) && grid::words(f).all(|w| is_cell(&w)));
        if has_cell && line.matches(separator).count() == row.matches(separator).count() {
            return true;
        }
    }
    if width > 1 {
        let (words, cells) = (grid::words(line).count(), grid::words(line).filter(is_cell).count());
        return cells * 2 > words && words.abs_diff(width) <= 1;
    }
    let (length, row_length) = (marks(line).count(), marks(row).count());
    let has_digits = alphabet.iter().any(char::is_ascii_digit);
    let is_alike = |c: &char| match c {
        '0'..='9' => has_digits,
        'b' | 'w' => alphabet.contains(&'b') || alphabet.contains(&'w'),
        _ => alphabet.contains(c),
    };
    marks(line).filter(is_alike).count() * 2 >= length && length.abs_diff(row_length) <= 1
}

/// The words of a comment, if `line` is one whatever stands round it.
pub(super) fn comment(line: &str) -> Option<&str> {
    let line = text::trim(line);
    let words = line.strip_prefix("//").or(line.strip_prefix('#').filter(|rest| is_prose(rest)))?;
    Some(text::trim(words.trim_start_matches('#')))
}

/// Whether `line` is like `####` or `# 7`: a comment among tiles, but a row among marks.
pub(super) fn may_be_bare_comment(line: &str) -> bool {
    text::trim(line).starts_with('#') && !has_two_numbers(line)
}

/// Whether `row` holds tiles or a side, and so shows that `#` is no mark.
pub(super) fn is_tile_row(row: &str) -> bool {
    has_tile(row) && (has_two_numbers(row) || text::trim(row).len() == 1)
}

fn has_two_numbers(line: &str) -> bool {
    grid::words(line).filter(|word| word.contains(|c: char| c.is_ascii_digit())).nth(1).is_some()
}

/// Whether a comment is the one with which the 42 school's generator begins a file.
pub(super) fn is_verdict(comment: &str) -> bool {
    let words = comment.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let start = words.take(4).collect::<Vec<_>>().join(" ").to_lowercase();
    matches!(&start[..], "this puzzle is solvable" | "this puzzle is unsolvable")
}

/// A row of numbers, or of a list, without the comment that follows it.
pub(super) fn without_comment(line: &str) -> &str {
    let Some(at) = line.find('#').into_iter().chain(line.find(" //")).min() else { return line };
    let (row, rest) = line.split_at(at);
    let has_numbers = row.contains(|c: char| c.is_ascii_digit()) && !is_prose(row);
    let is_spaced = row.ends_with([' ', '\t']) && has_tile(row) && !rest.contains(['/', ',']);
    if has_numbers && (is_prose(rest) || is_spaced) { row.trim_end() } else { line }
}

/// A Markdown fence, which ends a board as an empty line does.
pub(super) fn is_fence(line: &str) -> bool {
    text::trim(line).starts_with("```")
}

/// The first line with which some spreadsheets name their separator.
pub(super) fn is_separator_note(line: &str) -> bool {
    let line = line.trim_matches('"');
    line.len() == 5 && line.as_bytes()[..4].eq_ignore_ascii_case(b"sep=")
}

/// Lines of prose as one title that is safe to print.
pub(super) fn title<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let trimmed = |line: &'a str| match line
        .trim_matches(|c| grid::is_separator(c) || text::is_space(c))
    {
        cell if cell.starts_with('"') => cell.trim_matches(|c| c == '"' || grid::is_separator(c)),
        line => line,
    };
    let title = lines.map(trimmed).collect::<Vec<_>>().join(" ").replace('\t', " ");
    (!title.is_empty()).then(|| printable(&text::excerpt(&title, TITLE_CHARS)))
}

/// Whether `line` is a spreadsheet's `1,0;2,0`, in which the commas are decimal points.
pub(super) fn has_decimal_commas(line: &str) -> bool {
    let is_decimal =
        |field: &str| field.split_once(',').is_some_and(|(_, zeros)| matches!(zeros, "0" | "00"));
    line.split(';').map(text::trim).all(|field| field.is_empty() || is_decimal(field))
}

fn has_tile(line: &str) -> bool {
    line.bytes().any(|byte| matches!(byte, b'2'..=b'9'))
}

/// A line of cells that is a whole board.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    /// The cells on the line, with the board's number if it has one.
    pub(super) width: usize,
    pub(super) is_numbered: bool,
    /// The user gave this size, so the line is no row of a larger board.
    pub(super) is_certain: bool,
}

impl Flat {
    /// Looks for a board of a size that the user gave, or a square slide board.
    pub(super) fn find(line: &str, hints: &Hints) -> Option<Self> {
        let may_slide = hints.family != Some(Family::Flip) && has_tile(line);
        let is_boxed = text::trim(line).starts_with(|c| text::plain(c) == '|');
        if is_boxed || !may_slide && hints.sizes.is_empty() {
            return None;
        }
        let cells = grid::line_cells(line)?;
        let is_column = hints.has_long_states() && hints.sizes.iter().any(|size| size.columns == 1);
        let width = if is_column { grid::words(line).count() } else { cells.len() };
        if hints.sizes.iter().any(|size| size.cells() == width) {
            return Some(Self { width, is_numbered: false, is_certain: true });
        }
        let states = hints.states.map_or(0, usize::from);
        if !may_slide || width <= states || hints.sizes.iter().any(|size| size.columns == width) {
            return None;
        }
        let is_given = |count: usize| hints.sizes.iter().any(|size| size.cells() == count);
        let is_numbered = cells::square(width).is_none();
        let tiles = &cells[usize::from(is_numbered)..];
        let has_room = |size: Size| !is_numbered || size.rows >= 3;
        let fits = is_given(tiles.len()) || cells::square(tiles.len()).is_some_and(has_room);
        let is_certain = is_given(tiles.len());
        (fits && cells::is_permutation(tiles)).then_some(Self { width, is_numbered, is_certain })
    }

    /// Whether `other` shows the line to be a row after all: `0 1 2 3` beside `4 5 6 7`.
    pub(super) fn is_row_beside(self, other: &str) -> bool {
        let Some(cells) = grid::line_cells(other) else { return false };
        let is_large =
            |cell: &&Cell| matches!(cell, Cell::Number(n) if *n as usize + 1 >= self.width);
        let written = cells.iter().filter(|&&cell| cell != Cell::Empty).count();
        cells.len().abs_diff(self.width) <= 1 && cells.iter().filter(is_large).count() * 2 > written
    }
}
