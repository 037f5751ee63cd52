//! What reading one board gives.

use serde_json::value::RawValue;

use crate::base::{Error, ErrorKind, Message, Remedy, Result};
use crate::check::{Check, check};
use crate::notations::{Assessment, Moves, MovesAs};
use crate::puzzle::{Family, Puzzle, Solver};
use crate::run::Effort;

/// A puzzle, or why there is none, with all else that came with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which the board starts, counted from 1.
    pub line: usize,
    /// The request's `id`, as JSON on one line.
    pub id: Option<Box<RawValue>>,
    /// The words above the board, safe to print.
    pub title: Option<String>,
    /// The family, which may be known even if the board is wrong.
    pub family: Option<Family>,
    /// The mark for each state, where the board or its preset has others than digits.
    pub marks: Option<Vec<char>>,
    /// Someone's solution, to be checked.
    pub solution: Option<Moves>,
    /// What the solution's moves name.
    pub moves_as: Option<MovesAs>,
    /// What was assumed in reading, and each setting that was given but is unused.
    pub remarks: Vec<Message>,
    /// Whether the text says which puzzle it is, as an ID does and bare rows do not.
    pub brings_rules: bool,
    /// How sure the reading is, if the board comes from an image.
    pub reading: Option<Box<Assessment>>,
    /// The checked puzzle.
    pub puzzle: Result<Puzzle>,
}

impl Entry {
    /// Grades the solution that came with the board.
    pub fn check(&self, solver: &Solver, effort: &Effort) -> Result<Check> {
        let puzzle = self.puzzle.as_ref().map_err(Error::clone)?;
        let solution = self.solution.as_ref().ok_or_else(|| {
            Error::of(ErrorKind::Missing, "there is no solution to check")
                .with_remedy(Remedy::give("solution"))
        })?;
        check(solver, puzzle, solution, self.moves_as, effort)
    }

    /// The entry for input that could not be read at all. It has no line, which is written 0.
    #[doc(hidden)]
    pub fn failed(error: Error) -> Self {
        Self { line: 0, ..Err(error).into() }
    }
}

impl From<Result<Puzzle>> for Entry {
    /// An entry with nothing but its puzzle.
    fn from(puzzle: Result<Puzzle>) -> Self {
        Self {
            line: 1,
            id: None,
            title: None,
            family: puzzle.as_ref().ok().map(Family::of),
            marks: None,
            solution: None,
            moves_as: None,
            remarks: Vec::new(),
            brings_rules: false,
            reading: None,
            puzzle,
        }
    }
}
