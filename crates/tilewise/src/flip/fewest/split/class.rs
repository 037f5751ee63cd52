//! One class of buttons, and the list of its highest scores.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::scorer::Scorer;
use super::sieve::Sieve;
use crate::flip::basis::Basis;
use crate::flip::bits;
use crate::flip::fewest::transform;
use crate::flip::fewest::vote::Vote;
use crate::flip::fewest::votes::Tally;
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::tables::prefetch;

/// Below every score, with room to add a few of itself.
const NO_FLOOR: i64 = i64::MIN / 16;

pub(super) const LEAST_LIST: usize = 64;

const MOST_CEILINGS: usize = 1 << 20;

/// A ceiling has a height above this bit. Below it, each of the slot's views sets two marks, which
/// tell nearly all other views from them.
const HEIGHT_SHIFT: u32 = 24;

/// What a class sees of a solution is its *view*: a bit for each of its independent signatures.
pub(super) struct Class {
    basis: Basis,
    independent: Vec<u64>,
    /// Each button, and its signature among the view's bits.
    buttons: Vec<(usize, u64)>,
}

impl Class {
    pub(super) fn new() -> Self {
        Self { basis: Basis::new(), independent: Vec::new(), buttons: Vec::new() }
    }

    pub(super) fn add(&mut self, button: usize, signature: u64) {
        let (rest, mut seen) = self.basis.reduce(signature);
        if rest != 0 {
            seen = 1 << self.rank();
            self.basis.push(signature);
            self.independent.push(signature);
        }
        self.buttons.push((button, seen));
    }

    pub(super) fn rank(&self) -> usize {
        self.independent.len()
    }

    pub(super) fn view(&self, z: u64) -> u64 {
        let bits = self.independent.iter().rev().map(|signature| bits::parity(signature & z));
        bits.fold(0, |view, bit| view << 1 | u64::from(bit))
    }

    pub(super) fn votes(&self, start: &[u64]) -> Vec<Vote> {
        let mut tally = Tally::default();
        self.buttons.iter().for_each(|&(at, signature)| tally.add(signature, bits::get(start, at)));
        tally.finish()
    }

    pub(super) fn scorer(&self, start: &[u64]) -> Scorer {
        Scorer::new(&self.buttons, self.rank(), start)
    }

    pub(super) fn scorer_bytes(&self) -> u64 {
        Scorer::bytes(self.buttons.len(), self.rank())
    }

    /// The length of a list with this share of the views.
    pub(super) fn list_length(&self, share: f64) -> usize {
        ((self.rank() as f64).exp2() * share.min(1.0)).clamp(LEAST_LIST as f64, 1e9) as usize
    }

    /// About the `length` best views; `None` if the time runs out.
    pub(super) fn list(&self, votes: &[Vote], length: usize, budget: &Budget) -> Option<List> {
        let (floor, kept) = (AtomicI64::new(NO_FLOOR), Mutex::new((Vec::<Entry>::new(), 0.0)));
        let sampled = (length as f64) < (self.rank() as f64).exp2();
        let visit = |view, score, done: f64| {
            let (entries, furthest) = &mut *parallel::lock(&kept);
            // A thread that lags must not judge the others' entries by its own progress.
            *furthest = done.max(*furthest);
            entries.push(Entry { score, view });
            // Raising the floor in step with the scan saves keeping what would be dropped later.
            let due = if sampled { (length as f64 * *furthest) as usize } else { length };
            let keep = due.max(length.min(256));
            if entries.len() > 2 * keep {
                let (_, cut, _) =
                    entries.select_nth_unstable_by_key(keep, |one| Reverse(one.score));
                let cut = cut.score;
                floor.fetch_max(cut, Relaxed);
                entries.retain(|entry| entry.score > cut);
            }
        };
        transform::scan(votes, self.rank(), &floor, budget.threads(), budget, &visit)
            .then(|| List::new(std::mem::take(&mut parallel::lock(&kept).0), floor.load(Relaxed)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: i64,
    pub(super) view: u64,
}

/// Every view of a class that scores above a floor, best first.
pub(super) struct List {
    entries: Vec<Entry>,
    floor: i64,
    /// By a view's low bits, how far above `base` it can score; a height of 255 sets no limit.
    ceilings: Vec<u32>,
    base: i64,
    sieves: Mutex<Sieves>,
}

/// The sieves that the pairings of one level share.
#[derive(Default)]
struct Sieves {
    /// Their first entry, and how many each has.
    first: usize,
    known: Vec<(usize, Arc<Sieve>)>,
}

impl List {
    /// With the pairs and sieves made from it.
    pub(super) fn bytes(length: usize) -> u64 {
        96 * length as u64 + 4 * Self::ceiling_count(2 * length) as u64
    }

    fn ceiling_count(length: usize) -> usize {
        (length.min(MOST_CEILINGS) * 4).next_power_of_two().clamp(LEAST_LIST, MOST_CEILINGS)
    }

    fn new(mut entries: Vec<Entry>, floor: i64) -> Self {
        entries.retain(|entry| entry.score > floor);
        entries.sort_unstable_by_key(|entry| (Reverse(entry.score), entry.view));
        let base = entries.last().map_or(floor, |last| last.score - 1);
        let ceilings = vec![0; Self::ceiling_count(entries.len())];
        let mut list =
            Self { entries: Vec::new(), floor, ceilings, base, sieves: Mutex::default() };
        for entry in entries.iter().rev() {
            let slot = list.slot(entry.view);
            let marks = (list.ceilings[slot] % (1 << HEIGHT_SHIFT)) | list.marks(entry.view);
            list.ceilings[slot] = ((entry.score - base).min(255) as u32) << HEIGHT_SHIFT | marks;
        }
        Self { entries, ..list }
    }

    pub(super) fn floor(&self) -> i64 {
        self.floor
    }

    /// No view scores more.
    pub(super) fn peak(&self) -> i64 {
        self.entries.first().map_or(self.floor, |best| best.score)
    }

    /// The highest score, `level` at most, that a view may have.
    pub(super) fn next_level(&self, level: i64) -> i64 {
        let next = self.entries.get(self.above(level).len());
        next.map_or(self.floor.min(level), |entry| entry.score)
    }

    pub(super) fn above(&self, score: i64) -> &[Entry] {
        &self.entries[..self.entries.partition_point(|entry| entry.score > score)]
    }

    /// How many views score over `above` and at most `most`, if the list reaches so low.
    pub(super) fn count_between(&self, above: i64, most: i64) -> Option<usize> {
        (above >= self.floor)
            .then(|| self.above(above).len().saturating_sub(self.above(most).len()))
    }

    /// A sieve of the best `count` views that score at most `most`.
    pub(super) fn sieve(&self, count: usize, most: i64) -> Arc<Sieve> {
        let Sieves { first: known_first, known } = &mut *parallel::lock(&self.sieves);
        let first = self.above(most).len();
        // Those of one level shrink geometrically on a random board, but need not on any other.
        let is_full = known.iter().map(|known| known.0).sum::<usize>() > 3 * self.entries.len();
        if std::mem::replace(known_first, first) != first || is_full {
            known.clear();
        }
        let at = known.iter().position(|known| known.0 == count).unwrap_or_else(|| {
            let views = self.entries[first..][..count].iter().map(|entry| entry.view);
            known.push((count, Arc::new(Sieve::new(views))));
            known.len() - 1
        });
        Arc::clone(&known[at].1)
    }

    #[inline(always)]
    fn slot(&self, view: u64) -> usize {
        view as usize & (self.ceilings.len() - 1)
    }

    /// By the view's bits above those of a slot.
    #[inline(always)]
    fn marks(&self, view: u64) -> u32 {
        let rest = view >> self.ceilings.len().trailing_zeros();
        1 << (rest & 15) | 1 << (16 + (rest >> 4 & 7))
    }

    /// The most that a view scores, given that it is at most `cap`.
    #[inline(always)]
    pub(super) fn ceiling(&self, view: u64, cap: i64) -> i64 {
        let ceiling = self.ceilings[self.slot(view)];
        match if self.marks(view) & !ceiling == 0 { (ceiling >> HEIGHT_SHIFT) as u8 } else { 0 } {
            u8::MAX => cap,
            height => cap.min(self.base + i64::from(height)),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, view: u64) {
        prefetch(&self.ceilings, self.slot(view));
    }
}
