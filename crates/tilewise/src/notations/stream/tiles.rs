//! Tells rows of named tiles from titles, and walls from comments, by the lines round them.

use std::io::BufRead;

use super::line::{Kind, Line};
use super::lines::Lines;
use super::looks::{MOST_ROWS, are_alike, are_named, cells_of, is_board, is_walled};
use crate::notations::cells::{self, Cell};
use crate::notations::grid;
use crate::notations::reading::Hints;
use crate::notations::tiles::{ANY, WALL, is_name};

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
    // No header repeats a word, nor has capitals out of their order.
    let is_tile = |cell: &Cell| is_name(*cell) && !cells::is_missing(&cell.to_string());
    let names = Vec::from_iter(rows[0].iter().copied().filter(is_tile));
    let is_repeated = |name: &Cell| rows.iter().flatten().filter(|&cell| cell == name).count() > 1;
    let is_capital = |cell: &Cell| matches!(cell, Cell::Mark('A'..='Z'));
    let is_no_header = names.iter().any(is_repeated)
        || rows[0].iter().all(is_capital) && !names.iter().map(Cell::to_string).is_sorted();
    let is_spaced = grid::words(first.whole()).nth(1).is_some() && first.kind != Kind::Comment;
    let is_mixed = is_spaced && is_no_header && below().any(|cell| cell.tile() > Some(1));
    let hinted = &lines.hints.tiles;
    let is_known = rows[0].iter().any(|&cell| cell != WALL && hinted.contains(&cell))
        || rows[0].contains(&WALL)
            && hinted.contains(&WALL)
            && rows.iter().flatten().any(|cell| is_tile(cell) && hinted.contains(cell));
    let is_board = is_known || is_mixed || goes_on && are_named(&rows);
    (is_board && rows.len() > 1 && rows[0].len() > 1).then_some(rows.len() - 1)
}

/// Whether a line with the goal's names is the next row under `last`.
pub(super) fn goes_on(last: &str, line: &Line, hints: &Hints) -> bool {
    let may_be_row = hints.tiles.iter().any(|&cell| is_name(cell))
        && is_open(line)
        && are_alike(last, line.whole());
    let cells = may_be_row.then(|| cells_of(line.whole())).flatten();
    cells.is_some_and(|cells| cells.iter().any(|cell| hints.tiles.contains(cell)))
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
    cells_of(first.or(lines.seen(0))?.uncut.as_ref()?).filter(|row| is_walled(row))?;
    let has_walls =
        |line: &Line| line.uncut.as_deref().and_then(cells_of).is_some_and(|row| is_walled(&row));
    let is_row = |line: &Line| is_open(line) && (line.kind == Kind::Row || has_walls(line));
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
    let is_known = lines.hints.tiles.contains(&WALL);
    Some(if !is_known && (is_whole || is_board(&cut)) {
        Walls::Comments
    } else {
        Walls::Rows(count)
    })
}
