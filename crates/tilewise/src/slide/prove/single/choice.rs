//! Chooses the partitions that suit one board, by trials on samples of its search.
//!
//! A further view can only refuse more nodes. So a sample of the search with one view shows what
//! every other partition would add to it, for the price of looking each pattern up once. The best
//! addition then takes the first one's place, and the trial is run again.

use std::sync::Arc;

use super::batched::Root;
use super::heuristic::{MOST_SLOTS, MOST_VIEWS};
use super::pattern::Placement;
use super::sample::Sample;
use super::table_set::{Menu, TableSet};
use crate::base::vector::vectorised;
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::slide::position::Position;
use crate::slide::prove::iteration::Threshold;

const ROUNDS: usize = 3;
/// The nodes drawn from a sample, for each unit of its width.
const DRAWS: usize = 6;
/// An end is given up when its search is this many times dearer than the other's.
const HOPELESS: f64 = 2.5;
/// The widths of a sample that are worth taking.
pub(super) const NARROWEST: usize = 24;
const WIDEST: usize = 3000;
/// An iteration earns a unit of width with so many nodes, and so many more for each pattern to be
/// tried. Choosing then takes about a fifteenth of its time.
const NODES_A_UNIT: [u64; 2] = [20_000, 1000];

/// A node's time, in units of what one more view adds to it.
fn node_cost(views: usize) -> f64 {
    2.5 + views as f64
}

/// A position that a search could start from, and the automaton's state there.
type End<'a> = (&'a Position, u32);

/// A search, and about how many nodes its iteration has.
pub(super) struct Choice {
    pub(super) root: Root,
    pub(super) nodes: f64,
}

/// The width of the samples that an iteration of so many nodes can pay for, if any.
pub(super) fn affordable_width(nodes: u64, tables: &TableSet, blank_home: usize) -> Option<usize> {
    let [fixed, each_part] = NODES_A_UNIT;
    if nodes < fixed * NARROWEST as u64 {
        return None;
    }
    let nodes_a_unit = fixed + each_part * tables.menu(blank_home).parts.len() as u64;
    Some((nodes / nodes_a_unit).min(WIDEST as u64) as usize).filter(|&width| width >= NARROWEST)
}

/// The cheapest search that the trials find, and which end it starts from. `None` if the tables
/// serve no end, or if the budget runs out.
pub(super) fn choose(
    ends: &[End],
    tables: &TableSet,
    threshold: Threshold,
    width: usize,
    budget: &Budget,
) -> Option<(usize, Choice)> {
    let mut trials =
        Vec::from_iter((0..).zip(ends).filter_map(|(nth, &end)| Trial::new(nth, end, tables)));
    let parts: usize = trials.iter().map(|trial| trial.starts.len()).sum();
    let unit = 2 * Sample::bytes(1, threshold) + (4 * DRAWS * parts) as u64;
    let memory = budget.reserve_up_to(width as u64 * unit);
    let width = Some((memory.bytes() / unit) as usize).filter(|&width| width > 0)?;
    for _ in 0..ROUNDS {
        let run = |(): &mut (), trial: &mut Trial| trial.run(threshold, width, budget);
        parallel::fold(budget.threads().min(trials.len()), trials.iter_mut(), || (), run);
        if budget.expired() {
            return None;
        }
        let least = trials.iter().map(Trial::cost).fold(f64::MAX, f64::min);
        trials.retain(|trial| trial.cost() <= HOPELESS * least);
    }
    let best = trials.into_iter().filter_map(|trial| Some((trial.nth, trial.best?)));
    best.min_by(|a, b| a.1.cost().total_cmp(&b.1.cost()))
}

impl Choice {
    pub(super) fn new(root: Root, tables: &TableSet, threshold: Threshold, width: usize) -> Self {
        Self { nodes: Sample::new(&root, tables, &root.node, threshold, 2 * width).nodes, root }
    }

    pub(super) fn cost(&self) -> f64 {
        self.nodes * node_cost(self.root.heuristic.views)
    }
}

/// The choosing for one end.
struct Trial<'a> {
    nth: usize,
    end: End<'a>,
    tables: &'a TableSet,
    menu: &'a Menu,
    /// Each part's placement at the root.
    starts: Vec<Placement>,
    /// The partition that the next sample is taken with.
    base: usize,
    best: Option<Choice>,
}

impl<'a> Trial<'a> {
    fn new(nth: usize, end: End<'a>, tables: &'a TableSet) -> Option<Self> {
        let menu = tables.menu(end.0.blank_home());
        let starts = Vec::from_iter(menu.parts.iter().map(|part| part.place(end.0)));
        let estimate = |&partition: &usize| -> u16 {
            menu.partitions[partition].iter().map(|&part| starts[part].distance).sum()
        };
        let base = (0..menu.partitions.len()).rev().max_by_key(estimate)?;
        Some(Self { nth, end, tables, menu, starts, base, best: None })
    }

    fn cost(&self) -> f64 {
        self.best.as_ref().map_or(f64::MAX, Choice::cost)
    }

    fn root(&self, partitions: &[usize]) -> Root {
        let heuristic = Arc::new(self.tables.heuristic(self.menu, partitions));
        Root::new(heuristic, self.end.0, self.end.1)
    }

    /// Adds to the base partition whichever refuses the most nodes, for as long as that pays.
    fn run(&mut self, threshold: Threshold, width: usize, budget: &Budget) {
        let mut views = vec![self.base];
        let root = self.root(&views);
        let sample = Sample::new(&root, self.tables, &root.node, threshold, width);
        let drawn = sample.draw(DRAWS * width);
        let parts = self.menu.parts.iter().zip(&self.starts).take_while(|_| !budget.expired());
        let mut distances =
            Vec::from_iter(parts.map(|(part, &start)| drawn.distances(part, start)));
        let (mut allowances, mut rooms) = (drawn.allowances, Vec::new());
        let cost = |nodes: usize, views: usize| nodes as f64 * node_cost(views);
        let most_views = MOST_VIEWS.min(MOST_SLOTS / self.tables.patterns);
        while views.len() < most_views && !budget.expired() {
            let passes =
                |partition: &Vec<usize>| pass(partition, &distances, &allowances, &mut rooms);
            let Some((passed, best)) = self.menu.partitions.iter().map(passes).zip(0..).min()
            else {
                break;
            };
            if views.len() == 1 {
                self.base = best;
            }
            if cost(passed, views.len() + 1) >= cost(allowances.len(), views.len()) {
                break;
            }
            views.push(best);
            pass(&self.menu.partitions[best], &distances, &allowances, &mut rooms);
            for column in distances.iter_mut().chain([&mut allowances]) {
                let mut rooms = rooms.iter();
                column.retain(|_| rooms.next() >= Some(&0));
            }
        }
        // A fresh sample judges them, because they were chosen to suit this one.
        let choice = Choice::new(self.root(&views), self.tables, threshold, width);
        if choice.cost() < self.cost() {
            self.best = Some(choice);
        }
    }
}

vectorised! {
    /// How many of the nodes a partition lets through. Leaves the room that each has in `rooms`.
    fn pass(partition: &[usize], distances: &[Vec<i16>], allowances: &[i16], rooms: &mut Vec<i16>) -> usize {
        rooms.clear();
        rooms.extend_from_slice(allowances);
        for &part in partition {
            rooms.iter_mut().zip(&distances[part]).for_each(|(room, distance)| *room -= distance);
        }
        rooms.iter().map(|&room| u32::from(room >= 0)).sum::<u32>() as usize
    }
}
