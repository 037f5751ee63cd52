//! Writing a request: only the keys that it has.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::input::keys::{Key, Kind, Request};
use crate::notations::cells::Cell;
use crate::notations::reading::{Board, Goal, Wiring};

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn put<M: SerializeMap>(
            map: &mut M,
            key: Key,
            value: Option<impl Serialize>,
        ) -> Result<(), M::Error> {
            value.map_or(Ok(()), |value| map.serialize_entry(key.name(), &value))
        }
        let (mut map, rules) = (serializer.serialize_map(None)?, &self.rules);
        put(&mut map, Key::Id, self.id.as_ref())?;
        put(&mut map, Key::Puzzle, self.puzzle.as_ref().map(Kind::name))?;
        put(&mut map, Key::Board, self.board.as_ref())?;
        put(&mut map, Key::Size, self.size.map(|size| [size.rows, size.columns]))?;
        put(&mut map, Key::Goal, rules.goal.as_ref())?;
        match &rules.wiring {
            Some(Wiring::Rule(rule)) => put(&mut map, Key::Rule, Some(rule.name()))?,
            Some(Wiring::Buttons(buttons)) => put(&mut map, Key::Buttons, Some(buttons))?,
            None => {}
        }
        put(&mut map, Key::Layout, rules.layout.map(|layout| layout.name()))?;
        put(&mut map, Key::Edges, rules.graph.as_ref().map(|graph| &graph.edges))?;
        put(&mut map, Key::Wrap, rules.wrap)?;
        put(&mut map, Key::States, rules.states)?;
        put(&mut map, Key::Metric, rules.metric.map(|metric| metric.name()))?;
        put(&mut map, Key::Lit, self.lit)?;
        put(&mut map, Key::Blank, self.blank.as_ref())?;
        put(&mut map, Key::FirstState, self.first_state)?;
        put(&mut map, Key::BoardKey, self.board_key.as_ref())?;
        put(&mut map, Key::From, self.from.map(|from| from.name()))?;
        put(&mut map, Key::Solution, self.solution.as_ref())?;
        put(&mut map, Key::MovesAs, self.moves_as)?;
        put(&mut map, Key::Reading, self.reading.as_ref())?;
        map.end()
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flip(goal) => serializer.serialize_str(goal.name()),
            Self::Slide(goal) => serializer.serialize_str(goal.name()),
            Self::Board(board) => board.serialize(serializer),
        }
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => serializer.serialize_str(text),
            Self::Rows(rows) => serializer.collect_seq(rows.lines()),
            Self::Uneven(rows) => rows.serialize(serializer),
            Self::Cells { cells, is_flat: true, .. } => cells.serialize(serializer),
            Self::Cells { size, cells, .. } => serializer.collect_seq(cells.chunks(size.columns)),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Number(number) => serializer.serialize_u32(number),
            _ => serializer.collect_str(self),
        }
    }
}
