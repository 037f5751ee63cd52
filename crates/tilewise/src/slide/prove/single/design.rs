//! The sets of tables that a shape of board can have, weakest first, and what each would cost.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::automaton::{self, Automaton};
use super::frame;
use super::partition::{self, Partition};
use super::pattern::{self, Graph, Index, MOST_TILES, Pattern};
use super::table_set::{TableSet, is_symmetric};
use crate::run::{Stage, Unknown};
use crate::slide::prove::store::{Booked, Fetch, Spec};
use crate::slide::prove::supply::{Design, Shape};
use crate::tables::Cache;

/// Reading and checking a cached table, from memory or a fast disk.
const LOAD_BYTES_A_MICROSECOND: u64 = 2500;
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

/// Disjoint patterns whose distances add up, and an automaton that prunes duplicate paths.
pub(in crate::slide::prove) struct Additive {
    shape: Shape,
    pub(super) partitions: Vec<Partition>,
    /// The homes of each different pattern's tiles, and its table; the largest first.
    patterns: Vec<(u32, Spec)>,
    automaton_depth: usize,
    /// The boards that building the automaton makes: from all cells, and from the busiest.
    automaton_boards: [u64; 2],
}

impl Design for Additive {
    type Tables = TableSet;
    const KIND: &str = "tables";
    const MOST_CELLS: usize = frame::MOST_CELLS;
    const NODE_NANOSECONDS: u64 = 70;

    fn all(shape: Shape) -> Vec<Self> {
        let sets = pattern_sizes(shape.size.cells() - 1).map(|tiles| Self::new(shape, tiles));
        sets.take_while(|set| set.patterns[0].1.table_bytes <= LARGEST_TABLE_BYTES).collect()
    }

    /// As in `4x4 7-8` or `5x4 5-7-7 + 5-7-7`.
    fn names(&self) -> Vec<String> {
        let sizes = |partition: &Partition| {
            let mut sizes: Vec<_> = partition.iter().map(|homes| homes.count_ones()).collect();
            sizes.sort_unstable();
            sizes.iter().map(u32::to_string).collect::<Vec<_>>().join("-")
        };
        let partitions: Vec<_> = self.partitions.iter().map(sizes).collect();
        vec![format!("{} {}", self.shape.size, partitions.join(" + "))]
    }

    fn specs(&self, cache: &Cache) -> Vec<Spec> {
        let patterns = self.patterns.iter().map(|(_, spec)| spec.clone());
        [self.automaton_spec(cache)].into_iter().chain(patterns).collect()
    }

    fn fetch(&self, fetch: &Fetch) -> Result<TableSet, Unknown> {
        let (Shape { size, blank_home }, budget) = (self.shape, fetch.budget);
        let automaton = self.fetch_automaton(fetch)?;
        let all_work: u64 = self.patterns.iter().map(|(_, spec)| spec.build_nanoseconds).sum();
        let (mut tables, mut work_done) = (Vec::new(), 0.0);
        for alike in self.patterns.chunk_by(|a, b| a.0.count_ones() == b.0.count_ones()) {
            let index =
                LazyCell::new(|| Arc::new(Index::new(size, alike[0].0.count_ones() as usize)));
            let graph = LazyCell::new(|| Graph::new(&index, budget.effort().threads()));
            for &(homes, ref spec) in alike {
                let work = spec.build_nanoseconds as f32 / all_work as f32;
                let progress = |done| budget.report(Stage::Building, Some(work_done + done * work));
                progress(0.0);
                let goal = (homes, blank_home);
                let wrap = |bits| Pattern::new(Arc::clone(&index), homes, blank_home, bits);
                let build = || Pattern::build(Arc::clone(&index), &graph, goal, budget, progress);
                tables.push(fetch.table(spec, || Some(index.words()), wrap, build)?);
                work_done += work;
            }
        }
        Ok(TableSet::new(self.shape, &self.partitions, &tables, automaton))
    }
}

impl Additive {
    /// Every set gives the search two views: two partitions, or one and its transpose. Four views
    /// of a 5x5 board take a third fewer nodes, but each node then costs half as much again.
    fn new(shape: Shape, most_tiles: usize) -> Self {
        let Shape { size, blank_home } = shape;
        let count = if is_symmetric(shape) { 1 } else { 2 };
        let partitions = partition::choose(size, blank_home, most_tiles, count);
        let mut all = partitions.concat();
        all.sort_unstable_by_key(|&homes| (homes.count_zeros(), homes));
        let full = all.iter().filter(|homes| homes.count_ones() as usize == most_tiles).count();
        all.dedup();
        let mut patterns: Vec<(u32, Spec)> = Vec::new();
        for alike in all.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            let tiles = alike[0].count_ones() as usize;
            let mut spec = pattern::cost(size, tiles);
            let largest = patterns.first().map_or(&spec, |(_, largest)| largest);
            spec.worth_caching = largest.table_bytes >= SMALLEST_CACHED_BYTES;
            spec.load_nanoseconds = load_nanoseconds(spec.table_bytes);
            for &homes in alike {
                spec.key = format!("{size}-{tiles}-tiles-{homes:x}-blank-{blank_home}");
                patterns.push((homes, spec.clone()));
            }
        }
        let building = patterns[0].1.build_nanoseconds * full as u64;
        let boards =
            (building / AUTOMATON_SHARE / AUTOMATON_NANOSECONDS_A_BOARD).min(AUTOMATON_MOST_BOARDS);
        let (automaton_depth, busiest) = automaton::depth_within(size, boards);
        Self { shape, partitions, patterns, automaton_depth, automaton_boards: [boards, busiest] }
    }

    fn automaton_spec(&self, cache: &Cache) -> Spec {
        let key = format!("{}-duplicates-{}", self.shape.size, self.automaton_depth);
        // Its size is known only once it is built.
        let peak = self.automaton_boards[1] * AUTOMATON_BYTES_A_BOARD;
        let table_bytes = cache.stored_len(&key).map_or(peak / 8, |len| 8 * len as u64);
        Spec {
            key,
            table_bytes,
            scratch_bytes: peak.saturating_sub(table_bytes),
            load_nanoseconds: load_nanoseconds(table_bytes),
            build_nanoseconds: self.automaton_boards[0] * AUTOMATON_NANOSECONDS_A_BOARD,
            worth_caching: self.patterns[0].1.worth_caching,
            ..Spec::default()
        }
    }

    fn fetch_automaton(&self, fetch: &Fetch) -> Result<Arc<Booked<Automaton>>, Unknown> {
        let (budget, cache) = (fetch.budget, &fetch.store.cache);
        let spec = self.automaton_spec(cache);
        fetch.table(
            &spec,
            || cache.stored_len(&spec.key),
            Automaton::new,
            || {
                // Each further thread holds as much as the first.
                let each = (spec.table_bytes + spec.scratch_bytes).max(1);
                let more =
                    if spec.worth_caching { budget.effort().threads() as u64 - 1 } else { 0 };
                let more = more.min(budget.free_memory() / each);
                let _memory = budget.reserve(more * each)?;
                Automaton::build(self.shape.size, self.automaton_depth, 1 + more as usize, budget)
            },
        )
    }
}

/// The tiles in the largest pattern of each set.
fn pattern_sizes(tiles: usize) -> RangeInclusive<usize> {
    match tiles {
        ..=MOST_TILES => tiles..=tiles,
        // No 7-7-7-3 that was tried beats 6-6-6-6: its small pattern loses what the others gain.
        24 => 4..=6,
        // Tables of five tiles already take longer here than most shallow boards do.
        20.. => 4..=MOST_TILES,
        _ => 5..=MOST_TILES,
    }
}

fn load_nanoseconds(bytes: u64) -> u64 {
    bytes * 1000 / LOAD_BYTES_A_MICROSECOND
}
