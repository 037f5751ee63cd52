//! One solution of a board, and the quiet patterns by which all others differ from it.

mod carryless;
mod cross;
mod dense;
mod elimination;
mod factors;
mod polynomial;
mod row_column;
mod sweep;
mod system;

use std::sync::Arc;

pub(super) use factors::{Factored, Factors};

use super::wiring::Wiring;
use super::{Grid, Rule};
use crate::run::Unknown;
use crate::run::budget::Budget;

/// Picks the fastest method that applies. Only long work stops at the time limit.
pub(super) fn factor(wiring: &Wiring, budget: &Budget) -> Result<Factored, Unknown> {
    match (wiring.plain_rule(), wiring.buttons()) {
        _ if wiring.is_plain_cross() => cross::factor(wiring.size, budget),
        (Some(Rule::RowColumn), _) => {
            Ok((Arc::new(row_column::RowColumn(wiring.size)), budget.reserve_up_to(0)))
        }
        (_, Some(buttons))
            if wiring.ring.is_binary() && dense::suits(wiring.size.cells(), buttons) =>
        {
            dense::factor(wiring, buttons, budget)
        }
        _ => sweep::factor(wiring, budget),
    }
}

/// The memory that solving takes besides the factors, the change and the presses.
pub(super) fn scratch_bytes(wiring: &Wiring) -> u64 {
    let size = wiring.size;
    match wiring.plain_rule() {
        _ if wiring.is_plain_cross() && cross::transposes(size) => {
            2 * Grid::bytes(size.transposed(), wiring.ring)
        }
        Some(Rule::RowColumn) => 2 * (size.rows as u64 + size.columns as u64),
        _ => 0,
    }
}

/// The nullity, where a formula gives it much faster than [`factor`] would.
pub(super) fn nullity(wiring: &Wiring, budget: &Budget) -> Result<Option<u64>, Unknown> {
    let size = wiring.size;
    if wiring.plain_rule() == Some(Rule::Cross) && wiring.wrap && size.rows.min(size.columns) >= 3 {
        return cross::torus_nullity(size, budget).map(Some);
    }
    Ok(None)
}
