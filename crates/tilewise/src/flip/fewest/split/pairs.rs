//! Pairs two classes' entries into solutions, and scores the few that could be the best.
//!
//! A pair fixes the other two classes' views, and those are linear in it. So one exclusive or and
//! one look at a table of ceilings dismiss nearly every pair without building its solution.
//! Scoring one of the two classes exactly dismisses nearly all the rest.

use std::ops::Range;

use super::class::{Class, Entry, List, PAGE};
use super::scorer::Scorer;
use crate::base::lanes::{self, Kernel, Lanes, MOST_LANES};
use crate::flip::basis::Basis;
use crate::flip::bits;
use crate::flip::fewest::search::{Record, threads_for};
use crate::run::budget::Budget;
use crate::run::{Stage, parallel};

/// Pairs that pass the first ceiling wait, this many at a time, for the second to be fetched.
const BATCH: usize = 128;
/// The pairs that are tried before those that pass are taken up.
const STRETCH: usize = 256;

/// Work between looks at the clock.
const SLICE: usize = 1 << 20;

/// One class's share of a solution. Every field is linear in the class's view.
#[derive(Clone, Copy, Default)]
struct Share {
    z: u64,
    /// Two shares belong to one solution just when their keys are equal.
    key: u64,
    /// The views of the two classes outside the pair.
    views: [u64; 2],
}

impl Share {
    fn plus(self, other: &Self) -> Self {
        let views = [self.views[0] ^ other.views[0], self.views[1] ^ other.views[1]];
        Self { z: self.z ^ other.z, key: self.key ^ other.key, views }
    }

    /// The sum of those of `shares` that `choice` names.
    fn sum(shares: &[Self], choice: u64) -> Self {
        bits::word_ones(choice).fold(Self::default(), |sum, bit| sum.plus(&shares[bit]))
    }
}

/// A share, ready to be paired.
struct Half {
    z: u64,
    key: u64,
    views: [u64; 2],
    score: i32,
    /// The page of the first view's ceiling.
    page: u32,
}

/// How views of a solution's best class and its second best make the solution.
pub(super) struct Pairing {
    better: usize,
    level: usize,
    others: [usize; 2],
    /// The share of each bit of the two views.
    shares: [Vec<Share>; 2],
    /// What neither class sees.
    free: Vec<Share>,
}

impl Pairing {
    pub(super) fn new(
        classes: &[Class; 4],
        better: usize,
        level: usize,
        dimensions: usize,
    ) -> Self {
        let mut rest = (0..4).filter(|&class| class != better && class != level);
        let others = [(); 2].map(|()| rest.next().unwrap_or_default());
        let share = |(key, z)| Share { z, key, views: others.map(|other| classes[other].view(z)) };
        // First match the better class's view, then the other's by what the first cannot see.
        let (mut first, mut second) = (Basis::new(), Basis::new());
        let units = (0..dimensions).map(|bit| 1 << bit);
        let unseen = units.filter_map(|z| first.insert(classes[better].view(z), z));
        let free = unseen.filter_map(|z| second.insert(classes[level].view(z), z));
        let free = free.map(|z| share((0, z))).collect();
        let of_better = |bit: usize| {
            let (_, z) = first.reduce(1 << bit);
            let (key, correction) = second.reduce(classes[level].view(z));
            share((key, z ^ correction))
        };
        let shares = [
            (0..classes[better].rank()).map(of_better).collect(),
            (0..classes[level].rank()).map(|bit| share(second.reduce(1 << bit))).collect(),
        ];
        Self { better, level, others, shares, free }
    }

    pub(super) fn free(&self) -> usize {
        self.free.len()
    }

    /// Offers every solution that could beat the record, if this pairing's classes are its best two
    /// and the second scores `level`. Returns whether there was time.
    pub(super) fn join(
        &self,
        lists: &[List],
        level: i64,
        scorers: &[Scorer; 4],
        record: &Record,
        budget: &Budget,
    ) -> bool {
        let own = &lists[self.level];
        let at_level = &own.above(level - 1)[own.above(level).len()..];
        // Of two classes that tie, the first counts as the better.
        let least = level - i64::from(self.better < self.level);
        let better = lists[self.better].above(least.max(record.score() - 3 * level));
        if at_level.is_empty() || better.is_empty() {
            return true;
        }
        let others = self.others.map(|other| &lists[other]);
        let better = halves(better, &self.shares[0], &[], others[0]);
        let at_level = halves(at_level, &self.shares[1], &self.free, others[0]);
        let pages = others[0].pages();
        let (mut runs, mut start) = (vec![Vec::new(); pages], 0);
        for run in at_level.chunk_by(same_run) {
            runs[run[0].page as usize].push((run[0].key, start..start + run.len()));
            start += run.len();
        }
        let join = Join {
            better: better.chunk_by(same_run).collect(),
            at_level: &at_level,
            offsets: [0, 1].map(|nth| {
                at_level.iter().map(|half| half.views[nth] as u32).chain([0; MOST_LANES]).collect()
            }),
            runs,
            others,
            scorers: self.others.map(|other| &scorers[other]),
            level,
            record,
        };
        let threads = threads_for(better.len() as f64 * at_level.len() as f64 * 4.0, budget);
        let work = |in_time: &mut bool, page| {
            *in_time = *in_time && lanes::run(Page { join: &join, index: page, budget })
        };
        let in_time = parallel::fold(threads.min(pages), 0..pages, || true, work);
        budget.report(Stage::Searching, None);
        !in_time.contains(&false) && !budget.expired()
    }
}

/// Sorted into runs of one page and one key.
fn halves(entries: &[Entry], shares: &[Share], free: &[Share], first: &List) -> Vec<Half> {
    let mut halves = Vec::with_capacity(entries.len() << free.len());
    for &Entry { score, view } in entries {
        let share = Share::sum(shares, view);
        for choice in 0..1 << free.len() {
            let Share { z, key, views } = Share::sum(free, choice).plus(&share);
            let (score, page) = (score as i32, (first.slot(views[0]) / PAGE) as u32);
            halves.push(Half { z, key, views, score, page });
        }
    }
    halves.sort_unstable_by_key(|half| (half.page, half.key));
    halves
}

fn same_run(a: &Half, b: &Half) -> bool {
    a.key == b.key && a.page == b.page
}

struct Join<'a> {
    better: Vec<&'a [Half]>,
    at_level: &'a [Half],
    /// The low bits of the two views of each at the level, and room for a vector.
    offsets: [Vec<u32>; 2],
    /// By page, each key's run at the level.
    runs: Vec<Vec<(u64, Range<usize>)>>,
    others: [&'a List; 2],
    scorers: [&'a Scorer; 2],
    level: i64,
    record: &'a Record,
}

impl Join<'_> {
    /// What the other two classes must score more than. Neither is above the level.
    #[inline(always)]
    fn needed(&self, better: &Half) -> i64 {
        self.record.score() - i64::from(better.score) - self.level
    }

    /// Offers those of the pairs that beat the record, and returns the work done.
    #[inline(always)]
    fn settle(&self, pairs: &[[&Half; 2]]) -> usize {
        let Self { others, scorers, level, record, .. } = *self;
        let mut work = 4 * pairs.len();
        for [one, other] in pairs {
            let views = [one.views[0] ^ other.views[0], one.views[1] ^ other.views[1]];
            let ceilings = [others[0].ceiling(views[0], level), others[1].ceiling(views[1], level)];
            let needed = self.needed(one);
            if ceilings[0] + ceilings[1] <= needed {
                continue;
            }
            // The higher ceiling is most likely another view's.
            let high = usize::from(ceilings[1] > ceilings[0]);
            let third = scorers[high].score(views[high]);
            work += scorers[high].cost();
            if third + ceilings[1 - high] > needed {
                let fourth = scorers[1 - high].score(views[1 - high]);
                let score = i64::from(one.score) + level + third + fourth;
                if score > record.score() {
                    record.offer(one.z ^ other.z, score);
                }
            }
        }
        work
    }
}

/// Tries all pairs whose first ceiling is on one page, which stays in the cache.
struct Page<'a> {
    join: &'a Join<'a>,
    index: usize,
    budget: &'a Budget<'a>,
}

impl Kernel for Page<'_> {
    /// Whether there was time.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self { join, index, budget } = self;
        let ([first, second], mut passed) = (join.others, Vec::with_capacity(BATCH + STRETCH));
        let (page, mut pairs, mut work) = (first.page(index), 0, 0);
        let mut places = [0; STRETCH + MOST_LANES];
        for &better in &join.better {
            let runs = &join.runs[better[0].page as usize ^ index];
            let Ok(found) = runs.binary_search_by_key(&better[0].key, |run| run.0) else {
                continue;
            };
            let run = &runs[found].1;
            let at_level = &join.at_level[run.clone()];
            let offsets = [&join.offsets[0][run.start..], &join.offsets[1][run.start..]];
            pairs += better.len() as u64 * at_level.len() as u64;
            for one in better {
                // The first view must be high if the second cannot make up for it. Otherwise one
                // of the two must score over half, unless that is under what the lists know.
                let needed = join.needed(one);
                let alone = first.height_above(needed - join.level);
                let either = [first.height_above(needed >> 1), second.height_above(needed >> 1)];
                let own = [L::splat(one.views[0] as u32), L::splat(one.views[1] as u32)];
                for start in (0..at_level.len()).step_by(STRETCH) {
                    // A branch for each vector would often be mispredicted.
                    let (end, mut count) = (at_level.len().min(start + STRETCH), 0);
                    for at in (start..end).step_by(L::COUNT) {
                        let views = L::load(&offsets[0][at..]) ^ own[0];
                        let mask = if alone > 0 {
                            first.may_reach(page, views, alone)
                        } else if either[0].min(either[1]) > 0 {
                            let others = L::load(&offsets[1][at..]) ^ own[1];
                            first.may_reach(page, views, either[0])
                                | second.may_reach(second.ceilings(), others, either[1])
                        } else {
                            u32::MAX
                        };
                        let mask = mask & L::first(end - at);
                        L::counting(at).compress(mask).store(&mut places[count..]);
                        count += mask.count_ones() as usize;
                    }
                    for other in places[..count].iter().map(|&place| &at_level[place as usize]) {
                        second.prefetch(one.views[1] ^ other.views[1]);
                        passed.push([one, other]);
                    }
                    if passed.len() >= BATCH {
                        work += join.settle(&passed);
                        passed.clear();
                    }
                }
                work += at_level.len();
                if work > SLICE {
                    work = 0;
                    budget.report(Stage::Searching, None);
                    if budget.expired() {
                        return false;
                    }
                }
            }
        }
        join.settle(&passed);
        budget.count_nodes(pairs);
        pairs < SLICE as u64 / 256 || !budget.expired()
    }
}
