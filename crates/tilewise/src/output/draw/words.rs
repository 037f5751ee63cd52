//! The sentences that text and SVG share.

use std::fmt;

use crate::puzzle::{Puzzle, Solution};
use crate::{flip, slide};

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

/// The family with the size, and then everything else that was assumed.
pub(super) fn rules(puzzle: &Puzzle) -> (String, String) {
    match puzzle {
        Puzzle::Flip(puzzle) => {
            (format!("Flip {},", puzzle.size()), FlipRules::from(puzzle).to_string())
        }
        Puzzle::Slide(puzzle) => (format!("Slide {},", puzzle.size()), slide_rules(puzzle)),
    }
}

/// A flip puzzle less its board. Prints as a phrase.
pub(super) struct FlipRules {
    rule: Option<flip::Rule>,
    buttons: u64,
    wrap: bool,
    states: u16,
    goal: &'static str,
}

impl From<&flip::Puzzle> for FlipRules {
    fn from(puzzle: &flip::Puzzle) -> Self {
        let (buttons, goal) = (puzzle.press_size().cells() as u64, puzzle.goal().name());
        Self { rule: puzzle.rule(), buttons, wrap: puzzle.wrap(), states: puzzle.states(), goal }
    }
}

impl From<&flip::Analysis> for FlipRules {
    fn from(facts: &flip::Analysis) -> Self {
        let (buttons, goal) = (facts.buttons(), facts.goal_name());
        Self { rule: facts.rule(), buttons, wrap: facts.wrap(), states: facts.states(), goal }
    }
}

impl fmt::Display for FlipRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Some(rule) => write!(f, "{rule} rule")?,
            None => f.write_str(&counted(self.buttons, "wired button"))?,
        }
        if self.wrap {
            f.write_str(", edges wrap")?;
        }
        if self.states > 2 {
            write!(f, ", {} states", self.states)?;
        }
        match (self.goal, self.states) {
            (goal @ ("off" | "on"), 2) => write!(f, ", goal: all {goal}"),
            ("off", _) => f.write_str(", goal: all 0"),
            ("on", states) => write!(f, ", goal: all {}", states - 1),
            ("uniform", _) => f.write_str(", goal: all the same"),
            (goal, _) => write!(f, ", goal: {goal}"),
        }
    }
}

fn slide_rules(puzzle: &slide::Puzzle) -> String {
    let metric = match puzzle.metric() {
        slide::Metric::Single => "each tile counts",
        slide::Metric::Multi => "a straight run counts once",
    };
    format!("{metric}, goal: {}", puzzle.goal().name())
}

/// The length, and then how much of it is proved.
pub(super) fn verdict(puzzle: &Puzzle, solution: &Solution) -> (String, String) {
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

/// A slide move as the way that the tile goes.
pub(super) fn arrow(direction: slide::Direction) -> char {
    ['↑', '↓', '←', '→'][direction as usize]
}
