//! What outlasts a game: best scores and settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Game, Score, save};
use crate::base::Result;
use crate::generate::Level;
use crate::notations;
use crate::puzzle::Puzzle;

/// The records of one puzzle and level. Only a board's first win, with no hint, sets one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Best {
    /// The boards won, with help or without.
    pub wins: u64,
    /// The fewest moves.
    pub moves: Option<u64>,
    /// The fewest moves beyond a proved par.
    pub over_par: Option<u64>,
    /// The shortest time, in milliseconds.
    pub milliseconds: Option<u64>,
}

/// A player's best scores and settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    arrows_move_gap: bool,
    scores: BTreeMap<String, Best>,
}

impl Profile {
    /// Whether an arrow key names the way that the gap goes, rather than the tile.
    pub fn arrows_move_gap(&self) -> bool {
        self.arrows_move_gap
    }

    /// Sets [`arrows_move_gap`](Self::arrows_move_gap).
    pub fn set_arrows_move_gap(&mut self, gap: bool) {
        self.arrows_move_gap = gap;
    }

    /// The records for boards like `puzzle` at a level; with no level, for that very board.
    pub fn best(&self, puzzle: &Puzzle, level: Option<Level>) -> Option<Best> {
        self.scores.get(&key(puzzle, level)).copied()
    }

    /// Counts a game that has just been won, and says whether it set a record. A board that was
    /// won before counts for nothing.
    pub fn record(&mut self, game: &Game) -> bool {
        let counts = |score: &Score| score.moves > 0 && !score.repeated;
        let Some(score) = game.score().filter(counts) else { return false };
        let best = self.scores.entry(key(game.start(), game.level())).or_default();
        best.wins = best.wins.saturating_add(1);
        let before = *best;
        if score.is_unaided() {
            let lower =
                |record: &mut Option<u64>, new| *record = record.iter().copied().chain(new).min();
            let proved_par = score.par.filter(|par| par.proved);
            lower(&mut best.moves, Some(score.moves));
            lower(&mut best.over_par, proved_par.map(|par| score.moves.saturating_sub(par.length)));
            lower(&mut best.milliseconds, Some(save::milliseconds(score.time)));
        }
        *best != before
    }

    /// The profile as versioned JSON.
    pub fn save(&self) -> String {
        save::write(self)
    }

    /// Reads what [`save`](Self::save) wrote. Text that is damaged, or from a newer release, is
    /// refused: keep it rather than writing over it.
    pub fn load(text: &str) -> Result<Self> {
        save::read(text)
    }
}

fn key(puzzle: &Puzzle, level: Option<Level>) -> String {
    match level {
        Some(level) => format!("{} {level}", notations::id(&puzzle.at_goal())),
        None => notations::id(puzzle),
    }
}
