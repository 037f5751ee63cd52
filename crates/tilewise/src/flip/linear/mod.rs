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

use super::Rule;
use super::wiring::Wiring;
use crate::run::Unknown;
use crate::run::budget::Budget;

/// Picks the fastest method that applies.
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

/// The nullity, where a formula gives it much faster than [`factor`] would.
pub(super) fn nullity(wiring: &Wiring, budget: &Budget) -> Result<Option<u64>, Unknown> {
    let size = wiring.size;
    if wiring.plain_rule() == Some(Rule::Cross) && wiring.wrap && size.rows.min(size.columns) >= 3 {
        return cross::torus_nullity(size, budget).map(Some).ok_or_else(Unknown::cancelled);
    }
    Ok(None)
}
