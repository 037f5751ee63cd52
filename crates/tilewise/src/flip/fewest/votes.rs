//! A two-state solution as votes on up to 64 quiet patterns, and the search of all their sums.

use super::search::{Best, Record};
use super::transform;
use super::vote::Vote;
use crate::flip::bits;
use crate::flip::ring::Ring;
use crate::run::budget::Budget;

/// The work of tallying one button.
const TALLY_COST: f64 = 60.0;

/// Calls `visit` with each button that some pattern presses, and its signature. Returns whether
/// there was time for all.
pub(super) fn signatures(
    patterns: &[&[u64]],
    budget: &Budget,
    mut visit: impl FnMut(usize, u64),
) -> bool {
    (0..patterns.first().map_or(0, |first| first.len())).all(|at| {
        let mut block = [0; 64];
        block.iter_mut().zip(patterns).for_each(|(word, pattern)| *word = pattern[at]);
        let pressed = block.iter().fold(0, |any, word| any | word);
        bits::transpose(&mut block);
        bits::word_ones(pressed).for_each(|bit| visit(at * 64 + bit, block[bit]));
        at % 1024 < 1023 || !budget.expired()
    })
}

/// Sums votes by signature, in memory that grows only with the number of signatures.
#[derive(Default)]
pub(super) struct Tally {
    votes: Vec<Vote>,
    merged: usize,
}

impl Tally {
    pub(super) fn add(&mut self, signature: u64, pressed: bool) {
        self.votes.push(Vote { signature, weight: if pressed { -1 } else { 1 } });
        if self.votes.len() >= 2 * self.merged + (1 << 14) {
            self.merge();
        }
    }

    pub(super) fn finish(mut self) -> Vec<Vote> {
        self.merge();
        self.votes
    }

    fn merge(&mut self) {
        self.votes.sort_unstable_by_key(|vote| vote.signature);
        self.votes.dedup_by(|later, first| {
            let same = later.signature == first.signature;
            first.weight += if same { later.weight } else { 0 };
            same
        });
        self.votes.retain(|vote| vote.weight != 0);
        self.merged = self.votes.len();
    }
}

/// The work of [`search`].
pub(super) fn cost(buttons: usize, patterns: usize) -> f64 {
    TALLY_COST * buttons as f64 + transform::cost(patterns)
}

/// The memory of [`search`]: the votes, and each thread's block of scores.
pub(super) fn bytes(buttons: usize, patterns: usize, threads: usize) -> u64 {
    let votes = (buttons as u64).min(1 << patterns.min(32));
    64 * votes + (1 << 18) + threads as u64 * (256 * votes).clamp(1 << 14, 1 << 22)
}

/// Improves `best` by `start` plus every sum of the patterns. Returns whether there was time.
pub(super) fn search(
    patterns: &[&[u64]],
    start: &[u64],
    best: &mut Best,
    threads: usize,
    budget: &Budget,
) -> bool {
    let mut tally = Tally::default();
    if !signatures(patterns, budget, |at, signature| tally.add(signature, bits::get(start, at))) {
        return false;
    }
    let votes = tally.finish();
    let record = Record::new(votes.iter().map(|vote| vote.weight).sum());
    let offer = |z, score, _| record.offer(z, score);
    let finished = transform::scan(&votes, patterns.len(), &record.score, threads, budget, &offer);
    offer_sum(patterns, record.choice(), start, best);
    finished
}

/// Offers a [`sum`].
pub(super) fn offer_sum(patterns: &[&[u64]], z: u64, start: &[u64], best: &mut Best) {
    let presses = sum(patterns, z, start);
    best.offer(&presses, bits::count(&presses));
}

/// `start` plus the patterns that `z` names.
pub(super) fn sum(patterns: &[&[u64]], z: u64, start: &[u64]) -> Vec<u64> {
    let mut presses = start.to_vec();
    bits::word_ones(z).for_each(|index| Ring::BITS.add_multiple(&mut presses, patterns[index], 1));
    presses
}
