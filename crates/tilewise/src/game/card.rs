//! What a game remembers of the moves that it has shown.

use super::plan::Route;
use super::turn::Turn;
use crate::puzzle::Move;

/// A move on show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Card {
    pub(super) step: Move,
    pub(super) turn: Turn,
    /// What is proved of the board after it.
    pub(super) lower_bound: u64,
}

/// What a slip put aside.
#[derive(Clone, Debug)]
pub(super) struct Detour {
    /// The length of the history before the slip.
    pub(super) after: usize,
    pub(super) cards: Vec<Card>,
    pub(super) route: Option<Route>,
}
