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

mod boards;
mod climb;
mod flips;
mod general;
mod level;
mod random;
mod slides;
mod supply;
#[cfg(test)]
mod tests;
mod wirings;

use boards::Boards;
pub use level::Level;

use crate::base::limits::SLIDE_CELLS;
use crate::base::{Error, ErrorKind, Result, Size};
use crate::flip::Grid;
use crate::puzzle::{Puzzle, Solver};
use crate::run::Effort;
use crate::run::budget::Budget;

/// Refuses to work on slide boards that, with `more` bytes, do not fit the memory. Unlike a flip
/// board, even the solved one takes its memory at once, so ask before making it.
pub(crate) fn check_slide_memory(size: Size, more: u64, effort: &Effort) -> Result<()> {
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
    /// An error if the system has no room even for a blank board.
    like: Result<Puzzle>,
    level: Level,
    seed: u64,
}

impl Generator {
    /// Boards with the size, rules, holes and goal of `like`, whose own board is ignored. If it has
    /// free buttons and none of them changes anything, each board gets a random wiring of its own.
    pub fn new(like: &Puzzle, level: Level, seed: u64) -> Self {
        // A huge flip board takes no memory while it is blank, and the limit is not yet known.
        let like = match like {
            Puzzle::Flip(like) => {
                Grid::zeros(like.size()).and_then(|blank| like.with_board(blank)).map(Puzzle::from)
            }
            Puzzle::Slide(_) => Ok(like.clone()),
        };
        Self { like, level, seed }
    }

    /// Refuses a series whose boards, with `more` bytes beside them, do not fit the memory.
    #[doc(hidden)]
    pub fn check_memory(&self, more: u64, effort: &Effort) -> Result<()> {
        let like = self.like()?;
        check_memory(like.size(), boards::bytes(like, self.level).saturating_add(more), effort)
    }

    fn like(&self) -> Result<&Puzzle> {
        self.like.as_ref().map_err(Error::clone)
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
        let (goal, level, seed) = (self.like()?.at_goal(), self.level, self.seed);
        let (alike, anew) = match goal {
            Puzzle::Flip(goal) if goal.is_unwired() => {
                let mut boards =
                    wirings::boards(solver, goal, level, seed, effort).take(count).peekable();
                match boards.peek() {
                    Some(Err(error)) if error.kind() == ErrorKind::Impossible => {
                        return Err(error.clone());
                    }
                    _ => (None, Some(boards)),
                }
            }
            goal => (Some(Boards::new(solver, goal, level, seed, count, effort)?), None),
        };
        Ok(alike.into_iter().flatten().chain(anew.into_iter().flatten()))
    }
}

impl Puzzle {
    /// The same puzzle with its board at the goal; of several goals, the one with all cells 0.
    #[must_use]
    pub fn at_goal(&self) -> Self {
        match self {
            Self::Flip(puzzle) => puzzle.at_goal(0).into(),
            Self::Slide(puzzle) => general::with_tiles(puzzle, puzzle.solved_tiles()).into(),
        }
    }
}
