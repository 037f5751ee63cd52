//! Finds the nearest of several boards to their goals, by running their IDA* iterations in step.
//!
//! The board with the least lower bound always goes next, so that bound holds for all of them. Most
//! never get far: another is proved first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::prover::{Prover, Search};
use crate::run::budget::Budget;
use crate::slide::Direction;
use crate::slide::position::Position;

/// Takes any new solution and a bound for all the boards, and returns the least length known.
pub(in crate::slide) type Offer<'a> = dyn FnMut(Option<&[Direction]>, u64) -> u64 + 'a;

/// A board's search is set up anew for each of its turns, as thousands of them would fill the memory.
pub(super) fn run<'a, S: Search>(
    positions: &'a [Position],
    prover: impl Fn(&'a Position) -> Prover<'a, S>,
    offer: &mut Offer,
    budget: &Budget,
) {
    // A lower bound, the nodes of the iteration at that bound, and the board.
    let mut waiting = BinaryHeap::from_iter((0..positions.len()).map(|at| Reverse((0, 0, at))));
    while let Some(Reverse((bound, nodes, at))) = waiting.pop() {
        let known_length = offer(None, bound);
        if known_length <= bound || budget.expired() {
            return;
        }
        let mut prover = prover(&positions[at]);
        prover.resume(bound, nodes, None);
        prover.known_length = known_length;
        prover.upgrade(0, budget);
        if prover.lower_bound == bound {
            prover.iterate(budget);
        }
        offer(prover.found.as_deref(), bound);
        waiting.push(Reverse((prover.lower_bound, prover.next_nodes(), at)));
    }
}
