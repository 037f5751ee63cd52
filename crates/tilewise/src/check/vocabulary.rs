//! The words that may stand in a solution. Any other word is an error, or marks a line as prose.

use crate::slide::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Direction(Direction),
    Row,
    Column,
    Button,
    Blank,
    /// The number before it is a count: `2 times`.
    Times,
    /// The number after it counts the steps: `Step 2`.
    Step,
    /// The number after it is part of a move: `tile 2`.
    Piece,
    /// Names the whole solution: `Moves: 5 8`.
    Label,
    /// Adds nothing: `then`.
    Filler,
}

pub(super) fn meaning(word: &str) -> Option<Word> {
    let mut lower = [0; 12];
    let lower = lower.get_mut(..word.len()).filter(|_| word.len() > 1)?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    Some(match str::from_utf8(lower).ok()? {
        "up" | "upward" | "upwards" => Word::Direction(Direction::Up),
        "down" | "downward" | "downwards" => Word::Direction(Direction::Down),
        "left" | "leftward" | "leftwards" => Word::Direction(Direction::Left),
        "right" | "rightward" | "rightwards" => Word::Direction(Direction::Right),
        "row" => Word::Row,
        "col" | "column" => Word::Column,
        "button" | "buttons" => Word::Button,
        "blank" | "empty" | "gap" | "space" => Word::Blank,
        "time" | "times" => Word::Times,
        "step" => Word::Step,
        "tile" | "cell" | "light" | "piece" => Word::Piece,
        "moves" | "presses" | "steps" | "tiles" | "cells" | "solution" | "answer" | "path"
        | "sequence" => Word::Label,
        "move" | "slide" | "slides" | "push" | "swap" | "press" | "click" | "tap" | "toggle"
        | "direction" | "the" | "to" | "into" | "with" | "at" | "in" | "any" | "order" | "and"
        | "first" | "then" | "next" | "finally" | "here" | "my" | "is" | "are" | "final"
        | "optimal" | "shortest" => Word::Filler,
        _ => return None,
    })
}

/// Whether it is no word of a solution, and too far from `UDLR` to be a slip of the finger.
pub(super) fn is_foreign(word: &str) -> bool {
    let mut others = word.chars().filter(|&letter| Direction::from_letter(letter).is_none());
    meaning(word).is_none() && others.nth(1).is_some()
}

/// Cuts `text` after the letters that it starts with.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}
