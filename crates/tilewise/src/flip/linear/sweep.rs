//! Chasing the lights, for any wiring and any number of states.
//!
//! Cells are finished one by one. When a cell has a button that nothing has touched yet, its
//! presses are forced; any further such buttons become unknowns. Each open equation's sum is kept
//! as a combination of the unknowns. A cell with no fresh button gives an equation among them,
//! which eliminates one at once. So only about a row's worth of unknowns is ever alive.
//!
//! Modulo a composite number, the unknowns are first mixed until one coefficient divides all the
//! others. If that divisor g is not 1, the equation fixes the unknown only up to multiples of
//! states / g, and the unknown lives on to count those.

use std::sync::Arc;

use super::Factored;
use super::elimination::{Elimination, Step, Substitution};
use super::system::System;
use crate::base::{Remedy, Size};
use crate::flip::ring::Ring;
use crate::flip::wiring::Wiring;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::{Stage, Unknown};

const WHAT: &str = "chasing this board";

/// Faster than any processor adds rows, so that only hopeless work is refused beforehand.
const MOST_WORDS_A_SECOND: f64 = 2e10;

pub(super) fn factor(wiring: &Wiring, budget: &Budget) -> Result<Factored, Unknown> {
    let (ring, (count, entries)) = (wiring.ring, System::extent(wiring));
    // The system is held twice while it is sorted.
    let system_bytes = count.saturating_mul(56).saturating_add(entries.saturating_mul(8));
    let expected = Shape::expect(wiring);
    drop(budget.require(system_bytes.saturating_add(expected.bytes(ring)), WHAT)?);
    // Holes may leave far fewer unknowns than expected.
    let words = entries as f64 * expected.unknowns as f64 / ring.per_word() as f64;
    let seconds = if wiring.holes.is_none() { (words / MOST_WORDS_A_SECOND).floor() } else { 0.0 };
    if budget.remaining().is_some_and(|left| left.as_secs_f64() < seconds) {
        let reason = format!("{WHAT} would take over {seconds} s, which is more than the limit");
        return Err(
            Unknown::new(reason).with_remedy(Remedy::give("time_limit").purpose("to allow more"))
        );
    }
    if count.max(entries) >= u64::from(u32::MAX) {
        return Err(Unknown::new(format!("a {} board is too large to chase", wiring.size)));
    }
    let system = System::new(wiring, budget)?;
    let shape = Shape::measure(&system);
    let mut memory = budget.require(system_bytes / 2 + shape.bytes(ring), WHAT)?;

    let mut sweep = Sweep { ring, front: system.front, ..Sweep::default() };
    sweep.widen(ring.words(shape.unknowns as usize));
    sweep.run(&system, budget, &mut memory)?;
    let Sweep { steps, substitutions, unknowns, generators, .. } = sweep;
    let press_size = wiring.press_size();
    let elimination =
        Elimination { ring, press_size, system, steps, substitutions, unknowns, generators };
    Ok((Arc::new(elimination), memory))
}

/// What a sweep's memory depends on.
#[derive(Default)]
struct Shape {
    front: u64,
    unknowns: u64,
    substitutions: u64,
}

impl Shape {
    /// A rule's shape from its size alone, so that a refusal need not build anything.
    fn expect(wiring: &Wiring) -> Self {
        let (Size { rows, columns }, Some(rule), None) =
            (wiring.size, wiring.rule(), &wiring.shape)
        else {
            return Self::default();
        };
        let depth = rule.offsets().and_then(|all| all.iter().map(|step| step.0).max()).unwrap_or(1);
        let lines = depth as u64 * if wiring.wrap { 2 } else { 1 };
        let unknowns = lines * rows.min(columns) as u64;
        let substitutions = unknowns + rows.max(columns) as u64 + wiring.hole_count();
        Self { front: 2 * unknowns, unknowns, substitutions }
    }

    /// Assumes that each equation eliminates an unknown; the sweep makes room if some do not.
    fn measure(system: &System) -> Self {
        let (mut alive, mut most, mut substitutions) = (0_u64, 1, 0);
        let mut before = system.idle as u32;
        for equation in &system.equations {
            let fresh = u64::from(equation.variables - before);
            substitutions += u64::from(fresh == 0);
            alive = (alive + fresh).saturating_sub(1);
            (most, before) = (most.max(alive), equation.variables);
        }
        let front = system.front as u64;
        Self { front, unknowns: most.min(2 * front + 1), substitutions }
    }

    fn bytes(&self, ring: Ring) -> u64 {
        let bytes = |len: u64| len.div_ceil(ring.per_word() as u64) * 8;
        let (row, column) = (bytes(self.unknowns), bytes(self.front));
        let recorded = self.substitutions.saturating_mul(row + column + 128);
        self.front.saturating_mul(row).saturating_add(recorded)
    }
}

#[derive(Default)]
struct Sweep {
    ring: Ring,
    /// For each slot of the front, a row with the coefficient of each unknown in its sum.
    sums: Vec<u64>,
    width: usize,
    front: usize,
    unknowns: usize,
    /// Unknowns that are not in use; their columns are zero.
    spare: Vec<u32>,
    steps: Vec<Step>,
    substitutions: Vec<Substitution>,
    generators: usize,
    /// About how many words have been added so far.
    work: u64,
}

impl Sweep {
    fn run(
        &mut self,
        system: &System,
        budget: &Budget,
        memory: &mut Reservation,
    ) -> Result<(), Unknown> {
        let (ring, mut variable) = (self.ring, 0);
        let mut sum = Vec::new();
        for (done, equation) in system.equations.iter().enumerate() {
            let (slot, end) = (equation.slot as usize, equation.variables as usize);
            let forces = end > variable.max(system.idle);
            if !forces || done % 1024 == 0 {
                self.check(budget)?;
                if done % 64 == 0 {
                    let share = done as f32 / system.equations.len() as f32;
                    budget.report(Stage::Searching, Some(share));
                }
            }
            for fresh in variable..end - usize::from(forces) {
                let unknown = self.new_unknown(budget, memory)?;
                for &slot in system.slots(fresh) {
                    ring.add_at(self.row(slot as usize), unknown as usize, 1);
                }
                self.steps.push(Step::Introduce(unknown));
            }
            variable = end;
            sum.clear();
            sum.extend_from_slice(self.row(slot));
            self.row(slot).fill(0);
            if forces {
                for &other in system.slots(end - 1).iter().filter(|&&other| other != equation.slot)
                {
                    ring.add_multiple(self.row(other as usize), &sum, ring.negate(1));
                }
                match self.steps.last_mut() {
                    Some(Step::Force(count)) => *count += 1,
                    _ => self.steps.push(Step::Force(1)),
                }
            } else {
                self.eliminate(&mut sum);
            }
        }
        // A board of nothing but holes has no equation to bring its idle buttons in.
        for _ in variable..system.buttons.len() {
            let unknown = self.new_unknown(budget, memory)?;
            self.steps.push(Step::Introduce(unknown));
        }
        let mut alive = vec![true; self.unknowns];
        self.spare.iter().for_each(|&unknown| alive[unknown as usize] = false);
        (0..self.unknowns).filter(|&unknown| alive[unknown]).for_each(|unknown| self.free(unknown));
        Ok(())
    }

    /// Asked about once for each pass over the front. A short sweep does not look at the clock.
    fn check(&mut self, budget: &Budget) -> Result<(), Unknown> {
        self.work += self.sums.len() as u64 + 1024;
        if self.work > 1 << 21 || budget.cancelled() { budget.check() } else { Ok(()) }
    }

    #[inline(always)]
    fn row(&mut self, slot: usize) -> &mut [u64] {
        &mut self.sums[slot * self.width..][..self.width]
    }

    fn new_unknown(&mut self, budget: &Budget, memory: &mut Reservation) -> Result<u32, Unknown> {
        loop {
            if let Some(unknown) = self.spare.pop() {
                return Ok(unknown);
            }
            let more = if self.unknowns > 2 * self.front {
                let before = self.substitutions.len();
                self.compact(budget)?;
                (self.substitutions.len() - before) * (self.width * 8 + 128)
            } else {
                let added = self.width.div_ceil(4);
                self.widen(self.width + added);
                (self.front + self.substitutions.len()) * added * 8
            };
            *memory = budget.require(memory.bytes() + more as u64, WHAT)?;
        }
    }

    fn widen(&mut self, width: usize) {
        let mut sums = vec![0; self.front * width];
        for (slot, row) in sums.chunks_exact_mut(width).enumerate() {
            row[..self.width].copy_from_slice(self.row(slot));
        }
        let unknowns = width * self.ring.per_word();
        self.spare.extend((self.unknowns as u32..unknowns as u32).rev());
        (self.sums, self.width, self.unknowns) = (sums, width, unknowns);
    }

    /// Mixes the unknowns until the front depends on no more than it has slots, and frees the
    /// rest. Otherwise a long board's quiet patterns would pile up as unknowns.
    fn compact(&mut self, budget: &Budget) -> Result<(), Unknown> {
        let mut needed = Vec::new();
        for slot in 0..self.front {
            self.check(budget)?;
            let mut sum = self.row(slot).to_vec();
            needed.iter().for_each(|&unknown| _ = self.ring.take(&mut sum, unknown));
            if let Some(unknown) = self.pivot(&mut sum) {
                let mut row = self.isolate(&sum, unknown);
                self.ring.add_at(&mut row, unknown, 1);
                self.mix(unknown, row);
                needed.push(unknown);
            }
        }
        needed.sort_unstable();
        let unneeded = (0..self.unknowns).filter(|unknown| needed.binary_search(unknown).is_err());
        unneeded.for_each(|unknown| self.free(unknown));
        Ok(())
    }

    fn free(&mut self, unknown: usize) {
        self.steps.push(Step::Free(unknown as u32));
        self.spare.push(unknown as u32);
        self.generators += 1;
    }

    /// Closes an equation whose variables are all spoken for.
    fn eliminate(&mut self, sum: &mut [u64]) {
        let ring = self.ring;
        let Some(unknown) = self.pivot(sum) else { return self.steps.push(Step::Check) };
        let coefficient = ring.get(sum, unknown);
        let (divisor, factor) = (ring.divisor(coefficient) as u8, ring.normaliser(coefficient));
        let mut row = self.isolate(sum, unknown);
        match divisor {
            1 => self.spare.push(unknown as u32),
            _ => ring.add_at(&mut row, unknown, (ring.states / u16::from(divisor)) as u8),
        }
        let column = self.substitute(unknown, &row);
        self.substitutions.push(Substitution { unknown, row, column, divisor, factor });
        self.steps.push(Step::Eliminate);
    }

    /// An unknown whose coefficient in `sum` divides all the others, after any mixing it takes.
    fn pivot(&mut self, sum: &mut [u64]) -> Option<usize> {
        let ring = self.ring;
        let divisor = |sum: &[u64], unknown| ring.divisor(ring.get(sum, unknown));
        if let Some(unit) = ring.support(sum).find(|&unknown| divisor(sum, unknown) == 1) {
            return Some(unit);
        }
        let pivot = ring.support(sum).min_by_key(|&unknown| divisor(sum, unknown))?;
        loop {
            let least = divisor(sum, pivot);
            let indivisible = |&other: &usize| !divisor(sum, other).is_multiple_of(least);
            let Some(other) = ring.support(sum).find(indivisible) else { return Some(pivot) };
            let times = ring.merger(ring.get(sum, pivot), ring.get(sum, other));
            ring.add_at(sum, pivot, ring.multiply(times, ring.get(sum, other)));
            let mut row = vec![0; self.width];
            ring.add_at(&mut row, other, 1);
            ring.add_at(&mut row, pivot, times);
            self.mix(other, row);
        }
    }

    /// The pivot in terms of the other unknowns, so that `sum` is zero.
    fn isolate(&self, sum: &[u64], pivot: usize) -> Vec<u64> {
        let (ring, mut rest) = (self.ring, sum.to_vec());
        let coefficient = ring.take(&mut rest, pivot);
        let divisor = ring.divisor(coefficient) as u8;
        if divisor > 1 {
            bytemuck::cast_slice_mut::<_, u8>(&mut rest).iter_mut().for_each(|n| *n /= divisor);
        }
        ring.scaled(&rest, ring.negate(ring.normaliser(coefficient)))
    }

    fn mix(&mut self, unknown: usize, row: Vec<u64>) {
        self.substitute(unknown, &row);
        let column = Vec::new();
        self.substitutions.push(Substitution { unknown, row, column, divisor: 1, factor: 0 });
        self.steps.push(Step::Mix);
    }

    /// Puts `row` in place of an unknown all along the front, and returns its old coefficients.
    fn substitute(&mut self, unknown: usize, row: &[u64]) -> Vec<u64> {
        let ring = self.ring;
        let mut column = ring.zeros(self.front);
        for (slot, sum) in self.sums.chunks_exact_mut(self.width).enumerate() {
            let coefficient = ring.take(sum, unknown);
            ring.add_multiple(sum, row, coefficient);
            ring.add_at(&mut column, slot, coefficient);
        }
        column
    }
}
