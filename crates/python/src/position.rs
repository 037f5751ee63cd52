//! A board to make moves on, which is read only once.

use pyo3::prelude::*;
use pythonize::pythonize;
use serde_json::{Value, json};
use tilewise::slide::Direction;
use tilewise::{Error, ErrorKind, Move, MovesAs, Puzzle, Request};

use crate::actions::Actions;
use crate::answer::json;
use crate::errors::invalid;
use crate::settings::Settings;
use crate::source::Source;

/// The request after `step`, which is JSON: one of the legal moves, or the letter of a direction.
#[pyfunction]
pub(crate) fn after(
    py: Python<'_>,
    source: Source,
    step: &str,
    settings: &Settings,
) -> PyResult<String> {
    let board = source.only_board(py, settings)?;
    let mut position = Position(board.puzzle(None)?.clone());
    let step = position.read(step, board.entry.moves_as).map_err(invalid)?;
    position.0.play(step).map_err(invalid)?;
    Ok(position.request())
}

#[pyclass(frozen, module = "tilewise._engine")]
pub(crate) struct Position(Puzzle);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (source, settings=None))]
    fn new(py: Python<'_>, source: Source, settings: Option<&Settings>) -> PyResult<Self> {
        let plain = Settings::default();
        let board = source.only_board(py, settings.unwrap_or(&plain))?;
        Ok(Self(board.puzzle(None)?.clone()))
    }

    fn __getnewargs__(&self) -> ((String,),) {
        ((self.request(),),)
    }

    fn request(&self) -> String {
        json(&Request::from(&self.0))
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn size(&self) -> (usize, usize) {
        (self.0.size().rows, self.0.size().columns)
    }

    /// The states, or the library's codes of the tiles, row by row.
    fn cells(&self) -> Vec<u32> {
        match &self.0 {
            Puzzle::Flip(lights) => lights.board().values().map(u32::from).collect(),
            Puzzle::Slide(board) => board.tiles().to_vec(),
        }
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let moves = self.0.legal_moves().into_iter().map(|step| self.written(step));
        Ok(pythonize(py, &Vec::from_iter(moves))?)
    }

    fn action_count(&self) -> usize {
        Actions::of(&self.0).shape().iter().product()
    }

    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_moves().into_iter().filter_map(|step| self.action(step)).collect()
    }

    /// Nothing for an action that is not legal.
    fn act(&self, action: usize) -> Option<Self> {
        let mut moves = self.0.legal_moves().into_iter();
        let (step, mut board) =
            (moves.find(|&step| self.action(step) == Some(action))?, self.0.clone());
        board.play(step).ok().map(|()| Self(board))
    }
}

impl Position {
    fn action(&self, step: Move) -> Option<usize> {
        Actions::of(&self.0).place(&self.0, step)
    }

    /// In the form of a hint's `next`.
    fn written(&self, step: Move) -> Value {
        match (&self.0, self.0.telling_tile(step)) {
            (Puzzle::Slide(board), Some(tile)) if board.label(tile) != tile.to_string() => {
                json!(board.label(tile))
            }
            (_, tile) => json!(tile.map_or(step, Move::Tile)),
        }
    }

    fn read(&self, text: &str, moves_as: Option<MovesAs>) -> Result<Move, Error> {
        let refuse = |cause: String| Error::of(ErrorKind::IllegalMove, cause);
        if let Puzzle::Flip(_) = self.0 {
            let no_press = |_| refuse(format!("a press is [row, column], not {text}"));
            return serde_json::from_str(text).map_err(no_press);
        }
        let (given, legal) =
            (serde_json::from_str(text).unwrap_or(Value::Null), self.0.legal_moves());
        let is_given = |&&step: &&Move| self.written(step) == given || json!(step) == given;
        let letter = given.as_str().and_then(|letter| letter.parse().ok());
        let of_blank = moves_as == Some(MovesAs::Blank);
        let towards = letter
            .and_then(Direction::from_letter)
            .map(|way| self.0.moves_towards(if of_blank { way.opposite() } else { way }));
        match (legal.iter().find(is_given), towards.as_deref()) {
            (Some(&step), _) | (None, Some(&[step])) => Ok(step),
            (None, Some([_, _, ..])) => {
                Err(refuse(format!("several tiles can go {text}: say which")))
            }
            _ => {
                let legal = json!(Vec::from_iter(legal.iter().map(|&step| self.written(step))));
                Err(refuse(format!("{text} is not a legal move: those are {legal}")))
            }
        }
    }
}
