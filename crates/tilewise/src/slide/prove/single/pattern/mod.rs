//! Pattern databases: the fewest moves of a few tiles that bring those tiles and the blank home.
//!
//! Other tiles move for free, so tables of disjoint patterns add up to a lower bound. An entry
//! is a [cohort](cohorts) and an [order](orders) of the tiles. Moving one of them changes the
//! distance by exactly one, so the table keeps only the distance's second bit: that tells up from
//! down, and one walk downhill values the start.

mod build;
mod cohorts;
mod index;
mod numbering;
mod orders;
mod shuffle;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

pub(super) use build::Graph;
pub(super) use index::{Index, cost};
pub(super) use numbering::Numbering;
pub(super) use orders::MOST_TILES;

use super::frame::{Frame, cells_of, mask_of};
use crate::run::budget::Budget;
use crate::slide::position::Position;
use crate::slide::prove::store::Stored;
use crate::tables::{Words, prefetch};

const NEIGHBOURS_AT_ONCE: usize = 4;

/// What a table gives the distance to: its tiles in order on their homes, and the blank in the zone
/// of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Goal {
    pub(super) blank: usize,
    pub(super) homes: u32,
}

impl Goal {
    /// The table that serves a pattern. It is the same for all of the pattern's mirror images.
    pub(super) fn of(frame: &Frame, homes: u32, blank_home: usize) -> Self {
        let zone = frame.zone(homes, blank_home);
        let images = frame.symmetries().map(|symmetry| Self {
            blank: frame.image(symmetry, zone).trailing_zeros() as usize,
            homes: frame.image(symmetry, homes),
        });
        images.min().expect("leaving a board as it is counts as a symmetry")
    }

    pub(super) fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

/// The table of one pattern.
pub(super) struct Pattern {
    index: Arc<Index>,
    goal: Goal,
    bits: Words,
}

/// Where a pattern's tiles stand, and how far that is from their goal.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
pub(super) struct Placement {
    set: u32,
    order: u16,
    pub(super) distance: u16,
}

impl Stored for Pattern {
    fn words(&self) -> &[u64] {
        &self.bits
    }
}

impl Pattern {
    /// Wraps `bits` that [`Stored::words`] gave for the same `goal`.
    pub(super) fn new(index: Arc<Index>, goal: Goal, bits: Words) -> Self {
        Self { index, goal, bits }
    }

    pub(super) fn build(
        index: Arc<Index>,
        graph: &Graph,
        goal: Goal,
        budget: &Budget,
        progress: impl Fn(f32),
    ) -> Option<Self> {
        let bits = build::distances(&index, graph, (goal.homes, goal.blank), budget, progress)?;
        Some(Self::new(index, goal, bits))
    }

    pub(super) fn index(&self) -> &Index {
        &self.index
    }

    pub(super) fn goal(&self) -> Goal {
        self.goal
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.bits)
    }

    /// Finds the pattern in a solvable position, and walks downhill to learn its distance.
    pub(super) fn place(&self, position: &Position) -> Placement {
        let Goal { homes, blank } = self.goal;
        let own = || position.tiles().filter(|&(_, home)| homes >> home & 1 == 1);
        let name = |home: usize| (homes & ((1 << home) - 1)).count_ones() as u8;
        let order: Vec<u8> = own().map(|(_, home)| name(home)).collect();
        let start = Placement {
            set: mask_of(own().map(|(cell, _)| cell)),
            order: orders::index(&order),
            distance: 0,
        };

        let cohorts = &self.index.cohorts;
        let goal_order = orders::index(&Vec::from_iter(0..cells_of(homes).count() as u8));
        let goal = (cohorts.find(homes, blank), goal_order);
        let (mut at, mut blank) = (start, position.blank);
        let mut residue =
            2 * self.bit(self.address(at, blank), at) + cohorts.frame.parity(at.set ^ homes) as u16;
        let (mut distance, mut neighbours) = (0, Vec::with_capacity(NEIGHBOURS_AT_ONCE));
        while (cohorts.find(at.set, blank), at.order) != goal {
            residue = (residue + 3) % 4;
            // A few neighbours are fetched together, since each look waits for memory.
            let mut moves = cohorts.moves(at.set, cohorts.frame.zone(at.set, blank));
            (at, blank, _) = loop {
                neighbours.clear();
                neighbours.extend(moves.by_ref().take(NEIGHBOURS_AT_ONCE).map(|(from, to)| {
                    let next = self.moved(at, from, to);
                    (next, from, self.address(next, from))
                }));
                assert!(!neighbours.is_empty(), "every entry but the goal has a nearer neighbour");
                neighbours.iter().for_each(|&(_, _, address)| prefetch(self.bytes(), address));
                let is_nearer = |&&(next, _, address): &&_| self.bit(address, next) == residue / 2;
                if let Some(&nearer) = neighbours.iter().find(is_nearer) {
                    break nearer;
                }
            };
            distance += 1;
        }
        Placement { distance, ..start }
    }

    /// Moves a tile into the blank's cell, which changes the distance by 1 or by -1.
    #[inline]
    pub(super) fn step(&self, at: Placement, from: usize, to: usize) -> Placement {
        let moved = self.moved(at, from, to);
        let nearer = (self.bit(self.address(moved, from), moved) ^ (at.distance + 1) >> 1) & 1;
        Placement { distance: at.distance + 1 - 2 * nearer, ..moved }
    }

    #[inline]
    fn moved(&self, at: Placement, from: usize, to: usize) -> Placement {
        let (set, rotation) = cohorts::after_move(at.set, from, to);
        Placement { set, order: self.index.orders.after(at.order, rotation), ..at }
    }

    #[inline]
    fn address(&self, at: Placement, blank: usize) -> usize {
        let Index { cohorts, orders, .. } = &*self.index;
        cohorts.find(at.set, blank) * orders.blocks * 16 + usize::from(at.order / 8)
    }

    #[inline]
    fn bit(&self, address: usize, at: Placement) -> u16 {
        (u32::from(self.bytes()[address]) >> (at.order % 8) & 1) as u16
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;
    use crate::base::Size;
    use crate::run::Effort;
    use crate::slide::Direction;

    /// Plain search over boards whose other tiles are all alike and move for free.
    fn true_distances(size: Size, homes: u32, blank_home: usize) -> Vec<(Position, u16)> {
        let key = |position: &Position| {
            let own = position.tiles().filter(|&(_, home)| homes >> home & 1 == 1);
            (own.collect::<Vec<_>>(), position.blank)
        };
        let mut known = HashMap::new();
        let mut queue = VecDeque::from([(Position::solved(size, blank_home), 0)]);
        while let Some((position, distance)) = queue.pop_front() {
            if known.contains_key(&key(&position)) {
                continue;
            }
            for direction in Direction::ALL {
                let mut next = position.clone();
                match next.slide(direction).then(|| homes >> next.homes[position.blank] & 1) {
                    Some(1) => queue.push_back((next, distance + 1)),
                    Some(_) => queue.push_front((next, distance)),
                    None => {}
                }
            }
            known.insert(key(&position), (position, distance));
        }
        known.into_values().collect()
    }

    #[test]
    fn every_entry_is_the_true_distance() {
        let cases = [
            (4, 4, 0b1_0110_u32, 0),
            (5, 5, 0b110_0000, 12),
            (3, 3, 0b1_1011_0101, 1),
            (4, 2, 0b1111_1011, 2),
        ];
        for (rows, columns, homes, blank_home) in cases {
            let size = Size::new(rows, columns);
            let index = Arc::new(Index::new(size, homes.count_ones() as usize));
            let graph = Graph::new(&index, 2);
            let build = |budget: &Budget| {
                Pattern::build(index, &graph, Goal { homes, blank: blank_home }, budget, |_| ())
            };
            let pattern = Budget::alone(&Effort::default().with_optimal(true), build).unwrap();
            for (position, distance) in true_distances(size, homes, blank_home) {
                assert_eq!(pattern.place(&position).distance, distance, "{position:?}");
            }
        }
    }
}
