//! Proves solutions shortest, by iterative-deepening A* (IDA*) with pattern databases.
//!
//! Each metric has its own heuristics and its own depth-first searches, in [`single`] and
//! [`multi`]. All else is shared: [`prover`] runs the iterations, [`supply`] decides when larger
//! pattern databases are worth having, and [`schedule`] divides the time with the beam search.

mod batch_time;
mod exact;
mod iteration;
mod multi;
mod nearest;
mod prover;
mod schedule;
mod single;
mod store;
mod supply;

pub(crate) use batch_time::BatchTime;
pub(super) use exact::Exact;
pub(super) use schedule::Watch;
pub(super) use supply::Supply;

use super::incumbent::Incumbent;
use super::position::Position;
use super::{Direction, Metric};
use crate::base::Size;
use crate::run::Unknown;
use crate::run::budget::Budget;
use supply::Design;

/// Shortens `best` and raises its bound, until they meet or the budget ends.
pub(super) fn solve(
    supply: &Supply,
    position: &Position,
    best: &mut Incumbent,
    watch: Watch,
    budget: &Budget,
) {
    supply.batch_time.charge(budget, |budget| match best.metric {
        Metric::Single => {
            schedule::run(single::prover(supply, position, &[]), position, best, watch, budget);
        }
        Metric::Multi => {
            schedule::run(multi::prover(supply, position), position, best, watch, budget);
        }
    });
}

/// Proves which of several solvable positions has the shortest solution, or raises a bound on all.
pub(super) fn nearest_of(
    supply: &Supply,
    positions: &[Position],
    metric: Metric,
    offer: &mut nearest::Offer,
    budget: &Budget,
) {
    supply.batch_time.charge(budget, |budget| match metric {
        Metric::Single => {
            nearest::run(
                positions,
                |position| single::prover(supply, position, &[]),
                offer,
                budget,
            );
        }
        Metric::Multi => {
            nearest::run(positions, |position| multi::prover(supply, position), offer, budget);
        }
    });
}

/// Whether an iteration at `bound`, of about so many `seconds`, is cheaper from the goal.
pub(super) fn is_cheaper_backwards(
    supply: &Supply,
    position: &Position,
    bound: u64,
    seconds: f64,
    budget: &Budget,
) -> bool {
    let mut prover = single::prover(supply, position, &[]);
    prover.resume(bound, (seconds * 1e9) as u64 / single::Additive::NODE_NANOSECONDS, None);
    prover.upgrade(0, budget);
    prover.search.backwards
}

/// Seeks at most `most` single-tile moves that solve `position` after `prefix`. It may return a
/// longer solution that it met on the way.
pub(super) fn search_branch(
    supply: &Supply,
    position: &Position,
    prefix: &[Direction],
    most: u64,
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Unknown> {
    let mut prover = single::prover(supply, position, prefix);
    while !prover.is_done() && prover.lower_bound <= most {
        if budget.expired() {
            return Err(Unknown::cancelled());
        }
        prover.upgrade(0, budget);
        if !prover.is_done() && prover.lower_bound <= most {
            prover.iterate(budget);
        }
    }
    Ok(prover.found)
}

/// Builds and caches the strongest tables that fit the memory, and returns their names.
pub(super) fn build_tables(
    supply: &Supply,
    size: Size,
    blank_home: usize,
    metric: Metric,
    budget: &Budget,
) -> Result<String, Unknown> {
    match metric {
        Metric::Single => supply.build_strongest::<single::Additive>(size, blank_home, budget),
        Metric::Multi => supply.build_strongest::<multi::Coloured>(size, blank_home, budget),
    }
}
