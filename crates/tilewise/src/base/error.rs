//! The one error type: a kind, a cause, a place in the user's text, and a remedy.

use std::fmt;

use serde::Serialize;

use super::message::{Message, Remedy, Wording};

/// The result of reading or checking a user's input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing is wrong. In JSON it is the name in lower case, with hyphens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no board, or no solution to check.
    Missing,
    /// The text fits no notation, or breaks the rules of its own.
    Syntax,
    /// The text can be read in more than one way.
    Ambiguous,
    /// A known format that holds no board which Tilewise reads.
    Unsupported,
    /// Rows are uneven, or the size is not the one that was stated.
    Shape,
    /// A tile is repeated, missing or too large.
    Tiles,
    /// A cell's mark or number is none of the puzzle's states.
    State,
    /// A setting has a bad value, or does not go with another.
    Setting,
    /// A request has a key that means nothing.
    UnknownKey,
    /// A move cannot be made.
    IllegalMove,
    /// No board is as was asked.
    Impossible,
    /// An ID or a save is cut short, changed, or from a later release.
    Damaged,
    /// A limit on size, time or memory was passed.
    Limit,
    /// A file or a stream could not be read.
    Io,
    /// None of these.
    Other,
    /// An image shows no board.
    NoBoard,
}

/// Bad input. Prints as `line 3, column 2: cause: remedy`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Message,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// An error of the kind [`Other`](ErrorKind::Other), with no place.
    pub fn new(cause: impl AsRef<str>) -> Self {
        Self::of(ErrorKind::Other, cause)
    }

    /// An error with no place. Control characters are escaped, as a cause may quote the input.
    pub fn of(kind: ErrorKind, cause: impl AsRef<str>) -> Self {
        Self(Box::new(Details { kind, message: Message::new(cause), line: None, column: None }))
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.message = self.0.message.with_remedy(remedy);
        self
    }

    /// The same kind and remedy under other words, and with no place.
    pub(crate) fn reworded(self, cause: impl FnOnce(&str) -> String) -> Self {
        let cause = cause(self.cause());
        let Details { kind, message, .. } = *self.0;
        Self(Box::new(Details {
            kind,
            message: message.with_text(cause),
            line: None,
            column: None,
        }))
    }

    /// The same error with no place, for text that the user never saw.
    #[doc(hidden)]
    pub fn unplaced(self) -> Self {
        self.reworded(str::to_owned)
    }

    /// Places the error on a line, counted from 1, unless it has one.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Places the error at a line and a column, counted from 1, unless it has a place.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        if self.0.line.is_none() {
            (self.0.line, self.0.column) = (Some(line), Some(column));
        }
        self
    }

    /// What sort of thing is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place or the remedy.
    pub fn cause(&self) -> &str {
        self.0.message.text()
    }

    /// The setting that would mend it, if there is one.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.message.remedy()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The place, the cause and the remedy, in a front end's spelling.
    pub fn worded(&self, wording: Wording) -> String {
        let message = self.0.message.worded(wording);
        match (self.0.line, self.0.column) {
            (Some(line), Some(column)) => format!("line {line}, column {column}: {message}"),
            (Some(line), None) => format!("line {line}: {message}"),
            (None, _) => message,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Message::KEYS))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_place_is_kept_and_control_characters_are_escaped() {
        let error = Error::new("odd mark \x1b").at(3, 2).at_line(9);
        assert_eq!(error.to_string(), r"line 3, column 2: odd mark \u{1b}");
    }
}
