//! Solving in the background, so that no key ever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use tilewise::check::Waste;
use tilewise::game::{Game, Plan};
use tilewise::generate::{Generator, Level};
use tilewise::{Cancel, Effort, Outcome, Puzzle, Solver, Unsolvable};

use super::app::Message;
use crate::console::output::FLAGS;
use crate::session::random_seed;

/// Each try reports its plan, so there is soon one to follow; after the last, the game is idle.
const TRIES: [Duration; 3] =
    [Duration::from_millis(500), Duration::from_secs(3), Duration::from_secs(20)];
/// Only up to this size is the long last try likely to bring a proof.
const MOST_PROVABLE_CELLS: usize = 16;

pub(super) enum Finding {
    /// A board, and a way to solve it.
    Plan(Puzzle, Plan),
    Unsolvable(Unsolvable),
    Review(Vec<Waste>),
    Board(Puzzle),
    Failure(String),
}

/// Work in progress. Dropping it stops the work.
pub(super) struct Job {
    id: u64,
    cancel: Cancel,
}

impl Job {
    pub(super) fn is(job: Option<&Self>, id: u64) -> bool {
        job.is_some_and(|job| job.id == id)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

pub(super) struct Thinker {
    solver: Arc<Solver>,
    effort: Effort,
    sender: Sender<Message>,
    jobs: AtomicU64,
}

impl Thinker {
    pub(super) fn new(solver: Arc<Solver>, effort: Effort, sender: Sender<Message>) -> Self {
        Self { solver, effort, sender, jobs: AtomicU64::new(0) }
    }

    /// Finds better and better plans, until one is proved shortest.
    pub(super) fn plan(&self, board: &Puzzle) -> Job {
        let tries =
            if board.size().cells() <= MOST_PROVABLE_CELLS { &TRIES[..] } else { &TRIES[..2] };
        self.solve(board.clone(), tries)
    }

    /// Only finds out whether there is a solution.
    pub(super) fn probe(&self, board: &Puzzle) -> Job {
        self.solve(board.clone(), &[Duration::ZERO])
    }

    fn solve(&self, board: Puzzle, tries: &'static [Duration]) -> Job {
        self.start(move |solver, effort, tell| {
            for &limit in tries {
                let (finding, is_final) = match solver
                    .solve(&board, &effort.clone().with_time_limit(limit))
                    .outcome
                {
                    Outcome::Solved(best) => {
                        (Finding::Plan(board.clone(), Plan::new(&board, &best)), best.is_optimal())
                    }
                    Outcome::Unsolvable(why) => (Finding::Unsolvable(why), true),
                    Outcome::Unknown(why) => (Finding::Failure(why.message().worded(FLAGS)), true),
                };
                if !tell(finding) || is_final {
                    break;
                }
            }
        })
    }

    pub(super) fn review(&self, game: &Game) -> Job {
        let game = game.clone();
        self.start(move |solver, effort, tell| {
            tell(Finding::Review(
                game.review(solver, &effort.clone().with_time_limit(TRIES[1] * 2)),
            ));
        })
    }

    /// Makes a board like `like`, which takes a while at an exact length.
    pub(super) fn deal(&self, like: &Puzzle, level: Level) -> Job {
        let series = Generator::new(like, level, random_seed());
        self.start(move |solver, effort, tell| {
            let failure = |error: tilewise::Error| Finding::Failure(error.worded(FLAGS));
            tell(series.board(solver, effort).map_or_else(failure, Finding::Board));
        })
    }

    /// `work` gets a function to report with, which says whether anyone still listens.
    fn start(
        &self,
        work: impl FnOnce(&Solver, &Effort, &dyn Fn(Finding) -> bool) + Send + 'static,
    ) -> Job {
        let (id, cancel) = (self.jobs.fetch_add(1, Ordering::Relaxed), Cancel::default());
        let (solver, sender) = (Arc::clone(&self.solver), self.sender.clone());
        let (effort, stopped) = (self.effort.clone().with_cancel(cancel.clone()), cancel.clone());
        let tell = move |finding| {
            !stopped.is_cancelled() && sender.send(Message::Found(id, finding)).is_ok()
        };
        if let Err(error) = thread::Builder::new().spawn(move || work(&solver, &effort, &tell)) {
            let failure = Finding::Failure(format!("the solver cannot start: {error}"));
            let _ = self.sender.send(Message::Found(id, failure));
        }
        Job { id, cancel }
    }
}
