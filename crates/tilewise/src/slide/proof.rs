//! How far the proof for a board has come, in terms that any later search can go on from.
//!
//! Whatever tables it has, a search never refuses the first shortest solution in the order of its
//! moves. So a branch that one search has finished need not be searched by the next, provided that
//! both start from the same end.

use super::position::Position;
use super::{Direction, Metric, Puzzle, Solution};

/// For Tilewise's own front ends.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The best solution.
    pub moves: Vec<Direction>,
    /// No solution is shorter.
    pub lower_bound: u64,
    /// About the size of the iteration at that bound, which tells what tables it deserves.
    pub nodes: u64,
    /// What is left of that iteration, if it has begun.
    pub remainder: Option<Remainder>,
}

/// For Tilewise's own front ends.
#[derive(Clone, Debug)]
pub struct Remainder {
    /// Whether the search runs from the goal to the board.
    pub backwards: bool,
    /// The first moves of each subtree that is still to be searched.
    pub branches: Vec<Vec<Direction>>,
}

impl Proof {
    /// Whether all that can be checked without a search holds.
    pub(super) fn fits(&self, board: &Puzzle) -> bool {
        let Some(solution) =
            Solution::with_proved_bound(board, self.moves.clone(), self.lower_bound)
        else {
            return false;
        };
        if board.metric() == Metric::Multi {
            return self.remainder.is_none();
        }
        let is_legal = |Remainder { backwards, branches }: &Remainder| {
            let Position { size, blank, homes } = Position::new(board);
            let start = if *backwards { homes[blank] as usize } else { blank };
            branches.iter().all(|branch| {
                let end = branch.iter().try_fold(start, |blank, way| way.source(size, blank));
                end.is_some() && branch.len() as u64 <= solution.length()
            })
        };
        (solution.length() - self.lower_bound).is_multiple_of(2)
            && self.remainder.iter().all(is_legal)
    }
}
