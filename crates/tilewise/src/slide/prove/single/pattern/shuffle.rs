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

/// Adds to `set` every order that one of the `sources` holds after its rotation. The `later`
/// ones may be fetched meanwhile.
#[allow(unsafe_code)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn absorb(
    set: &mut [Block],
    all: &[Block],
    sources: &[Source],
    later: &[Source],
    orders: &Orders,
) {
    #[cfg(target_arch = "x86_64")]
    if set.len() >= gfni::LEAST_BLOCKS
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("gfni")
    {
        // SAFETY: these are all that the function needs, and this processor has them.
        return unsafe { gfni::absorb(set, all, sources, later, orders) };
    }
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

/// Four blocks at a time. A byte's swaps come to three choices, which fit the spare bits of the
/// index that gathers it, and each is one instruction.
#[cfg(target_arch = "x86_64")]
mod gfni {
    use std::arch::x86_64::*;
    use std::sync::LazyLock;

    use bytemuck::cast;

    use super::{Block, Orders, SHUFFLES, Shuffle, Source, TURNS, orders};
    use crate::tables::prefetch;

    pub(super) const LEAST_BLOCKS: usize = 4;
    /// About how early a block is asked for.
    const AHEAD_BLOCKS: usize = 200;

    /// The choices as matrices over GF(2). The first swaps a byte's halves. Each other one swaps
    /// the pairs in one half, and the neighbours in the other.
    const CHOICES: [i64; 3] = [
        i64::from_be_bytes([16, 32, 64, 128, 1, 2, 4, 8]),
        i64::from_be_bytes([4, 8, 1, 2, 32, 16, 128, 64]),
        i64::from_be_bytes([2, 1, 8, 4, 64, 128, 16, 32]),
    ];

    static CONTROLS: LazyLock<[Block; TURNS]> = LazyLock::new(|| {
        SHUFFLES.map(|Shuffle { bytes, swaps: [fours, twos, _] }| {
            std::array::from_fn(|at| {
                bytes[at] | (fours[at] & 1) << 4 | (twos[at] & 1) << 5 | (twos[at] >> 4 & 1) << 6
            })
        })
    });

    #[target_feature(enable = "avx512f,avx512bw,gfni")]
    pub(super) fn absorb(
        set: &mut [Block],
        all: &[Block],
        sources: &[Source],
        later: &[Source],
        orders: &Orders,
    ) {
        let join = |blocks: [&Block; 4]| {
            let joined = _mm512_castsi128_si512(cast(*blocks[0]));
            let joined = _mm512_inserti32x4::<1>(joined, cast(*blocks[1]));
            let joined = _mm512_inserti32x4::<2>(joined, cast(*blocks[2]));
            _mm512_inserti32x4::<3>(joined, cast(*blocks[3]))
        };
        let (controls, blocks) = (&*CONTROLS, set.len());
        let mut ahead = sources
            .iter()
            .chain(later)
            .skip((AHEAD_BLOCKS / blocks).clamp(1, sources.len().max(1)));
        for source in sources {
            let (from, steps) = (&all[source.start..][..blocks], orders.steps_of(source.rotation));
            let next = ahead.next().unwrap_or(source).start;
            // The last four may overlap those before, which does a union no harm.
            for at in (0..blocks).step_by(4).map(|at| at.min(blocks - 4)) {
                prefetch(all, next + at);
                let bits = if orders::is_identity(source.rotation) {
                    cast(from[at..at + 4].as_chunks::<4>().0[0])
                } else {
                    let steps = &steps[at..at + 4];
                    let (a, b) = (orders::split(steps[0]), orders::split(steps[1]));
                    let (c, d) = (orders::split(steps[2]), orders::split(steps[3]));
                    let control =
                        join([&controls[a.1], &controls[b.1], &controls[c.1], &controls[d.1]]);
                    let bits = join([&from[a.0], &from[b.0], &from[c.0], &from[d.0]]);
                    let mut bits = _mm512_shuffle_epi8(bits, control);
                    for (choice, &matrix) in CHOICES.iter().enumerate() {
                        let chosen = _mm512_test_epi8_mask(control, _mm512_set1_epi8(16 << choice));
                        bits = _mm512_mask_gf2p8affine_epi64_epi8::<0>(
                            bits,
                            chosen,
                            bits,
                            _mm512_set1_epi64(matrix),
                        );
                    }
                    bits
                };
                let four = &mut set[at..at + 4].as_chunks_mut::<4>().0[0];
                *four = cast(_mm512_or_si512(cast(*four), bits));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::slide::prove::single::pattern::orders::INNER_TURNS;

    #[test]
    fn all_kernels_move_each_bit_as_the_index_does() {
        let bit = |set: &[Block], block: usize, at: usize| set[block][at / 8] >> (at % 8) & 1;
        for tiles in 5..=8 {
            let orders = Orders::new(tiles);
            let mut all = vec![[0; 16]; orders.blocks];
            ChaCha8Rng::seed_from_u64(1).fill_bytes(all.as_flattened_mut());
            for rotation in (0..tiles * tiles).map(|n| orders::rotation(n / tiles, n % tiles)) {
                let sources = [Source { start: 0, rotation }];
                let (mut fast, mut portable) = (vec![[0; 16]; all.len()], vec![[0; 16]; all.len()]);
                absorb(&mut fast, &all, &sources, &[], &orders);
                absorb_with(&mut portable, &all, &sources, &orders, absorb_rotated);
                assert_eq!(fast, portable);
                #[cfg(target_arch = "x86_64")]
                if is_x86_feature_detected!("avx2") {
                    fast.fill([0; 16]);
                    // SAFETY: the processor has AVX2.
                    #[allow(unsafe_code)]
                    unsafe {
                        avx2::absorb(&mut fast, &all, &sources, &orders);
                    }
                    assert_eq!(fast, portable);
                }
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
