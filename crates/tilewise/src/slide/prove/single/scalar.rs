//! The portable twin of [`expand`](super::expand): the same children in the same order, one at a
//! time. A single lane would do, but spends half of its time on the columns that vectors need.

use bytemuck::Zeroable;

use super::automaton::REFUSED;
use super::heuristic::{EDGES, Heuristic, MOST_VIEWS};
use super::node::{self, Head, Line, SLOTS_A_LINE};
use super::pattern::Numbering;
use super::table_set::TableSet;
use crate::base::lanes::Single;
use crate::slide::prove::iteration::Threshold;
use crate::tables::prefetch;

/// Room for the children of 64 parents, which a byte can number.
const CHILDREN: usize = 256;

#[derive(Clone, Copy, Zeroable)]
#[repr(align(16))]
struct Child {
    /// The first line of its parent.
    parent: u16,
    allowance: i16,
    edge: u8,
    /// The home of the tile that moves.
    tile: u8,
    /// Where each view that has let it through keeps its [`Probe`].
    probes: [u8; MOST_VIEWS],
}

/// A lookup under way, and then its result.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(16))]
struct Probe {
    placement: [u32; 2],
    address: u32,
    estimate: u16,
    slot: u8,
}

#[derive(Zeroable)]
pub(super) struct Scalar {
    /// Those that nothing has refused.
    children: [Child; CHILDREN],
    probes: [[Probe; CHILDREN]; MOST_VIEWS],
}

impl Scalar {
    /// Adds the children that are within the threshold, and returns whether one is the goal.
    /// `bytes` has each slot's table.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        parents: &[Line],
        (heuristic, tables, bytes): (&Heuristic, &TableSet, &[&[u8]; 32]),
        threshold: Threshold,
        out: &mut Vec<Line>,
    ) -> bool {
        let (lines, automaton) = (node::lines(heuristic), tables.automaton.rows());
        let mut count = 0;
        for line in (0..parents.len()).step_by(lines) {
            let head = Head::of(&parents[line..]);
            let allowance = threshold.allowance(u32::from(head.depth) + 1) as i16;
            let sources = tables.frame.sources[usize::from(head.blank % 32)];
            for (way, &state) in automaton[head.state as usize].iter().enumerate() {
                let from = sources[way].unwrap_or(0);
                let (edge, tile) = (4 * from + way as u8, head.homes[usize::from(from)]);
                self.children[count % CHILDREN] =
                    Child { parent: line as u16, allowance, edge, tile, probes: [0; _] };
                count += usize::from(state != REFUSED);
            }
        }
        for view in 0..heuristic.views {
            count = self.sift(parents, (heuristic, &tables.numbering, bytes), view, count);
        }

        let mut has_goal = false;
        for child in &self.children[..count] {
            let (first, parent) = (out.len(), &parents[child.parent.into()..][..lines]);
            parent.iter().for_each(|&line| out.push(line));
            let (head, slots) = node::split(&mut out[first..]);
            head.follow(Head::of(parent), usize::from(child.edge % 4), child.edge / 4, automaton);
            prefetch(automaton, head.state as usize);
            for view in 0..heuristic.views.min(MOST_VIEWS) {
                let probe = &self.probes[view][usize::from(child.probes[view])];
                head.estimates[view] = probe.estimate;
                slots[usize::from(probe.slot)] = bytemuck::cast(probe.placement);
            }
            has_goal |= head.estimates[0] == 0;
        }
        has_goal
    }

    /// Asks one view about the first `count` children, and returns how many it lets through.
    #[inline(always)]
    fn sift(
        &mut self,
        parents: &[Line],
        (heuristic, numbering, bytes): (&Heuristic, &Numbering, &[&[u8]; 32]),
        view: usize,
        count: usize,
    ) -> usize {
        let (view, placements) = (view % MOST_VIEWS, bytemuck::cast_slice::<_, [u32; 2]>(parents));
        let probes = &mut self.probes[view][..count];
        for (probe, child) in probes.iter_mut().zip(&self.children) {
            let (parent, slot) =
                (usize::from(child.parent), heuristic.slots[usize::from(child.tile % 32)][view]);
            let [set, rest] =
                placements[(parent + 1) * SLOTS_A_LINE + usize::from(slot)].map(Single);
            let made = Single(heuristic.moves[usize::from(slot) * EDGES + usize::from(child.edge)]);
            let [set, rank, step] = numbering.begin(set, rest, made);
            let [rest, Single(address)] = numbering.locate(rest, made, rank, step);
            prefetch(bytes[usize::from(slot % 32)], address as usize);
            let estimate = Head::of(&parents[parent..]).estimates[view];
            *probe = Probe { placement: [set.0, rest.0], address, estimate, slot };
        }
        // Nothing is stored at a place that a lookup decides until all are done, for later loads
        // would have to wait for that place to be known.
        let mut passed = [0_u64; CHILDREN / 64];
        for (nth, (probe, child)) in probes.iter_mut().zip(&self.children).enumerate() {
            let byte = bytes[usize::from(probe.slot % 32)][probe.address as usize];
            let (change, rest) = Numbering::finish(Single(probe.placement[1]), Single(byte.into()));
            (probe.placement[1], probe.estimate) =
                (rest.0, probe.estimate.wrapping_add(change.0 as u16));
            passed[nth / 64] |= u64::from(probe.estimate as i16 <= child.allowance) << (nth % 64);
        }
        let mut kept = 0;
        for (word, mut bits) in passed.into_iter().enumerate() {
            while bits != 0 {
                let nth = 64 * word + bits.trailing_zeros() as usize;
                self.children[kept % CHILDREN] = self.children[nth % CHILDREN];
                self.children[kept % CHILDREN].probes[view] = nth as u8;
                (kept, bits) = (kept + 1, bits & (bits - 1));
            }
        }
        kept
    }
}
