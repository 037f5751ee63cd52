//! All that may take long.

use std::time::Duration;

use js_sys::Function;
use serde::{Deserialize, Serialize};
use tilewise::check::check;
use tilewise::game::{Game, Plan};
use tilewise::generate::Generator;
use tilewise::{Answer, Effort, Outcome, Progress, Request, Unsolvable};
use wasm_bindgen::prelude::*;

use crate::board::{self, View};
use crate::{Result, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Limits {
    time_limit: Option<f64>,
    #[serde(default)]
    optimal: bool,
    memory: Option<u64>,
}

#[derive(Serialize)]
struct Heard {
    stage: String,
    fraction: Option<f32>,
    length: Option<u64>,
    lower_bound: u64,
    nodes: u64,
}

fn effort(limits: &str, listener: Option<Function>) -> Result<Effort> {
    let limits: Limits = serde_json::from_str(limits)?;
    let mut effort = Effort::default().with_optimal(limits.optimal);
    if let Some(seconds) = limits.time_limit {
        let refused = |_| JsError::new("timeLimit is a number of seconds, from 0 up");
        effort = effort.with_time_limit(Duration::try_from_secs_f64(seconds).map_err(refused)?);
    }
    if let Some(bytes) = limits.memory {
        effort = effort.with_memory(bytes);
    }
    let Some(listener) = listener else { return Ok(effort) };
    Ok(effort.with_progress(
        move |&Progress { stage, fraction, length, lower_bound, nodes, .. }| {
            let heard = Heard { stage: stage.to_string(), fraction, length, lower_bound, nodes };
            // What a listener throws must not unwind through the search.
            let _ = listener.call1(&JsValue::NULL, &json(&heard).into());
        },
    ))
}

/// An outcome in the form that a game or an editor can act on.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Finding<'a> {
    Solved { plan: Plan, length: u64, lower_bound: u64, optimal: bool },
    Unsolvable { reason: &'a str, weights: Vec<u8>, slip: Slip },
    Unknown { error: String },
}

#[derive(Default, Serialize)]
struct Slip {
    cell: Option<(usize, usize, u8)>,
    tiles: Option<(u32, u32)>,
    goals: Vec<&'static str>,
}

impl Slip {
    fn new(why: &Unsolvable) -> Self {
        match why {
            Unsolvable::Flip(why) => Self {
                cell: why.nearest().map(|cell| (cell.row, cell.column, cell.value)),
                ..Self::default()
            },
            Unsolvable::Slide(why) => Self {
                cell: None,
                tiles: why.swapped(),
                goals: why.reachable_goals().iter().map(|goal| goal.name()).collect(),
            },
        }
    }
}

/// The first proof of a flip board, cell by cell.
fn weights(why: &Unsolvable) -> Vec<u8> {
    let Unsolvable::Flip(why) = why else { return Vec::new() };
    why.proofs().first().map(|proof| proof.values().collect()).unwrap_or_default()
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Solver(tilewise::Solver);

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn solve(
        &self,
        text: &str,
        hint: bool,
        limits: &str,
        listener: Option<Function>,
    ) -> Result<String> {
        let (effort, entry) = (effort(limits, listener)?, board::entry(text, Request::default()));
        let puzzle = match &entry.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => return Ok(json(&Answer::invalid(error).with_entry(&entry))),
        };
        let report = self.0.solve(puzzle, &effort);
        Ok(json(&Answer::new(puzzle, &report).with_entry(&entry).with_next(hint)))
    }

    pub fn plan(&self, text: &str, limits: &str, listener: Option<Function>) -> Result<String> {
        let puzzle = board::puzzle(text)?;
        let outcome = self.0.solve(&puzzle, &effort(limits, listener)?).outcome;
        Ok(json(&match &outcome {
            Outcome::Solved(solution) => Finding::Solved {
                plan: Plan::new(&puzzle, solution),
                length: solution.length(),
                lower_bound: solution.lower_bound(),
                optimal: solution.is_optimal(),
            },
            Outcome::Unsolvable(why) => Finding::Unsolvable {
                reason: why.reason(),
                weights: weights(why),
                slip: Slip::new(why),
            },
            Outcome::Unknown(why) => Finding::Unknown { error: why.to_string() },
        }))
    }

    pub fn check(&self, request: &str, limits: &str, listener: Option<Function>) -> Result<String> {
        let entry = board::entry(request, Request::default());
        let puzzle = entry.puzzle.clone()?;
        let solution =
            entry.solution.as_ref().ok_or_else(|| JsError::new("there is no solution to check"))?;
        let graded = check(&self.0, &puzzle, solution, entry.moves_as, &effort(limits, listener)?)?;
        Ok(json(&Answer::checked(&puzzle, &graded).with_entry(&entry)))
    }

    pub fn generate(
        &self,
        like: &str,
        level: &str,
        seed: &str,
        count: usize,
        limits: &str,
        listener: Option<Function>,
    ) -> Result<String> {
        let refused = |_| JsError::new(&format!("a seed is a whole number from 0 to {}", u64::MAX));
        let like = board::puzzle_like(like)?;
        tilewise::game::check_size(like.size())?;
        let series =
            Generator::new(&like, serde_json::from_str(level)?, seed.parse().map_err(refused)?);
        let boards = series.boards(&self.0, count, &effort(limits, listener)?)?;
        let views: tilewise::Result<Vec<_>> = boards.map(|board| Ok(View::new(&board?))).collect();
        Ok(json(&views?))
    }

    pub fn review(&self, save: &str, limits: &str, listener: Option<Function>) -> Result<String> {
        Ok(json(&Game::load(save)?.review(&self.0, &effort(limits, listener)?)))
    }
}
