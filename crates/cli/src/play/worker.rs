//! Solving in the background, so that no key ever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use tilewise::game::{Game, Patience, Plan, Planner};
use tilewise::generate::{Generator, Level};
use tilewise::{Cancel, Effort, Puzzle, Solver, presets};

use super::message::{Message, Reply};
use crate::console::output::FLAGS;
use crate::session::random_seed;

const BEST_MOVES_TIME: Duration = Duration::from_secs(30);
const REVIEW_TIME: Duration = Duration::from_secs(6);

type Tell = Box<dyn Fn(Reply) + Send>;

/// Work in progress. Dropping it stops the work.
pub(super) struct Job {
    pub(super) id: u64,
    cancel: Cancel,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

pub(super) struct Worker {
    solver: Arc<Solver>,
    effort: Effort,
    sender: Sender<Message>,
    jobs: AtomicU64,
}

impl Worker {
    pub(super) fn new(solver: Arc<Solver>, effort: Effort, sender: Sender<Message>) -> Self {
        Self { solver, effort, sender, jobs: AtomicU64::new(0) }
    }

    pub(super) fn plan(&self, board: &Puzzle, patience: Patience) -> Job {
        let (planner, board) = (Planner::new(board.clone()).with_patience(patience), board.clone());
        self.start(move |solver, effort, tell| {
            planner.run(solver, &effort, move |advice| tell(Reply::Advice(board.clone(), advice)));
        })
    }

    /// Finds a plan for every best move, or says nothing.
    pub(super) fn plan_all(&self, board: &Puzzle) -> Job {
        let board = board.clone();
        self.start(move |solver, effort, tell| {
            if let Ok(Some(plan)) =
                Plan::all(&board, solver, &effort.with_time_limit(BEST_MOVES_TIME))
            {
                tell(Reply::BestMoves(board, plan));
            }
        })
    }

    pub(super) fn review(&self, game: &Game) -> Job {
        let game = game.clone();
        self.start(move |solver, effort, tell| {
            tell(Reply::Review(game.review(solver, &effort.with_time_limit(REVIEW_TIME))));
        })
    }

    /// Makes a board like `like`, which takes a while at an exact length.
    pub(super) fn deal(&self, like: &Puzzle, level: Level) -> Job {
        let series = Generator::new(&presets::unwired(like), level, random_seed());
        self.start(move |solver, effort, tell| {
            let failure = |error: tilewise::Error| Reply::Failure(error.worded(FLAGS));
            tell(series.board(solver, &effort).map_or_else(failure, Reply::Board));
        })
    }

    fn start(&self, work: impl FnOnce(&Solver, Effort, Tell) + Send + 'static) -> Job {
        let (id, cancel) = (self.jobs.fetch_add(1, Ordering::Relaxed), Cancel::default());
        let (solver, sender) = (Arc::clone(&self.solver), self.sender.clone());
        let effort = self.effort.clone().with_cancel(cancel.clone());
        let tell = Box::new(move |reply| _ = sender.send(Message::Reply(id, Box::new(reply))));
        if let Err(error) = thread::Builder::new().spawn(move || work(&solver, effort, tell)) {
            let failure = Reply::Failure(format!("the solver cannot start: {error}"));
            let _ = self.sender.send(Message::Reply(id, Box::new(failure)));
        }
        Job { id, cancel }
    }
}
