//! What playing a written solution gives.

use super::grade::Lengths;
use crate::base::limits::CHECKED_MOVES;
use crate::base::{Error, ErrorKind, Message, Result};
use crate::puzzle::{Move, Puzzle};

/// A written solution, played as far as it is legal.
pub(super) struct Replay {
    pub(super) end: Puzzle,
    /// One entry for each move that the puzzle's metric counts.
    pub(super) moves: Vec<Move>,
    pub(super) lengths: Option<Lengths>,
    /// The index of the first illegal move, and what is wrong with it.
    pub(super) illegal: Option<(usize, String)>,
    pub(super) remark: Option<Message>,
}

impl Replay {
    pub(super) fn solves(&self) -> bool {
        self.illegal.is_none() && self.end.is_solved()
    }
}

/// Refuses a solution that would take too much memory to replay.
pub(super) fn check_length(moves: usize) -> Result<()> {
    let cause = || format!("the solution is over the limit of {CHECKED_MOVES} moves");
    if moves > CHECKED_MOVES { Err(Error::of(ErrorKind::Limit, cause())) } else { Ok(()) }
}
