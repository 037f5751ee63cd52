//! Makes boards that are solvable, unsolved and all different.
//!
//! A seed gives the same boards on every platform and in every release. They depend only on the
//! seed and on true distances, never on the clock, threads, tables, or the solution that a solver
//! happens to find. Limits can only turn a board into an error.
//!
//! ```
//! use tilewise::generate::{Generator, Level};
//! use tilewise::{Effort, Solver};
//!
//! let (solver, effort) = (Solver::new(), Effort::default());
//! let like = "1 2 3/4 5 6/7 8 0".parse()?;
//! for board in Generator::new(&like, Level::Length(12), 7).boards(&solver, 3, &effort)? {
//!     let report = solver.solve(&board?, &effort);
//!     assert_eq!(report.outcome.solution().unwrap().length(), 12);
//! }
//! # Ok::<(), tilewise::Error>(())
//! ```

mod climb;
mod flips;
mod level;
mod random;
mod slides;
mod supply;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};

pub use level::Level;
use random::Random;
use supply::Supply;

use crate::base::{Error, ErrorKind, Remedy, Result};
use crate::puzzle::fingerprint::fingerprint;
use crate::puzzle::{Puzzle, Solver};
use crate::run::budget::Budget;
use crate::run::{Effort, parallel};

/// What remembering one board costs, with the room that a growing set needs.
const BYTES_A_BOARD: u64 = 48;
/// A board may use the time of this many, once as many have been made: tables serve them all.
const MOST_POOLED_LIMITS: u32 = 6;

/// A series of boards, fixed by a puzzle, a level and a seed.
#[derive(Clone, Debug)]
pub struct Generator {
    goal: Puzzle,
    level: Level,
    seed: u64,
}

impl Generator {
    /// Boards with the size, rules, holes and goal of `like`, whose own board is ignored.
    pub fn new(like: &Puzzle, level: Level, seed: u64) -> Self {
        Self { goal: like.at_goal(), level, seed }
    }

    /// The first board of the series.
    pub fn board(&self, solver: &Solver, effort: &Effort) -> Result<Puzzle> {
        self.boards(solver, 1, effort)?.next().expect("a series of one has a first item")
    }

    /// The first `count` boards. Only [`Level::Length`] uses the solver, for the effort's time
    /// limit a board.
    ///
    /// A request that is known to be impossible fails at once. One that runs out of boards or of
    /// time later yields an error and ends.
    pub fn boards<'a>(
        &self,
        solver: &'a Solver,
        count: usize,
        effort: &Effort,
    ) -> Result<impl Iterator<Item = Result<Puzzle>> + use<'a>> {
        let supply = match (&self.goal, self.level) {
            (_, Level::Length(0)) => return impossible("a board of length 0 is solved already"),
            (Puzzle::Flip(goal), level) => flips::supply(goal, level, count, effort),
            (Puzzle::Slide(goal), level) => slides::supply(goal, level, effort)?,
        };
        let kind = self.kind();
        match supply.most() {
            Some(0) if count > 0 => return impossible(format!("there are no {kind}")),
            Some(most) if most < count as u64 => {
                let exist = if most == 1 { "exists" } else { "exist" };
                return impossible(format!(
                    "{count} different {kind} were asked for, but only {most} {exist}"
                ));
            }
            _ => {}
        }
        if (count as u64).saturating_mul(BYTES_A_BOARD) > effort.memory() {
            let cause = format!("keeping {count} boards apart needs more memory than is allowed");
            let remedy = Remedy::give("memory").purpose("to allow more");
            return Err(Error::of(ErrorKind::Limit, cause).with_remedy(remedy));
        }
        Ok(Boards {
            series: self.clone(),
            solver,
            effort: effort.clone(),
            supply,
            left: count,
            seen: HashSet::new(),
            random: Random::new(self.seed, 0),
            climbs: 0,
            climbed: VecDeque::new(),
        })
    }

    fn kind(&self) -> String {
        let size = self.goal.size();
        match self.level {
            Level::Length(length) => format!("{size} boards of length {length}"),
            Level::Hard => format!("solvable, unsolved {size} boards"),
            level => format!("{level} {size} boards"),
        }
    }
}

fn impossible<T>(cause: impl AsRef<str>) -> Result<T> {
    Err(Error::of(ErrorKind::Impossible, cause))
}

impl Puzzle {
    /// The same puzzle with its board at the goal; of several goals, the one with all cells 0.
    #[must_use]
    pub fn at_goal(&self) -> Self {
        match self {
            Self::Flip(puzzle) => puzzle.at_goal(0).into(),
            Self::Slide(puzzle) => slides::with_tiles(puzzle, puzzle.goal_tiles()).into(),
        }
    }
}

struct Boards<'a> {
    series: Generator,
    solver: &'a Solver,
    effort: Effort,
    supply: Supply,
    left: usize,
    seen: HashSet<u128>,
    random: Random,
    /// How many climbs have begun. Each has its own stream of chance.
    climbs: u64,
    climbed: VecDeque<Option<Puzzle>>,
}

impl Iterator for Boards<'_> {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let mut effort = self.effort.clone();
        if let Some(limit) = effort.time_limit() {
            let pooled = (self.seen.len() as u32).saturating_add(1).min(MOST_POOLED_LIMITS);
            effort = effort.with_time_limit(limit.saturating_mul(pooled));
        }
        let board = self.solver.with_budget(&effort, |budget| self.fresh_board(budget));
        if board.is_err() {
            self.left = 0;
        }
        Some(board)
    }
}

impl Boards<'_> {
    fn fresh_board(&mut self, budget: &Budget) -> Result<Puzzle> {
        let is_timed = matches!(self.series.level, Level::Length(_));
        for repeats in 0..self.patience() {
            let is_late = is_timed && repeats > 0 && budget.expired();
            let board = if is_late { None } else { self.draw(budget) };
            if budget.cancelled() {
                return Err(Error::of(ErrorKind::Limit, "stopped before the next board was made"));
            }
            let board = board.ok_or_else(|| {
                let (found, kind) = (self.seen.len(), self.series.kind());
                let cause = format!(
                    "the search for {kind} ended with {found} found, as they are too rare or too \
                     hard to prove"
                );
                let remedy = Remedy::give("time_limit").purpose("to search for longer");
                Error::of(ErrorKind::Limit, cause).with_remedy(remedy)
            })?;
            if !board.is_solved() && self.seen.insert(fingerprint(&board)) {
                return Ok(board);
            }
        }
        let (found, kind) = (self.seen.len(), self.series.kind());
        impossible(format!("only {found} different {kind} were found, and more may not exist"))
    }

    /// How many draws in a row may bring nothing new. Among equally likely boards, the last one
    /// hides from so many draws with a chance below e^-40.
    fn patience(&self) -> u64 {
        let draws = 10_000 + 40 * self.seen.len() as u64;
        match self.supply {
            Supply::Uncounted => draws.min(250_000),
            _ => draws.saturating_mul(100),
        }
    }

    fn draw(&mut self, budget: &Budget) -> Option<Puzzle> {
        let random = &mut self.random;
        Some(match (&self.series.goal, self.series.level, &mut self.supply) {
            (Puzzle::Slide(goal), _, Supply::Listed(boards)) => {
                slides::with_tiles(goal, random.take(boards)?).into()
            }
            (_, Level::Length(length), _) => return self.next_climb(length, budget),
            (Puzzle::Flip(goal), level, _) => flips::draw(goal, level, random).into(),
            (Puzzle::Slide(goal), level, _) => slides::draw(goal, level, random).into(),
        })
    }

    /// Climbs several boards at a time, and hands them out in the order of their streams.
    fn next_climb(&mut self, length: u64, budget: &Budget) -> Option<Puzzle> {
        if self.climbed.is_empty() {
            // Each climb gets a whole time limit, and a long batch keeps every thread busy.
            let threads = self.effort.threads().min(self.left + 1);
            let batch = (threads * self.seen.len().clamp(1, 16)).min(self.left + 1) as u64;
            let (series, solver) = (&self.series, self.solver);
            let climb = |done: &mut Vec<(u64, Option<Puzzle>)>, stream| {
                if done.last().is_some_and(|(_, board)| board.is_none()) || budget.cancelled() {
                    return done.push((stream, None));
                }
                let random = &mut Random::new(series.seed, stream);
                let work = |budget: &Budget| {
                    climb::to_length(solver, &series.goal, length, random, budget)
                };
                done.push((stream, budget.afresh(work)));
            };
            let streams = self.climbs + 1..=self.climbs + batch;
            let mut done = parallel::fold(threads, streams, Vec::new, climb).concat();
            done.sort_by_key(|&(stream, _)| stream);
            self.climbed.extend(done.into_iter().map(|(_, board)| board));
            self.climbs += batch;
        }
        self.climbed.pop_front()?
    }
}
