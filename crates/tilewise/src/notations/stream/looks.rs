//! Whether some text looks like rows of named tiles, or of tiles among walls.

use crate::notations::cells::{self, Cell};
use crate::notations::grid;
use crate::notations::tiles::{ANY, WALL, is_name};

/// Boards of these kinds are recognised by so many rows, and by lines of up to so many bytes.
pub(super) const MOST_ROWS: usize = 250;
const MOST_BYTES: usize = 1 << 12;

/// The cells of `row`, if it may be one of a slide board: short words, or a run of capitals.
pub(super) fn cells_of(row: &str) -> Option<Vec<Cell>> {
    let is_plain = |c: char| c.is_alphanumeric() || !c.is_ascii() || "_#?.".contains(c);
    let words = Vec::from_iter(grid::words(row));
    (row.len() <= MOST_BYTES && words.iter().all(|word| word.chars().all(is_plain)))
        .then_some(())?;
    match words[..] {
        [] => None,
        [bare] if bare.contains(char::is_uppercase) && bare.contains(char::is_lowercase) => None,
        [bare] => Some(bare.chars().map(Cell::from_char).collect()),
        _ => words.into_iter().map(Cell::from_any_word).collect(),
    }
}

/// Whether even `rows` are mostly names, of which lights have no more than two, and have a blank.
pub(super) fn are_named(rows: &[Vec<Cell>]) -> bool {
    let cells = || rows.iter().flatten().copied();
    let mut kinds = Vec::new();
    for name in cells().filter(|&cell| is_name(cell) || cell == ANY) {
        kinds.extend((kinds.len() < 3 && !kinds.contains(&name)).then_some(name));
    }
    let numbers = cells().filter(|cell| matches!(cell, Cell::Number(_))).count();
    let has_blank = cells().any(|cell| cell.tile() == Some(0) || cell == ANY);
    kinds.len() == 3 && has_blank && 2 * numbers < cells().count()
}

/// Whether `line` is a whole board of names or with walls, whose rows end in `/`.
pub(super) fn is_whole(line: &str) -> bool {
    if !line.contains('/') || !line.contains(|c: char| c == '#' || c.is_alphabetic()) {
        return false;
    }
    let rows = line.trim().trim_end_matches('/').split('/').map(cells_of);
    let Some(rows) = rows.collect::<Option<Vec<_>>>() else { return false };
    rows.iter().all(|row| row.len() == rows[0].len())
        && (are_named(&rows) || rows.len() > 1 && is_walled(&rows.concat()))
}

pub(super) fn is_walled(cells: &[Cell]) -> bool {
    cells.contains(&WALL)
        && cells.iter().all(|&cell| cell == WALL || cell == ANY || cell.tile().is_some())
}

/// Whether `line` may be a row of numbers and walls, though it has what may be a comment.
pub(super) fn may_be_walled(line: &str) -> bool {
    line.contains('#')
        && grid::words(line).nth(1).is_some()
        && cells_of(line).is_some_and(|row| is_walled(&row))
}

/// Whether the `rows` are even, and have every tile once.
pub(super) fn is_board<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let rows = rows.filter(|row| !grid::is_blank(row)).take(MOST_ROWS).map(cells_of);
    let Some(rows) = rows.collect::<Option<Vec<_>>>() else { return false };
    let is_whole = |rows: &[Vec<Cell>]| {
        rows.len() > 1
            && rows.iter().all(|row| row.len() == rows[0].len())
            && cells::is_permutation(&rows.concat())
    };
    is_whole(&rows) || rows.len() > 2 && rows[0].len() == 1 && is_whole(&rows[1..])
}
