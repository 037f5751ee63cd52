//! Visits every solution that has few presses at an echelon form's pivots.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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
    let (start, in_time) = (&*best, AtomicBool::new(true));
    let walk = || Walk {
        rows,
        partial: &partial,
        ring,
        budget,
        best: start.clone(),
        spare: Vec::new(),
        nodes: 0,
    };
    let paths = paths(rows, ring, limit, threads).take_while(|_| in_time.load(Relaxed));
    let walks = parallel::fold(threads, paths, walk, |walk, path| {
        if !walk.follow(&root, path, limit) {
            in_time.store(false, Relaxed);
        }
    });
    for walk in walks {
        budget.count_nodes(walk.nodes);
        best.offer(&walk.best.presses, walk.best.weight);
    }
    in_time.into_inner()
}

/// Up to two rows, each with how often it is added.
type Path = [Option<(usize, u8)>; 2];

/// The tasks: the whole tree for one thread, else each node one row deep and each branch two deep.
fn paths(rows: &[Row], ring: Ring, limit: u64, threads: usize) -> impl Iterator<Item = Path> {
    let steps = move |first: usize, limit: u64| {
        (first..rows.len()).flat_map(move |index| {
            let (row, step) = (&rows[index], u64::from(rows[index].step));
            let left = move |times| Some(((index, times as u8), limit.checked_sub(times * step)?));
            (1..u64::from(row.order(ring))).map_while(left)
        })
    };
    let shared = steps(0, if threads > 1 { limit } else { 0 }).flat_map(move |(first, left)| {
        let seconds = steps(first.0 + 1, left).map(|(second, _)| Some(second));
        [None].into_iter().chain(seconds).map(move |second| [Some(first), second])
    });
    (threads <= 1).then_some([None; 2]).into_iter().chain(shared)
}

struct Walk<'a> {
    rows: &'a [Row],
    /// The rows whose pivots other rows disturb.
    partial: &'a [usize],
    ring: Ring,
    budget: &'a Budget<'a>,
    best: Best,
    spare: Vec<Vec<u64>>,
    nodes: u64,
}

impl Walk<'_> {
    /// Does one of the [`paths`].
    fn follow(&mut self, root: &[u64], path: Path, mut limit: u64) -> bool {
        let (mut node, mut next) = (root.to_vec(), 0);
        for (index, times) in path.into_iter().flatten() {
            self.add(&mut node, index, times);
            (next, limit) = (index + 1, limit - u64::from(times * self.rows[index].step));
        }
        if next > 0 && !self.score(&node) {
            return false;
        }
        matches!(path, [Some(_), None]) || limit == 0 || self.visit(&node, next, limit)
    }

    /// Adds to `parent` each multiple of each row from `first` on that costs at most `limit`.
    fn visit(&mut self, parent: &[u64], first: usize, limit: u64) -> bool {
        let (ring, rows) = (self.ring, self.rows);
        let mut child = self.spare.pop().unwrap_or_else(|| parent.to_vec());
        for (index, row) in rows.iter().enumerate().skip(first) {
            child.copy_from_slice(parent);
            let costs = (1..row.order(ring)).map(|times| u64::from(times) * u64::from(row.step));
            for left in costs.map_while(|cost| limit.checked_sub(cost)) {
                self.add(&mut child, index, 1);
                let deeper = left > 0 && index + 1 < rows.len();
                if !self.score(&child) || deeper && !self.visit(&child, index + 1, left) {
                    return false;
                }
            }
        }
        self.spare.push(child);
        true
    }

    #[inline(always)]
    fn add(&self, node: &mut [u64], index: usize, times: u8) {
        self.ring.add_multiple(node, &self.rows[index].presses, times);
        for &later in self.partial.iter().filter(|&&later| later > index) {
            self.rows[later].reduce(node, self.ring);
        }
    }

    /// Returns whether there is time for more.
    #[inline(always)]
    fn score(&mut self, node: &[u64]) -> bool {
        self.best.offer(node, self.ring.weight(node));
        self.nodes += 1;
        if self.nodes as f64 * node_cost(&self.best) < SLICE {
            return true;
        }
        self.budget.count_nodes(std::mem::take(&mut self.nodes));
        self.budget.report(Stage::Searching, None);
        !self.budget.expired()
    }
}
