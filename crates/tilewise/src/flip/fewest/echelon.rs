//! Quiet patterns in echelon form, in which every solution has one name.
//!
//! Each row has a pivot, a button at which all later rows are zero. Its entry there, its `step`,
//! divides the number of states, and the multiple of the row that is zero at the pivot is a sum of
//! later rows (Howell's form). So the solutions are: any one solution, plus each row fewer than
//! states / step times. And the presses at the pivots tell them apart.

use crate::flip::linear::Factors;
use crate::flip::ring::Ring;
use crate::run::budget::Budget;

#[derive(Clone)]
pub(in crate::flip) struct Row {
    pub(in crate::flip) presses: Vec<u64>,
    pub(in crate::flip) pivot: usize,
    pub(in crate::flip) step: u8,
}

impl Row {
    /// How many multiples of the row differ at the pivot.
    pub(super) fn order(&self, ring: Ring) -> u16 {
        ring.states / u16::from(self.step)
    }

    /// Subtracts the multiple of this row that leaves the least at its pivot.
    #[inline(always)]
    pub(in crate::flip) fn reduce(&self, vector: &mut [u64], ring: Ring) {
        let entry = ring.get(vector, self.pivot);
        let times = if self.step == 1 { entry } else { entry / self.step };
        ring.add_multiple(vector, &self.presses, ring.negate(times));
    }
}

/// The echelon form of the `wanted` generators, and how many they were. `None` if the time runs out.
pub(in crate::flip) fn quiet_rows(
    factors: &dyn Factors,
    ring: Ring,
    wanted: impl Iterator<Item = usize>,
    budget: &Budget,
) -> Option<(Vec<Row>, usize)> {
    let generators: Vec<_> = wanted.map(|at| factors.generator(at).to_vector(ring)).collect();
    let made = generators.len();
    Some((echelon(generators, ring, budget, |row| ring.support(row).next())?, made))
}

/// Brings generators into echelon form. `choose` picks a pivot among a vector's nonzero places;
/// `None` if it declines, or if the time runs out.
pub(super) fn echelon(
    mut pending: Vec<Vec<u64>>,
    ring: Ring,
    budget: &Budget,
    mut choose: impl FnMut(&[u64]) -> Option<usize>,
) -> Option<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::new();
    while let Some(mut presses) = pending.pop() {
        if presses.iter().all(|&word| word == 0) {
            continue;
        }
        if (pending.len() + rows.len()) * presses.len() > 1 << 12 && budget.expired() {
            return None;
        }
        let pivot = choose(&presses)?;
        let mut step = ring.divisor(ring.get(&presses, pivot));
        for other in &pending {
            if step > 1 && !u16::from(ring.get(other, pivot)).is_multiple_of(step) {
                let times = ring.merger(ring.get(&presses, pivot), ring.get(other, pivot));
                ring.add_multiple(&mut presses, other, times);
                step = ring.divisor(ring.get(&presses, pivot));
            }
        }
        let factor = ring.normaliser(ring.get(&presses, pivot));
        if factor != 1 {
            presses = ring.scaled(&presses, factor);
        }
        let row = Row { presses, pivot, step: step as u8 };
        let others = pending.iter_mut().chain(rows.iter_mut().map(|row| &mut row.presses));
        others.for_each(|other| row.reduce(other, ring));
        if step > 1 {
            pending.push(ring.scaled(&row.presses, row.order(ring) as u8));
        }
        rows.push(row);
    }
    Some(rows)
}
