//! What playing a written solution gives, and the limits on its length.

use super::grade::Lengths;
use crate::base::limits::CHECKED_MOVES;
use crate::base::{Error, ErrorKind, Message, Result};
use crate::notations::MovesAs;
use crate::puzzle::{Move, Puzzle};
use crate::run::budget::Budget;

/// Less memory than this is not worth booking.
const SMALL_BYTES: u64 = 1 << 20;
/// Lost moves are sought only among so many.
const MOST_KEPT: u64 = 1 << 20;
/// The cap's bytes for each move that is kept, which leaves most of them to the solver.
const BYTES_FOR_A_MOVE: u64 = 256;

/// A written solution, played as far as it is legal.
pub(super) struct Replay {
    pub(super) end: Puzzle,
    pub(super) played: Played,
    pub(super) lengths: Option<Lengths>,
    /// The index of the first illegal move, and what is wrong with it.
    pub(super) illegal: Option<(u64, String)>,
    /// The convention under which the moves would be right.
    pub(super) remark: Option<Message>,
    /// What a slide board's moves were taken to name.
    pub(super) moves_as: Option<MovesAs>,
    /// How the text was read.
    pub(super) remarks: Vec<Message>,
}

impl Replay {
    pub(super) fn new(
        end: impl Into<Puzzle>,
        played: Played,
        illegal: Option<(u64, String)>,
    ) -> Self {
        let (lengths, remark, moves_as, remarks) = Default::default();
        Self { end: end.into(), played, lengths, illegal, remark, moves_as, remarks }
    }

    pub(super) fn solves(&self) -> bool {
        self.illegal.is_none() && self.end.is_solved()
    }

    /// Whether to try other conventions. A long solution is played again only if there is time.
    pub(super) fn is_worth_rereading(&self, budget: &Budget) -> bool {
        !self.solves() && (self.played.length <= MOST_KEPT || !budget.expired())
    }
}

/// The moves that the puzzle's metric counts. All are counted, and the first are kept.
pub(super) struct Played {
    pub(super) length: u64,
    pub(super) kept: Vec<Move>,
    room: u64,
}

impl Played {
    pub(super) fn new(budget: &Budget) -> Self {
        let room = budget.effort().memory().max(SMALL_BYTES) / BYTES_FOR_A_MOVE;
        Self { length: 0, kept: Vec::new(), room: room.min(MOST_KEPT) }
    }

    pub(super) fn push(&mut self, step: Move, times: u64) -> Result<()> {
        let kept = times.min(self.room.saturating_sub(self.length));
        self.length += times;
        check_length(self.length)?;
        self.kept.extend(std::iter::repeat_n(step, kept as usize));
        Ok(())
    }

    /// Puts a longer push in place of the last one.
    pub(super) fn extend_last(&mut self, step: Move) {
        if let Some(last) = self.kept.get_mut(self.length as usize - 1) {
            *last = step;
        }
    }
}

pub(super) fn check_length(moves: u64) -> Result<()> {
    let cause = || format!("the solution is over the limit of {CHECKED_MOVES} moves");
    if moves > CHECKED_MOVES as u64 { Err(Error::of(ErrorKind::Limit, cause())) } else { Ok(()) }
}

/// Refuses a text whose moves would not fit the memory, at one byte a letter and four a number.
pub(super) fn check_room(text: &str, budget: &Budget) -> Result<()> {
    let (bytes, most) = (text.as_bytes(), CHECKED_MOVES as u64);
    let starts_number = |pair: &&[u8]| !pair[0].is_ascii_digit() && pair[1].is_ascii_digit();
    if bytes.len() as u64 * 3 <= budget.effort().memory().max(SMALL_BYTES) {
        return Ok(());
    }
    let numbers = bytes.windows(2).filter(starts_number).count() as u64;
    let letters = bytes.iter().filter(|&&byte| byte.is_ascii_alphabetic() || byte >= 0xc0).count();
    let need = 4 * numbers.min(2 * most) + (letters as u64).min(most);
    check_memory(need, budget)
}

pub(super) fn check_memory(bytes: u64, budget: &Budget) -> Result<()> {
    if bytes <= SMALL_BYTES {
        Ok(())
    } else {
        Ok(budget.require(bytes, "the solution").map(drop)?)
    }
}
