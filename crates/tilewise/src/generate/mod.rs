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
mod series;
mod slides;
mod supply;
#[cfg(test)]
mod tests;
mod wirings;

use std::ops::RangeInclusive;

use boards::Boards;
pub use level::Level;
use series::{Depths, Series};

use crate::base::limits::SLIDE_CELLS;
use crate::base::{Error, ErrorKind, Remedy, Result, Size};
use crate::flip::Grid;
use crate::puzzle::{Puzzle, Solver};
use crate::run::Effort;
use crate::run::budget::Budget;

const MOST_LEVELS: usize = 1_000_000;

type AnyBoards<'a> = Box<dyn Iterator<Item = Result<Puzzle>> + Send + Sync + 'a>;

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

/// A level's place in its pack. In JSON, these keys stand beside those of its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its number, from 1.
    pub id: usize,
    /// The length of its shortest solution.
    pub par: u64,
}

/// A series of boards, fixed by a puzzle, a level and a seed.
#[derive(Clone, Debug)]
pub struct Generator {
    /// An error if the system has no room even for a blank board.
    like: Result<Puzzle>,
    series: Series,
    /// The length of a pack's last board.
    last_length: Option<u64>,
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
        Self { like, series: Series { level, seed, is_unique: false }, last_length: None }
    }

    /// A pack of levels like `like`, whose lengths rise evenly from the first board to the last.
    ///
    /// ```
    /// use tilewise::generate::Generator;
    /// use tilewise::{Effort, Solver};
    ///
    /// let pack = Generator::pack(&"000/000/000".parse()?, 2..=8, 7).with_unique(true);
    /// let solver = Solver::new();
    /// for (board, par) in pack.boards(&solver, 4, &Effort::default())?.zip([2, 4, 6, 8]) {
    ///     assert_eq!(tilewise::solve(&board?).into_solution()?.length(), par);
    /// }
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn pack(like: &Puzzle, lengths: RangeInclusive<u64>, seed: u64) -> Self {
        let (first, last) = lengths.into_inner();
        Self { last_length: Some(last), ..Self::new(like, Level::Length(first), seed) }
    }

    /// Passes over boards that have more than one shortest solution, or not.
    #[must_use]
    pub fn with_unique(mut self, unique: bool) -> Self {
        self.series.is_unique = unique;
        self
    }

    /// Refuses a series whose boards, with `more` bytes beside them, do not fit the memory.
    #[doc(hidden)]
    pub fn check_memory(&self, more: u64, effort: &Effort) -> Result<()> {
        let like = self.like()?;
        check_memory(
            like.size(),
            boards::bytes(like, self.series.level).saturating_add(more),
            effort,
        )
    }

    fn like(&self) -> Result<&Puzzle> {
        self.like.as_ref().map_err(Error::clone)
    }

    /// The first board of the series.
    pub fn board(&self, solver: &Solver, effort: &Effort) -> Result<Puzzle> {
        self.boards(solver, 1, effort)?.next().expect("a series of one has a first item")
    }

    /// The first `count` boards. The effort's time limit is for each, and only a length or
    /// [uniqueness](Self::with_unique) needs the solver.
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
        let (goal, effort, depths) = (self.like()?.at_goal(), effort.clone(), Depths::new());
        let is_unwired = matches!(&goal, Puzzle::Flip(goal) if goal.is_unwired());
        let begin = move |(series, count): (Series, usize)| -> Result<AnyBoards<'a>> {
            let (Puzzle::Flip(goal), true) = (&goal, is_unwired) else {
                return Ok(Box::new(Boards::new(
                    solver,
                    goal.clone(),
                    series,
                    count,
                    &depths,
                    &effort,
                )?));
            };
            let boards = wirings::boards(solver, goal.clone(), series, &effort);
            let mut boards = boards.take(count).peekable();
            match boards.peek() {
                Some(Err(error)) if error.kind() == ErrorKind::Impossible => Err(error.clone()),
                _ => Ok(Box::new(boards)),
            }
        };
        let mut parts = self.parts(count)?.into_iter();
        let is_pack = self.lengths().is_some();
        let advise = |error: Error| match error.kind() {
            ErrorKind::Impossible if is_pack => {
                error.with_remedy(Remedy::give("length").purpose("a range without that length"))
            }
            _ => error,
        };
        let first = parts.next().map(&begin).transpose().map_err(advise)?;
        // A later length is begun twice, so that only one holds its memory at a time.
        parts.clone().try_for_each(|part| begin(part).map(drop)).map_err(advise)?;
        let failed = |error| -> AnyBoards { Box::new(std::iter::once(Err(error))) };
        let all =
            first.into_iter().chain(parts.map(move |part| begin(part).unwrap_or_else(failed)));
        let (mut all, mut has_failed) = (all.flatten(), false);
        Ok(std::iter::from_fn(move || {
            (!has_failed).then(|| all.next())?.inspect(|board| has_failed = board.is_err())
        }))
    }

    fn lengths(&self) -> Option<(u64, u64)> {
        let Level::Length(first) = self.series.level else { return None };
        Some((first, self.last_length?))
    }

    /// One board for each length of a [pack](Self::pack), and otherwise just one.
    pub fn usual_count(&self) -> usize {
        let rise = self.lengths().map_or(0, |(first, last)| last.saturating_sub(first));
        usize::try_from(rise).unwrap_or(usize::MAX).saturating_add(1)
    }

    /// Where the `nth` of `count` boards stands, counted from 0, if they are a [pack](Self::pack).
    pub fn place(&self, nth: usize, count: usize) -> Option<Place> {
        let (first, last) = self.lengths()?;
        let (rise, steps) = (u128::from(last.saturating_sub(first)), count.max(2) as u128 - 1);
        let par = first + ((rise * steps.min(nth as u128) + steps / 2) / steps) as u64;
        Some(Place { id: nth.saturating_add(1), par })
    }

    /// Each stretch of the series that has one level, with its number of boards.
    fn parts(&self, count: usize) -> Result<Vec<(Series, usize)>> {
        let Some((first, last)) = self.lengths() else {
            return Ok(vec![(self.series, count)]);
        };
        if first > last {
            let cause = format!("lengths rise, so write {last}..{first} and not {first}..{last}");
            return Err(Error::of(ErrorKind::Setting, cause));
        } else if count > MOST_LEVELS {
            return Err(Error::of(ErrorKind::Limit, "a pack has at most 1,000,000 boards"));
        }
        let lengths =
            Vec::from_iter((0..count).filter_map(|nth| Some(self.place(nth, count)?.par)));
        let part = |alike: &[u64]| (self.series.in_pack(alike[0]), alike.len());
        Ok(lengths.chunk_by(|a, b| a == b).map(part).collect())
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
