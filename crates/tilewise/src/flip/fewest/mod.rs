//! The lightest of a board's solutions, and a proof of how light any can be.
//!
//! The work goes in rounds, each twice as long as the last. A part of the kernel is searched in
//! full as soon as that costs only so many rounds; until then it gets the anytime search, which
//! settles easy boards by itself. Rounds are counted in work, not time, so proved answers repeat.

mod anytime;
mod echelon;
mod enumerate;
mod kernel;
mod lines;
mod part;
mod split;
#[cfg(test)]
mod tests;
mod transform;
mod votes;

pub(super) use echelon::{Row, echelon};
pub(super) use kernel::Kernel;

use self::lines::LineSearch;
use self::part::PartSearch;
use super::{Grid, Solution};
use crate::run::Stage;
use crate::run::budget::Budget;

const FIRST_ROUND: f64 = 65536.0;

/// A full search starts once it costs at most this many times the round.
const PATIENCE: f64 = 128.0;

/// A search that holds a solution and a bound at all times.
trait Search {
    fn weight(&self) -> u64;

    fn lower_bound(&self) -> u64;

    /// Does about `work`, in processor cycles, unless it can finish. A bound above `enough` is of
    /// no use.
    fn advance(&mut self, work: f64, enough: u64, budget: &Budget);
}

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

/// The solutions for one goal board.
struct Family<S> {
    parts: Vec<S>,
    /// The presses that are in no part.
    fixed: u64,
    /// A bound that was known beforehand.
    known: u64,
}

impl<S: Search> Family<S> {
    fn weight(&self) -> u64 {
        self.fixed + self.parts.iter().map(S::weight).sum::<u64>()
    }

    fn parts_bound(&self) -> u64 {
        self.fixed + self.parts.iter().map(S::lower_bound).sum::<u64>()
    }

    fn lower_bound(&self) -> u64 {
        self.parts_bound().max(self.known)
    }
}

/// Lightens one solution for each goal, until the lightest is proved or the budget ends. The others'
/// bounds rise only as far as that takes.
pub(super) fn lighten(kernel: &Kernel, solutions: &mut [Solution], budget: &Budget) {
    let ring = kernel.ring;
    let copies = Grid::bytes(kernel.size, ring) * (2 * solutions.len() as u64 + 4);
    let Some(_copies) = budget.reserve(copies) else { return };
    let mut rests: Vec<_> = solutions.iter().map(|one| one.presses.to_vector(ring)).collect();
    let family = |(rest, solution): (&mut Vec<u64>, &Solution)| {
        let search = |part| PartSearch::new(kernel, part, kernel::Part::take(part, rest, ring));
        let parts = kernel.parts.iter().map(search).collect();
        Family { parts, fixed: ring.weight(rest), known: solution.lower_bound }
    };
    let mut families: Vec<_> = rests.iter_mut().zip(&*solutions).map(family).collect();
    run_rounds(&mut families, kernel.is_complete(), budget);
    for ((solution, family), mut whole) in solutions.iter_mut().zip(families).zip(rests) {
        for (part, search) in kernel.parts.iter().zip(&family.parts) {
            part.restore(&search.best.presses, &mut whole, ring);
        }
        let presses = Grid::from_vector(kernel.size, &whole, ring);
        let lower_bound = if kernel.is_complete() { family.lower_bound() } else { family.known };
        *solution = Solution { length: presses.total(), presses, lower_bound };
    }
}

/// Like [`lighten`], for the plain row-column rule.
pub(super) fn lighten_lines(solutions: &mut [Solution], budget: &Budget) {
    let family = |solution: &Solution| {
        let parts = vec![LineSearch::new(&solution.presses)];
        Family { parts, fixed: 0, known: solution.lower_bound }
    };
    let mut families: Vec<_> = solutions.iter().map(family).collect();
    run_rounds(&mut families, true, budget);
    for (solution, family) in solutions.iter_mut().zip(families) {
        let lower_bound = family.lower_bound();
        for presses in family.parts.into_iter().map(LineSearch::into_presses) {
            *solution = Solution { length: presses.total(), presses, lower_bound };
        }
    }
}

/// Unless the searches cover `every_solution`, their bounds are not passed on.
fn run_rounds<S: Search>(families: &mut [Family<S>], every_solution: bool, budget: &Budget) {
    let mut work = FIRST_ROUND;
    let mut best = families.iter().map(Family::weight).min().unwrap_or(0);
    loop {
        let bound = families.iter().map(Family::lower_bound).min().unwrap_or(0);
        budget.note_bounds(best, if every_solution { bound } else { 0 });
        budget.report(Stage::Improving, None);
        // Work past any real time means that no search has the memory to use it.
        if bound >= best || work > 1e30 {
            return;
        }
        for family in families.iter_mut() {
            let (mut weight, mut bound) = (family.weight(), family.parts_bound());
            for part in family.parts.iter_mut().filter(|part| part.lower_bound() < part.weight()) {
                if bound.max(family.known) >= best {
                    break;
                } else if budget.expired() {
                    return;
                }
                (weight, bound) = (weight - part.weight(), bound - part.lower_bound());
                part.advance(work, best - bound, budget);
                (weight, bound) = (weight + part.weight(), bound + part.lower_bound());
                best = best.min(weight);
            }
        }
        work *= 2.0;
    }
}
