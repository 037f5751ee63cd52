//! Visits every solution that has few presses at an echelon form's pivots.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::echelon::Row;
use super::search::{Best, SLICE};
use crate::flip::ring::Ring;
use crate::run::budget::Budget;
use crate::run::{Stage, parallel};

/// The work of scoring one solution.
pub(super) fn node_cost(best: &Best) -> f64 {
    best.presses.len() as f64 + 40.0
}

/// How many solutions [`search`] visits for each limit up to `most`.
pub(super) fn counts(rows: &[Row], most: usize, ring: Ring) -> Vec<f64> {
    let mut counts = vec![1.0_f64; most + 1];
    for row in rows {
        for limit in (0..=most).rev() {
            let costs =
                (1..row.order(ring)).map(|times| usize::from(times) * usize::from(row.step));
            let more: f64 = costs.map_while(|cost| Some(counts[limit.checked_sub(cost)?])).sum();
            counts[limit] += more;
        }
    }
    counts
}

/// Improves `best` by every solution with at most `limit` presses at the pivots. Returns whether
/// there was time for them all.
pub(super) fn search(
    rows: &[Row],
    ring: Ring,
    limit: u64,
    best: &mut Best,
    threads: usize,
    budget: &Budget,
) -> bool {
    let mut root = best.presses.clone();
    rows.iter().for_each(|row| row.reduce(&mut root, ring));
    best.offer(&root, ring.weight(&root));
    let partial: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].step > 1).collect();
    let tickets = AtomicU64::new(0);
    let walks = parallel::run(threads, |_| {
        let mut walk = Walk {
            rows,
            partial: &partial,
            ring,
            budget,
            best: best.clone(),
            spare: Vec::new(),
            tickets: (threads > 1).then_some(&tickets),
            ticket: tickets.fetch_add(1, Relaxed),
            branches: 0,
            nodes: 0,
        };
        let finished = walk.visit(&root, 0, limit, 0);
        budget.count_nodes(walk.nodes);
        (finished, walk.best)
    });
    walks.iter().for_each(|(_, found)| best.offer(&found.presses, found.weight));
    walks.iter().all(|&(finished, _)| finished)
}

struct Walk<'a> {
    rows: &'a [Row],
    /// The rows whose pivots other rows disturb.
    partial: &'a [usize],
    ring: Ring,
    budget: &'a Budget<'a>,
    best: Best,
    spare: Vec<Vec<u64>>,
    /// Every thread counts the branches two rows deep, and enters those whose number it drew.
    tickets: Option<&'a AtomicU64>,
    ticket: u64,
    branches: u64,
    nodes: u64,
}

impl Walk<'_> {
    /// Adds to `parent` each multiple of each row from `first` on that costs at most `limit`.
    fn visit(&mut self, parent: &[u64], first: usize, limit: u64, depth: usize) -> bool {
        let (ring, rows) = (self.ring, self.rows);
        let mut child = self.spare.pop().unwrap_or_else(|| parent.to_vec());
        for (index, row) in rows.iter().enumerate().skip(first) {
            child.copy_from_slice(parent);
            let costs = (1..row.order(ring)).map(|times| u64::from(times) * u64::from(row.step));
            for left in costs.map_while(|cost| limit.checked_sub(cost)) {
                ring.add_multiple(&mut child, &row.presses, 1);
                if depth == 1 && !self.claim() {
                    continue;
                }
                for &later in self.partial.iter().filter(|&&later| later > index) {
                    rows[later].reduce(&mut child, ring);
                }
                self.best.offer(&child, ring.weight(&child));
                let deeper = left > 0 && index + 1 < rows.len();
                if self.out_of_time() || deeper && !self.visit(&child, index + 1, left, depth + 1) {
                    return false;
                }
            }
        }
        self.spare.push(child);
        true
    }

    fn claim(&mut self) -> bool {
        let Some(tickets) = self.tickets else { return true };
        if self.ticket < self.branches {
            self.ticket = tickets.fetch_add(1, Relaxed);
        }
        self.branches += 1;
        self.ticket == self.branches - 1
    }

    fn out_of_time(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes as f64 * node_cost(&self.best) < SLICE {
            return false;
        }
        self.budget.count_nodes(std::mem::take(&mut self.nodes));
        self.budget.report(Stage::Searching, None);
        self.budget.expired()
    }
}
