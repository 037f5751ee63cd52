//! Pattern databases: the fewest moves of a few tiles that bring those tiles and the blank home.
//!
//! Other tiles move for free, so tables of disjoint patterns add up to a lower bound. An entry
//! is a [cohort](cohorts) and an [order](orders) of the tiles. Moving one of them changes the
//! distance by exactly one, so the table keeps only the distance's second bit: that tells up from
//! down, and one walk downhill values the start.

mod build;
mod cohorts;
mod index;
mod orders;
mod shuffle;

use std::sync::Arc;

pub(super) use build::Graph;
use cohorts::{Ranks, ZoneFields};
pub(super) use index::{Index, cost};
pub(super) use orders::MOST_TILES;

use super::frame::{cells_of, mask_of};
use crate::base::Size;
use crate::run::budget::Budget;
use crate::slide::position::Position;
use crate::slide::prove::store::Stored;
use crate::tables::{Words, prefetch};

const NEIGHBOURS_AT_ONCE: usize = 4;

/// The table of one pattern.
pub(super) struct Pattern {
    index: Arc<Index>,
    homes: u32,
    blank_home: usize,
    bits: Words,
}

/// Where a pattern's tiles stand, and how far that is from their goal.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Placement {
    pub(super) set: u32,
    order: u16,
    pub(super) distance: u16,
}

impl Placement {
    pub(super) const NONE: Self = Self { set: 0, order: 0, distance: 0 };
}

/// A move of a tile between two cells.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Edge {
    pub(super) from: u8,
    to: u8,
    /// Finds the zone of the blank afterwards.
    pub(super) zone_shift: u8,
}

impl Edge {
    pub(super) fn new(size: Size, from: usize, to: usize) -> Self {
        Self { from: from as u8, to: to as u8, zone_shift: ZoneFields::shift(size, from) }
    }
}

/// What [`Lookup::begin`] needs of every table, to be fetched once outside a loop.
#[inline]
pub(super) fn turns() -> &'static orders::Turns {
    &orders::INNER_TURNS
}

impl Stored for Pattern {
    fn words(&self) -> &[u64] {
        &self.bits
    }
}

impl Pattern {
    /// Wraps `bits` that [`Stored::words`] gave for the same `homes` and `blank_home`.
    pub(super) fn new(index: Arc<Index>, homes: u32, blank_home: usize, bits: Words) -> Self {
        Self { index, homes, blank_home, bits }
    }

    pub(super) fn build(
        index: Arc<Index>,
        graph: &Graph,
        (homes, blank_home): (u32, usize),
        budget: &Budget,
        progress: impl Fn(f32),
    ) -> Option<Self> {
        let bits = build::distances(&index, graph, (homes, blank_home), budget, progress)?;
        Some(Self::new(index, homes, blank_home, bits))
    }

    pub(super) fn homes(&self) -> u32 {
        self.homes
    }

    pub(super) fn lookup(&self) -> Lookup<'_> {
        let Index { cohorts, orders, .. } = &*self.index;
        Lookup {
            ranks: &cohorts.ranks,
            entries: &cohorts.entries,
            zone_mask: cohorts.fields.mask as u32,
            steps: &orders.steps_by_block,
            cohort_bytes: orders.blocks as u32 * 16,
            bits: bytemuck::cast_slice(&self.bits),
        }
    }

    /// Finds the pattern in a solvable position, and walks downhill to learn its distance.
    pub(super) fn place(&self, position: &Position) -> Placement {
        let own = || position.tiles().filter(|&(_, home)| self.homes >> home & 1 == 1);
        let name = |home: usize| (self.homes & ((1 << home) - 1)).count_ones() as u8;
        let order: Vec<u8> = own().map(|(_, home)| name(home)).collect();
        let start = Placement {
            set: mask_of(own().map(|(cell, _)| cell)),
            order: orders::index(&order),
            distance: 0,
        };

        let (cohorts, lookup) = (&self.index.cohorts, self.lookup());
        let goal_order = orders::index(&Vec::from_iter(0..cells_of(self.homes).count() as u8));
        let goal = (cohorts.find(self.homes, self.blank_home), goal_order);
        let address = |at: Placement, blank| lookup.address(cohorts.find(at.set, blank), at);
        let (mut at, mut blank) = (start, position.blank);
        let mut residue = 2 * lookup.bit(address(at, blank), at)
            + cohorts.frame.parity(at.set ^ self.homes) as u16;
        let (mut distance, mut neighbours) = (0, Vec::with_capacity(NEIGHBOURS_AT_ONCE));
        while (cohorts.find(at.set, blank), at.order) != goal {
            residue = (residue + 3) % 4;
            // A few neighbours are fetched together, since each look waits for memory.
            let mut moves = cohorts.moves(at.set, cohorts.frame.zone(at.set, blank));
            (at, blank, _) = loop {
                neighbours.clear();
                neighbours.extend(moves.by_ref().take(NEIGHBOURS_AT_ONCE).map(|(from, to)| {
                    let next = lookup.moved(at, from, to, turns());
                    (next, from, address(next, from))
                }));
                assert!(!neighbours.is_empty(), "every entry but the goal has a nearer neighbour");
                neighbours.iter().for_each(|&(_, _, address)| prefetch(lookup.bits, address));
                let is_nearer =
                    |&&(next, _, address): &&_| lookup.bit(address, next) == residue / 2;
                if let Some(&nearer) = neighbours.iter().find(is_nearer) {
                    break nearer;
                }
            };
            distance += 1;
        }
        Placement { distance, ..start }
    }
}

/// A table laid open for the search. A lookup takes three steps, and each of the first two
/// starts to fetch what the next one reads.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lookup<'a> {
    ranks: &'a Ranks,
    entries: &'a [u64],
    steps: &'a orders::StepsByBlock,
    bits: &'a [u8],
    zone_mask: u32,
    cohort_bytes: u32,
}

impl Lookup<'_> {
    #[inline(always)]
    fn moved(&self, at: Placement, from: usize, to: usize, turns: &orders::Turns) -> Placement {
        let (set, rotation) = cohorts::after_move(at.set, from, to);
        let step = self.steps[orders::split(at.order).0][rotation % orders::ROTATIONS];
        let inner = turns[orders::split(step).1][usize::from(at.order & orders::INNER)];
        Placement { set, order: step & !orders::INNER | u16::from(inner), ..at }
    }

    #[inline(always)]
    fn address(&self, cohort: usize, at: Placement) -> usize {
        cohort * self.cohort_bytes as usize + usize::from(at.order / 8)
    }

    #[inline(always)]
    fn bit(&self, address: usize, at: Placement) -> u16 {
        (u32::from(self.bits[address]) >> (at.order % 8) & 1) as u16
    }

    /// Moves a tile, leaving the distance as it was, and returns the new set's rank.
    #[inline(always)]
    pub(super) fn begin(
        &self,
        at: Placement,
        edge: Edge,
        turns: &orders::Turns,
    ) -> (Placement, usize) {
        let moved = self.moved(at, edge.from.into(), edge.to.into(), turns);
        let rank = self.ranks.of(moved.set);
        prefetch(self.entries, rank);
        (moved, rank)
    }

    /// Turns the rank into the entry's address.
    #[inline(always)]
    pub(super) fn locate(&self, moved: Placement, rank: usize, zone_shift: u8) -> usize {
        let cohort = cohorts::cohort(self.entries[rank], zone_shift, self.zone_mask.into());
        let address = self.address(cohort, moved);
        prefetch(self.bits, address);
        address
    }

    /// How the move changed the distance: by 1 or by -1.
    #[inline(always)]
    pub(super) fn change(&self, moved: Placement, address: usize) -> i16 {
        let nearer = (self.bit(address, moved) ^ (moved.distance + 1) >> 1) & 1;
        1 - 2 * nearer as i16
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;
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
                Pattern::build(index, &graph, (homes, blank_home), budget, |_| ())
            };
            let pattern = Budget::alone(&Effort::default().with_optimal(true), build).unwrap();
            for (position, distance) in true_distances(size, homes, blank_home) {
                assert_eq!(pattern.place(&position).distance, distance, "{position:?}");
            }
        }
    }
}
