//! The saved forms: JSON objects with a `version`. A game is stored as its start and its moves,
//! and is played again when loaded, so no save can hold an impossible state.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::history::milliseconds;
use super::plan::Route;
use super::{Game, Plan};
use crate::base::{Error, ErrorKind, Result};
use crate::generate::Level;
use crate::notations;
use crate::puzzle::{Move, Puzzle};

const VERSION: u64 = 1;
/// A longer plan is written in letters, which is several times quicker and smaller.
const MOST_PLANNED_MOVES: u64 = 30_000;
/// A longer one still is left out and found again, as writing it would hold up every move.
const MOST_LETTERS: u64 = 200_000;

/// A long plan for a slide board: the way that each tile goes.
#[derive(Serialize, Deserialize)]
struct LongPlan {
    moves: String,
    lower_bound: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    start: String,
    name: Option<String>,
    level: Option<Level>,
    moves: Vec<Move>,
    undone: Vec<Move>,
    milliseconds: u64,
    hints: u32,
    guided: bool,
    repeated: bool,
    opening: Option<Plan>,
    plan: Option<Plan>,
    long_opening: Option<LongPlan>,
    long_plan: Option<LongPlan>,
    #[serde(default)]
    shown: Vec<Move>,
    #[serde(default)]
    hinted: bool,
    #[serde(default)]
    slips: u32,
}

impl Game {
    /// The whole game as versioned JSON.
    pub fn save(&self) -> String {
        let (opening, long_opening) = written(self.opening.as_ref(), &self.start);
        let (plan, long_plan) = written(self.route.as_ref(), &self.board);
        write(&SavedGame {
            start: notations::id(&self.start),
            name: self.name.clone(),
            level: self.level,
            moves: self.history.iter().map(|&(step, _)| step).collect(),
            undone: self.undone.clone(),
            milliseconds: milliseconds(self.time),
            hints: self.hints,
            guided: self.guided,
            repeated: self.repeated,
            opening,
            plan,
            long_opening,
            long_plan,
            shown: self.shown().collect(),
            hinted: self.hinted,
            slips: self.route.as_ref().map_or(0, |route| route.slips),
        })
    }

    /// Reads what [`save`](Self::save) wrote. Text that is damaged, or from a newer release, is
    /// refused: keep it rather than writing over it.
    pub fn load(text: &str) -> Result<Self> {
        let saved: SavedGame = read(text)?;
        let mut game = saved.start.parse().and_then(Self::new).map_err(damaged)?;
        saved.moves.iter().try_for_each(|&step| game.play(step)).map_err(damaged)?;
        if !game.hold(&saved.shown) {
            return Err(damaged("it shows an illegal move"));
        }
        // The plan in use goes first, so that it wins a tie.
        let plans = [
            (game.board.clone(), saved.plan, saved.long_plan),
            (game.start.clone(), saved.opening, saved.long_opening),
        ];
        for (board, plan, long) in plans {
            let route = match (plan, long) {
                (Some(plan), _) => Route::new(&board, &plan),
                (_, Some(long)) => Route::from_letters(&board, &long.moves, long.lower_bound),
                _ => continue,
            };
            if !route.is_some_and(|route| game.offer_route(&board, route)) {
                return Err(damaged("its plan does not solve its board"));
            }
        }
        game.route.iter_mut().for_each(|route| route.slips = saved.slips);
        game.hinted = saved.hinted;
        game.undone = saved.undone;
        game.time = Duration::from_millis(saved.milliseconds);
        (game.hints, game.guided, game.repeated) = (saved.hints, saved.guided, saved.repeated);
        Ok(game.with_name(saved.name.as_deref()).with_level(saved.level))
    }
}

fn written(route: Option<&Route>, board: &Puzzle) -> (Option<Plan>, Option<LongPlan>) {
    let Some(route) = route else { return (None, None) };
    match (route.distance(board).length, board) {
        (..=MOST_PLANNED_MOVES, _) => (Some(route.to_plan(board)), None),
        (..=MOST_LETTERS, Puzzle::Slide(board)) if !board.has_several_blanks() => {
            (None, Some(LongPlan { moves: route.letters(), lower_bound: route.lower_bound }))
        }
        _ => (None, None),
    }
}

pub(super) fn write(data: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u64,
        #[serde(flatten)]
        data: T,
    }
    serde_json::to_string(&Versioned { version: VERSION, data }).expect("saves are plain data")
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    match serde_json::from_str::<Header>(text).map_err(damaged)?.version {
        VERSION => serde_json::from_str(text).map_err(damaged),
        0 => Err(damaged("there is no version 0")),
        newer => Err(Error::of(
            ErrorKind::Damaged,
            format!("the save is from a newer release (format {newer})"),
        )),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::of(ErrorKind::Damaged, format!("the save is damaged: {cause}"))
}
