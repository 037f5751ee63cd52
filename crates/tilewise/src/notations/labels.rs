//! Tables whose first row or column is labels, as pandas, R and spreadsheets write them.
//!
//! A header of words is a title, and never comes here. It only shows, by its corner, whether the
//! first column is an index.

use super::cells::{self, Cell};
use super::grid::{self, Row, Table};
use super::reading::{Hints, Odds, Reading};

/// What the corner above an index is called, if anything.
const CORNERS: [&str; 7] = ["", "#", "id", "index", "no", "row", "unnamed:"];

/// Whether `words` count up from 0, 1 or A.
fn counts<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let value = |word: &str| match word.trim_end_matches([':', '.', ')']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter & 31)),
        digits => str::from_utf8(digits).ok()?.parse().ok(),
    };
    let mut values = words.map(value).peekable();
    let first = values.peek().copied().flatten().filter(|&first| first <= 1);
    first.is_some_and(|first| (first..).zip(values).all(|(place, value)| value == Some(place)))
}

fn is_name(word: &str) -> bool {
    word.contains(char::is_alphabetic)
        && Cell::from_word(word).is_none()
        && !cells::is_missing(word)
}

/// The names in the line above a table, if it may be a header and not a title.
fn header(caption: &str) -> Vec<&str> {
    let names = Table::new(caption, &[caption]).map(|table| table.rows()[0].to_vec());
    let is_short = |name: &&str| {
        name.starts_with(char::is_alphabetic)
            && (name.len() == 1 || name.ends_with(|c: char| c.is_ascii_digit()))
    };
    let is_header = |names: &Vec<&str>| {
        names.len() > 1
            && !caption.starts_with("# ")
            && (caption.contains(grid::is_separator) || names[1..].iter().all(is_short))
    };
    names.ok().filter(is_header).unwrap_or_default()
}

/// Whether `names` are for all but the first of `width` columns.
fn has_corner(names: &[&str], width: usize) -> bool {
    let Some(first) = names.first() else { return false };
    let is_corner = CORNERS.iter().any(|corner| corner.eq_ignore_ascii_case(first));
    let is_short = |name: &&str| name.len() == 1 || name.ends_with(|c: char| c.is_ascii_digit());
    names.len() >= width && is_corner && names[1..width].iter().all(|name| !name.is_empty())
        || names.len() + 1 == width && names.iter().all(is_short)
}

/// The reading without a header, an index, or a last column of notes, if there seem to be any.
pub(super) fn read<'a>(
    text: &'a str,
    rows: &[Row<'_, 'a>],
    caption: &str,
    hints: &Hints,
) -> Option<Reading<'a>> {
    let is_written = |row: &Row<'_, '_>| row.iter().any(|word| !word.is_empty());
    let rows = &rows[rows.iter().position(is_written)?..=rows.iter().rposition(is_written)?];
    let [first, second, ..] = rows else { return None };
    let is_empty =
        |at: &usize| rows.iter().all(|row| row.get(*at).is_none_or(|word| word.is_empty()));
    let left = (0..second.len()).take_while(is_empty).count();
    let right = second.len() - (left..second.len()).rev().take_while(is_empty).count();
    let (top, width) = (first.get(left..right.min(first.len()))?, right - left);
    if width < 2 || rows[1..].iter().any(|row| row.len() != second.len()) {
        return None;
    }
    let names = |words: &[&str]| words.len() > 1 && counts(words.iter().copied());
    let column =
        |rows: &[Row<'_, 'a>], at: usize| rows.iter().map(|row| row[at]).collect::<Vec<_>>();
    let is_index = |rows: &[Row<'_, 'a>]| {
        let index = rows.iter().map(|row| row[left]);
        rows.len() > 1 && (counts(index.clone()) || index.clone().all(is_name))
    };
    let is_short = first.len() + 1 == second.len();
    let is_cornered =
        top.first().is_some_and(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    let header = header(caption);
    let has_both = header.len() != width
        && (is_short && names(top) || is_cornered && names(&top[1..]))
        && is_index(&rows[1..]);
    if !has_both && first.len() != second.len() {
        return None;
    }
    // As in `Level,A,B,C`, where each row repeats the level's number.
    let is_keyed = header.len() == width
        && is_name(header[0])
        && !header[0].contains(|c: char| c.is_ascii_digit())
        && names(&header[1..])
        && (is_index(rows) || rows.iter().all(|row| row[left] == top[0]));
    let is_sure_index = !has_both
        && (is_keyed || is_index(rows) && (is_name(top[0]) || has_corner(&header, width)));
    let has_header = has_both || !is_sure_index && rows.len() > 2 && names(top);
    let has_index = has_both || is_sure_index || !has_header && width > 2 && is_index(rows);
    let has_notes = !caption.is_empty()
        && is_name(second[right - 1])
        && column(&rows[1..], right - 1).into_iter().all(is_name);
    if !has_header && !has_index && !has_notes {
        return None;
    }
    let columns = left + usize::from(has_index)..right - usize::from(has_notes);
    let body: Vec<_> =
        rows[usize::from(has_header)..].iter().map(|row| &row[columns.clone()]).collect();
    let words = || body.iter().copied().flatten();
    let is_sure = has_both
        || is_sure_index
        || has_notes
        || top[0].starts_with(char::is_alphabetic) && width > 2;
    // Tiles often begin by counting up, but then the 1 does not come again.
    let is_tile = |word: &&str| word.parse().is_ok_and(|number: u32| number >= hints.state_limit());
    if columns.is_empty()
        || !is_sure
            && !words().any(|word| matches!(*word, "1" | "1.0" | "1,0"))
            && words().any(is_tile)
    {
        return None;
    }
    let labels = if has_header { width } else { rows.len() };
    let odds = match () {
        _ if is_sure => Odds::Likely,
        // More likely a square board whose states were not given.
        _ if rows.len() == width => return None,
        _ if labels <= 2 => Odds::Remote,
        _ if body.len() == columns.len() && text.contains([',', ';', '\t', '|']) => Odds::Likely,
        _ => Odds::Possible,
    };
    let mut reading = Reading::from(grid::read_cells(text, &body, false, None).ok()?).assuming(
        odds,
        match (has_header, has_index) {
            (true, true) => "the first row and the first column are read as labels",
            (true, false) => "the first row is read as labels",
            (false, true) => "the first column is read as labels",
            (false, false) => "the last column is read as notes",
        },
    );
    reading.odds = if has_both || is_sure_index { Odds::Evident } else { reading.odds };
    Some(reading)
}
