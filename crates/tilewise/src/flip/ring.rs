//! Vectors of numbers modulo the number of states, packed into words: a bit each for two states,
//! else a byte each.

use bytemuck::{cast_slice, cast_slice_mut};

use super::bits;
use crate::base::vector::vectorised;

/// The integers modulo 2 to 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring {
    pub(super) states: u16,
}

impl Ring {
    pub(super) const BITS: Self = Self { states: 2 };

    #[inline(always)]
    pub(super) fn is_binary(self) -> bool {
        self.states == 2
    }

    #[inline(always)]
    pub(super) fn add(self, a: u8, b: u8) -> u8 {
        let sum = u16::from(a) + u16::from(b);
        sum.min(sum.wrapping_sub(self.states)) as u8
    }

    #[inline(always)]
    pub(super) fn negate(self, a: u8) -> u8 {
        if a == 0 { 0 } else { (self.states - u16::from(a)) as u8 }
    }

    #[inline(always)]
    pub(super) fn multiply(self, a: u8, b: u8) -> u8 {
        (u16::from(a) * u16::from(b) % self.states) as u8
    }

    /// The greatest common divisor of `a` and the modulus: `a`'s multiples are just this number's.
    pub(super) fn divisor(self, a: u8) -> u16 {
        let (mut a, mut b) = (self.states, u16::from(a));
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    }

    /// An invertible number that multiplies `a` into its [`divisor`](Self::divisor).
    pub(super) fn normaliser(self, a: u8) -> u8 {
        let divisor = self.divisor(a);
        let fits = |&unit: &u8| u16::from(self.multiply(a, unit)) == divisor;
        (1..=u8::MAX).filter(fits).find(|&unit| self.divisor(unit) == 1).unwrap_or(1)
    }

    /// An `m` for which `a + m b` has the smallest divisor, which then divides both `a` and `b`.
    pub(super) fn merger(self, a: u8, b: u8) -> u8 {
        let divisor = |&m: &u8| self.divisor(self.add(a, self.multiply(m, b)));
        (0..=(self.states - 1) as u8).min_by_key(divisor).unwrap_or(0)
    }

    /// The words that hold `len` numbers.
    pub(super) fn words(self, len: usize) -> usize {
        len.div_ceil(self.per_word())
    }

    pub(super) fn per_word(self) -> usize {
        if self.is_binary() { 64 } else { 8 }
    }

    pub(super) fn zeros(self, len: usize) -> Vec<u64> {
        vec![0; self.words(len)]
    }

    #[inline(always)]
    pub(super) fn get(self, vector: &[u64], index: usize) -> u8 {
        if self.is_binary() { bits::get(vector, index).into() } else { cast_slice(vector)[index] }
    }

    #[inline(always)]
    pub(super) fn add_at(self, vector: &mut [u64], index: usize, value: u8) {
        if self.is_binary() {
            vector[index / 64] ^= u64::from(value) << (index % 64);
        } else {
            let entry = &mut cast_slice_mut(vector)[index];
            *entry = self.add(*entry, value);
        }
    }

    /// Returns an entry, and leaves zero in its place.
    #[inline(always)]
    pub(super) fn take(self, vector: &mut [u64], index: usize) -> u8 {
        let value = self.get(vector, index);
        self.add_at(vector, index, self.negate(value));
        value
    }

    /// The positions that are not zero, in order.
    pub(super) fn support(self, vector: &[u64]) -> impl Iterator<Item = usize> + '_ {
        let per_word = self.per_word();
        vector.iter().enumerate().flat_map(move |(at, &word)| {
            bits::word_ones(self.word_support(word)).map(move |offset| at * per_word + offset)
        })
    }

    /// A bit for each number of one word, set where it is not zero.
    #[inline(always)]
    pub(super) fn word_support(self, word: u64) -> u64 {
        if self.is_binary() || word == 0 {
            return word;
        }
        word.to_ne_bytes().iter().rev().fold(0, |mask, &byte| mask << 1 | u64::from(byte != 0))
    }

    /// `target += factor * source`.
    #[inline(always)]
    pub(super) fn add_multiple(self, target: &mut [u64], source: &[u64], factor: u8) {
        match factor {
            0 => {}
            _ if !self.is_binary() => {
                add_bytes(cast_slice_mut(target), cast_slice(source), factor, self.states);
            }
            // Choosing a vector unit costs more than it saves on a short row.
            _ if source.len() <= 8 => bits::xor(target, source),
            _ => add_bits(target, source),
        }
    }

    pub(super) fn scaled(self, vector: &[u64], factor: u8) -> Vec<u64> {
        let mut product = vec![0; vector.len()];
        self.add_multiple(&mut product, vector, factor);
        product
    }

    pub(super) fn dot(self, a: &[u64], b: &[u64]) -> u8 {
        if self.is_binary() {
            return bits::parity(a.iter().zip(b).fold(0, |sum, (a, b)| sum ^ a & b)).into();
        }
        let products = cast_slice::<_, u8>(a).iter().zip(cast_slice::<_, u8>(b));
        let sum: u64 = products.map(|(&a, &b)| u64::from(u16::from(a) * u16::from(b))).sum();
        (sum % u64::from(self.states)) as u8
    }

    /// The sum of the entries, as whole numbers.
    #[inline(always)]
    pub(super) fn weight(self, vector: &[u64]) -> u64 {
        if self.is_binary() { bits::count(vector) } else { sum_bytes(cast_slice(vector)) }
    }
}

vectorised! {
    fn add_bits(target: &mut [u64], source: &[u64]) {
        bits::xor(target, source);
    }
}

vectorised! {
    fn add_bytes(target: &mut [u8], source: &[u8], factor: u8, states: u16) {
        let pairs = target.iter_mut().zip(source);
        if factor == 1 {
            // Subtracting the complement cannot overflow a byte; 256 states wrap to 0 by themselves.
            let states = states as u8;
            for (target, &source) in pairs {
                let (difference, borrowed) = target.overflowing_sub(states.wrapping_sub(source));
                *target = difference.wrapping_add(if borrowed { states } else { 0 });
            }
        } else {
            // The reciprocal gives a quotient that is at most 1 too small.
            let reciprocal = ((1 << 16) / u32::from(states)) as u16;
            for (target, &source) in pairs {
                let sum = u16::from(*target) + u16::from(source) * u16::from(factor);
                let quotient = ((u32::from(sum) * u32::from(reciprocal)) >> 16) as u16;
                let rest = sum - quotient * states;
                *target = rest.min(rest.wrapping_sub(states)) as u8;
            }
        }
    }
}

vectorised! {
    fn sum_bytes(bytes: &[u8]) -> u64 {
        let short_sum = |run: &[u8]| run.iter().map(|&byte| u16::from(byte)).sum::<u16>();
        bytes.chunks(256).map(|run| u64::from(short_sum(run))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_arithmetic_matches_plain_remainders() {
        for states in 3..=256_u16 {
            let ring = Ring { states };
            let values: Vec<u8> = (0..256).map(|value| (value % states) as u8).collect();
            let source: Vec<u64> = bytemuck::pod_collect_to_vec(&values);
            for factor in [1, 2, states / 2, states - 1] {
                for start in [0, 1, states - 1] {
                    let mut sums = vec![u64::from_ne_bytes([start as u8; 8]); 32];
                    ring.add_multiple(&mut sums, &source, factor as u8);
                    for (at, &value) in values.iter().enumerate() {
                        let sum = (start + factor * u16::from(value)) % states;
                        assert_eq!(u16::from(ring.get(&sums, at)), sum);
                    }
                }
            }
        }
    }
}
