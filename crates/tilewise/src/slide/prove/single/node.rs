//! A node of the search with tables: a [`Head`], and then the placement of each slot.
//!
//! Heuristics differ in their number of slots, so nodes lie end to end in a run of cache lines.

use bytemuck::{Pod, Zeroable};

use super::heuristic::{Heuristic, MOST_VIEWS};
use super::pattern::Placement;
use super::table_set::TableSet;
use crate::slide::Direction;
use crate::slide::position::Position;

/// The moves that a node remembers.
pub(super) const TRAIL_MOVES: u32 = 32;
pub(super) const SLOTS_A_LINE: usize = size_of::<Line>() / size_of::<Placement>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line([u64; 8]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Head {
    /// For each cell, the home of its tile; stale under the blank.
    pub(super) homes: [u8; 28],
    /// For the caller's use. Children inherit it.
    pub(super) tag: u32,
    pub(super) blank: u16,
    pub(super) depth: u16,
    /// The automaton's.
    pub(super) state: u32,
    /// The first moves from the root, two bits each, the first lowest.
    pub(super) trail: u64,
    pub(super) estimates: [u16; MOST_VIEWS],
}

impl Head {
    #[inline(always)]
    pub(super) fn of(node: &[Line]) -> &Self {
        bytemuck::cast_ref(&node[0])
    }

    /// No solution from here is shorter, and every one has the same parity.
    pub(super) fn estimate(&self) -> u16 {
        self.estimates.into_iter().max().unwrap_or(0)
    }

    /// The moves from the root, as far as they are remembered.
    pub(super) fn first_moves(&self) -> Vec<Direction> {
        let direction = |nth: u32| Direction::ALL[(self.trail >> (2 * nth) & 3) as usize];
        (0..TRAIL_MOVES.min(self.depth.into())).map(direction).collect()
    }

    /// Turns a copy of `parent` into its child, but for the estimates. The tile in `from` moves.
    #[inline(always)]
    pub(super) fn follow(&mut self, parent: &Self, way: usize, from: u8, automaton: &[[u32; 4]]) {
        self.state = automaton[parent.state as usize][way];
        self.trail = parent.trail | (way as u64).unbounded_shl(2 * u32::from(parent.depth));
        (self.blank, self.depth) = (from.into(), parent.depth + 1);
        self.homes[usize::from(parent.blank)] = parent.homes[usize::from(from)];
    }
}

/// The lines of one node.
pub(super) fn lines(heuristic: &Heuristic) -> usize {
    1 + heuristic.parts.len().div_ceil(SLOTS_A_LINE)
}

#[inline(always)]
pub(super) fn split(node: &mut [Line]) -> (&mut Head, &mut [Placement]) {
    let (head, slots) = node.split_at_mut(1);
    (bytemuck::cast_mut(&mut head[0]), bytemuck::cast_slice_mut(slots))
}

/// A solvable position, with the automaton in `state`.
pub(super) fn root(heuristic: &Heuristic, position: &Position, state: u32) -> Vec<Line> {
    let mut node = vec![Line::zeroed(); lines(heuristic)];
    let (head, slots) = split(&mut node);
    (head.blank, head.state) = (position.blank as u16, state);
    position.tiles().for_each(|(cell, home)| head.homes[cell] = home as u8);
    for (slot, part) in heuristic.parts.iter().enumerate() {
        slots[slot] = part.place(position);
        let first_tile = part.homes.trailing_zeros() as u8;
        let view = heuristic.slots_of(first_tile).position(|owner| owner == slot);
        head.estimates[view.expect("each slot is in a view")] += slots[slot].distance;
    }
    node
}

/// The node that legal `moves` lead to.
pub(super) fn after(
    node: &[Line],
    moves: &[Direction],
    heuristic: &Heuristic,
    tables: &TableSet,
) -> Vec<Line> {
    let mut node = node.to_vec();
    let (head, slots) = split(&mut node);
    for &way in moves {
        let to = head.blank as u8;
        let Some(from) = tables.frame.sources[usize::from(to)][way as usize] else { continue };
        for (view, slot) in heuristic.slots_of(head.homes[usize::from(from)]).enumerate() {
            head.estimates[view] -= slots[slot].distance;
            slots[slot] = heuristic.parts[slot].step(slots[slot], from, to);
            head.estimates[view] += slots[slot].distance;
        }
        head.follow(&{ *head }, way as usize, from, tables.automaton.rows());
    }
    node
}
