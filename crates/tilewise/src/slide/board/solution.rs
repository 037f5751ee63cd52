//! A solution, with the bound that has been proved for its board.

use super::{Direction, Puzzle};

/// Moves that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Direction>,
    length: u64,
    lower_bound: u64,
}

impl Solution {
    /// The solution that `moves` make, if they are legal and reach the goal. Nothing is proved
    /// about shorter ones, so its lower bound is zero.
    pub fn from_moves(puzzle: &Puzzle, moves: Vec<Direction>) -> Option<Self> {
        Self::with_proved_bound(puzzle, moves, 0)
    }

    /// For Tilewise's own searches, which have proved the bound, perhaps on several machines.
    /// Nothing, if the moves fail their replay or belie it.
    #[doc(hidden)]
    pub fn with_proved_bound(
        puzzle: &Puzzle,
        moves: Vec<Direction>,
        lower_bound: u64,
    ) -> Option<Self> {
        let length = puzzle.metric().length(&moves);
        let holds = puzzle.is_solved_by(&moves) && lower_bound <= length;
        holds.then_some(Self { moves, length, lower_bound })
    }

    /// One entry for each tile moved, in either metric. [`tiles_moved`](Puzzle::tiles_moved) names
    /// the tiles.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The number of moves, in the puzzle's metric.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// It is proved that no solution is shorter than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}
