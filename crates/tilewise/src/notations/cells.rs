//! A rectangle of cells as they were written, before anyone knows the family.

use std::fmt;

use super::text;
use crate::base::{Error, ErrorKind, Remedy, Result, Size};
use crate::flip;
use crate::puzzle::Family;

/// One cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Number(u32),
    Mark(char),
    /// Anything longer, such as `NaN` or `-1`, padded with zeros. One that is cut short ends in `...`.
    Word([u8; 7]),
    /// `_`: a hole, or the blank.
    Gap,
    /// Nothing between two separators: off, or the blank.
    Empty,
}

impl Cell {
    pub(super) fn from_char(c: char) -> Self {
        match c {
            '0'..='9' => Self::Number(c as u32 - '0' as u32),
            '_' => Self::Gap,
            _ => Self::Mark(c),
        }
    }

    /// Reads a word that stands for one cell.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        if word.is_empty() {
            return Some(Self::Empty);
        }
        if let Some(mark) = text::single_mark(word) {
            return Some(Self::from_char(mark));
        }
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            return word.parse().ok().or_else(|| spelled_number(word)).map(Self::Number);
        }
        let is_gap = word.bytes().all(|byte| byte == b'_');
        if is_gap { Some(Self::Gap) } else { Self::from_name(word) }
    }

    /// Reads a word that stands for one cell, if only for a blank by another name.
    pub(crate) fn from_any_word(word: &str) -> Option<Self> {
        Self::from_word(word).or_else(|| {
            let (end, dots) = if word.len() > 7 {
                (word.floor_char_boundary(4), "...")
            } else {
                (word.len(), "")
            };
            let (start, mut bytes) = (word[..end].bytes().chain(dots.bytes()), [0; 7]);
            bytes.iter_mut().zip(start).for_each(|(byte, kept)| *byte = kept);
            (!word.starts_with(|c: char| c.is_ascii_digit())).then_some(Self::Word(bytes))
        })
    }

    /// The words of spreadsheets and programming languages.
    pub(super) fn from_name(word: &str) -> Option<Self> {
        [("true", Self::Number(1)), ("false", Self::Number(0))]
            .into_iter()
            .chain([("on", Self::Number(1)), ("off", Self::Number(0))])
            .chain([("none", Self::Gap), ("null", Self::Gap)])
            .find_map(|(name, cell)| word.eq_ignore_ascii_case(name).then_some(cell))
    }

    /// The tile of a slide board, 0 for the blank.
    pub(crate) fn tile(self) -> Option<u32> {
        match self {
            Self::Number(tile) => Some(tile),
            Self::Gap | Self::Empty | Self::Mark('-' | '.' | 'x' | 'X' | '*' | '·') => Some(0),
            Self::Mark(_) | Self::Word(_) => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Mark(mark) => mark.fmt(f),
            Self::Word(word) => String::from_utf8_lossy(word).trim_end_matches('\0').fmt(f),
            Self::Gap => f.write_str("_"),
            Self::Empty => Ok(()),
        }
    }
}

/// Whether `word` is what R or pandas writes for an empty cell.
pub(super) fn is_missing(word: &str) -> bool {
    matches!(word, "NA" | "NaN" | "nan")
}

/// `12.0`, `12,0` or `1.2E+01`. `1.000` and `1,000` may be a thousand, but as
/// that has no place among the small numbers beside it, the board is then refused.
fn spelled_number(word: &str) -> Option<u32> {
    whole_number(word.replace(',', ".").parse().ok()?)
}

pub(crate) fn whole_number(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// Whether the cells are every tile from the blank up, once each.
pub(crate) fn is_permutation(cells: &[Cell]) -> bool {
    let mut seen = vec![false; cells.len()];
    cells.iter().all(|cell| {
        let slot = cell.tile().and_then(|tile| seen.get_mut(tile as usize));
        slot.is_some_and(|seen| !std::mem::replace(seen, true))
    })
}

/// The one cell that is none of the tiles from 1 up, if all of those are there.
pub(crate) fn odd_cell(cells: &[Cell]) -> Option<usize> {
    let mut seen = vec![false; cells.len()];
    let mut odd = cells.iter().enumerate().filter(|(_, cell)| match cell {
        Cell::Number(tile @ 1..) => {
            seen.get_mut(*tile as usize).is_none_or(|seen| std::mem::replace(seen, true))
        }
        _ => true,
    });
    odd.next().filter(|_| odd.next().is_none()).map(|(index, _)| index)
}

/// The holes, numbered row by row.
pub(crate) fn holes(puzzle: &flip::Puzzle) -> Vec<u32> {
    let size = puzzle.size();
    let is_hole = |&cell: &u32| {
        let (row, column) = size.locate(cell as usize);
        puzzle.is_hole(row, column)
    };
    (0..size.cells() as u32).filter(is_hole).collect()
}

/// The square that holds `cells`, if one does.
pub(crate) fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    (side >= 2 && side * side == cells).then_some(Size::new(side, side))
}

/// The error for a row whose length differs from the one that `other` has or gives.
pub(crate) fn ragged(row: usize, cells: usize, other: &str, expected: usize) -> Error {
    let noun = if cells == 1 { "cell" } else { "cells" };
    let cause = format!("row {} has {cells} {noun}, but {other} {expected}", row + 1);
    Error::of(ErrorKind::Shape, cause)
}

/// Adds the layout to the error for uneven rows, if they have the `lengths` of hexagons.
pub(crate) fn with_hex_advice(error: Error, lengths: &[usize]) -> Error {
    match lengths.len() > 2 && lengths.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) {
        true => {
            error.with_remedy(Remedy::give("layout").value("hex").purpose("if these are hexagons"))
        }
        false => error,
    }
}

/// Cells in reading order, each knowing its place in the text.
#[derive(Clone, Debug)]
pub(crate) struct Cells<'a> {
    pub(crate) size: Size,
    pub(crate) cells: Vec<Cell>,
    /// One line of cells, whose shape the text does not tell.
    pub(crate) is_flat: bool,
    /// If they were read as a layout's uneven rows, how long each was before holes filled it up.
    pub(crate) row_lengths: Vec<usize>,
    text: &'a str,
    /// Where each cell begins in `text`; empty if the cells came without one.
    offsets: Vec<u32>,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(size: Size, cells: Vec<Cell>) -> Self {
        Self::placed(size, cells, "", Vec::new())
    }

    pub(super) fn placed(size: Size, cells: Vec<Cell>, text: &'a str, offsets: Vec<u32>) -> Self {
        Self { size, cells, is_flat: false, row_lengths: Vec::new(), text, offsets }
    }

    pub(super) fn from_numbers(size: Size, numbers: impl IntoIterator<Item = u32>) -> Self {
        Self::new(size, numbers.into_iter().map(Cell::Number).collect())
    }

    /// An error placed at one cell.
    pub(crate) fn error_at(&self, cell: usize, kind: ErrorKind, cause: impl AsRef<str>) -> Error {
        if let Some(&offset) = self.offsets.get(cell) {
            return text::placed(Error::of(kind, cause), self.text, &self.text[offset as usize..]);
        }
        let (row, column) = self.size.locate(cell);
        Error::of(kind, format!("at row {}, column {}, {}", row + 1, column + 1, cause.as_ref()))
    }

    /// The error for a cell that is neither a tile nor a state.
    pub(crate) fn not_a_cell(&self, cell: usize) -> Error {
        let written = self.offsets.get(cell).map(|&offset| &self.text[offset as usize..]);
        let word = match (self.cells[cell], written) {
            (Cell::Word(_), Some(rest)) => rest
                .split([' ', ',', ';', '|', '\t', '\n', '/', '"', ']'])
                .next()
                .unwrap_or(rest)
                .to_owned(),
            (other, _) => other.to_string(),
        };
        self.error_at(
            cell,
            ErrorKind::Syntax,
            format!("{} is not a tile or a state", text::quoted(&word)),
        )
    }

    /// Whether the `written` cells fill all the rows and columns that are not wholly empty.
    pub(crate) fn is_parted(&self, written: usize) -> bool {
        let is_written = |row: &&[Cell]| row.iter().any(|&cell| cell != Cell::Empty);
        let rows = self.cells.chunks(self.size.columns).filter(is_written).count();
        written == rows * (0..self.size.columns).filter(|&at| !self.is_empty_column(at)).count()
    }

    /// Keeps the rows and the columns that are marked true.
    pub(crate) fn retain(&mut self, rows: &[bool], columns: &[bool]) {
        fn sift<T>(items: &mut Vec<T>, rows: &[bool], columns: &[bool]) {
            let mut kept = rows.iter().flat_map(|&row| columns.iter().map(move |&c| row && c));
            items.retain(|_| kept.next() == Some(true));
        }
        sift(&mut self.cells, rows, columns);
        sift(&mut self.offsets, rows, columns);
        let count = |kept: &[bool]| kept.iter().filter(|&&kept| kept).count();
        self.size = Size::new(count(rows), count(columns));
    }

    /// Drops empty rows, and the empty columns round the rest. An empty one among the others has
    /// lost its tiles.
    pub(crate) fn trim(&mut self) {
        let is_written = |row: &[Cell]| row.iter().any(|&cell| cell != Cell::Empty);
        let rows: Vec<_> = self.cells.chunks(self.size.columns).map(is_written).collect();
        self.retain(&rows, &self.written_span().1);
    }

    pub(crate) fn remove_column(&mut self, column: usize) {
        let columns: Vec<_> = (0..self.size.columns).map(|other| other != column).collect();
        self.retain(&vec![true; self.size.rows], &columns);
    }

    /// The rows and the columns from the first that has a written cell to the last.
    pub(crate) fn written_span(&self) -> (Vec<bool>, Vec<bool>) {
        let is_written = |row: &[Cell]| row.iter().any(|&cell| cell != Cell::Empty);
        let rows = self.cells.chunks(self.size.columns).map(is_written).collect();
        let columns = (0..self.size.columns).map(|column| !self.is_empty_column(column)).collect();
        let filled = |mut kept: Vec<bool>| {
            let first = kept.iter().position(|&kept| kept).unwrap_or(0);
            let last = kept.iter().rposition(|&kept| kept).unwrap_or(0);
            kept[first..last].fill(true);
            kept
        };
        (filled(rows), filled(columns))
    }

    pub(crate) fn is_empty_column(&self, column: usize) -> bool {
        self.cells.iter().skip(column).step_by(self.size.columns).all(|&cell| cell == Cell::Empty)
    }

    /// The family that the cells look like. A board of mostly different numbers is a slide board,
    /// even a mistyped one, unless they are all below the `limit` of the states.
    pub(crate) fn family(&self, states: Option<u16>, limit: u32) -> Family {
        let numbers = || {
            self.cells.iter().filter_map(|cell| match cell {
                Cell::Number(number) => Some(*number),
                _ => None,
            })
        };
        if numbers().max().unwrap_or(0) < limit {
            return Family::Flip;
        }
        let written = self.cells.iter().filter(|&&cell| cell != Cell::Empty).count();
        let mut seen = vec![false; self.cells.len() + 1];
        let is_repeat =
            |&n: &u32| seen.get_mut(n as usize).is_some_and(|seen| std::mem::replace(seen, true));
        let marks = written - numbers().count();
        let repeats = numbers().filter(is_repeat).count() + marks.saturating_sub(1);
        let is_slide = match states {
            Some(_) if written < 8 => is_permutation(&self.cells),
            _ => repeats * 3 <= written,
        };
        if is_slide { Family::Slide } else { Family::Flip }
    }

    /// Refuses the tiles of several slide boards, which would else pass for lights of many states.
    pub(crate) fn check_single(&self) -> Result<()> {
        let count = |tile| self.cells.iter().filter(|cell| cell.tile() == Some(tile)).count();
        let boards = count(3);
        if boards < 2 {
            return Ok(());
        }
        let tiles = self.cells.iter().filter_map(|cell| cell.tile()).count() / boards;
        if tiles < 4 || (1..tiles.min(9) as u32).any(|t| count(t) != boards) {
            return Ok(());
        }
        let cause = format!(
            "these are the tiles of {boards} slide boards: write them one under another with an \
             empty line between, and 'Goal' above one that is a goal"
        );
        Err(Error::of(ErrorKind::Ambiguous, cause))
    }

    /// Gives one line of cells the shape `size`.
    pub(crate) fn reshape(&mut self, size: Size) -> Result<()> {
        check_count(size, self.cells.len())?;
        (self.size, self.is_flat) = (size, false);
        Ok(())
    }
}

pub(crate) fn check_goal_size(goal: Size, board: Size) -> Result<()> {
    if goal == board {
        return Ok(());
    }
    Err(Error::of(ErrorKind::Shape, format!("the size is {goal}, but the board's is {board}")))
}

pub(crate) fn check_count(size: Size, count: usize) -> Result<()> {
    if size.cells() == count {
        return Ok(());
    }
    Err(Error::of(
        ErrorKind::Shape,
        format!("a {size} board has {} cells, not {count}", size.cells()),
    ))
}
