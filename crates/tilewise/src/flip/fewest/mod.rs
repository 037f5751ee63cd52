//! The lightest of a board's solutions, and a proof of how light any can be.
//!
//! The work goes in rounds, each twice as long as the last. A part of the kernel is searched in
//! full as soon as that costs only so many rounds; until then it gets the anytime search, which
//! settles easy boards by itself. Rounds are counted in work, not time, so proved answers repeat.

mod anytime;
mod clusters;
mod echelon;
mod enumerate;
mod kernel;
mod lanes;
mod lines;
mod narrow;
mod part;
mod search;
mod split;
#[cfg(test)]
mod tests;
mod ties;
mod transform;
mod vote;
mod votes;

pub(super) use echelon::{Row, quiet_rows};
pub(super) use kernel::Kernel;
pub(super) use ties::Ties;

use self::lines::LineSearch;
use self::part::PartSearch;
use self::search::{FIRST_ROUND, Search};
use super::ring::Ring;
use super::{Grid, Solution};
use crate::run::Stage;
use crate::run::budget::Budget;

/// Hears of the best so far: its index among the solutions, its length, a bound on all goals, and
/// the way to its presses.
pub(super) type Report<'a> = dyn Fn(usize, u64, u64, &dyn Fn() -> Grid) + 'a;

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
/// bounds rise only as far as that takes, and none further than is `enough`.
pub(super) fn lighten(
    kernel: &Kernel,
    solutions: &mut [Solution],
    enough: u64,
    budget: &Budget,
    report: &Report,
) {
    let ring = kernel.ring;
    let copies = Grid::bytes(kernel.size, ring) * (2 * solutions.len() as u64 + 4);
    let Some(_copies) = budget.reserve(copies) else { return };
    let mut rests: Vec<_> = solutions.iter().map(|one| one.presses.to_vector(ring)).collect();
    let coset = |(rest, solution): (&mut Vec<u64>, &Solution)| {
        let search = |part| PartSearch::new(ring, part, kernel::Part::take(part, rest, ring));
        let parts = kernel.parts.iter().map(search).collect();
        Coset { parts, fixed: ring.weight(rest), known: solution.lower_bound }
    };
    let cosets = rests.iter_mut().zip(&*solutions).map(coset).collect();
    let presses = |index: usize, searches: &[PartSearch]| {
        let mut whole = rests[index].clone();
        for (part, search) in kernel.parts.iter().zip(searches) {
            part.restore(&search.best.presses, &mut whole, ring);
        }
        Grid::from_vector(kernel.size, &whole, ring)
    };
    search(cosets, kernel.is_complete(), presses, solutions, enough, budget, report);
}

/// Like [`lighten`], for the plain row-column rule.
pub(super) fn lighten_lines(
    solutions: &mut [Solution],
    enough: u64,
    budget: &Budget,
    report: &Report,
) {
    let size = solutions[0].presses.size();
    let turned = Grid::bytes(size, Ring::BITS).max(Grid::bytes(size.transposed(), Ring::BITS));
    let Some(_copies) = budget.reserve(turned * (solutions.len() as u64 + 2)) else { return };
    let coset = |solution: &Solution| {
        let parts = vec![LineSearch::new(&solution.presses)];
        Coset { parts, fixed: 0, known: solution.lower_bound }
    };
    let cosets = solutions.iter().map(coset).collect();
    search(cosets, true, |_, lines| lines[0].presses(), solutions, enough, budget, report);
}

/// Unless the searches cover `every_solution`, their bounds are not passed on.
fn search<S: Search>(
    mut cosets: Vec<Coset<S>>,
    every_solution: bool,
    presses: impl Fn(usize, &[S]) -> Grid,
    solutions: &mut [Solution],
    enough: u64,
    budget: &Budget,
    report: &Report,
) {
    let proved = |coset: &Coset<S>| if every_solution { coset.lower_bound() } else { coset.known };
    run_rounds(&mut cosets, enough, budget, |cosets| {
        let bound = cosets.iter().map(proved).min().unwrap_or(0);
        if let Some((weight, best)) = cosets.iter().map(Coset::weight).zip(0..).min() {
            report(best, weight, bound, &|| presses(best, &cosets[best].parts));
        }
    });
    for (index, (solution, coset)) in solutions.iter_mut().zip(cosets).enumerate() {
        let presses = presses(index, &coset.parts);
        *solution = Solution { length: presses.total(), presses, lower_bound: proved(&coset) };
    }
}

fn run_rounds<S: Search>(
    cosets: &mut [Coset<S>],
    enough: u64,
    budget: &Budget,
    before_each: impl Fn(&[Coset<S>]),
) {
    let mut work = FIRST_ROUND;
    let mut best = cosets.iter().map(Coset::weight).fold(enough, u64::min);
    loop {
        let bound = cosets.iter().map(Coset::lower_bound).min().unwrap_or(0);
        before_each(cosets);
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
