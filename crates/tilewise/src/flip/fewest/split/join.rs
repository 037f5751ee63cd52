//! Tries the pairs of two runs of halves, and scores the few that could be the best solution.
//!
//! A [`Sieve`] of one other class's high views dismisses nearly every pair. The ceilings of both
//! other classes dismiss most of the rest, and scoring one of them exactly nearly all that are left.

use std::sync::OnceLock;

use super::class::List;
use super::scorer::Scorer;
use super::sieve::{self, Group, Sieve};
use crate::base::lanes::{self, Kernel, Lanes, MOST_LANES};
use crate::flip::bits;
use crate::flip::fewest::search::{Record, threads_for};
use crate::run::budget::Budget;
use crate::run::{Stage, parallel};

/// Pairs that pass the sieve wait, this many at a time, for their ceilings to be fetched.
const BATCH: usize = 128;
/// The better halves that are tried together, with a bit for each.
const TURN: usize = u64::BITS as usize;
/// Work between looks at the clock.
const SLICE: usize = 1 << 20;

/// What it costs to put a view in a sieve that pairings share, to sift a group, and to settle a pair.
const VIEW_COST: f64 = 2.0;
const GROUP_COST: f64 = 8.0;
const PAIR_COST: f64 = 40.0;

/// One class's share of a solution. Every field is linear in the class's view.
#[derive(Clone, Copy, Default)]
pub(super) struct Half {
    pub(super) z: u64,
    /// Two halves belong to one solution just when their keys are equal.
    pub(super) key: u64,
    /// The views of the two classes outside the pair.
    pub(super) views: [u64; 2],
}

impl Half {
    /// Adds those of `shares` that `choice` names.
    pub(super) fn plus(self, shares: &[Self], choice: u64) -> Self {
        let Self { mut z, mut key, views: [mut first, mut second] } = self;
        for share in bits::word_ones(choice).map(|bit| &shares[bit]) {
            (z, key) = (z ^ share.z, key ^ share.key);
            (first, second) = (first ^ share.views[0], second ^ share.views[1]);
        }
        Self { z, key, views: [first, second] }
    }
}

/// Halves in the order of their keys, and then of their prints in one of the other classes.
struct Sorted {
    halves: Vec<Half>,
    /// With room for a vector.
    prints: Vec<u32>,
}

impl Sorted {
    fn new(halves: &[Half], other: usize) -> Self {
        let print = |half: &Half| sieve::print(half.views[other]);
        let mut order = Vec::from_iter(
            (halves.iter().zip(0_u32..)).map(|(half, at)| (half.key, print(half), at)),
        );
        order.sort_unstable_by_key(|&(key, print, _)| u128::from(key) << 32 | u128::from(print));
        Self {
            halves: order.iter().map(|&(.., at)| halves[at as usize]).collect(),
            prints: order.iter().map(|&(_, print, _)| print).chain([0; MOST_LANES]).collect(),
        }
    }
}

/// The pairs whose second best class scores `level`, and that neither of the others exceeds.
pub(super) struct Join<'a> {
    at_level: Vec<Half>,
    /// By the class that sifts, once that is needed.
    sorted: [OnceLock<Sorted>; 2],
    others: [(&'a List, &'a Scorer); 2],
    level: i64,
    record: &'a Record,
}

impl<'a> Join<'a> {
    pub(super) fn new(
        at_level: Vec<Half>,
        others: [(&'a List, &'a Scorer); 2],
        level: i64,
        record: &'a Record,
    ) -> Self {
        Self { at_level, sorted: Default::default(), others, level, record }
    }

    /// What the other two classes must score more than, if the better one has `score`.
    #[inline(always)]
    fn needed(&self, score: i64) -> i64 {
        self.record.score() - score - self.level
    }

    /// Offers every pair that beats the record, with halves that all have one `score`. Returns
    /// whether there was time.
    pub(super) fn run(&self, better: &[Half], score: i64, budget: &Budget) -> bool {
        // Each of the other two must score high, as neither is above the level. And one of the two
        // must score over half, which takes two sieves but shorter ones.
        let needed = self.needed(score);
        let (alone, half) = (needed - self.level, needed >> 1);
        // No list reaches as low as the first plan's score, so that one has no sieve.
        let plans: [&[_]; 4] =
            [&[(0, i64::MIN)], &[(0, alone)], &[(1, alone)], &[(0, half), (1, half)]];
        let views = |other: usize, above| self.others[other].0.count_between(above, self.level);
        let (ones, others) = (better.len() as f64, self.at_level.len());
        let cost = |&(other, above): &(usize, i64)| match views(other, above) {
            Some(views) => {
                let groups = others.min(others / MOST_LANES + Sieve::pages(views));
                VIEW_COST * views as f64 + GROUP_COST * ones * groups as f64
            }
            None => PAIR_COST * ones * others as f64,
        };
        let costs = plans.map(|plan| (plan.iter().map(cost).sum::<f64>(), plan));
        let (cost, plan) =
            costs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are four plans");
        plan.iter().all(|&(other, above)| {
            let sieve = match views(other, above) {
                Some(0) => return true,
                Some(views) => self.others[other].0.sieve(views, self.level),
                None => Sieve::open().into(),
            };
            let at_level = self.sorted[other].get_or_init(|| Sorted::new(&self.at_level, other));
            let better = &Sorted::new(better, other);
            self.sift(&sieve, [better, at_level], score, threads_for(cost, budget), budget)
        })
    }

    fn sift(
        &self,
        sieve: &Sieve,
        [better, at_level]: [&Sorted; 2],
        score: i64,
        threads: usize,
        budget: &Budget,
    ) -> bool {
        let (mut runs, mut first) = (Vec::new(), 0);
        for run in better.halves.chunk_by(|a, b| a.key == b.key) {
            let start = at_level.halves.partition_point(|half| half.key < run[0].key);
            let count = at_level.halves[start..].partition_point(|half| half.key == run[0].key);
            if count > 0 {
                let groups = sieve.groups(&at_level.prints[start..][..count]);
                runs.push((first..first + run.len(), start, groups));
                budget.count_nodes(run.len() as u64 * count as u64);
            }
            first += run.len();
        }
        let turns = runs.iter().flat_map(|(ones, start, groups)| {
            let turns = better.halves[ones.clone()]
                .chunks(TURN)
                .zip(better.prints[ones.clone()].chunks(TURN));
            let at_level = (&at_level.halves[*start..], &at_level.prints[*start..]);
            turns.map(move |better| Turn {
                join: self,
                sieve,
                better,
                at_level,
                groups,
                score,
                budget,
            })
        });
        let work = |in_time: &mut bool, turn: Turn| *in_time = *in_time && lanes::run(turn);
        !parallel::fold(threads, turns, || true, work).contains(&false)
    }

    /// Offers those of the pairs that beat the record, and returns the work done.
    #[inline(always)]
    fn settle(&self, pairs: &[[&Half; 2]], score: i64) -> usize {
        let Self { others, level, record, .. } = *self;
        let mut work = 4 * pairs.len();
        for [one, other] in pairs {
            let views = [one.views[0] ^ other.views[0], one.views[1] ^ other.views[1]];
            let ceilings =
                [others[0].0.ceiling(views[0], level), others[1].0.ceiling(views[1], level)];
            let needed = self.needed(score);
            if ceilings[0] + ceilings[1] <= needed {
                continue;
            }
            // The higher ceiling is most likely another view's.
            let high = usize::from(ceilings[1] > ceilings[0]);
            let third = others[high].1.score(views[high]);
            work += others[high].1.cost();
            if third + ceilings[1 - high] > needed {
                let total = score + level + third + others[1 - high].1.score(views[1 - high]);
                if total > record.score() {
                    record.offer(one.z ^ other.z, total);
                }
            }
        }
        work
    }
}

/// Some better halves, and all at the level that have their key; each with their prints.
struct Turn<'a> {
    join: &'a Join<'a>,
    sieve: &'a Sieve,
    better: (&'a [Half], &'a [u32]),
    at_level: (&'a [Half], &'a [u32]),
    groups: &'a [Group],
    score: i64,
    budget: &'a Budget<'a>,
}

impl Kernel for Turn<'_> {
    /// Whether there was time.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self { join, sieve, better, at_level: (halves, prints), score, budget, .. } = self;
        let (mut passed, mut work) = (Vec::with_capacity(2 * BATCH), 0);
        let mut masks = [0_u16; TURN];
        for &group in self.groups {
            let start = group.start as usize;
            let prints: &[u32; MOST_LANES] =
                prints[start..].first_chunk().expect("there is room for a vector");
            // A branch for each would often be mispredicted.
            let mut any = 0_u64;
            for (mask, &print) in masks.iter_mut().zip(better.1).rev() {
                *mask = sieve.sift::<L>(print, group, prints);
                any = 2 * any + u64::from(*mask != 0);
            }
            for nth in bits::word_ones(any) {
                let confirms = |&lane: &usize| sieve.confirms(better.1[nth] ^ prints[lane]);
                for lane in bits::word_ones(masks[nth].into()).filter(confirms) {
                    let (one, other) = (&better.0[nth], &halves[start + lane]);
                    join.others[0].0.prefetch(one.views[0] ^ other.views[0]);
                    join.others[1].0.prefetch(one.views[1] ^ other.views[1]);
                    passed.push([one, other]);
                }
            }
            if passed.len() >= BATCH {
                work += join.settle(&passed, score);
                passed.clear();
            }
            work += 4 * better.0.len();
            if work > SLICE {
                work = 0;
                budget.report(Stage::Searching, None);
                if budget.expired() {
                    return false;
                }
            }
        }
        work += join.settle(&passed, score);
        work < SLICE / 256 || !budget.expired()
    }
}
