//! The parity split, which proves a minimum over 2^d solutions in about 2^(d/2) steps.
//!
//! On a cross board with odd sides, each of the four classes of buttons by row and column parity
//! sees only about half of the kernel's dimensions, and any two classes all but fix a solution.
//! (This is measured for each wiring, never assumed.) A solution's score is the sum of its classes'
//! scores, so each class is transformed alone and its high scores are listed.
//!
//! Solutions are then taken in falling order of their *second* best class, the level, by pairing
//! that entry with every better one in another class. Any solution not yet met scores at most one
//! class's peak plus three times the level, and once that cannot beat the best, the best is proved.

mod class;
mod join;
mod pairs;
mod scorer;
mod sieve;

use self::class::{Class, LEAST_LIST, List};
use self::pairs::Pairing;
use super::search::{Best, Gathered, Record};
use super::vote::Vote;
use super::{transform, votes};
use crate::flip::bits;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

/// Two classes may leave this many dimensions open, which are tried in full.
const MOST_FREE: usize = 8;

/// Signatures take far more room than the patterns' bits.
const MOST_BUTTONS: usize = 1 << 20;

pub(super) struct Split {
    classes: [Class; 4],
    pairings: Vec<Pairing>,
    dimensions: usize,
}

impl Split {
    /// `None` unless two-state patterns have the structure. `place` gives a button's row and column.
    pub(super) fn new(
        patterns: &[&[u64]],
        place: impl Fn(usize) -> (usize, usize),
        budget: &Budget,
    ) -> Option<Self> {
        let dimensions = patterns.len();
        if dimensions > 64 || patterns.first()?.len() > MOST_BUTTONS / 64 {
            return None;
        }
        let mut classes = [(); 4].map(|()| Class::new());
        votes::signatures(patterns, &budget.untimed(), |index, signature| {
            let (row, column) = place(index);
            classes[row % 2 * 2 + column % 2].add(index, signature);
        })
        .then_some(())?;
        if classes.iter().any(|class| class.rank() > dimensions / 2 + 4) {
            return None;
        }
        let pairs = (0..4).flat_map(|better| (0..4).map(move |level| (better, level)));
        let pairing = |(better, level)| Pairing::new(&classes, better, level, dimensions);
        let pairings: Vec<_> =
            pairs.filter(|(better, level)| better != level).map(pairing).collect();
        let fixes = pairings.iter().all(|pairing| pairing.free() <= MOST_FREE);
        fixes.then_some(Self { classes, pairings, dimensions })
    }

    /// The work of a search.
    pub(super) fn cost(&self) -> f64 {
        let scans: f64 = self.classes.iter().map(|class| transform::cost(class.rank())).sum();
        scans + (self.dimensions as f64 / 2.0).exp2() + 1e6
    }

    /// Improves `best`, and returns a lower bound. That is the best's own weight, or `enough`,
    /// unless the time or the memory ran out.
    pub(super) fn search(
        &self,
        patterns: &[&[u64]],
        best: &mut Best,
        enough: u64,
        budget: &Budget,
    ) -> u64 {
        let start = best.presses.clone();
        let (votes, start_score) = self.votes(&start);
        // Each press costs two points.
        let empty_score = start_score + 2 * bits::count(&start) as i64;
        let record = Record::new(empty_score - 2 * best.weight.min(enough) as i64);
        let unseen = self.run(&start, &votes, empty_score, &record, budget);
        votes::offer_sum(patterns, record.choice(), &start, best);
        ((empty_score - unseen.max(record.score())) as u64).div_ceil(2)
    }

    /// Every choice of patterns that leaves a `lightest` solution as light.
    pub(super) fn ties(&self, lightest: &[u64], budget: &Budget) -> Result<Gathered, Unknown> {
        let (votes, score) = self.votes(lightest);
        let record = Record::of_ties(score, budget);
        if self.run(lightest, &votes, score, &record, budget) > record.score() {
            return Err(budget.why_short());
        }
        record.into_ties()
    }

    /// Each class's, and their sum.
    fn votes(&self, start: &[u64]) -> ([Vec<Vote>; 4], i64) {
        let votes = self.classes.each_ref().map(|class| class.votes(start));
        let score = votes.iter().flatten().map(|vote| vote.weight).sum();
        (votes, score)
    }

    /// Offers the solutions that beat the record, of which none scores over `unseen`. Returns the
    /// most that any can score that it has not met.
    fn run(
        &self,
        start: &[u64],
        votes: &[Vec<Vote>; 4],
        mut unseen: i64,
        record: &Record,
        budget: &Budget,
    ) -> i64 {
        let bytes = self.classes.iter().map(Class::scorer_bytes).sum();
        let Some(_scorers) = budget.reserve(bytes) else { return unseen };
        let scorers = self.classes.each_ref().map(|class| class.scorer(start));
        let mut level = i64::MAX;
        // Deep enough for a random board nearly always; any other pays for longer lists.
        let mut share = (-1.0 - 0.19 * self.dimensions as f64).exp2();
        let mut listed = [0; 4];
        while unseen > record.score() {
            let Some((lengths, _lists)) = self.fit_lists(&mut share, listed, budget) else { break };
            listed = lengths;
            let list = |at: usize| self.classes[at].list(&votes[at], lengths[at], budget);
            let Some(lists) = (0..4).map(list).collect::<Option<Vec<_>>>() else { break };
            let floor = lists.iter().map(List::floor).max().unwrap_or(i64::MIN);
            loop {
                level = lists.iter().map(|list| list.next_level(level)).max().unwrap_or(floor);
                unseen = unseen.min(highest_total(&lists, level));
                let join =
                    |pairing: &Pairing| pairing.join(&lists, level, &scorers, record, budget);
                if unseen <= record.score() || level <= floor || !self.pairings.iter().all(join) {
                    break;
                }
                level -= 1;
            }
            share *= 8.0;
            if budget.expired() {
                break;
            }
        }
        unseen
    }

    /// Lowers `share` until its lists fit the memory, so long as they are longer than the last.
    fn fit_lists(
        &self,
        share: &mut f64,
        last: [usize; 4],
        budget: &Budget,
    ) -> Option<([usize; 4], Reservation)> {
        loop {
            let lengths = self.classes.each_ref().map(|class| class.list_length(*share));
            if let Some(memory) = budget.reserve(lengths.into_iter().map(List::bytes).sum()) {
                return Some((lengths, memory));
            }
            *share /= 2.0;
            let longer =
                |(class, last): (&Class, usize)| class.list_length(*share) > last.max(LEAST_LIST);
            if !self.classes.iter().zip(last).any(longer) {
                return None;
            }
        }
    }
}

/// The most that a solution can score if its second best class scores `level` at most.
fn highest_total(lists: &[List], level: i64) -> i64 {
    let capped = |list: &List| list.peak().min(level);
    let lead = lists.iter().map(|list| list.peak() - capped(list)).max().unwrap_or(0);
    lists.iter().map(capped).sum::<i64>() + lead
}
