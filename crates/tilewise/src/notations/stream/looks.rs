//! Whether some text looks like rows of named tiles, or of tiles among walls.

use crate::notations::cells::{self, Cell};
use crate::notations::grid;
use crate::notations::tiles::{ANY, WALL, is_name};

/// Boards of these kinds are recognised by so many rows, and by lines of up to so many bytes.
pub(super) const MOST_ROWS: usize = 250;
const MOST_BYTES: usize = 1 << 12;

/// The words of a row, with an empty one for each empty cell of a spreadsheet.
fn fields(row: &str) -> Option<Vec<&str>> {
    let Some(separator) = row.chars().find(|&c| matches!(c, ',' | ';' | '\t')) else {
        return Some(grid::words(row).collect());
    };
    let field = |field| {
        let mut words = grid::words(field);
        Some(words.next().unwrap_or_default()).filter(|_| words.next().is_none())
    };
    row.split(separator).map(field).collect()
}

/// The cells of `row`, if it may be one of a slide board: short words, or a run of capitals.
pub(super) fn cells_of(row: &str) -> Option<Vec<Cell>> {
    let is_plain = |c: char| c.is_alphanumeric() || !c.is_ascii() || "_#?.".contains(c);
    let words = fields(row)?;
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
    let rows = Vec::from_iter(line.trim().trim_end_matches('/').split('/'));
    let cells = rows.iter().map(|row| cells_of(row).filter(|_| are_alike(rows[0], row)));
    let Some(rows) = cells.collect::<Option<Vec<_>>>() else { return false };
    let cells = rows.concat();
    let has_gap = cells.contains(&Cell::Gap) || cells.contains(&ANY);
    let has_blank = has_gap || cells.len() >= 6 && cells.contains(&Cell::Number(0));
    let is_mixed = has_blank && rows[0].len() > 1 && line.trim().contains([' ', ',']);
    are_named(&rows) || rows.len() > 1 && (is_walled(&cells) || is_mixed)
}

pub(super) fn is_walled(cells: &[Cell]) -> bool {
    cells.contains(&WALL)
        && cells.iter().all(|&cell| cell == WALL || cell == ANY || cell.tile().is_some())
}

/// Whether `line` may be a row with walls, though it has what may be a comment. Words after a wall
/// are tiles only if walls `are_known`.
pub(super) fn may_be_walled(line: &str, are_known: bool) -> bool {
    line.contains('#')
        && grid::words(line).nth(1).is_some()
        && cells_of(line).is_some_and(|row| are_known || is_walled(&row))
}

/// Whether two rows have as many cells, which are parted in the same way.
pub(super) fn are_alike(row: &str, other: &str) -> bool {
    let shape = |row: &str| match fields(row).map_or(0, |fields| fields.len()) {
        1 => (None, grid::words(row).flat_map(str::chars).count()),
        words => (Some(row.chars().find(|&c| grid::is_separator(c))), words),
    };
    shape(row) == shape(other)
}

/// Whether the `rows` are an ordinary board.
pub(super) fn is_board(rows: &[&str]) -> bool {
    let cells = rows.iter().map(|row| cells_of(row)).collect::<Option<Vec<_>>>();
    cells.is_some_and(|rows| {
        rows.len() > 1
            && rows.iter().all(|row| row.len() == rows[0].len())
            && cells::odd_cell(&rows.concat()).is_some()
    })
}
