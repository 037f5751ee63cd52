//! A judge's input as words, so that line ends and spacing change nothing.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use tilewise::{Error, ErrorKind, Result};

/// An error quotes no more of a word than this.
const MOST_QUOTED: usize = 40;

pub(super) struct Tokens<'a> {
    words: Peekable<Box<dyn Iterator<Item = (usize, &'a str)> + 'a>>,
    /// The line of the last word.
    line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // Old test files end with the end-of-file mark of DOS.
        let text = text.trim_end().trim_end_matches('\x1a');
        let words = (1_usize..)
            .zip(text.lines())
            .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
        Self { words: (Box::new(words) as Box<dyn Iterator<Item = _>>).peekable(), line: 1 }
    }

    pub(super) fn is_finished(&mut self) -> bool {
        self.words.peek().is_none()
    }

    pub(super) fn expect_end(&mut self) -> Result<()> {
        match self.word("") {
            Ok(word) => Err(self.unexpected("the end, after the last case", word)),
            Err(_) => Ok(()),
        }
    }

    /// The next word, which an error calls `what`.
    pub(super) fn word(&mut self, what: &str) -> Result<&'a str> {
        let ended = || {
            Error::of(ErrorKind::Syntax, format!("expected {what}, but the input ends"))
                .at_line(self.line)
        };
        let (line, word) = self.words.next().ok_or_else(ended)?;
        self.line = line;
        Ok(word)
    }

    pub(super) fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let word = self.word(what)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.unexpected(&format!("{what}, from {} to {}", range.start(), range.end()), word)
        })
    }

    /// A row of `length` marks, spaced or not, each as its index in `marks`.
    pub(super) fn row(&mut self, length: usize, marks: [char; 2]) -> Result<Vec<u8>> {
        let what = format!("a row of {length} marks, each {} or {}", marks[0], marks[1]);
        let mut row = Vec::with_capacity(length);
        while row.len() < length {
            let word = self.word(&what)?;
            for mark in word.chars() {
                match marks.iter().position(|known| known.eq_ignore_ascii_case(&mark)) {
                    Some(value) if row.len() < length => row.push(value as u8),
                    _ => return Err(self.unexpected(&what, word)),
                }
            }
        }
        Ok(row)
    }

    pub(super) fn unexpected(&self, what: &str, word: &str) -> Error {
        self.place(Error::of(
            ErrorKind::Syntax,
            format!("expected {what}, but found '{word:.MOST_QUOTED$}'"),
        ))
    }

    /// Puts `error` at the last word read.
    pub(super) fn place(&self, error: Error) -> Error {
        error.at_line(self.line)
    }
}
