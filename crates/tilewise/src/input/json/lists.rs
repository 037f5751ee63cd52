//! The values that JSON gives as lists: boards, buttons, sizes and solutions.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use crate::base::{Error, ErrorKind, Size, limits};
use crate::notations::Moves;
use crate::notations::cells::{self, Cell};
use crate::notations::reading::Board;
use crate::notations::text::{joined, plainly, quoted};
use crate::puzzle::Move;

/// A whole number from 0 up, which a spreadsheet may have written as `3.0` or `"3"`.
struct Whole(u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(CellVisitor)? {
            Cell::Number(number) => Ok(Self(number)),
            _ => Err(de::Error::custom("expected a whole number")),
        }
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CellVisitor)
    }
}

struct CellVisitor;

impl Visitor<'_> for CellVisitor {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0 up")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Cell, E> {
        u32::try_from(number)
            .map(Cell::Number)
            .map_err(|_| E::custom(format!("{number} is too large")))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Cell, E> {
        let error = || E::invalid_value(de::Unexpected::Float(number), &self);
        cells::whole_number(number).map(Cell::Number).ok_or_else(error)
    }

    fn visit_bool<E: de::Error>(self, is_lit: bool) -> Result<Cell, E> {
        Ok(Cell::Number(is_lit.into()))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Cell, E> {
        let error = || E::custom(format!("{} is not a tile or a state", quoted(word)));
        Cell::from_any_word(plainly(word).trim()).ok_or_else(error)
    }

    /// Many programs write the blank so.
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Cell, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) if number == -1 => self.visit_str("-1"),
            Err(_) => Err(E::invalid_value(de::Unexpected::Signed(number), &self)),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<Cell, E> {
        Ok(Cell::Gap)
    }
}

/// What the items of a board's list are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Text,
    /// A list of this many cells.
    Row(usize),
    Cell,
}

/// Collects the items of a board's list, each without an allocation of its own.
#[derive(Default)]
struct Items {
    text: String,
    cells: Vec<Cell>,
}

impl Items {
    fn push<E: de::Error>(&mut self, cell: Cell) -> Result<Item, E> {
        if self.cells.len() == limits::TEXT_CELLS {
            let limit = limits::TEXT_CELLS;
            return Err(E::custom(format!("the list is over the limit of {limit} cells")));
        }
        self.cells.push(cell);
        Ok(Item::Cell)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Items {
    type Value = Item;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Item, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Items {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row, as a string or a list of numbers")
    }

    fn visit_str<E: de::Error>(self, row: &str) -> Result<Item, E> {
        if row.is_empty() || row.bytes().any(|byte| matches!(byte, b'\n' | b'/')) {
            return Err(E::custom(format!("{} is not one row", quoted(row))));
        }
        if self.text.is_empty() {
            // Most boards are square.
            self.text.reserve((row.len() + 1).saturating_mul(row.len().min(64)));
        }
        self.text.push_str(row);
        self.text.push('\n');
        Ok(Item::Text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<Item, A::Error> {
        let start = self.cells.len();
        self.cells.reserve(32);
        while let Some(cell) = row.next_element()? {
            self.push(cell)?;
        }
        Ok(Item::Row(self.cells.len() - start))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Item, E> {
        self.push(CellVisitor.visit_u64(number)?)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Item, E> {
        self.push(CellVisitor.visit_i64(number)?)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Item, E> {
        self.push(CellVisitor.visit_f64(number)?)
    }

    fn visit_bool<E: de::Error>(self, is_lit: bool) -> Result<Item, E> {
        self.push(CellVisitor.visit_bool(is_lit)?)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Item, E> {
        self.push(CellVisitor.visit_unit()?)
    }
}

/// The inner error is for JSON that is well formed, but has no cells.
pub(super) fn board<'de, A: SeqAccess<'de>>(mut list: A) -> Result<Result<Board, Error>, A::Error> {
    let (mut items, mut first, mut count) = (Items::default(), None, 0);
    while let Some(item) = list.next_element_seed(&mut items)? {
        match (*first.get_or_insert(item), item) {
            (first, _) if first == item => count += 1,
            (Item::Row(first), Item::Row(_)) => {
                let (even, odd) = items.cells.split_at(count * first);
                let even = (0..count).map(|row| even[row * first..][..first].to_vec());
                let mut rows = Vec::from_iter(even.chain([odd.to_vec()]));
                while let Some(row) = list.next_element()? {
                    rows.push(row);
                }
                return Ok(Ok(Board::Uneven(rows)));
            }
            _ => return Err(de::Error::custom("the rows must be all strings or all lists")),
        }
    }
    let Items { text, cells } = items;
    Ok(match first {
        None | Some(Item::Row(0)) => Err(Error::of(ErrorKind::Missing, "the board has no cells")),
        Some(Item::Text) if text.is_ascii() => Ok(Board::Rows(text)),
        Some(Item::Text) => Ok(Board::Rows(plainly(&text).into_owned())),
        Some(Item::Row(columns)) => {
            Ok(Board::Cells { size: Size::new(count, columns), cells, is_flat: false })
        }
        Some(Item::Cell) => Ok(Board::Cells { size: Size::new(1, count), cells, is_flat: true }),
    })
}

fn numbers(list: Vec<Whole>) -> Vec<u32> {
    list.into_iter().map(|Whole(number)| number).collect()
}

pub(super) fn buttons<'de, A: SeqAccess<'de>>(mut list: A) -> Result<Vec<Vec<u32>>, A::Error> {
    std::iter::from_fn(|| list.next_element().transpose()).map(|cells| cells.map(numbers)).collect()
}

pub(super) fn size<'de, A: SeqAccess<'de>>(mut list: A) -> Result<Size, A::Error> {
    match (list.next_element()?, list.next_element()?, list.next_element::<Whole>()?) {
        (Some(Whole(rows)), Some(Whole(columns)), None) => {
            format!("{rows}x{columns}").parse().map_err(de::Error::custom)
        }
        _ => Err(de::Error::custom("a size is [rows, columns]")),
    }
}

/// An item of a solution: as one of a board, or a move from a cell as a hint gives it.
struct MoveItem<'a>(&'a mut Items);

impl<'de> DeserializeSeed<'de> for MoveItem<'_> {
    type Value = Item;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Item, D::Error> {
        let item = serde_json::Value::deserialize(deserializer)?;
        let cell = item.is_object().then(|| Move::deserialize(&item).ok()?.cell()).flatten();
        match cell {
            Some((row, column, way)) => {
                self.0.visit_str(&format!("({},{}){}", row + 1, column + 1, way.letter()))
            }
            None => self.0.deserialize(item).map_err(de::Error::custom),
        }
    }
}

pub(super) fn moves<'de, A: SeqAccess<'de>>(mut list: A) -> Result<Moves, A::Error> {
    let (mut items, mut kinds) = (Items::default(), Vec::new());
    while let Some(item) = list.next_element_seed(MoveItem(&mut items))? {
        kinds.push(item);
    }
    let mixed = || de::Error::custom("a solution is strings and numbers, or all lists of numbers");
    let number = |cell: &Cell| match *cell {
        Cell::Number(number) => Some(number),
        Cell::Gap => Some(0),
        _ => None,
    };
    let numbers: Vec<_> =
        items.cells.iter().map(number).collect::<Option<_>>().ok_or_else(mixed)?;
    if kinds.iter().all(|&kind| kind == Item::Cell) {
        return Ok(Moves::Numbers(numbers));
    }
    if kinds.iter().all(|&kind| kind == Item::Text) {
        return Ok(Moves::Text(items.text));
    }
    let mut numbers = numbers.into_iter();
    // Some tiles may have names, and others numbers.
    if kinds.iter().all(|kind| matches!(kind, Item::Text | Item::Cell)) {
        let mut names = items.text.lines().map(str::to_owned);
        let word = |kind| {
            if kind == Item::Text { names.next() } else { numbers.next().map(|n| n.to_string()) }
        };
        return Ok(Moves::Text(joined(kinds.into_iter().filter_map(word), " ")));
    }
    let row = |kind| match kind {
        Item::Row(cells) => Some(numbers.by_ref().take(cells).collect()),
        _ => None,
    };
    kinds.into_iter().map(row).collect::<Option<_>>().map(Moves::Rows).ok_or_else(mixed)
}
