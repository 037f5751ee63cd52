//! A solution to step through, apart from the game that it came from.

use super::turn::Turn;
use crate::puzzle::{Move, Puzzle};

/// A place in a solution, which can be moved both ways.
#[derive(Clone, Debug)]
pub struct Playback {
    board: Puzzle,
    moves: Vec<Move>,
    made: Vec<Turn>,
}

impl Playback {
    pub(super) fn new(board: Puzzle, moves: Vec<Move>) -> Self {
        Self { board, moves, made: Vec::new() }
    }

    /// The board after the moves shown so far.
    pub fn board(&self) -> &Puzzle {
        &self.board
    }

    /// How many moves have been shown.
    pub fn position(&self) -> usize {
        self.made.len()
    }

    /// The moves still to come.
    pub fn upcoming(&self) -> &[Move] {
        &self.moves[self.made.len()..]
    }

    /// Makes the next move. False at the end.
    pub fn forward(&mut self) -> bool {
        let next = self.upcoming().first().copied();
        let turn = next.and_then(|step| Turn::play(&mut self.board, step).ok());
        self.made.extend(turn);
        turn.is_some()
    }

    /// Takes back the last move. False at the beginning.
    pub fn back(&mut self) -> bool {
        let Some(turn) = self.made.pop() else { return false };
        turn.inverse(&self.board).apply(&mut self.board);
        true
    }
}
