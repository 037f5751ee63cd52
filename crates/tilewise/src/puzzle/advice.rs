//! What a player should check on a board that has no solution.

use std::fmt::Write;

use crate::base::{Message, Remedy};
use crate::flip;
use crate::puzzle::Unsolvable;

/// A longer list is left to the picture and to JSON.
const MOST_CELLS_NAMED: usize = 16;

impl Unsolvable {
    /// What to check against the game, in a player's words: a few sentences, less the last full
    /// stop. Its remedy names the other goals that the board can reach.
    pub fn advice(&self) -> Message {
        let (text, goals): (_, Vec<_>) = match self {
            Self::Flip(why) => {
                (cells(why), why.reachable_goals().iter().map(|it| it.name()).collect())
            }
            Self::Slide(why) => {
                (why.tiles_to_check(), why.reachable_goals().iter().map(|it| it.name()).collect())
            }
        };
        if goals.is_empty() {
            return Message::new(text);
        }
        let described: Vec<_> = goals.iter().map(|goal| describe(goal)).collect();
        let goal = described.join(", or with ");
        let text =
            format!("{text}. If the game ends with {goal}, the board can be solved as it is");
        Message::new(text).with_remedy(goals.iter().fold(Remedy::give("goal"), Remedy::value))
    }
}

fn describe(goal: &str) -> &'static str {
    match goal {
        "off" => "every cell off",
        "on" => "every cell on",
        "blank-first" => "the blank first",
        "blank-last" => "the blank last",
        _ => "the tiles in a spiral",
    }
}

fn cells(why: &flip::Unsolvable) -> String {
    const ALL: &str = "Check the whole board against the game, and also what a press changes";
    match why.suspects() {
        None => ALL.to_owned(),
        Some([]) => format!("No single wrong cell explains it. {ALL}"),
        Some([only]) => {
            format!("Check {only} against the game. Changing that cell can make the board solvable")
        }
        Some(suspects) => {
            let mut text = String::with_capacity(256);
            for (index, suspect) in suspects.iter().take(MOST_CELLS_NAMED).enumerate() {
                let lead = "Check these cells against the game, the likeliest slip first:";
                let _ = write!(text, "{} {suspect}", if index == 0 { lead } else { ";" });
            }
            if let more @ 1.. = suspects.len().saturating_sub(MOST_CELLS_NAMED) {
                let _ = write!(text, "; and {more} more");
            }
            text + ". Changing any one of them can make the board solvable"
        }
    }
}
