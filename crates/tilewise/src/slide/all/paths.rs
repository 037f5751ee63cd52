//! Counts and lists the paths of the least length from some states to the goal.
//!
//! A breadth-first search keeps each state that may still reach the goal in time, so its last level
//! holds only goals. A state's ways to the goal are then the sum of those of its neighbours in the
//! next level. Every move can be undone, so the way back needs no stored edges.

use std::ops::Range;

use crate::base::{Count, Size};
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::{Stage, Unknown};
use crate::slide::{Direction, Step};

const EMPTY: u32 = u32::MAX;

/// A move: so many tiles go one way, the first of them into `blank`.
#[derive(Clone, Copy)]
pub(in crate::slide) struct Run {
    pub(in crate::slide) blank: usize,
    pub(in crate::slide) way: Direction,
    pub(in crate::slide) tiles: usize,
}

impl Run {
    pub(super) fn steps(self, size: Size) -> impl Iterator<Item = Step> {
        let into = move |blank| Some(Step::new(self.way.source(size, blank)?, blank, self.way));
        std::iter::successors(into(self.blank), move |step| into(step.from as usize))
            .take(self.tiles)
    }
}

pub(in crate::slide) type Visit<'a> = dyn FnMut(&[u32], Run) -> Result<(), Unknown> + 'a;

/// Takes a board's graph, and the states that stand for the board in it.
pub(in crate::slide) type Work<'a> = dyn FnMut(&dyn Graph, &[Vec<u32>]) + 'a;

/// States of one length, and the moves between them.
pub(in crate::slide) trait Graph {
    /// Calls `visit` with each state that is one move away, until it fails.
    fn moves(&self, state: &[u32], visit: &mut Visit) -> Result<(), Unknown>;

    /// Whether `left` moves reach the goal, given that fewer do not. Nor does any way that begins by
    /// taking back the `last` move.
    fn reaches(&self, state: &[u32], left: u64, last: Option<Direction>) -> Result<bool, Unknown>;

    /// The same, but where that is quicker it may wrongly say yes, so long as moves are left.
    fn may_reach(&self, state: &[u32], left: u64, last: Option<Direction>)
    -> Result<bool, Unknown>;
}

pub(in crate::slide) struct Paths<'a> {
    graph: &'a dyn Graph,
    budget: &'a Budget<'a>,
    /// The states end to end, numbered in the order in which they were reached.
    states: Vec<u32>,
    width: usize,
    /// The numbers of the states, by their hashes. At most half are in use.
    slots: Vec<u32>,
    levels: Vec<Range<usize>>,
    /// Whether each state is known to be on a path.
    is_on_path: Vec<bool>,
    memory: Option<Reservation>,
}

impl<'a> Paths<'a> {
    /// No start may be nearer to the goal than `length`.
    pub(super) fn search(
        graph: &'a dyn Graph,
        starts: &[Vec<u32>],
        length: u64,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Unknown> {
        let (states, slots, levels, is_on_path, memory) = Default::default();
        let width = starts.first().map_or(0, Vec::len);
        let mut paths = Self { graph, budget, states, width, slots, levels, is_on_path, memory };
        for start in starts {
            paths.consider(start, length, None)?;
        }
        paths.levels.push(0..paths.len());
        for left in (0..length).rev() {
            let level = paths.levels[paths.levels.len() - 1].clone();
            for number in level.clone() {
                let state = paths.visited(number)?.to_vec();
                graph.moves(&state, &mut |next, run| paths.consider(next, left, Some(run.way)))?;
            }
            budget.count_nodes(level.len() as u64);
            paths.levels.push(level.end..paths.len());
        }
        Ok(paths)
    }

    pub(super) fn exist(&self) -> bool {
        self.levels.last().is_some_and(|goals| !goals.is_empty())
    }

    fn len(&self) -> usize {
        self.is_on_path.len()
    }

    fn state(&self, number: usize) -> &[u32] {
        &self.states[number * self.width..][..self.width]
    }

    /// A state that is about to be expanded, if there is time for that.
    fn visited(&self, number: usize) -> Result<&[u32], Unknown> {
        self.budget.report(Stage::Searching, None);
        self.budget.check().map(|()| self.state(number))
    }

    /// The slot that holds a state, or else the one that would.
    fn slot(&self, state: &[u32]) -> usize {
        let mix = |hash: u64, &word: &u32| {
            (hash.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut slot = (state.iter().fold(0, mix) >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != EMPTY && self.state(self.slots[slot] as usize) != state {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    fn find(&self, state: &[u32], level: &Range<usize>) -> Option<usize> {
        Some(self.slots[self.slot(state)] as usize).filter(|number| level.contains(number))
    }

    fn consider(
        &mut self,
        state: &[u32],
        left: u64,
        last: Option<Direction>,
    ) -> Result<(), Unknown> {
        if 2 * self.len() == self.slots.len() {
            self.grow()?;
        }
        let slot = self.slot(state);
        if self.slots[slot] == EMPTY && self.graph.may_reach(state, left, last)? {
            self.slots[slot] = self.len() as u32;
            self.states.extend(state);
            self.is_on_path.push(left == 0);
        }
        Ok(())
    }

    fn grow(&mut self) -> Result<(), Unknown> {
        let capacity = self.slots.len().max(8);
        // Half as much again, for the old lists beside the new.
        let bytes = capacity as u64 * (4 * self.width as u64 + 9) * 3 / 2;
        self.memory = None;
        self.memory = self.budget.reserve(bytes).filter(|_| capacity <= 1 << 30);
        self.memory.as_ref().ok_or_else(Unknown::out_of_memory)?;
        self.states.reserve_exact(capacity * self.width - self.states.len());
        self.slots = vec![EMPTY; 2 * capacity];
        for number in 0..self.len() {
            self.budget.check_step(number)?;
            let slot = self.slot(self.state(number));
            self.slots[slot] = number as u32;
        }
        Ok(())
    }

    /// Adds up the ways from the goals back to the starts, and notes the states that have any.
    pub(super) fn count(&mut self) -> Result<Count, Unknown> {
        let (mut ways, mut _memory) = (Vec::<Count>::new(), None);
        for (depth, level) in self.levels.iter().enumerate().rev() {
            let bytes = ways.iter().map(Count::bytes).max().unwrap_or(Count::from(1).bytes());
            let memory = self.budget.reserve(bytes * level.len() as u64);
            memory.as_ref().ok_or_else(Unknown::out_of_memory)?;
            let is_last = depth + 1 == self.levels.len();
            let mut sums = vec![Count::from(u64::from(is_last)); level.len()];
            for (number, ways) in (level.end..).zip(&ways).filter(|(_, ways)| !ways.is_zero()) {
                self.graph.moves(self.visited(number)?, &mut |state, _| {
                    self.find(state, level).inspect(|before| sums[before - level.start] += ways);
                    Ok(())
                })?;
            }
            for (number, sum) in level.clone().zip(&sums) {
                self.is_on_path[number] = !sum.is_zero();
            }
            (ways, _memory) = (sums, memory);
        }
        let mut count = Count::default();
        ways.iter().for_each(|ways| count += ways);
        Ok(count)
    }

    /// Gives `take` the first `most` of the paths that have been [counted](Self::count).
    pub(super) fn list(
        &self,
        mut most: usize,
        take: &mut dyn FnMut(&[Run]) -> Result<(), Unknown>,
    ) -> Result<(), Unknown> {
        let mut stack = Vec::from_iter(self.levels[0].clone().rev().map(|start| (start, 0, None)));
        let mut path = Vec::new();
        while let Some((number, before, run)) = stack.pop().filter(|_| most > 0) {
            if !self.is_on_path[number] {
                continue;
            }
            path.truncate(before);
            path.extend(run);
            let (state, first) = (self.visited(number)?, stack.len());
            let Some(level) = self.levels.get(path.len() + 1) else {
                most -= 1;
                take(&path)?;
                continue;
            };
            self.graph.moves(state, &mut |state, run| {
                stack.extend(self.find(state, level).map(|next| (next, path.len(), Some(run))));
                Ok(())
            })?;
            stack[first..].reverse();
        }
        Ok(())
    }
}
