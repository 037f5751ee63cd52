//! Every solution that is as light as a lightest one.
//!
//! Parts of the kernel share no button, so their ties multiply. Within a part, any other solution
//! first differs from a known one in the multiple of some row. That divides the others into cosets of
//! the later rows (Lawler, 1972), and each is searched as the part was, until it gives a tie or a
//! bound above it. So whatever proved the minimum serves here too. The two methods that need a
//! whole part, the parity split and the switching game, can list their ties themselves.

use super::kernel::{Kernel, Part};
use super::lines::LineSearch;
use super::part::PartSearch;
use super::search::{FIRST_ROUND, PATIENCE, Search};
use super::votes;
use crate::base::{Count, SharedSort};
use crate::flip::ring::Ring;
use crate::flip::{Grid, bits};
use crate::run::Unknown;
use crate::run::budget::Budget;

/// A method with less work than this is not worth trying to avoid.
const LITTLE_WORK: f64 = 1e8;

/// The lightest solutions of a board, for the goals so far.
pub(crate) struct Ties {
    pub(crate) count: Count,
    /// A bit for each button that any of them presses.
    pub(in crate::flip) pressed: Vec<u64>,
    /// The first `most` of them.
    pub(in crate::flip) listed: Vec<Grid>,
    most: usize,
}

/// The same of one part.
struct Tally {
    count: u64,
    /// Not zero at each button that any of them presses.
    pressed: Vec<u64>,
    /// Holds the `most` that come first in order, so that threads do not change the list.
    kept: Vec<Vec<u64>>,
    most: usize,
}

impl Tally {
    fn new(words: usize, most: usize) -> Self {
        Self { count: 0, pressed: vec![0; words], kept: Vec::new(), most }
    }

    fn add(&mut self, presses: &[u64]) {
        self.count += 1;
        self.pressed.iter_mut().zip(presses).for_each(|(any, word)| *any |= word);
        self.kept.extend((self.most > 0).then(|| presses.to_vec()));
        if self.kept.len() / 2 > self.most {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.kept.shared_sort();
        self.kept.truncate(self.most);
    }
}

impl Ties {
    pub(in crate::flip) fn new(buttons: usize, most: usize) -> Self {
        Self { count: 0.into(), pressed: Ring::BITS.zeros(buttons), listed: Vec::new(), most }
    }

    /// The buttons that any of them presses, numbered row by row.
    pub(crate) fn buttons(&self) -> impl Iterator<Item = usize> {
        bits::ones(&self.pressed)
    }

    /// Adds the solution of a wiring that has no quiet pattern.
    pub(in crate::flip) fn add_only(&mut self, presses: &Grid, ring: Ring) {
        self.add_product(presses, presses.to_vector(ring), Vec::new(), ring);
    }

    /// Adds a lightest solution and all that tie with it.
    pub(in crate::flip) fn add(
        &mut self,
        lightest: &Grid,
        kernel: &Kernel,
        budget: &Budget,
    ) -> Result<(), Unknown> {
        self.add_within(lightest, kernel, f64::INFINITY, budget).map(drop)
    }

    /// The same for the plain row-column rule.
    pub(in crate::flip) fn add_lines(
        &mut self,
        lightest: &Grid,
        kernel: impl FnOnce() -> Option<std::sync::Arc<Kernel>>,
        budget: &Budget,
    ) -> Result<(), Unknown> {
        let lines = LineSearch::new(lightest);
        let work = lines.cost_of_ties();
        if work > LITTLE_WORK
            && let Some(kernel) = kernel()
            && self.add_within(lightest, &kernel, work, budget)?
        {
            return Ok(());
        }
        let rest = Ring::BITS.zeros(lightest.size().cells());
        let mut tally = Tally::new(rest.len(), self.most - self.listed.len());
        lines.ties(budget, &mut |presses| tally.add(&presses.to_vector(Ring::BITS)))?;
        self.add_product(lightest, rest, vec![(&Part::default(), tally)], Ring::BITS);
        Ok(())
    }

    /// False, with nothing added, if one search would take more than `work`.
    fn add_within(
        &mut self,
        lightest: &Grid,
        kernel: &Kernel,
        work: f64,
        budget: &Budget,
    ) -> Result<bool, Unknown> {
        let (ring, most) = (kernel.ring, self.most - self.listed.len());
        let short = || budget.why_short();
        // The later rows of a part, a solution for each row, and the parts once more.
        let _copies = budget.reserve(3 * kernel.bytes()).ok_or_else(short)?;
        let finer = kernel.finer_parts(budget);
        let (mut rest, mut tallies) = (lightest.to_vector(ring), Vec::new());
        for part in finer.as_ref().unwrap_or(&kernel.parts) {
            let start = part.take(&mut rest, ring);
            let mut tally = Tally::new(start.len(), most);
            let own = part.split.as_ref().map_or(work, |split| split.cost());
            if own <= LITTLE_WORK || !by_cosets(part, ring, &start, own, &mut tally, budget)? {
                let Some(split) = &part.split else { return Ok(false) };
                let patterns = part.patterns();
                tally = Tally::new(start.len(), most);
                for &choice in &split.ties(&start, budget)?.choices {
                    budget.check()?;
                    tally.add(&votes::sum(&patterns, choice, &start));
                }
            }
            tallies.push((part, tally));
        }
        self.add_product(lightest, rest, tallies, ring);
        Ok(true)
    }

    /// Adds each choice of one tie from every part, with the `rest` of the presses.
    fn add_product(
        &mut self,
        like: &Grid,
        rest: Vec<u64>,
        mut parts: Vec<(&Part, Tally)>,
        ring: Ring,
    ) {
        let mut press = |button: usize| self.pressed[button / 64] |= 1 << (button % 64);
        ring.support(&rest).for_each(&mut press);
        let mut count = Count::from(1);
        for (part, tally) in &mut parts {
            ring.support(&tally.pressed).for_each(|index| press(part.button(index)));
            tally.trim();
            count *= tally.count;
        }
        self.count += &count;
        let room = (self.most - self.listed.len()) as u64;
        for mut nth in 0..count.to_u64().map_or(room, |count| count.min(room)) as usize {
            let mut whole = rest.clone();
            for (part, Tally { kept, .. }) in &parts {
                part.restore(&kept[nth % kept.len()], &mut whole, ring);
                nth /= kept.len();
            }
            self.listed.push(Grid::from_vector(like.size(), &whole, ring));
        }
    }
}

/// Tallies `start` and its ties. False if one search would take more than `most_work`.
fn by_cosets(
    part: &Part,
    ring: Ring,
    start: &[u64],
    most_work: f64,
    tally: &mut Tally,
    budget: &Budget,
) -> Result<bool, Unknown> {
    let weight = ring.weight(start);
    tally.add(start);
    // A tie, and the next row and multiple of it to try.
    let mut stack = vec![(start.to_vec(), 0, 1)];
    while let Some((tie, index, times)) = stack.pop() {
        let Some(row) = part.rows.get(index) else { continue };
        let mut other = tie.clone();
        ring.add_multiple(&mut other, &row.presses, times as u8);
        stack.push(if times + 1 < row.order(ring) {
            (tie, index, times + 1)
        } else {
            (tie, index + 1, 1)
        });
        let later = part.after(index);
        let (mut search, mut work) = (PartSearch::new(ring, &later, other), FIRST_ROUND);
        // With more information sets than presses, their bound comes long before a full search ends.
        if 2 * weight * (later.rows.len() as u64) < part.len as u64 {
            search.patience = 1.0;
        }
        while !later.rows.is_empty() && search.weight() > weight && search.lower_bound() <= weight {
            budget.check()?;
            if PATIENCE * work > most_work {
                return Ok(false);
            } else if work > 1e30 {
                return Err(Unknown::out_of_memory());
            }
            search.advance(work, weight + 1, budget);
            work *= 2.0;
        }
        if search.weight() < weight {
            return Err(Unknown::failed_replay());
        } else if search.weight() == weight {
            tally.add(&search.best.presses);
            stack.push((search.best.presses, index + 1, 1));
        }
    }
    Ok(true)
}
