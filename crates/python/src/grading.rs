//! Solutions as people and language models write them.

use std::borrow::Cow;

use pyo3::prelude::*;
use tilewise::notation::{Entry, Moves};
use tilewise::{Cancel, Effort, Outcome, Result};

use crate::answer::{Answer, Work};
use crate::errors::invalid;
use crate::settings::{Settings, request};
use crate::source::Source;
use crate::work::{self, Question, SOLVER};

/// With `is_pasted`, the solution may stand under the board.
#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    source: Source,
    is_pasted: bool,
    settings: &Settings,
) -> PyResult<Answer> {
    let pasted = match &source {
        Source::Text(text) if is_pasted && !text.contains('{') => {
            Some(py.detach(|| Entry::read_attempt(text, &settings.flags, &settings.effort)))
        }
        _ => None,
    };
    let mut board = match pasted.filter(|entry| entry.solution.is_some()) {
        Some(entry) => Answer::new(entry, None),
        None => source.only_board(py, settings)?,
    };
    board.puzzle(None)?;
    // Even on an easy board, the moves may lead through hard ones.
    let grade = |effort: &Effort, _: &Cancel| {
        board.entry.part_solution(effort);
        board.entry.check(&SOLVER, effort)
    };
    let check = work::interruptibly(py, &settings.effort, None, grade);
    Ok(Answer { work: Work::Checked(Box::new(check?.map_err(invalid)?)), ..board })
}

/// A grade; or for a solution that cannot be read, the grade of no moves, and the error.
type Graded = (Answer, Option<Answer>);

/// There is one board for all solutions, or one for each. A solution is text, or else a request.
#[pyfunction]
pub(crate) fn check_many(
    py: Python<'_>,
    sources: Vec<Source>,
    solutions: Vec<Source>,
    settings: &Settings,
) -> PyResult<Vec<Graded>> {
    work::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let mut boards = Vec::with_capacity(sources.len());
        for (index, source) in sources.iter().enumerate().take_while(|_| !cancel.is_cancelled()) {
            boards.push(source.board(settings)?);
            boards[index].puzzle((sources.len() > 1).then_some(index))?;
        }
        let shared = match &boards[..] {
            [only] => Some(SOLVER.solve(only.puzzle(None)?, effort).outcome),
            _ => None,
        };
        let each = |(index, solution): (usize, &Source), solve: work::Solve<'_>| {
            let board = &boards[index.min(boards.len() - 1)];
            let puzzle = board.entry.puzzle.as_ref().map_err(Clone::clone)?;
            let best = shared
                .as_ref()
                .map_or_else(|| Cow::Owned(solve(puzzle, Question::One).outcome), Cow::Borrowed);
            grade(board, solution, &best, effort)
        };
        let count = if cancel.is_cancelled() { 0 } else { solutions.len() };
        let solutions = solutions[..count].iter().enumerate();
        let grades = work::map(solutions, effort.threads(), effort, cancel, each);
        grades.into_iter().collect::<Result<_>>().map_err(invalid)
    })?
}

fn grade(board: &Answer, solution: &Source, best: &Outcome, effort: &Effort) -> Result<Graded> {
    let graded = |moves: Option<Moves>| {
        let mut board = board.clone();
        board.entry.solution = moves;
        board.entry.part_solution(effort);
        let check = board.entry.check_against(best, &SOLVER, effort)?;
        Ok(Answer { work: Work::Checked(Box::new(check)), ..board })
    };
    let moves = match solution {
        Source::Text(text) => Ok(Some(Moves::Text(text.to_string()))),
        Source::Object(json) => request(json).map(|request| request.entry().solution),
        _ => Ok(None),
    };
    match moves.and_then(graded) {
        Ok(answer) => Ok((answer, None)),
        Err(error) => {
            let unread = Answer::new(Entry::failed(error), None);
            Ok((graded(Some(Moves::Text(String::new())))?, Some(unread)))
        }
    }
}
