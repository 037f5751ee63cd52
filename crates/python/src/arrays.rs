//! Many boards to arrays of lengths and best moves. An array needs no Python object for any board.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use tilewise::flip::{Grid, Layout};
use tilewise::{Error, ErrorKind, Family, Outcome, Puzzle, Report, Request, Result};

use crate::actions::Actions;
use crate::errors::invalid_in;
use crate::settings::{self, Settings};
use crate::source::Source;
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

/// The proved length of each board as an `i64`, or a negative mark; and if best moves are asked
/// for, a byte for each of a board's moves, with the shape of those.
type Labels<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>, Vec<usize>);
/// A board's length, and the places of its best moves in the mask.
type Label = (i64, Vec<usize>);

/// There is at least one board.
#[pyfunction]
pub(crate) fn lengths<'py>(
    py: Python<'py>,
    bytes: &[u8],
    cell_bytes: usize,
    rows: Option<usize>,
    columns: usize,
    settings: &Settings,
    best: bool,
) -> PyResult<Labels<'py>> {
    let (array, flags) = (Array { bytes, cell_bytes, rows, columns }, &settings.flags);
    let question = if best { Question::BestMoves } else { Question::One };
    let (labels, mask) = work::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let first = array.read(0, None, flags).map_err(|error| refusal(0, error))?;
        let is_literal = flags.preset().is_none()
            && flags.first_state() == 0
            && json!(flags).get("lit").is_none();
        let (indices, boards) = (0..array.len(), &Boards { array, flags, first, is_literal });
        let mut mask = Actions::of(&boards.first);
        for index in indices.clone().take_while(|_| !cancel.is_cancelled()) {
            let board = boards.get(index).map_err(|error| refusal(index, error))?;
            mask = widened(mask, &board, index)?;
        }
        let labels = work::map(indices, effort.threads(), effort, cancel, |index, solve| {
            let puzzle = boards.get(index).expect("every board has been read once");
            label(&puzzle, &solve(&puzzle, question), mask)
        });
        PyResult::Ok((labels, mask))
    })??;
    packed(py, &labels, mask, best)
}

/// The same for a list of at least one board, in which each keeps its own rules.
#[pyfunction]
pub(crate) fn best_moves<'py>(
    py: Python<'py>,
    sources: Vec<Source>,
    settings: &Settings,
) -> PyResult<Labels<'py>> {
    let (labels, mask) = work::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let (mut boards, mut mask) = (Vec::with_capacity(sources.len()), None);
        for (index, source) in sources.iter().enumerate() {
            let board = source.board(settings)?.puzzle(Some(index))?.clone();
            mask = Some(widened(mask.unwrap_or(Actions::of(&board)), &board, index)?);
            boards.push(board);
            if cancel.is_cancelled() {
                break;
            }
        }
        let mask = mask.expect("the first board is always read");
        let labels = work::map(boards.iter(), effort.threads(), effort, cancel, |board, solve| {
            label(board, &solve(board, Question::BestMoves), mask)
        });
        PyResult::Ok((labels, mask))
    })??;
    packed(py, &labels, mask, true)
}

fn refusal(index: usize, error: Error) -> PyErr {
    invalid_in(&format!("boards[{index}]: "), &error)
}

/// The mask that holds the moves of `board` too. One board with several blanks needs the finer
/// mask, which suits others of its size.
fn widened(mask: Actions, board: &Puzzle, index: usize) -> PyResult<Actions> {
    match (mask, Actions::of(board)) {
        (mask, own) if mask == own => Ok(mask),
        (Actions::Ways(size) | Actions::Runs(size), finer) if finer == Actions::Pushes(size) => {
            Ok(finer)
        }
        (Actions::Pushes(size), Actions::Ways(own) | Actions::Runs(own)) if own == size => Ok(mask),
        _ => {
            let cause =
                "its moves need another mask than those before it: give one puzzle and size";
            Err(refusal(index, Error::of(ErrorKind::Shape, cause)))
        }
    }
}

fn label(puzzle: &Puzzle, report: &Report, mask: Actions) -> Label {
    let best = report.best_moves().unwrap_or_default().iter();
    (length(report), best.filter_map(|&step| mask.place(puzzle, step)).collect())
}

fn packed<'py>(
    py: Python<'py>,
    labels: &[Label],
    mask: Actions,
    best: bool,
) -> PyResult<Labels<'py>> {
    let lengths = Vec::from_iter(labels.iter().flat_map(|(length, _)| length.to_ne_bytes()));
    let each = if best { mask.shape().iter().product() } else { 0 };
    let masks = PyByteArray::new_with(py, labels.len() * each, |masks| {
        for (nth, (_, places)) in labels.iter().enumerate() {
            places.iter().for_each(|place| masks[nth * each + place] = 1);
        }
        Ok(())
    })?;
    Ok((PyByteArray::new(py, &lengths), masks, mask.shape()))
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
