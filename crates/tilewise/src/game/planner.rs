//! How long to search for a player, and which of the solutions found to show.
//!
//! A search finds a poor solution at once and then many better ones in quick succession, but nobody
//! can read moves that keep changing. So new moves wait for their turn, and the turns grow further
//! apart. A proof or a higher bound for the moves on show, and the final result, never wait.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use web_time::Instant;

use super::plan::{Distance, Plan, Route};
use crate::puzzle::{Outcome, Puzzle, Solution, Solver, Unsolvable, Update};
use crate::run::parallel::lock;
use crate::run::{Effort, Unknown};

/// The first moves wait this long, by when most boards are proved.
const FIRST_TURN: Duration = Duration::from_millis(100);
/// A poor start cannot be taken back, so the guide waits this long where a proof is likely.
const FIRST_GUIDED_TURN: Duration = Duration::from_millis(800);
/// Each turn comes this many times later in the search than the last.
const TURN_GROWTH: u32 = 3;
/// Only up to this size is a long search likely to bring a proof.
const MOST_PROVABLE_CELLS: usize = 16;

/// How long a player will wait. In JSON it is the name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Patience {
    /// Only until it is known whether there is a solution.
    None,
    /// For par and hints: 30 seconds on up to 16 cells, and 4 on more.
    Usual,
    /// As long as usual, for moves that will stay once shown: the first wait longer for a proof.
    Guide,
    /// When asked to search longer: 120 seconds on up to 16 cells, and 60 on more.
    Long,
}

/// What a player should be shown now, in place of what came before.
#[derive(Clone, Debug)]
pub enum Advice {
    /// The best way known, and its length.
    Plan(Plan, Distance),
    /// There is no way.
    Unsolvable(Unsolvable),
    /// A limit came before any plan.
    Unknown(Unknown),
}

/// One search on a player's behalf.
#[derive(Debug)]
pub struct Planner {
    board: Puzzle,
    patience: Option<Patience>,
    /// The plan on show, and its length.
    shown: Option<(Plan, u64)>,
    /// The same of the search's best.
    latest: Option<(Plan, u64)>,
    next_turn: Duration,
}

impl Planner {
    /// Plans for `board`, for as long as the effort allows.
    pub fn new(board: Puzzle) -> Self {
        Self { board, patience: None, shown: None, latest: None, next_turn: FIRST_TURN }
    }

    /// Sets the time to suit the board, in place of the effort's.
    #[must_use]
    pub fn with_patience(self, patience: Patience) -> Self {
        let next_turn = match patience {
            Patience::Guide if self.is_provable() => FIRST_GUIDED_TURN,
            _ => FIRST_TURN,
        };
        Self { patience: Some(patience), next_turn, ..self }
    }

    /// Goes on from the plan of an earlier search, if it solves the board. Its bound is trusted.
    #[must_use]
    pub fn with_plan(self, plan: Plan) -> Self {
        let length = Route::new(&self.board, &plan).map(|route| route.distance(&self.board).length);
        Self { shown: length.map(|length| (plan, length)), ..self }
    }

    /// Searches, and calls `show` at least once, from any of the search's threads.
    pub fn run(
        self,
        solver: &Solver,
        effort: &Effort,
        mut show: impl FnMut(Advice) + Send + 'static,
    ) {
        self.advice().into_iter().for_each(&mut show);
        if self.shown.as_ref().is_some_and(|(plan, length)| plan.lower_bound == *length) {
            return;
        }
        let (board, start, listener) =
            (self.board.clone(), Instant::now(), effort.listener.clone());
        let effort = self.time_limit().into_iter().fold(effort.clone(), Effort::with_time_limit);
        let shared = Arc::new(Mutex::new((self, show)));
        let pace = Arc::clone(&shared);
        let hear = move |solution: Option<Solution>, time| {
            let (planner, show) = &mut *lock(&pace);
            let found = solution.map(|best| (Plan::new(&planner.board, &best), best.length()));
            planner.hear(found, time).into_iter().for_each(show);
        };
        // Progress comes often, so a solution gets its turn even if no better one follows.
        let tick = hear.clone();
        let effort = effort.with_progress(move |progress| {
            tick(None, start.elapsed());
            listener.iter().for_each(|listener| listener(progress));
        });
        let on_update = |update: Update| hear(Some(update.solution), start.elapsed());
        match solver.solve_with_updates(&board, &effort, on_update).outcome {
            Outcome::Solved(solution) => hear(Some(solution), Duration::MAX),
            Outcome::Unsolvable(why) => {
                // The suspects are found on first use, which must not fall to the screen's thread.
                why.advice();
                lock(&shared).1(Advice::Unsolvable(why));
            }
            Outcome::Unknown(_) if lock(&shared).0.shown.is_some() => {}
            Outcome::Unknown(why) => lock(&shared).1(Advice::Unknown(why)),
        }
    }

    fn time_limit(&self) -> Option<Duration> {
        let (provable, larger) = match self.patience? {
            Patience::None => (0, 0),
            Patience::Usual | Patience::Guide => (30, 4),
            Patience::Long => (120, 60),
        };
        Some(Duration::from_secs(if self.is_provable() { provable } else { larger }))
    }

    fn is_provable(&self) -> bool {
        self.board.size().cells() <= MOST_PROVABLE_CELLS
    }

    /// Takes any new plan and its length at `time` into the search, and returns what is now to be shown.
    pub(super) fn hear(&mut self, found: Option<(Plan, u64)>, time: Duration) -> Option<Advice> {
        self.latest = found.or(self.latest.take());
        let (latest, shortest) = self.latest.as_ref()?;
        let old = self.shown.as_ref().map(|(plan, length)| (*length, plan.lower_bound));
        let (length, bound) = old.unwrap_or((u64::MAX, 0));
        let bound = bound.max(latest.lower_bound);
        if *shortest < length && (time >= self.next_turn || *shortest == bound) {
            self.shown = self.latest.clone();
            self.next_turn = time.saturating_mul(TURN_GROWTH);
        }
        let (plan, length) = self.shown.as_mut()?;
        plan.lower_bound = bound;
        (old != Some((*length, bound))).then(|| self.advice())?
    }

    fn advice(&self) -> Option<Advice> {
        let (plan, length) = self.shown.clone()?;
        let proved = plan.lower_bound == length;
        Some(Advice::Plan(plan, Distance { length, proved }))
    }
}
