//! Depth-first search over classes, pruned by pattern databases.
//!
//! The number of moves and the axis of the first fix which of the goal's classes a path ends in. A
//! table measures the way to a row class; turning the board gives the way to the column class, and
//! mirroring it a second opinion on each. The goal's two classes are neighbours, so the other
//! one's distance, less one, is a bound as well.
//!
//! Lookups wait for memory. So nodes of one depth are expanded many at a time, and each reflection
//! fetches the bits of all their children before it reads any.

use std::sync::Arc;

use super::table::Table;
use crate::base::Size;
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::slide::Direction;
use crate::slide::bfs::Vertex;
use crate::slide::position::{Position, Symmetry};
use crate::slide::prove::iteration::{Iteration, Outcome, Threshold};
use crate::slide::prove::store::Booked;

const REFLECTIONS: usize = 4;
const BATCH: usize = 64;
const NODES_PER_POLL: u64 = 2048;
/// Enough subtrees for each thread that the last to finish is not long alone.
const SUBTREES_PER_THREAD: usize = 1024;
const SUBTREES_PER_SHARE: usize = 16;

/// A table, and the way to reflect the board so that the table applies.
struct Reflection {
    table: Arc<Booked<Table>>,
    symmetry: Symmetry,
    /// The axis of the last move of the paths that it measures.
    axis: usize,
    /// For each axis, the table's link for each coordinate that the blank may go to.
    links: [[u8; 8]; 2],
}

impl Reflection {
    /// The reflections of a position, transposed or not, to which one of the tables applies.
    fn all(
        position: &Position,
        tables: &[Arc<Booked<Table>>],
        axis: usize,
    ) -> impl Iterator<Item = Self> {
        let (size, home) = (position.size, position.blank_home());
        Symmetry::all().filter(move |symmetry| symmetry.transpose == (axis == 1)).filter_map(
            move |symmetry| {
                let turned = symmetry.size(size);
                let target = (turned, turned.locate(symmetry.cell(size, home)).0);
                let table =
                    tables.iter().find(|t| (t.pattern.size, t.pattern.home_row) == target)?;
                let axes =
                    [(size.columns, symmetry.mirror_columns), (size.rows, symmetry.mirror_rows)];
                let links = axes.map(|(len, mirrored)| {
                    std::array::from_fn(
                        |to| if mirrored { len.saturating_sub(to + 1) } else { to } as u8,
                    )
                });
                Some(Self { table: Arc::clone(table), symmetry, axis, links })
            },
        )
    }

    #[inline(always)]
    fn follow(&self, axis: usize, class: Vertex, to: u8) -> Vertex {
        self.table.space.follow(axis ^ self.axis, class, self.links[axis][usize::from(to)].into())
    }
}

/// A class, within which the blank is about to move.
#[derive(Clone, Copy, Default)]
struct Node {
    classes: [Vertex; REFLECTIONS],
    distances: [u8; REFLECTIONS],
    /// The blank's coordinate along the axis of the move, and across it.
    along: u8,
    across: u8,
    /// Where each earlier move took the blank, as digits in mixed radix.
    path: u128,
}

pub(super) struct Root {
    position: Position,
    /// Two for paths that end with a horizontal move, then two for the others.
    reflections: Vec<Reflection>,
    /// The start's row class and column class.
    classes: [Node; 2],
    /// The number of columns and of rows.
    sides: [u8; 2],
}

impl Root {
    pub(super) fn new(position: &Position, tables: &[Arc<Booked<Table>>]) -> Self {
        let reflections =
            (0..2).flat_map(|axis| Reflection::all(position, tables, axis).take(REFLECTIONS / 2));
        let reflections: Vec<_> = reflections.collect();
        assert_eq!(reflections.len(), REFLECTIONS, "the tables suit the position");
        let (row, column) = position.size.locate(position.blank);
        let blank = [column as u8, row as u8];
        let mut classes = [0, 1].map(|axis| Node {
            along: blank[axis],
            across: blank[1 - axis],
            ..Node::default()
        });
        for (index, reflection) in reflections.iter().enumerate() {
            let near = reflection.table.row_class(&reflection.symmetry.position(position));
            let far = reflection.follow(reflection.axis, near, blank[reflection.axis]);
            for (side, class) in [near, far].into_iter().enumerate() {
                let root = &mut classes[side ^ reflection.axis];
                (root.classes[index], root.distances[index]) =
                    (class, reflection.table.distance(side, class));
            }
        }
        Self {
            position: position.clone(),
            reflections,
            classes,
            sides: [position.size.columns as u8, position.size.rows as u8],
        }
    }

    /// Seeks a solution of `length` moves, given that there is no shorter one.
    pub(super) fn iterate(&self, length: u32, forecast: u64, budget: &Budget) -> Outcome {
        // A node has room for paths of over 60 moves.
        if (self.position.size.cells() as u128).checked_pow(length / 2).is_none() {
            return Outcome::default();
        }
        let iteration = Iteration::new(Threshold::exactly(length), budget);
        for first_axis in 0..2 {
            let tree = Tree { root: self, first_axis, depth: length as usize - 1 };
            tree.search(&iteration, iteration.threads(forecast));
        }
        iteration.end()
    }
}

/// The paths with one length and one first axis.
struct Tree<'a> {
    root: &'a Root,
    first_axis: usize,
    /// The depth of the goal's class: the moves but the last.
    depth: usize,
}

/// One thread's buffers.
#[derive(Default)]
struct Worker {
    /// The nodes that wait at each depth.
    levels: Vec<Vec<Node>>,
    children: Vec<Node>,
    /// Each child that is still hopeful, and its bit in the table that is being asked.
    hopeful: Vec<(usize, u64)>,
    nodes: u64,
}

impl Tree<'_> {
    fn axis(&self, depth: usize) -> usize {
        (self.first_axis + depth) % 2
    }

    /// Each reflection with the greatest distance that it allows at `depth`, the stricter ones first.
    fn limits(&self, depth: usize) -> impl Iterator<Item = (usize, u8)> {
        let (first, left) = (self.axis(self.depth) * REFLECTIONS / 2, self.depth - depth);
        (0..REFLECTIONS)
            .map(move |n| ((first + n) % REFLECTIONS, left as u8 + u8::from(n >= REFLECTIONS / 2)))
    }

    fn search(&self, iteration: &Iteration, threads: usize) {
        let root = self.root.classes[self.first_axis];
        if iteration.is_over()
            || self.limits(0).any(|(reflection, limit)| root.distances[reflection] > limit)
        {
            return;
        }
        let worker = || Worker { levels: vec![Vec::new(); self.depth + 1], ..Worker::default() };
        let (mut first, mut depth) = (worker(), 0);
        first.levels[0].push(root);
        let subtrees = if threads == 1 { 1 } else { SUBTREES_PER_THREAD * threads.min(64) };
        while depth < self.depth && first.levels[depth].len() < subtrees {
            while !first.levels[depth].is_empty() {
                self.expand(&mut first, depth);
            }
            depth += 1;
        }
        iteration.spend(first.nodes);
        let shares = first.levels[depth].chunks(SUBTREES_PER_SHARE);
        parallel::fold(threads.min(shares.len()), shares, worker, |worker, share| {
            worker.levels[depth].extend_from_slice(share);
            self.exhaust(worker, iteration);
        });
    }

    /// Works on the deepest full batch, or else near the root, where full batches come from.
    fn exhaust(&self, worker: &mut Worker, iteration: &Iteration) {
        while !iteration.is_over() {
            let levels = &mut worker.levels;
            if let Some(moves) =
                levels[self.depth].drain(..).find_map(|leaf| self.replay(leaf.path))
            {
                iteration.offer(self.depth as u32 + 1, moves);
                break;
            }
            let full = levels.iter().rposition(|level| level.len() >= BATCH);
            let Some(depth) = full.or_else(|| levels.iter().position(|level| !level.is_empty()))
            else {
                break;
            };
            self.expand(worker, depth);
            if worker.nodes >= NODES_PER_POLL {
                iteration.spend(std::mem::take(&mut worker.nodes));
            }
        }
        iteration.spend(std::mem::take(&mut worker.nodes));
    }

    /// Replaces a batch of the nodes at `depth` by those of their children that pass every reflection.
    fn expand(&self, worker: &mut Worker, depth: usize) {
        let Worker { levels, children, hopeful, nodes, .. } = worker;
        let axis = self.axis(depth);
        let len = self.root.sides[axis];
        let start = levels[depth].len().saturating_sub(BATCH);
        children.clear();
        for node in levels[depth].drain(start..) {
            *nodes += 1;
            for (reflection, &class) in self.root.reflections.iter().zip(&node.classes) {
                reflection.table.space.prefetch_links(axis ^ reflection.axis, class);
            }
            children.extend((0..len - 1).map(move |n| {
                let to = n + u8::from(n >= node.along);
                let mut child = node;
                (child.along, child.across) = (node.across, to);
                child
            }));
        }
        hopeful.clear();
        hopeful.extend((0..children.len()).map(|child| (child, 0)));

        for (index, limit) in self.limits(depth + 1) {
            let reflection = &self.root.reflections[index];
            for (child, bit) in hopeful.iter_mut() {
                let child = &mut children[*child];
                let class = reflection.follow(axis, child.classes[index], child.across);
                child.classes[index] = class;
                *bit = reflection.table.space.bit(1 ^ axis ^ reflection.axis, class);
                reflection.table.prefetch(*bit);
            }
            // No branch here: it could not be predicted.
            let mut kept = 0;
            for at in 0..hopeful.len() {
                let (child, bit) = hopeful[at];
                let distance = &mut children[child].distances[index];
                *distance = reflection.table.next_distance(*distance, bit);
                hopeful[kept].0 = child;
                kept += usize::from(*distance <= limit);
            }
            hopeful.truncate(kept);
        }
        levels[depth + 1].extend(hopeful.iter().map(|&(child, _)| {
            let child = children[child];
            Node { path: child.path * u128::from(len) + u128::from(child.across), ..child }
        }));
    }

    /// The moves of a path, if they bring the tiles home and not only their colours.
    fn replay(&self, mut path: u128) -> Option<Vec<Direction>> {
        let mut position = self.root.position.clone();
        let coordinate = |size: Size, cell, axis| <[usize; 2]>::from(size.locate(cell))[1 - axis];
        let last = coordinate(position.size, position.blank_home(), self.axis(self.depth));
        let mut stops = vec![last; self.depth + 1];
        for depth in (0..self.depth).rev() {
            let len = u128::from(self.root.sides[self.axis(depth)]);
            (path, stops[depth]) = (path / len, (path % len) as usize);
        }
        let mut moves = Vec::new();
        for (depth, to) in stops.into_iter().enumerate() {
            let axis = self.axis(depth);
            let from = coordinate(position.size, position.blank, axis);
            let direction = Direction::along(axis, to > from);
            for _ in 0..from.abs_diff(to) {
                position.slide(direction);
                moves.push(direction);
            }
        }
        position.is_solved().then_some(moves)
    }
}
