//! Puzzles to text and back.

use std::fmt;
use std::str::FromStr;

use super::entry::Entry;
use super::keys::{Kind, Request};
use crate::base::ErrorKind::{Other, Setting};
use crate::base::{Error, Result};
use crate::flip::{self, Grid};
use crate::notations::cells::Cell;
use crate::notations::graph::Graph;
use crate::notations::reading::{Board, Goal, Rules, Wiring};
use crate::notations::{self, Notation};
use crate::puzzle::{Family, Puzzle};
use crate::slide;

/// Writes `puzzle` in `notation`, without a final line end.
///
/// JSON and the short ID hold every setting. The others hold the board, and only such settings as
/// they fix: they fail where that would make it another puzzle.
///
/// ```
/// use tilewise::notation::{Notation, write};
///
/// let puzzle = "4 1 2/5 0 3".parse()?;
/// assert_eq!(write(&puzzle, Notation::Tatham)?, "3x2:4,1,2,5,0,3");
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn write(puzzle: &Puzzle, notation: Notation) -> Result<String> {
    match notation {
        Notation::Json => serde_json::to_string(&Request::from(puzzle))
            .map_err(|error| Error::of(Other, error.to_string())),
        _ => notations::write(puzzle, notation),
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads exactly one board in any notation.
    fn from_str(text: &str) -> Result<Self> {
        Request::new().with_board(text).entry().puzzle
    }
}

impl fmt::Display for Puzzle {
    /// Writes one line that parses to the same puzzle: rows joined by `/` if they say everything,
    /// and otherwise a request in JSON.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = write(self, Notation::Grid).map(|rows| rows.replace('\n', "/")).ok();
        let text = rows.filter(|rows| rows.parse().as_ref() == Ok(self));
        f.write_str(&text.or_else(|| write(self, Notation::Json).ok()).ok_or(fmt::Error)?)
    }
}

/// Gives a family's own puzzle the text of a [`Puzzle`].
macro_rules! as_text {
    ($family:ident, $variant:ident) => {
        impl FromStr for $family::Puzzle {
            type Err = Error;

            /// Reads exactly one board of this family.
            fn from_str(text: &str) -> Result<Self> {
                match Request::new().with_puzzle(Family::$variant).with_board(text).entry().puzzle?
                {
                    Puzzle::$variant(puzzle) => Ok(puzzle),
                    other => {
                        Err(Error::of(Setting, format!("this is a {} board", Family::of(&other))))
                    }
                }
            }
        }

        impl fmt::Display for $family::Puzzle {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Puzzle::$variant(self.clone()).fmt(f)
            }
        }
    };
}

as_text!(flip, Flip);
as_text!(slide, Slide);

impl Entry {
    /// The request that gives back this puzzle, with the `id`, solution and reading that came with it.
    pub fn request(&self) -> Result<Request> {
        let request = Request::from(self.puzzle.as_ref().map_err(Error::clone)?);
        let (id, solution, reading) =
            (self.id.clone(), self.solution.clone(), self.reading.clone());
        Ok(Request { id, solution, reading, moves_as: self.moves_as, ..request })
    }
}

impl From<&Puzzle> for Request {
    /// The request that gives back `puzzle`, with every setting spelled out.
    fn from(puzzle: &Puzzle) -> Self {
        let (board, rules) = match puzzle {
            Puzzle::Flip(puzzle) => describe_flip(puzzle),
            Puzzle::Slide(puzzle) => describe_slide(puzzle),
        };
        let puzzle = Some(Kind::Family(Family::of(puzzle)));
        Self { puzzle, board: Some(board), rules, ..Self::EMPTY }
    }
}

fn describe_slide(puzzle: &slide::Puzzle) -> (Board, Rules) {
    let board = |tiles: &[u32]| Board::Cells {
        size: puzzle.size(),
        cells: notations::tiles::cells(puzzle, tiles),
        is_flat: false,
    };
    let goal = match puzzle.goal() {
        slide::Goal::Board(tiles) => Goal::Board(board(tiles)),
        named => Goal::Slide(named.clone()),
    };
    let rules = Rules { goal: Some(goal), metric: Some(puzzle.metric()), ..Rules::default() };
    (board(puzzle.tiles()), rules)
}

fn describe_flip(puzzle: &flip::Puzzle) -> (Board, Rules) {
    let size = puzzle.size();
    let board = |grid: &Grid| {
        let row = |row| {
            let cells = grid.row(row).enumerate().take(puzzle.row_length(row));
            cells.map(move |(column, value)| (!puzzle.is_hole(row, column)).then_some(value))
        };
        if puzzle.states() > 10 {
            let cell = |value: Option<u8>| value.map_or(Cell::Gap, |v| Cell::Number(v.into()));
            let rows = (0..size.rows).map(|at| row(at).map(cell));
            return match puzzle.layout() {
                flip::Layout::Hex => Board::Uneven(rows.map(Vec::from_iter).collect()),
                _ => Board::Cells { size, cells: rows.flatten().collect(), is_flat: false },
            };
        }
        let mut rows = String::with_capacity(size.cells() + size.rows);
        for at in 0..size.rows {
            rows.extend(row(at).map(|value| value.map_or('_', |value| char::from(b'0' + value))));
            rows.push('\n');
        }
        Board::Rows(rows)
    };
    let goal = match puzzle.goal() {
        flip::Goal::Board(grid) => Goal::Board(board(grid)),
        named => Goal::Flip(named.clone()),
    };
    let buttons = || Wiring::Buttons(puzzle.buttons().unwrap_or_default().to_vec());
    let rules = Rules {
        goal: Some(goal),
        wiring: Some(puzzle.rule().map_or_else(buttons, Wiring::Rule)),
        wrap: puzzle.rule().map(|_| puzzle.wrap()),
        states: Some(puzzle.states()),
        metric: None,
        layout: Some(puzzle.layout()).filter(|&layout| layout != flip::Layout::Square),
        graph: puzzle.edges().map(|edges| Graph::new(edges).into()),
    };
    (board(puzzle.board()), rules)
}
