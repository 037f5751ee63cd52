//! Chooses the methods for a slide board, and shares the time among them.

use super::moves::Bounds;
use super::position::Position;
use super::{Goal, Metric, Puzzle, Solution, Unsolvable, construct};
use crate::budget::Budget;
use crate::outcome::Verdict;
use crate::tables::Cache;
use crate::{Size, Unknown};

/// What slide solves keep from one board to the next.
#[derive(Default)]
pub(crate) struct Engine {
    cache: Cache,
}

impl Engine {
    pub(crate) fn new(cache: Cache) -> Self {
        Self { cache }
    }

    pub(crate) fn solve(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
        let position = Position::new(puzzle);
        if !position.is_solvable() {
            return Ok(Verdict::Unsolvable(Unsolvable::new(puzzle)));
        }
        let _answer = budget.require(construct::length_estimate(&position), "the solution")?;
        let lower_bound = if puzzle.metric() == Metric::Single { position.manhattan() } else { 0 };
        let bounds = Bounds { moves: construct::solve(&position), lower_bound };

        let Bounds { moves, lower_bound } = bounds;
        let length = puzzle.metric().length(&moves);
        if !puzzle.is_solved_by(&moves) || lower_bound > length {
            return Err(Unknown::failed_replay());
        }
        Ok(Verdict::Solved(Solution { moves, length, lower_bound }))
    }

    pub(crate) fn expect_boards(&self, _waiting: usize) {}

    pub(crate) fn build_tables(
        &self,
        size: Size,
        _goal: &Goal,
        _metric: Metric,
        _budget: &Budget,
    ) -> Result<String, Unknown> {
        Err(Unknown::new(format!("there are no pattern tables for {size} boards")))
    }
}
