//! Lookups in whole vectors, whose lanes may belong to different tables.
//!
//! [`Pattern::step`](super::Pattern::step) does the same for one lookup. Here a placement is two
//! numbers: its `set`, and the `rest`, which has the order below the distance.

use super::cohorts::{Cohorts, HIGH_SETS, LOW_CELLS, ZONE_BITS, ZoneFields};
use super::index::Index;
use super::orders::{BLOCK_BITS, INNER, INNER_TURNS, MOST_TILES, ROTATIONS, TURNS};
use crate::base::SharedSort;
use crate::base::lanes::Lanes;
use crate::tables::{Words, prefetch};

// The fields of a move, as their lowest bit and their width.
const FROM: (u32, u32) = (0, 5);
const TO: (u32, u32) = (5, 5);
/// Finds the zone of the blank afterwards.
const ZONE_SHIFT: (u32, u32) = (10, 6);
/// Which of the numbering's indexes the table has.
const INDEX: (u32, u32) = (16, 3);
const BLOCKS: (u32, u32) = (19, 9);
/// The field of an order that names its block.
const BLOCK: (u32, u32) = (BLOCK_BITS.ilog2(), u16::BITS - BLOCK_BITS.ilog2());

/// The indexes of a set's tables, end to end, so that one gather serves all.
pub(in crate::slide::prove) struct Numbering {
    /// The tiles of each index.
    tiles: Vec<usize>,
    low_ranks: Vec<u16>,
    /// These also count the entries of the indexes before.
    high_ranks: Vec<u32>,
    entries: Words,
    /// By index, block and rotation, with so many bits for the block.
    steps: Vec<u16>,
    block_bits: u32,
    turns: &'static [u8],
    zone_mask: u32,
}

impl Numbering {
    /// `None` if the system has no memory for it.
    pub(in crate::slide::prove) fn new<'a>(
        indexes: impl Iterator<Item = &'a Index>,
    ) -> Option<Self> {
        let mut indexes: Vec<&Index> = indexes.collect();
        indexes.shared_sort_by_key(|index| index.tiles);
        indexes.dedup_by_key(|index| index.tiles);
        let largest = indexes[indexes.len() - 1];
        let most_blocks = largest.orders.blocks.next_power_of_two();
        let (mut high_ranks, mut before) = (Vec::new(), 0);
        let mut entries =
            Words::zeroed(indexes.iter().map(|index| index.cohorts.entries.len()).sum())?;
        // A gather reads past its item, so each table of narrow items ends in a spare one.
        let mut steps = vec![0; indexes.len() * most_blocks * ROTATIONS + 1];
        for (index, steps) in indexes.iter().zip(steps.chunks_mut(most_blocks * ROTATIONS)) {
            let Cohorts { ranks, entries: own, .. } = &index.cohorts;
            high_ranks.extend(ranks.high.iter().map(|rank| before as u32 + rank));
            entries[before..][..own.len()].copy_from_slice(own);
            before += own.len();
            for rotation in 0..ROTATIONS {
                for (block, &step) in index.orders.steps_of(rotation).iter().enumerate() {
                    steps[block * ROTATIONS + rotation] = step;
                }
            }
        }
        Some(Self {
            tiles: indexes.iter().map(|index| index.tiles).collect(),
            low_ranks: [&largest.cohorts.ranks.low[..], &[0]].concat(),
            high_ranks,
            entries,
            steps,
            block_bits: most_blocks.ilog2(),
            turns: INNER_TURNS.as_flattened(),
            zone_mask: largest.cohorts.fields.mask as u32,
        })
    }

    /// Names the move of a tile between two cells, in a table of this `index`.
    pub(in crate::slide::prove) fn pack_move(&self, index: &Index, from: usize, to: usize) -> u32 {
        let Index { tiles, cohorts, orders } = index;
        let index = self.tiles.partition_point(|fewer| fewer < tiles);
        let zone_shift = ZoneFields::shift(cohorts.frame.size, from).into();
        [(FROM, from), (TO, to), (ZONE_SHIFT, zone_shift), (INDEX, index), (BLOCKS, orders.blocks)]
            .iter()
            .fold(0, |packed, &((lowest, _), value)| packed | (value as u32) << lowest)
    }

    /// Moves the tiles. Returns the new sets, their ranks, and the steps that the orders must take.
    #[inline(always)]
    pub(in crate::slide::prove) fn begin<L: Lanes>(&self, set: L, rest: L, moves: L) -> [L; 3] {
        let (one, index) = (L::splat(1), moves.field(INDEX));
        let (from, to) = (one << moves.field(FROM), one << moves.field(TO));
        let others = set ^ from;
        let rotation = (others & (from - one)).count_ones() * L::splat(MOST_TILES as u32)
            + (others & (to - one)).count_ones();
        let block = (index << L::splat(self.block_bits)) + rest.field(BLOCK);
        let step = L::gather(&self.steps, block * L::splat(ROTATIONS as u32) + rotation);
        let set = others | to;
        let high = index * L::splat(HIGH_SETS as u32) + (set >> L::splat(LOW_CELLS as u32));
        let rank = L::gather(&self.low_ranks, set.field((0, LOW_CELLS as u32)))
            + L::gather(&self.high_ranks, high);
        [set, rank, step]
    }

    /// Starts to fetch what [`Self::locate`] reads for a rank.
    #[inline(always)]
    pub(in crate::slide::prove) fn prefetch(&self, rank: u32) {
        prefetch(&self.entries, rank as usize);
    }

    /// Returns `rest` with the new orders, and the bytes of the tables that hold the entries.
    #[inline(always)]
    pub(in crate::slide::prove) fn locate<L: Lanes>(
        &self,
        rest: L,
        moves: L,
        rank: L,
        step: L,
    ) -> [L; 2] {
        let entry = L::gather_halves(&self.entries, rank);
        let turn = step.field((0, TURNS.ilog2())) << L::splat(BLOCK.0);
        let inner = L::gather(self.turns, turn | rest & L::splat(INNER.into()));
        let order = step & L::splat((!INNER).into()) | inner;
        let zone = L::shift_wide(entry, moves.field(ZONE_SHIFT)) & L::splat(self.zone_mask);
        let cohort = (entry[1] >> L::splat(ZONE_BITS as u32 - 32)) + zone;
        let first_byte = cohort * moves.field(BLOCKS) * L::splat(BLOCK_BITS as u32 / 8);
        [rest & L::splat(u32::MAX << u16::BITS) | order, first_byte + (order >> L::splat(3))]
    }

    /// Reads from those bytes how the distances change: by 1 or by -1. Returns the changes, and
    /// `rest` with them.
    #[inline(always)]
    pub(in crate::slide::prove) fn finish<L: Lanes>(rest: L, bytes: L) -> (L, L) {
        let (one, half) = (L::splat(1), L::splat(u16::BITS));
        let nearer = (bytes >> rest.field((0, 3)) ^ ((rest >> half) + one) >> one) & one;
        let change = one - nearer - nearer;
        (change, rest + (change << half))
    }
}
