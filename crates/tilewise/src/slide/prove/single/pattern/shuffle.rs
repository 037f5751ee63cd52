//! The vector kernel of table building: unites sets of orders, each under a rotation.

use std::sync::LazyLock;

use super::orders::{self, INNER_TURNS, Orders, TURNS};

static SHUFFLES: LazyLock<[Shuffle; TURNS]> =
    LazyLock::new(|| INNER_TURNS.each_ref().map(Shuffle::gathering));

/// 128 orders, one bit each.
pub(super) type Block = [u8; 16];

/// A permutation of a block's bits: gather bytes, then swap bits 4, 2 and 1 places apart.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Shuffle {
    bytes: Block,
    /// The lower bit of each pair to swap, for each distance.
    swaps: [Block; 3],
}

impl Shuffle {
    /// Bit `i` of the result is bit `sources[i]` of the block.
    pub(super) fn gathering(sources: &[u8; 128]) -> Self {
        let mask = |bit: u8, nibble: u8| -> Block {
            std::array::from_fn(|byte| {
                let half =
                    |at: usize| if sources[8 * byte + at] & bit != 0 { nibble << at } else { 0 };
                if bit == 4 { half(0) } else { half(0) | half(4) }
            })
        };
        Self {
            bytes: std::array::from_fn(|byte| sources[8 * byte] / 8),
            swaps: [mask(4, 0b1111), mask(2, 0b0011), mask(1, 0b0101)],
        }
    }

    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    fn apply(&self, block: &Block) -> Block {
        let mut bits = self.bytes.map(|index| block[usize::from(index & 15)]);
        for (mask, distance) in self.swaps.iter().zip([4, 2, 1]) {
            for (byte, mask) in bits.iter_mut().zip(mask) {
                let differing = (*byte >> distance ^ *byte) & mask;
                *byte ^= differing ^ differing << distance;
            }
        }
        bits
    }

    /// Processors shift no lanes as narrow as a byte, and the masks make wider ones do as well.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn apply(&self, block: &Block) -> Block {
        use std::arch::wasm32::{u8x16_swizzle, u16x8_shl, u16x8_shr, v128_and, v128_xor};

        use bytemuck::cast;

        let mut bits = u8x16_swizzle(cast(*block), cast(self.bytes));
        for level in 0..3 {
            let (mask, distance) = (cast(self.swaps[level]), 4 >> level);
            let differing = v128_and(v128_xor(u16x8_shr(bits, distance), bits), mask);
            bits = v128_xor(v128_xor(bits, differing), u16x8_shl(differing, distance));
        }
        cast(bits)
    }
}

/// A set of orders to take from: its first block, and the rotation that leads to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    pub(super) start: usize,
    pub(super) rotation: usize,
}

/// Adds to `set` every order that one of the `sources` holds after its rotation.
#[allow(unsafe_code)]
pub(super) fn absorb(set: &mut [Block], all: &[Block], sources: &[Source], orders: &Orders) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: AVX2 is all that the function needs, and this processor has it.
        return unsafe { avx2::absorb(set, all, sources, orders) };
    }
    absorb_with(set, all, sources, orders, absorb_rotated);
}

#[inline(always)]
fn absorb_with(
    set: &mut [Block],
    all: &[Block],
    sources: &[Source],
    orders: &Orders,
    rotated: impl Fn(&mut [Block], &[Block], &[u16], &[Shuffle; 32]),
) {
    let shuffles = &*SHUFFLES;
    for source in sources {
        let from = &all[source.start..][..set.len()];
        if orders::is_identity(source.rotation) {
            set.iter_mut().zip(from).for_each(|(block, other)| unite(block, other));
        } else {
            rotated(set, from, orders.steps_of(source.rotation), shuffles);
        }
    }
}

#[inline(always)]
fn unite(block: &mut Block, other: &Block) {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        let [ours, theirs] = [bytemuck::cast(*block), bytemuck::cast(*other)];
        *block = bytemuck::cast(std::arch::wasm32::v128_or(ours, theirs));
    }
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    for (byte, other) in block.iter_mut().zip(other) {
        *byte |= other;
    }
}

#[inline(always)]
fn absorb_rotated(set: &mut [Block], from: &[Block], steps: &[u16], shuffles: &[Shuffle; 32]) {
    for (block, &step) in set.iter_mut().zip(steps) {
        let (source, turn) = orders::split(step);
        unite(block, &shuffles[turn].apply(&from[source]));
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Block, Orders, Shuffle, Source, absorb_with, orders, unite};

    #[target_feature(enable = "avx2")]
    pub(super) fn absorb(set: &mut [Block], all: &[Block], sources: &[Source], orders: &Orders) {
        absorb_with(set, all, sources, orders, |set, from, steps, shuffles| {
            let (pairs, odd) = set.as_chunks_mut::<2>();
            for (pair, &steps) in pairs.iter_mut().zip(steps.as_chunks().0) {
                *pair = cast(_mm256_or_si256(cast(*pair), two_blocks(from, steps, shuffles)));
            }
            if let ([block], &[.., step]) = (odd, steps) {
                unite(block, &cast(_mm256_castsi256_si128(two_blocks(from, [step; 2], shuffles))));
            }
        });
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn two_blocks(from: &[Block], steps: [u16; 2], shuffles: &[Shuffle; 32]) -> __m256i {
        let ((low, low_turn), (high, high_turn)) =
            (orders::split(steps[0]), orders::split(steps[1]));
        let (a, b) = (&shuffles[low_turn], &shuffles[high_turn]);
        let join = |low: Block, high: Block| _mm256_set_m128i(cast(high), cast(low));
        let bits = _mm256_shuffle_epi8(join(from[low], from[high]), join(a.bytes, b.bytes));
        let bits = swap::<4>(bits, join(a.swaps[0], b.swaps[0]));
        let bits = swap::<2>(bits, join(a.swaps[1], b.swaps[1]));
        swap::<1>(bits, join(a.swaps[2], b.swaps[2]))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn swap<const DISTANCE: i32>(bits: __m256i, mask: __m256i) -> __m256i {
        let differing =
            _mm256_and_si256(_mm256_xor_si256(_mm256_srli_epi16::<DISTANCE>(bits), bits), mask);
        _mm256_xor_si256(
            _mm256_xor_si256(bits, differing),
            _mm256_slli_epi16::<DISTANCE>(differing),
        )
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::slide::prove::single::pattern::orders::INNER_TURNS;

    #[test]
    fn both_kernels_move_each_bit_as_the_index_does() {
        let bit = |set: &[Block], block: usize, at: usize| set[block][at / 8] >> (at % 8) & 1;
        for tiles in 5..=8 {
            let orders = Orders::new(tiles);
            let mut all = vec![[0; 16]; orders.blocks];
            ChaCha8Rng::seed_from_u64(1).fill_bytes(all.as_flattened_mut());
            for rotation in (0..tiles * tiles).map(|n| orders::rotation(n / tiles, n % tiles)) {
                let sources = [Source { start: 0, rotation }];
                let (mut fast, mut portable) = (vec![[0; 16]; all.len()], vec![[0; 16]; all.len()]);
                absorb(&mut fast, &all, &sources, &orders);
                absorb_with(&mut portable, &all, &sources, &orders, absorb_rotated);
                assert_eq!(fast, portable);
                for (block, &step) in orders.steps_of(rotation).iter().enumerate() {
                    let (source, turn) = orders::split(step);
                    for (at, &to) in INNER_TURNS[turn].iter().enumerate() {
                        assert_eq!(bit(&fast, block, at), bit(&all, source, to.into()));
                    }
                }
            }
        }
    }
}
