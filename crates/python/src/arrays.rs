//! An array of boards to an array of lengths, with no Python object for any board.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use tilewise::batch::{Job, Turn};
use tilewise::flip::Grid;
use tilewise::{Cancel, Effort, Error, Family, Outcome, Puzzle, Request, Result};

use crate::settings::Settings;
use crate::{SOLVER, answers, invalid, waiting};

const UNSOLVABLE: i64 = -1;
const UNPROVED: i64 = -2;

/// Boards of one shape, whose cells are numbers of one or four bytes in the machine's order.
struct Stack<'a> {
    bytes: &'a [u8],
    cell_bytes: usize,
    /// None if each board is one flat list.
    rows: Option<usize>,
    columns: usize,
}

impl Stack<'_> {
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
        let request = json!({ "board": board, "puzzle": family });
        let request: Request = serde_json::from_str(&request.to_string())
            .map_err(|error| Error::new(error.to_string()))?;
        request.resolve(flags)
    }
}

/// A stack whose first board has told the family and the rules of all.
struct Boards<'a> {
    stack: Stack<'a>,
    flags: &'a Request,
    first: Puzzle,
    /// Whether the numbers are the cells' own, as they are without a preset or `lit`.
    is_literal: bool,
}

impl Boards<'_> {
    fn get(&self, index: usize) -> Result<Puzzle> {
        let family = self.flags.family().is_none().then(|| Family::of(&self.first));
        match self.is_literal.then(|| self.like_first(index)) {
            Some(Some(puzzle)) => Ok(puzzle),
            _ => self.stack.read(index, family, self.flags),
        }
    }

    /// A shortcut for boards that are plainly good. The reader judges the others.
    fn like_first(&self, index: usize) -> Option<Puzzle> {
        match &self.first {
            Puzzle::Slide(first) => {
                first.with_tiles(self.stack.cells(index)).ok().map(Puzzle::from)
            }
            Puzzle::Flip(first) if self.stack.cell_bytes == 1 => {
                let grid = Grid::from_values(first.size(), self.stack.raw(index).to_vec()).ok()?;
                first.with_board(grid).ok().map(Puzzle::from)
            }
            Puzzle::Flip(_) => None,
        }
    }
}

struct Measuring<'a> {
    boards: &'a Boards<'a>,
    effort: &'a Effort,
    cancel: &'a Cancel,
}

impl Job for Measuring<'_> {
    type Item = usize;
    type Page = Vec<[u8; 8]>;

    fn work(&self, index: usize, turn: &mut Turn<'_, Self>) {
        let puzzle = self.boards.get(index).expect("every board has been read once");
        turn.before_solving(&SOLVER, &puzzle);
        let length = match SOLVER.solve(&puzzle, self.effort).outcome {
            Outcome::Solved(solution) if solution.is_optimal() => solution.length() as i64,
            Outcome::Solved(_) | Outcome::Unknown(_) => UNPROVED,
            Outcome::Unsolvable(_) => UNSOLVABLE,
        };
        turn.page().push(length.to_ne_bytes());
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

/// The proved length of each board as an `i64`, or a negative mark. There is at least one board.
#[pyfunction]
pub(crate) fn lengths<'py>(
    py: Python<'py>,
    bytes: &[u8],
    cell_bytes: usize,
    rows: Option<usize>,
    columns: usize,
    settings: &Settings,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (stack, flags) = (Stack { bytes, cell_bytes, rows, columns }, &settings.flags);
    let refusal = |index: usize, error: Error| invalid(format!("boards[{index}]: {error}"));
    let lengths = waiting::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let first = stack.read(0, None, flags).map_err(|error| refusal(0, error))?;
        let is_literal = flags.preset().is_none() && json!(flags).get("lit").is_none();
        let (indices, boards) = (0..stack.len(), &Boards { stack, flags, first, is_literal });
        for index in indices.clone().take_while(|_| !cancel.is_cancelled()) {
            boards.get(index).map_err(|error| refusal(index, error))?;
        }
        let job = Measuring { boards, effort, cancel };
        PyResult::Ok(answers::collect(&job, indices, effort.threads()))
    })??;
    Ok(PyByteArray::new(py, lengths.as_flattened()))
}
