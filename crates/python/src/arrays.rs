//! An array of boards to arrays of lengths and best moves, with no Python object for any board.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use tilewise::flip::{Grid, Layout};
use tilewise::{Error, Family, Outcome, Puzzle, Report, Request, Result};

use crate::actions::Actions;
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
        let mut mask = Actions::of(&boards.first);
        for index in indices.clone().take_while(|_| !cancel.is_cancelled()) {
            let board = boards.get(index).map_err(|error| refusal(index, error))?;
            // One board with several blanks needs the finer mask, which suits the others too.
            if let finer @ Actions::Pushes(_) = Actions::of(&board) {
                mask = finer;
            }
        }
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
