//! Scores every two-state solution at once, by a Walsh-Hadamard transform.
//!
//! A solution is a start plus the quiet patterns named by the bits of z. A button's *signature* has
//! a bit for each pattern that presses it, so z toggles it when z and the signature share an odd
//! number of bits. Let each button vote +1 if unpressed and -1 if pressed: the votes of all z are
//! the transform of the start's votes, summed by signature. The highest score has the fewest presses.
//!
//! ```text
//! z = | block | row | lane |     A block's rows are transformed in the cache. The block only sets
//!               <=15  3 or 4     each term's sign, and the lanes come from ready patterns.
//! ```

use std::array::from_fn;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::lanes::{LANE_BITS, LANES, Lanes, Score};
use super::narrow::{self, Narrow};
use super::vote::Vote;
use crate::base::vector::vectorised;
use crate::flip::bits;
use crate::run::budget::Budget;
use crate::run::{Stage, parallel};

/// This many bits of rows fill half the first-level cache.
const NEAR_BITS: usize = 9;

/// The work of a whole scan.
pub(super) fn cost(dimensions: usize) -> f64 {
    0.4 * (dimensions as f64).exp2()
}

/// Calls `visit` with each z below 2^`dimensions` whose score is above `floor`, which it may raise,
/// with the score and the share of the scan that is done. Returns whether there was time for all.
pub(super) fn scan(
    votes: &[Vote],
    dimensions: usize,
    floor: &AtomicI64,
    threads: usize,
    budget: &Budget,
    visit: &(dyn Fn(u64, i64, f64) + Sync),
) -> bool {
    let blocks = Blocks { dimensions, votes: votes.len() as u64, threads, budget, visit };
    // No partial sum is larger than this, so the narrowest lanes that hold it cannot overflow.
    let extreme: u64 = votes.iter().map(|vote| vote.weight.unsigned_abs()).sum();
    if let Some(narrow) = Narrow::new(votes, dimensions) {
        let visit = &|place, score, done| visit(narrow.choice(place), score, done);
        Blocks { visit, ..blocks }.scan(narrow::BLOCK_BITS, Narrow::rows, &|rows, block, visit| {
            narrow::score_block(&narrow, block, rows, floor, visit);
        })
    } else if extreme < i16::MAX as u64 {
        Transform::<i16>::new(votes, dimensions).scan(&blocks, floor)
    } else if extreme < i32::MAX as u64 {
        Transform::<i32>::new(votes, dimensions).scan(&blocks, floor)
    } else {
        Transform::<i64>::new(votes, dimensions).scan(&blocks, floor)
    }
}

/// Shares a scan's blocks among threads.
struct Blocks<'a> {
    dimensions: usize,
    votes: u64,
    threads: usize,
    budget: &'a Budget<'a>,
    visit: &'a (dyn Fn(u64, i64, f64) + Sync),
}

/// Scores one block in a thread's own rows, and tells the places and scores above the floor.
type ScoreBlock<'a, Rows> = dyn Fn(&mut Rows, u64, &dyn Fn(usize, i64)) + Sync + 'a;

impl Blocks<'_> {
    fn scan<Rows: Send>(
        &self,
        block_bits: usize,
        rows: impl Fn() -> Rows + Sync,
        score_block: &ScoreBlock<Rows>,
    ) -> bool {
        let Self { dimensions, votes, threads, budget, visit } = *self;
        let blocks = 1_u64 << dimensions.saturating_sub(block_bits);
        let batch = ((1 << 21) / (votes * 4 + (1 << block_bits))).clamp(1, blocks);
        let starts = (0..blocks).step_by(batch as usize).take_while(|_| !budget.expired());
        let threads = threads.min((blocks / batch / 2).clamp(1, 1 << 16) as usize);
        let states = parallel::fold(
            threads,
            starts,
            || (rows(), 0),
            |(rows, done), start| {
                let (end, share) =
                    (blocks.min(start + batch), |index| index as f64 / blocks as f64);
                for index in start..end {
                    // In a scrambled order, the blocks so far are a fair sample of all.
                    let block = index.wrapping_mul(0x9e37_79b9_7f4a_7c15) % blocks;
                    score_block(rows, block, &|offset, score| {
                        let z = block << block_bits | offset as u64;
                        if z.unbounded_shr(dimensions as u32) == 0 {
                            visit(z, score, share(index + 1));
                        }
                    });
                }
                *done += end - start;
                budget.count_nodes((end - start) << block_bits.min(dimensions));
                budget.report(Stage::Searching, Some(share(end) as f32));
            },
        );
        states.iter().map(|(_, done)| done).sum::<u64>() == blocks
    }
}

struct Term {
    block: u64,
    row: u32,
    /// The term's lanes; their negative comes next.
    pattern: u32,
}

struct Transform<S> {
    /// In order of rows.
    terms: Vec<Term>,
    patterns: Vec<Lanes<S>>,
    row_bits: usize,
}

impl<S: Score> Transform<S> {
    fn new(votes: &[Vote], dimensions: usize) -> Self {
        // Scattering the terms should cost less than transforming the rows.
        let wanted = (votes.len().max(1).ilog2() as usize + 1).next_multiple_of(3).clamp(9, 15);
        let row_bits = wanted.min(dimensions.saturating_sub(LANE_BITS)).max(3);
        // For each value of a signature's low bits, the weights met so far, in order, and their patterns.
        let (mut patterns, mut known) = (Vec::new(), [const { Vec::new() }; LANES]);
        let term = |&Vote { signature, weight }: &Vote| {
            let low = signature % LANES as u64;
            let known = &mut known[low as usize];
            let place = known.binary_search_by_key(&weight.abs(), |&(weight, _)| weight);
            let place = place.unwrap_or_else(|place| {
                known.insert(place, (weight.abs(), patterns.len() as u32));
                for weight in [weight.abs(), -weight.abs()] {
                    let signed =
                        |lane| if bits::parity(low & lane as u64) { -weight } else { weight };
                    patterns.push(Lanes(from_fn(|lane| S::saturating(signed(lane)))));
                }
                place
            });
            let pattern = known[place].1;
            let rest = signature >> LANE_BITS;
            let (block, row) = (rest >> row_bits, (rest % (1 << row_bits)) as u32);
            Term { block, row, pattern: pattern + u32::from(weight < 0) }
        };
        let mut terms: Vec<Term> = votes.iter().map(term).collect();
        terms.sort_unstable_by_key(|term| term.row);
        Self { terms, patterns, row_bits }
    }

    fn scan(&self, blocks: &Blocks, floor: &AtomicI64) -> bool {
        let rows = || vec![Lanes::default(); 1 << self.row_bits];
        blocks.scan(self.row_bits + LANE_BITS, rows, &|rows, block, visit| {
            score_block(self, block, rows, floor, visit);
        })
    }
}

vectorised! {
    fn score_block<S: Score>(
        transform: &Transform<S>,
        block: u64,
        rows: &mut [Lanes<S>],
        floor: &AtomicI64,
        visit: &dyn Fn(usize, i64),
    ) {
        let Transform { terms, patterns, row_bits, .. } = transform;
        let (stored_bits, mut terms) = (row_bits - 3, &terms[..]);
        let near_bits = stored_bits.min(NEAR_BITS);
        for (index, near) in rows.chunks_exact_mut(1 << near_bits).enumerate() {
            near.fill(Lanes::default());
            let inside = terms.partition_point(|term| term.row as usize >> near_bits == index);
            for term in terms.split_off(..inside).unwrap_or_default() {
                let sign = u32::from(bits::parity(term.block & block));
                let row = &mut near[term.row as usize & (near.len() - 1)];
                *row = S::sum(*row, patterns[(term.pattern ^ sign) as usize]);
            }
            transform_levels(near, 0, near_bits);
        }
        transform_levels(rows, near_bits, stored_bits);

        // The last three levels stay in registers.
        let (stride, mut least) = (1 << stored_bits, S::saturating(floor.load(Relaxed)));
        let eighths: [&[Lanes<S>]; 8] = from_fn(|eighth| &rows[eighth * stride..][..stride]);
        #[allow(clippy::needless_range_loop, reason = "one offset runs through eight slices")]
        for offset in 0..stride {
            let mut group = [Lanes::default(); 8];
            for eighth in 0..8 {
                group[eighth] = eighths[eighth][offset];
            }
            butterflies::<S, 1>(&mut group);
            butterflies::<S, 2>(&mut group);
            let [a, b, c, d, e, f, g, h] = group;
            let low = S::larger(S::better(a, e), S::better(b, f));
            let high = S::larger(S::better(c, g), S::better(d, h));
            if S::any_above(S::larger(low, high), least) {
                least = visit_group(rows, offset, floor, visit);
            }
        }
    }
}

/// Finishes one group of eight rows in full, and returns the floor that results.
#[inline(never)]
fn visit_group<S: Score>(
    rows: &[Lanes<S>],
    offset: usize,
    floor: &AtomicI64,
    visit: &dyn Fn(usize, i64),
) -> S {
    let row = |eighth| eighth * (rows.len() / 8) + offset;
    let mut group = from_fn(|eighth| rows[row(eighth)]);
    transform_group(&mut group);
    let least = || S::saturating(floor.load(Relaxed));
    for (eighth, lanes) in
        group.iter().enumerate().filter(|(_, lanes)| S::any_above(**lanes, least()))
    {
        for (lane, &score) in lanes.0.iter().enumerate().filter(|&(_, &score)| score > least()) {
            visit(row(eighth) * LANES + lane, score.into());
        }
    }
    least()
}

/// Transforms along the bits `level..end` of the rows' index, three at a time where it can.
#[inline(always)]
fn transform_levels<S: Score>(rows: &mut [Lanes<S>], mut level: usize, end: usize) {
    if level == 0 && end >= 3 {
        for group in rows.as_chunks_mut().0 {
            transform_group(group);
        }
        level = 3;
    }
    while level + 3 <= end {
        let stride = 1 << level;
        for span in rows.chunks_exact_mut(8 * stride) {
            let mut rest = span;
            let eighths: [_; 8] = from_fn(|_| rest.split_off_mut(..stride).unwrap_or_default());
            assert!(eighths.iter().all(|eighth| eighth.len() == stride));
            #[allow(clippy::needless_range_loop, reason = "one offset runs through eight slices")]
            for offset in 0..stride {
                let mut group = [Lanes::default(); 8];
                for eighth in 0..8 {
                    group[eighth] = eighths[eighth][offset];
                }
                transform_group(&mut group);
                for eighth in 0..8 {
                    eighths[eighth][offset] = group[eighth];
                }
            }
        }
        level += 3;
    }
    for level in level..end {
        for span in rows.chunks_exact_mut(2 << level) {
            let (low, high) = span.split_at_mut(1 << level);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (S::sum(*a, *b), S::difference(*a, *b));
            }
        }
    }
}

#[inline(always)]
fn transform_group<S: Score>(group: &mut [Lanes<S>; 8]) {
    butterflies::<S, 1>(group);
    butterflies::<S, 2>(group);
    butterflies::<S, 4>(group);
}

#[inline(always)]
fn butterflies<S: Score, const APART: usize>(group: &mut [Lanes<S>; 8]) {
    for pair in 0..4 {
        let low = pair / APART * 2 * APART + pair % APART;
        let (a, b) = (group[low], group[low + APART]);
        (group[low], group[low + APART]) = (S::sum(a, b), S::difference(a, b));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use proptest::prelude::{ProptestConfig, any, prop, prop_assert, prop_assert_eq, proptest};
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::run::Effort;

    /// Random votes stay far from the limit of a byte, and those that agree on one z go past it.
    #[test]
    fn bytes_give_the_scores_that_wide_lanes_do() {
        const DIMENSIONS: usize = 22;
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (agreeing, least) in [(0, 140), (400, 150), (1500, 150), (1500, 300)] {
            let peak = random.next_u64();
            let vote = |nth| {
                let signature = random.next_u64() % (1 << DIMENSIONS);
                let sign = if nth < agreeing { signature & peak } else { random.next_u64() };
                let weight = if bits::parity(sign) { -1 } else { 1 + i64::from(nth % 40 == 39) };
                Vote { signature, weight }
            };
            let votes = Vec::from_iter((0..1500).map(vote));
            assert!(Narrow::new(&votes, DIMENSIONS).is_some());
            // Votes of a hundred times the weight fit no byte.
            let seen = |scale: i64| {
                let heavier = |vote: &Vote| Vote { weight: vote.weight * scale, ..*vote };
                let votes = Vec::from_iter(votes.iter().map(heavier));
                let (seen, floor) = (Mutex::new(Vec::new()), AtomicI64::new(least * scale));
                let visit = |z, score, _| seen.lock().unwrap().push((z, score / scale));
                let scan = |budget: &Budget| scan(&votes, DIMENSIONS, &floor, 1, budget, &visit);
                assert!(Budget::alone(&Effort::default().with_optimal(true), scan));
                let mut seen = seen.into_inner().unwrap();
                seen.sort_unstable();
                seen
            };
            let expected = seen(100);
            assert!(!expected.is_empty());
            for portable in [true, false] {
                crate::base::vector::PORTABLE.set(portable);
                assert_eq!(seen(1), expected);
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(48))]

        /// The scales reach each width of lane.
        #[test]
        fn every_score_above_the_floor_is_visited_once(
            dimensions in 0..16_usize,
            raw in prop::collection::vec((any::<u64>(), -9..9_i64), 0..40),
            scale in prop::sample::select(vec![1, 300, 1 << 28]),
            least in -20..40_i64,
        ) {
            let vote = |&(bits, weight): &(u64, i64)| {
                Vote { signature: bits % (1 << dimensions), weight: weight * scale }
            };
            let votes: Vec<_> = raw.iter().map(vote).collect();
            let sign = |shared| if bits::parity(shared) { -1 } else { 1 };
            let score = |z| votes.iter().map(|v| v.weight * sign(v.signature & z)).sum::<i64>();
            let all = (0..1 << dimensions).map(|z| (z, score(z)));
            let expected: Vec<_> = all.filter(|&(_, score)| score > least * scale).collect();

            let (seen, floor) = (Mutex::new(Vec::new()), AtomicI64::new(least * scale));
            let visit = |z, score, _| seen.lock().unwrap().push((z, score));
            let scan = |budget: &Budget| scan(&votes, dimensions, &floor, 2, budget, &visit);
            prop_assert!(Budget::alone(&Effort::default(), scan));
            let mut seen = seen.into_inner().unwrap();
            seen.sort_unstable();
            prop_assert_eq!(seen, expected);
        }
    }
}
