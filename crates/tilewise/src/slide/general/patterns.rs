//! A pattern database over some of a board's colours, by breadth-first search from the goal.

use super::space::{NOWHERE, Space, binomial};
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

pub(super) const MOST_PIECES: usize = 16;
/// The entry of a pattern that no moves bring home.
pub(super) const UNREACHED: u8 = u8::MAX;
/// An entry, and the most room that it takes in the search's lists.
const BYTES_WHILE_BUILT: u64 = 6;

type State = [u8; MOST_PIECES];

/// Which moves a pattern's distance counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    /// Those of its own tiles, so that the distances of disjoint patterns add up.
    Own,
    All,
}

pub(super) struct Pattern {
    /// For each piece, its place in a state of the whole board, and what each cell adds to an
    /// entry's number. A group's cells are ranked in the combinatorial number system.
    weights: Vec<(usize, [u32; 256])>,
    distances: Vec<u8>,
    _memory: Reservation,
}

/// The size of the table for these groups. Entries in which two pieces share a cell are unused.
pub(super) fn entries(space: &Space, groups: &[usize]) -> f64 {
    groups.iter().map(|&group| space.placements(group)).product()
}

impl Pattern {
    /// `None` if the time or the memory runs out. There must be fewer than 2^32 entries.
    pub(super) fn build(
        whole: &Space,
        groups: &[usize],
        counted: Counted,
        budget: &Budget,
    ) -> Option<Self> {
        let (space, len) = (whole.pattern(groups), entries(whole, groups) as u64);
        let listed = |&group: &usize| whole.placements(group) as u64 * MOST_PIECES as u64;
        let lists: u64 = groups.iter().map(listed).sum();
        let mut memory = budget.reserve(len * BYTES_WHILE_BUILT + lists)?;
        let (mut weights, mut stride, mut placements) = (Vec::new(), 1, Vec::new());
        for pieces in groups.iter().map(|&group| whole.groups[group].pieces.clone()) {
            let all = subsets(space.cells.len(), pieces.len());
            for (piece, nth) in pieces.clone().zip(1..) {
                let weight = |cell| (binomial(cell, nth) as u32).wrapping_mul(stride);
                weights.push((piece, std::array::from_fn(weight)));
            }
            stride *= all.len() as u32;
            placements.push((pieces.len(), all));
        }
        let rank = |state: &State| -> u32 {
            weights.iter().zip(state).map(|((_, weights), &cell)| weights[usize::from(cell)]).sum()
        };
        let unrank = |mut entry: u32| {
            let (mut state, mut at) = ([NOWHERE; 2 * MOST_PIECES], 0);
            for (pieces, all) in &placements {
                state[at..][..MOST_PIECES]
                    .copy_from_slice(&all[(entry % all.len() as u32) as usize]);
                (entry, at) = (entry / all.len() as u32, at + pieces);
            }
            std::array::from_fn(|piece| state[piece])
        };

        let mut distances = vec![UNREACHED; len as usize];
        let (mut level, mut next, mut distance) = (Vec::new(), Vec::new(), 0);
        space.goals(|state| level.push(rank(state)));
        level.iter().for_each(|&entry| distances[entry as usize] = 0);
        let mut done = 0_u32;
        while !level.is_empty() {
            while let Some(entry) = level.pop() {
                done = done.wrapping_add(1);
                if done.is_multiple_of(1 << 14) && budget.expired() {
                    return None;
                } else if distances[entry as usize] != distance {
                    continue;
                }
                space.moves(&unrank(entry), |state: &State, push| {
                    // The largest distance stands for all greater ones.
                    let costs =
                        (push.is_listed || counted == Counted::All) && distance + 1 < UNREACHED;
                    let (entry, reached) = (rank(state), distance + u8::from(costs));
                    if reached < distances[entry as usize] {
                        distances[entry as usize] = reached;
                        (if costs { &mut next } else { &mut level }).push(entry);
                    }
                });
            }
            std::mem::swap(&mut level, &mut next);
            distance += 1;
        }
        memory.shrink_to(len);
        Some(Self { weights, distances, _memory: memory })
    }

    /// The distance for a state of the whole board.
    #[inline(always)]
    pub(super) fn distance<const N: usize>(&self, state: &[u8; N]) -> u8 {
        let weight =
            |(piece, weights): &(usize, [u32; 256])| weights[usize::from(state[piece % N])];
        self.distances[self.weights.iter().map(weight).sum::<u32>() as usize]
    }
}

/// Every set of so many `pieces` among so many `cells`, in the order of their ranks.
fn subsets(cells: usize, pieces: usize) -> Vec<State> {
    let mut set: State = std::array::from_fn(|at| if at < pieces { at as u8 } else { NOWHERE });
    let mut all = Vec::with_capacity(binomial(cells, pieces) as usize);
    loop {
        all.push(set);
        let limit = |at: usize| if at + 1 < pieces { set[at + 1] } else { cells as u8 };
        let Some(at) = (0..pieces).find(|&at| set[at] + 1 < limit(at)) else { return all };
        set[at] += 1;
        (0..at).for_each(|lower| set[lower] = lower as u8);
    }
}
