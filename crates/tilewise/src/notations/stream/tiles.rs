//! Tells rows of named tiles from titles, and walls from comments, by the lines round them.

use std::io::BufRead;

use super::line::{Kind, Line};
use super::lines::Lines;
use super::looks::{MOST_ROWS, are_alike, are_named, cells_of, is_board, is_walled};
use crate::notations::cells::Cell;
use crate::notations::grid;
use crate::notations::tiles::{ANY, is_name};

fn is_open(line: &Line) -> bool {
    matches!(line.kind, Kind::Row | Kind::Words | Kind::Comment) && line.role.is_none()
}

/// How many lines after `first` make a board of names with it.
pub(super) fn named(lines: &mut Lines<impl BufRead>, first: &Line) -> Option<usize> {
    let has_letter = !first.is_numeric && first.text.contains(char::is_alphabetic);
    let may_begin = is_open(first) && (has_letter || first.uncut.is_some());
    let mut rows = vec![may_begin.then(|| cells_of(first.whole()))??];
    while rows.len() < MOST_ROWS
        && let Some(row) = lines.peek(rows.len() - 1, true).filter(|line| is_open(line))
        && are_alike(first.whole(), row.whole())
        && let Some(cells) = cells_of(row.whole())
    {
        rows.push(cells);
    }
    // A title may be as wide as the lights under it.
    let below = || rows[1..].iter().flatten().copied();
    let is_light = |cell| matches!(cell, Cell::Mark(mark) if "xobwXOBW".contains(mark) || "←↑→↓○●".contains(mark));
    let has_hole =
        below().any(|cell| cell == Cell::Gap) && !first.text.contains(char::is_lowercase);
    let goes_on = below().any(|cell| cell == ANY || is_name(cell) && (has_hole || !is_light(cell)));
    (goes_on && rows[0].len() > 1 && are_named(&rows)).then_some(rows.len() - 1)
}

/// What some lines are that could be rows with walls.
pub(super) enum Walls {
    /// So many lines of the stream complete the board.
    Rows(usize),
    /// They make a board without what follows each `#`, so that is a comment.
    Comments,
}

/// Judges the rows `above`, the `first` line if it has been taken, and the lines that follow.
pub(super) fn walled(
    lines: &mut Lines<impl BufRead>,
    above: &str,
    first: Option<&Line>,
) -> Option<Walls> {
    first.or(lines.seen(0))?.uncut.as_ref()?;
    let is_row = |line: &Line| is_open(line) && (line.kind == Kind::Row || line.uncut.is_some());
    let count = (0..MOST_ROWS).find(|&at| !lines.peek(at, true).is_some_and(is_row))?;
    let below = Vec::from_iter(first.into_iter().chain((0..count).filter_map(|at| lines.seen(at))));
    let above = above.lines().filter(|row| !grid::is_blank(row)).take(MOST_ROWS + 1);
    let mut above = Vec::from_iter(above);
    if above.first().is_some_and(|row| {
        grid::side(row) == below.first().map(|row| grid::words(row.whole()).count())
    }) {
        above.remove(0);
    }
    let rows = Vec::from_iter(above.iter().copied().chain(below.iter().map(|line| line.whole())));
    let is_even = above.len() <= MOST_ROWS && rows.iter().all(|row| are_alike(rows[0], row));
    let cells =
        is_even.then(|| rows.iter().map(|row| cells_of(row)).collect::<Option<Vec<_>>>())??;
    let (highest, cells) =
        (cells.iter().flatten().filter_map(|cell| cell.tile()).max()?, cells.concat());
    (rows.len() > 1 && (2..cells.len()).contains(&(highest as usize)) && is_walled(&cells))
        .then_some(())?;

    // A comment may stand inside a board, or head the next one.
    let (mut cut, mut is_whole) = (above, false);
    for line in below {
        match line.kind == Kind::Comment || line.may_be_comment() {
            true => is_whole |= is_board(&cut),
            false => cut.push(&line.text),
        }
    }
    Some(if is_whole || is_board(&cut) { Walls::Comments } else { Walls::Rows(count) })
}
