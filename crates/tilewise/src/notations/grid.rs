//! Rows of cells: bare, spaced, boxed, from a spreadsheet, or under a line that gives the side.

use std::ops::Range;

use super::Hints;
use super::cells::{self, Cell, Cells};
use super::text::{self, is_space, plain, plain_chars};
use crate::base::{Error, Result, Size, limits};
use crate::flip::Grid;

/// The separators that keep empty cells. Where several appear, the earliest here wins.
const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];

/// Reads rows of bare `0` and `1`, by far the commonest large board, without keeping places.
pub(super) fn read_binary(text: &str) -> Option<Grid> {
    let ends_row = |byte: &u8| matches!(byte, b'\n' | b'/');
    let columns = text.as_bytes().iter().position(ends_row).filter(|&columns| columns > 0)?;
    let mut values = Vec::with_capacity(text.len());
    for row in text.as_bytes().chunks(columns + 1) {
        let (digits, end) = row.split_at_checked(columns)?;
        if !end.iter().all(ends_row) {
            return None;
        }
        values.extend(digits.iter().map(|digit| digit ^ b'0'));
    }
    let is_binary = values.iter().fold(0, |all, value| all | value) < 2;
    let size = Size::new(values.len() / columns, columns);
    is_binary.then(|| Grid::from_values(size, values).ok())?
}

/// Reads a grid, whose first number may be its side.
pub(super) fn read<'a>(text: &'a str, hints: &Hints) -> Result<Cells<'a>> {
    if let Some(word) = missing_value(text) {
        return Err(not_a_cell(text, word));
    }
    let mut rows: Vec<_> = text.split(['\n', '/']).filter(|row| !is_blank(row)).collect();
    remove_borders(&mut rows);
    if let [line] = rows[..] {
        rows = split_line(line).unwrap_or(rows);
    }
    let words = Words::new(text, &rows)?;
    let column = words.column(hints);
    settle(column, read_under_side(words, hints), hints)
}

fn read_under_side<'a>(mut words: Words<'a>, hints: &Hints) -> Result<Cells<'a>> {
    let (text, side) = (words.text, words.take_side());
    let mut cells = words.cells(words.has_bare_rows(hints))?;
    cells.is_flat = cells.size.rows == 1 && !text.contains('/');
    match side.map(|side| Size::new(side, side)) {
        Some(size) if cells.size.rows == 1 && size.cells() == cells.cells.len() => {
            cells.reshape(size)?;
        }
        Some(size) if cells.size != size => {
            let cause = format!("the first number says {size}, but the board is {}", cells.size);
            return Err(text::error_at(text, text::trim(text), cause));
        }
        _ => {}
    }
    Ok(cells)
}

/// Chooses between one `column` of long states and `rows` of digits, as `11/10` may be either.
fn settle<'a>(
    column: Option<Cells<'a>>,
    rows: Result<Cells<'a>>,
    hints: &Hints,
) -> Result<Cells<'a>> {
    let Some(column) = column else { return rows };
    let is_open =
        |rows: &Cells<'_>| rows.size != column.size && !hints.sizes.contains(&column.size);
    let Some(rows) = rows.ok().filter(is_open) else { return Ok(column) };
    let fits = |&size: &Size| {
        size == rows.size || rows.size.rows == 1 && size.cells() == rows.size.cells()
    };
    if hints.sizes.iter().any(fits) {
        return Ok(rows);
    }
    let (column, rows) = (column.size, rows.size);
    Err(Error::new(format!(
        "with more than 10 states, this may be one number a row or one digit a cell: \
         give --size {column} or --size {rows}"
    )))
}

/// A spreadsheet's word for a missing value, if it has a slash, which then ends no row.
pub(super) fn missing_value(text: &str) -> Option<&str> {
    let is_missing =
        |word: &&str| ["n/a", "#n/a", "#div/0!"].iter().any(|name| word.eq_ignore_ascii_case(name));
    memchr::memchr2(b'n', b'N', text.as_bytes()).or_else(|| text.find('!'))?;
    words(text).find(is_missing)
}

fn not_a_cell(text: &str, word: &str) -> Error {
    text::error_at(text, word, format!("{} is not a tile or a state", text::quoted(word)))
}

/// Reads `rows`, which are slices of `text`.
pub(super) fn read_rows<'a>(text: &'a str, rows: &[&'a str], hints: &Hints) -> Result<Cells<'a>> {
    let words = Words::new(text, rows)?;
    settle(words.column(hints), words.cells(words.has_bare_rows(hints)), hints)
}

/// Reads `rows` in which `12` is always twelve, never two cells.
pub(super) fn read_items<'a>(text: &'a str, rows: &[&'a str]) -> Result<Cells<'a>> {
    Words::new(text, rows)?.cells(false)
}

/// The cells of one line taken alone.
pub(super) fn line_cells(line: &str) -> Option<Vec<Cell>> {
    let mut cells = read_rows(line, &[line], &Hints::default()).ok()?.cells;
    // A separator after the last cell is more likely than a second blank.
    let has_blank = |cells: &[Cell]| cells.iter().any(|cell| cell.tile() == Some(0));
    if cells.split_last().is_some_and(|(&last, rest)| last == Cell::Empty && has_blank(rest)) {
        cells.pop();
    }
    Some(cells)
}

/// The number on a line that could give a board's side.
pub(super) fn side(line: &str) -> Option<usize> {
    let word = text::trim(line);
    let is_plain = word.len() <= 4 && word.starts_with(|c| matches!(c, '1'..='9'));
    is_plain.then(|| word.parse().ok().filter(|&side| side >= 2))?
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}

pub(super) fn is_separator(c: char) -> bool {
    SEPARATORS.contains(&plain(c))
}

/// Whether `c` is never part of a cell.
pub(super) fn is_padding(c: char) -> bool {
    is_space(c) || is_separator(c) || matches!(plain(c), '"' | '\'' | '`')
}

/// The stretches of `line` between separators and spaces of any kind.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_padding).filter(|word| !word.is_empty())
}

/// The rows of a line that ends each with `|` or `;`, as in `-x-|x--|` and `1 2; 3 0`.
pub(super) fn split_line(line: &str) -> Option<Vec<&str>> {
    let end = ['|', ';'].into_iter().find(|&end| line.contains(end))?;
    let rows: Vec<_> = text::trim(line).trim_matches(end).split(end).map(text::trim).collect();
    let is_spaced = |row: &&str| words(row).nth(1).is_some();
    let is_marks = |row: &&str| {
        let is_cell = row.contains(|c| plain(c).is_ascii_digit()) || Cell::from_word(row).is_some();
        !is_cell && words(row).any(|word| plain_chars(word).nth(1).is_some())
    };
    // `10|11|12` is a row of tiles, so bare digits are rows only if no board has such a row.
    let is_bare = || {
        let cells: Vec<_> = rows.iter().flat_map(|row| row.chars()).map(Cell::from_char).collect();
        let is_binary = cells.iter().all(|cell| matches!(cell, Cell::Number(0 | 1) | Cell::Gap));
        rows.iter().all(|row| row.len() >= 3 && row.len() == rows[0].len())
            && (is_binary || cells::is_permutation(&cells))
    };
    let most =
        |test: &dyn Fn(&&str) -> bool| rows.iter().filter(|r| test(r)).count() * 2 > rows.len();
    (rows.len() >= 2 && (most(&is_spaced) || most(&is_marks) || is_bare())).then_some(rows)
}

/// Whether `line` is drawn with box characters, and holds no cell.
pub(super) fn is_box_rule(line: &str) -> bool {
    let is_box = |c: char| matches!(c, '\u{2500}'..='\u{257f}');
    line.chars().all(|c| is_box(c) || is_space(c)) && line.chars().any(|c| is_box(plain(c)))
}

/// Whether `line` could be a border typed in ASCII. It could as well be a row of `+` and `-`.
pub(super) fn is_typed_rule(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '+' | '-' | '=' | '|' | ':' | ' '))
        && ["--", "==", "+-+"].iter().any(|run| line.contains(run))
}

fn remove_borders(rows: &mut Vec<&str>) {
    rows.retain(|row| !is_box_rule(row));
    if !rows.iter().any(|row| is_typed_rule(row)) {
        return;
    }
    // Among bare marks, `---` is a row; beside spaced cells or boxed ones it cannot be.
    let is_spaced = |row: &&str| !is_typed_rule(row) && words(row).nth(1).is_some();
    let is_barred = |row: &&str| text::trim(row).starts_with('|');
    let has_digit = |row: &&str| row.contains(|c: char| c.is_ascii_digit());
    if rows.iter().any(|row| is_spaced(row) && (has_digit(row) || is_barred(row))) {
        rows.retain(|row| !is_typed_rule(row));
    } else if rows.iter().any(is_barred) {
        rows.retain(|row| is_barred(row) || !is_typed_rule(row));
    }
}

/// The separator between cells, if it is more than space.
fn separator(rows: &[&str]) -> Option<char> {
    let mut present = [false; SEPARATORS.len()];
    for c in rows.iter().flat_map(|row| plain_chars(row)) {
        for (present, separator) in present.iter_mut().zip(SEPARATORS) {
            *present |= c == separator;
        }
    }
    let mut candidates = SEPARATORS.into_iter().zip(present).filter_map(|(c, is)| is.then_some(c));
    let is_inner = |&separator: &char| {
        rows.iter().any(|row| row.trim_matches(is_padding).contains(|c| plain(c) == separator))
    };
    // A tab between two cells outranks commas, which are then decimal points.
    let is_tabbed = |row: &&str| {
        let is_joint = |w: &[u8]| w[1] == b'\t' && w[0].is_ascii_digit() && w[2].is_ascii_digit();
        row.as_bytes().windows(3).any(is_joint)
    };
    match candidates.clone().find(is_inner) {
        Some(',') if present[3] && rows.iter().any(is_tabbed) => Some('\t'),
        Some(inner) => Some(inner),
        // At the ends of rows it is only a frame, unless the rows are otherwise one cell each.
        None => {
            let is_sparse = |row: &&str| {
                let content = row.trim_matches(is_padding);
                let is_bare = content.len() > 1 && content.bytes().all(|b| b.is_ascii_digit());
                !is_bare && Cell::from_word(content).is_some()
            };
            candidates.next().filter(|_| rows.iter().all(is_sparse))
        }
    }
}

/// The words of a grid: slices of its text, empty for an empty cell.
struct Words<'a> {
    text: &'a str,
    words: Vec<&'a str>,
    rows: Vec<Range<usize>>,
}

impl<'a> Words<'a> {
    fn new(text: &'a str, rows: &[&'a str]) -> Result<Self> {
        let separator = separator(rows);
        let has_decimal_comma = separator.is_some_and(|separator| separator != ',');
        let splits = |c: char| is_padding(c) && !(has_decimal_comma && c == ',');
        let is_framed = separator == Some('|') && rows.iter().all(|row| unframed(row).is_some());
        let mut all = Self { text, words: Vec::new(), rows: Vec::with_capacity(rows.len()) };
        for &row in rows {
            let row = if is_framed { unframed(row).unwrap_or(row) } else { row };
            let row_start = all.words.len();
            for field in row.split(|c| Some(plain(c)) == separator) {
                let field_start = all.words.len();
                let words = field.split(splits).filter(|word| !word.is_empty());
                all.words.extend(words.take(limits::TEXT_CELLS + 1));
                if all.words.len() == field_start {
                    all.words.push(&field[..0]);
                }
                check_limit(all.words.len())?;
            }
            all.rows.push(row_start..all.words.len());
        }
        Ok(all)
    }

    /// Removes a first number that gives the side, on its own line or before the first row.
    fn take_side(&mut self) -> Option<usize> {
        let [first, second, ..] = &self.rows[..] else { return None };
        let (word, side) = (self.words[0], side(self.words[0])?);
        if first.len() == 1 && is_side(word, side, &self.words[second.clone()]) {
            self.rows.remove(0);
        } else if (first.len(), second.len(), self.rows.len()) == (side + 1, side, side) {
            self.rows[0].start += 1;
        } else {
            return None;
        }
        Some(side)
    }

    /// The words as one column, if states may be long and the size or the numbers allow it.
    fn column(&self, hints: &Hints) -> Option<Cells<'a>> {
        if !hints.has_long_states() || self.rows.iter().any(|row| row.len() > 1) {
            return None;
        }
        let size = Size::new(self.rows.len(), 1);
        let is_cell = |word: &&str| word.len() <= 1 || hints.is_long_state(word);
        let may_be = hints.sizes.contains(&size) || self.words.iter().all(is_cell);
        may_be.then(|| self.cells(false).ok().filter(|cells| cells.size == size))?
    }

    /// Whether a row of one word has a cell for each character.
    fn has_bare_rows(&self, hints: &Hints) -> bool {
        let rows = || self.rows.iter().map(|row| &self.words[row.clone()]);
        if rows().any(|row| row.len() > 1) {
            let is_short = |word: &&str| plain_chars(word).nth(1).is_none();
            return !hints.has_long_states()
                && rows().filter(|row| row.len() > 1).flatten().all(is_short);
        }
        let column = || rows().flatten();
        let is_spelled = |word: &&str| word.ends_with(".0") || Cell::from_name(word).is_some();
        let is_tiles = || {
            let cells: Option<Vec<_>> = column().map(|word| Cell::from_word(word)).collect();
            cells.is_some_and(|cells| cells::is_permutation(&cells))
        };
        !(column().all(is_spelled) || self.rows.len() > 10 && is_tiles())
    }

    /// Whether the words are all the tiles of a board whose blank was left as space.
    fn lacks_blank(&self) -> bool {
        let cells = self.words.iter().map(|word| Cell::from_word(word)).chain([Some(Cell::Gap)]);
        cells.collect::<Option<Vec<_>>>().is_some_and(|cells| cells::is_permutation(&cells))
    }

    fn cells(&self, has_bare_rows: bool) -> Result<Cells<'a>> {
        let text = self.text;
        let mut cells = Vec::with_capacity(self.words.len());
        let mut offsets = Vec::with_capacity(self.words.len());
        let mut columns = None;
        for (index, row) in self.rows.iter().enumerate() {
            let (words, row_start) = (&self.words[row.clone()], cells.len());
            for &word in words {
                let start = text::offset(text, word);
                let is_bare = has_bare_rows && words.len() == 1 && !word.is_empty();
                if let Some(cell) = (!is_bare).then(|| Cell::from_word(word)).flatten() {
                    cells.push(cell);
                    offsets.push(start as u32);
                    continue;
                }
                if !is_bare && word.contains(|c| plain(c).is_ascii_alphanumeric()) {
                    return Err(not_a_cell(text, word));
                }
                for (at, c) in word.char_indices().filter(|&(_, c)| !text::is_modifier(c)) {
                    cells.push(Cell::from_char(plain(c)));
                    offsets.push((start + at) as u32);
                    check_limit(cells.len())?;
                }
            }
            let count = cells.len() - row_start;
            let first = *columns.get_or_insert(count);
            if count != first {
                let advice = if self.lacks_blank() { ": write the blank as 0 or _" } else { "" };
                let cause = cells::ragged(index, count, first) + advice;
                return Err(text::error_at(text, words[0], cause));
            }
        }
        match columns {
            None | Some(0) => Err(Error::new("the board has no cells")),
            Some(columns) => {
                Ok(Cells::placed(Size::new(self.rows.len(), columns), cells, text, offsets))
            }
        }
    }
}

/// Whether `word` gives the side of the board that begins with `next_row`, or is itself a row.
pub(super) fn is_side(word: &str, side: usize, next_row: &[&str]) -> bool {
    match next_row {
        [bare] => bare.len() != word.len() && [side, side * side].contains(&bare.len()),
        spaced => spaced.len() != word.len(),
    }
}

fn unframed(row: &str) -> Option<&str> {
    text::trim(row).strip_prefix(|c| plain(c) == '|')?.strip_suffix(|c| plain(c) == '|')
}

fn check_limit(cells: usize) -> Result<()> {
    if cells <= limits::TEXT_CELLS {
        return Ok(());
    }
    let limit = limits::TEXT_CELLS;
    Err(Error::new(format!("the board is over the limit of {limit} cells for this notation")))
}
