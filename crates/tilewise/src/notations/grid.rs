//! Rows of cells: bare, spaced, boxed, from a spreadsheet, or under a line that gives the side.

use super::cells::{self, Cell, Cells};
use super::reading::{Hints, Odds, Reading, Readings};
use super::text::{self, is_space};
use crate::base::ErrorKind::{Limit, Missing, Shape};
use crate::base::{Error, Message, Result, Size, limits};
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

/// The words of one row: slices of the text, empty for an empty cell.
pub(super) type Row<'w, 'a> = &'w [&'a str];

/// The readings of a grid, whose first line may give its size. `other` may find one more.
pub(super) fn read<'a>(
    text: &'a str,
    hints: &Hints,
    other: impl FnOnce(&[Row<'_, 'a>]) -> Option<Reading<'a>>,
) -> Readings<'a> {
    if let Some(word) = missing_value(text) {
        return vec![Err(not_a_cell(text, word))];
    }
    let table = match Table::new(text, &lines(text)) {
        Ok(table) => table,
        Err(error) => return vec![Err(error)],
    };
    let rows = table.rows();
    let mut readings = Vec::from_iter(under_size(text, &rows, hints));
    let is_uneven = matches!(&rows[..], [first, second, ..] if first.len() != second.len());
    if readings.is_empty() || !is_uneven {
        readings.extend(as_written(text, &rows, !text.contains('/'), hints));
    }
    if let Some(column) = wide_gap(text, &rows) {
        let remark =
            format!("the rows are read as one board, across the gap after column {column}");
        readings.iter_mut().flatten().for_each(|it| it.notes.remarks.push(Message::new(&remark)));
    }
    readings.extend(other(&rows).map(Ok));
    readings.extend(in_groups(text, &rows));
    readings
}

/// The rows of a text, however they end.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let lines: Vec<_> = text.split(['\n', '/']).filter(|row| !is_blank(row)).collect();
    if let [line] = lines[..] { split_line(line).unwrap_or(lines) } else { lines }
}

/// The column after which every row has far more space than elsewhere, as two boards side by side do.
fn wide_gap(text: &str, rows: &[Row<'_, '_>]) -> Option<usize> {
    let first = rows.first().filter(|first| rows.len() > 1 && first.len() > 3)?;
    let gap = |row: Row<'_, '_>, at: usize| {
        let end = |word: &str| text::offset(text, word) + word.len();
        let gap = text.get(end(row.get(at - 1)?)..text::offset(text, row.get(at)?))?;
        is_blank(gap).then_some(gap.len())
    };
    let is_wide =
        |row: Row<'_, '_>, at| gap(row, 1).is_some_and(|usual| gap(row, at) > Some(usual + 1));
    (2..first.len() - 1).find(|&at| rows.iter().all(|row| is_wide(row, at)))
}

/// The rows as they stand, and as one column, since `11/10` may be either above ten states.
fn as_written<'a>(
    text: &'a str,
    rows: &[Row<'_, 'a>],
    may_be_flat: bool,
    hints: &Hints,
) -> Readings<'a> {
    let plain = read_cells(text, rows, has_bare_rows(rows, hints), None).map(|mut cells| {
        cells.is_flat = may_be_flat && cells.size.rows == 1;
        cells.into()
    });
    let is_cell = |row: &Row<'_, '_>| row[0].len() <= 1 || hints.is_long_state(row[0]);
    let is_column = hints.has_long_states()
        && rows.iter().all(|row| row.len() == 1)
        && (hints.sizes.contains(&Size::new(rows.len(), 1)) || rows.iter().all(is_cell));
    let column = is_column.then(|| read_cells(text, rows, false, None).map(Reading::from));
    column.into_iter().chain([plain]).collect()
}

/// The reading in which the first numbers give the size: the side, or the rows and the columns.
fn under_size<'a>(
    text: &'a str,
    rows: &[Row<'_, 'a>],
    hints: &Hints,
) -> Option<Result<Reading<'a>>> {
    let [first, second, ..] = rows else { return None };
    let written = first.iter().rposition(|word| !word.is_empty())? + 1;
    let number =
        |index: usize| first[index].parse().ok().filter(|_| !first[index].starts_with('0'));
    let (mut body, count) =
        (rows[1..].to_vec(), rows[1..].iter().map(|row| row.len()).sum::<usize>());
    let side = side(first[0]);
    let size = match (written, side) {
        (1, Some(side)) if is_side(first[0], side, second) || count == side * side => {
            Size::new(side, side)
        }
        (_, Some(side)) if (first.len(), second.len(), rows.len()) == (side + 1, side, side) => {
            body.insert(0, &first[1..]);
            Size::new(side, side)
        }
        (2, _) => Size::new(number(0)?, number(1)?),
        _ => return None,
    };
    // The cells may run on, in lines of any length, if they are just enough.
    let is_rows = body.len() == size.rows && body.iter().all(|row| row.len() == size.columns);
    let runs_on = count == size.cells()
        && !is_rows
        && (body.len() == 1 || body.len() != size.columns || written == 1);
    let all;
    if runs_on {
        all = body.concat();
        body = vec![&all];
    }
    let is_bare = !runs_on && has_bare_rows(&body, hints);
    let mut cells = match read_cells(text, &body, is_bare, Some(size.columns)) {
        Ok(cells) => cells,
        Err(error) => return (second.len() != first.len() || written == 1).then_some(Err(error)),
    };
    let is_plain_too = first.len() == second.len() && !is_bare;
    if cells.size.rows == 1 && cells.cells.len() == size.cells() {
        cells.size = size;
    } else if cells.size != size && cells.size != size.transposed() {
        let says = if written == 2 { "line says" } else { "number says" };
        let cause = format!("the first {says} {size}, but the board is {}", cells.size);
        let error = text::placed(Error::of(Shape, cause), text, first[0]);
        return (!is_plain_too && (written != 2 || !is_bare || cells.size.columns > 2))
            .then_some(Err(error));
    }
    let is_printed = text.contains('/') || hints.has_long_states();
    let odds = match written {
        _ if cells.size.rows == 1 && cells.size.columns <= 2 => return None,
        2 if is_plain_too && is_printed => Odds::Possible,
        _ if runs_on && is_plain_too => Odds::Possible,
        2 => Odds::Likely,
        _ if is_plain_too => Odds::Likely,
        _ => return Some(Ok(cells.into())),
    };
    let remark = format!("the first line is read as the size, {}", cells.size);
    Some(Ok(Reading::from(cells).assuming(odds, remark)))
}

/// The reading of one line whose words are rows, as in `1b2 345 678`.
fn in_groups<'a>(text: &'a str, rows: &[Row<'_, 'a>]) -> Option<Result<Reading<'a>>> {
    let [words @ [first, _, ..]] = rows else { return None };
    let width = first.chars().count();
    let is_group = |word: &&str| word.chars().count() == width && Cell::from_name(word).is_none();
    let groups: Vec<_> =
        (width > 1 && words.iter().all(is_group)).then(|| words.chunks(1))?.collect();
    let odds = if text.contains(char::is_alphanumeric) { Odds::Remote } else { Odds::Evident };
    let cells = read_cells(text, &groups, true, None).ok()?;
    Some(Ok(Reading::from(cells).assuming(odds, "each group of marks or digits is read as a row")))
}

/// Whether `line` is one or two numbers that could give a board's size.
pub(super) fn is_size(line: &str) -> bool {
    let is_number =
        |word: &str| word.len() <= 4 && !word.starts_with('0') && word.parse::<u16>().is_ok();
    line.len() < 64
        && (side(line).is_some() || words(line).count() == 2 && words(line).all(is_number))
}

/// The size that `line` gives, if the `next` shows that it is no row.
pub(super) fn stated_size(line: &str, next: &str, hints: &Hints) -> Option<Size> {
    let numbers: Vec<usize> = words(line).filter_map(|word| word.parse().ok()).collect();
    let row: Vec<_> = words(next).collect();
    let width = if let [bare] = row[..] { bare.chars().count() } else { row.len() };
    match numbers[..] {
        [_] if matches!(row[..], [word] if hints.is_long_state(word)) => None,
        [side] => is_side(text::trim(line), side, &row).then(|| Size::new(side, side)),
        [_, _] if width == 2 => None,
        [rows, columns] if width == columns || width == rows * columns => {
            Some(Size::new(rows, columns))
        }
        [columns, rows] => (width == columns).then(|| Size::new(rows, columns)),
        _ => None,
    }
}

/// Whether `line` has real words. Two letters are not enough, as they may be a pair of marks.
pub(super) fn is_prose(line: &str) -> bool {
    let (mut letters, mut count, mut has_word) = ([' '; 3], 0, false);
    let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    // `on` and `off` are cells only among themselves: `All off` is a title.
    let is_title = words.clone().any(|word| word.len() > 1 && Cell::from_name(word).is_none());
    for word in words {
        if Cell::from_name(word).is_some() && !(is_title && word.len() <= 3) {
            continue;
        }
        has_word |= word.chars().nth(1).is_some();
        for letter in word.chars().flat_map(char::to_lowercase) {
            if count < 3 && !letters.contains(&letter) {
                (letters[count], count) = (letter, count + 1);
            }
        }
        if has_word && count == 3 {
            return true;
        }
    }
    false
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

/// The readings of `rows`, which are slices of `text`.
pub(super) fn read_rows<'a>(text: &'a str, rows: &[&'a str], hints: &Hints) -> Readings<'a> {
    Table::new(text, rows)
        .map_or_else(|e| vec![Err(e)], |t| as_written(text, &t.rows(), false, hints))
}

/// Reads `rows` in which `12` is always twelve, never two cells.
pub(super) fn read_items<'a>(text: &'a str, rows: &[&'a str]) -> Result<Cells<'a>> {
    read_cells(text, &Table::new(text, rows)?.rows(), false, None)
}

/// The cells of one line taken alone.
pub(super) fn line_cells(line: &str, hints: &Hints) -> Option<Vec<Cell>> {
    let words = Table::new(line, &[line]).ok()?.words;
    let is_group =
        |word: &&str| word.len() == words[0].len() && word.len() > 2 && !word.contains(['.', ',']);
    let is_groups = words.len() <= 16
        && !hints.has_long_states()
        && words.iter().all(is_group)
        && Cell::from_name(words[0]).is_none()
        && (words.len() == words[0].len()
            || hints.sizes.iter().any(|size| size.rows == words.len()));
    let mut cells: Vec<_> = match words.len() == 1 || is_groups {
        true => words.iter().flat_map(|word| word.chars()).map(Cell::from_char).collect(),
        false => words.iter().map(|word| Cell::from_any_word(word)).collect::<Option<_>>()?,
    };
    // A separator after the last cell is more likely than a second blank.
    let has_blank = |cells: &[Cell]| cells.iter().any(|cell| cell.tile() == Some(0));
    if cells.split_last().is_some_and(|(&last, rest)| last == Cell::Empty && has_blank(rest)) {
        cells.pop();
    }
    Some(cells)
}

/// The number on a line that could give a board's side.
pub(super) fn side(line: &str) -> Option<usize> {
    let word = line.trim_matches(is_padding);
    let is_plain = word.len() <= 4 && word.starts_with(|c| matches!(c, '1'..='9'));
    is_plain.then(|| word.parse().ok().filter(|&side| side >= 2))?
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, '|' | ';' | ',' | '\t')
}

/// Whether `c` is never part of a cell.
pub(super) fn is_padding(c: char) -> bool {
    c < '0' && (is_space(c) || matches!(c, ',' | '\t' | '"' | '\'')) || matches!(c, ';' | '|' | '`')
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
        let is_cell = row.contains(|c: char| c.is_ascii_digit()) || Cell::from_word(row).is_some();
        !is_cell && words(row).any(|word| word.chars().nth(1).is_some())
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
    line.chars().all(|c| is_box(c) || is_space(c) || c == '|') && line.chars().any(is_box)
}

/// Whether `line` could be a border typed in ASCII. It could as well be a row of `+` and `-`.
pub(super) fn is_typed_rule(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '+' | '-' | '=' | '|' | ':' | ' '))
        && ["--", "==", "+-+"].iter().any(|run| line.contains(run))
}

/// The separator between cells, if it is more than space.
fn separator(rows: &[&str]) -> Option<char> {
    let has =
        |separator: &char| rows.iter().any(|row| row.as_bytes().contains(&(*separator as u8)));
    let mut candidates = SEPARATORS.into_iter().filter(has);
    let is_inner =
        |&separator: &char| rows.iter().any(|row| row.trim_matches(is_padding).contains(separator));
    // A tab between two cells outranks commas, which are then decimal points.
    let is_tabbed = |row: &&str| {
        let is_joint = |w: &[u8]| w[1] == b'\t' && w[0].is_ascii_digit() && w[2].is_ascii_digit();
        row.as_bytes().windows(3).any(is_joint)
    };
    match candidates.clone().find(is_inner) {
        Some(',') if rows.iter().any(is_tabbed) => Some('\t'),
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

/// The words of a grid.
pub(super) struct Table<'a> {
    words: Vec<&'a str>,
    /// Where each row ends among the words.
    ends: Vec<usize>,
}

impl<'a> Table<'a> {
    pub(super) fn new(text: &'a str, rows: &[&'a str]) -> Result<Self> {
        let separator = separator(rows);
        let has_decimal_comma = separator.is_some_and(|separator| separator != ',');
        let is_framed = separator == Some('|') && rows.iter().all(|row| unframed(row).is_some());
        let mut words = Vec::with_capacity((text.len() / 2 + 1).min(64));
        let mut ends = Vec::with_capacity(rows.len());
        for &row in rows {
            let row = if is_framed { unframed(row).unwrap_or(row) } else { row };
            let (mut start, mut field_start, mut before_field) = (0, 0, words.len());
            // All padding is ASCII, so bytes will do. A last separator closes the last field.
            for (at, c) in row.bytes().map(char::from).chain([separator.unwrap_or(' ')]).enumerate()
            {
                if !is_padding(c) || has_decimal_comma && c == ',' {
                    continue;
                }
                words.extend((start < at).then(|| &row[start..at]));
                start = at + 1;
                if Some(c) == separator || at == row.len() {
                    words.extend(
                        (words.len() == before_field).then(|| &row[field_start..field_start]),
                    );
                    (field_start, before_field) = (start, words.len());
                }
                check_limit(words.len())?;
            }
            ends.push(words.len());
        }
        Ok(Self { words, ends })
    }

    pub(super) fn rows(&self) -> Vec<Row<'_, 'a>> {
        let mut start = 0;
        self.ends.iter().map(|&end| &self.words[std::mem::replace(&mut start, end)..end]).collect()
    }
}

/// Whether a row of one word has a cell for each character.
pub(super) fn has_bare_rows(rows: &[Row<'_, '_>], hints: &Hints) -> bool {
    let spaced = || rows.iter().filter(|row| row.len() > 1);
    if spaced().next().is_some() {
        let is_short = |word: &&str| word.chars().nth(1).is_none();
        return spaced().count() < rows.len()
            && !hints.has_long_states()
            && spaced().copied().flatten().all(is_short);
    }
    let is_spelled =
        |row: &Row<'_, '_>| row[0].ends_with(".0") || Cell::from_name(row[0]).is_some();
    let is_tiles = || {
        let cells: Option<Vec<_>> = rows.iter().map(|row| Cell::from_word(row[0])).collect();
        cells.is_some_and(|cells| cells::odd_cell(&cells).is_some())
    };
    !(rows.iter().all(is_spelled) || rows.len() > 10 && is_tiles())
}

/// Reads rows that must be equally long. If they are not, one of the `stated` length is right.
pub(super) fn read_cells<'a>(
    text: &'a str,
    rows: &[Row<'_, 'a>],
    has_bare_rows: bool,
    stated: Option<usize>,
) -> Result<Cells<'a>> {
    let count =
        if has_bare_rows { text.len().min(1024) } else { rows.iter().map(|row| row.len()).sum() };
    let (mut cells, mut offsets) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let (mut first, has_digits) = (None, text.bytes().any(|byte| byte.is_ascii_digit()));
    for (index, &words) in rows.iter().enumerate() {
        let row_start = cells.len();
        for &word in words {
            let start = text::offset(text, word);
            let is_bare = has_bare_rows && words.len() == 1 && !word.is_empty();
            let is_marks = || !has_digits && !word.contains(|c: char| c.is_ascii_alphanumeric());
            let cell = match word.as_bytes() {
                _ if is_bare => None,
                [digit @ b'0'..=b'9'] => Some(Cell::Number((digit - b'0').into())),
                _ if is_marks() => Cell::from_word(word),
                _ => Some(Cell::from_any_word(word).ok_or_else(|| not_a_cell(text, word))?),
            };
            if let Some(cell) = cell {
                cells.push(cell);
                offsets.push(start as u32);
                continue;
            }
            for (at, c) in word.char_indices() {
                cells.push(Cell::from_char(c));
                offsets.push((start + at) as u32);
                check_limit(cells.len())?;
            }
        }
        let count = cells.len() - row_start;
        let first = *first.get_or_insert(count);
        if count != first {
            let is_stray = |word: &&&str| word.len() > 3 && Cell::from_word(word).is_none();
            if let Some(word) =
                rows[0].iter().chain(words).find(is_stray).filter(|_| !has_bare_rows && has_digits)
            {
                return Err(not_a_cell(text, word));
            }
            let (row, error) = match stated {
                Some(side) if side == count => {
                    (0, cells::ragged(0, first, "the size given is", side))
                }
                Some(side) if side == first => {
                    (index, cells::ragged(index, count, "the size given is", side))
                }
                _ => (index, cells::ragged(index, count, "row 1 has", first)),
            };
            let error = error.reworded(|cause| format!("{cause}{}", gap_advice(rows, &cells)));
            let length = |row: &Row<'_, '_>| match row {
                [bare] if has_bare_rows => bare.chars().count(),
                words => words.len(),
            };
            let error = cells::with_hex_advice(error, &Vec::from_iter(rows.iter().map(length)));
            return Err(text::placed(error, text, rows[row][0]));
        }
    }
    match first {
        None | Some(0) => Err(Error::of(Missing, "the board has no cells")),
        Some(columns) => Ok(Cells::placed(Size::new(rows.len(), columns), cells, text, offsets)),
    }
}

/// What to do about uneven rows, if a cell may have been left as space.
fn gap_advice(rows: &[Row<'_, '_>], read: &[Cell]) -> &'static str {
    let words = rows.iter().copied().flatten().map(|word| Cell::from_word(word));
    let all: Option<Vec<_>> = words.chain([Some(Cell::Gap)]).collect();
    let is_count = |word: &str| word.len() <= 2 && word.parse::<u8>().is_ok();
    if matches!(rows, [[word], _, _, ..] if is_count(word) && read.get(word.len() + 2).is_some()) {
        ": if the first line counts the boards, leave it out"
    } else if all.is_some_and(|all| cells::is_permutation(&all)) {
        ": write the blank as 0 or _"
    } else if read.iter().all(|cell| !matches!(cell, Cell::Number(2..) | Cell::Word(_))) {
        ": write _ for a hole"
    } else {
        ""
    }
}

/// Whether `word` gives the side of the board that begins with `next_row`, or is itself a row.
fn is_side(word: &str, side: usize, next_row: &[&str]) -> bool {
    match next_row {
        [bare] => bare.len() != word.len() && [side, side * side].contains(&bare.len()),
        spaced => spaced.len() != word.len(),
    }
}

fn unframed(row: &str) -> Option<&str> {
    text::trim(row).strip_prefix('|')?.strip_suffix('|')
}

fn check_limit(cells: usize) -> Result<()> {
    if cells <= limits::TEXT_CELLS {
        return Ok(());
    }
    let limit = limits::TEXT_CELLS;
    Err(Error::of(Limit, format!("the board is over the limit of {limit} cells for this notation")))
}
