//! From cells to a slide board that has names, alike tiles, several blanks, walls or open cells.
//!
//! Only a wall, or a goal that is given as a board, opens this way. So a mistyped board of the
//! ordinary kind stays an error.

use super::merge::Settings;
use super::rest::with_goal;
use crate::base::ErrorKind::Syntax;
use crate::base::{Error, Message, Remedy, Result, SharedSort, Size};
use crate::notations::cells::{self, Cell, Cells};
use crate::notations::reading::{Content, Goal, Hints, Notes, Reading, Readings};
use crate::notations::tiles::{self, ANY, WALL, is_name};
use crate::notations::{role, text};
use crate::puzzle::Family;
use crate::slide::{self, Puzzle};

/// Copies of the readings that may be such a board, those that assume least first.
pub(super) fn readings<'a>(
    readings: &Readings<'a>,
    settings: &Settings<'_>,
    hints: &Hints,
) -> Vec<(Cells<'a>, Notes)> {
    let is_drawn = |goal: Option<&Goal>| matches!(goal, Some(Goal::Board(_)));
    let has_goal = settings.has_goal_board();
    let has_lights = hints.states.is_some() || settings.lit.is_some() || settings.graph.is_some();
    let copy = |Reading { content, family, notes, .. }: &Reading<'a>| {
        let Content::Cells(cells) = content else { return None };
        let may_slide = [hints.family, *family].iter().all(|&it| it != Some(Family::Flip))
            && (hints.family.or(*family).is_some() || !has_lights);
        let is_open = has_goal || is_drawn(notes.implied.goal.as_ref()) || notes.is_general;
        (may_slide && (is_open || has_walls_or_names(&cells.cells)))
            .then(|| (cells.clone(), notes.clone()))
    };
    let mut copies = Vec::from_iter(readings.iter().flatten().filter_map(copy));
    copies.shared_sort_by_key(|(_, notes)| notes.remarks.len());
    copies
}

/// Names need a goal, but the error should say so.
fn has_walls_or_names(cells: &[Cell]) -> bool {
    let has_tile = || cells.iter().any(|&cell| cell.tile() > Some(0) || is_name(cell));
    let names = cells.iter().filter(|&&cell| is_name(cell)).count();
    cells.contains(&WALL) && has_tile()
        || 2 * names > cells.len()
            && kinds(cells, is_name) == 3
            && cells.iter().any(|cell| cell.tile() == Some(0))
}

/// With an error comes whether the cells look meant to be such a board.
pub(super) fn puzzle(
    mut board: Cells<'_>,
    settings: &Settings<'_>,
    remarks: &mut Vec<Message>,
) -> Result<Puzzle, (Error, bool)> {
    // Empty cells are the blanks, unless those are written.
    if board.cells.iter().any(|&cell| cell != Cell::Empty && cell.tile() == Some(0)) {
        board.trim();
    }
    let count = board.cells.len();
    if let Some(size) = settings.shape(count).or(cells::square(count)).filter(|_| board.is_flat) {
        board.reshape(size).map_err(|error| (error, false))?;
    }
    let (size, goal) =
        (board.size, goal(board.size, settings, tiles::unusual(board.cells.iter().copied())));
    let drawn = goal.as_ref().ok().and_then(|goal| goal.as_deref().ok());
    let (is_meant, is_numbers) = (is_meant(&board.cells, drawn), kinds(&board.cells, is_name) == 0);
    let checked = || {
        let goal = goal?;
        let puzzle = tiles::puzzle(
            size,
            &board.cells,
            goal.as_deref().map_err(Clone::clone),
            settings.blank,
        )?;
        let puzzle = puzzle.with_metric(settings.metric);
        settings.check_size(size, remarks)?;
        Ok(puzzle)
    };
    let puzzle = checked().map_err(|error| (error, is_meant))?;
    puzzle.check_metric().map_err(|error| (error, true))?;
    if is_numbers
        && settings.family.is_none()
        && puzzle.has_alike_tiles()
        && settings.goals[3].1.is_none()
    {
        let remedy = Remedy::give("states").purpose("if they are lights");
        remarks.push(Message::new("equal numbers are read as alike tiles").with_remedy(remedy));
    }
    Ok(puzzle)
}

/// The strongest goal for tiles: its cells, or else the one that has a name. `tiles` are the
/// unusual ones on the board.
fn goal(
    size: Size,
    settings: &Settings<'_>,
    mut tiles: Vec<Cell>,
) -> Result<Result<Vec<Cell>, slide::Goal>> {
    let board = match settings
        .goals
        .iter()
        .filter_map(|&(_, goal)| goal)
        .find(|goal| !matches!(goal, Goal::Flip(_)))
    {
        Some(Goal::Board(board)) => board,
        Some(Goal::Slide(named)) => return Ok(Err(named.clone())),
        _ => return Ok(Err(slide::Goal::default())),
    };
    let fitted = |reading: Result<Reading<'_>>| {
        let Content::Cells(mut cells) = reading?.content else {
            return Err(Error::of(Syntax, "this is a flip board, not a slide one"));
        };
        if cells.size.cells() > size.cells() && cells.cells.iter().any(|&cell| cell != Cell::Empty)
        {
            cells.trim();
        }
        if cells.is_flat {
            cells.reshape(size)?;
        }
        cells::check_goal_size(cells.size, size).map(|()| cells.cells)
    };
    tiles.extend(tiles::hinted_by(board).into_iter().filter(|&cell| cell == ANY));
    let hints = Hints { tiles, family: Some(Family::Slide), ..Hints::default() };
    with_goal(board, &hints, |readings| {
        let first_whole = readings
            .into_iter()
            .map(fitted)
            .reduce(|a, b| if a.is_err() && b.is_ok() { b } else { a });
        first_whole.unwrap_or_else(|| Err(Error::of(Syntax, "there is no board")))
    })
    .map(Ok)
}

/// The remark on a line above a board with a drawn goal, if that could be a row of names.
pub(super) fn doubtful_title(caption: &str, puzzle: &crate::puzzle::Puzzle) -> Option<Message> {
    let crate::puzzle::Puzzle::Slide(puzzle) = puzzle else { return None };
    let words = || caption.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty());
    let is_row = words().count() == puzzle.size().columns
        && words().all(|word| word.chars().all(char::is_alphabetic));
    (is_row && matches!(puzzle.goal(), slide::Goal::Board(_)) && role::of(caption).is_none()).then(
        || {
            Message::new(format!(
                "{} is read as a title; if it is a row, end each row with '/'",
                text::quoted(caption)
            ))
        },
    )
}

/// How many different cells pass the `test`, counted up to three.
fn kinds(cells: &[Cell], test: impl Fn(Cell) -> bool) -> usize {
    let mut kinds = Vec::new();
    for &cell in cells {
        kinds.extend((kinds.len() < 3 && test(cell) && !kinds.contains(&cell)).then_some(cell));
    }
    kinds.len()
}

/// Whether more speaks for such a board than for lights or for a slip among ordinary tiles.
fn is_meant(board: &[Cell], goal: Option<&[Cell]>) -> bool {
    let is_tile = |cell: Cell| is_name(cell) || cell.tile() > Some(0);
    let has_blank = board.iter().any(|cell| cell.tile() == Some(0));
    let is_odd = |cells: &[Cell]| !cells::is_permutation(cells) && cells::odd_cell(cells).is_none();
    let has_walls = has_blank && board.contains(&WALL);
    let words = board.iter().filter(|cell| matches!(cell, Cell::Word(_))).count();
    has_blank && goal.is_some() && words > 1
        || kinds(board, is_tile) == 3
            && (has_walls
                || kinds(board, is_name) == 3
                || goal.is_some_and(|goal| goal.contains(&ANY) || is_odd(goal) && is_odd(board)))
}

/// The board that is at a goal which is given alone, if there is such a goal. Where that leaves
/// cells open, the tiles are those from 1 up.
pub(super) fn template(size: Size, settings: &Settings<'_>) -> Option<Result<Puzzle>> {
    let goal = goal(size, settings, Vec::new()).ok()?.ok()?;
    // Such marks more likely stand for any tile than for several blanks.
    let is_marked = |cell: &&Cell| matches!(cell, Cell::Mark('*' | '.' | '-'));
    if goal.iter().filter(is_marked).count() > 1 {
        return None;
    }
    let mut board = goal.clone();
    if goal.contains(&ANY) {
        let mut numbers = (0..).map(Cell::Number);
        let open = board.iter_mut().filter(|cell| **cell != WALL);
        open.for_each(|cell| *cell = numbers.next().unwrap_or(ANY));
    }
    let puzzle = tiles::puzzle(size, &board, Ok(&goal), settings.blank).map_err(|error| {
        let remedy = Remedy::give("board").purpose("to say which tiles there are");
        if goal.contains(&ANY) { error.with_remedy(remedy) } else { error }
    });
    Some(puzzle.and_then(|puzzle| {
        let puzzle = puzzle.with_tiles(puzzle.solved_tiles())?.with_metric(settings.metric);
        puzzle.check_metric().map(|()| puzzle)
    }))
}
