//! Proofs that a board is unsolvable, and the one changed cell that would mend it.
//!
//! Call weights on the cells *conserved* if no press changes their weighted sum. Modulo any number
//! of states, a change can be made just when every conserved sum of it is zero. Conserved weights
//! are the quiet patterns of the wiring with buttons and cells exchanged, which under a rule is the
//! same wiring.

use std::borrow::Cow;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::linear::{self, Factors};
use super::wiring::{Links, Wiring};
use super::{Grid, Nearest, Puzzle, Unsolvable};
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

/// Past this many generators, as many random sums of them stand in. Each tells an unsolvable
/// board from the goal at least half the time, and what they suggest is checked.
const MOST_INVARIANTS: usize = 64;

/// Up to this many cells a person may read the proof, so the lightest is sought.
const READABLE_CELLS: usize = 1 << 12;

/// Up to this many cells times goals times states, the nearest board is sought whatever the time.
const QUICK_WORK: u64 = 1 << 20;

/// Explains a puzzle for which `factors` solve no goal.
pub(super) fn explain(
    puzzle: &Puzzle,
    factors: &dyn Factors,
    budget: &Budget,
) -> Result<Unsolvable, Unknown> {
    let wiring = &puzzle.wiring;
    let grid_bytes = Grid::bytes(wiring.size, wiring.ring);
    let _proofs = budget.require(grid_bytes * (puzzle.goals().len() as u64 + 3), "the proof")?;
    let exchanged = exchanged(wiring).map(|wiring| linear::factor(&wiring, budget)).transpose()?;
    let mut invariants = Invariants {
        wiring,
        factors: exchanged.as_ref().map_or(factors, |(factors, _)| &**factors),
        kept: Vec::new(),
        memory: budget.reserve_up_to(grid_bytes * MOST_INVARIANTS as u64),
    };
    let mut proofs = Vec::new();
    for goal in puzzle.goals() {
        let proof = invariants.separate(&puzzle.change(goal), budget)?;
        proofs.push(
            proof.filter(|proof| wiring.conserves(proof)).ok_or_else(Unknown::failed_replay)?,
        );
    }
    let nearest = nearest(puzzle, factors, &mut invariants, budget);
    Ok(Unsolvable { proofs, nearest, states: puzzle.states() })
}

/// Free buttons as cells, and cells as buttons.
fn exchanged(wiring: &Wiring) -> Option<Wiring> {
    let buttons = wiring.buttons()?;
    let mut changed_by = vec![Vec::new(); wiring.size.cells()];
    for (cells, button) in buttons.iter().zip(0..) {
        cells.iter().for_each(|&cell| changed_by[cell as usize].push(button));
    }
    let links = Links::Buttons(changed_by.into());
    Some(Wiring { size: wiring.press_size(), ring: wiring.ring, wrap: false, links, holes: None })
}

/// Conserved weights, made when first needed.
struct Invariants<'a> {
    wiring: &'a Wiring,
    factors: &'a dyn Factors,
    kept: Vec<Grid>,
    memory: Reservation,
}

impl Invariants<'_> {
    fn len(&self) -> usize {
        self.factors.generators().min(MOST_INVARIANTS)
    }

    /// Must be asked in rising order.
    fn get(&mut self, index: usize) -> Cow<'_, Grid> {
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
        let mut weights = if generators <= MOST_INVARIANTS {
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
    fn separate(&mut self, change: &Grid, budget: &Budget) -> Result<Option<Grid>, Unknown> {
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

/// Adding `step` to a cell mends the board if, under every invariant, `step` times the cell's weight
/// is the change's sum.
fn nearest(
    puzzle: &Puzzle,
    factors: &dyn Factors,
    invariants: &mut Invariants,
    budget: &Budget,
) -> Option<Nearest> {
    let (ring, size) = (puzzle.wiring.ring, puzzle.size());
    let work = size.cells() as u64 * puzzle.goals().len() as u64 * u64::from(ring.states);
    let mut first: Option<Nearest> = None;
    for goal in puzzle.goals() {
        let change = puzzle.change(goal);
        let mut sums = Vec::new();
        for step in 1..=(ring.states - 1) as u8 {
            let mut cells = Grid::blank(size);
            cells.invert();
            for index in 0..invariants.len() {
                if work > QUICK_WORK && budget.expired() {
                    return first;
                }
                let weights = invariants.get(index);
                if index == sums.len() {
                    sums.push(weights.dot(&change, ring));
                }
                if !keep_matching(&mut cells, &weights, |w| ring.multiply(w, step) == sums[index]) {
                    break;
                }
            }
            let Some((row, column)) = cells.ones().next() else { continue };
            let value = ring.add(puzzle.board().get(row, column), step);
            let found = Nearest { row, column, value };
            if first.is_none_or(|first| found < first) {
                let mut mended = change.clone().into_owned();
                mended.set(row, column, ring.add(change.get(row, column), ring.negate(step)));
                first = factors.solve(&mended).map(|_| found).or(first);
            }
        }
    }
    first
}

/// Clears the cells whose weight does not match, and says whether any are left.
fn keep_matching(cells: &mut Grid, weights: &Grid, matches: impl Fn(u8) -> bool) -> bool {
    if weights.is_bits() {
        let [zeros, ones] = [0, 1].map(|weight| u64::from(matches(weight)).wrapping_neg());
        for (cells, weights) in cells.words_mut().iter_mut().zip(weights.words()) {
            *cells &= weights & ones | !weights & zeros;
        }
    } else {
        let others = cells.ones().filter(|&(row, column)| !matches(weights.get(row, column)));
        others.collect::<Vec<_>>().into_iter().for_each(|(row, column)| cells.set(row, column, 0));
    }
    cells.words().iter().any(|&word| word != 0)
}
