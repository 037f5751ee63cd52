//! Every best move: the game shows them all, and takes any of them as it takes the plan's own.

use super::Game;
use super::plan::{Plan, Route};
use super::turn::Turn;
use crate::puzzle::{Move, Puzzle, Solver};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};

impl Plan {
    /// A shortest plan that also holds a shortest way on from every other best move.
    /// Nothing, for an unsolvable board.
    pub fn all(board: &Puzzle, solver: &Solver, effort: &Effort) -> Result<Option<Self>, Unknown> {
        solver.with_budget(effort, |budget: &Budget| {
            let report = solver.hint_all(board, effort);
            report.unfinished().cloned().map_or(Ok(()), Err)?;
            let Some(best) = report.outcome.solution() else { return Ok(None) };
            let (own, mut others) = (Self::new(board, best), Vec::new());
            let mut served = first_moves(board, &own.moves, best.next_move(board));
            for &step in report.best_moves().unwrap_or_default() {
                if !served.contains(&step) {
                    let mut next = board.clone();
                    next.play(step).map_err(|_| Unknown::failed_replay())?;
                    let rest = solver.shortest(&next, budget)?;
                    let moves = Vec::from_iter([step].into_iter().chain(rest.moves(&next)));
                    served.extend(first_moves(board, &moves, Some(step)));
                    others.push(moves);
                }
            }
            Ok(Some(Self { others: Some(others), ..own }))
        })
    }
}

/// The moves with which a solution can begin: its first, or any of its presses.
fn first_moves(board: &Puzzle, moves: &[Move], first: Option<Move>) -> Vec<Move> {
    if let Puzzle::Flip(_) = board { moves.to_vec() } else { Vec::from_iter(first) }
}

impl Game {
    /// Every move that begins a shortest solution, once the game has been offered
    /// [`Plan::all`] for the board as it stands. It counts against the score, as a hint does.
    pub fn best_moves(&mut self) -> Option<Vec<Move>> {
        let most = if let Puzzle::Flip(_) = self.board { usize::MAX } else { 1 };
        let mut best = Vec::new();
        for step in self.shortest.as_ref()?.iter().flat_map(|way| way.moves(&self.board, most)) {
            best.extend((!best.contains(&step)).then_some(step));
        }
        self.count_hint();
        Some(best)
    }

    /// Keeps the shortest ways that a plan holds, if it is for the board as it stands.
    pub(super) fn keep_shortest(&mut self, asked: &Puzzle, plan: &Plan) {
        if let Some(others) = plan.others.as_ref().filter(|_| *asked == self.board) {
            let way = |moves: &Vec<Move>| Route::of_moves(asked, moves, plan.lower_bound);
            let ways = [&plan.moves].into_iter().chain(others).filter_map(way);
            self.shortest = Some(ways.filter(|way| way.distance(asked).proved).collect());
        }
    }

    /// Changes to a shortest way that `turn` begins, unless the plan in use is one.
    pub(super) fn take_any_best(&mut self, turn: Turn) {
        let is_begun = |way: &Route| {
            let mut rest = way.clone();
            rest.follow(turn, &self.start);
            rest.distance(&self.start).proved
        };
        let ways = self.shortest.take().unwrap_or_default();
        if !ways.is_empty()
            && !self.route.as_ref().is_some_and(is_begun)
            && let Some(way) = ways.into_iter().find(is_begun)
        {
            self.route = Some(way);
        }
    }
}
