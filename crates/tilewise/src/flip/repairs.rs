//! Finds every change of one cell that makes an unsolvable board solvable.
//!
//! Adding `step` to a cell does so just when, under every [invariant](super::invariants), `step`
//! times the cell's weight is the sum of the change that the board needs. So each invariant sifts
//! all cells at once. Where only a sample of the invariants is at hand, the sieve can lose no
//! repair, and each cell that passes it is confirmed by solving its board.

use std::time::Duration;

use super::invariants::Invariants;
use super::linear::Factors;
use super::ring::Ring;
use super::suspects::{self, Repair};
use super::{Grid, Puzzle, Rule};
use crate::run::budget::Budget;

/// Up to this many cells in all the boards to be tried, the limits are not asked.
const QUICK_CELLS: u64 = 1 << 18;

/// About what it takes to list and rank one suspect, which happens after the solve.
const TIME_EACH: Duration = Duration::from_nanos(300);

/// The most work, in words added, for the lengths of all repaired boards together.
const LENGTH_WORK: f64 = (1 << 22) as f64;

/// The cells to which `step` can be added so that the board reaches `goal`.
pub(super) struct Cells {
    goal: u16,
    step: u8,
    cells: Grid,
}

/// `None` unless all repairs, and their list, fit the time and the memory.
pub(super) fn find(
    puzzle: &Puzzle,
    factors: &dyn Factors,
    invariants: &mut Invariants,
    budget: &Budget,
) -> Option<Vec<Cells>> {
    let (ring, size) = (puzzle.wiring.ring, puzzle.size());
    let is_quick = |boards: u64| boards.saturating_mul(size.cells() as u64) <= QUICK_CELLS;
    let sieves = puzzle.goals().len() as u64 * u64::from(ring.states - 1);
    let (mut found, mut count, mut bytes) = (Vec::new(), 0, Grid::bytes(size, ring));
    for goal in puzzle.goals() {
        let (change, mut sums) = (puzzle.change(goal), Vec::new());
        'steps: for step in 1..=(ring.states - 1) as u8 {
            let mut cells = puzzle.wiring.filled(1);
            for index in 0..invariants.len() {
                if !is_quick(sieves) && budget.expired() {
                    return None;
                }
                let weights = invariants.get(index);
                if index == sums.len() {
                    sums.push(weights.dot(&change, ring));
                }
                if !sift(&mut cells, &weights, |weight| ring.multiply(weight, step) == sums[index])
                {
                    continue 'steps;
                }
            }
            count += cells.total();
            if !invariants.is_complete() {
                let (mut is_late, mut confirmed) = (false, None);
                cells.retain(|row, column| {
                    if confirmed.is_some_and(|cell| are_alike(puzzle, cell, (row, column))) {
                        return true;
                    }
                    is_late = is_late || !is_quick(count) && budget.expired();
                    let rest = || after(&change, (row, column), step, ring);
                    confirmed =
                        (!is_late && factors.solve(&rest()).is_some()).then_some((row, column));
                    confirmed.is_some()
                });
                (!is_late).then_some(())?;
            }
            bytes += Grid::bytes(size, Ring::BITS) + cells.total() * suspects::BYTES_EACH;
            if bytes > QUICK_CELLS && bytes > budget.free_memory() {
                return None;
            }
            found.push(Cells { goal, step, cells });
        }
    }
    let is_slow = |left: Duration| count > QUICK_CELLS && left < TIME_EACH.mul_f64(count as f64);
    (!budget.remaining().is_some_and(is_slow)).then_some(found)
}

/// Whether presses are known to change just these two cells. Under the plain row-column rule only
/// the parities of odd lines are invariants, so two cells of a line that crosses even ones are alike.
fn are_alike(puzzle: &Puzzle, a: (usize, usize), b: (usize, usize)) -> bool {
    let size = puzzle.size();
    puzzle.wiring.plain_rule() == Some(Rule::RowColumn)
        && (a.0 == b.0 && size.rows.is_multiple_of(2)
            || a.1 == b.1 && size.columns.is_multiple_of(2))
}

/// Clears the cells whose weight does not match, and says whether any are left.
fn sift(cells: &mut Grid, weights: &Grid, matches: impl Fn(u8) -> bool) -> bool {
    if weights.is_bits() {
        let [zeros, ones] = [0, 1].map(|weight| u64::from(matches(weight)).wrapping_neg());
        for (cells, weights) in cells.words_mut().iter_mut().zip(weights.words()) {
            *cells &= weights & ones | !weights & zeros;
        }
    } else {
        cells.retain(|row, column| matches(weights.get(row, column)));
    }
    cells.words().iter().any(|&word| word != 0)
}

/// The change that is still needed once `step` is added to a cell.
fn after(change: &Grid, (row, column): (usize, usize), step: u8, ring: Ring) -> Grid {
    let mut rest = change.clone();
    rest.set(row, column, ring.add(change.get(row, column), ring.negate(step)));
    rest
}

/// Each repair, with its board's fewest presses if trying all solutions of all of them is quick.
pub(super) fn list<'a>(
    found: &'a [Cells],
    puzzle: &'a Puzzle,
    factors: Option<&'a dyn Factors>,
) -> impl Iterator<Item = Repair> + 'a {
    let (ring, places) = (puzzle.wiring.ring, puzzle.size().cells() + puzzle.press_size().cells());
    let count = found.iter().map(|some| some.cells.total()).sum::<u64>() as f64;
    let factors = factors.filter(|factors| {
        let solutions = f64::from(ring.states).powf(factors.generators() as f64);
        let each = 2.0 * places as f64 + solutions * (ring.words(places) + 8) as f64;
        count > 1.0 && count * each <= LENGTH_WORK
    });
    let quiet = |factors: &dyn Factors| -> Vec<_> {
        (0..factors.generators()).map(|at| factors.generator(at).to_vector(ring)).collect()
    };
    let quiet = factors.map(quiet).unwrap_or_default();
    let repair = move |(&Cells { goal, step, .. }, cell): (&Cells, (usize, usize))| {
        let solve =
            |factors: &dyn Factors| factors.solve(&after(&puzzle.change(goal), cell, step, ring));
        let fewest = |presses: Grid| lightest(&mut presses.to_vector(ring), &quiet, ring);
        let value = ring.add(puzzle.board().get(cell.0, cell.1), step);
        Repair { cell, value, length: factors.and_then(solve).map_or(u64::MAX, fewest) }
    };
    found.iter().flat_map(|some| some.cells.ones().map(move |cell| (some, cell))).map(repair)
}

/// The least weight of `presses` plus any sum of `quiet`. Each pattern is added until it cancels.
fn lightest(presses: &mut [u64], quiet: &[Vec<u64>], ring: Ring) -> u64 {
    let [pattern, rest @ ..] = quiet else { return ring.weight(presses) };
    (0..ring.states).fold(u64::MAX, |least, _| {
        ring.add_multiple(presses, pattern, 1);
        least.min(lightest(presses, rest, ring))
    })
}
