//! Version 1 of the short ID: ordinary slide boards, and flip boards on a grid.
//!
//! ```text
//! all     is slide (1)   is square (1)   rows (count)   columns, unless square (count)
//! slide   is multi (1)   goal (2)   the tiles   the goal's tiles, if custom
//! flip    states - 1 (count)   wraps (1)   has holes (1)   if so, a bit a cell
//!         the cells   goal (2)   the goal's cells, if custom
//!         wiring (3)   if buttons: how many + 1 (count), and each as a set of cells
//! ```

use super::bits::{Reader, Writer};
use crate::base::Size;
use crate::flip::{self, Grid, Rule};
use crate::notations::cells::{Cell, Cells, holes};
use crate::notations::reading::{Goal, Reading, Rules, Wiring};
use crate::puzzle::Family;
use crate::slide::{self, Metric};

/// The places in these lists are part of the format. After them comes "custom".
const SLIDE_GOALS: [slide::Goal; 3] =
    [slide::Goal::BlankLast, slide::Goal::BlankFirst, slide::Goal::Snail];
const FLIP_GOALS: [flip::Goal; 3] = [flip::Goal::Off, flip::Goal::On, flip::Goal::Uniform];
pub(super) const RULES: [Rule; 5] =
    [Rule::Cross, Rule::Diagonal, Rule::Moore, Rule::Knight, Rule::RowColumn];

/// Writes the place of `value` among the `named`, or one more if it is not there.
pub(super) fn write_named<T: PartialEq>(bits: &mut Writer, named: &[T], value: Option<&T>) {
    let place = named.iter().position(|name| Some(name) == value);
    bits.choice(place.unwrap_or(named.len()), named.len() + 1);
}

pub(super) fn read_named<T: Clone>(bits: &mut Reader<'_>, named: &[T]) -> Option<Option<T>> {
    Some(named.get(bits.choice(named.len() + 1)?).cloned())
}

pub(super) fn write_slide(bits: &mut Writer, puzzle: &slide::Puzzle) {
    bits.flag(puzzle.metric() == Metric::Multi);
    write_named(bits, &SLIDE_GOALS, Some(puzzle.goal()));
    write_tiles(bits, puzzle.tiles());
    if let slide::Goal::Board(tiles) = puzzle.goal() {
        write_tiles(bits, tiles);
    }
}

pub(super) fn read_slide(bits: &mut Reader<'_>, size: Size) -> Option<Reading<'static>> {
    let metric = if bits.flag()? { Metric::Multi } else { Metric::Single };
    let named = read_named(bits, &SLIDE_GOALS)?;
    let tiles = read_tiles(bits, size.cells())?;
    let goal = named.or_else(|| read_tiles(bits, size.cells()).map(slide::Goal::Board))?;
    let implied = Rules { goal: Some(Goal::Slide(goal)), metric: Some(metric), ..Rules::default() };
    Some(Reading::of(Family::Slide, Cells::from_numbers(size, tiles), implied))
}

/// Writes the swaps by which a Fisher-Yates shuffle would deal these tiles, so that later tiles
/// take fewer bits.
fn write_tiles(bits: &mut Writer, tiles: &[u32]) {
    let mut deck: Vec<usize> = (0..tiles.len()).collect();
    let mut place = deck.clone();
    for (cell, &tile) in tiles.iter().enumerate() {
        let found = place[tile as usize];
        bits.choice(found - cell, tiles.len() - cell);
        place[deck[cell]] = found;
        deck.swap(cell, found);
    }
}

fn read_tiles(bits: &mut Reader<'_>, cells: usize) -> Option<Vec<u32>> {
    let mut deck: Vec<u32> = (0..cells as u32).collect();
    for cell in 0..cells {
        deck.swap(cell, cell + bits.choice(cells - cell)?);
    }
    Some(deck)
}

pub(super) fn write_flip(bits: &mut Writer, puzzle: &flip::Puzzle, rules: &[Rule]) {
    let (states, cells, holes) =
        (usize::from(puzzle.states()), puzzle.size().cells(), holes(puzzle));
    let write_grid = |bits: &mut Writer, grid: &Grid| {
        grid.values().for_each(|value| bits.choice(value.into(), states));
    };
    bits.count(states - 1);
    bits.flag(puzzle.wrap());
    bits.flag(!holes.is_empty());
    if !holes.is_empty() {
        write_map(bits, &holes, cells);
    }
    write_grid(bits, puzzle.board());
    write_named(bits, &FLIP_GOALS, Some(puzzle.goal()));
    if let flip::Goal::Board(goal) = puzzle.goal() {
        write_grid(bits, goal);
    }
    write_named(bits, rules, puzzle.rule().as_ref());
    if let Some(buttons) = puzzle.buttons() {
        bits.count(buttons.len() + 1);
        buttons.iter().for_each(|button| write_set(bits, button, cells));
    }
}

pub(super) fn read_flip(
    bits: &mut Reader<'_>,
    size: Size,
    rules: &[Rule],
) -> Option<Reading<'static>> {
    let (states, cells) = (bits.count().filter(|&count| count < 256)? + 1, size.cells());
    let read_values = |bits: &mut Reader<'_>| -> Option<Vec<u8>> {
        (0..cells).map(|_| bits.choice(states).map(|value| value as u8)).collect()
    };
    let wrap = bits.flag()?;
    let holes = if bits.flag()? { read_map(bits, cells)? } else { Vec::new() };
    let mut board = Cells::from_numbers(size, read_values(bits)?.into_iter().map(u32::from));
    holes.into_iter().for_each(|hole| board.cells[hole as usize] = Cell::Gap);
    let goal = match read_named(bits, &FLIP_GOALS)? {
        Some(goal) => goal,
        None => flip::Goal::Board(Grid::from_values(size, read_values(bits)?).ok()?),
    };
    let wiring = match read_named(bits, rules)? {
        Some(rule) => Wiring::Rule(rule),
        None => Wiring::Buttons(
            (1..bits.count()?).map(|_| read_set(bits, cells)).collect::<Option<_>>()?,
        ),
    };
    let implied = Rules {
        goal: Some(Goal::Flip(goal)),
        wiring: Some(wiring),
        wrap: Some(wrap),
        states: Some(states as u16),
        ..Rules::NONE
    };
    Some(Reading::of(Family::Flip, board, implied))
}

/// Writes rising cell numbers as a bit a cell if they are many, else as the gaps between them.
pub(super) fn write_set(bits: &mut Writer, set: &[u32], cells: usize) {
    let is_dense = set.len() * 5 >= cells;
    bits.flag(is_dense);
    if is_dense {
        return write_map(bits, set, cells);
    }
    bits.count(set.len() + 1);
    let mut next = 0;
    for &cell in set {
        bits.count((cell - next) as usize + 1);
        next = cell + 1;
    }
}

pub(super) fn read_set(bits: &mut Reader<'_>, cells: usize) -> Option<Vec<u32>> {
    if bits.flag()? {
        return read_map(bits, cells);
    }
    let (count, mut next) = (bits.count()?, 0_usize);
    let mut read_cell = || {
        next = next.checked_add(bits.count()?).filter(|&next| next <= cells)?;
        Some(next as u32 - 1)
    };
    (1..count).map(|_| read_cell()).collect()
}

fn write_map(bits: &mut Writer, set: &[u32], cells: usize) {
    let mut set = set.iter().peekable();
    (0..cells as u32).for_each(|cell| bits.flag(set.next_if_eq(&&cell).is_some()));
}

fn read_map(bits: &mut Reader<'_>, cells: usize) -> Option<Vec<u32>> {
    let mut set = Vec::new();
    for cell in 0..cells as u32 {
        if bits.flag()? {
            set.push(cell);
        }
    }
    Some(set)
}
