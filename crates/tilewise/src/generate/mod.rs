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
//!     assert_eq!(report.outcome.solution().map(|best| best.length()), Some(12));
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
use std::sync::Arc;

pub use level::Level;
use random::Random;
use supply::Supply;

use crate::base::limits::SLIDE_CELLS;
use crate::base::{Error, ErrorKind, Remedy, Result, Size};
use crate::puzzle::fingerprint::fingerprint;
use crate::puzzle::{Puzzle, Solver};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown, parallel};

/// What remembering one board costs, with the room that a growing set needs.
const BYTES_A_BOARD: u64 = 48;
/// A board may use the time of this many, once as many have been made: tables serve them all.
const MOST_POOLED_LIMITS: u32 = 6;
/// Draws that bring nothing new are quick until they have had this many cells in all.
const UNTIMED_CELLS: u64 = 1 << 22;
/// Larger boards are climbed one at a time, to save memory.
const MOST_SMALL_CELLS: usize = 1 << 14;

/// One board with the size, rules, holes and goal of `like`: the first of a [`Generator`]'s series,
/// under the default limits.
///
/// ```
/// use tilewise::generate::{self, Level};
/// use tilewise::{Size, flip};
///
/// let rules = flip::Builder::new(Size::new(5, 5)).build()?;
/// let level = generate::board(rules, Level::Length(6), 2026)?;
/// assert!(!level.is_solved());
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn board(like: impl Into<Puzzle>, level: Level, seed: u64) -> Result<Puzzle> {
    Generator::new(&like.into(), level, seed).board(&Solver::new(), &Effort::default())
}

/// Refuses to work on slide boards that, with `more` bytes, do not fit the memory. Unlike a flip
/// board, even the solved one takes its memory at once, so ask before making it.
#[doc(hidden)]
pub fn check_slide_memory(size: Size, more: u64, effort: &Effort) -> Result<()> {
    // No memory would help a board that is over the limit, and making it says so.
    if size.cells() > SLIDE_CELLS {
        Ok(())
    } else {
        check_memory(size, slides::bytes(size) + more, effort)
    }
}

fn check_memory(size: Size, bytes: u64, effort: &Effort) -> Result<()> {
    let what = format!("making a {size} board");
    Ok(Budget::alone(effort, |budget| budget.require(bytes, &what).map(drop))?)
}

/// A series of boards, fixed by a puzzle, a level and a seed.
#[derive(Clone, Debug)]
pub struct Generator {
    like: Arc<Puzzle>,
    level: Level,
    seed: u64,
}

impl Generator {
    /// Boards with the size, rules, holes and goal of `like`, whose own board is ignored.
    pub fn new(like: &Puzzle, level: Level, seed: u64) -> Self {
        // A huge flip board takes no memory while it is blank, and the limit is not yet known.
        let like = match like {
            Puzzle::Flip(like) => like.blank().into(),
            Puzzle::Slide(_) => like.clone(),
        };
        Self { like: Arc::new(like), level, seed }
    }

    /// Refuses a series whose boards, with `more` bytes beside them, do not fit the memory.
    #[doc(hidden)]
    pub fn check_memory(&self, more: u64, effort: &Effort) -> Result<()> {
        check_memory(self.like.size(), self.bytes() + more, effort)
    }

    fn bytes(&self) -> u64 {
        match &*self.like {
            Puzzle::Flip(like) => flips::bytes(like, self.level),
            Puzzle::Slide(like) => slides::bytes(like.size()),
        }
    }

    /// The first board of the series.
    pub fn board(&self, solver: &Solver, effort: &Effort) -> Result<Puzzle> {
        self.boards(solver, 1, effort)?.next().expect("a series of one has a first item")
    }

    /// The first `count` boards. The effort's time limit is for each, and only [`Level::Length`] uses
    /// the solver.
    ///
    /// A request that is known to be impossible, or too large for the memory, fails at once. One
    /// that runs out of boards or of time later yields an error and ends.
    pub fn boards<'a>(
        &self,
        solver: &'a Solver,
        count: usize,
        effort: &Effort,
    ) -> Result<impl Iterator<Item = Result<Puzzle>> + use<'a>> {
        self.check_memory(0, effort)?;
        let goal = self.like.at_goal();
        let supply = match (&goal, self.level) {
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
            goal,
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
        let size = self.like.size();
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
    goal: Puzzle,
    solver: &'a Solver,
    effort: Effort,
    supply: Supply,
    left: usize,
    seen: HashSet<u128>,
    random: Random,
    /// How many climbs have begun. Each has its own stream of chance.
    climbs: u64,
    climbed: VecDeque<Result<Puzzle, Unknown>>,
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
        // Booking a small board would only cost the solver a table that just fits.
        let bytes = if self.is_small() { 0 } else { self.series.bytes() };
        let _boards = budget.require(bytes, "making a board")?;
        let untimed_draws = match self.series.level {
            Level::Length(_) => 0,
            _ => UNTIMED_CELLS / self.goal.size().cells() as u64,
        };
        for repeats in 0..self.patience() {
            let is_late = repeats > untimed_draws && budget.expired();
            let board = if is_late { Err(budget.why_expired()) } else { self.draw(budget) };
            if budget.cancelled() {
                return Err(Error::of(ErrorKind::Limit, "stopped before the next board was made"));
            }
            let board = board.map_err(|why| {
                let (found, kind) = (self.seen.len(), self.series.kind());
                Error::from(why).reworded(|why| {
                    format!("the search for {kind} ended with {found} found, as {why}")
                })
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

    fn is_small(&self) -> bool {
        self.goal.size().cells() <= MOST_SMALL_CELLS
    }

    fn draw(&mut self, budget: &Budget) -> Result<Puzzle, Unknown> {
        let random = &mut self.random;
        Ok(match (&self.goal, self.series.level, &mut self.supply) {
            (Puzzle::Slide(goal), _, Supply::Listed(boards)) => {
                let tiles = random.take(boards).expect("no more are asked for than are listed");
                slides::with_tiles(goal, tiles).into()
            }
            (_, Level::Length(length), _) => return self.next_climb(length, budget),
            (Puzzle::Flip(goal), level, _) => flips::draw(goal, level, random, budget)?.into(),
            (Puzzle::Slide(goal), level, _) => slides::draw(goal, level, random, budget)?.into(),
        })
    }

    /// Climbs several boards at a time, and hands them out in the order of their streams.
    fn next_climb(&mut self, length: u64, budget: &Budget) -> Result<Puzzle, Unknown> {
        if self.climbed.is_empty() {
            // Each climb gets a whole time limit, and a long batch keeps every thread busy.
            let most = if self.is_small() { self.left + 1 } else { 1 };
            let threads = self.effort.threads().min(most);
            let batch = (threads * self.seen.len().clamp(1, 16)).min(most) as u64;
            let (solver, goal, seed) = (self.solver, &self.goal, self.series.seed);
            let climb = |done: &mut Vec<(u64, Result<Puzzle, Unknown>)>, stream| {
                // The series ends at a failure, so no later climb is needed.
                if done.last().is_none_or(|(_, board)| board.is_ok()) {
                    let random = &mut Random::new(seed, stream);
                    let work =
                        |budget: &Budget| climb::to_length(solver, goal, length, random, budget);
                    done.push((stream, budget.afresh(work)));
                }
            };
            let streams = self.climbs + 1..=self.climbs + batch;
            let mut done = parallel::fold(threads, streams, Vec::new, climb).concat();
            done.sort_by_key(|&(stream, _)| stream);
            self.climbed.extend(done.into_iter().map(|(_, board)| board));
            self.climbs += batch;
        }
        self.climbed.pop_front().expect("a batch has a first climb")
    }
}
