//! Pairs two classes' entries into solutions.
//!
//! A pair fixes the other two classes' views, and those are linear in it. So one exclusive or gives
//! them, and nearly every pair is dismissed without building its solution.

use super::class::{Class, Entry, List};
use super::join::{Half, Join};
use super::scorer::Scorer;
use crate::flip::basis::Basis;
use crate::flip::fewest::search::Record;
use crate::run::Stage;
use crate::run::budget::Budget;

/// How views of a solution's best class and its second best make the solution.
pub(super) struct Pairing {
    better: usize,
    level: usize,
    others: [usize; 2],
    /// The share of each bit of the two views.
    shares: [Vec<Half>; 2],
    /// What neither class sees.
    free: Vec<Half>,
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
        let share = |(key, z)| Half { z, key, views: others.map(|other| classes[other].view(z)) };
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
        let others = self.others.map(|other| (&lists[other], &scorers[other]));
        let join = Join::new(halves(at_level, &self.shares[1], &self.free), others, level, record);
        let in_time = better
            .chunk_by(|a, b| a.score == b.score)
            .all(|alike| join.run(&halves(alike, &self.shares[0], &[]), alike[0].score, budget));
        budget.report(Stage::Searching, None);
        in_time && !budget.expired()
    }
}

/// For each entry, and each choice of what neither class sees.
fn halves(entries: &[Entry], shares: &[Half], free: &[Half]) -> Vec<Half> {
    let mut halves = Vec::with_capacity(entries.len() << free.len());
    for entry in entries {
        let own = Half::default().plus(shares, entry.view);
        halves.extend((0..1 << free.len()).map(|choice| own.plus(free, choice)));
    }
    halves
}
