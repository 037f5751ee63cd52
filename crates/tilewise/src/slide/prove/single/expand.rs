//! Makes the children of a few dozen nodes at a time, in vectors.
//!
//! One node at a time would wait for memory at every lookup. Here each step of a lookup is taken
//! for all children before the next step for any, so the fetches overlap. Views are asked in turn,
//! each about the children that the earlier ones let through, and nothing branches on a result.
//! Children keep the order of their parents, so every vector unit searches in the same order.

use std::mem::offset_of;

use bytemuck::Zeroable;

use super::automaton::REFUSED;
use super::heuristic::{EDGES, Heuristic, MOST_SLOTS, MOST_VIEWS};
use super::node::{self, Head, Line, SLOTS_A_LINE, TRAIL_MOVES};
use super::pattern::Numbering;
use super::scalar::Scalar;
use super::table_set::TableSet;
use crate::base::lanes::{self, Kernel, Lanes, MOST_LANES};
use crate::slide::prove::iteration::Threshold;
use crate::slide::prove::store::Stored;
use crate::tables::prefetch_far;

/// Nodes expanded together.
const WIDTH: usize = 64;
const CHILDREN: usize = 4 * WIDTH;
const MOST_LINES: usize = 1 + MOST_SLOTS / SLOTS_A_LINE;

// The fields of a child, as their lowest bit and their width.
const EDGE: (u32, u32) = (0, 7);
/// One more than the largest estimate that it may have.
const LIMIT: (u32, u32) = (7, 10);
/// The first line of its parent.
const PARENT: (u32, u32) = (17, 10);
/// The home of the tile that moves. A parent has here a bit for each way that it may go.
const TILE: (u32, u32) = (27, 5);

// Where a head has its fields: in words of 64 bits, and of 32.
const PLACE: u32 = offset_of!(Head, blank) as u32 / 8;
const TRAIL: u32 = offset_of!(Head, trail) as u32 / 8;
const ESTIMATES: u32 = offset_of!(Head, estimates) as u32 / 4;

/// A number for each child.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Column([u32; CHILDREN + MOST_LANES]);

impl Column {
    #[inline(always)]
    fn get<L: Lanes>(&self, at: usize) -> L {
        L::load(&self.0[at % CHILDREN..])
    }

    #[inline(always)]
    fn set<L: Lanes>(&mut self, at: usize, lanes: L) {
        lanes.store(&mut self.0[at % CHILDREN..]);
    }
}

/// What one view found about the children that nothing has refused.
#[derive(Clone, Copy, Zeroable)]
struct Findings {
    /// The two halves of the new placement.
    sets: Column,
    rests: Column,
    /// The estimate, below the placement's slot.
    results: Column,
}

#[derive(Zeroable)]
struct Scratch {
    parents: [Line; (WIDTH + 1) * MOST_LINES],
    /// Those that nothing has refused.
    children: Column,
    /// What a parent's children have in common; then each move, as [`Numbering`] takes it.
    moves: Column,
    steps: Column,
    /// A rank, then an address, then the byte at it.
    cursors: Column,
}

pub(super) struct Expander<'a> {
    heuristic: &'a Heuristic,
    tables: &'a TableSet,
    /// By slot.
    bytes: [&'a [u8]; 32],
    /// What each direction adds to the blank's cell, to make an edge.
    edge_offsets: [[u32; 4]; MOST_LANES / 4],
    scratch: Box<Scratch>,
    findings: Vec<Findings>,
    /// Made if the processor has no vectors.
    scalar: Option<Box<Scalar>>,
    parents: usize,
}

impl<'a> Expander<'a> {
    pub(super) fn new(heuristic: &'a Heuristic, tables: &'a TableSet) -> Self {
        let columns = 4 * tables.frame.size.columns as i32;
        Self {
            heuristic,
            tables,
            bytes: std::array::from_fn(|slot| {
                heuristic.parts.get(slot).map_or(&[][..], |part| part.bytes())
            }),
            edge_offsets: [[columns, 1 - columns, 2 + 4, 3 - 4].map(i32::cast_unsigned); _],
            scratch: bytemuck::zeroed_box(),
            findings: bytemuck::zeroed_vec(heuristic.views),
            scalar: None,
            parents: 0,
        }
    }

    /// Takes the next parents from the top of a stack, and returns how many.
    pub(super) fn take(&mut self, stack: &mut Vec<Line>) -> usize {
        let lines = node::lines(self.heuristic);
        let taken = stack.len().min(WIDTH * lines);
        let rest = stack.len() - taken;
        self.scratch.parents[..taken].copy_from_slice(&stack[rest..]);
        stack.truncate(rest);
        self.parents = taken / lines;
        self.parents
    }

    /// Adds those of their children that are within the threshold. Returns the shallowest of them
    /// that is the goal.
    // A browser optimises a function only between its calls, so a hot loop must be called often.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn expand(&mut self, threshold: Threshold, out: &mut Vec<Line>) -> Option<Head> {
        let (first, lines) = (out.len(), node::lines(self.heuristic));
        let has_goal = lanes::run(Expansion { expander: self, threshold, out });
        let heads = out[first..].chunks(lines).take_while(|_| has_goal).map(Head::of);
        heads.filter(|head| head.estimates[0] == 0).min_by_key(|head| head.depth).copied()
    }

    /// Lists the moves that the automaton allows, and returns how many there are.
    #[inline(always)]
    fn list_children<L: Lanes>(&mut self, threshold: Threshold) -> usize {
        let Scratch { parents, children, moves, .. } = &mut *self.scratch;
        let (heads, lines) =
            (bytemuck::cast_slice(&parents[..]), node::lines(self.heuristic) as u32);
        let (rows, one) = (self.tables.automaton.words(), L::splat(1));
        // These are one where a number is not negative, and where it is not zero.
        let is_natural = |number: L| number >> L::splat(31) ^ one;
        let is_some = |state: L| is_natural(state - L::splat(REFUSED + 1));
        for at in (0..self.parents).step_by(L::COUNT) {
            let line = L::counting(at) * L::splat(lines);
            let [place, state] = L::gather_halves(heads, line * L::splat(8) + L::splat(PLACE));
            let [up, down] = L::gather_halves(rows, state + state);
            let [left, right] = L::gather_halves(rows, state + state + one);
            let ways = is_some(up)
                | is_some(down) << one
                | is_some(left) << L::splat(2)
                | is_some(right) << L::splat(3);
            // As `Threshold::allowance`, plus one.
            let depth = place >> L::splat(16);
            let overshoot =
                is_natural(depth + one - L::splat(threshold.overshoot_depth.min(1 << 16)));
            let limit = L::splat(threshold.moves) - depth + overshoot + overshoot;
            let limit = limit & (L::splat(0) - is_natural(limit));
            let common =
                ways << L::splat(TILE.0) | line << L::splat(PARENT.0) | limit << L::splat(LIMIT.0);
            moves.set(at, common | place.field((0, 5)) << L::splat(2));
        }
        let (all, mut count) = (4 * self.parents, 0);
        for at in (0..all).step_by(L::COUNT) {
            let common = L::load_fourfold(&moves.0, at % CHILDREN);
            let way = L::counting(at).field((0, 2));
            let allowed = (common.field(TILE) >> way & one).above(L::splat(0)) & L::first(all - at);
            let offsets = L::load(self.edge_offsets.as_flattened());
            children.set(count, (common.field((0, TILE.0)) + offsets).compress(allowed));
            count += allowed.count_ones() as usize;
        }
        let bytes: &[u8] = bytemuck::cast_slice(&parents[..]);
        for at in (0..count).step_by(L::COUNT) {
            let child: L = children.get(at);
            let cell =
                child.field(PARENT) * L::splat(size_of::<Line>() as u32) + child.field((2, 5));
            children.set(at, child | L::gather(bytes, cell) << L::splat(TILE.0));
        }
        count
    }

    /// Looks the first `count` children up in one view, as far as the bytes that hold their entries.
    #[inline(always)]
    fn look_up<L: Lanes>(&mut self, view: usize, count: usize) {
        let Scratch { parents, children, moves, steps, cursors } = &mut *self.scratch;
        let Findings { sets, rests, results: slots } = &mut self.findings[view];
        let (heuristic, numbering) = (self.heuristic, &self.tables.numbering);
        let placements: &[u64] = bytemuck::cast_slice(&parents[..]);
        let (owners, all_moves) = (&heuristic.slots.as_flattened()[view..], &heuristic.moves[..]);
        let table = |slot: u32| self.bytes[slot as usize % 32];
        // Each step is a vector behind the one before, so that none waits and the fetches are spread.
        let lag = L::COUNT;
        for next in (0..count + 2 * lag).step_by(L::COUNT) {
            let [first, second, third] = [next, next.wrapping_sub(lag), next.wrapping_sub(2 * lag)];
            if let (at, true) = (third, third < count) {
                let [rest, address] = numbering.locate::<L>(
                    rests.get(at),
                    moves.get(at),
                    cursors.get(at),
                    steps.get(at),
                );
                rests.set(at, rest);
                cursors.set(at, address);
            }
            if let (at, true) = (second, second < count) {
                let [set, rank, step] =
                    numbering.begin::<L>(sets.get(at), rests.get(at), moves.get(at));
                sets.set(at, set);
                cursors.set(at, rank);
                steps.set(at, step);
                for at in (at % CHILDREN..).take(L::COUNT) {
                    numbering.prefetch(cursors.0[at]);
                }
            }
            if let (at, true) = (first, first < count) {
                let child: L = children.get(at);
                let slot = L::gather(owners, child.field(TILE) * L::splat(MOST_VIEWS as u32));
                let first = (child.field(PARENT) + L::splat(1)) * L::splat(SLOTS_A_LINE as u32);
                let [set, rest] = L::gather_halves(placements, first + slot);
                moves.set(
                    at,
                    L::gather(all_moves, slot * L::splat(EDGES as u32) + child.field(EDGE)),
                );
                slots.set(at, slot);
                sets.set(at, set);
                rests.set(at, rest);
            }
            if third < count {
                for at in (third % CHILDREN..).take(L::COUNT) {
                    prefetch_far(table(slots.0[at]), cursors.0[at] as usize);
                }
            }
        }
        for (cursor, &slot) in cursors.0[..count].iter_mut().zip(&slots.0) {
            *cursor = table(slot)[*cursor as usize].into();
        }
    }

    /// Keeps the children that the view lets through, and returns how many there are.
    #[inline(always)]
    fn sift<L: Lanes>(&mut self, view: usize, count: usize) -> usize {
        let Scratch { parents, children, cursors, .. } = &mut *self.scratch;
        let (earlier, own) = self.findings.split_at_mut(view);
        let (own, halves): (_, &[u16]) = (&mut own[0], bytemuck::cast_slice(&parents[..]));
        let mut kept = 0;
        for at in (0..count).step_by(L::COUNT) {
            let child: L = children.get(at);
            let (change, rest) = Numbering::finish::<L>(own.rests.get(at), cursors.get(at));
            let head = child.field(PARENT) * L::splat(size_of::<Line>() as u32 / 2);
            let estimate = L::gather(halves, head + L::splat(2 * ESTIMATES + view as u32)) + change;
            let within = child.field(LIMIT).above(estimate) & L::first(count - at);
            let result = own.results.get::<L>(at) << L::splat(16) | estimate;
            children.set(kept, child.compress(within));
            own.sets.set(kept, own.sets.get::<L>(at).compress(within));
            own.rests.set(kept, rest.compress(within));
            own.results.set(kept, result.compress(within));
            for Findings { sets, rests, results } in &mut *earlier {
                sets.set(kept, sets.get::<L>(at).compress(within));
                rests.set(kept, rests.get::<L>(at).compress(within));
                results.set(kept, results.get::<L>(at).compress(within));
            }
            kept += within.count_ones() as usize;
        }
        kept
    }

    /// Adds a copy of its parent for each of the first `count` children.
    #[inline(always)]
    fn copy_parents<const LINES: usize>(&self, count: usize, out: &mut Vec<Line>) {
        let Scratch { parents, children, .. } = &*self.scratch;
        for &child in &children.0[..count] {
            let line = (child >> PARENT.0) as usize % (WIDTH * MOST_LINES);
            out.extend_from_slice(&parents[line..line + LINES]);
        }
    }

    /// Turns those copies into the children. Returns whether one of them is the goal.
    #[inline(always)]
    fn make_moves<L: Lanes>(&self, count: usize, nodes: &mut [Line]) -> bool {
        let Scratch { parents, children, .. } = &*self.scratch;
        let (heads, words) =
            (bytemuck::cast_slice(&parents[..]), bytemuck::cast_slice::<_, u32>(&parents[..]));
        let states = self.tables.automaton.rows().as_flattened();
        let (lines, one, mut goals) = (node::lines(self.heuristic) as u32, L::splat(1), 0);
        for at in (0..count).step_by(L::COUNT) {
            let child: L = children.get(at);
            let (parent, node) =
                (child.field(PARENT) * L::splat(8), L::counting(at) * L::splat(8 * lines));
            let [place, state] = L::gather_halves(heads, parent + L::splat(PLACE));
            let (way, blank, depth) =
                (child.field((0, 2)), place.field((0, 5)), place >> L::splat(16));
            let state = L::gather(states, state * L::splat(4) + way);
            let place = (depth + one) << L::splat(16) | child.field((2, 5));
            L::scatter_halves(
                [place, state],
                bytemuck::cast_slice_mut(nodes),
                node + L::splat(PLACE),
            );

            let (word, shift) = (blank >> L::splat(2), blank.field((0, 2)) * L::splat(8));
            let homes = L::gather(words, parent + parent + word);
            let homes = homes ^ ((homes >> shift ^ child.field(TILE)) & L::splat(0xff)) << shift;
            homes.scatter(bytemuck::cast_slice_mut(nodes), node + node + word);

            // Nearly all nodes are deeper than their trails reach.
            if L::splat(TRAIL_MOVES).above(depth) & L::first(count - at) != 0 {
                let is_shallow = L::splat(0) - ((depth - L::splat(TRAIL_MOVES)) >> L::splat(31));
                let word = L::splat(2 * TRAIL) + depth.field((4, 1));
                let bits = (way & is_shallow) << (depth + depth).field((0, 5));
                let trail = L::gather(words, parent + parent + word) | bits;
                trail.scatter(bytemuck::cast_slice_mut(nodes), node + node + word);
            }

            let mut pair = L::splat(0);
            for (view, Findings { sets, rests, results }) in (0..).zip(&self.findings) {
                let result: L = results.get(at);
                let slot = node + L::splat(SLOTS_A_LINE as u32) + result.field((16, 5));
                L::scatter_halves(
                    [sets.get(at), rests.get(at)],
                    bytemuck::cast_slice_mut(nodes),
                    slot,
                );
                pair = if view % 2 == 0 {
                    result.field((0, 16))
                } else {
                    pair | result << L::splat(16)
                };
                if view % 2 == 1 || view as usize + 1 == self.findings.len() {
                    pair.scatter(
                        bytemuck::cast_slice_mut(nodes),
                        node + node + L::splat(ESTIMATES + view / 2),
                    );
                }
            }
            goals |= one.above(pair) & L::first(count - at);
        }
        goals != 0
    }
}

struct Expansion<'a, 'b> {
    expander: &'a mut Expander<'b>,
    threshold: Threshold,
    out: &'a mut Vec<Line>,
}

impl Kernel for Expansion<'_, '_> {
    /// Whether one of the children is the goal.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self { expander, threshold, out } = self;
        let lines = node::lines(expander.heuristic);
        if L::COUNT == 1 {
            let Expander { heuristic, tables, bytes, scratch, scalar, parents, .. } = expander;
            let scalar = scalar.get_or_insert_with(bytemuck::zeroed_box);
            let parents = &scratch.parents[..*parents * lines];
            return scalar.expand(parents, (heuristic, tables, bytes), threshold, out);
        }
        let mut count = expander.list_children::<L>(threshold);
        for view in 0..expander.heuristic.views {
            expander.look_up::<L>(view, count);
            count = expander.sift::<L>(view, count);
        }
        // The lanes past the last child write to a spare node.
        let (first, spare) = (out.len(), count + 1);
        match lines {
            2 => expander.copy_parents::<2>(spare, out),
            3 => expander.copy_parents::<3>(spare, out),
            _ => expander.copy_parents::<MOST_LINES>(spare, out),
        }
        let has_goal = expander.make_moves::<L>(count, &mut out[first..]);
        out.truncate(first + count * lines);
        has_goal
    }
}
