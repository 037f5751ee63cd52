//! The short ID: a puzzle with all its settings, in letters that pass through a URL unchanged.
//!
//! An ID is `tw`, its version, some bits, and two check letters. IDs are kept in links and
//! saves, so a version must never change. Version 2 is only for what [version 1 cannot hold](second).
//!
//! Every cell and every button takes at least about a bit, so a short ID cannot ask for much memory.

mod bits;
mod first;
mod second;

use bits::{Reader, Writer};

use super::reading::Reading;
use crate::base::ErrorKind::{Damaged, Syntax};
use crate::base::{Error, Result, Size, limits};
use crate::puzzle::Puzzle;

const PREFIX: &str = "tw";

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
    let is_second = second::is_needed(puzzle);
    match (puzzle, is_second) {
        (Puzzle::Slide(puzzle), false) => first::write_slide(&mut bits, puzzle),
        (Puzzle::Flip(puzzle), false) => first::write_flip(&mut bits, puzzle, &first::RULES),
        (Puzzle::Slide(puzzle), true) => second::write_slide(&mut bits, puzzle),
        (Puzzle::Flip(puzzle), true) => second::write_flip(&mut bits, puzzle),
    }
    let mut id = format!("{PREFIX}{}", if is_second { 2 } else { 1 });
    id.extend(bits.spell());
    id.extend(check_letters(&id));
    id
}

/// Letters only, as chat programs cut a final `-` or `_` from a link.
fn check_letters(body: &str) -> [char; 2] {
    let sum = crc32(body.as_bytes());
    [sum / 26 % 26, sum % 26].map(|letter| char::from(b'a' + letter as u8))
}

/// Bit by bit, as the library's tables would add 16 KB to the page's download.
fn crc32(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| sum >> 1 ^ ((sum & 1) * 0xEDB8_8320);
    !bytes.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift))
}

pub(super) fn matches(line: &str) -> bool {
    let is_versioned = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    line.strip_prefix(PREFIX).is_some_and(is_versioned) && bits::is_spelling(line)
}

pub(super) fn read(line: &str) -> Result<Reading<'static>> {
    if !matches(line) {
        return Err(Error::of(
            Syntax,
            "a short ID is 'tw1' or 'tw2' and then letters, digits, '-' and '_'",
        ));
    }
    let (header, is_second) = (PREFIX.len() + 1, line[PREFIX.len()..].starts_with('2'));
    if !line[PREFIX.len()..].starts_with(['1', '2']) {
        return Err(Error::of(Damaged, "this ID is from a newer version of Tilewise"));
    }
    let (body, check) = line.split_at(line.len().saturating_sub(2).max(header));
    let mut bits = Reader::new(&body[header..]);
    let draft =
        check.chars().eq(check_letters(body)).then(|| read_puzzle(&mut bits, is_second)).flatten();
    draft
        .filter(|_| bits.is_finished())
        .ok_or_else(|| Error::of(Damaged, "this ID is damaged or cut short: copy all of it again"))
}

fn read_puzzle(bits: &mut Reader<'_>, is_second: bool) -> Option<Reading<'static>> {
    let (is_slide, is_square, rows) = (bits.flag()?, bits.flag()?, bits.count()?);
    let size = Size::new(rows, if is_square { rows } else { bits.count()? });
    size.check(limits::TEXT_CELLS.min(bits.left() + 1)).ok()?;
    match (is_slide, is_second) {
        (true, false) => first::read_slide(bits, size),
        (false, false) => first::read_flip(bits, size, &first::RULES),
        (true, true) => second::read_slide(bits, size),
        (false, true) => second::read_flip(bits, size),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_the_usual_one() {
        let bytes = Vec::from_iter(0..=u8::MAX);
        for len in 0..=bytes.len() {
            assert_eq!(crc32(&bytes[..len]), crc32fast::hash(&bytes[..len]));
        }
    }

    #[test]
    fn a_size_beyond_the_bits_that_follow_is_refused_before_any_cell_is_read() {
        let mut bits = Writer::default();
        [true, true].into_iter().for_each(|is_square_slide| bits.flag(is_square_slide));
        bits.count(4096);
        bits.choice(0, 1 << 20);
        let spelling: String = bits.spell().collect();
        let mut reader = Reader::new(&spelling);
        assert!(read_puzzle(&mut reader, false).is_none());
        assert!(reader.left() >= 20);
    }
}
