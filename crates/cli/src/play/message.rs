//! All that wakes the game: keys, clicks, signals, and results of work in the background.

use ratatui::crossterm::event::Event;
use tilewise::Puzzle;
use tilewise::check::Waste;
use tilewise::game::{Advice, Plan};

pub(super) enum Message {
    Event(Event),
    /// From the job with this number.
    Reply(u64, Box<Reply>),
    /// Leave with this exit status.
    Stop(u8),
}

pub(super) enum Reply {
    /// A board, and what to show for it.
    Advice(Puzzle, Advice),
    BestMoves(Puzzle, Plan),
    Review(Vec<Waste>),
    Board(Puzzle),
    Failure(String),
}
