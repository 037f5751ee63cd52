//! What every method of elimination yields.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::flip::Grid;
use crate::run::memory::Reservation;

/// A wiring, eliminated once for all its boards.
pub(in crate::flip) trait Factors: Send + Sync + RefUnwindSafe {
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

pub(in crate::flip) type Watch<'a> = dyn FnMut(&Grid, usize) + 'a;

/// Factors, with the memory that they hold.
pub(in crate::flip) type Factored = (Arc<dyn Factors>, Reservation);
