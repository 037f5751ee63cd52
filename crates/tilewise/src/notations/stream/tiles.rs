//! Tells rows of named tiles from titles, and walls from comments, by the lines round them.

use std::io::BufRead;

use super::line::{Kind, Line};
use super::lines::Lines;
use super::looks::{MOST_ROWS, are_named, cells_of, is_board, is_walled};
use crate::notations::grid;

/// Whether `line`, read with its walls, is the next row under `rows`. One `#` before a number is a
/// title, if the rows are a board already.
pub(super) fn goes_on(rows: &str, last: &str, line: &Line) -> bool {
    let Some(uncut) = &line.uncut else { return false };
    let width = grid::side(rows).unwrap_or_else(|| grid::words(last).count());
    let is_title = uncut.trim_start().rfind('#') == Some(0) && is_board(rows.lines());
    grid::words(uncut).count() == width
        && !is_title
        && (last.contains('#') || !is_board(rows.lines().chain([&*line.text])))
}

/// How many lines after `first` make a board of names with it, or one with walls that is no board
/// if they are taken for comments.
pub(super) fn rows_below(lines: &mut Lines<impl BufRead>, first: &Line) -> Option<usize> {
    let is_open = |line: &Line| {
        matches!(line.kind, Kind::Row | Kind::Words | Kind::Comment) && line.role.is_none()
    };
    let is_odd =
        first.uncut.is_some() || !first.is_numeric && first.text.contains(char::is_alphabetic);
    let mut rows = vec![(is_odd && is_open(first)).then(|| cells_of(first.whole()))??];
    while let Some(row) = lines.peek(rows.len() - 1, true).filter(|line| is_open(line)) {
        match cells_of(row.whole()).filter(|row| row.len() == rows[0].len()) {
            Some(row) if rows.len() < MOST_ROWS => rows.push(row),
            _ => break,
        }
    }
    let below = (0..rows.len() - 1).filter_map(|at| lines.seen(at));
    let cut =
        [first].into_iter().chain(below).filter(|line| !line.text.trim_start().starts_with('#'));
    let has_tile = rows.iter().flatten().any(|cell| cell.tile() > Some(1));
    let has_walls = first.uncut.is_some() && has_tile && is_walled(&rows.concat());
    let is_whole = are_named(&rows) || has_walls && !is_board(cut.map(|line| &*line.text));
    (is_whole && rows.len() > 1 && rows[0].len() > 1).then_some(rows.len() - 1)
}
