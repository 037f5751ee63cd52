//! Short texts that several screens use.

use std::time::Duration;

use tilewise::game::{Distance, Game};
use tilewise::slide::Direction;
use tilewise::{Family, Move, Puzzle, Unsolvable, flip, presets, slide};

use super::places;
use crate::console::output::FLAGS;

/// `twenty-four` as `Twenty Four`; a puzzle with no name goes by its family.
pub(in crate::play) fn title(name: Option<&str>, puzzle: &Puzzle) -> String {
    title_of(name.unwrap_or(Family::of(puzzle).name()))
}

pub(in crate::play) fn title_of(name: &str) -> String {
    let spelled = |word| match word {
        "ddo" => "DDO".to_owned(),
        "runescape" => "RuneScape".to_owned(),
        _ => capitalised(word),
    };
    let words: Vec<_> = name.split('-').map(spelled).collect();
    words.join(" ")
}

/// One of the library's messages as a sentence.
pub(in crate::play) fn sentence(message: &str) -> String {
    capitalised(message) + "."
}

/// What to check on an unsolvable board.
pub(in crate::play) fn advice(why: &Unsolvable) -> String {
    why.advice().worded(FLAGS) + "."
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The size and the level, as in `4x4 · hard`.
pub(in crate::play) fn details(game: &Game) -> String {
    let level = game.level().map(|level| format!(" · {level}")).unwrap_or_default();
    let counts_runs =
        matches!(game.start(), Puzzle::Slide(start) if start.metric() == slide::Metric::Multi);
    format!(
        "{}{level}{}",
        game.start().size(),
        if counts_runs { " · a run is one move" } else { "" }
    )
}

pub(in crate::play) fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// A length that is marked where it is only an upper bound.
pub(in crate::play) fn bound(distance: Option<Distance>) -> String {
    match distance {
        Some(known) if known.proved => known.length.to_string(),
        Some(known) => format!("≤ {}", known.length),
        None => "…".to_owned(),
    }
}

pub(in crate::play) fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
    }
}

/// A free button's letter, or else its number.
pub(super) fn button(puzzle: &flip::Puzzle, index: usize) -> String {
    presets::button_name(puzzle, index).map_or_else(|| (index + 1).to_string(), String::from)
}

pub(in crate::play) fn name_move(puzzle: &Puzzle, step: Move) -> String {
    match (step, puzzle) {
        (Move::Press { column, .. }, Puzzle::Flip(flip)) if places::has_keypad(puzzle) => {
            format!("button {}", button(flip, column))
        }
        (Move::Tile(_), _) => step.to_string(),
        (Move::Press { .. }, _) => {
            let (row, column) = places::place_of(puzzle, step).unwrap_or_default();
            Move::Press { row, column }.to_string()
        }
    }
}

/// What to do, in one sentence.
pub(in crate::play) fn task(puzzle: &Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Slide(puzzle) => match puzzle.goal() {
            slide::Goal::BlankLast => "Put the tiles in order, with the gap last.",
            slide::Goal::BlankFirst => "Put the tiles in order, with the gap first.",
            slide::Goal::Snail => "Wind the tiles clockwise from the top left.",
            _ => "Match the goal: press o to see it.",
        },
        Puzzle::Flip(puzzle) => match (puzzle.goal(), puzzle.states()) {
            (flip::Goal::Off, 2) => "Turn every light off.",
            (flip::Goal::On, 2) => "Turn every light on.",
            (flip::Goal::Off, _) => "Make every cell dark.",
            (flip::Goal::Uniform, _) => "Make all the cells alike.",
            _ => "Match the goal: press o to see it.",
        },
    }
}

/// Breaks `text` between words; a word longer than a line is cut into pieces.
pub(in crate::play) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width.max(1)) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < width) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
