//! One set of pattern databases, and the partitions that it can serve.

use std::sync::{Arc, OnceLock};

use super::automaton::Automaton;
use super::frame::{Frame, MOST_CELLS};
use super::heuristic::{Heuristic, Part};
use super::partition::{self, Partition};
use super::pattern::{Numbering, Pattern};
use crate::slide::prove::store::Booked;
use crate::slide::prove::supply::Shape;

/// More partitions than this are not worth comparing.
const LONGEST_MENU: usize = 4000;

pub(in crate::slide::prove) struct TableSet {
    pub(super) frame: Frame,
    pub(super) automaton: Arc<Booked<Automaton>>,
    pub(super) numbering: Numbering,
    /// Serves a board that has not earned a choice of its own.
    pub(super) usual: Arc<Heuristic>,
    tables: Vec<Arc<Booked<Pattern>>>,
    /// The patterns in a partition.
    pub(super) patterns: usize,
    /// By the blank's home.
    menus: [OnceLock<Menu>; MOST_CELLS],
}

/// All the partitions that a set can serve for one home of the blank.
pub(super) struct Menu {
    pub(super) parts: Vec<Part>,
    /// Each as the numbers of its parts.
    pub(super) partitions: Vec<Vec<usize>>,
}

impl TableSet {
    /// `tables` serve each pattern of the `usual` partitions, and perhaps others. `None` if the
    /// system has no memory left.
    pub(super) fn new(
        Shape { size, blank_home }: Shape,
        usual: &[Partition],
        tables: Vec<Arc<Booked<Pattern>>>,
        automaton: Arc<Booked<Automaton>>,
    ) -> Option<Self> {
        let frame = Frame::new(size);
        let numbering = Numbering::new(tables.iter().map(|table| table.index()))?;
        let parts = parts(&tables, &frame, blank_home);
        let part = |&homes: &u32| {
            parts.iter().find(|part| part.homes == homes).expect("each pattern has a table").clone()
        };
        let views = usual.iter().map(|partition| partition.iter().map(part).collect()).collect();
        Some(Self {
            patterns: usual[0].len(),
            usual: Arc::new(Heuristic::new(views, &frame, &numbering)),
            menus: Default::default(),
            frame,
            automaton,
            numbering,
            tables,
        })
    }

    pub(super) fn menu(&self, blank_home: usize) -> &Menu {
        self.menus[blank_home].get_or_init(|| {
            let mut parts = parts(&self.tables, &self.frame, blank_home);
            let patterns = Vec::from_iter(parts.iter().map(|part| part.homes));
            let tiles = self.frame.all ^ 1 << blank_home;
            let mut partitions = partition::covers(tiles, &patterns, self.patterns);
            partitions.truncate(LONGEST_MENU);
            let mut used = partitions.concat();
            used.sort_unstable();
            used.dedup();
            for number in partitions.iter_mut().flatten() {
                *number = used.partition_point(|earlier| earlier < number);
            }
            parts = used.iter().map(|&number| parts[number].clone()).collect();
            Menu { parts, partitions }
        })
    }

    /// The largest of the sums over some partitions of a menu.
    pub(super) fn heuristic(&self, menu: &Menu, partitions: &[usize]) -> Heuristic {
        let view = |&partition: &usize| {
            menu.partitions[partition].iter().map(|&part| menu.parts[part].clone()).collect()
        };
        Heuristic::new(partitions.iter().map(view).collect(), &self.frame, &self.numbering)
    }
}

/// Every pattern that the tables serve, in the tables' order.
fn parts(tables: &[Arc<Booked<Pattern>>], frame: &Frame, blank_home: usize) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for table in tables {
        for symmetry in frame.symmetries() {
            let is_new = |part: &Part| parts.iter().all(|known| known.homes != part.homes);
            let part = Part::new(table, symmetry, frame, blank_home).filter(is_new);
            parts.extend(part);
        }
    }
    parts
}
