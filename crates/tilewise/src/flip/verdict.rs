//! A flip board's solution, or the proof that it has none.

use super::Grid;

/// How often to press each button. The order does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) presses: Grid,
    pub(super) length: u64,
    pub(super) lower_bound: u64,
}

impl Solution {
    /// A count for each button, in the shape of [`Puzzle::press_size`](super::Puzzle::press_size).
    pub fn presses(&self) -> &Grid {
        &self.presses
    }

    /// The number of presses.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// It is proved that no solution has fewer presses than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}

/// Why no presses reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    pub(super) proofs: Vec<Grid>,
    pub(super) nearest: Option<Nearest>,
    pub(super) states: u16,
}

impl Unsolvable {
    /// One plain sentence.
    pub fn reason(&self) -> &str {
        match (self.states, self.proofs.len()) {
            (2, 1) => {
                "Every press changes an even number of the proof's cells, but an odd number of \
                 them must change."
            }
            (2, _) => {
                "Every press changes an even number of a proof's cells, but for either goal an \
                 odd number of them must change."
            }
            (_, 1) => {
                "No press changes the sum of the cells times the proof's weights, modulo the \
                 number of states, and the board's sum is not the goal's."
            }
            _ => {
                "No press changes the sum of the cells times a proof's weights, modulo the number \
                 of states, and each goal has a proof whose sum is not the board's."
            }
        }
    }

    /// A weight for each cell, such that no press changes the weighted sum of the cells modulo the
    /// number of states, and the board's sum differs from the goal's. There is one for each goal
    /// board: for a uniform goal, all 0, all 1, and so on.
    pub fn proofs(&self) -> &[Grid] {
        &self.proofs
    }

    /// The first cell whose change alone makes the board solvable. `None` if there is none, or if
    /// the board is huge and the time ran out.
    pub fn nearest(&self) -> Option<Nearest> {
        self.nearest
    }
}

/// A change of one cell that makes a board solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Nearest {
    /// The cell's row, from 0.
    pub row: usize,
    /// The cell's column, from 0.
    pub column: usize,
    /// The state that it needs.
    pub value: u8,
}
