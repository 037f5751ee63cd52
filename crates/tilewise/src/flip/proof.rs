//! Proves a board unsolvable, by an [invariant](super::invariants) that tells it from each goal.

use std::sync::Arc;

use super::invariants::{self, Invariants};
use super::linear::{self, Factors};
use super::verdict::Details;
use super::{Goal, Grid, Puzzle, Unsolvable, repairs, suspects};
use crate::run::Unknown;
use crate::run::budget::Budget;

/// A larger board's verdict does not keep the factors, which may be huge, for later questions.
const MOST_KEPT_CELLS: usize = 1 << 16;

/// Explains a puzzle for which `factors` solve no goal.
pub(super) fn explain(
    puzzle: &Puzzle,
    factors: &Arc<dyn Factors>,
    budget: &Budget,
) -> Result<Unsolvable, Unknown> {
    let (wiring, goals) = (&puzzle.wiring, puzzle.goals().len());
    let grid_bytes = Grid::bytes(wiring.size, wiring.ring);
    let _proofs = budget.require(grid_bytes * (goals as u64 + 3), "the proof")?;
    let factor = |wiring| linear::factor(&wiring, &budget.untimed());
    let exchanged = invariants::exchanged(wiring).map(factor).transpose()?;
    let exchanged = exchanged.as_ref().map_or(&**factors, |(factors, _)| &**factors);
    let mut invariants = Invariants::new(wiring, exchanged, budget);
    let mut proofs = Vec::new();
    for goal in puzzle.goals() {
        let proof = invariants.separate(&puzzle.change(goal), budget)?;
        let checked = proof.filter(|proof| wiring.conserves(proof));
        proofs.push(checked.ok_or_else(Unknown::failed_replay)?);
    }

    let found = repairs::find(puzzle, &**factors, &mut invariants, budget);
    let factors = (wiring.size.cells() <= MOST_KEPT_CELLS).then(|| Arc::clone(factors));
    let is_needed = factors.is_some() || found.as_ref().is_some_and(|found| !found.is_empty());
    let puzzle = is_needed.then(|| puzzle.clone());
    Ok(Unsolvable::new(wiring.ring.states, goals, move || {
        let Some(puzzle) = &puzzle else {
            let suspects = found.map(|_| Vec::new());
            return Details { proofs, suspects, reachable_goals: Vec::new() };
        };
        let (board, factors) = (puzzle.board(), factors.as_deref());
        let suspects = found.map(|all| suspects::rank(board, repairs::list(&all, puzzle, factors)));
        let reaches = |&(_, value): &(Goal, u16)| {
            factors.is_some_and(|factors| factors.solve(&puzzle.change_to(None, value)).is_some())
        };
        let named = [(Goal::Off, 0), (Goal::On, puzzle.states() - 1)].into_iter();
        let reachable_goals = named.filter(reaches).map(|(goal, _)| goal).collect();
        Details { proofs, suspects, reachable_goals }
    }))
}
