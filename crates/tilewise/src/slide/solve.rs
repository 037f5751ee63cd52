//! Chooses the methods for a slide board, and shares the time among them.

use super::ladder::Means;
use super::loan::Loans;
use super::moves::Bounds;
use super::optimal::{self, Prover};
use super::position::Position;
use super::schedule::Schedule;
use super::{Direction, Goal, Metric, Puzzle, Solution, Unsolvable, construct, multi};
use crate::base::Size;
use crate::run::budget::Budget;
use crate::run::{Unknown, Updates, Verdict};
use crate::tables::Cache;

/// What slide solves keep from one board to the next.
#[derive(Default)]
pub(crate) struct Engine {
    cache: Cache,
    loans: Loans,
    single: optimal::Engine,
    multi: multi::Engine,
}

impl Engine {
    pub(crate) fn new(cache: Cache) -> Self {
        Self { cache, ..Self::default() }
    }

    pub(crate) fn solve(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        updates: &Updates<Solution>,
    ) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
        let position = Position::new(puzzle);
        if !position.is_solvable() {
            return Ok(Verdict::Unsolvable(Unsolvable::new(puzzle)));
        }
        let (first, _memory) = construct::solve_within(&position, budget)?;
        let make_room = &|| self.drop_idle_tables();
        let means = Means { cache: &self.cache, loans: &self.loans, make_room };
        let report = &|moves: &[Direction], length, lower_bound| {
            budget.note_bounds(length, lower_bound);
            updates.offer(length, lower_bound, |bound| Solution::new(puzzle, moves.into(), bound));
        };
        let Bounds { moves, lower_bound } =
            self.loans.repaying(budget, |budget| match puzzle.metric() {
                Metric::Single => {
                    let prover = Prover::new(&self.single, means, &position, &[]);
                    Schedule { prover, position: &position, moves: first, budget, report }.run()
                }
                Metric::Multi => self.multi.solve(&position, first, means, budget, report),
            });
        let length = puzzle.metric().length(&moves);
        if !puzzle.is_solved_by(&moves) || lower_bound > length {
            return Err(Unknown::failed_replay());
        }
        Ok(Verdict::Solved(Solution { moves, length, lower_bound }))
    }

    fn drop_idle_tables(&self) {
        self.single.drop_idle_tables();
        self.multi.drop_idle_tables();
    }

    /// See [`Solver::search_branch`](crate::Solver::search_branch).
    pub(crate) fn search_branch(
        &self,
        puzzle: &Puzzle,
        prefix: &[Direction],
        bound: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Direction>>, Unknown> {
        let position = Position::new(puzzle);
        let legal = puzzle.tiles_moved(prefix).count() == prefix.len() && position.is_solvable();
        let Some(rest) = bound.checked_sub(prefix.len() as u64).filter(|_| legal) else {
            return Ok(None);
        };
        let make_room = &|| self.drop_idle_tables();
        let means = Means { cache: &self.cache, loans: &self.loans, make_room };
        let mut prover = Prover::new(&self.single, means, &position, prefix);
        while !prover.is_done() && prover.lower_bound() <= rest {
            if budget.expired() {
                return Err(Unknown::cancelled());
            }
            prover.equip(budget);
            if prover.lower_bound() <= rest && !prover.is_done() {
                prover.run_pass(budget);
            }
        }
        let moves = prover.found().map(|found| [prefix, found].concat());
        if moves.as_ref().is_some_and(|moves| !puzzle.is_solved_by(moves)) {
            return Err(Unknown::failed_replay());
        }
        Ok(moves)
    }

    pub(crate) fn expect_boards(&self, waiting: usize) {
        self.loans.expect_boards(waiting);
    }

    pub(crate) fn build_tables(
        &self,
        size: Size,
        goal: &Goal,
        metric: Metric,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        let solved =
            Puzzle::solved(size, goal.clone()).map_err(|error| Unknown::new(error.cause()))?;
        self.drop_idle_tables();
        match metric {
            Metric::Single => self.single.build_tables(size, solved.blank(), &self.cache, budget),
            Metric::Multi => self.multi.build_tables(size, solved.blank(), &self.cache, budget),
        }
    }
}
