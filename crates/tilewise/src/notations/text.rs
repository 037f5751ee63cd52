//! Characters as people type and paste them, and places in a text.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use crate::base::{Error, ErrorKind, printable};

/// The plain character that a pasted one stands for.
fn plain(c: char) -> char {
    match c {
        '\0'..='\u{7f}' => c,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{2796}' => '-',
        '\u{2795}' => '+',
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => '"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
        '\u{200b}' | '\u{feff}' => ' ',
        // The full-width forms are ASCII moved up.
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// A pasted line as its reader saw it: with plain spaces, and without colour codes or invisible
/// hints to the typesetter.
pub(super) fn as_seen(line: String) -> String {
    if line.is_ascii() && !line.contains('\x1b') {
        return line;
    }
    let (mut seen, mut rest) = (String::with_capacity(line.len()), line.chars());
    while let Some(c) = rest.next() {
        match c {
            '\x1b' => match after_colour_code(rest.as_str()) {
                Some(after) => rest = after.chars(),
                None => seen.push(c),
            },
            '\u{ad}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => {}
            _ if plain(c) == ' ' => seen.push(' '),
            _ => seen.push(c),
        }
    }
    seen
}

fn after_colour_code(text: &str) -> Option<&str> {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    text.strip_prefix('[')?.trim_start_matches(is_parameter).strip_prefix('m')
}

/// Whether `c` only changes how the character before it is drawn.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}')
}

/// The characters that count, each plain. All that follows the cutting of lines sees only these.
pub(crate) fn plainly(text: &str) -> Cow<'_, str> {
    match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter(|&c| !is_modifier(c)).map(plain).collect(),
    }
}

/// Space that never stands for a cell, as a tab may. Old editors end a file with Ctrl-Z.
pub(super) fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\n' | '\r' | '\x0b' | '\x0c' | '\x1a')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c| c == '\t' || is_space(c))
}

/// The one character of a mark, if that is what `text` is.
pub(crate) fn single_mark(text: &str) -> Option<char> {
    let mut marks = text.chars();
    marks.next().filter(|_| marks.next().is_none())
}

/// Whether `c` can go to a terminal as it is.
pub(crate) fn is_printable(c: char) -> bool {
    printable(c.encode_utf8(&mut [0; 4])).chars().eq([c])
}

/// The start of a user's text, for a message.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's text between quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 40))
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// A fault of syntax at the start of `part`, a slice of `text`.
pub(super) fn error_at(text: &str, part: &str, cause: impl AsRef<str>) -> Error {
    placed(Error::of(ErrorKind::Syntax, cause), text, part)
}

pub(super) fn placed(error: Error, text: &str, part: &str) -> Error {
    let before = &text[..offset(text, part)];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1;
    error.at(line, before[line_start..].chars().count() + 1)
}

/// Moves an error from a text's own lines to those of the stream where it begins on `first_line`.
pub(crate) fn moved_to(error: Error, first_line: usize) -> Error {
    let (line, column) = (first_line + error.line().unwrap_or(1) - 1, error.column());
    let error = error.reworded(str::to_owned);
    match column {
        Some(column) => error.at(line, column),
        None => error.at_line(line),
    }
}

/// Puts a place inside some value, such as a goal, into words: it is no place in the stream.
pub(crate) fn inside(value: &str, error: Error) -> Error {
    let place = (error.line(), error.column());
    error.reworded(|cause| match place {
        (Some(1), Some(column)) => format!("in {value}, character {column}: {cause}"),
        (Some(line), Some(column)) => {
            format!("in {value}, row {line}, character {column}: {cause}")
        }
        _ => format!("in {value}, {cause}"),
    })
}

pub(crate) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}
