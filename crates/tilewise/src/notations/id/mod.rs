//! The short ID: a puzzle with all its settings, in letters that pass through a URL unchanged.
//!
//! An ID is `tw`, the version `1`, the bits below, and two check letters. IDs are kept in links
//! and saves, so version 1 must never change.
//!
//! ```text
//! all     is slide (1)   is square (1)   rows (count)   columns, unless square (count)
//! slide   is multi (1)   goal (2)   the tiles   the goal's tiles, if custom
//! flip    states - 1 (count)   wraps (1)   has holes (1)   if so, a bit a cell
//!         the cells   goal (2)   the goal's cells, if custom
//!         wiring (3)   if buttons: how many + 1 (count), and each as a set of cells
//! ```
//!
//! Every cell and every button takes at least about a bit, so a short ID cannot ask for much memory.

mod bits;

use bits::{Reader, Writer};

use super::cells::holes;
use super::cells::{Cell, Cells};
use super::reading::{Goal, Reading, Rules, Wiring};
use crate::base::ErrorKind::{Damaged, Syntax};
use crate::base::{Error, Result, Size, limits};
use crate::flip::{self, Grid, Rule};
use crate::puzzle::{Family, Puzzle};
use crate::slide::{self, Metric};

const PREFIX: &str = "tw";
const VERSION: &str = "1";
/// The places in these lists are part of the format. After them comes "custom".
const SLIDE_GOALS: [slide::Goal; 3] =
    [slide::Goal::BlankLast, slide::Goal::BlankFirst, slide::Goal::Snail];
const FLIP_GOALS: [flip::Goal; 3] = [flip::Goal::Off, flip::Goal::On, flip::Goal::Uniform];
const RULES: [Rule; 5] = [Rule::Cross, Rule::Diagonal, Rule::Moore, Rule::Knight, Rule::RowColumn];

/// The short ID of a puzzle, which is read back like any other notation, alone or after the `#`
/// of a link.
///
/// ```
/// use tilewise::{Puzzle, notation};
///
/// let puzzle: Puzzle = "1 2 3/4 0 6/7 5 8".parse()?;
/// let link = format!("https://example.org/#{}", notation::id(&puzzle));
/// assert_eq!(link.parse::<Puzzle>()?, puzzle);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn id(puzzle: &Puzzle) -> String {
    let (mut bits, size) = (Writer::default(), puzzle.size());
    bits.flag(matches!(puzzle, Puzzle::Slide(_)));
    bits.flag(size.rows == size.columns);
    bits.count(size.rows);
    if size.rows != size.columns {
        bits.count(size.columns);
    }
    match puzzle {
        Puzzle::Slide(puzzle) => write_slide(&mut bits, puzzle),
        Puzzle::Flip(puzzle) => write_flip(&mut bits, puzzle),
    }
    let mut id = format!("{PREFIX}{VERSION}");
    id.extend(bits.spell());
    id.extend(check_letters(&id));
    id
}

/// Letters only, as chat programs cut a final `-` or `_` from a link.
fn check_letters(body: &str) -> [char; 2] {
    let sum = crc32fast::hash(body.as_bytes());
    [sum / 26 % 26, sum % 26].map(|letter| char::from(b'a' + letter as u8))
}

pub(super) fn matches(line: &str) -> bool {
    let is_versioned = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    line.strip_prefix(PREFIX).is_some_and(is_versioned) && bits::is_spelling(line)
}

pub(super) fn read(line: &str) -> Result<Reading<'static>> {
    if !matches(line) {
        return Err(Error::of(Syntax, "a short ID is 'tw1' and then letters, digits, '-' and '_'"));
    }
    let header = PREFIX.len() + VERSION.len();
    if !line[PREFIX.len()..].starts_with(VERSION) {
        return Err(Error::of(Damaged, "this ID is from a newer version of Tilewise"));
    }
    let (body, check) = line.split_at(line.len().saturating_sub(2).max(header));
    let mut bits = Reader::new(&body[header..]);
    let draft = check.chars().eq(check_letters(body)).then(|| read_puzzle(&mut bits)).flatten();
    draft
        .filter(|_| bits.is_finished())
        .ok_or_else(|| Error::of(Damaged, "this ID is damaged or cut short: copy all of it again"))
}

fn read_puzzle(bits: &mut Reader<'_>) -> Option<Reading<'static>> {
    let (is_slide, is_square, rows) = (bits.flag()?, bits.flag()?, bits.count()?);
    let size = Size::new(rows, if is_square { rows } else { bits.count()? });
    size.check(limits::TEXT_CELLS.min(bits.left() + 1)).ok()?;
    if is_slide { read_slide(bits, size) } else { read_flip(bits, size) }
}

/// Writes the place of `value` among the `named`, or one more if it is not there.
fn write_named<T: PartialEq>(bits: &mut Writer, named: &[T], value: Option<&T>) {
    let place = named.iter().position(|name| Some(name) == value);
    bits.choice(place.unwrap_or(named.len()), named.len() + 1);
}

fn read_named<T: Clone>(bits: &mut Reader<'_>, named: &[T]) -> Option<Option<T>> {
    Some(named.get(bits.choice(named.len() + 1)?).cloned())
}

fn write_slide(bits: &mut Writer, puzzle: &slide::Puzzle) {
    bits.flag(puzzle.metric() == Metric::Multi);
    write_named(bits, &SLIDE_GOALS, Some(puzzle.goal()));
    write_tiles(bits, puzzle.tiles());
    if let slide::Goal::Board(tiles) = puzzle.goal() {
        write_tiles(bits, tiles);
    }
}

fn read_slide(bits: &mut Reader<'_>, size: Size) -> Option<Reading<'static>> {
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

fn write_flip(bits: &mut Writer, puzzle: &flip::Puzzle) {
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
    write_named(bits, &RULES, puzzle.rule().as_ref());
    if let Some(buttons) = puzzle.buttons() {
        bits.count(buttons.len() + 1);
        buttons.iter().for_each(|button| write_set(bits, button, cells));
    }
}

fn read_flip(bits: &mut Reader<'_>, size: Size) -> Option<Reading<'static>> {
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
    let wiring = match read_named(bits, &RULES)? {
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
        metric: None,
    };
    Some(Reading::of(Family::Flip, board, implied))
}

/// Writes rising cell numbers as a bit a cell if they are many, else as the gaps between them.
fn write_set(bits: &mut Writer, set: &[u32], cells: usize) {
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

fn read_set(bits: &mut Reader<'_>, cells: usize) -> Option<Vec<u32>> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_beyond_the_bits_that_follow_is_refused_before_any_cell_is_read() {
        let mut bits = Writer::default();
        [true, true].into_iter().for_each(|is_square_slide| bits.flag(is_square_slide));
        bits.count(4096);
        bits.choice(0, 1 << 20);
        let spelling: String = bits.spell().collect();
        let mut reader = Reader::new(&spelling);
        assert!(read_puzzle(&mut reader).is_none());
        assert!(reader.left() >= 20);
    }
}
