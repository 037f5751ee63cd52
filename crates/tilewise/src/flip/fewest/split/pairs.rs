//! Pairs two classes' entries into solutions, and scores the few that could be the best.
//!
//! A pair fixes the other two classes' views, and those are linear in it. So one exclusive or and
//! one look at a table of ceilings dismiss nearly every pair without building its solution.
//! Scoring one of the two classes exactly dismisses nearly all the rest.

use super::Record;
use super::class::{Class, Entry, List, PAGE};
use super::scorer::Scorer;
use crate::budget::Budget;
use crate::flip::basis::Basis;
use crate::flip::bits;
use crate::flip::fewest::enumerate::threads_for;
use crate::flip::vector::vectorised;
use crate::{Stage, parallel};

/// A job has at most this many better halves, and looks at the clock after about so much work.
const JOB_HALVES: usize = 1 << u8::BITS;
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
        let offsets: Vec<u16> = at_level.iter().map(|half| half.views[0] as u16).collect();
        let scorers = self.others.map(|other| &scorers[other]);
        let join = Join { others, scorers, level, record };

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
    halves.sort_unstable_by_key(|half| (half.key, half.page));
    halves
}

fn same_page(a: &Half, b: &Half) -> bool {
    a.key == b.key && a.page == b.page
}

struct Join<'a> {
    others: [&'a List; 2],
    scorers: [&'a Scorer; 2],
    level: i64,
    record: &'a Record,
}

vectorised! {
    /// Returns the work done.
    fn join_runs(join: &Join, better: &[Half], at_level: &[Half], offsets: &[u16]) -> usize {
        let Join { others, scorers, level, record } = *join;
        let page = others[0].page((better[0].page ^ at_level[0].page) as usize);
        let (mut work, mut passed) = (better.len() * at_level.len(), [0_u8; JOB_HALVES]);
        for one in better {
            // The other two classes must score more than this, and neither is above the level.
            let paired = i64::from(one.score) + level;
            let needed = record.score() - paired;
            let (height, offset) = (others[0].height_above(needed - level), one.views[0] as u16);
            // Gathering the pairs that pass needs no branch, which would often be mispredicted.
            let mut count = 0;
            for (index, other) in offsets.iter().enumerate() {
                passed[count % JOB_HALVES] = index as u8;
                count += usize::from(page[usize::from(offset ^ other) % PAGE] >= height);
            }
            for other in passed[..count].iter().map(|&index| &at_level[usize::from(index)]) {
                let views = [one.views[0] ^ other.views[0], one.views[1] ^ other.views[1]];
                let ceilings = [others[0].ceiling(views[0], level), others[1].ceiling(views[1], level)];
                if ceilings[0] + ceilings[1] <= needed {
                    continue;
                }
                // The higher ceiling is most likely another view's.
                let high = usize::from(ceilings[1] > ceilings[0]);
                let score = scorers[high].score(views[high]);
                work += scorers[high].cost();
                if score + ceilings[1 - high] > needed {
                    let score = paired + score + scorers[1 - high].score(views[1 - high]);
                    if score > record.score() {
                        record.offer(one.z ^ other.z, score);
                    }
                }
            }
        }
        work
    }
}
