//! The values that a request's keys take.

use std::str::FromStr;
use std::sync::Arc;

use crate::base::{Error, Result, Size};
use crate::input::presets::{self, Preset};
use crate::notations::cells::Cell;
use crate::notations::text::quoted;
use crate::puzzle::Family;
use crate::{flip, slide};

/// The value of `puzzle`.
#[derive(Clone, Debug)]
pub(super) enum Kind {
    Family(Family),
    /// With the name or the path by which it was asked for.
    Preset(Arc<Preset>, Option<String>),
}

impl Kind {
    /// Reads a flag's value, which alone may name a file: a request may be a stranger's.
    pub(super) fn from_flag(name: &str) -> Result<Self> {
        if !presets::is_path(name) {
            return name.parse();
        }
        Ok(Self::Preset(Arc::new(Preset::open(name.as_ref())?), Some(name.to_owned())))
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(family) = Family::from_name(name) {
            return Ok(Self::Family(family));
        }
        if let Some(preset) = presets::shared(name) {
            return Ok(Self::Preset(Arc::clone(preset), None));
        }
        if presets::is_path(name) {
            let name = quoted(name);
            return Err(Error::new(format!(
                "a request cannot name a file: give {name} to --puzzle"
            )));
        }
        let names: Vec<_> = presets::all().map(Preset::name).collect();
        let (name, names) = (quoted(name), names.join(", "));
        Err(Error::new(format!(
            "unknown puzzle {name}: use flip, slide, a file that ends in .json, or one of {names}"
        )))
    }
}

/// A board or a goal board, not yet read.
#[derive(Clone, Debug)]
pub(crate) enum Board {
    /// Any notation.
    Text(String),
    /// A JSON list of strings, each followed here by a line feed.
    Rows(String),
    /// A JSON list of lists, or one flat list.
    Cells { size: Size, cells: Vec<Cell>, is_flat: bool },
}

/// The value of `goal`.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Flip(flip::Goal),
    Slide(slide::Goal),
    /// A board, whose family is told when it is read.
    Board(Board),
}

impl From<flip::Goal> for Goal {
    fn from(goal: flip::Goal) -> Self {
        Self::Flip(goal)
    }
}

impl From<slide::Goal> for Goal {
    fn from(goal: slide::Goal) -> Self {
        Self::Slide(goal)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim();
        let is_named = |goal: &flip::Goal| goal.name().eq_ignore_ascii_case(name);
        let flip =
            [flip::Goal::Off, flip::Goal::On, flip::Goal::Uniform].into_iter().find(is_named);
        if let Some(goal) = flip.map(Self::Flip).or_else(|| name.parse().ok().map(Self::Slide)) {
            return Ok(goal);
        }
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_word = name.chars().all(|c| is_letter(c) || "-_ ".contains(c))
            && name.contains(|c| is_letter(c) && !"bwxoBWXO".contains(c));
        if is_word || name.is_empty() {
            return Err(Error::new(format!(
                "unknown goal {}: use off, on, uniform, blank-last, blank-first, snail or a board",
                quoted(name)
            )));
        }
        Ok(Self::Board(Board::Text(text.to_owned())))
    }
}

/// The value of `rule` or of `buttons`, which replace each other.
#[derive(Clone, Debug)]
pub(crate) enum Wiring {
    Rule(flip::Rule),
    Buttons(Vec<Vec<u32>>),
}

/// The settings that a notation or a preset can give as well as a request.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) goal: Option<Goal>,
    pub(crate) wiring: Option<Wiring>,
    pub(crate) wrap: Option<bool>,
    pub(crate) states: Option<u16>,
    pub(crate) metric: Option<slide::Metric>,
}

pub(super) fn parse_states(text: &str) -> Result<u16> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| Error::new(format!("states must be from 2 to 256, not {}", quoted(text))))
}

pub(super) fn parse_wrap(text: &str) -> Result<bool> {
    match Cell::from_word(text) {
        Some(Cell::Number(flag @ (0 | 1))) => Ok(flag == 1),
        _ => Err(Error::new(format!("wrap is true or false, not {}", quoted(text)))),
    }
}

/// Reads `1,2 2,3`, which counts cells from 1.
pub(super) fn parse_buttons(text: &str) -> Result<Vec<Vec<u32>>> {
    let cell = |word: &str| {
        word.parse::<u32>().ok().and_then(|cell| cell.checked_sub(1)).ok_or_else(|| {
            let word = quoted(word);
            Error::new(format!(
                "{word} is not a cell: write buttons as in '1,2 2,3', counting from 1"
            ))
        })
    };
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let buttons = tight.split(|c: char| c.is_whitespace() || c == ';').filter(|b| !b.is_empty());
    buttons.map(|button| button.split(',').map(cell).collect()).collect()
}
