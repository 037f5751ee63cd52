//! The steps of a [sweep](super::sweep), repeated with numbers in place of unknowns.
//!
//! Forward substitution with every unknown 0 shows what each eliminated one has to make up. Back
//! substitution turns that into the unknowns' values, and a last forward pass gives every press.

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
    Introduce(u32),
    /// An equation closes with no unknown in it.
    Check,
    /// An equation closes by the next substitution.
    Eliminate,
    /// The next substitution rearranges the unknowns.
    Mix,
    /// No equation will hold this unknown again: it generates a quiet pattern.
    Free(u32),
}

/// `unknown` becomes the dot product of `row` and the unknowns, plus a constant if it is eliminated.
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

pub(super) struct Elimination {
    pub(super) ring: Ring,
    pub(super) press_size: Size,
    pub(super) system: System,
    pub(super) steps: Vec<Step>,
    pub(super) substitutions: Vec<Substitution>,
    pub(super) unknowns: usize,
    pub(super) generators: usize,
}

/// Forward substitution under way.
struct ForwardPass<'a> {
    elimination: &'a Elimination,
    change: Option<&'a [u64]>,
    /// The sum so far of each open equation.
    sums: Vec<u8>,
    presses: Vec<u64>,
    variable: usize,
    equation: usize,
}

impl<'a> ForwardPass<'a> {
    fn new(elimination: &'a Elimination, change: Option<&'a [u64]>) -> Self {
        let (sums, presses) = (
            vec![0; elimination.system.front],
            elimination.ring.zeros(elimination.press_size.cells()),
        );
        Self { elimination, change, sums, presses, variable: 0, equation: 0 }
    }

    /// Closes the next equation, and returns what it lacks.
    #[inline(always)]
    fn close(&mut self) -> u8 {
        let Elimination { ring, system, .. } = self.elimination;
        let Equation { cell, slot, .. } = system.equations[self.equation];
        self.equation += 1;
        let change = self.change.filter(|_| cell != HELPER);
        let wanted = change.map_or(0, |change| ring.get(change, cell as usize));
        ring.add(wanted, ring.negate(std::mem::take(&mut self.sums[slot as usize])))
    }

    #[inline(always)]
    fn assign(&mut self, value: u8) {
        let Elimination { ring, system, .. } = self.elimination;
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
            let slot = self.elimination.system.equations[self.equation].slot;
            let value = self.close();
            self.assign(value);
            self.sums[slot as usize] = 0;
        }
    }
}

impl Elimination {
    /// The constant of each substitution, unless an equation cannot hold.
    fn constants(&self, change: &[u64]) -> Option<Vec<u8>> {
        let (ring, mut pass) = (self.ring, ForwardPass::new(self, Some(change)));
        let mut constants = Vec::with_capacity(self.substitutions.len());
        // What the constants add to each slot, kept apart because columns are packed.
        let mut added = ring.zeros(self.system.front);
        let mut absorb = |pass: &mut ForwardPass, column: Option<(&[u64], u8)>| match column {
            Some((column, constant)) => ring.add_multiple(&mut added, column, constant),
            None => {
                let slot = self.system.equations[pass.equation].slot as usize;
                pass.sums[slot] = ring.add(pass.sums[slot], ring.take(&mut added, slot));
            }
        };
        for &step in &self.steps {
            match step {
                Step::Force(count) => (0..count).for_each(|_| {
                    absorb(&mut pass, None);
                    pass.force(1);
                }),
                Step::Introduce(_) => pass.assign(0),
                Step::Check => {
                    absorb(&mut pass, None);
                    (pass.close() == 0).then_some(())?;
                }
                Step::Eliminate => {
                    absorb(&mut pass, None);
                    let Substitution { column, divisor, factor, .. } =
                        &self.substitutions[constants.len()];
                    let lacking = Some(pass.close()).filter(|n| n.is_multiple_of(*divisor))?;
                    let constant = ring.multiply(lacking / divisor, *factor);
                    absorb(&mut pass, Some((column, constant)));
                    constants.push(constant);
                }
                Step::Mix => constants.push(0),
                Step::Free(_) => {}
            }
        }
        Some(constants)
    }

    /// The value of each unknown as it was introduced, last first. Missing constants and
    /// coefficients are 0.
    fn back_substitute(&self, constants: &[u8], coefficients: &[u8]) -> Vec<u8> {
        let (ring, mut introduced) = (self.ring, Vec::new());
        let mut values = ring.zeros(self.unknowns);
        let mut constants = constants.iter().rev().copied();
        let mut coefficients = coefficients.iter().rev().copied();
        let mut left = self.substitutions.len();
        for &step in self.steps.iter().rev() {
            match step {
                Step::Free(unknown) => {
                    ring.add_at(&mut values, unknown as usize, coefficients.next().unwrap_or(0));
                }
                Step::Eliminate | Step::Mix => {
                    left -= 1;
                    let Substitution { unknown, row, .. } = &self.substitutions[left];
                    let value = ring.add(ring.dot(row, &values), constants.next().unwrap_or(0));
                    ring.take(&mut values, *unknown);
                    ring.add_at(&mut values, *unknown, value);
                }
                Step::Introduce(unknown) => {
                    introduced.push(ring.take(&mut values, unknown as usize))
                }
                Step::Force(_) | Step::Check => {}
            }
        }
        introduced
    }

    fn presses(&self, change: Option<&[u64]>, mut introduced: Vec<u8>) -> Grid {
        let mut pass = ForwardPass::new(self, change);
        for &step in &self.steps {
            match step {
                Step::Force(count) => pass.force(count),
                Step::Introduce(_) => pass.assign(introduced.pop().unwrap_or(0)),
                Step::Check | Step::Eliminate => _ = pass.close(),
                Step::Mix | Step::Free(_) => {}
            }
        }
        Grid::from_vector(self.press_size, &pass.presses, self.ring)
    }
}

impl Factors for Elimination {
    fn solve(&self, change: &Grid) -> Option<Grid> {
        let mut change = change.to_vector(self.ring);
        if self.system.negated {
            change = self.ring.scaled(&change, self.ring.negate(1));
        }
        let introduced = self.back_substitute(&self.constants(&change)?, &[]);
        Some(self.presses(Some(&change), introduced))
    }

    fn generators(&self) -> usize {
        self.generators
    }

    fn quiet(&self, coefficients: &[u8]) -> Grid {
        self.presses(None, self.back_substitute(&[], coefficients))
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
