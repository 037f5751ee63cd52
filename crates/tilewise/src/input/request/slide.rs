//! From a draft to a slide puzzle.

use super::Family;
use super::resolve::Resolver;
use super::values::Goal;
use crate::base::{Error, Result, Size};
use crate::notations::cells::{self, Cell, Cells};
use crate::notations::detect::{Content, Draft};
use crate::slide::puzzle::misplaced_tile;
use crate::slide::{self, Puzzle};

pub(super) fn build(resolver: &Resolver<'_>, draft: Draft<'_>) -> Result<Puzzle> {
    let layers = resolver.layers;
    let mut cells = trimmed_cells(draft.content)?;
    let may_be_flip = resolver.hints.family.or(draft.family).is_none();
    let advice = advice(&cells, may_be_flip, layers.own.board.is_none());
    let with_advice = |error: Error| {
        let advised = Error::new(format!("{}{advice}", error.cause()));
        let Some((line, column)) = error.line().zip(error.column()) else { return advised };
        advised.at(line, column)
    };
    if cells.is_flat || cells.size.rows == 1 && layers.own.size.is_some() {
        shape_line(resolver, &mut cells, draft.is_numbered).map_err(with_advice)?;
    }
    let puzzle = checked(&cells).map_err(with_advice)?;
    layers.check_size(cells.size)?;
    let metric = layers.find(|request| request.rules.metric).or(draft.implied.metric);
    let goal = goal(resolver, cells.size, draft.implied.goal)?;
    Ok(puzzle.with_goal(goal)?.with_metric(metric.unwrap_or_default()))
}

/// What else the user may have meant, should the cells prove to be no slide board.
fn advice(cells: &Cells<'_>, may_be_flip: bool, is_text: bool) -> &'static str {
    let from = |least: usize| {
        let is_large = move |cell: &&Cell| matches!(cell, Cell::Number(n) if *n as usize >= least);
        cells.cells.iter().filter(is_large)
    };
    if may_be_flip && from(5).next().is_none() {
        " (a flip board needs --states)"
    } else if is_text && from(cells.cells.len()).nth(1).is_some() {
        " (rows may be missing: an empty line ends a board)"
    } else {
        ""
    }
}

pub(super) fn goal(
    resolver: &Resolver<'_>,
    size: Size,
    implied: Option<Goal>,
) -> Result<slide::Goal> {
    let named = |goal: &Goal| match goal {
        Goal::Slide(goal) => Some(goal.clone()),
        _ => None,
    };
    let board = |draft: Draft<'_>| {
        let mut cells = trimmed_cells(draft.content)?;
        if cells.is_flat {
            cells.reshape(size)?;
        }
        super::resolve::check_goal_size(cells.size, size)?;
        Ok(slide::Goal::Board(checked(&cells)?.tiles().to_vec()))
    };
    let given = resolver.goal(Family::Slide, named, board)?;
    Ok(given.or_else(|| implied.as_ref().and_then(named)).unwrap_or_default())
}

/// The cells without the empty rows and columns that a spreadsheet adds: they cannot be blanks.
fn trimmed_cells(content: Content<'_>) -> Result<Cells<'_>> {
    let Content::Cells(mut cells) = content else {
        return Err(Error::new("this is a flip board, not a slide one"));
    };
    let blanks = cells.cells.iter().filter(|cell| cell.tile() == Some(0)).count();
    if blanks > 1 && cells.cells.iter().any(|&cell| cell != Cell::Empty) {
        let is_written = |row: &[Cell]| row.iter().any(|&cell| cell != Cell::Empty);
        let rows: Vec<_> = cells.cells.chunks(cells.size.columns).map(is_written).collect();
        // An empty column among the others has lost its tiles.
        let (_, columns) = cells.written_span();
        cells.retain(&rows, &columns);
    }
    Ok(cells)
}

/// Gives a line of tiles its shape, and drops the board's number from before them.
fn shape_line(resolver: &Resolver<'_>, cells: &mut Cells<'_>, is_numbered: bool) -> Result<()> {
    let shape = |count: usize| match resolver.layers.shape(count) {
        Some(size) => Some(size).filter(|size| size.cells() == count),
        None => cells::square(count),
    };
    let count = cells.cells.len();
    if shape(count).is_none() && shape(count - 1).is_some_and(|size| size.cells() >= 6) {
        // Ten different tiles may be a 2x5 board, but seventeen are Korf's sixteenth line.
        let is_prime = || (2..=count.isqrt()).all(|factor| !count.is_multiple_of(factor));
        let is_given = !resolver.layers.sizes().is_empty();
        let has_number =
            is_numbered || is_given || is_prime() || !cells::is_permutation(&cells.cells);
        if has_number && matches!(cells.cells[0], Cell::Number(_)) {
            cells.remove_column(0);
        }
    }
    let count = cells.cells.len();
    match resolver.layers.shape(count).or_else(|| cells::square(count)) {
        Some(size) => cells.reshape(size),
        None => {
            let rows = (1..=count.isqrt()).rfind(|&rows| count.is_multiple_of(rows)).unwrap_or(1);
            Err(Error::new(format!(
                "{count} tiles in one line make no square: give --size ROWSxCOLUMNS, such as {}",
                Size::new(rows, count / rows)
            )))
        }
    }
}

fn checked(cells: &Cells<'_>) -> Result<Puzzle> {
    let tiles = || {
        let tile = |(index, cell): (usize, &Cell)| match (cell.tile(), cell) {
            (None, Cell::Mark(mark)) => {
                Err(cells.error_at(index, format!("'{mark}' is not a tile")))
            }
            (tile, _) => Ok(tile.unwrap_or(0)),
        };
        cells.cells.iter().enumerate().map(tile).collect::<Result<Vec<_>>>()
    };
    Puzzle::new(cells.size, tiles()?).map_err(|error| {
        match tiles().ok().and_then(|tiles| misplaced_tile(&tiles)) {
            Some(cell) => cells.error_at(cell, error.cause()),
            None => error,
        }
    })
}
