//! Writes JSON lines: quickly where they are rows of digits, and safely for a terminal.

use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use crate::flip::{Grid, Puzzle, Rule, Solution};
use crate::notations::text;

/// Appends `value` and a line end to `out`.
pub(super) fn write_line(value: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, QuickRows);
    value.serialize(&mut serializer).expect("an answer has only string keys");
    escape_unprintable(out, start);
    out.push(b'\n');
}

/// The line for a solved flip board with nothing else to say, as [`write_line`] would write it.
/// With serde, escaping its fixed words is a fifth of all the work in a batch of small boards.
pub(super) fn write_solved_flip(
    id: Option<&RawValue>,
    place: Option<(&str, usize)>,
    puzzle: &Puzzle,
    solution: &Solution,
    out: &mut Vec<u8>,
) {
    let number = |out: &mut Vec<u8>, before: &str, number: u64| {
        out.extend_from_slice(before.as_bytes());
        let _ = QuickRows.write_u64(out, number);
    };
    let words = |out: &mut Vec<u8>, before: &str, words: &str| {
        out.extend_from_slice(before.as_bytes());
        out.extend_from_slice(words.as_bytes());
    };
    let truth = |is_true| if is_true { "true" } else { "false" };
    let (start, presses) = (out.len(), solution.presses());
    out.push(b'{');
    if let Some(id) = id {
        words(out, r#""id":"#, id.get());
        out.push(b',');
    }
    number(out, r#""puzzle":"flip","size":["#, puzzle.size().rows as u64);
    number(out, ",", puzzle.size().columns as u64);
    words(out, r#"],"goal":""#, puzzle.goal().name());
    words(out, r#"","rule":""#, puzzle.rule().map_or("custom", Rule::name));
    words(out, r#"","wrap":"#, truth(puzzle.wrap()));
    number(out, r#","states":"#, puzzle.states().into());
    if let Some((file, line)) = place {
        out.extend_from_slice(br#","file":"#);
        let _ = serde_json::to_writer(&mut *out, file);
        number(out, r#","line":"#, line as u64);
    }
    escape_unprintable(out, start);
    number(out, r#","status":"solved","length":"#, solution.length());
    number(out, r#","lower_bound":"#, solution.lower_bound());
    words(out, r#","optimal":"#, truth(solution.length() == solution.lower_bound()));
    out.extend_from_slice(br#","presses":["#);
    for row in 0..presses.size().rows {
        out.push(b'[');
        for count in presses.row(row) {
            match count {
                ..10 => out.extend_from_slice(&[b'0' + count, b',']),
                _ => _ = write!(out, "{count},"),
            }
        }
        out.pop_if(|last| *last == b',');
        out.extend_from_slice(b"],");
    }
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(b"]}\n");
}

/// A grid as a list of rows. Each goes out as bytes, which JSON writes as a list of numbers.
/// On the cells of a board, the rows are as long as the board's.
pub(super) struct Rows<'a>(pub(super) &'a Grid, pub(super) Option<&'a Puzzle>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.0.size();
        let mut rows = serializer.serialize_seq(Some(size.rows))?;
        let mut values = Vec::with_capacity(size.columns);
        for row in 0..size.rows {
            values.clear();
            values
                .extend(self.0.row(row).take(self.1.map_or(size.columns, |it| it.row_length(row))));
            rows.serialize_element(&Bytes(&values))?;
        }
        rows.end()
    }
}

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// Compact JSON, with a short cut for single digits, of which flip answers mostly consist.
/// It takes under half the instructions of the general writer.
struct QuickRows;

impl Formatter for QuickRows {
    fn write_byte_array<W: Write + ?Sized>(&mut self, out: &mut W, row: &[u8]) -> io::Result<()> {
        out.write_all(b"[")?;
        for (index, &value) in row.iter().enumerate() {
            match (index, value) {
                (1.., ..10) => out.write_all(&[b',', b'0' + value])?,
                (0, ..10) => out.write_all(&[b'0' + value])?,
                _ => {
                    self.begin_array_value(out, index == 0)?;
                    self.write_u8(out, value)?;
                }
            }
        }
        out.write_all(b"]")
    }
}

/// JSON lets every character from U+007F up stand raw in a string, but a terminal obeys some.
fn escape_unprintable(json: &mut Vec<u8>, start: usize) {
    if json[start..].iter().fold(0, |most, &byte| most.max(byte)) < 0x7f {
        return;
    }
    let line = json.split_off(start);
    for c in String::from_utf8_lossy(&line).chars() {
        let _ = match c {
            ' '..='~' => json.write_all(&[c as u8]),
            _ if text::is_printable(c) => write!(json, "{c}"),
            _ => write!(json, "\\u{:04x}", c as u32),
        };
    }
}
