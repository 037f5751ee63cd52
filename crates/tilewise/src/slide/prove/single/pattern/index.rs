//! The numbering of a table's entries, and what a table of that numbering costs.

use super::cohorts::{self, Cohorts};
use super::orders::{self, MOST_TILES, Orders};
use crate::base::Size;
use crate::slide::prove::single::frame::Frame;
use crate::slide::prove::store::Spec;

/// The numbering of entries, which all patterns of one size share.
pub(crate) struct Index {
    pub(super) tiles: usize,
    pub(super) cohorts: Cohorts,
    pub(super) orders: Orders,
}

impl Index {
    pub(crate) fn new(size: Size, tiles: usize) -> Self {
        Self { tiles, cohorts: Cohorts::new(Frame::new(size), tiles), orders: Orders::new(tiles) }
    }

    /// The length of a table.
    pub(crate) fn words(&self) -> usize {
        self.cohorts.count() * self.orders.blocks * 2
    }
}

/// What a table takes, told without making it. Bytes are rounded up by more than their error.
pub(in crate::slide::prove) fn cost(size: Size, tiles: usize) -> Spec {
    let cohorts = cohorts::estimate(size, tiles) * 11 / 10;
    let blocks = orders::blocks(tiles) as u64;
    let neighbours = 4 * size.cells() - 2 * (size.rows + size.columns);
    // Each set has a move for every tile beside a free cell, shared among the set's zones.
    let edges = cohorts::choose(size.cells() - 2, tiles - 1) * neighbours as u64;
    let table_bytes = cohorts * blocks * 16;
    Spec {
        table_bytes,
        index_bytes: cohorts * 8 + (128 << 10),
        index_nanoseconds: (cohorts * 50 + blocks * 1500) / 2,
        scratch_bytes: table_bytes + edges * 8 + cohorts * 16,
        build_nanoseconds: edges * (60 + if tiles + 1 < MOST_TILES { 15 } else { 25 } * blocks),
        ..Spec::default()
    }
}
