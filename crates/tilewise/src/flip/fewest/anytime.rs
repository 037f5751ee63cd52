//! Light solutions and honest bounds for a kernel that is too large to search in full.
//!
//! The pivots of an echelon form are an *information set*: their presses fix a solution. A light
//! solution is likely to press few of a random set, so trying a few presses on many sets finds
//! one. And when all solutions with up to t presses on a set have been seen, every other has more
//! than t there; m disjoint sets prove m (t + 1) presses (Brouwer and Zimmermann's bound).

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::echelon::{Row, echelon};
use super::enumerate::{self, node_cost};
use super::kernel::Part;
use super::search::{Best, threads_for};
use super::{clusters, votes};
use crate::flip::bits;
use crate::flip::ring::Ring;
use crate::run::budget::Budget;
use crate::run::{Stage, parallel};

/// More presses on one set than this are never worth a partial search.
const HIGHEST_LIMIT: u64 = 512;

/// What one part's search remembers between rounds.
#[derive(Default)]
pub(super) struct Anytime {
    rounds: u64,
    grouped: bool,
    /// The dimensions of the largest clusters that have given a bound.
    clustered: Option<usize>,
    /// The last whole pass over disjoint sets: its limit, and how many sets it found.
    pass: Option<(u64, usize)>,
}

impl Anytime {
    /// Improves `best` with about `work`, and returns a bound on the solutions lighter than it.
    pub(super) fn advance(
        &mut self,
        part: &Part,
        ring: Ring,
        best: &mut Best,
        work: f64,
        enough: u64,
        budget: &Budget,
    ) -> u64 {
        self.rounds += 1;
        let (rows, mut bound) = (part.rows.len() as f64, 0);
        if work >= rows * node_cost(best) {
            descend(&part.rows, ring, best, budget);
        }
        if !self.grouped && work >= rows * part.len as f64 {
            self.grouped = true;
            bound = grouped_bound(part, ring, &best.presses, budget).unwrap_or(0);
        }
        let dimensions = clusters::affordable_dimensions(part, work).filter(|_| ring.is_binary());
        if let Some(dimensions) = dimensions.filter(|_| dimensions > self.clustered) {
            self.clustered = Some(dimensions);
            bound = bound.max(clusters::bound(part, &best.presses, dimensions, budget));
        }
        let sets = Sets { part, ring, cost: rows * (rows / 2.0 + 8.0) * node_cost(best), budget };
        if let Some(_memory) = budget.reserve(sets.bytes()).filter(|_| work >= sets.cost) {
            bound = bound.max(self.prove(&sets, best, work / 2.0, enough));
            if bound < best.weight.min(enough) {
                sets.sample(best, work / 2.0, self.rounds);
            }
        }
        bound
    }

    /// One pass over disjoint sets, with the highest limit that the work allows.
    fn prove(&mut self, sets: &Sets, best: &mut Best, work: f64, enough: u64) -> u64 {
        let Sets { part, ring, budget, .. } = *sets;
        let expected = self.pass.map_or(part.len / part.rows.len(), |(_, found)| found).max(1);
        let needed = best.weight.min(enough).div_ceil(expected as u64).min(HIGHEST_LIMIT);
        let counts = enumerate::counts(&part.rows, needed as usize, ring);
        let costs: Vec<f64> =
            counts.iter().map(|count| sets.cost + count * node_cost(best)).collect();
        let limit = costs[1..].partition_point(|cost| cost * expected as f64 <= work);
        if self.pass.is_some_and(|(done, _)| done > limit as u64) {
            return 0;
        }
        let (threads, limit, most) =
            (threads_for(costs[limit], budget), limit as u64, work / costs[limit]);
        let mut random = ChaCha8Rng::seed_from_u64(self.rounds);
        let (mut used, mut found) = (Ring::BITS.zeros(part.len), 0);
        while found * (limit + 1) < best.weight.min(enough) && found as f64 <= 2.0 * most {
            let Some(rows) = sets.draw(&mut used, &mut random) else {
                self.pass = Some((limit, found as usize));
                break;
            };
            if !enumerate::search(&rows, ring, limit, best, threads, budget) {
                break;
            }
            found += 1;
        }
        found * (limit + 1)
    }
}

/// A source of random information sets.
struct Sets<'a> {
    part: &'a Part,
    ring: Ring,
    /// The work of drawing one.
    cost: f64,
    budget: &'a Budget<'a>,
}

impl Sets<'_> {
    fn bytes(&self) -> u64 {
        8 * (self.part.rows.len() as u64 + 8) * self.ring.words(self.part.len) as u64
    }

    /// An echelon form on buttons that are not yet `used`, if one is found in time.
    fn draw(&self, used: &mut [u64], random: &mut ChaCha8Rng) -> Option<Vec<Row>> {
        let (ring, per_word) = (self.ring, self.ring.per_word());
        if self.budget.expired() {
            return None;
        }
        let mut rows: Vec<_> = self.part.rows.iter().map(|row| row.presses.clone()).collect();
        (1..rows.len()).for_each(|at| rows.swap(at, random.next_u32() as usize % (at + 1)));
        echelon(rows, ring, self.budget, |row| {
            let (start, turn) = (random.next_u32() as usize % row.len(), random.next_u32() % 64);
            let pivot = (start..row.len()).chain(0..start).find_map(|at| {
                let open = ring.word_support(row[at]) & !bits::window(used, at * per_word);
                let turn = turn % per_word as u32;
                let offset = (open.rotate_right(turn).trailing_zeros() + turn) % 64;
                (open != 0).then_some(at * per_word + offset as usize)
            })?;
            bits::toggle(used, pivot);
            Some(pivot)
        })
    }

    /// Searches near the best, and near the solution that leaves a random set unpressed.
    fn sample(&self, best: &mut Best, work: f64, seed: u64) {
        let Self { part, ring, budget, .. } = *self;
        let counts = enumerate::counts(&part.rows, 2, ring);
        let limit = if counts[2] * node_cost(best) <= 8.0 * self.cost { 2 } else { 1 };
        // The transform scores so fast that it pays to give it more than the tally takes.
        let dimensions = (part.len.ilog2() as usize + 8).min(part.rows.len());
        let transform = votes::cost(part.len, dimensions);
        let wanted = threads_for(work, budget);
        let threads = budget.reserve(self.bytes() * (wanted as u64 - 1)).map(|more| (more, wanted));
        let threads = threads.as_ref().map_or(1, |&(_, threads)| threads);
        let tallies = budget.reserve(votes::bytes(part.len, dimensions, 1) * threads as u64);
        let transforms = ring.is_binary() && transform <= work && tallies.is_some();
        let each =
            self.cost + counts[limit] * node_cost(best) + if transforms { transform } else { 0.0 };

        let found = parallel::run(threads, |worker| {
            let (mut best, mut random) = (best.clone(), ChaCha8Rng::seed_from_u64(seed));
            random.set_stream(worker as u64 + 1);
            for attempt in 0..(work / each) as u64 {
                let Some(rows) = self.draw(&mut Ring::BITS.zeros(part.len), &mut random) else {
                    break;
                };
                descend(&rows, ring, &mut best, budget);
                enumerate::search(&rows, ring, limit as u64, &mut best, 1, budget);
                if transforms {
                    let mut start = best.presses.clone();
                    if attempt % 2 == 1 {
                        rows.iter().for_each(|row| row.reduce(&mut start, ring));
                    }
                    let some: Vec<_> =
                        rows[..dimensions].iter().map(|row| &row.presses[..]).collect();
                    votes::search(&some, &start, &mut best, 1, budget);
                }
                budget.report(Stage::Improving, None);
            }
            best
        });
        found.iter().for_each(|found| best.offer(&found.presses, found.weight));
    }
}

/// Adds each row to the best as often as helps most.
fn descend(rows: &[Row], ring: Ring, best: &mut Best, budget: &Budget) {
    let mut trial = best.presses.clone();
    for row in rows.iter().take_while(|row| row.presses.len() < 256 || !budget.expired()) {
        trial.copy_from_slice(&best.presses);
        for _ in 1..ring.states {
            ring.add_multiple(&mut trial, &row.presses, 1);
            best.offer(&trial, ring.weight(&trial));
        }
    }
}

/// Buttons that every pattern presses alike change together, so each such group has a least
/// weight of its own. `None` if the time or the memory runs out.
fn grouped_bound(part: &Part, ring: Ring, presses: &[u64], budget: &Budget) -> Option<u64> {
    let states = usize::from(ring.states);
    let _memory = budget.reserve(4 * part.len as u64 * (states as u64 + 1))?;
    // Group 0 is always that of the buttons that no row so far presses.
    let (mut groups, mut count) = (vec![0_u32; part.len], 1);
    for row in &part.rows {
        if budget.expired() {
            return None;
        }
        let mut refined = vec![u32::MAX; count * states];
        (refined[0], count) = (0, 1);
        for (button, group) in groups.iter_mut().enumerate() {
            let new = &mut refined
                [*group as usize * states + usize::from(ring.get(&row.presses, button))];
            if *new == u32::MAX {
                (*new, count) = (count as u32, count + 1);
            }
            *group = *new;
        }
    }
    let mut tallies = vec![0_u32; count * states];
    for (button, &group) in groups.iter().enumerate() {
        tallies[group as usize * states + usize::from(ring.get(presses, button))] += 1;
    }
    let least = |(group, tally): (usize, &[u32])| {
        let size: u64 = tally.iter().map(|&buttons| u64::from(buttons)).sum();
        let weight: u64 = tally.iter().zip(0..).map(|(&buttons, n)| u64::from(buttons) * n).sum();
        // One more press of each adds the size, and takes those at the top back to zero.
        let turns = tally.iter().rev().take(if group == 0 { 0 } else { states - 1 });
        let weights = turns.scan(weight, |weight, &at_top| {
            *weight = *weight + size - u64::from(at_top) * states as u64;
            Some(*weight)
        });
        weights.fold(weight, u64::min)
    };
    Some(tallies.chunks_exact(states).enumerate().map(least).sum())
}
