//! How well a game went.

use std::time::Duration;

use serde::Serialize;

use super::{Distance, history};

/// The result of a game that was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The moves that it took.
    pub moves: u64,
    /// The best known length, if a plan has come.
    pub par: Option<Distance>,
    /// The time that it took.
    pub time: Duration,
    /// How many moves were shown to the player.
    pub hints: u32,
    /// Whether the board had been won before.
    pub repeated: bool,
}

impl Score {
    /// Moves beyond par. It is negative where the player beat a par that was not proved.
    pub fn over_par(&self) -> Option<i64> {
        self.par.map(|par| self.moves as i64 - par.length as i64)
    }

    /// The pace, as a [`Win`](super::Win) gives it.
    pub fn moves_per_second(&self) -> Option<f64> {
        history::pace(self.moves, history::milliseconds(self.time))
    }

    /// Three for par, two for at most twice par, and one for any win.
    pub fn stars(&self) -> u8 {
        match self.par {
            Some(par) if self.moves <= par.length => 3,
            Some(par) if self.moves <= 2 * par.length => 2,
            _ => 1,
        }
    }

    /// Whether it is the board's first win, and had no help. No other sets a record.
    pub fn is_unaided(&self) -> bool {
        self.hints == 0 && !self.repeated
    }

    /// The [`stars`](Self::stars) that the player earned: two at most unless the win is
    /// [unaided](Self::is_unaided), and one if there was a hint for every move.
    pub fn earned_stars(&self) -> u8 {
        match self.stars() {
            stars if self.is_unaided() => stars,
            stars if u64::from(self.hints) < self.moves => stars.min(2),
            _ => 1,
        }
    }
}
