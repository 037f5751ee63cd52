//! The descriptive game IDs of Simon Tatham's Fifteen and Flip. Both give the width first.
//!
//! ```text
//! 3x2:4,1,2,5,0,3     the tiles in reading order
//! 2x2:edb7,8          the wiring, a row of bits for each button, and then the cells
//! ```
//!
//! In Flip a cell's bit is 1 if it is dark, and the goal is to light them all.

use super::cells::{self, Cells};
use super::reading::{Goal, Reading, Rules, Wiring};
use super::{grid, hex, text};
use crate::base::ErrorKind::{Syntax, Unsupported};
use crate::base::{Error, Result, Size, limits};
use crate::puzzle::Family;
use crate::{flip, slide};

/// The wiring grows with the square of the cells.
const MOST_FLIP_CELLS: usize = 1 << 14;

/// The size, the sign that follows it, and the rest.
fn parts(line: &str) -> Option<(Size, char, &str)> {
    let end = line.find(|c| !matches!(c, '0'..='9' | 'x' | 'X' | 'c' | 'C' | 'r' | 'R'))?;
    let size: Size = line[..end].trim_end_matches(['c', 'C', 'r', 'R']).parse().ok()?;
    let signs = [(":", ':'), ("%3A", ':'), ("#", '#'), ("%23", '#')];
    let after =
        |(spelling, sign)| Some((size.transposed(), sign, line[end..].strip_prefix(spelling)?));
    signs.into_iter().find_map(after)
}

pub(super) fn matches(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
        && parts(line).is_some_and(|(_, sign, rest)| match sign {
            '#' => !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()),
            _ => rest.contains(','),
        })
}

/// Reads `line`, a slice of `text`.
pub(super) fn read<'a>(text: &'a str, line: &'a str) -> Result<Reading<'a>> {
    let Some((size, sign, rest)) = parts(line) else {
        return Err(Error::of(Syntax, "a game ID begins with WIDTHxHEIGHT and a colon"));
    };
    if sign == '#' {
        return Err(Error::of(
            Unsupported,
            "this is a random seed, which only Tatham's own generator can turn into a board: \
             copy the descriptive ID (Game, Specific), which has a colon",
        ));
    }
    size.check(limits::SLIDE_CELLS)?;
    match rest.split_once(',') {
        Some((matrix, lights)) if !lights.contains(',') => read_flip(text, size, matrix, lights),
        _ => {
            let mut tiles = grid::read_items(text, &[rest])?;
            tiles.reshape(size)?;
            Ok(Reading::of(Family::Slide, tiles, Rules::default()))
        }
    }
}

fn read_flip(text: &str, size: Size, matrix: &str, lights: &str) -> Result<Reading<'static>> {
    size.check(MOST_FLIP_CELLS)?;
    let cells = size.cells();
    let matrix = bits(text, text::trim(matrix), cells * cells, "the wiring")?;
    let lights = bits(text, text::trim(lights), cells, "the lights")?;
    let reach =
        |row: &[bool]| (0..).zip(row).filter(|(_, flips)| **flips).map(|(c, _)| c).collect();
    let buttons: Vec<Vec<u32>> = matrix.chunks(cells).map(reach).collect();
    // The usual wiring is named, so that its presses can be drawn on the board.
    let cross = flip::Builder::new(size).build()?;
    let wiring = if super::buttons::of(&cross) == buttons {
        Wiring::Rule(flip::Rule::Cross)
    } else {
        Wiring::Buttons(buttons)
    };
    let lights = Cells::from_numbers(size, lights.into_iter().map(|is_dark| u32::from(!is_dark)));
    let goal = Some(Goal::Flip(flip::Goal::On));
    Ok(Reading::of(Family::Flip, lights, Rules { goal, wiring: Some(wiring), ..Rules::NONE }))
}

/// The first `count` bits of `digits`, highest first.
fn bits(text: &str, digits: &str, count: usize, what: &str) -> Result<Vec<bool>> {
    let (values, expected) = (hex::values(text, digits)?, count.div_ceil(4));
    if values.len() != expected {
        let cause = format!("{what} should have {expected} hex digits, not {}", values.len());
        return Err(text::error_at(text, digits, cause));
    }
    let mut bits = values.into_iter().flat_map(|value| [8, 4, 2, 1].map(|bit| value & bit != 0));
    let wanted = bits.by_ref().take(count).collect();
    if bits.any(|bit| bit) {
        return Err(text::error_at(text, digits, format!("{what} should be padded with zeros")));
    }
    Ok(wanted)
}

pub(super) fn write_slide(puzzle: &slide::Puzzle) -> Result<String> {
    if puzzle.size().cells() <= 2 {
        return Err(Error::of(Unsupported, "a Fifteen ID needs at least three cells"));
    }
    Ok(format!("{}:{}", puzzle.size().transposed(), text::joined(puzzle.tiles(), ",")))
}

pub(super) fn write_flip(puzzle: &flip::Puzzle) -> Result<String> {
    let size = puzzle.size();
    size.check(MOST_FLIP_CELLS)?;
    let buttons = super::buttons::of(puzzle);
    let is_plain =
        puzzle.states() == 2 && matches!(puzzle.goal(), flip::Goal::Off | flip::Goal::On);
    if !is_plain || puzzle.has_holes() {
        return Err(Error::of(
            Unsupported,
            "a Flip ID has two states, no holes, and the goal all on or all off",
        ));
    }
    cells::check_count(size, buttons.len())
        .map_err(|_| Error::of(Unsupported, "a Flip ID has a button a cell"))?;
    let mut matrix = vec![false; size.cells() * size.cells()];
    for (row, reach) in matrix.chunks_mut(size.cells()).zip(&buttons) {
        reach.iter().for_each(|&cell| row[cell as usize] = true);
    }
    // A bit is set for each cell that must change.
    let goal = u8::from(*puzzle.goal() == flip::Goal::On);
    let lights: Vec<_> = puzzle.board().values().map(|value| value != goal).collect();
    Ok(format!("{}:{},{}", size.transposed(), digits(&matrix), digits(&lights)))
}

fn digits(bits: &[bool]) -> String {
    let value =
        |four: &[bool]| four.iter().zip([8, 4, 2, 1]).map(|(&is, bit)| bit * u32::from(is)).sum();
    bits.chunks(4).filter_map(|four| char::from_digit(value(four), 16)).collect()
}
