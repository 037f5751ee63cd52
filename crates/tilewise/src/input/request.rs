//! What a caller can do with a request.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::entry::Entry;
use super::json::{self, Keys};
use super::keys::{Key, Kind, Preset, Request};
use super::merge::{Settings, merge};
use super::presets;
use super::resolve::Resolver;
use crate::base::ErrorKind::{Io, Missing};
use crate::base::{Error, Message, Result, Size};
use crate::flip::{Builder, Layout, Rule};
use crate::generate::check_slide_memory;
use crate::notations::graph::Graph;
use crate::notations::reading::{Board, Goal, Rules, Wiring};
use crate::notations::stream::{Piece, only_piece};
use crate::notations::text::joined;
use crate::puzzle::{Family, Puzzle};
use crate::run::Effort;
use crate::slide::Metric;

const STRICT: Keys<'static> = Keys { ignore_unknown: false, board_key: None, find: presets::kind };

impl Request {
    /// Sets a key from text as it is typed after a flag, where `buttons` count cells from 1.
    ///
    /// A `puzzle` that ends in `.json` is the path of a [`Preset`], and is read at once. In JSON it
    /// is refused, so reading a request never opens a file.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let key = Key::from_name(key).ok_or_else(|| Key::unknown(key))?;
        self.set_key(key, text, presets::kind_or_file)
    }

    /// Takes the one board in a file as the goal.
    #[doc(hidden)]
    pub fn set_goal_from(&mut self, path: &Path) -> Result<()> {
        let bytes = std::fs::read(path).map_err(|error| Error::of(Io, error.to_string()))?;
        let goal = match only_piece(&bytes, &self.settings().hints())?.1 {
            Piece::Text(block) => return self.set("goal", &block.text),
            Piece::Json(json) => json::read(&json, STRICT)?.board,
            Piece::Image(grid) => {
                let row = |row| joined(grid.row(row), "") + "\n";
                Some(Board::Rows((0..grid.size().rows).map(row).collect()))
            }
            #[cfg(feature = "images")]
            Piece::Screenshot(_) => return Err(super::screenshot::not_a_goal()),
            Piece::Fault(error) => return Err(error),
        };
        self.rules.goal =
            Some(Goal::Board(goal.ok_or_else(|| Error::of(Missing, "it has no board"))?));
        Ok(())
    }

    /// Takes `edges` from the text of a graph: a list of edges, an adjacency matrix or graph6.
    #[doc(hidden)]
    pub fn set_graph(&mut self, text: &str) -> Result<()> {
        self.rules.graph = Some(Graph::read(text)?.into());
        Ok(())
    }

    /// Whether it has `edges`, and so needs no board.
    #[doc(hidden)]
    pub fn has_graph(&self) -> bool {
        self.settings().graph.is_some()
    }

    /// The number of the lowest state that is given, or else the preset's.
    #[doc(hidden)]
    pub fn first_state(&self) -> u32 {
        self.settings().first_state
    }

    /// The checked puzzle. A key here wins over one in `flags`, that over a preset's, and that over
    /// what the board's notation implies. Flags for the other family are left aside.
    pub fn resolve(&self, flags: &Self) -> Result<Puzzle> {
        self.read(flags).puzzle
    }

    /// Like [`resolve`](Self::resolve), but with the remarks and all else that came with the board.
    pub fn read(&self, flags: &Self) -> Entry {
        let id = self.id.as_ref().or(flags.id.as_ref()).cloned();
        match self.fault.as_ref().or(flags.fault.as_ref()) {
            Some(fault) => Entry { id, ..Err(fault.clone()).into() },
            None => Entry { id, ..Resolver::new(self, flags).entry() },
        }
    }

    /// Takes this request as flags that hold their own board, and reads it with its title and marks.
    #[doc(hidden)]
    pub fn entry(&self) -> Entry {
        Self::EMPTY.read(self)
    }

    /// A puzzle with these settings even if there is no board: then every light is off, or every
    /// tile at home. The size is the one given, the preset's, or else 5x5 for flip and 4x4 for slide.
    /// The buttons of a game that is wired anew for each board change nothing, unless they are given.
    pub fn template(&self) -> Result<Puzzle> {
        self.fault.clone().map_or_else(|| Resolver::new(self, &Self::EMPTY).template(), Err)
    }

    /// The [`template`](Self::template), unless it is a slide board that, with `more` bytes, would
    /// not fit the memory.
    #[doc(hidden)]
    pub fn template_within(&self, more: u64, effort: &Effort) -> Result<Puzzle> {
        if let (Some(Family::Slide), Some(size)) = (self.family(), self.size()) {
            check_slide_memory(size, more, effort)?;
        }
        self.template()
    }

    /// What the [`template`](Self::template) assumes or leaves unused.
    pub fn template_remarks(&self) -> Vec<Message> {
        let mut resolver = Resolver::new(self, const { &Self::EMPTY });
        resolver.flip_builder().map_or(Vec::new(), |_| resolver.remarks)
    }

    /// The rules of the [`template`](Self::template) on a board that is never made, and so may be
    /// of any size; nothing for a slide puzzle.
    pub(crate) fn flip_builder(&self) -> Result<Option<Builder>> {
        let mut resolver = Resolver::new(self, const { &Self::EMPTY });
        resolver.check_wired()?;
        resolver.flip_builder()
    }

    fn settings(&self) -> Settings<'_> {
        merge(self, const { &Self::EMPTY }, const { &Rules::NONE })
    }

    /// The family that the keys name or imply, without a look at the board.
    pub fn family(&self) -> Option<Family> {
        self.settings().family
    }

    /// The preset that `puzzle` names.
    pub fn preset(&self) -> Option<&Preset> {
        self.settings().preset
    }

    /// The size that is given, or else the preset's usual one.
    pub fn size(&self) -> Option<Size> {
        self.settings().sizes.first().copied()
    }

    /// The number of states that is given, the preset's or the default.
    pub fn states(&self) -> u16 {
        self.settings().states.unwrap_or(2)
    }
}

/// Settings in a chain. A bad value is reported at its end, by [`puzzle`](Self::puzzle).
impl Request {
    /// A request with no keys.
    pub fn new() -> Self {
        Self::EMPTY
    }

    /// Names the family or a built-in preset.
    pub fn with_puzzle(self, name: impl Display) -> Self {
        self.with(Key::Puzzle, name)
    }

    /// Sets the board, in any notation.
    pub fn with_board(self, board: &str) -> Self {
        self.with(Key::Board, board)
    }

    /// Sets the goal: a name such as `on` or `snail`, or a board.
    pub fn with_goal(self, goal: &str) -> Self {
        self.with(Key::Goal, goal)
    }

    /// Sets the rows and columns.
    pub fn with_size(self, size: Size) -> Self {
        self.with(Key::Size, size)
    }

    /// Sets what a press changes.
    pub fn with_rule(self, rule: Rule) -> Self {
        self.with(Key::Rule, rule)
    }

    /// Sets how the cells are laid out.
    pub fn with_layout(self, layout: Layout) -> Self {
        self.with(Key::Layout, layout)
    }

    /// Makes these pairs of cells, numbered row by row from 0, the only neighbours. With no board,
    /// there is a cell for each vertex, and all are lit.
    pub fn with_edges(mut self, edges: Vec<[u32; 2]>) -> Self {
        self.rules.graph = Some(Graph::new(edges).into());
        self
    }

    /// Joins opposite edges, or not.
    pub fn with_wrap(self, wrap: bool) -> Self {
        self.with(Key::Wrap, wrap)
    }

    /// Sets the number of states of a light.
    pub fn with_states(self, states: u16) -> Self {
        self.with(Key::States, states)
    }

    /// Sets the number of the lowest state.
    pub fn with_first_state(self, first_state: u16) -> Self {
        self.with(Key::FirstState, first_state)
    }

    /// Sets how slide moves are counted.
    pub fn with_metric(self, metric: Metric) -> Self {
        self.with(Key::Metric, metric.name())
    }

    /// Sets the mark that means lit.
    pub fn with_lit(self, lit: char) -> Self {
        self.with(Key::Lit, lit)
    }

    /// Sets the mark or the number that is the blank.
    pub fn with_blank(self, blank: impl Display) -> Self {
        self.with(Key::Blank, blank)
    }

    /// Replaces the rule by a list of each button's cells, numbered row by row from 0.
    pub fn with_buttons(mut self, buttons: Vec<Vec<u32>>) -> Self {
        let fault = self.set_wiring(Wiring::Buttons(buttons)).err();
        Self { fault: self.fault.or(fault), ..self }
    }

    fn with(mut self, key: Key, value: impl Display) -> Self {
        let fault = self.set_key(key, &value.to_string(), presets::kind).err();
        Self { fault: self.fault.or(fault), ..self }
    }

    /// The checked puzzle.
    pub fn puzzle(&self) -> Result<Puzzle> {
        self.resolve(&Self::EMPTY)
    }
}

impl FromStr for Request {
    type Err = Error;

    /// Reads a request's JSON, or a preset's, which gives a request that names that preset.
    fn from_str(json: &str) -> Result<Self> {
        json::read(json.as_bytes(), STRICT).or_else(|error| {
            let preset = json.parse::<Preset>().map_err(|_| error)?;
            Ok(Self { puzzle: Some(Kind::Preset(preset.into(), None)), ..Self::EMPTY })
        })
    }
}

impl<'de> Deserialize<'de> for Request {
    /// Refuses unknown keys.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STRICT.read(deserializer, &mut None)
    }
}
