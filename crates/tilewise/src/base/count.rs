//! Whole numbers of any size.

use std::fmt;
use std::ops::{AddAssign, MulAssign};

const BASE: u64 = 1_000_000_000;

/// An exact number of solutions, however large. Prints as its digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Count {
    /// Nine digits each, the lowest first. The last is not zero.
    limbs: Vec<u32>,
}

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        let append = |high: u64, &limb: &u32| high.checked_mul(BASE)?.checked_add(limb.into());
        self.limbs.iter().rev().try_fold(0, append)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.limbs.is_empty()
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + 32 + 8 * self.limbs.len()) as u64
    }

    /// Adds `other` times a `factor` below the base, from the limb `at` on.
    fn add_multiple(&mut self, other: &Self, factor: u32, mut at: usize) {
        let (mut others, mut carry) = (other.limbs.iter(), 0);
        while factor > 0 && (others.len() > 0 || carry > 0) {
            self.limbs.resize(self.limbs.len().max(at + 1), 0);
            carry += others.next().map_or(0, |&limb| u64::from(limb) * u64::from(factor));
            carry += u64::from(self.limbs[at]);
            (self.limbs[at], carry, at) = ((carry % BASE) as u32, carry / BASE, at + 1);
        }
    }
}

impl From<u64> for Count {
    fn from(mut number: u64) -> Self {
        let mut limbs = Vec::new();
        while number > 0 {
            limbs.push((number % BASE) as u32);
            number /= BASE;
        }
        Self { limbs }
    }
}

impl AddAssign<&Self> for Count {
    fn add_assign(&mut self, other: &Self) {
        self.add_multiple(other, 1, 0);
    }
}

impl MulAssign<u64> for Count {
    fn mul_assign(&mut self, factor: u64) {
        let own = std::mem::take(self);
        for (at, limb) in Self::from(factor).limbs.into_iter().enumerate() {
            self.add_multiple(&own, limb, at);
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut limbs = self.limbs.iter().rev();
        let first = limbs.next().unwrap_or(&0).to_string();
        f.pad(&limbs.fold(first, |digits, limb| digits + &format!("{limb:09}")))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{any, prop_assert_eq, proptest};

    use super::*;

    proptest! {
        #[test]
        fn it_agrees_with_wide_integers(numbers in any::<[(u64, u8); 3]>()) {
            let [a, b, c] = numbers.map(|(bits, shift)| bits.unbounded_shr(u32::from(shift % 66)));
            let (mut count, expected) = (Count::from(a), u128::from(a) * u128::from(b) + u128::from(c));
            count *= b;
            count += &c.into();
            prop_assert_eq!(count.to_string(), expected.to_string());
            prop_assert_eq!(count.to_u64(), u64::try_from(expected).ok());
            prop_assert_eq!(count.is_zero(), expected == 0);
        }
    }
}
