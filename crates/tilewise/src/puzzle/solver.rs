//! The entry to solving.

use std::path::PathBuf;

use crate::base::Size;
use crate::puzzle::{Outcome, Puzzle, Report, Solution, Unsolvable};
use crate::run::budget::{Job, Pool};
use crate::run::{Effort, Unknown, Verdict};
use crate::tables::Cache;
use crate::{flip, slide};

/// Solves puzzles, and keeps the tables and factorisations that later boards can use.
///
/// Keep one for all boards. Threads may share it.
#[derive(Default)]
pub struct Solver {
    pool: Pool,
    flip: flip::Engine,
    slide: slide::Engine,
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
        let job = Job::start(effort, &self.pool);
        let budget = job.budget();
        let outcome = match puzzle {
            Puzzle::Flip(puzzle) => {
                outcome(self.flip.solve(puzzle, &budget), Solution::Flip, Unsolvable::Flip)
            }
            Puzzle::Slide(puzzle) => {
                outcome(self.slide.solve(puzzle, &budget), Solution::Slide, Unsolvable::Slide)
            }
        };
        Report { outcome, stats: job.stats() }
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

    /// Says how many more boards are waiting. Their time may then pay for tables that one
    /// board's time limit could not.
    pub fn expect_boards(&self, waiting: usize) {
        self.slide.expect_boards(waiting);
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
