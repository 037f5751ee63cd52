//! One board of a problem, and the way to write its answer.

use tilewise::{Puzzle, Result, Solution};

/// Writes the answer from a shortest solution, or from none if the board is unsolvable.
type Writer = Box<dyn FnOnce(Option<&Solution>) -> Result<String> + Send>;

/// One board of a problem's input.
pub(super) struct Case {
    pub(super) puzzle: Puzzle,
    pub(super) write: Writer,
}

impl Case {
    pub(super) fn new(
        puzzle: impl Into<Puzzle>,
        write: impl FnOnce(Option<&Solution>) -> Result<String> + Send + 'static,
    ) -> Self {
        Self { puzzle: puzzle.into(), write: Box::new(write) }
    }
}
