//! Moves as places in an array: a mask of best moves and an environment's actions number them alike.

use tilewise::slide::Metric;
use tilewise::{Move, Puzzle, Size};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Actions {
    /// As the presses of an answer.
    Presses(Size),
    /// The way that the tile goes: up, down, left or right.
    Ways(Size),
    /// In multi-tile moves: the cell of the tile that is pushed.
    Runs(Size),
    /// With several blanks: the tile's cell, and its way.
    Pushes(Size),
}

impl Actions {
    pub(crate) fn of(board: &Puzzle) -> Self {
        match board {
            Puzzle::Flip(board) => Self::Presses(board.press_size()),
            Puzzle::Slide(board) if board.has_several_blanks() => Self::Pushes(board.size()),
            Puzzle::Slide(board) if board.metric() == Metric::Multi => Self::Runs(board.size()),
            Puzzle::Slide(board) => Self::Ways(board.size()),
        }
    }

    pub(crate) fn shape(self) -> Vec<usize> {
        match self {
            Self::Presses(size) | Self::Runs(size) => vec![size.rows, size.columns],
            Self::Ways(_) => vec![4],
            Self::Pushes(size) => vec![size.rows, size.columns, 4],
        }
    }

    /// Where a legal move lies in a flat array of that shape.
    pub(crate) fn place(self, board: &Puzzle, step: Move) -> Option<usize> {
        let cell = |size: Size| step.origin(board).map(|(row, column)| row * size.columns + column);
        let way = || step.direction(board).map(|way| way as usize);
        match (self, step) {
            (Self::Presses(size), Move::Press { row, column }) => Some(row * size.columns + column),
            (Self::Presses(_), _) => None,
            (Self::Ways(_), _) => way(),
            (Self::Runs(size), _) => cell(size),
            (Self::Pushes(size), _) => Some(4 * cell(size)? + way()?),
        }
    }
}
