//! Reading a board for someone who has already chosen a puzzle.

use super::entry::Entry;
use super::keys::{Kind, Request};
use super::presets;
use super::reader::read_one;
use crate::base::{ErrorKind, Message};
use crate::notations::reading::{Goal, Rules, Wiring};
use crate::puzzle::{Family, Puzzle};

/// Reads the one board in `text` under the rules of `chosen`, unless it brings its own or is of the
/// other family. A remark tells of any other change of size or rules. `answers` are the settings
/// that earlier errors asked for.
pub fn read_pasted(text: &str, chosen: &Puzzle, answers: &Request) -> Entry {
    let read = |flags: Request| read_one(text, flags, false);
    let family = Family::of(chosen);
    let alone = read(answers.clone());
    let is_other = alone.family.is_some_and(|its| its != family);
    let Rules { goal, layout, .. } = &answers.rules;
    if goal.is_some() || layout.is_some() {
        return noting_change(alone, chosen, "others are given");
    } else if alone.brings_rules {
        return noting_change(alone, chosen, "the text brings its own");
    }

    let rules = Request::from(chosen).rules;
    let own = |rules, size| Request {
        puzzle: Some(Kind::Family(family)),
        rules,
        size: answers.size.or(size),
        ..answers.clone()
    };
    // A preset also knows its marks, holes and sizes, and leaves to the marks what it does not say.
    let preset = presets::of(chosen)
        .filter(|preset| preset.request.rules.wiring == rules.wiring || !has_buttons(&rules));
    let fitted = read(match preset {
        Some(preset) => answers.clone().with_puzzle(&preset.name),
        None => own(rules.clone(), Some(chosen.size())),
    });
    let Err(misfit) = &fitted.puzzle else {
        return noting_change(fitted, chosen, "the text implies others");
    };
    let asks = |key| misfit.remedy().is_some_and(|remedy| remedy.key() == key);
    if asks("first_state") || misfit.kind() == ErrorKind::Ambiguous && !is_other {
        return fitted;
    } else if is_other && alone.puzzle.is_ok() {
        return alone;
    }

    // Buttons, edges and a drawn goal belong to one size.
    let (wiring, goal) = (rules.wiring.clone(), rules.goal.clone());
    let is_bound =
        has_buttons(&rules) || rules.graph.is_some() || matches!(goal, Some(Goal::Board(_)));
    let wiring = wiring.filter(|wiring| matches!(wiring, Wiring::Rule(_)));
    let goal = goal.filter(|goal| !matches!(goal, Goal::Board(_)));
    let mut resized = read(own(Rules { wiring, goal, graph: None, ..rules }, None));
    match resized.puzzle.as_ref().map(Puzzle::size) {
        Ok(size) if size == chosen.size() => fitted,
        Ok(size) => {
            let lost = if is_bound { ", so its own wiring or goal is dropped" } else { "" };
            let remark = format!("the board is {size}, not {}{lost}", chosen.size());
            resized.remarks.push(Message::new(remark));
            resized
        }
        Err(_) if is_other => alone,
        Err(_) => resized,
    }
}

fn has_buttons(rules: &Rules) -> bool {
    matches!(rules.wiring, Some(Wiring::Buttons(_)))
}

fn noting_change(mut entry: Entry, chosen: &Puzzle, why: &str) -> Entry {
    let rules = |puzzle: &Puzzle| Request::from(puzzle).rules;
    let has_changed = |puzzle: &Puzzle| {
        Family::of(puzzle) == Family::of(chosen) && rules(puzzle) != rules(chosen)
    };
    if entry.puzzle.as_ref().is_ok_and(has_changed) {
        entry.remarks.push(Message::new(format!("the rules have changed, as {why}")));
    }
    entry
}
