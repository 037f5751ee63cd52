//! Finds a board at an exact distance from the goal.
//!
//! One move adds at most one to the distance. So from a board that is proved to be `gap` short,
//! a walk of up to `gap` moves cannot overshoot, and no board beyond the target is ever solved.
//! A walk that loses ground is dropped and the next is shorter, which keeps the climb going
//! above the typical distance, where most moves lead back down.

use super::random::Random;
use super::{flips, slides};
use crate::puzzle::{Puzzle, Solver};
use crate::run::Unknown;
use crate::run::budget::Budget;

/// After so many walks in a row that lose ground, the climb is on a peak, and steps off it.
const TRIES_ON_A_PEAK: u32 = 24;
/// Ends the search for a length that no board has, even with no time limit.
const MOST_WALKS: u32 = 200_000;

pub(super) fn to_length(
    solver: &Solver,
    goal: &Puzzle,
    length: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let (mut board, mut distance) = match goal {
        Puzzle::Flip(goal) => (flips::any_goal(goal, random).into(), 0),
        Puzzle::Slide(goal) => {
            let (board, distance) = slides::head_start(goal, length, random, budget)?;
            (board.into(), distance)
        }
    };
    let (mut stride, mut losses) = (length, 0);
    for _ in 0..MOST_WALKS {
        if distance == length {
            return Ok(board);
        }
        budget.check()?;
        let steps = stride.min(length - distance);
        let next = match &board {
            Puzzle::Flip(board) => flips::walk(board, steps, random, budget)?.into(),
            Puzzle::Slide(board) => {
                slides::walk(board, steps, board.metric(), random, budget)?.into()
            }
        };
        let reached = solver.try_distance(&next, budget)?;
        if reached > length {
            return Err(Unknown::failed_replay());
        } else if reached >= distance || losses == TRIES_ON_A_PEAK {
            (board, distance, losses) = (next, reached, 0);
            stride = steps.saturating_mul(2);
        } else {
            losses += 1;
            stride = (steps / 2).max(2);
        }
    }
    Err(Unknown::new("they are too rare, if there are any"))
}
