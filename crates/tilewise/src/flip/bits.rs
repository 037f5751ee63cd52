//! Rows of bits. Bit `i` lies in word `i / 64`, counted from the least significant end.

use crate::base::vector::vectorised;

#[inline(always)]
pub(super) fn get(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn toggle(words: &mut [u64], index: usize) {
    words[index / 64] ^= 1 << (index % 64);
}

/// The bits of its last word that a row of `len` bits uses.
#[inline(always)]
pub(super) fn last_word_mask(len: usize) -> u64 {
    u64::MAX >> (len.wrapping_neg() % 64)
}

#[inline(always)]
pub(super) fn parity(word: u64) -> bool {
    word.count_ones() % 2 == 1
}

#[inline(always)]
pub(super) fn xor(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target ^= source);
}

/// Flips a row of `len` bits.
#[inline(always)]
pub(super) fn invert(words: &mut [u64], len: usize) {
    words.iter_mut().for_each(|word| *word = !*word);
    words[words.len() - 1] &= last_word_mask(len);
}

/// Packs bytes that are 0 or 1 into the first words of a row.
#[inline]
pub(super) fn pack(bytes: &[u8], words: &mut [u64]) {
    for (word, run) in words.iter_mut().zip(bytes.chunks(64)) {
        let (groups, rest) = run.as_chunks();
        *word = rest.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
        for &group in groups.iter().rev() {
            // The product gathers the eight low bits in its top byte.
            *word =
                *word << 8 | u64::from_le_bytes(group).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        }
    }
}

vectorised! {
    pub(super) fn count(words: &[u64]) -> u64 {
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(super) fn word_ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// The positions of a row's set bits, lowest first.
pub(super) fn ones(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(at, &word)| word_ones(word).map(move |bit| at * 64 + bit))
}

/// The 64 bits from `start` on; those past the end are zero.
#[inline(always)]
pub(super) fn window(words: &[u64], start: usize) -> u64 {
    let word = |at: usize| u128::from(words.get(at).copied().unwrap_or(0));
    ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64
}

/// Adds `word` to the 64 bits from `start` on. Its bits past the end must be zero.
#[inline(always)]
pub(super) fn xor_window(words: &mut [u64], start: usize, word: u64) {
    let wide = u128::from(word) << (start % 64);
    words[start / 64] ^= wide as u64;
    if let Some(next) = words.get_mut(start / 64 + 1) {
        *next ^= (wide >> 64) as u64;
    }
}

/// Mirrors a 64x64 matrix in its diagonal, by swapping ever smaller blocks.
#[inline(always)]
pub(super) fn transpose(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for pair in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> half ^ *lower) & mask;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
    }
}
