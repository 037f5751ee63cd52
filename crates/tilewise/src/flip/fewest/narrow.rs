//! The [transform](super::transform) in bytes, 64 to a vector, for many light votes.
//!
//! ```text
//! z = | block | sixteenth | row | lane |
//!                   4        8     6
//! ```
//!
//! Each sixteenth has votes of at most 127 points, so its own transform is exact. The last four
//! levels could overflow, and only sift: they saturate, and any lane that may have done so, or may be
//! above the floor, is finished again in wide numbers.

use std::array::from_fn;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::vote::Vote;
use crate::base::vector::vectorised;
use crate::flip::bits;
use crate::tables::prefetch;

const LANE_BITS: usize = 6;
const ROW_BITS: usize = 8;
const LANES: usize = 1 << LANE_BITS;
const ROWS: usize = 1 << ROW_BITS;
const PARTS: usize = 16;
const PART_SHIFT: usize = LANE_BITS + ROW_BITS;
const PART_FIELD: u64 = (PARTS as u64 - 1) << PART_SHIFT;
pub(super) const BLOCK_BITS: usize = PART_SHIFT + 4;
/// The ways to divide the votes that are tried.
const TRIES: usize = 32;
/// A smaller transform is over before these tables have paid.
const LEAST_DIMENSIONS: usize = BLOCK_BITS + 4;
/// The most points in a sixteenth. A sum that is nearer to zero has not saturated.
const LIMIT: u8 = i8::MAX as u8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row([i8; LANES]);

const ZERO: Row = Row([0; LANES]);

impl Row {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(i8, i8) -> i8) -> Self {
        let mut result = self;
        for lane in 0..LANES {
            result.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        result
    }
}

/// One point of a vote.
struct Term {
    /// Its signature's bits of the block, above its sign.
    block: u64,
    row: u8,
    /// Its signature's bits of the lanes.
    lanes: u8,
}

pub(super) struct Narrow {
    /// Signatures are far from even, so a vote's sixteenth is the parities of these bits of it.
    masks: [u64; 4],
    parts: [Vec<Term>; PARTS],
    /// For each value of a signature's low bits, the signs of the lanes, and then their negatives.
    patterns: Box<[Row; 2 * LANES]>,
}

impl Narrow {
    /// `None` if the votes are too heavy, or the transform too small.
    pub(super) fn new(votes: &[Vote], dimensions: usize) -> Option<Self> {
        // A browser's vectors hold too few bytes for this to pay.
        if dimensions < LEAST_DIMENSIONS || cfg!(target_family = "wasm") {
            return None;
        }
        let points: u64 = votes.iter().map(|vote| vote.weight.unsigned_abs()).sum();
        let tries = if points <= PARTS as u64 * u64::from(LIMIT) { TRIES } else { 0 };
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let others = u64::MAX >> (64 - dimensions) & !PART_FIELD;
        let (masks, parts) = (0..tries).find_map(|_| {
            let masks = from_fn(|bit| random.next_u64() & others | 1 << (PART_SHIFT + bit));
            Some((masks, divide(votes, masks)?))
        })?;
        let sign = |nth: usize, lane: usize| bits::parity((nth & (2 * lane + 1)) as u64);
        let pattern = |nth| Row(from_fn(|lane| if sign(nth, lane) { -1 } else { 1 }));
        Some(Self { masks, parts, patterns: Box::new(from_fn(pattern)) })
    }

    /// The choice of patterns whose score has this place in the transform.
    pub(super) fn choice(&self, place: u64) -> u64 {
        let named = bits::word_ones((place & PART_FIELD) >> PART_SHIFT);
        named.fold(place & !PART_FIELD, |z, bit| z ^ self.masks[bit])
    }

    /// Room for a block, and then zeros in which each sixteenth is begun, to stay in the nearest
    /// cache. Each has a spare row, or the same rows of all would compete for one set of that cache.
    pub(super) fn rows() -> Vec<[Row; ROWS + 1]> {
        vec![[ZERO; ROWS + 1]; PARTS + 1]
    }
}

/// The terms of each sixteenth, unless one has too many.
fn divide(votes: &[Vote], masks: [u64; 4]) -> Option<[Vec<Term>; PARTS]> {
    let mut parts = [const { Vec::new() }; PARTS];
    for &Vote { signature, weight } in votes {
        let parities = masks.iter().rev().map(|mask| usize::from(bits::parity(signature & mask)));
        let term = |_| Term {
            block: signature >> BLOCK_BITS << 1 | u64::from(weight < 0),
            row: (signature >> LANE_BITS) as u8,
            lanes: (signature % LANES as u64) as u8,
        };
        parts[parities.fold(0, |part, bit| 2 * part + bit)]
            .extend((0..weight.unsigned_abs()).map(term));
    }
    parts.iter().all(|part| part.len() <= LIMIT.into()).then_some(parts)
}

vectorised! {
    /// Calls `visit` with the place in the block and the score of all that are above `floor`.
    pub(super) fn score_block(
        narrow: &Narrow,
        block: u64,
        rows: &mut [[Row; ROWS + 1]],
        floor: &AtomicI64,
        visit: &dyn Fn(usize, i64),
    ) {
        let Some((parts, [near])) = rows.split_first_chunk_mut::<PARTS>() else {
            unreachable!("they come from `Narrow::rows`");
        };
        for (rows, terms) in parts.iter_mut().zip(&narrow.parts) {
            for term in terms {
                let sign = usize::from(bits::parity(term.block & (block << 1 | 1)));
                let pattern = narrow.patterns[(2 * usize::from(term.lanes) + sign) % (2 * LANES)];
                let row = &mut near[usize::from(term.row)];
                *row = row.zip(pattern, i8::wrapping_add);
            }
            for (nth, group) in near.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                (0..16).for_each(|row| prefetch(rows, 16 * nth + row));
                *group = transformed(*group);
            }
            for first in 0..16 {
                let mut group = [ZERO; 16];
                for nth in 0..16 {
                    group[nth] = std::mem::replace(&mut near[16 * nth + first], ZERO);
                }
                let group = transformed(group);
                for nth in 0..16 {
                    rows[16 * nth + first] = group[nth];
                }
            }
        }
        for row in 0..ROWS {
            parts.iter().for_each(|rows| prefetch(rows, row + 2));
            let least = floor.load(Relaxed).clamp(-1, i64::from(u8::MAX) - 1);
            let doubtful = sift(parts, row, (least + 1) as u8);
            if doubtful.0.iter().fold(0, |any, lane| any | lane) != 0 {
                finish(parts, row, &doubtful, floor, visit);
            }
        }
    }
}

#[inline(always)]
fn transformed(mut group: [Row; 16]) -> [Row; 16] {
    butterflies::<1, false>(&mut group);
    butterflies::<2, false>(&mut group);
    butterflies::<4, false>(&mut group);
    butterflies::<8, false>(&mut group);
    group
}

#[inline(always)]
fn butterflies<const APART: usize, const SATURATING: bool>(group: &mut [Row; 16]) {
    for pair in 0..8 {
        let low = pair / APART * 2 * APART + pair % APART;
        let (a, b) = (group[low], group[low + APART]);
        (group[low], group[low + APART]) = match SATURATING {
            true => (a.zip(b, i8::saturating_add), a.zip(b, i8::saturating_sub)),
            false => (a.zip(b, i8::wrapping_add), a.zip(b, i8::wrapping_sub)),
        };
    }
}

/// Is not zero in each lane where one of the sixteen scores may be `least` or more.
#[inline(always)]
fn sift(parts: &[[Row; ROWS + 1]; PARTS], row: usize, least: u8) -> Row {
    // These two take bytes as unsigned.
    let larger = |a: Row, b: Row| a.zip(b, |a, b| (a as u8).max(b as u8) as i8);
    let sum = |a: Row, b: Row| a.zip(b, |a, b| (a as u8).saturating_add(b as u8) as i8);
    let size = |row: Row| row.zip(row, |lane, _| lane.wrapping_abs());
    let mut group = [ZERO; 16];
    for part in 0..PARTS {
        group[part] = parts[part][row];
    }
    // If a sum saturates, so does one of the two that the next level makes of it.
    butterflies::<1, true>(&mut group);
    butterflies::<2, true>(&mut group);
    butterflies::<4, true>(&mut group);
    let (mut widest, mut highest) = (ZERO, ZERO);
    // Written out, so that the group stays in registers.
    macro_rules! last_level {
        ($($nth:literal)*) => {$(
            let (a, b) = (size(group[$nth]), size(group[$nth + 8]));
            (widest, highest) = (larger(widest, larger(a, b)), larger(highest, sum(a, b)));
        )*};
    }
    last_level!(0 1 2 3 4 5 6 7);
    widest.zip(highest, |widest, highest| {
        -i8::from((widest as u8 >= LIMIT) | (highest as u8 >= least))
    })
}

/// Scores the `doubtful` lanes of a row exactly.
#[inline(always)]
fn finish(
    parts: &[[Row; ROWS + 1]; PARTS],
    row: usize,
    doubtful: &Row,
    floor: &AtomicI64,
    visit: &dyn Fn(usize, i64),
) {
    for (eighth, &marks) in doubtful.0.as_chunks::<8>().0.iter().enumerate() {
        let marks = u64::from_le_bytes(bytemuck::cast(marks)) & 0x0101_0101_0101_0101;
        for lane in bits::word_ones(marks).map(|bit| 8 * eighth + bit / 8) {
            let mut scores = [0_i16; PARTS];
            for (part, signs) in SIGNS.iter().enumerate() {
                let own = i16::from(parts[part][row].0[lane]);
                (0..PARTS).for_each(|nth| scores[nth] += own * signs[nth]);
            }
            let least = floor.load(Relaxed).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            let above =
                (0..PARTS).fold(0, |above, nth| above | u64::from(scores[nth] > least) << nth);
            for nth in bits::word_ones(above) {
                visit((nth << ROW_BITS | row) << LANE_BITS | lane, scores[nth].into());
            }
        }
    }
}

/// Hadamard's matrix.
const SIGNS: [[i16; PARTS]; PARTS] = {
    let (mut signs, mut at) = ([[0; PARTS]; PARTS], 0);
    while at < PARTS * PARTS {
        let (row, column) = (at / PARTS, at % PARTS);
        signs[row][column] = if (row & column).count_ones() % 2 == 0 { 1 } else { -1 };
        at += 1;
    }
    signs
};
