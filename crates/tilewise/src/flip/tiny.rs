//! Two-state boards that fit one word, solved in some tens of nanoseconds.

use std::cell::RefCell;

use super::basis::Basis;
use super::bits;
use super::suspects::{self, Repair};
use super::verdict::Details;
use super::wiring::Wiring;
use super::{Goal, Grid, Puzzle, Solution, Unsolvable};
use crate::base::Size;
use crate::base::vector::vectorised;
use crate::run::{Unknown, Verdict};

/// With more quiet patterns than this, the transform beats trying each solution.
const MOST_QUIET: usize = 12;

const MOST_KEPT: usize = 32;

thread_local! {
    /// The newest is last. Sharing one among threads would cost as much as the solving does.
    static KEPT: RefCell<Vec<Tiny>> = const { RefCell::new(Vec::new()) };
}

/// Cells and buttons are bits, numbered row by row.
pub(super) struct Tiny {
    wiring: Wiring,
    /// The cells that are not holes.
    lights: u64,
    /// The cells that each button changes.
    effects: Vec<u64>,
    /// The changes that can be made, tagged with their presses.
    basis: Basis,
    quiet: Vec<u64>,
    /// For each cell, what the basis leaves of a change to it alone.
    rests: Vec<u64>,
    /// For each bit of a rest, the cells whose parity it is.
    proofs: Vec<u64>,
}

impl Tiny {
    pub(super) fn fits(wiring: &Wiring) -> bool {
        wiring.ring.is_binary() && wiring.size.cells().max(wiring.press_size().cells()) <= 64
    }

    /// Calls `work` with the elimination of a wiring that [`fits`](Self::fits).
    pub(super) fn with<T>(wiring: &Wiring, work: impl FnOnce(&Self) -> T) -> T {
        KEPT.with_borrow_mut(|kept| {
            let known = kept.iter().rposition(|tiny| tiny.wiring == *wiring);
            if known.is_none() {
                kept.drain(..if kept.len() < MOST_KEPT { 0 } else { MOST_KEPT / 2 });
                kept.push(Self::new(wiring));
            }
            work(&kept[known.unwrap_or(kept.len() - 1)])
        })
    }

    fn new(wiring: &Wiring) -> Self {
        let (size, press_size) = (wiring.size, wiring.press_size());
        let (mut basis, mut quiet) = (Basis::new(), Vec::new());
        let mut effects = vec![0; press_size.cells()];
        for button in wiring.button_numbers() {
            let (row, column) = press_size.locate(button);
            wiring.reach(row, column, |(r, c)| effects[button] |= 1 << (r * size.columns + c));
            quiet.extend(basis.insert(effects[button], 1 << button));
        }
        let lights = bits::last_word_mask(size.cells()) & !wiring.holes.as_deref().map_or(0, word);
        let rests: Vec<u64> = (0..size.cells()).map(|cell| basis.reduce(1 << cell).0).collect();
        let mut proofs = vec![0; size.cells()];
        for cell in bits::word_ones(lights) {
            bits::word_ones(rests[cell]).for_each(|bit| proofs[bit] |= 1 << cell);
        }
        Self { wiring: wiring.clone(), lights, effects, basis, quiet, rests, proofs }
    }

    /// `None` if there are too many solutions to try each.
    pub(super) fn solve(
        &self,
        puzzle: &Puzzle,
    ) -> Option<Result<Verdict<Solution, Unsolvable>, Unknown>> {
        let verdict = || solve(self, puzzle).ok_or_else(Unknown::failed_replay);
        (self.quiet.len() <= MOST_QUIET).then(verdict)
    }

    #[inline(always)]
    fn lightest(&self, mut presses: u64) -> u64 {
        let mut best = presses;
        for step in 1..1_u32 << self.quiet.len() {
            presses ^= self.quiet[step.trailing_zeros() as usize];
            if presses.count_ones() < best.count_ones() {
                best = presses;
            }
        }
        best
    }

    /// `None` if a proof fails its check. There are two `changes` at most.
    #[inline(always)]
    fn explain(&self, board: u64, changes: impl Iterator<Item = u64>) -> Option<Unsolvable> {
        let (mut proved, mut goals) = ([(0, 0); 2], 0);
        for change in changes {
            let (rest, _) = self.basis.reduce(change);
            let choices = bits::word_ones(rest).map(|bit| self.proofs[bit]);
            let proof = choices.min_by_key(|proof| proof.count_ones())?;
            let changed =
                self.effects.iter().fold(0, |any, effect| any | (effect & proof).count_ones());
            if changed % 2 == 1 || !bits::parity(change & proof) {
                return None;
            }
            proved[goals] = (change, proof);
            goals += 1;
        }
        let wiring = self.wiring.clone();
        let details = move || Self::with(&wiring, |tiny| tiny.details(board, &proved[..goals]));
        Some(Unsolvable::new(2, goals, details))
    }

    /// Takes each goal's change, with its proof.
    fn details(&self, board: u64, proved: &[(u64, u64)]) -> Details {
        let size = self.wiring.size;
        let repairs = proved.iter().flat_map(|&(change, _)| {
            let (rest, _) = self.basis.reduce(change);
            let cells = bits::word_ones(self.lights).filter(move |&cell| self.rests[cell] == rest);
            cells.map(move |cell| Repair {
                cell: size.locate(cell),
                value: (!board >> cell & 1) as u8,
                length: self.lightest(self.basis.reduce(change ^ 1 << cell).1).count_ones().into(),
            })
        });
        let named = [(Goal::Off, board), (Goal::On, board ^ self.lights)].into_iter();
        let reachable = named.filter(|&(_, change)| self.basis.reduce(change).0 == 0);
        Details {
            proofs: proved.iter().map(|&(_, proof)| grid(size, proof)).collect(),
            suspects: Some(suspects::rank(&grid(size, board), repairs)),
            reachable_goals: reachable.map(|(goal, _)| goal).collect(),
        }
    }
}

vectorised! {
    /// `None` if the answer fails its check.
    fn solve(tiny: &Tiny, puzzle: &Puzzle) -> Option<Verdict<Solution, Unsolvable>> {
        let board = word(puzzle.board());
        let changes = puzzle.goals().map(|value| match puzzle.goal() {
            Goal::Board(goal) => board ^ word(goal),
            _ => board ^ (tiny.lights * u64::from(value)),
        });
        let mut best: Option<(u64, u64)> = None;
        for change in changes.clone() {
            if let (0, presses) = tiny.basis.reduce(change) {
                let presses = tiny.lightest(presses);
                if best.is_none_or(|(best, _)| presses.count_ones() < best.count_ones()) {
                    best = Some((presses, change));
                }
            }
        }
        let Some((presses, change)) = best else {
            return tiny.explain(board, changes).map(Verdict::Unsolvable);
        };
        let made = bits::word_ones(presses).fold(0, |made, button| made ^ tiny.effects[button]);
        let length = presses.count_ones().into();
        let presses = grid(tiny.wiring.press_size(), presses);
        let solution = Solution { presses, length, lower_bound: length };
        (made == change).then_some(Verdict::Solved(solution))
    }
}

#[inline(always)]
fn word(grid: &Grid) -> u64 {
    let columns = grid.size().columns as u32;
    grid.words().iter().rev().fold(0, |word, row| word.unbounded_shl(columns) | row)
}

#[inline(always)]
fn grid(size: Size, mut word: u64) -> Grid {
    let mut grid = Grid::blank(size);
    for row in grid.words_mut() {
        *row = word & bits::last_word_mask(size.columns);
        word = word.unbounded_shr(size.columns as u32);
    }
    grid
}
