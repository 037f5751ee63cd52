//! Where JSON requests begin and end: one a line, indented over many lines, or in one array.

use super::bytes::too_long;
use super::piece::{Piece, Pieces};
use crate::base::ErrorKind::Syntax;
use crate::base::{Error, limits};
use crate::notations::text;

/// The state of a stream that has turned out to be JSON.
#[derive(Default)]
pub(super) struct Objects {
    /// The first line and the text so far of an object that has not ended.
    open: Option<(usize, Vec<u8>)>,
    depth: usize,
    in_array: bool,
    /// An object has had a line to itself, so one that does not end on its line is cut short.
    one_a_line: bool,
}

/// Whether `line` begins a JSON object or an array of them, rather than a list in braces.
pub(super) fn begins(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    match line.strip_prefix(b"[").map_or(line, <[u8]>::trim_ascii_start) {
        [b'{', rest @ ..] => rest.trim_ascii() == b"}" || memchr::memchr(b':', rest).is_some(),
        _ => false,
    }
}

/// Whether `line` is only opening brackets, so that the next line must tell what they open.
pub(super) fn is_opening(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"{" | b"[" | b"[{")
}

/// Whether `next`, after a line of opening brackets, makes them JSON objects.
pub(super) fn continues(opening: &[u8], next: &[u8]) -> bool {
    match opening.trim_ascii() {
        b"[" => next.trim_ascii_start().starts_with(b"{"),
        _ => next.contains(&b':'),
    }
}

pub(super) fn not_an_object(line: &str) -> Error {
    Error::of(
        Syntax,
        format!("{} is not a JSON object, as the other lines are", text::quoted(line)),
    )
}

impl Objects {
    /// Takes the next line.
    pub(super) fn push(&mut self, number: usize, mut line: Vec<u8>, out: &mut Pieces) {
        if line.starts_with(b"{") {
            self.finish(out);
        }
        if self.open.is_some() || self.in_array {
            return self.scan(number, &line, out);
        }
        let content = line.trim_ascii();
        let content = content.strip_suffix(b",").unwrap_or(content);
        match content {
            [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => {}
            [b'{', .., last] if *last == b'}' || self.one_a_line => {
                self.one_a_line = true;
                line.truncate(line.len() - line.trim_ascii_start().len() + content.len());
                out.push_back((number, Piece::Json(line)));
            }
            [b'{', ..] => self.scan(number, &line, out),
            [b'[', ..] if begins(content) || is_opening(content) => self.scan(number, &line, out),
            _ => out.push_back((number, stray(content))),
        }
    }

    /// Hands on an object that never ended, for the parser to say what it lacks.
    pub(super) fn finish(&mut self, out: &mut Pieces) {
        self.depth = 0;
        out.extend(self.open.take().map(|(number, object)| (number, Piece::Json(object))));
    }

    /// Follows the braces through a line. A string never runs over a line end.
    fn scan(&mut self, number: usize, line: &[u8], out: &mut Pieces) {
        let (mut start, mut in_string, mut escaped) = (0, false, false);
        // Most lines of an indented board hold only numbers.
        let is_plain = self.depth > 0 && !line.iter().any(|byte| matches!(byte, b'{' | b'}'));
        for (at, &byte) in line.iter().enumerate().take(if is_plain { 0 } else { usize::MAX }) {
            match (byte, self.depth) {
                _ if escaped => escaped = false,
                (b'\\', _) if in_string => escaped = true,
                (b'"', 1..) => in_string = !in_string,
                _ if in_string => {}
                (b'{', 0) => (start, self.depth, self.open) = (at, 1, Some((number, Vec::new()))),
                (b'{', _) => self.depth += 1,
                (b'}', 1) => {
                    self.append(&line[start..=at], out);
                    self.finish(out);
                }
                (b'}', 2..) => self.depth -= 1,
                (b'[' | b']', 0) => self.in_array = byte == b'[',
                (_, 1..) | (b',' | b' ' | b'\t', 0) => {}
                _ => return out.push_back((number, stray(&line[at..]))),
            }
        }
        self.append(&line[start..], out);
        self.append(b"\n", out);
    }

    fn append(&mut self, bytes: &[u8], out: &mut Pieces) {
        let Some((number, object)) = &mut self.open else { return };
        object.extend_from_slice(bytes);
        if object.len() > limits::BOARD_BYTES {
            out.push_back((*number, Piece::Fault(too_long())));
            (self.open, self.depth) = (None, 0);
        }
    }
}

fn stray(content: &[u8]) -> Piece {
    Piece::Fault(not_an_object(&String::from_utf8_lossy(&content[..content.len().min(200)])))
}
