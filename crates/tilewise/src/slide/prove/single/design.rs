//! The sets of tables that a shape of board can have, weakest first, and what each would cost.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::automaton::{self, Automaton};
use super::catalogue;
use super::frame::{self, Frame};
use super::partition::{self, Partition};
use super::pattern::{self, Goal, Graph, Index, MOST_TILES, Pattern};
use super::table_set::TableSet;
use crate::base::{SharedSort, Size};
use crate::run::{Stage, Unknown};
use crate::slide::prove::store::{self, Booked, Fetch, Spec};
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

/// A smaller board is proved too soon for a choice of partitions to pay for their tables.
const CATALOGUE_CELLS: usize = 20;
/// The sizes of the catalogues.
const CATALOGUE_BYTES: [u64; 3] = [170 << 20, 420 << 20, 900 << 20];
/// Before so many nodes, even picking a catalogue's tables is not worth its time.
const CATALOGUE_NODES: u64 = 10_000_000;

/// Disjoint patterns whose distances add up, and an automaton that prunes duplicate paths.
#[derive(Clone)]
pub(in crate::slide::prove) struct Additive {
    shape: Shape,
    pub(super) partitions: Vec<Partition>,
    /// The tables of those partitions, the largest first.
    usual: Vec<Goal>,
    /// Further tables for a choice of partitions, if there are any.
    catalogue: Option<Catalogue>,
    /// Of a table of each number of tiles, but for its key.
    specs: Vec<(usize, Spec)>,
    automaton_depth: usize,
    /// The boards that building the automaton makes: from all cells, and from the busiest.
    automaton_boards: [u64; 2],
}

/// As many tables as fit `bytes`, from a list that a shape's catalogues share.
#[derive(Clone)]
struct Catalogue {
    bytes: u64,
    list: Arc<OnceLock<Vec<Goal>>>,
}

impl Design for Additive {
    type Tables = TableSet;
    const KIND: &str = "tables";
    const MOST_CELLS: usize = frame::MOST_CELLS;
    const NODE_NANOSECONDS: u64 = 55;

    fn all(shape: Shape) -> Vec<Self> {
        let sets = pattern_sizes(shape.size).map(|tiles| Self::new(shape, tiles));
        let mut sets = Vec::from_iter(sets.take_while(|set| set.largest() <= LARGEST_TABLE_BYTES));
        if let Some(top) = sets.last().filter(|_| shape.size.cells() >= CATALOGUE_CELLS).cloned() {
            let usual: u64 = top.usual.iter().map(|&goal| top.spec(goal).table_bytes).sum();
            let (least, list) = (usual + 2 * top.largest(), Arc::default());
            for bytes in CATALOGUE_BYTES.into_iter().filter(|&bytes| bytes >= least) {
                sets.push(top.with_catalogue(bytes, Arc::clone(&list)));
            }
        }
        sets
    }

    fn least_nodes(&self) -> u64 {
        self.catalogue.as_ref().map_or(0, |_| CATALOGUE_NODES)
    }

    /// As in `4x4 7-8`, `5x4 5-7-7 + 5-7-7` or `5x5 6-6-6-6 from 16 tables`.
    fn names(&self) -> Vec<String> {
        let Shape { size, blank_home } = self.shape;
        let mut tiles: Vec<_> = self.partitions[0].iter().map(|homes| homes.count_ones()).collect();
        tiles.sort_unstable();
        let tiles = tiles.iter().map(u32::to_string).collect::<Vec<_>>().join("-");
        let is_pair = self.partitions.len() > 1 && !partition::is_symmetric(size, blank_home);
        vec![match &self.catalogue {
            Some(_) => format!("{size} {tiles} from {} tables", self.goals().len()),
            None if is_pair => format!("{size} {tiles} + {tiles}"),
            None => format!("{size} {tiles}"),
        }]
    }

    fn specs(&self, cache: &Cache) -> Vec<Spec> {
        let patterns = self.goals().into_iter().map(|goal| self.spec(goal));
        [self.automaton_spec(cache)].into_iter().chain(patterns).collect()
    }

    fn fetch(&self, fetch: &Fetch) -> Result<TableSet, Unknown> {
        let (size, budget, goals) = (self.shape.size, fetch.budget, self.goals());
        let automaton = self.fetch_automaton(fetch)?;
        let all_work: u64 = goals.iter().map(|&goal| self.spec(goal).build_nanoseconds).sum();
        let (mut tables, mut work_done) = (Vec::new(), 0.0);
        for alike in goals.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let index = LazyCell::new(|| Arc::new(Index::new(size, alike[0].tiles())));
            let graph = LazyCell::new(|| Graph::new(&index, budget.effort().threads()));
            for &goal in alike {
                let spec = self.spec(goal);
                let work = spec.build_nanoseconds as f32 / all_work as f32;
                let progress = |done| budget.report(Stage::Building, Some(work_done + done * work));
                progress(0.0);
                let wrap = |bits| Pattern::new(Arc::clone(&index), goal, bits);
                let build = || Pattern::build(Arc::clone(&index), &graph, goal, budget, progress);
                tables.push(fetch.table(&spec, || Some(index.words()), wrap, build)?);
                work_done += work;
            }
        }
        TableSet::new(self.shape, &self.partitions, tables, automaton).ok_or_else(store::no_memory)
    }
}

impl Additive {
    fn new(shape: Shape, most_tiles: usize) -> Self {
        let (Shape { size, blank_home }, frame) = (shape, Frame::new(shape.size));
        let partitions = partition::usual(size, blank_home, most_tiles);
        let goal = |&homes: &u32| Goal::of(&frame, homes, blank_home);
        let mut usual = Vec::from_iter(partitions.iter().flatten().map(goal));
        usual.shared_sort_by_key(|&goal| (MOST_TILES - goal.tiles(), goal));
        usual.dedup();
        let mut specs: Vec<(usize, Spec)> = Vec::new();
        for alike in usual.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let mut spec = pattern::cost(size, alike[0].tiles());
            let largest = specs.first().map_or(&spec, |(_, largest)| largest);
            spec.worth_caching = largest.table_bytes >= SMALLEST_CACHED_BYTES;
            spec.load_nanoseconds = load_nanoseconds(spec.table_bytes);
            specs.push((alike[0].tiles(), spec));
        }
        let own =
            if partition::is_symmetric(size, blank_home) { &partitions[..1] } else { &partitions };
        let full = own.iter().flatten().filter(|homes| homes.count_ones() as usize == most_tiles);
        let building = specs[0].1.build_nanoseconds * full.count() as u64;
        let boards =
            (building / AUTOMATON_SHARE / AUTOMATON_NANOSECONDS_A_BOARD).min(AUTOMATON_MOST_BOARDS);
        let (automaton_depth, busiest) = automaton::depth_within(size, boards);
        let automaton_boards = [boards, busiest];
        Self { shape, partitions, usual, catalogue: None, specs, automaton_depth, automaton_boards }
    }

    /// The same with further tables, up to `bytes` in all.
    pub(super) fn with_catalogue(&self, bytes: u64, list: Arc<OnceLock<Vec<Goal>>>) -> Self {
        Self { catalogue: Some(Catalogue { bytes, list }), ..self.clone() }
    }

    /// The bytes of its largest table.
    fn largest(&self) -> u64 {
        self.specs[0].1.table_bytes
    }

    fn spec(&self, goal: Goal) -> Spec {
        let (size, tiles, Goal { homes, blank }) = (self.shape.size, goal.tiles(), goal);
        let (_, spec) = self.specs.iter().find(|spec| spec.0 == tiles).expect("sizes are as usual");
        Spec { key: format!("{size}-{tiles}-tiles-{homes:x}-blank-{blank}"), ..spec.clone() }
    }

    /// All its tables, the largest first.
    fn goals(&self) -> Vec<Goal> {
        let Some(Catalogue { bytes, list }) = &self.catalogue else { return self.usual.clone() };
        let (tiles, most_bytes) = (self.usual[0].tiles(), CATALOGUE_BYTES[2]);
        let list =
            list.get_or_init(|| catalogue::tables(self.shape, tiles, &self.usual, most_bytes));
        let mut spent = 0;
        let fits = |&goal: &Goal| {
            spent += self.spec(goal).table_bytes;
            spent <= *bytes
        };
        let mut goals = Vec::from_iter(self.usual.iter().chain(list).copied().take_while(fits));
        goals.shared_sort_by_key(|goal| MOST_TILES - goal.tiles());
        goals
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
            worth_caching: self.specs[0].1.worth_caching,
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
fn pattern_sizes(size: Size) -> RangeInclusive<usize> {
    let tiles = size.cells() - 1;
    match tiles {
        ..=MOST_TILES => tiles..=tiles,
        // No 7-7-7-3 that was tried beats 6-6-6-6: its small pattern loses what the others gain.
        23.. if size.columns >= 4 => 4..=6,
        // Tables of five tiles already take longer here than most shallow boards do.
        20.. => 4..=MOST_TILES,
        _ => 5..=MOST_TILES,
    }
}

fn load_nanoseconds(bytes: u64) -> u64 {
    bytes * 1000 / LOAD_BYTES_A_MICROSECOND
}
