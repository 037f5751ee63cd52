//! The states that a search has reached, numbered in that order, each with the one before it.

use crate::run::budget::Budget;
use crate::run::memory::Reservation;

const FIRST_CAPACITY: usize = 1 << 10;
const MOST_CAPACITY: usize = 1 << 30;
const EMPTY: u64 = 0;

pub(super) struct Visited<const N: usize> {
    pub(super) states: Vec<[u8; N]>,
    parents: Vec<u32>,
    /// Half of a state's hash, above its number plus one. At most half are in use.
    slots: Vec<u64>,
    memory: Option<Reservation>,
}

impl<const N: usize> Visited<N> {
    /// A state, its parent, its two slots and its place in a level, and half as much again while
    /// the lists grow.
    const BYTES_A_STATE: u64 = (N as u64 + 4 + 16 + 8) * 3 / 2;

    pub(super) fn new() -> Self {
        Self { states: Vec::new(), parents: Vec::new(), slots: Vec::new(), memory: None }
    }

    /// Makes room for `more` states. False if the memory does not allow it.
    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize, budget: &Budget) -> bool {
        self.states.len() + more <= self.slots.len() / 2 || self.grow(more, budget)
    }

    fn grow(&mut self, more: usize, budget: &Budget) -> bool {
        let capacity = (self.states.len() + more).next_power_of_two().max(FIRST_CAPACITY);
        let bytes = capacity as u64 * Self::BYTES_A_STATE;
        let held = self.memory.as_ref().map_or(0, Reservation::bytes);
        if capacity > MOST_CAPACITY || bytes > held + budget.free_memory() {
            return false;
        }
        self.memory = None;
        self.memory = budget.reserve(bytes);
        if self.memory.is_none() {
            return false;
        }
        self.states.reserve_exact(capacity - self.states.len());
        self.parents.reserve_exact(capacity - self.parents.len());
        let old = std::mem::replace(&mut self.slots, vec![EMPTY; 2 * capacity]);
        for entry in old.into_iter().filter(|&entry| entry != EMPTY) {
            let slot = self.probe(entry, |_| false).unwrap_or_default();
            self.slots[slot] = entry;
        }
        true
    }

    /// The free slot for an entry with this hash, unless one of its likes `is_same`.
    #[inline(always)]
    fn probe(&self, hash: u64, is_same: impl Fn(usize) -> bool) -> Option<usize> {
        let mut slot = (hash >> (64 - self.slots.len().ilog2())) as usize;
        loop {
            match self.slots[slot] {
                EMPTY => return Some(slot),
                entry if (entry ^ hash) >> 32 == 0 && is_same(entry as u32 as usize - 1) => {
                    return None;
                }
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Adds a state for which there is room, and returns its number unless it was there.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: &[u8; N], parent: u32) -> Option<u32> {
        let mix = |hash: u64, &word| {
            (hash.rotate_left(29) ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = mix(state.as_chunks().0.iter().fold(0, mix), &[0; 8]) >> 32 << 32;
        let slot = self.probe(hash, |number| self.states[number] == *state)?;
        self.states.push(*state);
        self.parents.push(parent);
        self.slots[slot] = hash | self.states.len() as u64;
        Some(self.states.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn parent(&self, number: u32) -> u32 {
        self.parents[number as usize]
    }

    /// The states from the first to this one.
    pub(super) fn path(&self, last: u32) -> Vec<[u8; N]> {
        let numbers = std::iter::successors(Some(last), |&at| (at > 0).then(|| self.parent(at)));
        let mut path = Vec::from_iter(numbers.map(|number| self.states[number as usize]));
        path.reverse();
        path
    }
}
