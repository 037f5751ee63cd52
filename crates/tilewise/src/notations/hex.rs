//! A 4x4 slide board as one 64-bit number, the first cell in the highest digit.

use super::cells::Cells;
use super::reading::{Reading, Rules};
use super::text;
use crate::base::ErrorKind::Unsupported;
use crate::base::{Error, Result, Size};
use crate::puzzle::Family;
use crate::slide;

const SIZE: Size = Size::new(4, 4);

fn without_prefix(line: &str) -> Option<&str> {
    line.strip_prefix("0x").or(line.strip_prefix("0X"))
}

/// Without its `0x`, a number must be about the right length and have many different digits.
pub(super) fn matches(line: &str) -> bool {
    let digits = without_prefix(line).unwrap_or(line);
    let values = digits.chars().take(20).filter_map(|c| c.to_digit(16));
    let seen = values.fold(0_u16, |seen, digit| seen | 1 << digit);
    let fewest = if digits.len() < line.len() { 9 } else { 11 };
    digits.len() <= 18 && seen.count_ones() >= fewest && digits.chars().all(char::is_alphanumeric)
}

/// Reads `line`, a slice of `text`.
pub(super) fn read<'a>(text: &'a str, line: &'a str) -> Result<Reading<'a>> {
    let digits = without_prefix(line).unwrap_or(line);
    let mut tiles = values(text, digits)?;
    // Printing the number drops a blank in the first cell.
    if tiles.len() == 15 && !tiles.contains(&0) {
        tiles.insert(0, 0);
    }
    if tiles.len() != 16 {
        let cause = format!("a board in hex has 16 digits, not {}", digits.len());
        return Err(text::error_at(text, digits, cause));
    }
    Ok(Reading::of(Family::Slide, Cells::from_numbers(SIZE, tiles), Rules::default()))
}

/// The value of each of `digits`, a slice of `text`.
pub(super) fn values(text: &str, digits: &str) -> Result<Vec<u32>> {
    let value = |(at, c): (usize, char)| {
        let error = || text::error_at(text, &digits[at..], format!("'{c}' is not a hex digit"));
        c.to_digit(16).ok_or_else(error)
    };
    digits.char_indices().map(value).collect()
}

pub(super) fn write(puzzle: &slide::Puzzle) -> Result<String> {
    if puzzle.size() != SIZE {
        return Err(Error::of(Unsupported, "only a 4x4 board can be written in hex"));
    }
    let number = puzzle.tiles().iter().fold(0_u64, |number, &tile| number << 4 | u64::from(tile));
    Ok(format!("{number:#018x}"))
}
