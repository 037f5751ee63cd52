//! All that may take long.

use std::sync::mpsc;
use std::time::Duration;

use js_sys::Function;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tilewise::game::{Advice, Game, Patience, Plan, Planner, for_players};
use tilewise::generate::{Generator, Level};
use tilewise::notation::Entry;
use tilewise::{
    Analysis, Answer, Effort, Error, ErrorKind, Progress, Puzzle, Remedy, Request, Unsolvable,
};
use wasm_bindgen::prelude::*;

use crate::board;
use crate::convert::{OPTIONS, Result, json, parse};
use crate::view::View;

/// The options of all verbs. `web/engine` lets through only those of the verb in hand.
#[derive(Deserialize)]
struct Options {
    time_limit: Option<f64>,
    optimal: Option<bool>,
    memory: Option<u64>,
    patience: Option<Patience>,
    known: Option<Plan>,
    level: Option<Level>,
    seed: Option<String>,
    count: Option<usize>,
    all: Option<bool>,
    list: Option<usize>,
    unique: Option<bool>,
    /// Makes the boards a pack that rises from the level's length to this.
    last_length: Option<u64>,
    /// Keys of a request.
    settings: Box<RawValue>,
    ignore_unknown: Option<bool>,
}

/// One call's options and listeners.
#[wasm_bindgen]
pub struct Call {
    options: Options,
    effort: Effort,
    on_update: Option<Function>,
}

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new(
        options: &str,
        on_progress: Option<Function>,
        on_update: Option<Function>,
    ) -> Result<Self> {
        let options: Options = parse(options)?;
        let mut effort = Effort::default().with_optimal(options.optimal == Some(true));
        if let Some(seconds) = options.time_limit {
            effort = effort
                .with_time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        effort = options.memory.into_iter().fold(effort, Effort::with_memory);
        if on_progress.is_some() {
            effort = effort.with_progress(move |progress| {
                let &Progress { stage, fraction, length, lower_bound, nodes, .. } = progress;
                let progress = json!({
                    "stage": stage.to_string(),
                    "fraction": fraction,
                    "length": length,
                    "lower_bound": lower_bound,
                    "nodes": nodes,
                });
                tell(on_progress.as_ref(), &progress);
            });
        }
        Ok(Self { options, effort, on_update })
    }

    fn entry(&self, text: &str) -> Result<Entry> {
        let settings = self.options.settings.get().parse()?;
        Ok(board::entry(text, settings, self.options.ignore_unknown == Some(true)))
    }
}

fn tell(listener: Option<&Function>, news: &impl Serialize) {
    // What a listener throws must not unwind through the search.
    let _ = listener.map(|listener| listener.call1(&JsValue::NULL, &json(news).into()));
}

fn solved(plan: &Plan, length: u64) -> Value {
    let (bound, optimal) = (plan.lower_bound(), plan.lower_bound() == length);
    json!({ "status": "solved", "plan": plan, "length": length, "lower_bound": bound, "optimal": optimal })
}

/// The `Finding` of `web/engine`.
fn finding(board: &Puzzle, advice: &Advice) -> Value {
    let why = match advice {
        Advice::Plan(plan, left) => return solved(plan, left.length),
        Advice::Unknown(why) => {
            let (error, cause) = (why.message().worded(OPTIONS), why.message().text());
            return json!({ "status": "unknown", "error": error, "cause": cause });
        }
        Advice::Unsolvable(why) => why,
    };
    let (weights, cell, tiles): (Vec<_>, _, _) = match why {
        Unsolvable::Flip(why) => {
            let weights = why.proofs().iter().take(1).flat_map(|proof| proof.values()).collect();
            let likeliest = why.suspects().and_then(<[_]>::first);
            (weights, likeliest.map(|cell| (cell.row, cell.column, cell.value)), None)
        }
        Unsolvable::Slide(why) => (Vec::new(), None, why.swapped()),
    };
    let advice = why.advice();
    let goals = advice.remedy().map_or(&[][..], Remedy::values);
    json!({
        "status": "unsolvable",
        "advice": format!("{}.", for_players(advice.text())),
        "suspects": why.cells_to_check(board),
        "suspect_tiles": if let Unsolvable::Slide(why) = why { why.suspects() } else { &[] },
        "reason": for_players(why.reason()),
        "weights": weights,
        "goals": goals,
        "slip": { "cell": cell, "tiles": tiles, "goals": if matches!(why, Unsolvable::Slide(_)) { goals } else { &[] } },
    })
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

    pub fn solve(&self, text: &str, is_hint: bool, call: Call) -> Result<String> {
        let entry = call.entry(text)?;
        let write = |answer: Answer| Ok(json(&answer.with_entry(&entry).with_wording(OPTIONS)));
        let puzzle = match &entry.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => return write(Answer::invalid(error)),
        };
        let report = match &call.on_update {
            _ if call.options.all == Some(true) && is_hint => self.0.hint_all(puzzle, &call.effort),
            _ if call.options.all == Some(true) => {
                let list = call.options.list.unwrap_or(tilewise::Solver::USUAL_LIST);
                self.0.solve_all(puzzle, list, &call.effort)
            }
            None => self.0.solve(puzzle, &call.effort),
            listener => self.0.solve_with_updates(puzzle, &call.effort, |update| {
                let best = &update.solution;
                tell(listener.as_ref(), &solved(&Plan::new(puzzle, best), best.length()));
            }),
        };
        write(Answer::new(puzzle, &report).with_next(is_hint))
    }

    pub fn plan(&self, text: &str, call: Call) -> Result<String> {
        let board = call.entry(text)?.puzzle?;
        if call.options.all == Some(true)
            && let Ok(Some(plan)) = Plan::all(&board, &self.0, &call.effort)
        {
            return Ok(json(&solved(&plan, plan.lower_bound())));
        }
        let mut planner = Planner::new(board.clone());
        planner = call.options.patience.into_iter().fold(planner, Planner::with_patience);
        planner = call.options.known.into_iter().fold(planner, Planner::with_plan);
        let (sender, advised) = mpsc::channel();
        planner.run(&self.0, &call.effort, move |advice| {
            if let Advice::Plan(plan, left) = &advice {
                tell(call.on_update.as_ref(), &solved(plan, left.length));
            }
            let _ = sender.send(advice);
        });
        Ok(json(&advised.try_iter().last().map(|advice| finding(&board, &advice))))
    }

    pub fn check(&self, request: &str, call: Call) -> Result<String> {
        let entry = call.entry(request)?;
        let puzzle = entry.puzzle.clone()?;
        let graded = entry.check(&self.0, &call.effort)?;
        Ok(json(&Answer::checked(&puzzle, &graded).with_entry(&entry).with_wording(OPTIONS)))
    }

    pub fn generate(&self, call: Call) -> Result<String> {
        let Options { level, seed, count, unique, last_length, settings, .. } = call.options;
        let refused = |_| {
            Error::of(
                ErrorKind::Setting,
                format!("a seed is a whole number from 0 to {}", u64::MAX),
            )
        };
        let seed = seed.unwrap_or_default().parse().map_err(refused)?;
        let request: Request = settings.get().parse()?;
        let remarks = request.template_remarks();
        let like = board::puzzle_like(&request)?;
        let series = match (level.unwrap_or_default(), last_length) {
            (Level::Length(first), Some(last)) => Generator::pack(&like, first..=last, seed),
            (level, _) => Generator::new(&like, level, seed),
        };
        let series = series.with_unique(unique == Some(true));
        let count = count.unwrap_or(series.usual_count());
        let view = |(nth, board): (usize, tilewise::Result<Puzzle>)| {
            let par = series.place(nth, count).map(|place| place.par);
            Ok(View::new(&board?).with_remarks(&remarks).with_par(par))
        };
        let views: tilewise::Result<Vec<_>> =
            series.boards(&self.0, count, &call.effort)?.enumerate().map(view).collect();
        Ok(json(&views?))
    }

    pub fn analyze(&self, call: Call) -> Result<String> {
        let request: Request = call.options.settings.get().parse()?;
        Ok(json(&Analysis::new(&request, &call.effort)?.with_wording(OPTIONS)))
    }

    pub fn review(&self, save: &str, call: Call) -> Result<String> {
        if call.options.settings.get() != "{}" {
            let cause = format!("review takes only an effort, not {}", call.options.settings);
            return Err(Error::of(ErrorKind::UnknownKey, cause).into());
        }
        Ok(json(&Game::load(save)?.review(&self.0, &call.effort)))
    }
}
