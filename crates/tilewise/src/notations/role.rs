//! Labels that say what a board is for.

/// What a label makes of the board under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// A word such as `Final` or `Target 2`, which may as well be the name of a level.
    MaybeGoal,
}

const STARTS: &str = "starting start initial init current begin source from input scrambled shuffled anfang inicial inicio départ 初始";
const GOALS: &str = "goal desired ziel objetivo objectif obiettivo цель 目标 目標";
const ENDS: &str =
    "target final ending end finish solved wanted expected destination result meta but to";
/// Words that make a goal of one of the [`ENDS`].
const STATES: &str =
    "state configuration config position arrangement layout zustand estado état 状态";
const FILLERS: &str =
    "the board grid matrix pattern puzzle tiles node is const let var int np array and enter your";

/// The role of a label that has only these words, in any case, joined in any way: `goalState`.
pub(crate) fn of(label: &str) -> Option<Role> {
    if label.len() > 48 {
        return None;
    }
    let letters: String =
        label.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let (mut rest, mut found) = (&letters[..], [false; 5]);
    while !rest.is_empty() {
        let lists = [STARTS, GOALS, ENDS, STATES, FILLERS].into_iter().enumerate();
        let first = rest.chars().next()?;
        let word_in = |list: &'static str| {
            let starts = list
                .match_indices(first)
                .filter(move |(at, _)| *at == 0 || list.as_bytes()[at - 1] == b' ');
            starts
                .filter_map(move |(at, _)| list[at..].split(' ').next())
                .find(|word| rest.starts_with(word))
        };
        let (list, word) = lists.into_iter().find_map(|(at, list)| Some((at, word_in(list)?)))?;
        (found[list], rest) = (true, &rest[word.len()..]);
    }
    let is_numbered = label.contains(|c: char| c.is_ascii_digit()) && !label.contains('[');
    match found {
        [true, false, false, ..] => Some(Role::Start),
        [false, true, ..] | [false, _, true, true, _] if !is_numbered => Some(Role::Goal),
        [false, true, ..] | [false, _, true, ..] => Some(Role::MaybeGoal),
        _ => None,
    }
}

/// The name of the goal that `words` describe, as in `turn all lights on` or `blank first`.
pub(super) fn goal_name(words: &str) -> Option<String> {
    const IDLE: [&str; 8] = ["turn", "switch", "all", "every", "the", "lights", "light", "cells"];
    let words = words.get(..words.len().min(48))?.to_lowercase();
    let words = if words.contains(' ') { words.trim_end_matches('.') } else { &words };
    let words = words.split([' ', '-']).filter(|word| !IDLE.contains(word));
    let name = Vec::from_iter(words).join("-").replace("lit", "on").replace("dark", "off");
    let names =
        ["on", "off", "uniform", "blank-last", "blank-first", "snail", "first-row", "fringe"];
    names.contains(&&name[..]).then_some(name)
}
