//! The lines of a stream, each of a known kind, with a look at those ahead.

use std::collections::VecDeque;
use std::io::BufRead;

use super::bytes::{Input, Item};
use super::line::{Kind, Line};
use super::{decode, foreign, objects};
use crate::notations::name::Notation;
use crate::notations::reading::Hints;

/// A line of text, or anything else: JSON is left as bytes.
pub(super) enum Next {
    Text(Line),
    Other(usize, Item),
}

pub(super) struct Lines<R> {
    pub(super) hints: Hints,
    /// All the input is there, so looking ahead can stall nobody.
    pub(super) is_complete: bool,
    input: Input<R>,
    /// Read to see what a lone bracket opens.
    held: Option<(usize, Item)>,
    ahead: VecDeque<Next>,
    /// The rest of a line that stands for several.
    unfolded: std::vec::IntoIter<Line>,
    is_json: bool,
    has_begun: bool,
    /// The last line was words that end in a comma, as a wrapped heading does.
    runs_on: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R, hints: Hints) -> Self {
        let input = Input::new(reader, matches!(hints.from, None | Some(Notation::Pbm)));
        let is_json = hints.from == Some(Notation::Json);
        Self {
            hints,
            is_complete: false,
            input,
            held: None,
            ahead: VecDeque::new(),
            unfolded: Vec::new().into_iter(),
            is_json,
            has_begun: false,
            runs_on: false,
        }
    }

    pub(super) fn next(&mut self) -> Option<Next> {
        self.ahead.pop_front().or_else(|| self.fetch())
    }

    /// The line of text `index` places ahead. Unless told to `wait`, only if it has begun to
    /// arrive: the other end of a pipe may be waiting for an answer.
    pub(super) fn peek(&mut self, index: usize, wait: bool) -> Option<&Line> {
        while self.ahead.len() <= index
            && !matches!(self.ahead.back(), Some(Next::Other(..)))
            && (wait
                || self.is_complete
                || self.held.is_some()
                || self.unfolded.len() > 0
                || self.input.is_ready())
        {
            let next = self.fetch()?;
            self.ahead.push_back(next);
        }
        self.seen(index)
    }

    /// A line that [`peek`](Self::peek) has reached.
    pub(super) fn seen(&self, index: usize) -> Option<&Line> {
        match self.ahead.get(index)? {
            Next::Text(line) => Some(line),
            Next::Other(..) => None,
        }
    }

    /// How far ahead the next line is that is not of the `skipped` kinds, within a few.
    pub(super) fn find(&mut self, skipped: &[Kind], wait: bool) -> Option<usize> {
        (0..16).find(|&at| self.peek(at, wait).is_none_or(|line| !skipped.contains(&line.kind)))
    }

    /// Takes the next line, if it is text and passes `test`.
    pub(super) fn take_if(&mut self, wait: bool, test: impl Fn(&Line) -> bool) -> Option<Line> {
        self.peek(0, wait).filter(|line| test(line))?;
        match self.ahead.pop_front()? {
            Next::Text(line) => Some(line),
            Next::Other(..) => None,
        }
    }

    /// Makes the next line, a rule that has parted two boards, as good as an empty one.
    pub(super) fn clear_rule(&mut self) {
        if let Some(Next::Text(line @ Line { kind: Kind::Rule, .. })) = self.ahead.front_mut() {
            line.kind = Kind::Empty;
        }
    }

    /// What is next, if it has been seen and is not text.
    pub(super) fn other(&self) -> Option<&Item> {
        match self.ahead.front()? {
            Next::Other(_, item) => Some(item),
            Next::Text(_) => None,
        }
    }

    /// Reads nothing more.
    pub(super) fn end(&mut self) {
        self.input.end();
        self.ahead.clear();
        self.held = None;
    }

    fn fetch(&mut self) -> Option<Next> {
        if let Some(line) = self.unfolded.next() {
            return Some(match objects::begins(line.text.as_bytes()) {
                true => Next::Other(line.number, Item::Line(line.text.into())),
                false => Next::Text(line),
            });
        }
        let (number, item) = self.held.take().or_else(|| self.input.next())?;
        let Item::Line(bytes) = item else { return Some(Next::Other(number, item)) };
        if !self.has_begun && !bytes.trim_ascii().is_empty() {
            self.has_begun = true;
            if let Some(error) = foreign::of(&bytes).filter(|_| !self.is_title(&bytes)) {
                self.end();
                return Some(Next::Other(number, Item::Fault(error)));
            }
        }
        self.is_json = self.is_json || self.begins_json(&bytes);
        if self.is_json {
            return Some(Next::Other(number, Item::Line(bytes)));
        }
        let line = Line::new(number, decode::line(bytes), &self.hints);
        let is_wrapped = line.kind == Kind::Words && line.text.ends_with(',');
        let is_rest =
            std::mem::replace(&mut self.runs_on, is_wrapped) && line.text.starts_with("goal: ");
        let Some(lines) = line.unfolded(&self.hints).filter(|_| !is_rest) else {
            return Some(Next::Text(line));
        };
        self.unfolded = lines.into_iter();
        self.fetch()
    }

    /// Whether `line` is a title such as `P2`: under an image's signature come its sizes.
    fn is_title(&mut self, line: &[u8]) -> bool {
        line.trim_ascii().len() == 2
            && {
                self.held = self.input.next();
                let is_header = |next: &str| {
                    next.starts_with(['#', 'W']) && next.contains(char::is_alphabetic)
                        || crate::notations::grid::is_size(next)
                };
                !matches!(&self.held, Some((_, Item::Line(next))) if is_header(&String::from_utf8_lossy(next)))
            }
    }

    fn begins_json(&mut self, line: &[u8]) -> bool {
        if !objects::is_opening(line) || self.hints.from == Some(Notation::List) {
            return objects::begins(line);
        }
        self.held = self.input.next();
        matches!(&self.held, Some((_, Item::Line(next))) if objects::continues(line, next))
    }
}
