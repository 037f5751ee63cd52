//! One solution of a board, and the quiet patterns by which all others differ from it.

mod carryless;
mod cross;
mod dense;
mod polynomial;
mod row_column;
mod sweep;
mod system;
mod tape;

use super::wiring::Wiring;
use super::{Grid, Rule};
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

/// A wiring, eliminated once for all its boards.
pub(super) trait Factors: Send + Sync {
    /// Some presses that add `change` to a board, if any do.
    fn solve(&self, change: &Grid) -> Option<Grid>;

    /// Like [`solve`](Self::solve), but may show `watch` the presses as they grow, with the number
    /// of rows that are final.
    fn solve_watched(&self, change: &Grid, _watch: &mut Watch) -> Option<Grid> {
        self.solve(change)
    }

    /// How many quiet patterns it takes to make all the others. With a prime number of states
    /// they are independent.
    fn generators(&self) -> usize;

    /// The sum of the generators, each times its coefficient.
    fn quiet(&self, coefficients: &[u8]) -> Grid;

    /// Pairs of a number and a power. Of as many boards as their product, one is solvable.
    fn odds(&self) -> Vec<(u16, u64)>;

    fn generator(&self, index: usize) -> Grid {
        let mut coefficients = vec![0; self.generators()];
        coefficients[index] = 1;
        self.quiet(&coefficients)
    }
}

pub(super) type Watch<'a> = dyn FnMut(&Grid, usize) + 'a;

/// Factors, with the memory that they hold.
pub(super) type Factored = (Box<dyn Factors>, Reservation);

/// Picks the fastest method that applies.
pub(super) fn factor(wiring: &Wiring, budget: &Budget) -> Result<Factored, Unknown> {
    match (wiring.plain_rule(), wiring.buttons()) {
        _ if wiring.is_plain_cross() => cross::factor(wiring.size, budget),
        (Some(Rule::RowColumn), _) => {
            Ok((Box::new(row_column::RowColumn(wiring.size)), budget.reserve_up_to(0)))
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
