//! The one error type: a cause, and the place in the user's text where there is one.

use std::fmt;

/// The result of reading or checking a user's input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input. Prints as `line 3, column 2: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// An error with no place. Control characters are escaped, as a cause may quote the input.
    pub fn new(cause: impl AsRef<str>) -> Self {
        Self { cause: printable(cause.as_ref()), line: None, column: None }
    }

    /// Places the error on a line, counted from 1, unless it has one.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Places the error at a line and a column, counted from 1, unless it has a place.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        if self.line.is_none() {
            (self.line, self.column) = (Some(line), Some(column));
        }
        self
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Escapes the characters that could command a terminal or reorder the text around them.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_place_is_kept_and_control_characters_are_escaped() {
        let error = Error::new("odd mark \x1b").at(3, 2).at_line(9);
        assert_eq!(error.to_string(), r"line 3, column 2: odd mark \u{1b}");
    }
}
