//! `solve`, `solve_many` and `check`, and what they find.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use tilewise::batch::{self, Job, Turn};
use tilewise::check::Check;
use tilewise::{Answer, Cancel, Effort, Error, Puzzle, Report, draw};

use crate::settings::Settings;
use crate::source::{Board, Source};
use crate::{SOLVER, invalid, waiting};

/// A board and what became of it. JSON and pictures are made only when they are asked for.
#[pyclass(frozen)]
pub(crate) struct Finding {
    board: Board,
    work: Work,
    stats: bool,
}

enum Work {
    /// The board is bad.
    None,
    Solved(Report),
    Checked(Box<Check>),
}

enum View<'a> {
    Invalid(&'a Error),
    Solved(&'a Puzzle, &'a Report),
    Checked(&'a Puzzle, &'a Check),
}

impl Finding {
    /// `report` is missing exactly if the board is bad.
    pub(crate) fn new(board: Board, report: Option<Report>, stats: bool) -> Self {
        Self { board, work: report.map_or(Work::None, Work::Solved), stats }
    }

    fn view(&self) -> View<'_> {
        match (&self.board.entry.puzzle, &self.work) {
            (Err(error), _) => View::Invalid(error),
            (Ok(puzzle), Work::Solved(report)) => View::Solved(puzzle, report),
            (Ok(puzzle), Work::Checked(check)) => View::Checked(puzzle, check),
            (Ok(_), Work::None) => unreachable!("every good board is worked on"),
        }
    }

    pub(crate) fn solved(&self) -> Option<(&Puzzle, &Report)> {
        match self.view() {
            View::Solved(puzzle, report) => Some((puzzle, report)),
            _ => None,
        }
    }

    /// The same board with another outcome.
    pub(crate) fn with_report(&self, report: Report) -> Self {
        let board = Board { entry: self.board.entry.clone(), file: self.board.file.clone() };
        Self::new(board, Some(report), false)
    }

    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        let Board { entry, file } = &self.board;
        let answer = match self.view() {
            View::Invalid(error) => Answer::invalid(error),
            View::Solved(puzzle, report) => Answer::new(puzzle, report),
            View::Checked(puzzle, check) => Answer::checked(puzzle, check),
        };
        let answer =
            file.as_ref().map_or(answer, |file| answer.with_place(file, entry.line.max(1)));
        answer.with_entry(entry).with_stats(self.stats).write_line(out);
    }
}

#[pymethods]
impl Finding {
    fn json(&self) -> String {
        let mut line = Vec::with_capacity(256);
        self.write_line(&mut line);
        line.pop();
        String::from_utf8(line).expect("JSON is UTF-8")
    }

    /// A solution's length and lower bound, without the JSON of what may be a huge solution.
    fn bounds(&self) -> Option<(u64, u64)> {
        let solution = self.solved()?.1.outcome.solution()?;
        Some((solution.length(), solution.lower_bound()))
    }

    fn text(&self) -> String {
        let entry = &self.board.entry;
        let text = draw::Text::default();
        let text = text.with_marks(entry.marks.as_deref()).with_moves_as(entry.moves_as);
        match self.view() {
            View::Invalid(error) => format!("Invalid: {error}"),
            View::Solved(puzzle, report) => text.outcome(puzzle, &report.outcome),
            View::Checked(puzzle, check) => text.check(puzzle, check),
        }
    }

    fn svg(&self) -> Option<String> {
        let (puzzle, Report { outcome, .. }) = self.solved()?;
        let title = self.board.entry.title.as_deref();
        Some(draw::Svg::new(puzzle).ok()?.with_title(title).outcome(outcome))
    }
}

#[pyfunction]
pub(crate) fn solve(py: Python<'_>, source: Source, settings: &Settings) -> PyResult<Finding> {
    let board = read_one(py, &source, settings)?;
    let puzzle = board.entry.puzzle.as_ref().map_err(invalid)?;
    let solve = |effort: &Effort| SOLVER.solve(puzzle, effort);
    let report = waiting::on_board(py, puzzle, &settings.effort, solve)?;
    Ok(Finding::new(board, Some(report), settings.stats))
}

#[pyfunction]
pub(crate) fn check(py: Python<'_>, source: Source, settings: &Settings) -> PyResult<Finding> {
    let board = read_one(py, &source, settings)?;
    let entry = &board.entry;
    let puzzle = entry.puzzle.as_ref().map_err(invalid)?;
    let moves = entry.solution.as_ref().ok_or_else(|| invalid("there is no solution to check"))?;
    // Even on an easy board, the moves may lead through hard ones.
    let grade = |effort: &Effort, _: &Cancel| {
        tilewise::check::check(&SOLVER, puzzle, moves, entry.moves_as, effort)
    };
    let check = waiting::interruptibly(py, &settings.effort, None, grade)?.map_err(invalid)?;
    Ok(Finding { board, work: Work::Checked(Box::new(check)), stats: false })
}

fn read_one(py: Python<'_>, source: &Source, settings: &Settings) -> PyResult<Board> {
    match source {
        Source::File(_) => py.detach(|| source.good_board(settings)),
        _ => source.good_board(settings),
    }
}

/// Solves one board from each source, or else every board of one.
///
/// All are read before any is solved, so that a bad one cannot cost hours of work.
#[pyfunction]
pub(crate) fn solve_many(
    py: Python<'_>,
    sources: Vec<Source>,
    one_each: bool,
    keep_invalid: bool,
    settings: &Settings,
) -> PyResult<Vec<Finding>> {
    waiting::interruptibly(py, &settings.effort, None, |effort, cancel| {
        let mut boards = Vec::with_capacity(sources.len());
        for source in sources.iter().take_while(|_| !cancel.is_cancelled()) {
            if one_each {
                boards.push(source.board(settings)?);
            } else {
                let all = source.boards(settings)?.take_while(|_| !cancel.is_cancelled());
                boards.extend(all.map(Board::among_others));
            }
        }
        let bad = |(index, board): (usize, &Board)| Some((index, board.complaint()?));
        match boards.iter().enumerate().find_map(bad).filter(|_| !keep_invalid) {
            Some((index, why)) if one_each => Err(invalid(format!("boards[{index}]: {why}"))),
            Some((_, why)) => Err(invalid(why)),
            None => {
                Ok(Solving { effort, cancel, stats: settings.stats }.all(boards, effort.threads()))
            }
        }
    })?
}

/// A batch of boards, each of which gets a [`Finding`].
pub(crate) struct Solving<'a> {
    pub(crate) effort: &'a Effort,
    pub(crate) cancel: &'a Cancel,
    pub(crate) stats: bool,
}

impl Solving<'_> {
    pub(crate) fn all(&self, boards: Vec<Board>, threads: usize) -> Vec<Finding> {
        collect(self, boards.into_iter(), threads)
    }
}

impl Job for Solving<'_> {
    type Item = Board;
    type Page = Vec<Finding>;

    fn work(&self, board: Board, turn: &mut Turn<'_, Self>) {
        let report = board.entry.puzzle.as_ref().ok().map(|puzzle| {
            turn.before_solving(&SOLVER, puzzle);
            SOLVER.solve(puzzle, self.effort)
        });
        turn.page().push(Finding::new(board, report, self.stats));
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

/// The results of a batch, in order.
pub(crate) fn collect<T: Send, J: Job<Page = Vec<T>>>(
    job: &J,
    items: impl ExactSizeIterator<Item = J::Item> + Send,
    threads: usize,
) -> Vec<T> {
    let mut results = Vec::with_capacity(items.len());
    batch::run(job, items, threads, |page| {
        results.extend(page);
        ControlFlow::Continue(())
    });
    // The solver outlives the batch, and a later call must not borrow time from its boards.
    SOLVER.expect_boards(0);
    results
}
