//! What outlasts a game: best scores, the latest wins, and settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::history::{self, Average, Win};
use super::{Game, Score, save};
use crate::base::Result;
use crate::generate::Level;
use crate::notations;
use crate::puzzle::Puzzle;

/// The wins that are kept for each puzzle and level.
const MOST_WINS: usize = 100;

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
    /// The best [`Average`] of five wins, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average_of_5: Option<u64>,
    /// The best of twelve.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average_of_12: Option<u64>,
}

/// The keys of [`Best`], and the wins. Flattening that here would add to the page's download.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Records {
    wins: u64,
    moves: Option<u64>,
    over_par: Option<u64>,
    milliseconds: Option<u64>,
    average_of_5: Option<u64>,
    average_of_12: Option<u64>,
    #[serde(default)]
    history: Vec<history::Saved>,
}

impl Records {
    fn best(&self) -> Best {
        let Self { wins, moves, over_par, milliseconds, average_of_5, average_of_12, .. } = *self;
        Best { wins, moves, over_par, milliseconds, average_of_5, average_of_12 }
    }
}

/// A player's best scores and settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    arrows_move_gap: bool,
    scores: BTreeMap<String, Records>,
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
        self.scores.get(&key(puzzle, level)).map(Records::best)
    }

    /// The last hundred wins among those records, the latest first.
    pub fn history(&self, puzzle: &Puzzle, level: Option<Level>) -> Vec<Win> {
        let Some(Records { wins, history, .. }) = self.scores.get(&key(puzzle, level)) else {
            return Vec::new();
        };
        let win = |later: usize| {
            Win::last(&history[..history.len() - later], wins.saturating_sub(later as u64))
        };
        (0..history.len().min(MOST_WINS)).map(win).collect()
    }

    /// Counts a game that has just been won, and says whether it set a record. A board that was
    /// won before counts for nothing.
    pub fn record(&mut self, game: &Game) -> bool {
        let counts = |score: &Score| score.moves > 0 && !score.repeated;
        let Some(score) = game.score().filter(counts) else { return false };
        let best = self.scores.entry(key(game.start(), game.level())).or_default();
        best.wins = best.wins.saturating_add(1);
        let (before, time) = (best.best(), history::milliseconds(score.time));
        // The oldest win on show needs eleven before it for its average.
        if best.history.len() >= MOST_WINS + 11 {
            best.history.remove(0);
        }
        best.history.push((time, score.moves, score.hints.into()));
        let lower =
            |record: &mut Option<u64>, new| *record = record.iter().copied().chain(new).min();
        let average =
            |count| history::average(&best.history, count).and_then(Average::milliseconds);
        lower(&mut best.average_of_5, average(5));
        lower(&mut best.average_of_12, average(12));
        if score.is_unaided() {
            let proved_par = score.par.filter(|par| par.proved);
            lower(&mut best.moves, Some(score.moves));
            lower(&mut best.over_par, proved_par.map(|par| score.moves.saturating_sub(par.length)));
            lower(&mut best.milliseconds, Some(time));
        }
        score.is_unaided() && best.best() != before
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
