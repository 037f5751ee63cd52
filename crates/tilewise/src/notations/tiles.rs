//! Cells as the tiles of a slide board that may have names, walls and open cells, and back.

use super::cells::Cell;
use super::reading::Board;
use super::{grid, text};
use crate::base::ErrorKind::Tiles;
use crate::base::{Error, Result, SharedSort, Size};
use crate::slide::tiles::FIRST_NAME;
use crate::slide::{Goal, Puzzle};

pub(crate) const WALL: Cell = Cell::Mark('#');
pub(crate) const ANY: Cell = Cell::Mark('?');

/// A hint names so many kinds of tile, from among so many cells.
const MOST_HINTED: usize = 64;
const MOST_HINTING: usize = 1 << 12;

/// Whether a cell is a tile with a name, whatever stands round it.
pub(crate) fn is_name(cell: Cell) -> bool {
    cell.tile().is_none() && cell != WALL && cell != ANY
}

/// The first few different cells that are names, walls or open.
pub(crate) fn unusual(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut kinds = Vec::new();
    for cell in cells.filter(|cell| cell.tile().is_none()) {
        kinds.extend((kinds.len() < MOST_HINTED && !kinds.contains(&cell)).then_some(cell));
    }
    kinds
}

/// The same of a goal that has not been read, if it has a blank or an open cell, as lights seldom do.
pub(crate) fn hinted_by(goal: &Board) -> Vec<Cell> {
    let cells = match goal {
        Board::Cells { cells, .. } => cells.iter().copied().take(MOST_HINTING).collect(),
        Board::Text(text) | Board::Rows(text)
            if text.contains(|c: char| c.is_alphabetic() || "#?".contains(c)) =>
        {
            let rows = text[..text.floor_char_boundary(MOST_HINTING)].split(['\n', '/']);
            let row = |row| match Vec::from_iter(grid::words(row))[..] {
                [bare] => bare.chars().map(Cell::from_char).collect(),
                ref words => {
                    Vec::from_iter(words.iter().filter_map(|word| Cell::from_any_word(word)))
                }
            };
            rows.flat_map(row).collect()
        }
        _ => Vec::new(),
    };
    let has_blank =
        cells.iter().any(|&cell| matches!(cell, Cell::Number(0) | Cell::Gap | Cell::Empty | ANY));
    // Among several lines, `#` may start a comment.
    let has_lines = matches!(goal, Board::Text(text) if text.trim().contains('\n'));
    unusual(cells.into_iter().filter(|&cell| has_blank && !(has_lines && cell == WALL)))
}

/// Checks a `board` and its goal, which is cells or has a name. `blank` is a further mark for one.
pub(crate) fn puzzle(
    size: Size,
    board: &[Cell],
    goal: Result<&[Cell], Goal>,
    blank: Option<Cell>,
) -> Result<Puzzle> {
    // X is a letter like any other, if something else is the blank.
    let is_x = |cell| matches!(cell, Cell::Mark('x' | 'X'));
    let is_plain_blank = |cell: Cell| Some(cell) == blank || cell.tile() == Some(0) && !is_x(cell);
    let has_blank = board.iter().any(|&cell| is_plain_blank(cell));
    let is_blank = |cell| is_plain_blank(cell) || !has_blank && is_x(cell);
    let is_named = |&&cell: &&Cell| !is_blank(cell) && (is_name(cell) || is_x(cell));
    let mut names = Vec::from_iter(board.iter().filter(is_named).map(Cell::to_string));
    names.shared_sort();
    names.dedup();
    names.iter().try_for_each(|name| check_name(name))?;
    let code = |&cell: &Cell| match cell {
        _ if is_blank(cell) => Ok(0),
        WALL => Ok(Puzzle::WALL),
        ANY => Ok(Puzzle::ANY),
        Cell::Number(number) if number < FIRST_NAME => Ok(number),
        Cell::Number(number) => Err(Error::of(Tiles, format!("{number} is too large for a tile"))),
        name => match names.binary_search(&name.to_string()) {
            Ok(place) => Ok(FIRST_NAME + place as u32),
            Err(_) => {
                let name = text::quoted(&name.to_string());
                let cause =
                    format!("the goal has {name}, but the board lacks it (write ? for any tile)");
                Err(Error::of(Tiles, cause))
            }
        },
    };
    let codes = |cells: &[Cell]| cells.iter().map(code).collect::<Result<Vec<_>>>();
    let (tiles, goal) = (codes(board)?, goal.map_or_else(Ok, |goal| codes(goal).map(Goal::Board))?);
    Puzzle::arranged(size, tiles, names, goal)
}

/// A name must read back as itself from every notation.
fn check_name(name: &str) -> Result<()> {
    let is_letter = |c: char| {
        c.is_ascii_alphanumeric() || !c.is_ascii() && text::is_printable(c) && !"←↑→↓".contains(c)
    };
    let cause = match name {
        _ if name.ends_with("...") => "is too long for a tile's name, which has up to 7 bytes",
        _ if name.chars().all(is_letter) && text::plainly(name) == name => return Ok(()),
        _ => "cannot be a tile's name, which is letters and digits",
    };
    Err(Error::of(Tiles, format!("{} {cause}", text::quoted(name))))
}

/// The cells for `codes` of the puzzle's board or goal.
pub(crate) fn cells(puzzle: &Puzzle, codes: &[u32]) -> Vec<Cell> {
    let cell = |&code: &u32| match code {
        ..FIRST_NAME => Cell::Number(code),
        _ => Cell::from_any_word(&puzzle.label(code)).unwrap_or(ANY),
    };
    codes.iter().map(cell).collect()
}
