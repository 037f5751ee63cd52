//! Polynomials in t modulo 2, and the Fibonacci ones: f(0) = 1, f(1) = t, f(j+1) = t f(j) + f(j-1).

use super::carryless::multiply_add;
use crate::flip::bits;
use crate::run::budget::Budget;

/// Bit `i` is the coefficient of t^i. The last word is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Polynomial(Vec<u64>);

impl Polynomial {
    pub(super) fn new(mut words: Vec<u64>) -> Self {
        while words.pop_if(|word| *word == 0).is_some() {}
        Self(words)
    }

    pub(super) fn power(exponent: usize) -> Self {
        let mut words = vec![0; exponent / 64 + 1];
        bits::toggle(&mut words, exponent);
        Self(words)
    }

    /// `None` if the time runs out.
    pub(super) fn fibonacci(index: usize, budget: &Budget) -> Option<Self> {
        Self::power(index).folded(1, Some(budget))
    }

    /// The sum of f(j) over the set bits j.
    ///
    /// As f(2m+1) = t f(m)(t^2) and f(2m) = (f(m) + f(m-1))(t^2), one pass over the even bits
    /// leaves two problems of half the size, interleaved.
    pub(super) fn from_fibonacci(words: Vec<u64>) -> Self {
        Self(words).folded(1, None).unwrap_or_default()
    }

    /// The inverse of [`from_fibonacci`](Self::from_fibonacci), in `len` words.
    pub(super) fn into_fibonacci(self, len: usize) -> Vec<u64> {
        let (levels, mut words) = (levels(&self.0), self.0);
        for level in (0..levels).rev() {
            // The inverse of 1 + N is (1 + N)(1 + N^2)(1 + N^4)...
            (level + 1..levels).for_each(|distance| fold(&mut words, level, distance));
        }
        words.resize(len, 0);
        words
    }

    /// The polynomial at t + 1. `None` if the time runs out.
    pub(super) fn shifted(self, budget: &Budget) -> Option<Self> {
        self.folded(0, Some(budget))
    }

    /// One [`fold`] for each level, over a distance that is `further` than the level.
    fn folded(mut self, further: u32, budget: Option<&Budget>) -> Option<Self> {
        for level in 0..levels(&self.0) {
            if self.is_late(budget) {
                return None;
            }
            fold(&mut self.0, level, level + further);
        }
        Some(Self::new(self.0))
    }

    /// The number of coefficients: the degree plus 1, or 0.
    pub(super) fn len(&self) -> usize {
        self.0.last().map_or(0, |last| self.0.len() * 64 - last.leading_zeros() as usize)
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        self.combined(other, [1, 1])
    }

    /// Whether to give up work that grows with this polynomial. A short one's is never given up.
    fn is_late(&self, budget: Option<&Budget>) -> bool {
        self.0.len() > 1 << 10 && budget.is_some_and(Budget::expired)
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        self.times_within(other, None).unwrap_or_default()
    }

    fn times_within(&self, other: &Self, budget: Option<&Budget>) -> Option<Self> {
        let (short, long) = if self.len() < other.len() { (self, other) } else { (other, self) };
        let mut product = vec![0; short.0.len() + long.0.len()];
        for (at, &word) in short.0.iter().enumerate() {
            if long.is_late(budget) {
                return None;
            }
            multiply_add(&mut product[at..], &long.0, word);
        }
        Some(Self::new(product))
    }

    /// The quotient and the remainder. The divisor must not be zero.
    pub(super) fn divide(self, divisor: &Self) -> (Self, Self) {
        self.divide_within(divisor, None).unwrap_or_default()
    }

    /// `None` if the time runs out.
    pub(super) fn divide_within(
        self,
        divisor: &Self,
        budget: Option<&Budget>,
    ) -> Option<(Self, Self)> {
        let degree = divisor.len() - 1;
        let mut quotient = vec![0; self.len().saturating_sub(degree).div_ceil(64)];
        let mut rest = self.0;
        rest.push(0);
        let leading = (divisor.top(divisor.len()) >> 64) as u64;
        for (at, digit) in quotient.iter_mut().enumerate().rev() {
            if divisor.is_late(budget) || at % 4096 == 4095 && budget.is_some_and(Budget::expired) {
                return None;
            }
            // The leading words alone decide 64 bits of the quotient.
            let mut top = bits::window(&rest, at * 64 + degree);
            for bit in (0..64).rev() {
                let set = top >> bit & 1;
                top ^= (leading >> (63 - bit)) * set;
                *digit |= set << bit;
            }
            multiply_add(&mut rest[at..], &divisor.0, *digit);
        }
        Some((Self::new(quotient), Self::new(rest)))
    }

    /// The greatest common divisor g, and an s for which s `other` = g modulo `self`. `None` if
    /// the time runs out.
    pub(super) fn euclid(&self, other: &Self, budget: &Budget) -> Option<(Self, Self)> {
        let (mut a, mut b) = (self.clone(), other.clone());
        let (mut for_a, mut for_b) = (Self::default(), Self::power(0));
        while !b.is_zero() {
            if a.is_late(Some(budget)) || for_b.is_late(Some(budget)) {
                return None;
            }
            if a.len() >= b.len().max(128) && a.len() - b.len() < 64 {
                let [first, second] = leading_steps(a.top(a.len()), b.top(a.len()));
                (a, b) = (a.combined(&b, first), a.combined(&b, second));
                (for_a, for_b) = (for_a.combined(&for_b, first), for_a.combined(&for_b, second));
            } else {
                let (quotient, remainder) = a.divide_within(&b, Some(budget))?;
                let for_remainder = for_a.plus(&quotient.times_within(&for_b, Some(budget))?);
                (a, b, for_a, for_b) = (b, remainder, for_b, for_remainder);
            }
        }
        Some((a, for_a))
    }

    fn combined(&self, other: &Self, [mine, others]: [u64; 2]) -> Self {
        let mut sum = vec![0; self.0.len().max(other.0.len()) + 1];
        multiply_add(&mut sum, &self.0, mine);
        multiply_add(&mut sum, &other.0, others);
        Self::new(sum)
    }

    /// The 128 coefficients below t^`end`, which must be above the degree.
    fn top(&self, end: usize) -> u128 {
        let start = end.saturating_sub(128);
        let [low, high] = [start, start + 64].map(|start| u128::from(bits::window(&self.0, start)));
        (high << 64 | low) << (128 - (end - start))
    }
}

/// Lehmer's shortcut: the steps of Euclid's algorithm that the leading bits decide, as a matrix.
fn leading_steps(mut a: u128, mut b: u128) -> [[u64; 2]; 2] {
    let (mut for_a, mut for_b) = ([1, 0], [0, 1]);
    while b >> 64 != 0 {
        while let Some(gap) = b.leading_zeros().checked_sub(a.leading_zeros()) {
            a ^= b << gap;
            for_a = [for_a[0] ^ for_b[0] << gap, for_a[1] ^ for_b[1] << gap];
        }
        (a, b, for_a, for_b) = (b, a, for_b, for_a);
    }
    [for_a, for_b]
}

/// The bits in a bit's index.
fn levels(words: &[u64]) -> u32 {
    words.len().next_power_of_two().ilog2() + 6
}

/// To each bit whose index has bit `level` clear, adds the one 2^`distance` places higher.
fn fold(words: &mut [u64], level: u32, distance: u32) {
    let in_word = if level < 6 { u64::MAX / ((1 << (1 << level)) + 1) } else { u64::MAX };
    for at in 0..words.len() {
        if level < 6 || at >> (level - 6) & 1 == 0 {
            words[at] ^= bits::window(words, at * 64 + (1 << distance)) & in_word;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::run::Effort;

    fn polynomial() -> impl Strategy<Value = Polynomial> {
        (prop::collection::vec(any::<u64>(), 0..7), 0..64).prop_map(|(mut words, shift)| {
            words.last_mut().into_iter().for_each(|last| *last >>= shift);
            Polynomial::new(words)
        })
    }

    #[test]
    fn fibonacci_polynomials_follow_their_recurrence() {
        for (t, shift) in [(0b10, false), (0b11, true)] {
            let (mut before, mut now) = (Polynomial::default(), Polynomial::power(0));
            for index in 0..600 {
                let direct = Budget::alone(&Effort::default(), |budget| {
                    let direct = Polynomial::fibonacci(index, budget)?;
                    if shift { direct.shifted(budget) } else { Some(direct) }
                });
                assert_eq!(direct.as_ref(), Some(&now));
                (now, before) = (now.combined(&before, [t, 1]), now);
            }
        }
    }

    proptest! {
        #[test]
        fn the_change_of_basis_round_trips(words in prop::collection::vec(any::<u64>(), 1..20)) {
            let polynomial = Polynomial::from_fibonacci(words.clone());
            prop_assert_eq!(polynomial.into_fibonacci(words.len()), words);
        }

        #[test]
        fn euclid_finds_a_common_divisor_that_is_a_combination(
            a in polynomial(), b in polynomial(), common in polynomial(),
        ) {
            let (a, b) = (a.times(&common), b.times(&common));
            prop_assume!(!a.is_zero());
            let (divisor, factor) =
                Budget::alone(&Effort::default(), |budget| a.euclid(&b, budget)).unwrap();
            for multiple in [&a, &b] {
                let (quotient, remainder) = multiple.clone().divide(&divisor);
                prop_assert!(remainder.is_zero());
                prop_assert_eq!(&quotient.times(&divisor), multiple);
            }
            prop_assert!(factor.times(&b).plus(&divisor).divide(&a).1.is_zero());
        }
    }
}
