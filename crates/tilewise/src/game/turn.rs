//! One action of a player, in a form that can be taken back without looking at the board.

use crate::base::{Error, ErrorKind, Result};
use crate::puzzle::moves::{general_push, run_of};
use crate::puzzle::{Move, Puzzle};
use crate::slide::{Direction, Metric, Step};

impl Move {
    /// The way that this move would push its tile on `board`, if it is a legal push.
    pub fn direction(self, board: &Puzzle) -> Option<Direction> {
        let (Puzzle::Slide(board), Self::Tile(tile)) = (board, self) else { return None };
        run_of(board, tile).ok().map(|(direction, _)| direction)
    }

    /// The row and the column of the tile that this move would push on `board`, if it is legal.
    pub fn origin(self, board: &Puzzle) -> Option<(usize, usize)> {
        let (Puzzle::Slide(board), Self::Tile(tile)) = (board, self) else { return None };
        general_push(board, tile).ok().map(|(step, _)| board.size().locate(step.from as usize))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// A button, numbered in reading order, and how often it is pressed.
    Press(usize, u16),
    /// A direction, and how many tiles go that way.
    Run(Direction, usize),
    /// A move on a board with several blanks.
    Step(Step),
}

impl Turn {
    /// Makes `step` on `board`, if it is legal.
    pub(super) fn play(board: &mut Puzzle, step: Move) -> Result<Self> {
        let turn = match (&*board, step) {
            (Puzzle::Slide(board), Move::Tile(tile)) if board.has_several_blanks() => {
                Self::Step(general_push(board, tile)?.0)
            }
            (Puzzle::Slide(board), Move::Tile(tile)) => {
                run_of(board, tile).map(|(direction, tiles)| Self::Run(direction, tiles))?
            }
            (Puzzle::Flip(board), Move::Press { row, column }) => Self::Press(
                row.saturating_mul(board.press_size().columns).saturating_add(column),
                1,
            ),
            _ => {
                return Err(Error::of(
                    ErrorKind::IllegalMove,
                    format!("{step} is no move of this puzzle"),
                ));
            }
        };
        board.play(step).map(|()| turn)
    }

    /// Makes a turn that is known to be legal.
    pub(super) fn apply(self, board: &mut Puzzle) {
        let is_legal = match (self, board) {
            (Self::Press(button, times), Puzzle::Flip(board)) => {
                let (row, column) = board.press_size().locate(button);
                (0..times).all(|_| board.press(row, column).is_ok())
            }
            (Self::Run(way, tiles), Puzzle::Slide(board)) => {
                (0..tiles).all(|_| board.slide(way).is_some())
            }
            (Self::Step(step), Puzzle::Slide(board)) => board.make(step).is_some(),
            _ => false,
        };
        debug_assert!(is_legal, "{self:?}");
    }

    pub(super) fn inverse(self, board: &Puzzle) -> Self {
        match (self, board) {
            (Self::Press(button, times), Puzzle::Flip(board)) => {
                Self::Press(button, board.states() - times)
            }
            (Self::Run(direction, tiles), _) => Self::Run(direction.opposite(), tiles),
            (Self::Step(step), _) => Self::Step(step.undone()),
            (Self::Press(..), _) => self,
        }
    }

    /// The most by which it can bring the goal nearer.
    pub(super) fn cost(self, board: &Puzzle) -> u64 {
        match (self, board) {
            (Self::Press(_, times), _) => times.into(),
            (_, Puzzle::Slide(board)) if board.metric() == Metric::Multi => 1,
            (Self::Run(_, tiles), _) => tiles as u64,
            (Self::Step(_), _) => 1,
        }
    }

    /// The way that each of its tiles goes.
    pub(super) fn directions(self) -> impl Iterator<Item = Direction> {
        let run = match self {
            Self::Run(direction, tiles) => Some(std::iter::repeat_n(direction, tiles)),
            Self::Step(step) => Some(std::iter::repeat_n(step.way, 1)),
            Self::Press(..) => None,
        };
        run.into_iter().flatten()
    }
}
