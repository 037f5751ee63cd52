//! An array of boards to arrays of lengths and best moves, with no Python object for any board.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use tilewise::flip::{Grid, Layout};
use tilewise::slide::Metric;
use tilewise::{Error, Family, Move, Outcome, Puzzle, Report, Request, Result, Size};

use crate::errors::invalid_in;
use crate::settings::{self, Settings};
use crate::work::{self, Question};

const UNSOLVABLE: i64 = -1;
const UNPROVED: i64 = -2;

/// Boards of one shape, whose cells are numbers of one or four bytes in the machine's order.
struct Array<'a> {
    bytes: &'a [u8],
    cell_bytes: usize,
    /// None if each board is one flat list.
    rows: Option<usize>,
    columns: usize,
}

impl Array<'_> {
    fn board_bytes(&self) -> usize {
        self.rows.unwrap_or(1) * self.columns * self.cell_bytes
    }

    fn len(&self) -> usize {
        self.bytes.len().checked_div(self.board_bytes()).unwrap_or(0)
    }

    fn raw(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.board_bytes()..][..self.board_bytes()]
    }

    fn cells(&self, index: usize) -> Vec<u32> {
        match self.cell_bytes {
            1 => self.raw(index).iter().copied().map(u32::from).collect(),
            _ => self.raw(index).as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect(),
        }
    }

    /// Reads a board as any request is read.
    fn read(&self, index: usize, family: Option<Family>, flags: &Request) -> Result<Puzzle> {
        let cells = self.cells(index);
        let board = match self.rows {
            Some(_) => json!(cells.chunks(self.columns).collect::<Vec<_>>()),
            None => json!(cells),
        };
        settings::request(&json!({ "board": board, "puzzle": family }).to_string())?.resolve(flags)
    }
}

/// An array whose first board has told the family and the rules of all.
struct Boards<'a> {
    array: Array<'a>,
    flags: &'a Request,
    first: Puzzle,
    /// Whether the numbers are the cells' own, as they are without a preset, `lit` or `first_state`.
    is_literal: bool,
}

impl Boards<'_> {
    fn get(&self, index: usize) -> Result<Puzzle> {
        let family = self.flags.family().is_none().then(|| Family::of(&self.first));
        match self.is_literal.then(|| self.like_first(index)) {
            Some(Some(puzzle)) => Ok(puzzle),
            _ => self.array.read(index, family, self.flags),
        }
    }

    /// A shortcut for boards that are plainly good. The reader judges the others.
    fn like_first(&self, index: usize) -> Option<Puzzle> {
        match &self.first {
            Puzzle::Slide(first) if first.is_ordinary() => {
                first.with_tiles(self.array.cells(index)).ok().map(Puzzle::from)
            }
            Puzzle::Flip(first)
                if self.array.cell_bytes == 1 && first.layout() == Layout::Square =>
            {
                let grid = Grid::from_values(first.size(), self.array.raw(index).to_vec()).ok()?;
                first.with_board(grid).ok().map(Puzzle::from)
            }
            _ => None,
        }
    }
}

/// The proved length of each board as an `i64`, or a negative mark; and if `best` moves are asked
/// for, a byte for each of a board's moves, with the shape of those. There is at least one board.
#[pyfunction]
pub(crate) fn lengths<'py>(
    py: Python<'py>,
    bytes: &[u8],
    cell_bytes: usize,
    rows: Option<usize>,
    columns: usize,
    settings: &Settings,
    best: bool,
) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyByteArray>, Vec<usize>)> {
    let (array, flags) = (Array { bytes, cell_bytes, rows, columns }, &settings.flags);
    let refusal = |index: usize, error: Error| invalid_in(&format!("boards[{index}]: "), &error);
    let question = if best { Question::BestMoves } else { Question::One };
    let (answers, shape) = work::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let first = array.read(0, None, flags).map_err(|error| refusal(0, error))?;
        let is_literal = flags.preset().is_none()
            && flags.first_state() == 0
            && json!(flags).get("lit").is_none();
        let (indices, boards) = (0..array.len(), &Boards { array, flags, first, is_literal });
        let mut has_several_blanks = false;
        for index in indices.clone().take_while(|_| !cancel.is_cancelled()) {
            let board = boards.get(index).map_err(|error| refusal(index, error))?;
            has_several_blanks |=
                matches!(board, Puzzle::Slide(board) if board.has_several_blanks());
        }
        let mask = Mask::new(&boards.first, has_several_blanks);
        let answers = work::map(indices, effort.threads(), effort, cancel, |index, solve| {
            let puzzle = boards.get(index).expect("every board has been read once");
            let report = solve(&puzzle, question);
            let places = report.best_moves().unwrap_or_default().iter();
            (length(&report), Vec::from_iter(places.filter_map(|&step| mask.place(&puzzle, step))))
        });
        PyResult::Ok((answers, mask.shape()))
    })??;
    let lengths = Vec::from_iter(answers.iter().flat_map(|(length, _)| length.to_ne_bytes()));
    let each = if best { shape.iter().product() } else { 0 };
    let masks = PyByteArray::new_with(py, answers.len() * each, |masks| {
        for (nth, (_, places)) in answers.iter().enumerate() {
            places.iter().for_each(|place| masks[nth * each + place] = 1);
        }
        Ok(())
    })?;
    Ok((PyByteArray::new(py, &lengths), masks, shape))
}

fn length(report: &Report) -> i64 {
    match &report.outcome {
        Outcome::Solved(best) if best.is_optimal() && report.unfinished().is_none() => {
            best.length() as i64
        }
        Outcome::Solved(_) | Outcome::Unknown(_) => UNPROVED,
        Outcome::Unsolvable(_) => UNSOLVABLE,
    }
}

/// How a board's moves lie in an array.
#[derive(Clone, Copy)]
enum Mask {
    /// As the presses of an answer.
    Presses(Size),
    /// The way that the tile goes: up, down, left or right.
    Ways,
    /// In multi-tile moves: the cell of the tile that is pushed.
    Runs(Size),
    /// With several blanks: the tile's cell, and its way.
    Pushes(Size),
}

impl Mask {
    fn new(first: &Puzzle, has_several_blanks: bool) -> Self {
        match first {
            Puzzle::Flip(first) => Self::Presses(first.press_size()),
            Puzzle::Slide(first) if has_several_blanks => Self::Pushes(first.size()),
            Puzzle::Slide(first) if first.metric() == Metric::Multi => Self::Runs(first.size()),
            Puzzle::Slide(_) => Self::Ways,
        }
    }

    fn shape(self) -> Vec<usize> {
        match self {
            Self::Presses(size) | Self::Runs(size) => vec![size.rows, size.columns],
            Self::Ways => vec![4],
            Self::Pushes(size) => vec![size.rows, size.columns, 4],
        }
    }

    fn place(self, board: &Puzzle, step: Move) -> Option<usize> {
        match (self, step) {
            (Self::Presses(size), Move::Press { row, column }) => Some(row * size.columns + column),
            (Self::Runs(size), _) => {
                step.origin(board).map(|(row, column)| row * size.columns + column)
            }
            (Self::Pushes(size), _) => {
                let (row, column) = step.origin(board)?;
                Some(4 * (row * size.columns + column) + step.direction(board)? as usize)
            }
            _ => Some(step.direction(board)? as usize),
        }
    }
}
