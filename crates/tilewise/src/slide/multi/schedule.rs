//! Shares a board's time between proving and improving, in multi-tile moves.
//!
//! With tables a proof takes about a second, so it gets nearly all the time. Without them only
//! shallow boards are proved: after a short turn each, the gap between the prover's bound and the
//! improver's solution tells whether this is one.

use std::time::Duration;

use super::patterns::has_tables;
use super::prover::Prover;
use crate::run::budget::Budget;
use crate::slide::moves::{Bounds, Report};
use crate::slide::position::Position;
use crate::slide::{Direction, Metric, improve};

/// With no time limit, the short turns are shares of this.
const NOMINAL_LIMIT: Duration = Duration::from_secs(5);
const SHORT_TURN_SHARE: f64 = 0.04;
/// The improver's short turn may end this many moves above the shortest.
const SHORT_TURN_SLACK: u64 = 2;
/// In case the proof does not end, the improver is left this share of the time, and no less than
/// [`USEFUL_TURN`] unless that is over half of it.
const LAST_TURN_SHARE: f64 = 0.15;
const USEFUL_TURN: Duration = Duration::from_millis(50);

/// Improves on `moves`, which solve the prover's `position`.
pub(super) fn run(
    mut prover: Prover,
    position: &Position,
    mut moves: Vec<Direction>,
    budget: &Budget,
    report: Report,
) -> Bounds {
    let first_length = Metric::Multi.length(&moves);
    let mut length = first_length;
    report(&moves, length, prover.lower_bound);
    let improve = |prover: &Prover, moves: &mut Vec<_>, length: &mut u64, budget: &Budget| {
        if prover.found.is_none() && prover.lower_bound < *length && !budget.expired() {
            improve::shorten(position, Metric::Multi, moves, prover.lower_bound, budget, report);
            *length = Metric::Multi.length(moves);
        }
    };

    let short_turn = budget.remaining().unwrap_or(NOMINAL_LIMIT).mul_f64(SHORT_TURN_SHARE);
    let must_prove = budget.effort().optimal();
    if has_tables(position.size) {
        prover
            .search_below(length, &before_last_turn(budget), |bound| report(&moves, length, bound));
    } else {
        prover.search_below(length, &budget.limited_to(short_turn), |bound| {
            report(&moves, length, bound)
        });
        improve(&prover, &mut moves, &mut length, &budget.limited_to(short_turn));
        let proving = before_last_turn(budget);
        if must_prove || prover.may_reach(length.saturating_sub(SHORT_TURN_SLACK), &proving) {
            prover.search_below(length, &proving, |bound| report(&moves, length, bound));
        }
    }
    improve(&prover, &mut moves, &mut length, budget);
    prover.search_below(length, budget, |bound| report(&moves, length, bound));

    // What the improver finds depends on the clock, and one thread promises the same proved
    // answer on every run: so there the prover goes on to find its own.
    if prover.lower_bound == length && length < first_length && budget.effort().threads() == 1 {
        prover.search_below(length + 1, &budget.limited_to(NOMINAL_LIMIT), |bound| {
            report(&moves, length, bound)
        });
    }
    Bounds { moves: prover.found.unwrap_or(moves), lower_bound: prover.lower_bound }
}

fn before_last_turn<'a>(budget: &Budget<'a>) -> Budget<'a> {
    let Some(left) = budget.remaining() else { return *budget };
    budget.limited_to(left - left.mul_f64(LAST_TURN_SHARE).max(USEFUL_TURN.min(left / 2)))
}
