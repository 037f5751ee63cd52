//! What a notation is told, and what it gives back.

use std::sync::Arc;

use super::cells::{Cell, Cells};
use super::graph::Graph;
use super::name::Notation;
use crate::base::{Message, Result, Size};
use crate::flip::{self, Grid};
use crate::puzzle::Family;
use crate::slide;

/// What the user has said that bears on how a text is cut and read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) from: Option<Notation>,
    pub(crate) family: Option<Family>,
    pub(crate) states: Option<u16>,
    pub(crate) first_state: u32,
    pub(crate) layout: flip::Layout,
    /// The sizes that a board may have; empty if any.
    pub(crate) sizes: Vec<Size>,
    /// Characters that are known to be cells.
    pub(crate) marks: Vec<char>,
    /// The names, walls and `?` that a slide board may have, as its goal has them.
    pub(crate) tiles: Vec<Cell>,
}

impl Hints {
    /// The least number that is no state.
    pub(crate) fn state_limit(&self) -> u32 {
        u32::from(self.states.unwrap_or(2)) + self.first_state
    }

    /// Whether a state may take several digits, so that `11` may be one cell.
    pub(super) fn has_long_states(&self) -> bool {
        self.state_limit() > 10 && self.family != Some(Family::Slide)
    }

    /// Whether `word` is a state of several digits, as anyone would write it.
    pub(super) fn is_long_state(&self, word: &str) -> bool {
        let is_state = |state| (10..self.state_limit()).contains(&state);
        self.has_long_states() && !word.starts_with('0') && word.parse().is_ok_and(is_state)
    }
}

/// A board or a goal board, not yet read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Board {
    /// Any notation.
    Text(String),
    /// Rows in plain characters, each followed by a line feed.
    Rows(String),
    /// A list of lists, or one flat list.
    Cells { size: Size, cells: Vec<Cell>, is_flat: bool },
    /// Lists of different lengths, which only some layouts have.
    Uneven(Vec<Vec<Cell>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    Flip(flip::Goal),
    Slide(slide::Goal),
    /// A board, whose family is told when it is read.
    Board(Board),
}

impl Goal {
    /// The goal of either family that has this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut flip = [flip::Goal::Off, flip::Goal::On, flip::Goal::Uniform].into_iter();
        let flip = flip.find(|goal| goal.name().eq_ignore_ascii_case(name));
        flip.map(Self::Flip).or_else(|| name.parse().ok().map(Self::Slide))
    }
}

/// A rule or buttons, which replace each other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wiring {
    Rule(flip::Rule),
    Buttons(Vec<Vec<u32>>),
}

/// The settings that a notation can give as well as a user.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub(crate) goal: Option<Goal>,
    pub(crate) wiring: Option<Wiring>,
    pub(crate) wrap: Option<bool>,
    pub(crate) states: Option<u16>,
    pub(crate) metric: Option<slide::Metric>,
    pub(crate) layout: Option<flip::Layout>,
    pub(crate) graph: Option<Arc<Graph>>,
}

impl Rules {
    pub(crate) const NONE: Self = Self {
        goal: None,
        wiring: None,
        wrap: None,
        states: None,
        metric: None,
        layout: None,
        graph: None,
    };

    pub(crate) fn is_none(&self) -> bool {
        matches!(self, Self { goal: None, wiring: None, wrap: None, states: None, .. })
            && matches!(self, Self { metric: None, layout: None, graph: None, .. })
    }
}

pub(crate) enum Content<'a> {
    Cells(Cells<'a>),
    /// Nothing but on and off, which may be far too many to keep as cells.
    Lights(Grid),
}

impl Content<'_> {
    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Cells(cells) => cells.size,
            Self::Lights(grid) => grid.size(),
        }
    }
}

/// How strongly the text speaks for a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Odds {
    /// It counts only if no other reading is a board.
    Remote,
    /// It gives way to a likely reading, whose answer then names it.
    Possible,
    Likely,
    /// No other reading is worth a word.
    Evident,
}

/// What a reading says besides its cells.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub(crate) implied: Rules,
    /// What it assumes.
    pub(crate) remarks: Vec<Message>,
    /// A line of tiles may begin with the board's number, even one that could be a tile.
    pub(crate) is_numbered: bool,
    /// The notation writes the blank as 0, so a board without one is wrong.
    pub(crate) has_zero_blank: bool,
    /// The notation says that this slide board is not an ordinary one.
    pub(crate) is_general: bool,
    /// The keys of settings that the text mentions but does not hold.
    pub(crate) lacks: Vec<&'static str>,
}

/// One way to read a text, which may or may not prove to be a board.
pub(crate) struct Reading<'a> {
    pub(crate) content: Content<'a>,
    /// The family, where the notation has only one.
    pub(crate) family: Option<Family>,
    pub(crate) odds: Odds,
    pub(crate) notes: Notes,
}

/// The readings of one text, the most particular first. An error is one that broke off.
pub(crate) type Readings<'a> = Vec<Result<Reading<'a>>>;

impl<'a> Reading<'a> {
    pub(super) fn of(family: Family, cells: Cells<'a>, implied: Rules) -> Self {
        Self { family: Some(family), notes: Notes { implied, ..Notes::default() }, ..cells.into() }
    }

    pub(super) fn assuming(mut self, odds: Odds, remark: impl AsRef<str>) -> Self {
        self.notes.remarks.push(Message::new(remark));
        Self { odds, ..self }
    }
}

impl<'a> From<Cells<'a>> for Reading<'a> {
    fn from(cells: Cells<'a>) -> Self {
        let content = Content::Cells(cells);
        Self { content, family: None, odds: Odds::Likely, notes: Notes::default() }
    }
}

impl From<Grid> for Reading<'_> {
    fn from(grid: Grid) -> Self {
        let (content, family) = (Content::Lights(grid), Some(Family::Flip));
        Self { content, family, odds: Odds::Likely, notes: Notes::default() }
    }
}
