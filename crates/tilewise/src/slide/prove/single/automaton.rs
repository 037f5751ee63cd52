//! An automaton that refuses move sequences which another sequence makes needless.
//!
//! Order sequences by length, then alphabetically. If two from the same cell of the blank have
//! the same effect, the later one is a duplicate. The first shortest solution holds no duplicate,
//! or replacing that part would give an earlier one; so refusing them all loses nothing. A
//! breadth-first search from each cell finds them, and they are matched as by Aho and Corasick.
//! Working on the real board keeps every replacement legal, and catches those that need the walls.

use std::collections::HashSet;

use super::frame::Frame;
use crate::base::{SharedSort, Size};
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::slide::Direction;
use crate::slide::prove::store::Stored;
use crate::tables::{Words, prefetch};

/// The state after a move that is refused or leaves the board.
pub(super) const REFUSED: u32 = 0;
/// The longest sequence that fits a word.
const LONGEST: usize = 28;

/// For each state, the state after each direction.
pub(super) struct Automaton(Words);

/// Moves from a cell, two bits each, the last lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Sequence {
    length: u8,
    start: u8,
    moves: u64,
}

impl Sequence {
    fn direction(self, nth: u8) -> usize {
        (self.moves >> (2 * (self.length - 1 - nth)) & 3) as usize
    }

    fn without_first(self, frame: &Frame) -> Option<Self> {
        let length = self.length.checked_sub(1).filter(|&length| length > 0)?;
        let start = frame.sources[usize::from(self.start)][self.direction(0)]?;
        Some(Self { length, start, moves: self.moves & ((1 << (2 * length)) - 1) })
    }
}

impl Stored for Automaton {
    fn words(&self) -> &[u64] {
        &self.0
    }
}

impl Automaton {
    /// Wraps what [`Stored::words`] gave.
    pub(super) fn new(words: Words) -> Self {
        Self(words)
    }

    /// Refuses the duplicates of up to `depth` moves. `None` if the budget runs out.
    pub(super) fn build(size: Size, depth: usize, threads: usize, budget: &Budget) -> Option<Self> {
        let frame = Frame::new(size);
        let search =
            |found: &mut Vec<_>, start| find_duplicates(&frame, start, depth, budget, found);
        let mut duplicates =
            parallel::fold(threads, 0..size.cells() as u8, Vec::new, search).concat();
        duplicates.shared_sort();

        let mut rows = vec![[REFUSED; 4]; size.cells() + 1];
        let (mut kept, mut ends) = (HashSet::new(), HashSet::new());
        for (nth, &sequence) in duplicates.iter().enumerate() {
            if nth % 1024 == 0 && budget.expired() {
                return None;
            }
            let mut tails =
                std::iter::successors(Some(sequence), |tail| tail.without_first(&frame));
            if !tails.any(|tail| kept.contains(&tail)) {
                kept.insert(sequence);
                ends.insert(insert(&mut rows, sequence));
            }
        }
        let rows = link(&frame, &rows, &ends);
        let mut words = Words::zeroed(2 * rows.len())?;
        bytemuck::cast_slice_mut(&mut words).copy_from_slice(&rows);
        (!budget.expired()).then_some(Self(words))
    }

    #[inline]
    pub(super) fn rows(&self) -> &[[u32; 4]] {
        bytemuck::cast_slice(&self.0)
    }

    /// The state after `moves`.
    pub(super) fn follow(&self, state: u32, moves: &[Direction]) -> u32 {
        moves.iter().fold(state, |state, &way| self.rows()[state as usize][way as usize])
    }
}

/// The greatest depth whose search from all cells makes about `most` boards, and the boards
/// that it makes from the busiest cell.
pub(super) fn depth_within(size: Size, most: u64) -> (usize, u64) {
    let frame = Frame::new(size);
    // Walks that never step back, by their last cell and direction; as many begin as end there.
    let mut walks = frame.sources.map(|sources| sources.map(|source| u64::from(source.is_some())));
    let (mut all, mut ending) = (0, vec![0; size.cells()]);
    for depth in 1..LONGEST {
        let before = walks;
        for (cell, total) in ending.iter_mut().enumerate() {
            *total += before[cell].iter().sum::<u64>();
            all += before[cell].iter().sum::<u64>();
            for (way, source) in frame.sources[cell].iter().enumerate() {
                let arriving = source.map(|source| before[usize::from(source)]);
                walks[cell][way] =
                    arriving.map_or(0, |counts| counts.iter().sum::<u64>() - counts[way ^ 1]);
            }
        }
        if depth >= 2 && 2 * all > most {
            return (depth, ending.into_iter().max().unwrap_or(0));
        }
    }
    (LONGEST, 2 * ending.into_iter().max().unwrap_or(0))
}

/// The state before any move, for a blank in `cell`.
pub(super) fn start_state(cell: usize) -> u32 {
    cell as u32 + 1
}

/// A board of five-bit tiles, and the first sequence that makes it.
#[derive(Clone, Copy)]
struct Reached {
    board: u128,
    moves: u64,
    blank: u8,
}

/// Adds each duplicate from `start` that does not begin with a shorter one.
fn find_duplicates(
    frame: &Frame,
    start: u8,
    depth: usize,
    budget: &Budget,
    found: &mut Vec<Sequence>,
) {
    let tile = |cell: usize| ((cell + 32 - usize::from(start)) as u128 % 32) << (5 * cell);
    let board = (0..frame.size.cells()).map(tile).sum();
    let (mut older, mut last) = (Vec::new(), vec![Reached { board, moves: 0, blank: start }]);
    for length in 1..=depth as u8 {
        // A move leads one level up or one down, so only those two can hold the same board.
        let mut boards: Vec<Reached> = std::mem::take(&mut older);
        let known = boards.len();
        for from in &last {
            for (way, source) in frame.sources[usize::from(from.blank)].iter().enumerate() {
                let moves = from.moves << 2 | way as u64;
                let Some(blank) = *source else { continue };
                if length == 1 || from.moves & 3 != way as u64 ^ 1 {
                    let tile = from.board >> (5 * blank) & 31;
                    let board = from.board ^ tile << (5 * blank) ^ tile << (5 * from.blank);
                    boards.push(Reached { board, moves, blank });
                } else if length == 2 {
                    found.push(Sequence { length, start, moves });
                }
            }
        }
        if !keep_first(&mut boards, budget, |moves| found.push(Sequence { length, start, moves })) {
            return;
        }
        boards.drain(..known);
        older = std::mem::replace(&mut last, boards);
    }
}

/// Removes each board that came before, naming its moves. False if the budget runs out.
fn keep_first(boards: &mut Vec<Reached>, budget: &Budget, mut repeated: impl FnMut(u64)) -> bool {
    const EMPTY: u32 = u32::MAX;
    let mut slots = vec![EMPTY; (4 * boards.len()).next_power_of_two()];
    let mask = slots.len() - 1;
    let home = |board: u128| {
        let mixed =
            u128::from(board as u64 ^ ((board >> 64) as u64).wrapping_mul(0xff51_afd7_ed55_8ccd))
                * 0x9e37_79b9_7f4a_7c15;
        (mixed as u64 ^ (mixed >> 64) as u64).rotate_left(32) as usize & mask
    };
    let mut kept = 0;
    for next in 0..boards.len() {
        if next % (1 << 16) == 0 && budget.expired() {
            return false;
        }
        if let Some(later) = boards.get(next + 16) {
            prefetch(&slots, home(later.board));
        }
        let reached = boards[next];
        let mut slot = home(reached.board);
        while slots[slot] != EMPTY && boards[slots[slot] as usize].board != reached.board {
            slot = (slot + 1) & mask;
        }
        if slots[slot] == EMPTY {
            (slots[slot], boards[kept]) = (kept as u32, reached);
            kept += 1;
        } else {
            repeated(reached.moves);
        }
    }
    boards.truncate(kept);
    true
}

/// Adds all but the last move to the trie, and returns the node and the direction of that one.
fn insert(trie: &mut Vec<[u32; 4]>, sequence: Sequence) -> (u32, usize) {
    let mut node = start_state(sequence.start.into());
    for way in (0..sequence.length - 1).map(|nth| sequence.direction(nth)) {
        if trie[node as usize][way] == REFUSED {
            trie[node as usize][way] = trie.len() as u32;
            trie.push([REFUSED; 4]);
        }
        node = trie[node as usize][way];
    }
    (node, sequence.direction(sequence.length - 1))
}

/// Fills the trie's gaps from each node's longest known tail. States are numbered by depth, so
/// that the most used ones lie together.
fn link(frame: &Frame, trie: &[[u32; 4]], ends: &HashSet<(u32, usize)>) -> Vec<[u32; 4]> {
    let cells = frame.size.cells();
    let mut rows = vec![[REFUSED; 4]];
    // Each state's node in the trie, and the state of its longest tail.
    let mut states: Vec<(u32, u32)> = (0..=cells as u32).map(|node| (node, REFUSED)).collect();
    while let Some(&(node, tail)) = states.get(rows.len()) {
        let mut row = match tail {
            REFUSED => frame.sources[node as usize - 1]
                .map(|to| to.map_or(REFUSED, |to| start_state(to.into()))),
            _ => rows[tail as usize],
        };
        for (way, next) in row.iter_mut().enumerate().filter(|(_, next)| **next != REFUSED) {
            let child = trie[node as usize][way];
            if child != REFUSED {
                states.push((child, *next));
                *next = states.len() as u32 - 1;
            } else if ends.contains(&(node, way)) {
                *next = REFUSED;
            }
        }
        rows.push(row);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Effort;

    /// The sequences of each length that are allowed from the first cell.
    fn allowed(size: Size, depth: usize, lengths: usize) -> Vec<usize> {
        let effort = Effort::default().with_optimal(true);
        let automaton =
            Budget::alone(&effort, |budget| Automaton::build(size, depth, 2, budget)).unwrap();
        let step = |states: &Vec<u32>| {
            let next = states.iter().flat_map(|&state| automaton.rows()[state as usize]);
            Some(next.filter(|&state| state != REFUSED).collect())
        };
        std::iter::successors(Some(vec![start_state(0)]), step)
            .take(lengths)
            .map(|s| s.len())
            .collect()
    }

    #[test]
    fn up_to_its_depth_it_allows_one_sequence_for_each_board() {
        // OEIS A089484 and A090031.
        let fifteen = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808];
        assert_eq!(allowed(Size::new(4, 4), 12, 13), fifteen);
        assert_eq!(
            allowed(Size::new(5, 5), 10, 11),
            [1, 2, 4, 10, 26, 64, 159, 366, 862, 1904, 4538]
        );
    }

    #[test]
    fn at_depth_two_it_refuses_only_steps_back() {
        assert_eq!(allowed(Size::new(2, 2), 2, 10), [1, 2, 2, 2, 2, 2, 2, 2, 2, 2]);
    }
}
