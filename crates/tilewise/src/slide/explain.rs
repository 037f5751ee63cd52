//! Says why a board cannot be solved.

use super::Puzzle;

/// Why a slide board has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    reason: String,
}

impl Unsolvable {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let reason = if size.rows == 1 || size.columns == 1 {
            "Tiles in a single line can never pass one another."
        } else {
            "The board is one swap of two tiles away from a solvable one, and no moves make that swap."
        };
        Self { reason: reason.to_owned() }
    }

    /// One plain sentence.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}
