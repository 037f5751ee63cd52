//! Draws the boards of a series one after another, and passes over repeats.

use std::collections::{HashSet, VecDeque};

use super::random::Random;
use super::series::{Depths, Series};
use super::supply::Supply;
use super::{Level, climb, flips, general, slides};
use crate::base::{Error, ErrorKind, Remedy, Result, SharedSort, Size};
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

pub(super) struct Boards<'a> {
    goal: Puzzle,
    level: Level,
    seed: u64,
    is_unique: bool,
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

impl<'a> Boards<'a> {
    /// Fails if it is known that there are not `count` such boards.
    pub(super) fn new(
        solver: &'a Solver,
        goal: Puzzle,
        Series { level, seed, is_unique }: Series,
        count: usize,
        depths: &Depths,
        effort: &Effort,
    ) -> Result<Self> {
        let supply = match (&goal, level) {
            (_, Level::Length(0)) => return impossible("a board of length 0 is solved already"),
            (Puzzle::Flip(goal), level) => flips::supply(goal, level, count, depths, effort),
            (Puzzle::Slide(goal), level) => slides::supply(goal, level, depths, effort)?,
        };
        let kind = kind(goal.size(), level);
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
        Ok(Self {
            goal,
            level,
            seed,
            is_unique,
            solver,
            effort: effort.clone(),
            supply,
            left: count,
            seen: HashSet::new(),
            random: Random::new(seed, 0),
            climbs: 0,
            climbed: VecDeque::new(),
        })
    }

    fn fresh_board(&mut self, budget: &Budget) -> Result<Puzzle> {
        // Booking a small board would only cost the solver a table that just fits.
        let bytes = if self.is_small() { 0 } else { bytes(&self.goal, self.level) };
        let _boards = budget.require(bytes, "making a board")?;
        let untimed_draws = match self.level {
            Level::Length(_) => 0,
            _ => UNTIMED_CELLS / self.goal.size().cells() as u64,
        };
        for repeats in 0..self.patience() {
            if self.supply.most() == Some(0) {
                let (found, kind) = (self.seen.len(), self.kind());
                return impossible(match found {
                    0 => format!("there are no {kind}"),
                    _ => format!("the number of different {kind} is only {found}"),
                });
            }
            let is_late = repeats > untimed_draws && budget.expired();
            let board = if is_late { Err(budget.why_expired()) } else { self.draw(budget) };
            let board =
                board.and_then(|board| Ok(self.is_wanted(&board, budget)?.then_some(board)));
            if budget.cancelled() {
                return Err(Error::of(ErrorKind::Limit, "stopped before the next board was made"));
            }
            let board = board.map_err(|why| {
                let (found, kind) = (self.seen.len(), self.kind());
                Error::from(why).reworded(|why| {
                    format!("the search for {kind} ended with {found} found, as {why}")
                })
            })?;
            if let Some(board) = board.filter(|board| self.seen.insert(fingerprint(board))) {
                return Ok(board);
            }
        }
        let (found, kind) = (self.seen.len(), self.kind());
        impossible(match found {
            0 => format!("no {kind} were found, and there may be none"),
            _ => format!("only {found} different {kind} were found, and more may not exist"),
        })
    }

    fn is_wanted(&self, board: &Puzzle, budget: &Budget) -> Result<bool, Unknown> {
        Ok(!board.is_solved() && (!self.is_unique || self.solver.is_unique(board, budget)?))
    }

    fn kind(&self) -> String {
        let unique = if self.is_unique { " with one shortest solution" } else { "" };
        kind(self.goal.size(), self.level) + unique
    }

    /// How many draws in a row may bring nothing new. Among equally likely boards, the last one
    /// hides from so many draws with a chance below e^-40.
    fn patience(&self) -> u64 {
        let draws = 10_000 + 40 * self.seen.len() as u64;
        match self.supply {
            Supply::Uncounted => draws.min(250_000),
            // The count does not say that any of them is unique.
            Supply::Counted(_) if self.is_unique => draws.min(250_000),
            _ => draws.saturating_mul(100),
        }
    }

    fn is_small(&self) -> bool {
        self.goal.size().cells() <= MOST_SMALL_CELLS
    }

    fn draw(&mut self, budget: &Budget) -> Result<Puzzle, Unknown> {
        let random = &mut self.random;
        Ok(match (&self.goal, self.level, &mut self.supply) {
            (Puzzle::Slide(goal), _, Supply::Listed(boards)) => {
                let tiles = random.take(boards).expect("no more are asked for than are listed");
                general::with_tiles(goal, tiles).into()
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
            let (solver, goal, seed) = (self.solver, &self.goal, self.seed);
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
            done.shared_sort_by_key(|&(stream, _)| stream);
            self.climbed.extend(done.into_iter().map(|(_, board)| board));
            self.climbs += batch;
        }
        self.climbed.pop_front().expect("a batch has a first climb")
    }
}

/// The memory that making one board takes, without the solver's.
pub(super) fn bytes(like: &Puzzle, level: Level) -> u64 {
    match like {
        Puzzle::Flip(like) => flips::bytes(like, level),
        Puzzle::Slide(like) => slides::bytes(like.size()),
    }
}

fn kind(size: Size, level: Level) -> String {
    match level {
        Level::Length(length) => format!("{size} boards of length {length}"),
        Level::Hard => format!("solvable, unsolved {size} boards"),
        level => format!("{level} {size} boards"),
    }
}

fn impossible<T>(cause: impl AsRef<str>) -> Result<T> {
    Err(Error::of(ErrorKind::Impossible, cause))
}
