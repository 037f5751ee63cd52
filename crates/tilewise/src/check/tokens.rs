//! Cuts a written solution into numbers, words and the breaks between groups, one at a time.
//!
//! Punctuation, the numbers of a list and words such as "then" are left out here. A number is
//! taken for a list's only where the list counts up from the start, so no move is lost with it.

use std::borrow::Cow;

use super::vocabulary::{Word, first_word, meaning};
use crate::base::{Error, ErrorKind, Result};
use crate::notations::moves::ARROWS;
use crate::notations::text::quoted;
use crate::slide::Direction;

const BREAKS: &str = "\n/;()[]{}";
const SEPARATORS: &str = ",|>:=!#`*+\"'‘’“”•–—⇒\x1a\u{feff}\u{fe0f}";
const EMOJI_ARROWS: [char; 4] = ['⬆', '⬇', '⬅', '➡'];

/// The part of a solution that holds its moves.
pub(super) struct Source<'a> {
    /// All that was given, in which errors are placed.
    pub(super) whole: &'a str,
    pub(super) text: Cow<'a, str>,
    /// Whether each line starts with its own number, as in a table.
    pub(super) indexed: bool,
}

impl Source<'_> {
    pub(super) fn tokens(&self) -> Tokens<'_> {
        let (previous, item, depth, begun, line_begun) = Default::default();
        Tokens { source: self, rest: &self.text, previous, item, depth, begun, line_begun }
    }

    /// The place of `part` goes in the cause: an error's own line is that of the board.
    pub(super) fn error(&self, kind: ErrorKind, part: &str, cause: &str) -> Error {
        let offset = part.as_ptr().addr().checked_sub(self.whole.as_ptr().addr());
        let Some(before) = offset.and_then(|offset| self.whole.get(..offset)) else {
            return Error::of(kind, format!("in the solution, {cause}"));
        };
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let line = match before.matches('\n').count() {
            0 => String::new(),
            above => format!("line {}, ", above + 1),
        };
        Error::of(kind, format!("in the solution at {line}character {column}, {cause}"))
    }

    pub(super) fn syntax(&self, part: &str, cause: &str) -> Error {
        self.error(ErrorKind::Syntax, part, cause)
    }

    pub(super) fn unknown_word(&self, word: &str) -> Error {
        let advice = "if other text surrounds the moves, put them between <answer> and </answer>";
        self.syntax(word, &format!("{} is not part of a move: {advice}", quoted(word)))
    }

    pub(super) fn number(&self, digits: &str) -> Result<u32> {
        digits.parse().map_err(|_| self.syntax(digits, "this number is too large"))
    }

    /// How often a move is made.
    pub(super) fn count(&self, digits: &str) -> Result<usize> {
        match self.number(digits)? {
            0 => Err(self.syntax(digits, "a count is 0")),
            count => Ok(count as usize),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// The digits of `×2`, `x2` or `2 times`.
    Times,
    Word(Word),
    /// Letters that make no known word.
    Letters,
    Arrow(Direction),
    /// A line end, a bracket, `/` or `;`.
    Break,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// All of the source that comes before it.
    pub(super) before: &'a str,
}

pub(super) struct Tokens<'a> {
    source: &'a Source<'a>,
    rest: &'a str,
    /// The word just before, unless it was a move.
    previous: Option<Word>,
    /// The number of the list's last item.
    item: Option<u32>,
    /// Open parentheses.
    depth: usize,
    /// Whether a move has come: at all, and on this line.
    begun: bool,
    line_begun: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (first, all) = (self.rest.chars().next()?, &*self.source.text);
            let before = &all[..all.len() - self.rest.len()];
            let length = match first {
                '0'..='9' => self.rest.bytes().take_while(u8::is_ascii_digit).count(),
                _ if first.is_alphabetic() => first_word(self.rest).0.len(),
                _ => first.len_utf8(),
            };
            let text;
            (text, self.rest) = self.rest.split_at(length);
            let kind = match first {
                ' ' => continue,
                '0'..='9' => self.number(before, text),
                _ if first.is_alphabetic() => self.word(before, text),
                _ => self.mark(before, text, first),
            };
            let Some(kind) = kind.transpose() else { continue };
            if let Ok(
                Kind::Number | Kind::Letters | Kind::Arrow(_) | Kind::Word(Word::Direction(_)),
            ) = kind
            {
                (self.previous, self.begun, self.line_begun) = (None, true, true);
            }
            return Some(kind.map(|kind| Token { kind, text, before }));
        }
    }
}

impl Tokens<'_> {
    fn number(&mut self, before: &str, digits: &str) -> Result<Option<Kind>> {
        // A spreadsheet may write 5 as 5.0.
        let whole = self.rest.strip_prefix(".0").map(|rest| rest.trim_start_matches('0'));
        self.rest = whole.filter(|rest| !rest.starts_with(char::is_numeric)).unwrap_or(self.rest);
        let (word, after) = first_word(self.rest.trim_start_matches(' '));
        if meaning(word) == Some(Word::Times) {
            self.rest = after;
            return Ok(Some(Kind::Times));
        } else if before.trim_end_matches(' ').ends_with(['×', 'x']) {
            return Ok(Some(Kind::Times));
        } else if meaning(word) == Some(Word::Label) && !starts_with_direction(after) {
            // The length, as in "2 moves: 5 8".
            self.rest = after;
            return Ok(None);
        }
        Ok((!self.is_item(digits)?).then_some(Kind::Number))
    }

    /// Whether a number counts the items of a list, as `2.`, `2)`, `2:` and `Step 2` do.
    fn is_item(&mut self, digits: &str) -> Result<bool> {
        let mut after = self.rest.trim_start_matches('*').chars();
        let (mark, after) = (after.next(), after.as_str());
        let line_goes_on =
            || after.chars().find(|&c| c == '\n' || is_content(c)).is_some_and(is_content);
        let is_marked = match (mark, self.previous) {
            (_, Some(Word::Step)) | (Some(':'), None | Some(Word::Filler)) => true,
            (Some('.'), None) => !after.starts_with(char::is_numeric) && line_goes_on(),
            (Some(')'), None) => self.depth == 0 && line_goes_on(),
            _ => false,
        };
        let is_index = self.source.indexed && !self.line_begun;
        if !is_marked && !is_index {
            return Ok(false);
        }
        let number = self.source.number(digits)?;
        let is_in_order = match self.item {
            _ if self.previous == Some(Word::Step) => true,
            _ if is_index && !line_goes_on() => false,
            None => !self.begun && number <= 1,
            // Markdown may number every item 1, and our own lines hold five moves each.
            Some(last) if !self.line_begun && !is_index && mark != Some(':') => number >= last,
            Some(last) => number.checked_sub(1) == Some(last),
        };
        if is_in_order {
            (self.item, self.previous, self.line_begun) = (Some(number), None, true);
        } else if !self.line_begun && (is_index || self.item.is_some() || mark != Some(':')) {
            let cause =
                "this number may be a move or count the items: number a list from 1, in order";
            return Err(self.source.error(ErrorKind::Ambiguous, digits, cause));
        }
        Ok(is_in_order)
    }

    fn word(&mut self, before: &str, text: &str) -> Result<Option<Kind>> {
        let is_before_number = self.rest.trim_start_matches(' ').starts_with(char::is_numeric);
        if text == "x" && is_before_number && !before.ends_with(char::is_numeric) {
            return Ok(None);
        }
        let Some(word) = meaning(text) else { return Ok(Some(Kind::Letters)) };
        self.previous = Some(word);
        // As in "Here's my solution".
        let shortened = self.rest.strip_prefix(['\'', '’']).and_then(|rest| rest.strip_prefix('s'));
        self.rest = shortened.unwrap_or(self.rest);
        match word {
            // One of the two may well be the length.
            Word::Label
                if self.begun && self.rest.trim_start_matches(['*', '"']).starts_with(':') =>
            {
                let cause = "a second list begins: give only the moves";
                Err(self.source.error(ErrorKind::Ambiguous, text, cause))
            }
            Word::Step | Word::Piece | Word::Label | Word::Filler => Ok(None),
            _ => Ok(Some(Kind::Word(word))),
        }
    }

    fn mark(&mut self, before: &str, text: &str, mark: char) -> Result<Option<Kind>> {
        let is_before_number = self.rest.starts_with(char::is_numeric);
        match mark {
            '\n' => (self.previous, self.depth, self.line_begun) = (None, 0, false),
            '(' => self.depth += 1,
            ')' => self.depth = self.depth.saturating_sub(1),
            ':' => self.previous = self.previous.filter(|&word| word == Word::Step),
            _ => {}
        }
        let is_separator = match mark {
            _ if BREAKS.contains(mark) => return Ok(Some(Kind::Break)),
            // Not a minus sign, a decimal point or a hole.
            '-' => !is_before_number || before.ends_with(is_content),
            '.' => !is_before_number,
            '_' => self.rest.starts_with('_') || before.ends_with('_'),
            _ => mark == '×' || mark.is_whitespace() || SEPARATORS.contains(mark),
        };
        match arrow(mark) {
            None if !is_separator => {
                Err(self.source.syntax(text, &format!("'{mark}' is not part of a move")))
            }
            arrow => Ok(arrow.map(Kind::Arrow)),
        }
    }
}

/// Tells "5 moves up" from "5 moves".
fn starts_with_direction(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    let (word, _) = first_word(text);
    matches!(meaning(word), Some(Word::Direction(_)))
        || ["to", "into", "U", "D", "L", "R"].contains(&word)
        || text.starts_with(|c| arrow(c).is_some())
}

pub(super) fn arrow(mark: char) -> Option<Direction> {
    let index = ARROWS.iter().chain(&EMOJI_ARROWS).position(|&arrow| arrow == mark)?;
    Some(Direction::ALL[index % 4])
}

pub(super) fn is_content(c: char) -> bool {
    c.is_alphanumeric() || arrow(c).is_some()
}
