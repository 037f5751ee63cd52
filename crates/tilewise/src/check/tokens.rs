//! Cuts a written solution into numbers, words and the breaks between groups.

use super::replay::check_length;
use crate::base::{Error, ErrorKind, Result};
use crate::notations::moves::ARROWS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Digits,
    /// Letters or arrows.
    Word,
    /// A line end, a bracket, `/` or `;`.
    Break,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// All of the solution that comes before it.
    before: &'a str,
}

impl Token<'_> {
    pub(super) fn error(&self, cause: &str) -> Error {
        error_after(self.before, cause)
    }

    pub(super) fn number(&self) -> Result<u32> {
        self.text.parse().map_err(|_| self.error("this number is too large"))
    }

    /// Whether it stands right after a letter, as the count of `R3` and `R×3` does.
    pub(super) fn touches_letter(&self) -> bool {
        self.before.trim_end_matches(['×', '*']).ends_with(is_letter)
    }

    pub(super) fn follows_comma(&self) -> bool {
        self.before.trim_end().ends_with(',')
    }
}

/// The place goes in the cause: an error's own line is that of the board.
fn error_after(before: &str, cause: &str) -> Error {
    let place = before.chars().count() + 1;
    Error::of(ErrorKind::Syntax, format!("in the solution at character {place}, {cause}"))
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || ARROWS.contains(&c)
}

fn kind_of(c: char) -> Option<Kind> {
    match c {
        '0'..='9' => Some(Kind::Digits),
        '\n' | '/' | ';' | '(' | ')' | '[' | ']' | '{' | '}' => Some(Kind::Break),
        _ => is_letter(c).then_some(Kind::Word),
    }
}

/// The length of the separator that `rest` starts with.
fn separator(rest: &str, first: char) -> Option<usize> {
    let ends_sentence = first == '.' && rest[1..].trim().is_empty();
    if rest.starts_with("->") {
        Some(2)
    } else if first.is_whitespace() || ends_sentence || ",|>\"'×*\u{feff}\u{fe0f}".contains(first)
    {
        Some(first.len_utf8())
    } else {
        None
    }
}

pub(super) fn split(solution: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = solution;
    while let Some(first) = rest.chars().next() {
        let before = &solution[..solution.len() - rest.len()];
        let length = if let Some(kind) = kind_of(first) {
            let length = rest.find(|c| kind_of(c) != Some(kind)).unwrap_or(rest.len());
            tokens.push(Token { kind, text: &rest[..length], before });
            check_length(tokens.len())?;
            length
        } else {
            let unknown = || error_after(before, &format!("'{first}' is not part of a move"));
            separator(rest, first).ok_or_else(unknown)?
        };
        rest = &rest[length..];
    }
    Ok(tokens)
}
