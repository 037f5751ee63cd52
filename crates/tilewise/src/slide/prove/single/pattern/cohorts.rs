//! Numbers the cohorts of a pattern: the set of cells that its tiles fill, and the *zone* of
//! free cells that holds the blank.

use super::orders;
use crate::base::Size;
use crate::slide::prove::single::frame::{Frame, MOST_CELLS, cells_of};

/// An entry holds a set's first cohort above this bit, and its zones below.
pub(super) const ZONE_BITS: usize = 40;
pub(super) const LOW_CELLS: usize = 13;
pub(super) const HIGH_SETS: usize = 1 << (MOST_CELLS - LOW_CELLS);
const SAMPLE_SETS: u64 = 128;

/// The cohorts of one number of tiles on one frame. Those of even parity come first.
pub(super) struct Cohorts {
    pub(super) frame: Frame,
    pub(super) ranks: Box<Ranks>,
    pub(super) entries: Vec<u64>,
    pub(super) fields: ZoneFields,
    /// How many there are of each parity.
    pub(super) counts: [usize; 2],
}

/// A set's rank is the sum of `cell choose n` over its n-th cells, taken in two parts.
pub(super) struct Ranks {
    pub(super) low: [u16; 1 << LOW_CELLS],
    pub(super) high: [u32; HIGH_SETS],
}

impl Ranks {
    fn new(cells: usize, tiles: usize) -> Box<Self> {
        let mut ranks = Box::new(Self { low: [0; _], high: [0; _] });
        let ways: Vec<Vec<u32>> =
            (0..cells).map(|n| (0..=tiles).map(|k| choose(n, k) as u32).collect()).collect();
        let part = |set: u32, before: usize| -> u32 {
            cells_of(set).zip(before + 1..=tiles).map(|(cell, nth)| ways[cell][nth]).sum()
        };
        for set in 0..1 << cells.min(LOW_CELLS) {
            ranks.low[set as usize] = part(set, 0) as u16;
        }
        for set in 0..1_u32 << cells.saturating_sub(LOW_CELLS) {
            ranks.high[set as usize] =
                part(set << LOW_CELLS, tiles.saturating_sub(set.count_ones() as usize));
        }
        ranks
    }

    #[inline(always)]
    fn of(&self, set: u32) -> usize {
        let set = set as usize;
        usize::from(self.low[set % self.low.len()])
            + self.high[(set >> LOW_CELLS) % self.high.len()] as usize
    }
}

/// Where an entry tells the zone of each cell. Two cells that touch are in one zone if both are
/// free, so the dominoes along a snaking path share a field each.
pub(super) struct ZoneFields {
    shifts: Vec<u8>,
    pub(super) mask: u64,
}

impl ZoneFields {
    fn new(size: Size) -> Self {
        Self {
            shifts: (0..size.cells()).map(|cell| Self::shift(size, cell)).collect(),
            mask: (1 << Self::width(size)) - 1,
        }
    }

    fn width(size: Size) -> usize {
        (ZONE_BITS / size.cells().div_ceil(2)).min(4)
    }

    pub(super) fn shift(size: Size, cell: usize) -> u8 {
        let (row, column) = size.locate(cell);
        let along =
            row * size.columns + if row % 2 == 0 { column } else { size.columns - 1 - column };
        (along / 2 * Self::width(size)) as u8
    }
}

impl Cohorts {
    pub(super) fn new(frame: Frame, tiles: usize) -> Self {
        let cells = frame.size.cells();
        let fields = ZoneFields::new(frame.size);
        let mut counts = [0; 2];
        let mut describe = |set: u32| {
            let count = &mut counts[frame.parity(set)];
            let mut entry = (*count as u64) << ZONE_BITS;
            for (number, zone) in (0..).zip(zones(&frame, set)) {
                assert!(number <= fields.mask, "too many zones for {tiles} tiles");
                if number > 0 {
                    cells_of(zone).for_each(|cell| entry |= number << fields.shifts[cell]);
                }
                *count += 1;
            }
            entry
        };
        let mut entries: Vec<u64> = sets(cells, tiles).map(&mut describe).collect();
        for (entry, set) in entries.iter_mut().zip(sets(cells, tiles)) {
            *entry += ((frame.parity(set) * counts[0]) as u64) << ZONE_BITS;
        }
        Self { frame, ranks: Ranks::new(cells, tiles), entries, fields, counts }
    }

    pub(super) fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    #[inline]
    pub(super) fn find(&self, set: u32, blank: usize) -> usize {
        let entry = self.entries[self.ranks.of(set)];
        ((entry >> ZONE_BITS) + (entry >> self.fields.shifts[blank] & self.fields.mask)) as usize
    }

    /// Each way that one of the tiles in `set` can move into `zone`, as its two cells.
    #[inline]
    pub(super) fn moves(&self, set: u32, zone: u32) -> impl Iterator<Item = (usize, usize)> {
        let targets = move |from: usize| cells_of(self.frame.beside(1 << from) & zone);
        cells_of(set).flat_map(move |from| targets(from).map(move |to| (from, to)))
    }
}

/// The set after a tile moves between two cells, and the rotation of the tiles' order.
#[inline(always)]
pub(super) fn after_move(set: u32, from: usize, to: usize) -> (u32, usize) {
    let (from, to) = (from % 32, to % 32);
    let others = set ^ 1 << from;
    let slot = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
    (others | 1 << to, orders::rotation(slot(from), slot(to)))
}

/// Every set of `tiles` cells, by rising rank.
pub(super) fn sets(cells: usize, tiles: usize) -> impl Iterator<Item = u32> {
    let next = move |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
            .filter(|set| set >> cells == 0)
    };
    std::iter::successors(Some((1 << tiles) - 1), next)
}

pub(super) fn zones(frame: &Frame, set: u32) -> impl Iterator<Item = u32> {
    let mut free = frame.all & !set;
    std::iter::from_fn(move || {
        let zone = frame.zone(set, cells_of(free).next()?);
        free &= !zone;
        Some(zone)
    })
}

pub(super) fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) as u64 / (taken as u64 + 1))
}

/// How many cohorts there are, to within a tenth, from sets of evenly spread ranks.
pub(super) fn estimate(size: Size, tiles: usize) -> u64 {
    let (frame, sets) = (Frame::new(size), choose(size.cells(), tiles));
    let ways: Vec<Vec<u64>> =
        (0..size.cells()).map(|n| (0..=tiles).map(|k| choose(n, k)).collect()).collect();
    let set_of_rank = |mut rank: u64| {
        (0..size.cells()).rev().fold(0_u32, |set, cell| {
            let without = ways[cell][tiles - set.count_ones() as usize];
            let taken = rank >= without;
            rank -= if taken { without } else { 0 };
            set | u32::from(taken) << cell
        })
    };
    let sample = (0..SAMPLE_SETS).map(|nth| set_of_rank((2 * nth + 1) * sets / (2 * SAMPLE_SETS)));
    sample.map(|set| zones(&frame, set).count() as u64).sum::<u64>() * sets / SAMPLE_SETS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cohort_has_its_own_number_and_the_estimate_is_close() {
        for (rows, columns, tiles) in
            [(2, 2, 3), (3, 3, 8), (4, 4, 8), (6, 3, 8), (12, 2, 5), (5, 5, 4)]
        {
            let size = Size::new(rows, columns);
            let cohorts = Cohorts::new(Frame::new(size), tiles);
            let mut numbers = Vec::new();
            for set in sets(size.cells(), tiles) {
                for zone in zones(&cohorts.frame, set) {
                    let number = cohorts.find(set, zone.trailing_zeros() as usize);
                    assert!(cells_of(zone).all(|blank| cohorts.find(set, blank) == number));
                    numbers.push(number);
                }
            }
            numbers.sort_unstable();
            assert!(numbers.iter().copied().eq(0..cohorts.count()));
            let ratio = estimate(size, tiles) as f64 / cohorts.count() as f64;
            assert!((0.9..=1.1).contains(&ratio), "{size}: {ratio}");
        }
    }
}
