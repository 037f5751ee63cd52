//! A cohort's bits, indexed by a `long` and a `short` coordinate, in the layouts of the two sides.
//!
//! ```text
//! side 0   word (short / 32) * longs + long      bit short % 32
//! side 1   word short * width + long % width     bit long / width
//! ```
//!
//! A strip of 32 short values is then, on either side, 32 rows of `width` words, and transposing
//! each of its columns of words turns the one layout into the other. All columns do the same, so
//! vectors take eight at once.

use std::array::from_fn;

use multiversion::multiversion;

use crate::tables::prefetch;

const LANES: usize = 8;

type Lanes = [u32; LANES];

#[derive(Clone, Copy)]
pub(super) struct Layout {
    longs: usize,
    shorts: usize,
    width: usize,
}

impl Layout {
    pub(super) fn new(longs: usize, shorts: usize) -> Self {
        Self { longs, shorts, width: longs.div_ceil(32).next_multiple_of(LANES) }
    }

    pub(super) fn words(self, side: usize) -> usize {
        if side == 0 { self.shorts.div_ceil(32) * self.longs } else { self.shorts * self.width }
    }

    /// What each long and each short value adds to the number of a bit.
    pub(super) fn offsets(self, side: usize) -> [Vec<u32>; 2] {
        let Self { longs, shorts, width } = self;
        let long = |at| if side == 0 { 32 * at } else { 32 * (at % width) + at / width };
        let short = |at| if side == 0 { at / 32 * 32 * longs + at % 32 } else { 32 * width * at };
        [
            (0..longs).map(|at| long(at) as u32).collect(),
            (0..shorts).map(|at| short(at) as u32).collect(),
        ]
    }

    pub(super) fn scratch(self) -> Vec<u32> {
        vec![0; 32 * self.width]
    }

    /// Sets each bit (long, short) of `target`, on `side`, for which `source`, on the other side,
    /// has the bit (`shuffles[0][long]`, `shuffles[1][short]`).
    pub(super) fn pull(
        self,
        side: usize,
        source: &[u32],
        shuffles: [&[u16]; 2],
        scratch: &mut [u32],
        target: &mut [u32],
    ) {
        // The source is about to be read out of order, which the processor cannot foresee.
        (0..source.len()).step_by(16).for_each(|word| prefetch(source, word));
        let pull = if side == 0 { pull_to_side_0 } else { pull_to_side_1 };
        pull(self, source, shuffles, scratch, target);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn pull_to_side_0(
    layout: Layout,
    source: &[u32],
    shuffles: [&[u16]; 2],
    strip: &mut [u32],
    target: &mut [u32],
) {
    let ([longs, shorts], width) = (shuffles, layout.width);
    for (shorts, target) in shorts.chunks(32).zip(target.chunks_mut(layout.longs)) {
        for (row, &short) in strip.chunks_exact_mut(width).zip(shorts) {
            let found = &source[usize::from(short) * width..][..width];
            for (row, found) in lanes_mut(row).iter_mut().zip(found.as_chunks().0) {
                *row = *found;
                one_vector_at_a_time();
            }
        }
        strip[shorts.len() * width..].fill(0);
        transpose(strip);
        gather(strip, longs, target, |word, found| *word |= found);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn pull_to_side_1(
    layout: Layout,
    source: &[u32],
    shuffles: [&[u16]; 2],
    strip: &mut [u32],
    target: &mut [u32],
) {
    let ([longs, shorts], width) = (shuffles, layout.width);
    for (index, source) in source.chunks(layout.longs).enumerate() {
        gather(source, longs, &mut strip[..longs.len()], |word, found| *word = found);
        strip[longs.len()..].fill(0);
        transpose(strip);
        for (row, &short) in target.chunks_exact_mut(width).zip(shorts) {
            if usize::from(short) / 32 == index {
                let found = &strip[usize::from(short) % 32 * width..][..width];
                for (row, found) in lanes_mut(row).iter_mut().zip(found.as_chunks::<LANES>().0) {
                    let (old, found) = (*row, *found);
                    *row = from_fn(|lane| old[lane] | found[lane]);
                    one_vector_at_a_time();
                }
            }
        }
    }
}

#[inline(always)]
fn lanes_mut(words: &mut [u32]) -> &mut [Lanes] {
    words.as_chunks_mut().0
}

#[inline(always)]
fn gather(source: &[u32], indices: &[u16], target: &mut [u32], put: impl Fn(&mut u32, u32)) {
    let (words, last_words) = target.as_chunks_mut::<LANES>();
    let (indices, last_indices) = indices.as_chunks::<LANES>();
    for (words, indices) in words.iter_mut().zip(indices) {
        for lane in 0..LANES {
            put(&mut words[lane], source[usize::from(indices[lane])]);
        }
    }
    for (word, &index) in last_words.iter_mut().zip(last_indices) {
        put(word, source[usize::from(index)]);
    }
}

/// Transposes each column of a strip of 32 rows as a matrix of 32 x 32 bits.
#[inline(always)]
fn transpose(strip: &mut [u32]) {
    exchange::<16>(strip, 0x0000_ffff);
    exchange::<8>(strip, 0x00ff_00ff);
    exchange::<4>(strip, 0x0f0f_0f0f);
    exchange::<2>(strip, 0x3333_3333);
    exchange::<1>(strip, 0x5555_5555);
}

/// Swaps the two off-diagonal quarters of every square of side `2 * HALF`.
#[inline(always)]
fn exchange<const HALF: usize>(strip: &mut [u32], low_bits: u32) {
    let mut rest = lanes_mut(strip);
    let half = rest.len() / 32 * HALF;
    for _ in 0..16 / HALF {
        let (upper, lower);
        (upper, rest) = rest.split_at_mut(half);
        (lower, rest) = rest.split_at_mut(half);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let (a, b) = (*upper, *lower);
            let differing: Lanes = from_fn(|lane| (a[lane] >> HALF ^ b[lane]) & low_bits);
            *upper = from_fn(|lane| a[lane] ^ differing[lane] << HALF);
            *lower = from_fn(|lane| b[lane] ^ differing[lane]);
            one_vector_at_a_time();
        }
    }
}

/// Keeps the compiler from vectorising across turns of a loop whose body is already one vector,
/// which it does with many shuffles.
#[inline(always)]
fn one_vector_at_a_time() {
    std::hint::black_box(());
}

/// Empties `pulled` into `reached`, adds the bits that were new to `marks`, and counts them.
#[multiversion(targets("x86_64+avx2+popcnt"))]
pub(super) fn absorb(pulled: &mut [u32], reached: &mut [u32], marks: Option<&mut [u32]>) -> u32 {
    let mut count = 0;
    for (new, old) in pulled.iter_mut().zip(reached) {
        *new &= !*old;
        *old |= *new;
        count += new.count_ones();
    }
    if let Some(marks) = marks {
        marks.iter_mut().zip(&*pulled).for_each(|(marks, new)| *marks |= new);
    }
    pulled.fill(0);
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pulling_agrees_with_moving_one_bit_at_a_time() {
        for (longs, shorts, side) in [(5, 1, 0), (301, 37, 0), (301, 37, 1), (256, 32, 1)] {
            let layout = Layout::new(longs, shorts);
            let shuffle = |len| (0..len).map(|at| ((at * 11 + 3) % len) as u16).collect::<Vec<_>>();
            let shuffles = [shuffle(longs), shuffle(shorts)];
            let offsets = [side, 1 - side].map(|side| layout.offsets(side));
            let mut sets = [side, 1 - side].map(|side| vec![0_u32; layout.words(side)]);
            let chosen = (0..longs * shorts).filter(|n| n * n % 23 < 7);
            for (long, short) in chosen.map(|n| (n / shorts, n % shorts)) {
                let there = (shuffles[0][long].into(), shuffles[1][short].into());
                for (which, (long, short)) in [(long, short), there].into_iter().enumerate() {
                    let bit = offsets[which][0][long] + offsets[which][1][short];
                    sets[which][bit as usize / 32] |= 1 << (bit % 32);
                }
            }
            let (mut pulled, shuffles) = (vec![0; sets[0].len()], [&*shuffles[0], &*shuffles[1]]);
            layout.pull(side, &sets[1], shuffles, &mut layout.scratch(), &mut pulled);
            assert_eq!(pulled, sets[0]);
        }
    }
}
