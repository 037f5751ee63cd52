//! The sets of tables that a shape of board can have, weakest first, and what each would cost.

use std::ops::RangeInclusive;

use super::automaton;
use super::partition::{self, Partition};
use super::pattern::{Cost, MOST_TILES};
use crate::base::Size;
use crate::slide::position::Symmetry;

/// A larger table takes too long to build for what it saves.
const LARGEST_TABLE_BYTES: u64 = 1 << 30;
/// Smaller tables are built again about as fast as they are read, and easy boards leave no files.
const SMALLEST_CACHED_BYTES: u64 = 1 << 20;
/// The automaton gets a tenth of the tables' building time, at this much for each board.
const AUTOMATON_SHARE: u64 = 10;
const AUTOMATON_NANOSECONDS_A_BOARD: u64 = 60;
const AUTOMATON_BYTES_A_BOARD: u64 = 96;
/// Depth 14 on 5x5. Two moves deeper cost ten times as much, and save a twentieth of the nodes.
const AUTOMATON_MOST_BOARDS: u64 = 12_000_000;

/// A size and the blank's home, turned as [`Symmetry::canonical`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) size: Size,
    pub(super) blank_home: usize,
}

impl Shape {
    pub(super) fn of(size: Size, blank_home: usize) -> Self {
        let symmetry = Symmetry::canonical(size, blank_home);
        Self { size: symmetry.size(size), blank_home: symmetry.cell(size, blank_home) }
    }

    /// Whether the transposed board has the same goal, so that each table serves twice.
    pub(super) fn is_symmetric(self) -> bool {
        let (row, column) = self.size.locate(self.blank_home);
        self.size.rows == self.size.columns && row == column
    }

    pub(super) fn table_key(self, homes: u32) -> String {
        format!("{}-{}-tiles-{homes:x}-blank-{}", self.size, homes.count_ones(), self.blank_home)
    }

    fn pattern_sizes(self) -> RangeInclusive<usize> {
        let tiles = self.size.cells() - 1;
        match tiles {
            ..=MOST_TILES => tiles..=tiles,
            // No 7-7-7-3 that was tried beats 6-6-6-6: its small pattern loses what the others gain.
            24 => 4..=6,
            // Tables of five tiles already take longer here than most shallow boards do.
            20.. => 4..=MOST_TILES,
            _ => 5..=MOST_TILES,
        }
    }
}

/// One set of tables.
pub(super) struct Plan {
    pub(super) shape: Shape,
    pub(super) partitions: Vec<Partition>,
    pub(super) automaton_depth: usize,
    pub(super) automaton_nanoseconds: u64,
    /// What each thread that builds the automaton holds.
    pub(super) automaton_scratch_bytes: u64,
    /// Whether its files go to the cache unasked.
    pub(super) cached: bool,
    /// For each size of pattern, largest first.
    costs: Vec<(usize, Cost)>,
}

impl Plan {
    /// Every plan gives the search two views: two partitions, or one and its transpose. Four views
    /// of a 5x5 board take a third fewer nodes, but each node then costs half as much again.
    pub(super) fn all(shape: Shape) -> Vec<Self> {
        let for_two_views = if shape.is_symmetric() { 1 } else { 2 };
        let plans = shape.pattern_sizes().map(|tiles| Self::new(shape, tiles, for_two_views));
        plans.take_while(|plan| plan.costs[0].1.table_bytes <= LARGEST_TABLE_BYTES).collect()
    }

    fn new(shape: Shape, most_tiles: usize, count: usize) -> Self {
        let partitions = partition::choose(shape.size, shape.blank_home, most_tiles, count);
        let sizes = || partitions.iter().flatten().map(|homes| homes.count_ones() as usize);
        let used = (1..=most_tiles).rev().filter(|&tiles| sizes().any(|size| size == tiles));
        let costs: Vec<_> = used.map(|tiles| (tiles, Cost::new(shape.size, tiles))).collect();
        let building = costs[0].1.build_nanoseconds
            * sizes().filter(|&tiles| tiles == most_tiles).count() as u64;
        let boards =
            (building / AUTOMATON_SHARE / AUTOMATON_NANOSECONDS_A_BOARD).min(AUTOMATON_MOST_BOARDS);
        let (automaton_depth, busiest) = automaton::depth_within(shape.size, boards);
        Self {
            shape,
            automaton_depth,
            automaton_nanoseconds: boards * AUTOMATON_NANOSECONDS_A_BOARD,
            automaton_scratch_bytes: busiest * AUTOMATON_BYTES_A_BOARD,
            cached: costs[0].1.table_bytes >= SMALLEST_CACHED_BYTES,
            costs,
            partitions,
        }
    }

    /// What one of this plan's patterns takes.
    pub(super) fn cost(&self, homes: u32) -> &Cost {
        let alike = self.costs.iter().find(|&&(tiles, _)| tiles == homes.count_ones() as usize);
        &alike.expect("every size in the plan has a cost").1
    }

    /// The different patterns, largest first.
    pub(super) fn patterns(&self) -> Vec<u32> {
        let mut patterns = self.partitions.concat();
        patterns.sort_unstable_by_key(|&homes| (homes.count_zeros(), homes));
        patterns.dedup();
        patterns
    }

    pub(super) fn automaton_key(&self) -> String {
        format!("{}-duplicates-{}", self.shape.size, self.automaton_depth)
    }

    /// As in `4x4 7-8` or `5x4 5-7-7 + 5-7-7`.
    pub(super) fn name(&self) -> String {
        let sizes = |partition: &Partition| {
            let mut sizes: Vec<_> = partition.iter().map(|homes| homes.count_ones()).collect();
            sizes.sort_unstable();
            sizes.iter().map(u32::to_string).collect::<Vec<_>>().join("-")
        };
        format!(
            "{} {}",
            self.shape.size,
            self.partitions.iter().map(sizes).collect::<Vec<_>>().join(" + ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slide::optimal::frame::MOST_CELLS;

    #[test]
    fn every_partition_of_every_shape_holds_each_tile_once() {
        let sizes = (2..=5).flat_map(|columns| {
            (columns..=MOST_CELLS / columns).map(move |rows| Size::new(rows, columns))
        });
        for (size, blank_home) in
            sizes.flat_map(|size| (0..size.cells()).map(move |home| (size, home)))
        {
            if Shape::of(size, blank_home).blank_home != blank_home {
                continue;
            }
            for partition in
                Plan::all(Shape { size, blank_home }).iter().flat_map(|plan| &plan.partitions)
            {
                assert!(partition.len() <= 6);
                assert_eq!(
                    partition.iter().map(|homes| homes.count_ones() as usize).sum::<usize>(),
                    size.cells() - 1
                );
                assert_eq!(
                    partition.iter().fold(1 << blank_home, |all, homes| all | homes),
                    (1 << size.cells()) - 1
                );
            }
        }
    }
}
