//! Gives a board the goal that is written after it, or before it.

use std::io::BufRead;

use super::blocks::Splitter;
use super::piece::Piece;
use crate::base::ErrorKind::{Ambiguous, Missing, Syntax};
use crate::base::{Error, Message, Remedy, Result};
use crate::notations::reading::Hints;
use crate::notations::role::Role;
use crate::notations::text;

/// The fault of an empty stream.
pub(crate) const EMPTY: &str = "the input is empty: there is no board";

/// The boards of a stream: at least one, as an empty stream is a fault.
pub(crate) struct Boards<R> {
    pub(crate) pieces: Splitter<R>,
    /// A goal that came first, with its line. It holds until the next.
    standing: Option<(usize, String)>,
    has_yielded: bool,
}

impl<R: BufRead> Boards<R> {
    pub(crate) fn new(reader: R, hints: Hints) -> Self {
        Self { pieces: Splitter::new(reader, hints), standing: None, has_yielded: false }
    }

    fn next_board(&mut self) -> Option<(usize, Piece)> {
        let (line, mut block) = match self.pieces.cut()? {
            (line, Piece::Text(block)) => (line, block),
            other => return Some(other),
        };
        if block.role == Some(Role::Goal) {
            let is_followed = self.pieces.next_role().is_some_and(|role| role != Some(Role::Goal));
            if is_followed && (self.standing.is_some() || !self.has_yielded) {
                self.standing = Some((line, block.text));
                return self.next_board();
            } else if self.has_yielded {
                let error = Error::of(
                    Ambiguous,
                    "this goal has no board, or came after its board was answered",
                );
                return Some((line, Piece::Fault(error.with_remedy(Remedy::give("goal")))));
            }
        }
        let mut goal = self.standing.clone();
        let is_goal = |role| match role {
            Some(Role::MaybeGoal) => block.role == Some(Role::Start) || block.title.is_none(),
            role => role == Some(Role::Goal),
        };
        let next = goal.is_none().then(|| self.pieces.next_role()).flatten().flatten();
        if is_goal(next) {
            goal = match self.pieces.cut() {
                Some((line, Piece::Text(goal))) => Some((line, goal.text)),
                Some(other) if next == Some(Role::MaybeGoal) => {
                    self.pieces.put_back(other);
                    None
                }
                Some((at, Piece::Fault(error))) => return Some((at, Piece::Fault(error))),
                _ => {
                    return Some((
                        line,
                        Piece::Fault(Error::of(Missing, "the goal is not a board in text")),
                    ));
                }
            };
        }
        if let Some((line, goal)) = goal {
            block.remarks.push(Message::new(format!("the goal is read from line {line}")));
            block.goal = Some(goal);
        }
        Some((line, Piece::Text(block)))
    }
}

impl<R: BufRead> Iterator for Boards<R> {
    type Item = (usize, Piece);

    fn next(&mut self) -> Option<Self::Item> {
        let piece = self.next_board();
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        let empty = || Error::of(Missing, EMPTY);
        piece.or_else(|| is_first.then(|| (1, Piece::Fault(empty()))))
    }
}

/// The only board in `text`, with its line there.
pub(crate) fn only_piece(text: &[u8], hints: &Hints) -> Result<(usize, Piece)> {
    let mut pieces = Boards::new(text, hints.clone());
    pieces.pieces.complete();
    match (pieces.next(), pieces.next()) {
        (Some((line, Piece::Fault(error))), _) | (_, Some((line, Piece::Fault(error)))) => {
            Err(text::moved_to(error, line))
        }
        (Some(piece), None) => Ok(piece),
        (_, second) => {
            let cause = "only one board can be given here, but a second begins";
            Err(Error::of(Syntax, cause).at(second.map_or(1, |(line, _)| line), 1))
        }
    }
}
