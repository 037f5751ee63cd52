//! Writes JSON lines: quickly where they are rows of digits, and safely for a terminal.

use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::flip::Grid;
use crate::notations::text;

/// Appends `value` and a line end to `out`.
pub(super) fn write_line(value: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, QuickRows);
    value.serialize(&mut serializer).expect("an answer has only string keys");
    escape_unprintable(out, start);
    out.push(b'\n');
}

/// A grid as a list of rows. Each goes out as bytes, which JSON writes as a list of numbers.
pub(super) struct Rows<'a>(pub(super) &'a Grid);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.0.size();
        let mut rows = serializer.serialize_seq(Some(size.rows))?;
        let mut values = Vec::with_capacity(size.columns);
        for row in 0..size.rows {
            values.clear();
            values.extend(self.0.row(row));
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
        if row.is_empty() || row.iter().any(|&value| value > 9) {
            return CompactFormatter.write_byte_array(out, row);
        }
        let mut text = [b'[', 0];
        for &digit in row {
            text[1] = b'0' + digit;
            out.write_all(&text)?;
            text[0] = b',';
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
