//! Pairs two classes' entries into solutions, and scores the few that could be the best.
//!
//! A pair fixes the other two classes' views, and those are linear in it. So one exclusive or and
//! one look at a table of ceilings dismiss nearly every pair without building its solution.

use super::Record;
use super::class::{Class, Entry, List, PAGE};
use crate::budget::Budget;
use crate::flip::basis::Basis;
use crate::flip::bits::{self, vectorised};
use crate::flip::fewest::enumerate::threads_for;
use crate::{Stage, parallel};

/// A job has at most this many better halves, and looks at the clock after about so much work.
const JOB_HALVES: usize = 256;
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
    slots: [usize; 2],
    score: i64,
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
        scorer: &Scorer,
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
        let better = halves(better, &self.shares[0], &[], others);
        let at_level = halves(at_level, &self.shares[1], &self.free, others);
        let offsets: Vec<u16> = at_level.iter().map(|half| (half.slots[0] % PAGE) as u16).collect();
        let join = Join { others, level, scorer, record };

        let jobs = better.chunk_by(same_page).flat_map(|run| run.chunks(JOB_HALVES));
        let threads = threads_for(better.len() as f64 * at_level.len() as f64 * 4.0, budget);
        let states = parallel::fold(
            threads,
            jobs,
            || (true, 0),
            |(in_time, work), job| {
                let mut start = at_level.partition_point(|half| half.key < job[0].key);
                let end = at_level.partition_point(|half| half.key <= job[0].key);
                let mut pairs = 0;
                while *in_time && start < end {
                    let first = &at_level[start];
                    let run = &at_level[start..end.min(start + JOB_HALVES)];
                    let run = &run[..run.partition_point(|half| same_page(half, first))];
                    *work += join_runs(&join, job, run, &offsets[start..][..run.len()]);
                    (start, pairs) = (start + run.len(), pairs + job.len() * run.len());
                    if *work > SLICE {
                        (*in_time, *work) = (!budget.expired(), 0);
                        budget.report(Stage::Searching, None);
                    }
                }
                budget.count_nodes(pairs as u64);
            },
        );
        states.iter().all(|&(in_time, _)| in_time) && !budget.expired()
    }
}

/// Sorted so that two runs meet only one page of ceilings.
fn halves(entries: &[Entry], shares: &[Share], free: &[Share], others: [&List; 2]) -> Vec<Half> {
    let mut halves = Vec::with_capacity(entries.len() << free.len());
    for &Entry { score, view } in entries {
        let share = Share::sum(shares, view);
        for choice in 0..1 << free.len() {
            let Share { z, key, views } = Share::sum(free, choice).plus(&share);
            halves.push(Half { z, key, slots: [0, 1].map(|at| others[at].slot(views[at])), score });
        }
    }
    halves.sort_unstable_by_key(|half| (half.key, half.slots[0] / PAGE));
    halves
}

fn same_page(a: &Half, b: &Half) -> bool {
    a.key == b.key && a.slots[0] / PAGE == b.slots[0] / PAGE
}

struct Join<'a> {
    others: [&'a List; 2],
    level: i64,
    scorer: &'a Scorer,
    record: &'a Record,
}

vectorised! {
    /// Returns the work done.
    fn join_runs(join: &Join, better: &[Half], at_level: &[Half], offsets: &[u16]) -> usize {
        let Join { others: [first, second], level, scorer, record } = *join;
        let page = first.page(better[0].slots[0] ^ at_level[0].slots[0]);
        let mut work = better.len() * at_level.len();
        for one in better {
            // The other two classes must score more than this, and neither is above the level.
            let needed = record.score() - one.score - level;
            let (height, offset) = (first.height_above(needed - level), one.slots[0] as u16);
            for (index, other) in offsets.iter().enumerate() {
                if page[usize::from(offset ^ other) % PAGE] < height {
                    continue;
                }
                let other = &at_level[index];
                let ceiling = first.ceiling(one.slots[0] ^ other.slots[0], level)
                    + second.ceiling(one.slots[1] ^ other.slots[1], level);
                if ceiling > needed {
                    let score = scorer.score(one.z ^ other.z);
                    work += scorer.sums.len() / 16;
                    if score > record.score() {
                        record.offer(one.z ^ other.z, score);
                    }
                }
            }
        }
        work
    }
}

/// Scores whole solutions from ready sums of the patterns, four at a time.
pub(super) struct Scorer {
    /// For each strip of buttons and each four patterns, their 16 sums; the start is in the first.
    sums: Vec<[[u64; STRIP]; 16]>,
    digits: usize,
    empty_score: i64,
}

const STRIP: usize = 16;

impl Scorer {
    pub(super) fn bytes(patterns: &[&[u64]]) -> u64 {
        patterns.iter().map(|pattern| 40 * (pattern.len() + STRIP) as u64).sum()
    }

    pub(super) fn new(patterns: &[&[u64]], start: &[u64], empty_score: i64) -> Self {
        let mut sums = Vec::new();
        for strip in (0..start.len()).step_by(STRIP) {
            for (digit, four) in patterns.chunks(4).enumerate() {
                let mut table = [[0; STRIP]; 16];
                if digit == 0 {
                    bits::xor(&mut table[0], &start[strip..]);
                }
                for choice in 1..1_usize << four.len() {
                    table[choice] = table[choice & (choice - 1)];
                    bits::xor(&mut table[choice], &four[choice.trailing_zeros() as usize][strip..]);
                }
                sums.push(table);
            }
        }
        Self { sums, digits: patterns.len().div_ceil(4), empty_score }
    }

    #[inline(always)]
    fn score(&self, z: u64) -> i64 {
        let mut presses = 0;
        for tables in self.sums.chunks_exact(self.digits) {
            let (mut strip, mut z) = ([0; STRIP], z);
            for table in tables {
                bits::xor(&mut strip, &table[z as usize % 16]);
                z /= 16;
            }
            presses += strip.iter().map(|word| i64::from(word.count_ones())).sum::<i64>();
        }
        self.empty_score - 2 * presses
    }
}
