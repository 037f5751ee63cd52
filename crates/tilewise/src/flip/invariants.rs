//! Weighted sums of the cells that no press changes.
//!
//! Modulo any number of states, presses can make a change just when every such sum of it is zero.
//! The weights are the quiet patterns of the wiring with buttons and cells exchanged, which under a
//! rule is the same wiring.

use std::borrow::Cow;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::Grid;
use super::linear::Factors;
use super::wiring::{Links, Wiring};
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

/// Past this many generators, as many random sums of them stand in. Each tells an unsolvable
/// board from the goal at least half the time.
const MOST_INVARIANTS: usize = 64;

/// Up to this many cells a person may read the proof, so the lightest is sought.
const READABLE_CELLS: usize = 1 << 12;

/// Free buttons as cells, and cells as buttons.
pub(super) fn exchanged(wiring: &Wiring) -> Option<Wiring> {
    let buttons = wiring.buttons()?;
    let mut changed_by = vec![Vec::new(); wiring.size.cells()];
    for (cells, button) in buttons.iter().zip(0..) {
        cells.iter().for_each(|&cell| changed_by[cell as usize].push(button));
    }
    let links = Links::Buttons(changed_by.into());
    let (size, ring) = (wiring.press_size(), wiring.ring);
    Some(Wiring { size, ring, wrap: false, links, shape: None, holes: None })
}

/// The weights of invariants, made when first needed.
pub(super) struct Invariants<'a> {
    wiring: &'a Wiring,
    factors: &'a dyn Factors,
    kept: Vec<Grid>,
    memory: Reservation,
}

impl<'a> Invariants<'a> {
    /// `factors` are those of the [`exchanged`] wiring.
    pub(super) fn new(wiring: &'a Wiring, factors: &'a dyn Factors, budget: &Budget) -> Self {
        let all = Grid::bytes(wiring.size, wiring.ring)
            * factors.generators().min(MOST_INVARIANTS) as u64;
        let memory = budget.reserve_up_to(all.min(budget.free_memory() / 2));
        Self { wiring, factors, kept: Vec::new(), memory }
    }

    /// Whether every invariant is a sum of these.
    pub(super) fn is_complete(&self) -> bool {
        self.factors.generators() <= MOST_INVARIANTS
    }

    pub(super) fn len(&self) -> usize {
        self.factors.generators().min(MOST_INVARIANTS)
    }

    /// Must be asked in rising order.
    pub(super) fn get(&mut self, index: usize) -> Cow<'_, Grid> {
        if index >= self.kept.len() {
            let weights = self.make(index);
            let bytes = Grid::bytes(self.wiring.size, self.wiring.ring);
            if (index as u64 + 1) * bytes > self.memory.bytes() {
                return Cow::Owned(weights);
            }
            self.kept.push(weights);
        }
        Cow::Borrowed(&self.kept[index])
    }

    fn make(&self, index: usize) -> Grid {
        let (Wiring { size, ring, .. }, generators) = (self.wiring, self.factors.generators());
        let mut weights = if self.is_complete() {
            self.factors.generator(index)
        } else {
            let mut random = ChaCha8Rng::seed_from_u64(index as u64);
            let coefficient = |_| (random.next_u32() % u32::from(ring.states)) as u8;
            self.factors.quiet(&(0..generators).map(coefficient).collect::<Vec<_>>())
        };
        if self.wiring.buttons().is_some() {
            weights = Grid::from_vector(*size, &weights.to_vector(*ring), *ring);
            self.wiring.clear_holes(&mut weights);
        }
        weights
    }

    /// Weights under which `change` does not sum to zero.
    pub(super) fn separate(
        &mut self,
        change: &Grid,
        budget: &Budget,
    ) -> Result<Option<Grid>, Unknown> {
        let (ring, mut lightest) = (self.wiring.ring, None::<Grid>);
        for index in 0..self.len() {
            if change.size().cells() > READABLE_CELLS {
                if lightest.is_some() {
                    break;
                } else if budget.cancelled() {
                    return Err(Unknown::cancelled());
                }
            }
            let weights = self.get(index);
            let lighter = || lightest.as_ref().is_none_or(|best| weights.total() < best.total());
            if weights.dot(change, ring) != 0 && lighter() {
                lightest = Some(weights.into_owned());
            }
        }
        Ok(lightest)
    }
}
