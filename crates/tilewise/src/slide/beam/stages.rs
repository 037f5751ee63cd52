//! Solves a board of any size in up to three stages, each a beam search.
//!
//! 1. [`drift`]: every tile travels most of its way.
//! 2. [`gather`]: the outer rows and columns are finished in order.
//! 3. [`direct`]: what is left is searched as a board by itself.
//!
//! A board that is small, or near its goal, starts with the third. Whenever that stalls, the second
//! finishes at least one more side, so the search always ends.

use super::direct::{self, Ending};
use super::model::Model;
use super::pace::Pace;
use super::path::Path;
use super::{drift, gather};
use crate::slide::construct::{self, Rectangle};
use crate::slide::position::Position;
use crate::slide::{Direction, Metric};

/// The longest side that the first two stages leave.
const CORE: usize = 8;
/// The greatest Manhattan distance of a board that starts with the third stage.
const NEAR_GOAL: u64 = 800;
/// Seconds to construct one move, on a slow machine.
const CONSTRUCT_TIME: f64 = 12e-9;

/// About how many moves [`solve`] makes. Tiles are more in one another's way on a thin board.
pub(super) fn expected_levels(position: &Position, metric: Metric) -> u64 {
    let thickness = position.size.rows.min(position.size.columns) as f64;
    let per_step = match metric {
        Metric::Single => 1.45 + 6.0 / (thickness * thickness),
        Metric::Multi => 0.5 + 1.0 / thickness,
    };
    (per_step * position.manhattan() as f64) as u64 + 16
}

/// Solves a position. What the beams have no time for is constructed. Gives up if there is no time
/// for that either, or on seeing that it would take `limit` moves or more.
pub(super) fn solve(
    model: &Model,
    position: &Position,
    limit: u64,
    pace: &mut Pace,
) -> Option<Vec<Direction>> {
    let deadline = pace.budget();
    pace.end_early(CONSTRUCT_TIME * construct::length_estimate(position) as f64);
    let mut path = Path { position: position.clone(), moves: Vec::new() };
    let (mut open, mut sides) = (Rectangle::whole(position.size), Vec::new());
    let is_large = |open: Rectangle| open.size.rows.max(open.size.columns) > CORE;
    let mut beyond_reach = is_large(open) && position.manhattan() > NEAR_GOAL;
    if beyond_reach {
        drift::run(model, &mut path, pace);
    }
    while !pace.expired() {
        if beyond_reach {
            let Some(side) = open.peel(position) else { break };
            sides.push(side);
            while is_large(open) {
                sides.extend(open.peel(position));
            }
            gather::run(model, &mut path, &sides, pace);
            if pace.expired() {
                break;
            }
        }
        let left = limit.saturating_sub(model.metric.length(&path.moves));
        match direct::search(model, &open.crop(&path.position), left, pace) {
            Ending::Solved(moves) => {
                path.follow(&moves);
                return Some(path.moves);
            }
            Ending::Stalled(moves) => path.follow(&moves),
            Ending::TooLong => return None,
        }
        beyond_reach = true;
    }
    path.follow(&construct::solve_while(&path.position, |_| !deadline.expired())?);
    Some(path.moves)
}
