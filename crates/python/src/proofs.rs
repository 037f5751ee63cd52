//! The checkpoint of one slide board, which a split search shares with `solve`.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilewise::slide::{self, Checkpoint, Proof, Remainder};
use tilewise::{Puzzle, draw};

use crate::answer::Answer;
use crate::branches::{directions, letters};
use crate::errors::{bad_setting, invalid_in};

/// A checkpoint tells an iteration's size in nodes, and a split search in one thread's seconds.
const NODES_A_SECOND: f64 = 1.5e7;

/// The best moves, the bound, its iteration's seconds, and if that has begun: whether it runs
/// backwards, and the branches left.
type State = (String, u64, f64, Option<(bool, Vec<String>)>);

#[pyclass(frozen)]
pub(crate) struct ProofFile {
    pub(crate) checkpoint: Checkpoint,
    board: slide::Puzzle,
    /// Begins a message about it.
    origin: String,
}

#[pymethods]
impl ProofFile {
    #[new]
    fn new(path: PathBuf, first: &Answer) -> PyResult<Self> {
        Self::of(path, first.puzzle(None)?)
    }

    fn load(&self) -> Option<State> {
        let Proof { moves, lower_bound, nodes, remainder } = self.checkpoint.proof(&self.board)?;
        let left = remainder.map(|Remainder { backwards, branches }| {
            (backwards, branches.iter().map(|branch| letters(branch)).collect())
        });
        Some((letters(&moves), lower_bound, nodes as f64 / NODES_A_SECOND, left))
    }

    fn keep(&self, state: State) -> PyResult<()> {
        let (moves, lower_bound, seconds, left) = state;
        let remainder = left.map(|(backwards, branches)| {
            let branches = branches.iter().map(|branch| directions(branch));
            branches.collect::<PyResult<_>>().map(|branches| Remainder { backwards, branches })
        });
        let (moves, nodes) = (directions(&moves)?, (seconds * NODES_A_SECOND) as u64);
        let proof = Proof { moves, lower_bound, nodes, remainder: remainder.transpose()? };
        self.checkpoint.keep(&self.board, &proof);
        Ok(())
    }

    /// Fails if the latest state could not be written.
    pub(crate) fn check(&self) -> PyResult<()> {
        self.checkpoint.check().map_err(|error| invalid_in(&self.origin, &error))
    }
}

impl ProofFile {
    pub(crate) fn of(path: PathBuf, puzzle: &Puzzle) -> PyResult<Self> {
        let Puzzle::Slide(board) = puzzle else {
            return Err(bad_setting("resume: only the proof of a slide board is kept"));
        };
        let origin = format!("resume: {}: ", path.display());
        let checkpoint =
            Checkpoint::open(path, &[board]).map_err(|error| invalid_in(&origin, &error))?;
        Ok(Self { checkpoint, board: board.clone(), origin })
    }
}

#[pyfunction]
pub(crate) fn time_left(seconds: f64) -> String {
    draw::time_left(seconds)
}
