//! From cells to the tiles of a slide board.

use super::merge::{Layer, Settings, unused};
use crate::base::ErrorKind::{Ambiguous, Setting, Syntax, Tiles};
use crate::base::{Error, Message, Remedy, Result, Size};
use crate::notations::cells::{self, Cell, Cells};
use crate::notations::reading::{Content, Notes};
use crate::notations::tiles;
use crate::slide::tiles::misplaced_tile;
use crate::slide::{Goal, Puzzle};

/// `may_be_flip` if only the look of the cells says that they slide.
pub(super) fn board(
    content: Content<'_>,
    settings: &Settings<'_>,
    notes: &mut Notes,
    may_be_flip: bool,
) -> Result<Puzzle> {
    let mut cells = trimmed_cells(content, settings.blank)?;
    notes.remarks.extend(number_letters(&mut cells));
    let Size { rows, columns } = cells.size;
    // One tile a line is one line stood on end.
    let is_column =
        columns == 1 && rows > 1 && settings.shape(rows).is_some_and(|size| size.rows > 1);
    let mut puzzle = || {
        if cells.is_flat || is_column || rows == 1 && settings.size_layer == Layer::Request {
            cells.size = Size::new(1, cells.cells.len());
            shape_line(settings, &mut cells, notes)?;
        } else if let (1, [], Some(square)) = (columns, settings.sizes, cells::square(rows)) {
            let remedy = Remedy::give("size").value(square).purpose("if they fill a square");
            notes
                .remarks
                .push(Message::new("the tiles are read as one column").with_remedy(remedy));
        }
        let remark = name_blank(&mut cells, settings.blank, !notes.has_zero_blank);
        notes.remarks.extend(remark);
        checked(&cells)
    };
    puzzle().map_err(|error| advised(error, &cells, may_be_flip, !settings.is_own_board))
}

pub(super) fn goal(content: Content<'_>, size: Size, blank: Option<Cell>) -> Result<Goal> {
    let mut cells = trimmed_cells(content, blank)?;
    number_letters(&mut cells);
    if cells.is_flat || cells.size.columns == 1 && size.rows > 1 {
        cells.reshape(size)?;
    }
    cells::check_goal_size(cells.size, size)?;
    let blank = blank.filter(|blank| cells.cells.contains(blank));
    name_blank(&mut cells, blank, true);
    let is_open = cells.cells.iter().filter(|cell| !matches!(cell, Cell::Number(1..))).count() > 2;
    if is_open {
        return Err(Error::of(
            Tiles,
            "several cells are blank, but the board has one blank: write ? for any tile",
        ));
    }
    Ok(Goal::Board(checked(&cells)?.tiles().to_vec()))
}

/// Counts letters on from 9, as in `9 A B C`, if they are then just the tiles that are missing.
fn number_letters(cells: &mut Cells<'_>) -> Option<Message> {
    let count = cells.cells.len() as u32;
    let number = |cell: &Cell| match cell {
        Cell::Mark(letter) => letter.to_digit(count).map_or(*cell, Cell::Number),
        _ => *cell,
    };
    if !(12..=33).contains(&count) || cells.cells.iter().all(|cell| number(cell) == *cell) {
        return None;
    }
    let tiles: Vec<_> = cells.cells.iter().map(number).collect();
    let has_two_digits = cells.cells.iter().any(|cell| matches!(cell, Cell::Number(10..)));
    (!has_two_digits && cells::is_permutation(&tiles)).then(|| {
        cells.cells = tiles;
        Message::new("the letters are read as tiles: A is 10, B is 11, and so on")
    })
}

/// Writes the blank as 0. It is the cell that is `given`. Or else, if we `may_guess`, it is the one
/// that is left when every tile is there: another mark, or the next number after the tiles.
fn name_blank(cells: &mut Cells<'_>, given: Option<Cell>, may_guess: bool) -> Option<Message> {
    let cells = &mut cells.cells;
    if let Some(given) = given {
        let Some(blank) = cells.iter_mut().find(|cell| **cell == given) else {
            return Some(unused(
                "blank",
                &format!("the board has no '{given}'"),
                "for boards that have it",
            ));
        };
        *blank = Cell::Gap;
        return None;
    }
    if !may_guess || cells.iter().any(|cell| cell.tile() == Some(0)) {
        return None;
    }
    let is_blank = |cell: Cell| cell.tile().is_none_or(|tile| tile as usize == cells.len());
    let odd = cells::odd_cell(cells).filter(|&odd| is_blank(cells[odd]))?;
    Some(Message::new(match std::mem::replace(&mut cells[odd], Cell::Gap) {
        Cell::Number(highest) => format!("the highest number, {highest}, is taken for the blank"),
        mark => format!("'{mark}' is taken for the blank"),
    }))
}

/// Adds what else the user may have meant by cells that are no slide board.
fn advised(error: Error, cells: &Cells<'_>, may_be_flip: bool, is_text: bool) -> Error {
    let from = |least: usize| {
        let is_large = move |cell: &&Cell| matches!(cell, Cell::Number(n) if *n as usize >= least);
        cells.cells.iter().filter(is_large)
    };
    let odd = cells::odd_cell(&cells.cells).map(|odd| cells.cells[odd]);
    if may_be_flip && from(5).next().is_none() {
        error.with_remedy(Remedy::give("states").purpose("if it is a flip board"))
    } else if cells.cells.iter().filter(|&&cell| tiles::is_name(cell)).count() * 2
        > cells.cells.len()
    {
        error.with_remedy(Remedy::give("goal").purpose("as a board, if the tiles have names"))
    } else if !matches!(error.kind(), Tiles | Syntax) {
        error
    } else if let Some(odd) =
        odd.filter(|odd| odd.tile().is_none_or(|n| n as usize >= cells.cells.len()))
    {
        error.with_remedy(Remedy::give("blank").value(odd).purpose("if that is the blank"))
    } else if is_text && error.kind() == Tiles && from(cells.cells.len()).nth(1).is_some() {
        let place = error.line().zip(error.column());
        let error = error
            .reworded(|cause| format!("{cause} (rows may be missing: an empty line ends a board)"));
        place.into_iter().fold(error, |error, (line, column)| error.at(line, column))
    } else {
        error
    }
}

/// The cells without the empty rows and columns that a spreadsheet adds: they cannot be blanks.
fn trimmed_cells(content: Content<'_>, blank: Option<Cell>) -> Result<Cells<'_>> {
    let Content::Cells(mut cells) = content else {
        return Err(Error::of(Setting, "this is a flip board, not a slide one"));
    };
    let empty = cells.cells.iter().filter(|&&cell| cell == Cell::Empty).count();
    let has_blank = || {
        let is_blank =
            |&cell: &Cell| !matches!(cell, Cell::Number(1..) | Cell::Empty) || Some(cell) == blank;
        cells.cells.iter().any(is_blank)
            || cells.is_flat && cells::square(cells.cells.len() - 1).is_some()
    };
    if empty < cells.cells.len() && (empty > 1 || empty == 1 && has_blank()) {
        cells.trim();
    }
    Ok(cells)
}

/// Gives a line of tiles its shape, and drops the board's number from before them.
fn shape_line(settings: &Settings<'_>, cells: &mut Cells<'_>, notes: &mut Notes) -> Result<()> {
    let shape = |count: usize| match settings.shape(count) {
        Some(size) => Some(size).filter(|size| size.cells() == count),
        None => cells::square(count),
    };
    let count = cells.cells.len();
    if shape(count).is_none() && shape(count - 1).is_some_and(|size| size.cells() >= 6) {
        // Ten different tiles may be a 2x5 board, but seventeen are Korf's sixteenth line.
        let is_prime = || (2..=count.isqrt()).all(|factor| !count.is_multiple_of(factor));
        let is_given = !settings.sizes.is_empty();
        let has_number =
            notes.is_numbered || is_given || is_prime() || cells::odd_cell(&cells.cells).is_none();
        if has_number && matches!(cells.cells[0], Cell::Number(_)) {
            let remark =
                format!("the first number, {}, is taken for the board's own", cells.cells[0]);
            notes.remarks.push(Message::new(remark));
            cells.remove_column(0);
        }
    }
    let count = cells.cells.len();
    match settings.shape(count).or_else(|| cells::square(count)) {
        Some(size) => cells.reshape(size),
        None if cells::odd_cell(&cells.cells).is_none() && !cells::is_permutation(&cells.cells) => {
            let cause = "this line is not the tiles of one board: end each row with '/', and give each board a line of its own";
            Err(Error::of(Ambiguous, cause))
        }
        None => {
            let rows = (1..=count.isqrt()).rfind(|&rows| count.is_multiple_of(rows)).unwrap_or(1);
            let size = Size::new(rows, count / rows);
            let error = Error::of(Ambiguous, format!("{count} tiles in one line make no square"));
            Err(error.with_remedy(Remedy::give("size").value(size).value(size.transposed())))
        }
    }
}

fn checked(cells: &Cells<'_>) -> Result<Puzzle> {
    if let Some(index) = cells.cells.iter().position(|cell| cell.tile().is_none()) {
        return Err(cells.not_a_cell(index));
    }
    let tiles = || cells.cells.iter().map(|cell| cell.tile().unwrap_or(0)).collect::<Vec<_>>();
    Puzzle::new(cells.size, tiles()).map_err(|error| match misplaced_tile(&tiles()) {
        Some(cell) => cells.error_at(cell, Tiles, error.cause()),
        None => error,
    })
}
