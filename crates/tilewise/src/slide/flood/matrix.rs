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

use multiversion::multiversion;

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
            row.copy_from_slice(&source[usize::from(short) * width..][..width]);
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
                    *row = std::array::from_fn(|lane| row[lane] | found[lane]);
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
        let found = indices.map(|index| source[usize::from(index)]);
        words.iter_mut().zip(found).for_each(|(word, found)| put(word, found));
    }
    for (word, &index) in last_words.iter_mut().zip(last_indices) {
        put(word, source[usize::from(index)]);
    }
}

/// Transposes each column of a strip of 32 rows as a matrix of 32 x 32 bits.
#[inline(always)]
fn transpose(strip: &mut [u32]) {
    let strip = lanes_mut(strip);
    let width = strip.len() / 32;
    for column in 0..width {
        let mut rows: [Lanes; 32] = std::array::from_fn(|row| strip[row * width + column]);
        exchange::<16>(&mut rows, 0x0000_ffff);
        exchange::<8>(&mut rows, 0x00ff_00ff);
        exchange::<4>(&mut rows, 0x0f0f_0f0f);
        exchange::<2>(&mut rows, 0x3333_3333);
        exchange::<1>(&mut rows, 0x5555_5555);
        for (row, words) in rows.into_iter().enumerate() {
            strip[row * width + column] = words;
        }
    }
}

/// Swaps the two off-diagonal quarters of every square of side `2 * HALF`.
#[inline(always)]
fn exchange<const HALF: usize>(rows: &mut [Lanes; 32], low_bits: u32) {
    for pair in 0..16 {
        let upper = pair / HALF * 2 * HALF + pair % HALF;
        let (a, b) = (rows[upper], rows[upper + HALF]);
        let differing: Lanes = std::array::from_fn(|lane| (a[lane] >> HALF ^ b[lane]) & low_bits);
        rows[upper] = std::array::from_fn(|lane| a[lane] ^ differing[lane] << HALF);
        rows[upper + HALF] = std::array::from_fn(|lane| b[lane] ^ differing[lane]);
    }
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
