//! The entry to solving.

use std::path::PathBuf;
use std::sync::Mutex;

use crate::base::Size;
use crate::puzzle::report::All;
use crate::puzzle::{Outcome, Puzzle, Report, Solution, Unsolvable, Update};
use crate::run::budget::{Budget, Job, Pool};
use crate::run::parallel::lock;
use crate::run::{Effort, Unknown, Updates, Verdict};
use crate::tables::Cache;
use crate::{flip, slide};

/// Goes on from an outcome, on the same clock.
type More<'a> = dyn Fn(&Outcome, &Budget) -> All + 'a;

/// Solves puzzles, and keeps the tables and factorisations that later boards can use.
///
/// Keep one for all boards. Threads may share it.
#[derive(Default)]
pub struct Solver {
    pool: Pool,
    pub(super) flip: flip::Engine,
    pub(super) slide: slide::Engine,
}

impl Solver {
    /// A solver that touches no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that keeps pattern tables in `folder`, which is made when first needed.
    ///
    /// A folder that is damaged, full or read-only costs time, never an answer.
    pub fn with_cache(folder: Option<PathBuf>) -> Self {
        Self { slide: slide::Engine::new(Cache::new(folder)), ..Self::default() }
    }

    /// Finds the shortest solution that `effort` allows, or proves that there is none.
    pub fn solve(&self, puzzle: &Puzzle, effort: &Effort) -> Report {
        self.run(puzzle, effort, None, None, None)
    }

    /// Solves as [`solve`](Self::solve) does, but goes on from what `checkpoint` holds of a slide
    /// board, and keeps the proof there: every few seconds, and when it stops.
    pub fn resume(
        &self,
        puzzle: &Puzzle,
        effort: &Effort,
        checkpoint: &slide::Checkpoint,
    ) -> Report {
        self.run(puzzle, effort, None, Some(checkpoint), None)
    }

    /// Solves as [`solve`](Self::solve) does, and tells `listener` of each shorter solution and
    /// each higher lower bound on the way.
    ///
    /// The first solution is reported as soon as there is one, and the last update has the
    /// report's length and bound. Lengths never rise and bounds never fall. A board that is unsolvable
    /// gives no update.
    ///
    /// The search waits for the listener, which it calls from any of its threads, one call at a
    /// time. To stop early and keep the best so far, give the effort a [`Cancel`](crate::Cancel):
    ///
    /// ```
    /// use tilewise::{Cancel, Effort, Puzzle, Size, Solver, slide};
    ///
    /// let board = slide::Puzzle::new(Size::new(3, 3), vec![8, 6, 7, 2, 5, 4, 3, 0, 1])?;
    /// let cancel = Cancel::default();
    /// let effort = Effort::default().with_cancel(cancel.clone());
    /// let report = Solver::new().solve_with_updates(&Puzzle::Slide(board), &effort, |update| {
    ///     if update.solution.length() <= 40 {
    ///         cancel.cancel();
    ///     }
    /// });
    /// assert!(report.outcome.solution().is_some_and(|best| best.length() <= 40));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn solve_with_updates(
        &self,
        puzzle: &Puzzle,
        effort: &Effort,
        listener: impl FnMut(Update) + Send,
    ) -> Report {
        let listener = Mutex::new(listener);
        self.run(puzzle, effort, Some(&|solution| lock(&listener)(Update { solution })), None, None)
    }

    pub(super) fn run(
        &self,
        puzzle: &Puzzle,
        effort: &Effort,
        listener: Option<&(dyn Fn(Solution) + Sync)>,
        checkpoint: Option<&slide::Checkpoint>,
        more: Option<&More>,
    ) -> Report {
        let job = Job::start(effort, &self.pool);
        let (budget, updates) = (job.budget(), Updates::to(listener));
        let outcome = match puzzle {
            Puzzle::Flip(puzzle) => {
                let forward = |solution| announce(&updates, Solution::Flip(solution));
                let updates = Updates::to(listener.and(Some(&forward)));
                let verdict = self.flip.solve(puzzle, &budget, &updates);
                outcome(verdict, Solution::Flip, Unsolvable::Flip)
            }
            Puzzle::Slide(puzzle) => {
                let forward = |solution| announce(&updates, Solution::Slide(solution));
                let updates = Updates::to(listener.and(Some(&forward)));
                let verdict = self.slide.solve(puzzle, &budget, &updates, checkpoint);
                outcome(verdict, Solution::Slide, Unsolvable::Slide)
            }
        };
        if let (Some(_), Some(last)) = (listener, outcome.solution()) {
            announce(&updates, last.clone());
        }
        let all = more.map(|more| Box::new(more(&outcome, &budget)));
        Report { outcome, stats: job.stats(), all }
    }

    /// Searches one branch of a slide board, so that machines can share the search.
    ///
    /// Returns a solution of at most `bound` single-tile moves that begins with `prefix`, if it
    /// finds one. A branch skips solutions that another branch matches or beats. So `None` from
    /// every prefix of one length proves that no solution has from that many to `bound` moves,
    /// unless a still shorter one exists. A prefix that steps straight back may be left out.
    ///
    /// In place of `None` it may return a longer solution that it met on the way. That proves the
    /// same, and often saves the search at the next bound.
    pub fn search_branch(
        &self,
        puzzle: &slide::Puzzle,
        prefix: &[slide::Direction],
        bound: u64,
        effort: &Effort,
    ) -> Result<Option<Vec<slide::Direction>>, Unknown> {
        let job = Job::start(effort, &self.pool);
        self.slide.search_branch(puzzle, prefix, bound, &job.budget())
    }

    /// Whether the search for `bound` single-tile moves, which would take one thread about so many
    /// `seconds`, is cheaper with the board and its goal exchanged.
    #[doc(hidden)]
    pub fn is_cheaper_backwards(
        &self,
        puzzle: &slide::Puzzle,
        bound: u64,
        seconds: f64,
        effort: &Effort,
    ) -> bool {
        let job = Job::start(effort, &self.pool);
        self.slide.is_cheaper_backwards(puzzle, bound, seconds, &job.budget())
    }

    /// Runs `work` that goes with this solver's, so that the two keep under one cap on memory.
    pub(crate) fn with_budget<T>(&self, effort: &Effort, work: impl FnOnce(&Budget) -> T) -> T {
        self.pool.with_budget(effort, work)
    }

    /// Says how many more boards are waiting. Their time may then pay for tables that one
    /// board's time limit could not. Zero ends the batch: later boards then owe nothing for its tables.
    pub fn expect_boards(&self, waiting: usize) {
        match waiting {
            0 => self.slide.batch_time().end(),
            _ => self.note_waiting(waiting),
        }
    }

    /// Says how many boards are waiting in a batch that goes on, if only with its last board.
    pub(crate) fn note_waiting(&self, waiting: usize) {
        self.slide.batch_time().expect_boards(waiting);
    }

    /// Builds and caches the strongest pattern tables for slide boards like these that the
    /// effort's memory allows, however long that takes, and returns their name.
    pub fn build_tables(
        &self,
        size: Size,
        goal: &slide::Goal,
        metric: slide::Metric,
        effort: &Effort,
    ) -> Result<String, Unknown> {
        let job = Job::start(effort, &self.pool);
        self.slide.build_tables(size, goal, metric, &job.budget().untimed())
    }
}

fn announce(updates: &Updates<Solution>, solution: Solution) {
    updates.offer(solution.length(), solution.lower_bound(), |_| Some(solution));
}

fn outcome<S, U>(
    result: Result<Verdict<S, U>, Unknown>,
    solved: fn(S) -> Solution,
    unsolvable: fn(U) -> Unsolvable,
) -> Outcome {
    match result {
        Ok(Verdict::Solved(solution)) => Outcome::Solved(solved(solution)),
        Ok(Verdict::Unsolvable(why)) => Outcome::Unsolvable(unsolvable(why)),
        Err(unknown) => Outcome::Unknown(unknown),
    }
}
