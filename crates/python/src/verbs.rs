//! The library's verbs.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilewise::generate::{Generator, Level};
use tilewise::{Analysis, Cancel, Effort, Placed, Puzzle, Result, Solution, draw};

use crate::answer::{Answer, Work, json};
use crate::errors::{bad_setting, invalid, wording};
use crate::proofs::ProofFile;
use crate::settings::Settings;
use crate::source::Source;
use crate::work::{self, Question, SOLVER};

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    source: Source,
    settings: &Settings,
    is_hint: bool,
) -> PyResult<Answer> {
    let board = source.only_board(py, settings)?;
    let report = work::solve(py, board.puzzle(None)?, &settings.effort)?;
    Ok(Answer { work: Work::Solved { report, is_hint, stats: settings.stats }, ..board })
}

/// Counts the shortest solutions and lists so many, or without a `list`, finds every best move.
#[pyfunction]
pub(crate) fn solve_all(
    py: Python<'_>,
    source: Source,
    settings: &Settings,
    list: Option<usize>,
) -> PyResult<Answer> {
    let (board, question) =
        (source.only_board(py, settings)?, list.map_or(Question::BestMoves, Question::All));
    let puzzle = board.puzzle(None)?;
    let ask = |effort: &Effort, _: &Cancel| question.ask(puzzle, effort);
    let report = work::interruptibly(py, &settings.effort, None, ask)?;
    Ok(Answer {
        work: Work::Solved { report, is_hint: list.is_none(), stats: settings.stats },
        ..board
    })
}

/// Solves a slide board, and keeps its proof in a file.
#[pyfunction]
pub(crate) fn resume(
    py: Python<'_>,
    source: Source,
    settings: &Settings,
    path: PathBuf,
) -> PyResult<Answer> {
    let board = source.only_board(py, settings)?;
    let puzzle = board.puzzle(None)?;
    let file = ProofFile::of(path, puzzle)?;
    let solve = |effort: &Effort, _: &Cancel| SOLVER.resume(puzzle, effort, &file.checkpoint);
    let report = work::interruptibly(py, &settings.effort.clone().with_optimal(true), None, solve)?;
    if !report.outcome.solution().is_some_and(Solution::is_optimal) {
        file.check()?;
    }
    Ok(Answer { work: Work::Solved { report, is_hint: false, stats: settings.stats }, ..board })
}

#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    source: Source,
    keep_invalid: bool,
    settings: &Settings,
) -> PyResult<Vec<Answer>> {
    let read = |_: &Effort, cancel: &Cancel| source.all_boards(keep_invalid, settings, cancel);
    work::interruptibly(py, &settings.effort, None, read)?
}

/// Solves one board from each source, or else every board of the only one.
///
/// All are read before any is solved, so that a bad one cannot cost hours of work.
#[pyfunction]
pub(crate) fn solve_many(
    py: Python<'_>,
    sources: Vec<Source>,
    one_each: bool,
    keep_invalid: bool,
    settings: &Settings,
    list: Option<usize>,
) -> PyResult<Vec<Answer>> {
    work::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let mut boards = Vec::with_capacity(sources.len());
        for (index, source) in sources.iter().enumerate().take_while(|_| !cancel.is_cancelled()) {
            if !one_each {
                boards = source.all_boards(keep_invalid, settings, cancel)?;
                break;
            }
            boards.push(source.board(settings)?);
            if !keep_invalid {
                boards[index].puzzle(Some(index))?;
            }
        }
        let question = list.map_or(Question::One, Question::All);
        let solved =
            |board: Answer, solve: work::Solve<'_>| board.solved(settings.stats, question, solve);
        Ok(work::map(boards.into_iter(), effort.threads(), effort, cancel, solved))
    })?
}

/// New boards, each as a JSON request. A last length makes them a pack.
#[pyfunction]
pub(crate) fn new(
    py: Python<'_>,
    count: Option<usize>,
    seed: u64,
    lengths: Option<(u64, Option<u64>)>,
    unique: bool,
    difficulty: Option<&str>,
    settings: &Settings,
) -> PyResult<Vec<String>> {
    let level = match (lengths, difficulty) {
        (Some(_), Some(_)) => return Err(bad_setting("give a length or a difficulty, not both")),
        (Some((length, _)), None) => Level::Length(length),
        (None, name) => name.map_or(Ok(Level::default()), str::parse).map_err(invalid)?,
    };
    let boards = work::interruptibly(py, &settings.effort, None, |effort, _| {
        let template = settings.flags.template_within(0, effort)?;
        // A board is held as a request, as JSON and as a Python string.
        let is_binary = matches!(&template, Puzzle::Flip(flip) if flip.states() == 2);
        let writing = template.size().cells() as u64 * if is_binary { 3 } else { 24 };
        let generator = match lengths {
            Some((first, Some(last))) => Generator::pack(&template, first..=last, seed),
            _ => Generator::new(&template, level, seed),
        };
        let (count, generator) =
            (count.unwrap_or(generator.usual_count()), generator.with_unique(unique));
        generator.check_memory(writing, effort)?;
        let boards = generator.boards(&SOLVER, count, effort)?;
        let written = |(nth, board): (usize, Result<Puzzle>)| {
            Ok(json(&Placed::new(&board?, generator.place(nth, count))))
        };
        boards.enumerate().map(written).collect::<Result<_>>()
    });
    boards?.map_err(invalid)
}

/// The facts as JSON and as text.
#[pyfunction]
pub(crate) fn analyze(py: Python<'_>, settings: &Settings) -> PyResult<(String, String)> {
    let analyze = |effort: &Effort, _: &Cancel| Analysis::new(&settings.flags, effort);
    let facts = work::interruptibly(py, &settings.effort, None, analyze)?.map_err(invalid)?;
    let facts = facts.with_wording(wording());
    Ok((json(&facts), facts.draw(draw::Text::default())))
}
