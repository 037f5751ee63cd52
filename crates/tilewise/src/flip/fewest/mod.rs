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
mod search;
mod split;
#[cfg(test)]
mod tests;
mod transform;
mod votes;

pub(super) use echelon::{Row, quiet_rows};
pub(super) use kernel::Kernel;

use self::lines::LineSearch;
use self::part::PartSearch;
use self::search::Search;
use super::{Grid, Solution};
use crate::run::Stage;
use crate::run::budget::Budget;

const FIRST_ROUND: f64 = 65536.0;

/// The solutions for one goal board: any one of them, plus each quiet pattern.
struct Coset<S> {
    parts: Vec<S>,
    /// The presses that are in no part.
    fixed: u64,
    /// A bound that was known beforehand.
    known: u64,
}

impl<S: Search> Coset<S> {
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
    let coset = |(rest, solution): (&mut Vec<u64>, &Solution)| {
        let search = |part| PartSearch::new(kernel, part, kernel::Part::take(part, rest, ring));
        let parts = kernel.parts.iter().map(search).collect();
        Coset { parts, fixed: ring.weight(rest), known: solution.lower_bound }
    };
    let mut cosets: Vec<_> = rests.iter_mut().zip(&*solutions).map(coset).collect();
    run_rounds(&mut cosets, kernel.is_complete(), budget);
    for ((solution, coset), mut whole) in solutions.iter_mut().zip(cosets).zip(rests) {
        for (part, search) in kernel.parts.iter().zip(&coset.parts) {
            part.restore(&search.best.presses, &mut whole, ring);
        }
        let presses = Grid::from_vector(kernel.size, &whole, ring);
        let lower_bound = if kernel.is_complete() { coset.lower_bound() } else { coset.known };
        *solution = Solution { length: presses.total(), presses, lower_bound };
    }
}

/// Like [`lighten`], for the plain row-column rule.
pub(super) fn lighten_lines(solutions: &mut [Solution], budget: &Budget) {
    let coset = |solution: &Solution| {
        let parts = vec![LineSearch::new(&solution.presses)];
        Coset { parts, fixed: 0, known: solution.lower_bound }
    };
    let mut cosets: Vec<_> = solutions.iter().map(coset).collect();
    run_rounds(&mut cosets, true, budget);
    for (solution, coset) in solutions.iter_mut().zip(cosets) {
        let lower_bound = coset.lower_bound();
        for presses in coset.parts.into_iter().map(LineSearch::into_presses) {
            *solution = Solution { length: presses.total(), presses, lower_bound };
        }
    }
}

/// Unless the searches cover `every_solution`, their bounds are not passed on.
fn run_rounds<S: Search>(cosets: &mut [Coset<S>], every_solution: bool, budget: &Budget) {
    let mut work = FIRST_ROUND;
    let mut best = cosets.iter().map(Coset::weight).min().unwrap_or(0);
    loop {
        let bound = cosets.iter().map(Coset::lower_bound).min().unwrap_or(0);
        budget.note_bounds(best, if every_solution { bound } else { 0 });
        budget.report(Stage::Improving, None);
        // Work past any real time means that no search has the memory to use it.
        if bound >= best || work > 1e30 {
            return;
        }
        for coset in cosets.iter_mut() {
            let (mut weight, mut bound) = (coset.weight(), coset.parts_bound());
            for part in coset.parts.iter_mut().filter(|part| part.lower_bound() < part.weight()) {
                if bound.max(coset.known) >= best {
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
