//! Netpbm bitmaps, in which a huge two-state board is a picture and never becomes text.
//!
//! A 1 is lit, though viewers show it black. Plain images (`P1`) spell their pixels as digits. Raw ones (`P4`) pad each row to
//! whole bytes, highest bit first.

use std::io::{self, BufRead, Write};

use crate::base::ErrorKind::{Io, Shape, Syntax};
use crate::base::vector::vectorised;
use crate::base::{Error, Result, Size};
use crate::flip::Grid;

/// Rows pass through a buffer of about this many bytes, which stays in the processor's cache.
const BUFFER: usize = 1 << 17;

/// Reads one image, plain or raw, and nothing after it.
pub fn read(mut input: impl BufRead) -> Result<Grid> {
    let mut text = Text { input: &mut input };
    let raw = match [text.next()?, text.next()?] {
        [Some(b'P'), Some(b'1')] => false,
        [Some(b'P'), Some(b'4')] => true,
        _ => return Err(Error::of(Syntax, "a PBM image starts with P1 or P4")),
    };
    let columns = text.number("width")?;
    let mut grid = Grid::zeros(Size::new(text.number("height")?, columns))?;
    if raw { read_raw(&mut input, &mut grid) } else { text.pixels(&mut grid) }?;
    Ok(grid)
}

/// Writes a raw image. Fails with [`io::ErrorKind::InvalidInput`] if a value is above 1.
pub fn write(grid: &Grid, mut output: impl Write) -> io::Result<()> {
    if !grid.is_bits() {
        let cause = "a PBM image holds only two states";
        let bits = Some(grid.clone().compacted()).filter(Grid::is_bits);
        return write(&bits.ok_or(io::Error::new(io::ErrorKind::InvalidInput, cause))?, output);
    }
    let (Size { rows, columns }, stride) = (grid.size(), grid.stride());
    output.write_all(format!("P4\n{columns} {rows}\n").as_bytes())?;
    let (row_bytes, batch) = batch(grid);
    let mut buffer = vec![0; batch * row_bytes + 8];
    for words in grid.words().chunks(batch * stride) {
        unpack(words, &mut buffer, stride, row_bytes);
        output.write_all(&buffer[..words.len() / stride * row_bytes])?;
    }
    Ok(())
}

/// The bytes in a raw row, and the rows that fill the buffer.
fn batch(grid: &Grid) -> (usize, usize) {
    let row_bytes = grid.size().columns.div_ceil(8);
    (row_bytes, (BUFFER / row_bytes).clamp(1, grid.size().rows))
}

fn read_raw(input: &mut impl BufRead, grid: &mut Grid) -> Result<()> {
    let (size, stride, (row_bytes, batch)) = (grid.size(), grid.stride(), batch(grid));
    let mut buffer = vec![0; batch * row_bytes + 8];
    for (index, words) in grid.words_mut().chunks_mut(batch * stride).enumerate() {
        let (wanted, mut filled) = (words.len() / stride * row_bytes, 0);
        while filled < wanted {
            match input.read(&mut buffer[filled..wanted]) {
                Ok(0) => return Err(cut_short(size, index * batch + filled / row_bytes)),
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(unreadable(&error)),
            }
        }
        pack(&buffer, words, size.columns);
    }
    Ok(())
}

// Both conversions move whole words, and so run up to 7 bytes past a row: into the next one, or
// into the buffer's spare end. Rows of one byte go side by side instead.

vectorised! {
    fn pack(bytes: &[u8], words: &mut [u64], columns: usize) {
        let (stride, row_bytes) = (columns.div_ceil(64), columns.div_ceil(8));
        if row_bytes == 1 {
            let mask = u8::MAX >> (8 - columns);
            for (word, byte) in words.iter_mut().zip(bytes) {
                *word = (byte.reverse_bits() & mask).into();
            }
            return;
        }
        for (index, row) in words.chunks_exact_mut(stride).enumerate() {
            let (groups, _) = bytes[index * row_bytes..].as_chunks();
            for (word, &group) in row.iter_mut().zip(groups) {
                *word = u64::from_be_bytes(group).reverse_bits();
            }
            row[stride - 1] &= u64::MAX >> (stride * 64 - columns);
        }
    }
}

vectorised! {
    fn unpack(words: &[u64], bytes: &mut [u8], stride: usize, row_bytes: usize) {
        if row_bytes == 1 {
            for (byte, &word) in bytes.iter_mut().zip(words) {
                *byte = (word as u8).reverse_bits();
            }
            return;
        }
        for (index, row) in words.chunks_exact(stride).enumerate() {
            let (groups, _) = bytes[index * row_bytes..].as_chunks_mut();
            for (group, word) in groups.iter_mut().zip(row) {
                *group = word.reverse_bits().to_be_bytes();
            }
        }
    }
}

fn cut_short(size: Size, rows: usize) -> Error {
    let Size { rows: promised, columns } = size;
    Error::of(
        Shape,
        format!(
            "the PBM header promises {promised} rows of {columns} pixels, but the file ends after {rows}"
        ),
    )
}

fn unreadable(error: &io::Error) -> Error {
    Error::of(Io, format!("the image cannot be read: {error}"))
}

/// The parts of an image that are text.
struct Text<'a> {
    input: &'a mut dyn BufRead,
}

impl Text<'_> {
    /// The next byte. A comment counts as the line end that closes it.
    fn next(&mut self) -> Result<Option<u8>> {
        let mut in_comment = false;
        loop {
            let byte = match self.input.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(&[byte, ..]) => byte,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(unreadable(&error)),
            };
            self.input.consume(1);
            in_comment = byte == b'#' || in_comment && !matches!(byte, b'\n' | b'\r');
            if !in_comment {
                return Ok(Some(byte));
            }
        }
    }

    fn next_mark(&mut self) -> Result<Option<u8>> {
        loop {
            match self.next()? {
                Some(byte) if byte.is_ascii_whitespace() => {}
                other => return Ok(other),
            }
        }
    }

    /// Reads a number and the one space after it.
    fn number(&mut self, what: &str) -> Result<usize> {
        let fault = |fault: &str| Error::of(Syntax, format!("the PBM header's {what} is {fault}"));
        let mut byte = self.next_mark()?.ok_or_else(|| fault("missing"))?;
        let mut number = 0_usize;
        while byte.is_ascii_digit() {
            let longer = number.checked_mul(10).and_then(|n| n.checked_add((byte - b'0').into()));
            number = longer.ok_or_else(|| fault("far too large"))?;
            byte = self.next()?.unwrap_or(b'\n');
        }
        if byte.is_ascii_whitespace() { Ok(number) } else { Err(fault("not a number")) }
    }

    fn pixels(&mut self, grid: &mut Grid) -> Result<()> {
        let (size, stride) = (grid.size(), grid.stride());
        for (row, words) in grid.words_mut().chunks_exact_mut(stride).enumerate() {
            for column in 0..size.columns {
                match self.next_mark()?.ok_or_else(|| cut_short(size, row))? {
                    b'0' => {}
                    b'1' => words[column / 64] |= 1 << (column % 64),
                    other => {
                        let (mark, row, column) = (other.escape_ascii(), row + 1, column + 1);
                        return Err(Error::of(
                            Syntax,
                            format!(
                                "the pixel at row {row}, column {column} is '{mark}', not 0 or 1"
                            ),
                        ));
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn plain_and_raw_images_agree_and_leave_what_follows() {
        let expected = Grid::from_values(Size::new(2, 3), vec![1, 1, 0, 0, 0, 1]).unwrap();
        let images: [&[u8]; 3] = [
            b"P1 # made by hand\r\n3 2\r\n1 1 0\r\n001rest",
            b"P4\n3 2\n\xc0\x20rest",
            b"P4 3# padding is ignored\n2 \xdf\x3frest",
        ];
        for mut image in images {
            assert_eq!(read(&mut image), Ok(expected.clone()));
            assert_eq!(image, b"rest");
        }
    }

    #[test]
    fn bad_images_say_what_is_wrong() {
        let cases: [(&[u8], &str); 9] = [
            (b"P5 1 1 ", "P1 or P4"),
            (b"P4 8", "height is missing"),
            (b"P4 8x 1 ", "width is not a number"),
            (b"P4 0 1 ", "no cells"),
            (b"P4 99999999999999999999999 1 ", "far too large"),
            (b"P4 100000 100000 ", "over the limit"),
            (
                b"P4 60000 60000 \xff",
                "promises 60000 rows of 60000 pixels, but the file ends after 0",
            ),
            (b"P1 2 2 101", "ends after 1"),
            (b"P1 2 2 1021", "row 2, column 1 is '2'"),
        ];
        for (image, cause) in cases {
            let error = read(image).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn three_states_cannot_be_written() {
        let grid = Grid::from_values(Size::new(1, 2), vec![0, 2]).unwrap();
        assert_eq!(write(&grid, Vec::new()).unwrap_err().kind(), io::ErrorKind::InvalidInput);
    }

    fn round_trip(size: Size, seed: usize) {
        let values = (0..size.cells()).map(|cell| ((cell + seed).count_ones() % 2) as u8);
        let grid = Grid::from_values(size, values.collect()).unwrap();
        let mut image = Vec::new();
        write(&grid, &mut image).unwrap();
        assert_eq!(read(&image[..]), Ok(grid));
    }

    #[test]
    fn an_image_larger_than_the_buffer_round_trips() {
        round_trip(Size::new(1500, 1001), 0);
    }

    proptest! {
        #[test]
        fn images_round_trip(rows in 1..5_usize, columns in 1..300_usize, seed in 0..9999_usize) {
            round_trip(Size::new(rows, columns), seed);
        }
    }
}
