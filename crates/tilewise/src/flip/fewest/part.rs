//! The search in one part of the kernel: which exact method, and when.

use super::anytime::Anytime;
use super::kernel::Part;
use super::search::{Best, PATIENCE, Search, threads_for};
use super::{enumerate, votes};
use crate::flip::bits;
use crate::flip::ring::Ring;
use crate::run::budget::Budget;

pub(super) struct PartSearch<'a> {
    part: &'a Part,
    ring: Ring,
    pub(super) best: Best,
    lower_bound: u64,
    anytime: Anytime,
    tried_split: bool,
    /// A full search starts once it costs at most this many times the round.
    pub(super) patience: f64,
}

impl<'a> PartSearch<'a> {
    pub(super) fn new(ring: Ring, part: &'a Part, presses: Vec<u64>) -> Self {
        let anytime = Anytime::default();
        let best = Best { weight: ring.weight(&presses), presses };
        Self { part, ring, best, lower_bound: 0, anytime, tried_split: false, patience: PATIENCE }
    }

    /// Runs the fastest exact method, if it needs at most `affordable` work.
    fn search_in_full(&mut self, affordable: f64, enough: u64, budget: &Budget) -> Option<u64> {
        let Self { part, ring, ref mut best, .. } = *self;
        if let Some(split) = part.split.as_ref().filter(|_| !self.tried_split) {
            self.tried_split = split.cost() <= affordable;
            return self.tried_split.then(|| split.search(&part.patterns(), best, enough, budget));
        }
        let (dimensions, walk) = (part.rows.len(), part.choices(ring) * enumerate::node_cost(best));
        let transform = votes::cost(part.len, dimensions);
        let threads = threads_for(transform.min(walk), budget);
        let finished = if ring.is_binary()
            && dimensions <= 64
            && transform <= walk.min(affordable)
            && let Some(_votes) = budget.reserve(votes::bytes(part.len, dimensions, threads))
        {
            votes::search(&part.patterns(), &best.presses.clone(), best, threads, budget)
        } else if walk <= affordable {
            enumerate::search(&part.rows, ring, best.weight, best, threads, budget)
        } else {
            return None;
        };
        Some(if finished { best.weight } else { 0 })
    }
}

impl Search for PartSearch<'_> {
    fn weight(&self) -> u64 {
        self.best.weight
    }

    fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    fn advance(&mut self, work: f64, enough: u64, budget: &Budget) {
        let Self { part, ring, .. } = *self;
        let bound =
            self.search_in_full(self.patience * work, enough, budget).unwrap_or_else(|| {
                self.anytime.advance(part, ring, &mut self.best, work, enough, budget)
            });
        let bound = bound.min(self.best.weight);
        // Patterns of even weight never change a solution's parity.
        let gains_one = (self.best.weight - bound) % 2 == 1
            && ring.is_binary()
            && part.rows.iter().all(|row| bits::count(&row.presses).is_multiple_of(2));
        self.lower_bound = self.lower_bound.max(bound + u64::from(gains_one));
    }
}
