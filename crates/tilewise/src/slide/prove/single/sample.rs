//! Tells the size of an iteration, and what its nodes are like, from a small part of it.
//!
//! The tree is searched a level at a time, and each level is thinned at random to a given width. A
//! node that stays then stands for those that went (P. C. Chen's stratified sampling, 1992). Nodes
//! with more room under the threshold have far larger subtrees, so they stay more often.

use super::batched::Root;
use super::expand::Expander;
use super::heuristic::Part;
use super::node::{self, Head, Line};
use super::pattern::Placement;
use super::table_set::TableSet;
use crate::slide::prove::iteration::Threshold;

/// About how many times larger a subtree is, for each move of room.
const GROWTH_A_MOVE: f64 = 2.1;
/// Nodes with more room than this are taken to be alike.
const MOST_ROOM: usize = 63;

/// A node that stayed.
#[derive(Clone, Copy)]
struct Visit {
    /// Its parent's place among the visits. The first is the parent of all on the stack.
    parent: u32,
    /// How many nodes it stands for.
    weight: f32,
    /// The largest estimate that it may have.
    allowance: i16,
    blank: u8,
    /// The home of the tile that moved last.
    tile: u8,
}

pub(super) struct Sample {
    /// Parents come before their children.
    visits: Vec<Visit>,
    /// About how many nodes the whole search has.
    pub(super) nodes: f64,
}

impl Sample {
    /// The most memory that a sample takes, with the nodes drawn from it.
    pub(super) fn bytes(width: usize, threshold: Threshold) -> u64 {
        width as u64 * (4096 + 64 * u64::from(threshold.moves))
    }

    /// Samples the search below the nodes on `stack`. The same arguments give the same sample.
    pub(super) fn new(
        root: &Root,
        tables: &TableSet,
        stack: &[Line],
        threshold: Threshold,
        width: usize,
    ) -> Self {
        let (lines, mut expander) = (root.node.len(), Expander::new(&root.heuristic, tables));
        let blank = Head::of(&root.node).blank as u8;
        let mut visits = vec![Visit { parent: 0, weight: 1.0, allowance: 0, blank, tile: 0 }];
        let (mut level, mut kept) = (stack.to_vec(), Vec::new());
        let growths: [f64; MOST_ROOM + 1] =
            std::array::from_fn(|room| GROWTH_A_MOVE.powi(room as i32));
        // A node stays each time that the chances of those with its room add up to one.
        let mut owed: [f64; MOST_ROOM + 1] =
            std::array::from_fn(|room| (room as f64 * 0.382).fract());
        while !level.is_empty() {
            let allowance = |head: &Head| threshold.allowance(head.depth.into());
            let room = |head: &Head| {
                (allowance(head) - i32::from(head.estimate())).clamp(0, MOST_ROOM as i32) as usize
            };
            let share = |visits: &[Visit], head: &Head| {
                f64::from(visits[head.tag as usize].weight) * growths[room(head)]
            };
            let whole: f64 = level.chunks(lines).map(|node| share(&visits, Head::of(node))).sum();
            let is_narrow = level.len() <= width * lines;
            for node in level.chunks_mut(lines) {
                let (head, _) = node::split(node);
                let chance = (width as f64 * share(&visits, head) / whole).min(1.0);
                let chance = if is_narrow { 1.0 } else { chance };
                let owed = &mut owed[room(head)];
                *owed += chance;
                if *owed >= 1.0 {
                    *owed -= 1.0;
                    let parent = visits[head.tag as usize];
                    visits.push(Visit {
                        parent: head.tag,
                        weight: (f64::from(parent.weight) / chance) as f32,
                        allowance: allowance(head) as i16,
                        blank: head.blank as u8,
                        tile: head.homes[usize::from(parent.blank)],
                    });
                    head.tag = visits.len() as u32 - 1;
                    kept.extend_from_slice(node);
                }
            }
            level.clear();
            while expander.take(&mut kept) > 0 {
                expander.expand(threshold, &mut level);
            }
        }
        Self { nodes: visits[1..].iter().map(|visit| f64::from(visit.weight)).sum(), visits }
    }

    /// About `count` nodes, each as likely as any other of the search. The sample must have been
    /// taken from the root alone.
    pub(super) fn draw(&self, count: usize) -> Drawn {
        let (mut owed, mut drawn) = (0.5, Vec::with_capacity(count + 1));
        for (at, visit) in self.visits.iter().enumerate().skip(1) {
            owed += f64::from(visit.weight) * count as f64 / self.nodes;
            drawn.extend(std::iter::repeat_n(at as u32, owed as usize));
            owed = owed.fract();
        }
        let mut is_needed = vec![false; self.visits.len()];
        drawn.iter().for_each(|&at| is_needed[at as usize] = true);
        for (at, visit) in self.visits.iter().enumerate().rev() {
            is_needed[visit.parent as usize] |= is_needed[at];
        }
        let (mut places, mut steps) = (vec![0; self.visits.len()], Vec::new());
        for (at, visit) in self.visits.iter().enumerate().skip(2).filter(|&(at, _)| is_needed[at]) {
            let (parent, to) =
                (places[visit.parent as usize], self.visits[visit.parent as usize].blank);
            steps.push(Step { parent, tile: visit.tile, from: visit.blank, to });
            places[at] = steps.len() as u32;
        }
        Drawn {
            allowances: drawn.iter().map(|&at| self.visits[at as usize].allowance).collect(),
            places: drawn.iter().map(|&at| places[at as usize]).collect(),
            steps,
        }
    }
}

/// A move to a node. Nodes are numbered by their moves, after the root.
struct Step {
    parent: u32,
    tile: u8,
    from: u8,
    to: u8,
}

/// Nodes of a search, and the moves that lead to them.
pub(super) struct Drawn {
    /// The largest estimate that each may have.
    pub(super) allowances: Vec<i16>,
    places: Vec<u32>,
    steps: Vec<Step>,
}

impl Drawn {
    /// A pattern's distance at each node, given its placement at the root.
    pub(super) fn distances(&self, part: &Part, start: Placement) -> Vec<i16> {
        let mut placements = Vec::with_capacity(self.steps.len() + 1);
        placements.push(start);
        for &Step { parent, tile, from, to } in &self.steps {
            let before = placements[parent as usize];
            placements.push(if part.holds(tile) { part.step(before, from, to) } else { before });
        }
        self.places.iter().map(|&place| placements[place as usize].distance as i16).collect()
    }
}
