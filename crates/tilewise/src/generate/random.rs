//! The only source of chance. Every seed's boards follow from this file, so it never changes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// ChaCha8 keyed by the seed's bytes, lowest first, and then zeros.
pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// Streams of one seed are independent, so threads can draw from them in any order.
    pub(super) fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut cipher = ChaCha8Rng::from_seed(key);
        cipher.set_stream(stream);
        Self(cipher)
    }

    /// A number below `end`, each equally likely. `end` is from 1 to `u32::MAX`.
    pub(super) fn below(&mut self, end: usize) -> usize {
        let end = end as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(end);
            // Dropping 2^32 mod `end` of the draws leaves each result the same number of them.
            if product as u32 >= end || product as u32 >= end.wrapping_neg() % end {
                return (product >> 32) as usize;
            }
        }
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Takes one of `items` out, which reorders the others.
    pub(super) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_the_published_chacha8() {
        assert_eq!(Random::new(0, 0).0.next_u32().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f]);
    }
}
