//! The lightest of a board's solutions, and a proof of how light any can be.
//!
//! The work goes in rounds, each twice as long as the last. A part of the kernel is searched in
//! full as soon as that costs only a few rounds; until then it gets the anytime search, which
//! settles easy boards by itself. Rounds are counted in work, not time, so proved answers repeat.

mod echelon;
mod enumerate;
mod kernel;

pub(super) use kernel::Kernel;

use super::{Grid, Solution};
use crate::budget::Budget;

/// The lightest presses found in one part.
#[derive(Clone)]
struct Best {
    presses: Vec<u64>,
    weight: u64,
}

impl Best {
    #[inline(always)]
    fn offer(&mut self, presses: &[u64], weight: u64) {
        if weight < self.weight {
            self.presses.copy_from_slice(presses);
            self.weight = weight;
        }
    }
}

pub(super) fn lighten(kernel: &Kernel, solutions: &mut [Solution], budget: &Budget) {
    let ring = kernel.ring;
    for solution in solutions {
        let mut whole = solution.presses.to_vector(ring);
        let mut proved = kernel.is_complete();
        for part in &kernel.parts {
            let presses = part.take(&mut whole, ring);
            let mut best = Best { weight: ring.weight(&presses), presses };
            proved &= enumerate::search(&part.rows, ring, best.weight, &mut best, 1, budget);
            part.restore(&best.presses, &mut whole, ring);
        }
        solution.presses = Grid::from_vector(kernel.size, &whole, ring);
        solution.length = solution.presses.total();
        if proved {
            solution.lower_bound = solution.length;
        }
    }
}
