//! Depth-first search with pattern databases, a few dozen nodes at a time.
//!
//! One node at a time would wait for memory at every lookup. Here each step of a lookup is taken
//! for all children before the next step for any, so the fetches overlap. Views are asked in turn,
//! each about the children that the earlier ones let through, and nothing branches on a result.
//! Results are stored in the order of the loop, never at a place that a lookup decides: later
//! loads would have to wait for that place to be known.

use multiversion::multiversion;

use super::automaton::REFUSED;
use super::pattern::{self, Edge, Lookup, Placement};
use super::table_set::{TableSet, VIEWS};
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::slide::Direction;
use crate::slide::position::Position;
use crate::slide::prove::iteration::{Iteration, Outcome, Threshold};
use crate::tables::prefetch;

/// Nodes expanded together.
const WIDTH: usize = 64;
/// Room for their children, which a byte can number.
const CHILDREN: usize = 256;
/// Nodes between two looks at the clock and at the other threads.
const POLL_NODES: usize = 4096;
/// The moves that a node remembers.
const TRAIL_MOVES: u32 = 32;

/// A board, as views of `P` patterns each.
#[derive(Clone, Copy)]
struct Node<const P: usize> {
    placements: [[Placement; P]; VIEWS],
    /// The first moves from the root, two bits each, the first lowest.
    trail: u64,
    state: u32,
    estimates: [i16; VIEWS],
    depth: u16,
    blank: u8,
}

impl<const P: usize> Node<P> {
    const EMPTY: Self = Self {
        placements: [[Placement::NONE; P]; VIEWS],
        trail: 0,
        state: REFUSED,
        estimates: [0; VIEWS],
        depth: 0,
        blank: 0,
    };
}

/// A move of one of the nodes being expanded.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Child {
    parent: u8,
    /// The blank's cell, then the direction in two bits.
    edge: u8,
    /// Where each view that has let it through keeps its [`Probe`].
    probes: [u8; VIEWS],
}

/// A lookup under way, and then its result.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Probe {
    placement: Placement,
    /// A rank, then an address.
    cursor: usize,
    estimate: i16,
    allowance: i16,
    pattern: u8,
    zone_shift: u8,
}

/// A solution's length, and its first moves.
type Trail = (u32, u64);

struct Search<'a, const P: usize> {
    lookups: [[Lookup<'a>; P]; VIEWS],
    /// Each view's account of each [`Child::edge`]. The first view is the board itself.
    edges: [&'a [Edge; 256]; VIEWS],
    automaton: &'a [[u32; 4]],
    iteration: &'a Iteration<'a, Trail>,
}

struct Scratch<const P: usize> {
    parents: [Node<P>; WIDTH],
    allowances: [i16; WIDTH],
    /// Those that no view has refused.
    children: [Child; CHILDREN],
    probes: [[Probe; CHILDREN]; VIEWS],
}

impl<const P: usize> Search<'_, P> {
    #[inline(always)]
    fn list_children(&self, scratch: &mut Scratch<P>, parents: usize) -> usize {
        let threshold = self.iteration.threshold();
        let mut allowed = [0_u64; CHILDREN / 64];
        for (number, parent) in scratch.parents[..parents].iter().enumerate() {
            let states = self.automaton[parent.state as usize];
            let ways = (0..4).fold(0, |ways, way| ways | u64::from(states[way] != REFUSED) << way);
            allowed[number / 16] |= ways << (number % 16 * 4);
            scratch.allowances[number] = threshold.allowance(u32::from(parent.depth) + 1) as i16;
        }
        let mut count = 0;
        for_each_bit(allowed, |bit| {
            let (parent, way) = (bit / 4, bit % 4);
            let edge = scratch.parents[parent % WIDTH].blank << 2 | way as u8;
            scratch.children[count % CHILDREN] =
                Child { parent: parent as u8, edge, probes: [0; VIEWS] };
            count += 1;
        });
        count
    }

    /// Asks one view about the first `count` children, and returns how many survive.
    #[inline(always)]
    fn sift(&self, view: usize, scratch: &mut Scratch<P>, count: usize) -> usize {
        let (lookups, edges) = (&self.lookups[view], self.edges[view]);
        let probes = &mut scratch.probes[view][..count];
        let turns = pattern::turns();
        for (probe, child) in probes.iter_mut().zip(&scratch.children) {
            let (number, edge) =
                (usize::from(child.parent) % WIDTH, edges[usize::from(child.edge)]);
            let placements = &scratch.parents[number].placements[view];
            let holds_tile =
                |nth: usize| (placements[nth].set.wrapping_shr(edge.from.into()) & 1) as usize;
            let pattern = (1..P).map(|nth| nth * holds_tile(nth)).sum::<usize>().min(P - 1);
            let (placement, cursor) = lookups[pattern].begin(placements[pattern], edge, turns);
            *probe = Probe {
                placement,
                cursor,
                estimate: scratch.parents[number].estimates[view],
                allowance: scratch.allowances[number],
                pattern: pattern as u8,
                zone_shift: edge.zone_shift,
            };
        }
        for probe in probes.iter_mut() {
            probe.cursor = lookups[usize::from(probe.pattern)].locate(
                probe.placement,
                probe.cursor,
                probe.zone_shift,
            );
        }
        let mut passed = [0_u64; CHILDREN / 64];
        for (passed, probes) in passed.iter_mut().zip(probes.chunks_mut(64)) {
            let mut bits = 0;
            for (nth, probe) in probes.iter_mut().enumerate() {
                let change =
                    lookups[usize::from(probe.pattern)].change(probe.placement, probe.cursor);
                probe.placement.distance = probe.placement.distance.wrapping_add_signed(change);
                probe.estimate += change;
                bits |= u64::from(probe.estimate <= probe.allowance) << nth;
            }
            *passed = bits;
        }
        let mut survivors = 0;
        for_each_bit(passed, |nth| {
            let mut child = scratch.children[nth % CHILDREN];
            child.probes[view] = nth as u8;
            scratch.children[survivors % CHILDREN] = child;
            survivors += 1;
        });
        survivors
    }

    #[inline(always)]
    fn push_children(&self, scratch: &Scratch<P>, count: usize, stack: &mut Vec<Node<P>>) {
        let (first, children) = (stack.len(), &scratch.children[..count]);
        stack.extend(
            children.iter().map(|child| scratch.parents[usize::from(child.parent) % WIDTH]),
        );
        for (node, child) in stack[first..].iter_mut().zip(children) {
            let way = child.edge % 4;
            node.state = self.automaton[node.state as usize][usize::from(way)];
            prefetch(self.automaton, node.state as usize);
            node.trail |= u64::from(way).unbounded_shl(2 * u32::from(node.depth));
            node.blank = self.edges[0][usize::from(child.edge)].from;
            node.depth += 1;
            for view in 0..VIEWS {
                let probe = &scratch.probes[view][usize::from(child.probes[view])];
                node.estimates[view] = probe.estimate;
                node.placements[view][usize::from(probe.pattern)] = probe.placement;
            }
            if node.estimates[0] == 0 {
                self.iteration.offer(node.depth.into(), (node.depth.into(), node.trail));
            }
        }
    }
}

#[inline(always)]
fn for_each_bit(words: [u64; CHILDREN / 64], mut visit: impl FnMut(usize)) {
    for (nth, mut word) in words.into_iter().enumerate() {
        while word != 0 {
            visit(64 * nth + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand<const P: usize>(
    search: &Search<'_, P>,
    scratch: &mut Scratch<P>,
    stack: &mut Vec<Node<P>>,
) -> usize {
    let mut nodes = 0;
    while nodes < POLL_NODES && !stack.is_empty() && !search.iteration.is_over() {
        let parents = stack.len().min(WIDTH);
        let rest = stack.len() - parents;
        scratch.parents[..parents].copy_from_slice(&stack[rest..]);
        stack.truncate(rest);
        let mut count = search.list_children(scratch, parents);
        for view in 0..VIEWS {
            count = search.sift(view, scratch, count);
        }
        search.push_children(scratch, count, stack);
        nodes += parents;
    }
    nodes
}

impl<const P: usize> Scratch<P> {
    fn new() -> Self {
        Self {
            parents: [Node::EMPTY; WIDTH],
            allowances: [0; WIDTH],
            children: [Child::default(); CHILDREN],
            probes: [[Probe::default(); CHILDREN]; VIEWS],
        }
    }
}

impl<const P: usize> Search<'_, P> {
    /// Searches all below `root`. It starts alone, and takes more threads when there are any to
    /// have: a busy one then gives half its stack to an idle one.
    fn run(&self, root: Node<P>) {
        let is_due = |stack: &[Node<P>]| !stack.is_empty() && !self.iteration.is_over();
        let (mut scratch, mut stack) = (Scratch::new(), vec![root]);
        while self.iteration.threads(0) == 1 {
            if !is_due(&stack) {
                return;
            }
            self.explore(&mut scratch, &mut stack);
        }
        let stacks = [stack].into_iter();
        parallel::share(
            self.iteration.threads(0),
            stacks,
            Scratch::new,
            |scratch, mut stack, queue| {
                while is_due(&stack) {
                    self.explore(scratch, &mut stack);
                    if queue.is_wanted() && stack.len() > 1 {
                        // Every other node, so that each side gets subtrees of all sizes.
                        queue.give(stack.iter().copied().skip(1).step_by(2).collect());
                        stack = stack.into_iter().step_by(2).collect();
                    }
                }
            },
        );
    }

    // A browser optimises a function only between its calls, so a hot loop must be called often.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn explore(&self, scratch: &mut Scratch<P>, stack: &mut Vec<Node<P>>) {
        self.iteration.spend(expand(self, scratch, stack) as u64);
    }
}

/// A position as the tables see it.
pub(super) struct Root {
    position: Position,
    placements: Vec<Vec<Placement>>,
}

impl Root {
    pub(super) fn new(tables: &TableSet, position: Position) -> Self {
        Self {
            placements: tables.views.iter().map(|view| view.place(&position)).collect(),
            position,
        }
    }

    fn estimates(&self) -> impl Iterator<Item = u16> {
        self.placements.iter().map(|view| view.iter().map(|placement| placement.distance).sum())
    }

    /// No solution is shorter, and every solution has the same parity.
    pub(super) fn estimate(&self) -> u64 {
        self.estimates().max().unwrap_or(0).into()
    }

    /// One iteration from here, with the automaton in `state`.
    pub(super) fn iterate(
        &self,
        tables: &TableSet,
        state: u32,
        threshold: Threshold,
        budget: &Budget,
    ) -> Outcome {
        let search = match self.placements[0].len() {
            ..=2 => Self::search::<2>,
            3 => Self::search::<3>,
            4 => Self::search::<4>,
            5 => Self::search::<5>,
            6 => Self::search::<6>,
            patterns => unreachable!("no set has {patterns} patterns"),
        };
        let Outcome { found, finished, nodes } = search(self, tables, state, threshold, budget);
        let Some((length, trail)) = found else { return Outcome { found: None, finished, nodes } };
        let direction = |nth: u32| Direction::ALL[(trail >> (2 * nth) & 3) as usize];
        let mut moves: Vec<_> = (0..length.min(TRAIL_MOVES)).map(direction).collect();
        if length > TRAIL_MOVES {
            // The rest is found again, in the one small subtree that is known to hold it.
            let state = tables.automaton.follow(state, &moves);
            let overshot = length > threshold.moves && threshold.overshoot_depth > TRAIL_MOVES;
            let threshold = if overshot { threshold } else { Threshold::exactly(length) };
            let onward = Self::new(tables, self.position.clone().after(&moves));
            let rest =
                onward.iterate(tables, state, threshold.after(TRAIL_MOVES), &budget.untimed());
            let Some(rest) = rest.found else {
                return Outcome { found: None, finished: false, nodes };
            };
            moves.extend(rest);
        }
        Outcome { found: Some(moves), finished, nodes }
    }

    fn search<const P: usize>(
        &self,
        tables: &TableSet,
        state: u32,
        threshold: Threshold,
        budget: &Budget,
    ) -> Outcome<Trail> {
        let (views, iteration) = (&tables.views, Iteration::new(threshold, budget));
        let mut root = Node { state, blank: self.position.blank as u8, ..Node::<P>::EMPTY };
        for (view, estimate) in self.estimates().enumerate() {
            root.placements[view][..self.placements[view].len()]
                .copy_from_slice(&self.placements[view]);
            root.estimates[view] = estimate as i16;
        }
        if root.estimates[0] == 0 {
            iteration.offer(0, (0, 0));
        }
        let search = Search::<P> {
            lookups: std::array::from_fn(|view| std::array::from_fn(|nth| views[view].lookup(nth))),
            edges: std::array::from_fn(|view| &views[view].edges),
            automaton: tables.automaton.rows(),
            iteration: &iteration,
        };
        search.run(root);
        iteration.end()
    }
}
