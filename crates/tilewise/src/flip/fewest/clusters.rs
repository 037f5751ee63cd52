//! A lower bound for a two-state kernel that is too large to search in full.
//!
//! Some clusters of buttons see only a few of the kernel's dimensions between them: on a grid, the
//! presses round a patch fix those inside. The fewest presses in such a cluster can be found exactly,
//! and those of disjoint clusters add up to a bound.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::echelon::echelon;
use super::kernel::Part;
use super::search::Best;
use super::votes;
use crate::flip::bits;
use crate::flip::ring::Ring;
use crate::run::budget::Budget;

/// A cluster is drawn from at most so many buttons, the first of those that are left.
const WINDOW: usize = 4096;
/// The work of looking at one of them for one more dimension.
const LOOK_COST: f64 = 40.0;
/// The dimensions of a cluster that are worth trying.
const DIMENSIONS: [usize; 3] = [22, 26, 29];

/// The most dimensions of a cluster that `work` pays for, if any.
pub(super) fn affordable_dimensions(part: &Part, work: f64) -> Option<usize> {
    let cost = |dimensions: usize| {
        // A square patch has about this many buttons.
        let buttons = dimensions * dimensions / 8;
        let choosing = (dimensions * part.len.min(WINDOW)) as f64 * LOOK_COST;
        let each =
            choosing + votes::cost(buttons, dimensions) + (buttons * part.rows.len()) as f64 * 4.0;
        each * (part.len / buttons + 1) as f64
    };
    DIMENSIONS.into_iter().rfind(|&dimensions| cost(dimensions) <= work)
}

/// No solution has fewer presses. `presses` is any solution. The clusters that there is no time for
/// count as nothing.
pub(super) fn bound(part: &Part, presses: &[u64], dimensions: usize, budget: &Budget) -> u64 {
    let bytes = 32 * part.len + WINDOW * (64 + part.rows.len() / 4);
    let Some(_memory) = budget.reserve(bytes as u64 + votes::bytes(WINDOW, dimensions, 1)) else {
        return 0;
    };
    // A linear hash of each button's signature keeps its dependences. A false one costs only time.
    let (mut hashes, mut random) = (vec![0; part.len], ChaCha8Rng::seed_from_u64(0));
    for row in part.rows.iter().take_while(|_| !budget.expired()) {
        let hash = random.next_u64();
        Ring::BITS.support(&row.presses).for_each(|button| hashes[button] ^= hash);
    }
    let (mut waiting, mut window, mut bound) = (0..part.len, Vec::new(), 0);
    loop {
        window.extend(waiting.by_ref().take(WINDOW - window.len()));
        if window.is_empty() || budget.expired() {
            return bound;
        }
        let cluster = take_cluster(&mut window, &hashes, dimensions);
        bound += fewest(part, presses, &cluster, dimensions, budget).unwrap_or(0);
    }
}

/// Adds one dimension at a time: whichever brings the most buttons in, or else the earliest one.
fn take_cluster(window: &mut Vec<usize>, hashes: &[u64], dimensions: usize) -> Vec<usize> {
    // What the cluster's dimensions leave of each signature.
    let mut rests = Vec::from_iter(window.iter().map(|&button| hashes[button]));
    let mut counts = vec![0_u16; 16 * WINDOW];
    // Most rests are alone in their slot, and need no exact count.
    let slot =
        |rest: u64| (rest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize % (16 * WINDOW);
    for _ in 0..dimensions {
        let mut owners = BTreeMap::new();
        let open = || rests.iter().copied().filter(|&rest| rest != 0);
        open().for_each(|rest| counts[slot(rest)] += 1);
        for (nth, rest) in open().enumerate().filter(|&(_, rest)| counts[slot(rest)] > 1) {
            owners.entry(rest).or_insert((0, Reverse(nth))).0 += 1;
        }
        let shared =
            owners.into_iter().filter(|(_, rank)| rank.0 > 1).max_by_key(|&(_, rank)| rank);
        let chosen = shared.map(|(rest, _)| rest).or(open().next()).unwrap_or(0);
        open().for_each(|rest| counts[slot(rest)] = 0);
        let pivot = chosen & chosen.wrapping_neg();
        rests.iter_mut().for_each(|rest| *rest ^= if *rest & pivot == 0 { 0 } else { chosen });
    }
    let mut rests = rests.into_iter();
    window.extract_if(.., |_| rests.next() == Some(0)).collect()
}

/// The fewest presses that any solution has in a cluster.
fn fewest(
    part: &Part,
    presses: &[u64],
    cluster: &[usize],
    dimensions: usize,
    budget: &Budget,
) -> Option<u64> {
    let within = |whole: &[u64]| {
        let mut own = Ring::BITS.zeros(cluster.len());
        let pressed = cluster.iter().enumerate().filter(|&(_, &button)| bits::get(whole, button));
        pressed.for_each(|(nth, _)| bits::toggle(&mut own, nth));
        own
    };
    let patterns = part.rows.iter().map(|row| within(&row.presses)).collect();
    let rows = echelon(patterns, Ring::BITS, budget, |row| Ring::BITS.support(row).next())?;
    let (patterns, start) =
        (Vec::from_iter(rows.iter().map(|row| &row.presses[..])), within(presses));
    let mut best = Best { weight: bits::count(&start), presses: start.clone() };
    let is_small = patterns.len() <= dimensions;
    (is_small && votes::search(&patterns, &start, &mut best, 1, budget)).then_some(best.weight)
}
