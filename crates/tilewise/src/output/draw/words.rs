//! The sentences that text and SVG share.

use crate::base::{Message, Remedy, Size, Wording};
use crate::flip::{Analysis, Rule, ShapeKeys};
use crate::puzzle::{Outcome, Puzzle, Solution};
use crate::slide::Metric;

/// A count with its noun: `1 move`, `2 presses`.
#[doc(hidden)]
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A forecast, no more exactly than it deserves: `about 20 minutes left`.
#[doc(hidden)]
pub fn time_left(seconds: f64) -> String {
    const UNITS: [(&str, f64); 4] =
        [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, length) =
        UNITS.into_iter().find(|unit| seconds >= 2.0 * unit.1).unwrap_or(("second", 1.0));
    let count = match (seconds / length).round().max(1.0) {
        count @ ..20.0 => count,
        count @ ..1000.0 => (count / 10.0).round() * 10.0,
        _ => return "over 1,000 years left".to_owned(),
    };
    format!("about {} left", counted(count as u64, unit))
}

/// The family with the size, and then everything else that was assumed.
pub(in crate::output) fn rules(puzzle: &Puzzle) -> (String, String) {
    match puzzle {
        Puzzle::Flip(puzzle) => {
            let wiring = puzzle.rule().ok_or(puzzle.press_size().cells() as u64);
            flip_rules(
                puzzle.size(),
                wiring,
                ShapeKeys::of(puzzle.shape()),
                puzzle.wrap(),
                puzzle.states(),
                puzzle.goal().name(),
            )
        }
        Puzzle::Slide(puzzle) => {
            let metric = match puzzle.metric() {
                Metric::Single => "each tile counts",
                Metric::Multi => "a straight run counts once",
            };
            (
                format!("Slide {},", puzzle.size()),
                format!("{metric}, goal: {}", puzzle.goal().name()),
            )
        }
    }
}

/// The same for a flip puzzle that has no board.
pub(in crate::output) fn analysed_rules(facts: &Analysis) -> (String, String) {
    let wiring = facts.rule().ok_or(facts.buttons());
    flip_rules(facts.size(), wiring, facts.shape, facts.wrap(), facts.states(), facts.goal_name())
}

/// `wiring` is the rule, or else the number of free buttons.
fn flip_rules(
    size: Size,
    wiring: Result<Rule, u64>,
    shape: ShapeKeys,
    wrap: bool,
    states: u16,
    goal: &str,
) -> (String, String) {
    let wiring =
        wiring.map_or_else(|all| counted(all, "wired button"), |rule| format!("{rule} rule"));
    let layout = shape.layout.map(|layout| format!(", {layout} layout"));
    let edges = shape.edge_count.map(|edges| format!(", {}", counted(edges as u64, "edge")));
    let wiring = wiring + &layout.or(edges).unwrap_or_default();
    let wrap = if wrap { ", edges wrap" } else { "" };
    let several = if states > 2 { format!(", {states} states") } else { String::new() };
    let goal = match (goal, states) {
        ("off" | "on", 2) => format!("all {goal}"),
        ("off", _) => "all 0".to_owned(),
        ("on", _) => format!("all {}", states - 1),
        ("uniform", _) => "all the same".to_owned(),
        _ => goal.to_owned(),
    };
    (format!("Flip {size},"), format!("{wiring}{wrap}{several}, goal: {goal}"))
}

/// The outcome in a word or two, and then how much of it is proved, or what to check.
pub(super) fn verdict(puzzle: &Puzzle, outcome: &Outcome, wording: Wording) -> (String, String) {
    let solution = match outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable(why) => {
            return ("Unsolvable.".into(), why.advice().worded(wording) + ".");
        }
        Outcome::Unknown(why) => return ("No answer:".into(), why.message().worded(wording) + "."),
    };
    let length = counted(solution.length(), noun(puzzle));
    if solution.length() == 0 {
        (format!("{length}:"), "already solved.".to_owned())
    } else if solution.is_optimal() {
        (format!("{length},"), "proved shortest.".to_owned())
    } else {
        let bound = solution.lower_bound();
        (format!("{length},"), format!("not proved shortest: the best has at least {bound}."))
    }
}

/// How far it is to the goal, the next move included.
pub(super) fn left(puzzle: &Puzzle, solution: &Solution) -> String {
    let doubt = if solution.is_optimal() { "" } else { "At most " };
    format!("{doubt}{} to go, counting this one.", counted(solution.length(), noun(puzzle)))
}

pub(super) fn noun(puzzle: &Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Flip(_) => "press",
        Puzzle::Slide(_) => "move",
    }
}

/// Digits with commas between the thousands.
pub(super) fn grouped(digits: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A sentence on what is left out, with the formats that have it.
pub(super) fn referral(omission: &str, formats: &[&str], wording: Wording) -> String {
    let remedy = formats.iter().fold(Remedy::give("format"), Remedy::value);
    Message::new(omission).with_remedy(remedy).worded(wording) + "."
}

/// Joins `words` by `gap`, into as few lines of `width` as they fit.
pub(super) fn wrap(words: impl Iterator<Item: AsRef<str>>, gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.filter(|word| !word.as_ref().is_empty()) {
        let word = word.as_ref();
        match lines.last_mut() {
            Some(line) if line.chars().count() + gap.len() + word.chars().count() <= width => {
                line.extend([gap, word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
