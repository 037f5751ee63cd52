//! Plays a long list of presses in one pass over the board.

use super::{Grid, Puzzle};
use crate::base::Result;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

/// How often each button has been pressed, modulo the number of states. Presses commute, so that
/// is all that the board depends on, and one press costs the same however many cells it changes.
pub(crate) struct PressCounts<'a> {
    puzzle: &'a Puzzle,
    counts: Grid,
    _memory: Reservation,
}

impl<'a> PressCounts<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, budget: &Budget) -> Result<Self, Unknown> {
        let bytes = puzzle.grid_bytes().1 + puzzle.bytes_to_apply();
        let _memory = budget.require(bytes, "playing these presses")?;
        Ok(Self { puzzle, counts: Grid::blank(puzzle.press_size()), _memory })
    }

    /// Fails as [`Puzzle::press`] does.
    pub(crate) fn add(&mut self, row: usize, column: usize, times: u64) -> Result<()> {
        let wiring = &self.puzzle.wiring;
        if !wiring.is_button(row, column) {
            return Err(self.puzzle.no_button(row, column));
        }
        let times = (times % u64::from(wiring.ring.states)) as u8;
        self.counts.set(row, column, wiring.ring.add(self.get(row, column), times));
        Ok(())
    }

    pub(crate) fn get(&self, row: usize, column: usize) -> u8 {
        self.counts.get(row, column)
    }

    /// The puzzle after all the presses.
    pub(crate) fn finish(self) -> Puzzle {
        let mut end = self.puzzle.clone();
        end.apply(&self.counts).expect("each press was checked");
        end
    }
}
