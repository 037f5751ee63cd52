//! The saved forms: JSON objects with a `version`. A game is stored as its start and its moves,
//! and is played again when loaded, so no save can hold an impossible state.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::plan::Route;
use super::{Game, Plan};
use crate::base::{Error, ErrorKind, Result};
use crate::generate::Level;
use crate::notations;
use crate::puzzle::Move;

const VERSION: u64 = 1;
/// A longer plan is left out and found again, as writing it would hold up every move.
const MOST_PLANNED_MOVES: u64 = 30_000;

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
}

impl Game {
    /// The whole game as versioned JSON.
    pub fn save(&self) -> String {
        let plan = |route: &Option<Route>, board| {
            let is_short = |route: &&Route| route.distance(board).length <= MOST_PLANNED_MOVES;
            route.as_ref().filter(is_short).map(|route| route.to_plan(board))
        };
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
            opening: plan(&self.opening, &self.start),
            plan: plan(&self.route, &self.board),
        })
    }

    /// Reads what [`save`](Self::save) wrote. Text that is damaged, or from a newer release, is
    /// refused: keep it rather than writing over it.
    pub fn load(text: &str) -> Result<Self> {
        let saved: SavedGame = read(text)?;
        let mut game = saved.start.parse().and_then(Self::new).map_err(damaged)?;
        saved.moves.iter().try_for_each(|&step| game.play(step)).map_err(damaged)?;
        // The plan in use goes first, so that it wins a tie.
        for (board, plan) in [(game.board.clone(), saved.plan), (game.start.clone(), saved.opening)]
        {
            if plan.is_some_and(|plan| !game.offer(&board, &plan)) {
                return Err(damaged("its plan does not solve its board"));
            }
        }
        game.undone = saved.undone;
        game.time = Duration::from_millis(saved.milliseconds);
        (game.hints, game.guided, game.repeated) = (saved.hints, saved.guided, saved.repeated);
        Ok(game.with_name(saved.name.as_deref()).with_level(saved.level))
    }
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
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
