//! Long work without the GIL, which Ctrl-C still stops.
//!
//! Python handles signals only on its main thread, and only when asked. So the work goes to another
//! thread, and the caller's does nothing but ask.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use tilewise::batch::{self, Job, Turn};
use tilewise::{Cancel, Effort, Puzzle, Report, Solver, slide, tables};

/// One solver for the process, so that every call and every thread shares its tables.
pub(crate) static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::with_cache(tables::default_folder()));

const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// What the command's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// A 4x4 board whose tiles are this few steps from home, all together, takes milliseconds at most.
const SHALLOW_STEPS: usize = 12;

/// Does `work`, unless a signal's handler raises an exception first, or `poll` does.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    effort: &Effort,
    poll: Option<Py<PyAny>>,
    work: impl FnOnce(&Effort, &Cancel) -> T + Send,
) -> PyResult<T> {
    let cancel = &Cancel::default();
    let effort = &effort.clone().with_cancel(cancel.clone());
    let ask = |py: Python<'_>| {
        py.check_signals()?;
        poll.as_ref().map_or(Ok(()), |poll| poll.call0(py).map(drop))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, result) = mpsc::sync_channel(1);
            let worker = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || drop(sender.send(work(effort, cancel))))?;
            loop {
                match result.recv_timeout(POLL_INTERVAL) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        panic::resume_unwind(worker.join().expect_err("it sent no result"));
                    }
                }
                Python::try_attach(ask).unwrap_or(Ok(())).inspect_err(|_| cancel.cancel())?;
            }
        })
    })
}

/// What is asked about a board.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    One,
    /// Every shortest solution, with so many listed.
    All(usize),
    BestMoves,
}

impl Question {
    pub(crate) fn ask(self, puzzle: &Puzzle, effort: &Effort) -> Report {
        match self {
            Self::One => SOLVER.solve(puzzle, effort),
            Self::All(list) => SOLVER.solve_all(puzzle, list, effort),
            Self::BestMoves => SOLVER.hint_all(puzzle, effort),
        }
    }
}

/// Solves one board. It gets no thread if starting one would cost more than the work.
pub(crate) fn solve(py: Python<'_>, puzzle: &Puzzle, effort: &Effort) -> PyResult<Report> {
    if batch::is_surely_quick(puzzle) || matches!(puzzle, Puzzle::Slide(slide) if is_shallow(slide))
    {
        return Ok(py.detach(|| SOLVER.solve(puzzle, effort)));
    }
    interruptibly(py, effort, None, |effort, _| SOLVER.solve(puzzle, effort))
}

fn is_shallow(puzzle: &slide::Puzzle) -> bool {
    let size = puzzle.size();
    // Among walls, or with a goal that leaves cells open, few steps from home can still be far.
    let is_plain = puzzle.is_ordinary() && puzzle.metric() == slide::Metric::Single;
    if size.rows > 4 || size.columns > 4 || !is_plain {
        return false;
    }
    let steps = |(home, &tile): (usize, &u32)| {
        let cell = puzzle.tiles().iter().position(|&other| other == tile).filter(|_| tile != 0)?;
        let rows = (cell / size.columns).abs_diff(home / size.columns);
        Some(rows + (cell % size.columns).abs_diff(home % size.columns))
    };
    puzzle.goal_tiles().iter().enumerate().filter_map(steps).sum::<usize>() <= SHALLOW_STEPS
}

/// Solves a board as one of a batch.
pub(crate) type Solve<'a> = &'a mut dyn FnMut(&Puzzle, Question) -> Report;

/// What `each` makes of the items, in their order.
pub(crate) fn map<I: Send, T: Send>(
    items: impl ExactSizeIterator<Item = I> + Send,
    threads: usize,
    effort: &Effort,
    cancel: &Cancel,
    each: impl Fn(I, Solve<'_>) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::with_capacity(items.len());
    batch::run(&Map(each, effort, cancel, PhantomData), items, threads, |page| {
        results.extend(page);
        ControlFlow::Continue(())
    });
    // The solver outlives the batch, and a later call must not borrow time from its boards.
    SOLVER.expect_boards(0);
    results
}

struct Map<'a, F, I, T>(F, &'a Effort, &'a Cancel, PhantomData<fn(I) -> T>);

impl<F: Fn(I, Solve<'_>) -> T + Sync, I: Send, T: Send> Job for Map<'_, F, I, T> {
    type Item = I;
    type Page = Vec<T>;

    fn work(&self, item: I, turn: &mut Turn<'_, Self>) {
        let Self(each, effort, ..) = self;
        let result = each(item, &mut |puzzle, question| {
            turn.before_solving(&SOLVER, puzzle);
            question.ask(puzzle, effort)
        });
        turn.page().push(result);
    }

    fn is_cancelled(&self) -> bool {
        self.2.is_cancelled()
    }
}
