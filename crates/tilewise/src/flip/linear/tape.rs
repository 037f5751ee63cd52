//! The record of a [sweep](super::sweep), played back with numbers in place of unknowns.
//!
//! Playing forwards with every guess 0 shows what each eliminated unknown has to make up. Playing
//! the substitutions backwards turns that into the right guesses, and a last pass forwards gives
//! every press.

use std::collections::BTreeMap;

use super::Factors;
use super::system::{Equation, HELPER, System};
use crate::base::Size;
use crate::flip::Grid;
use crate::flip::ring::Ring;

/// Steps take the system's variables and equations in order.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// This many variables each get the value that closes an equation.
    Force(u32),
    /// A variable becomes this unknown.
    Guess(u32),
    /// An equation closes with no unknown in it.
    Check,
    /// An equation closes by the next substitution.
    Settle,
    /// The next substitution rearranges the unknowns.
    Mix,
    /// No equation will hold this unknown again: it generates a quiet pattern.
    Retire(u32),
}

/// `unknown` becomes the dot product of `row` and the unknowns, plus a constant if it settles.
pub(super) struct Substitution {
    pub(super) unknown: usize,
    pub(super) row: Vec<u64>,
    /// The unknown's coefficient in each slot of the front.
    pub(super) column: Vec<u64>,
    /// The equation's shortfall must be a multiple of this...
    pub(super) divisor: u8,
    /// ...and the quotient times this is the constant.
    pub(super) factor: u8,
}

pub(super) struct Tape {
    pub(super) ring: Ring,
    pub(super) press_size: Size,
    pub(super) system: System,
    pub(super) steps: Vec<Step>,
    pub(super) substitutions: Vec<Substitution>,
    pub(super) unknowns: usize,
    pub(super) generators: usize,
}

/// A pass forwards.
struct Playback<'a> {
    tape: &'a Tape,
    change: Option<&'a [u64]>,
    /// The sum so far of each open equation.
    sums: Vec<u8>,
    presses: Vec<u64>,
    variable: usize,
    equation: usize,
}

impl<'a> Playback<'a> {
    fn new(tape: &'a Tape, change: Option<&'a [u64]>) -> Self {
        let (sums, presses) =
            (vec![0; tape.system.front], tape.ring.zeros(tape.press_size.cells()));
        Self { tape, change, sums, presses, variable: 0, equation: 0 }
    }

    /// Closes the next equation, and returns what it lacks.
    #[inline(always)]
    fn close(&mut self) -> u8 {
        let Tape { ring, system, .. } = self.tape;
        let Equation { cell, slot, .. } = system.equations[self.equation];
        self.equation += 1;
        let change = self.change.filter(|_| cell != HELPER);
        let wanted = change.map_or(0, |change| ring.get(change, cell as usize));
        ring.add(wanted, ring.negate(std::mem::take(&mut self.sums[slot as usize])))
    }

    #[inline(always)]
    fn assign(&mut self, value: u8) {
        let Tape { ring, system, .. } = self.tape;
        for &slot in system.slots(self.variable) {
            self.sums[slot as usize] = ring.add(self.sums[slot as usize], value);
        }
        let button = system.buttons[self.variable];
        if button != HELPER {
            ring.add_at(&mut self.presses, button as usize, value);
        }
        self.variable += 1;
    }

    fn force(&mut self, count: u32) {
        for _ in 0..count {
            let slot = self.tape.system.equations[self.equation].slot;
            let value = self.close();
            self.assign(value);
            self.sums[slot as usize] = 0;
        }
    }
}

impl Tape {
    /// The constant of each settling substitution, unless an equation cannot hold.
    fn constants(&self, change: &[u64]) -> Option<Vec<u8>> {
        let (ring, mut playback) = (self.ring, Playback::new(self, Some(change)));
        let mut constants = Vec::with_capacity(self.substitutions.len());
        // What the constants add to each slot, kept apart because columns are packed.
        let mut added = ring.zeros(self.system.front);
        let mut absorb = |playback: &mut Playback, column: Option<(&[u64], u8)>| match column {
            Some((column, constant)) => ring.add_multiple(&mut added, column, constant),
            None => {
                let slot = self.system.equations[playback.equation].slot as usize;
                playback.sums[slot] = ring.add(playback.sums[slot], ring.take(&mut added, slot));
            }
        };
        for &step in &self.steps {
            match step {
                Step::Force(count) => (0..count).for_each(|_| {
                    absorb(&mut playback, None);
                    playback.force(1);
                }),
                Step::Guess(_) => playback.assign(0),
                Step::Check => {
                    absorb(&mut playback, None);
                    (playback.close() == 0).then_some(())?;
                }
                Step::Settle => {
                    absorb(&mut playback, None);
                    let Substitution { column, divisor, factor, .. } =
                        &self.substitutions[constants.len()];
                    let lacking = Some(playback.close()).filter(|n| n.is_multiple_of(*divisor))?;
                    let constant = ring.multiply(lacking / divisor, *factor);
                    absorb(&mut playback, Some((column, constant)));
                    constants.push(constant);
                }
                Step::Mix => constants.push(0),
                Step::Retire(_) => {}
            }
        }
        Some(constants)
    }

    /// The value of each guess, last first. Missing constants and coefficients are 0.
    fn guesses(&self, constants: &[u8], coefficients: &[u8]) -> Vec<u8> {
        let (ring, mut guesses) = (self.ring, Vec::new());
        let mut values = ring.zeros(self.unknowns);
        let mut constants = constants.iter().rev().copied();
        let mut coefficients = coefficients.iter().rev().copied();
        let mut left = self.substitutions.len();
        for &step in self.steps.iter().rev() {
            match step {
                Step::Retire(unknown) => {
                    ring.add_at(&mut values, unknown as usize, coefficients.next().unwrap_or(0));
                }
                Step::Settle | Step::Mix => {
                    left -= 1;
                    let Substitution { unknown, row, .. } = &self.substitutions[left];
                    let value = ring.add(ring.dot(row, &values), constants.next().unwrap_or(0));
                    ring.take(&mut values, *unknown);
                    ring.add_at(&mut values, *unknown, value);
                }
                Step::Guess(unknown) => guesses.push(ring.take(&mut values, unknown as usize)),
                Step::Force(_) | Step::Check => {}
            }
        }
        guesses
    }

    fn presses(&self, change: Option<&[u64]>, mut guesses: Vec<u8>) -> Grid {
        let mut playback = Playback::new(self, change);
        for &step in &self.steps {
            match step {
                Step::Force(count) => playback.force(count),
                Step::Guess(_) => playback.assign(guesses.pop().unwrap_or(0)),
                Step::Check | Step::Settle => _ = playback.close(),
                Step::Mix | Step::Retire(_) => {}
            }
        }
        Grid::from_vector(self.press_size, &playback.presses, self.ring)
    }
}

impl Factors for Tape {
    fn solve(&self, change: &Grid) -> Option<Grid> {
        let mut change = change.to_vector(self.ring);
        if self.system.negated {
            change = self.ring.scaled(&change, self.ring.negate(1));
        }
        let guesses = self.guesses(&self.constants(&change)?, &[]);
        Some(self.presses(Some(&change), guesses))
    }

    fn generators(&self) -> usize {
        self.generators
    }

    fn quiet(&self, coefficients: &[u8]) -> Grid {
        self.presses(None, self.guesses(&[], coefficients))
    }

    fn odds(&self) -> Vec<(u16, u64)> {
        let checks = self.steps.iter().filter(|step| matches!(step, Step::Check));
        let divisors = self.substitutions.iter().map(|substitution| substitution.divisor.into());
        let mut powers = BTreeMap::new();
        for base in checks.map(|_| self.ring.states).chain(divisors).filter(|&base| base > 1) {
            *powers.entry(base).or_default() += 1;
        }
        powers.into_iter().collect()
    }
}
