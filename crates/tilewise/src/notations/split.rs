//! Cuts a stream into boards without parsing them, and without waiting for more input than it
//! takes to know that a board has ended.

use std::collections::VecDeque;
use std::io::BufRead;

use super::blocks::{Block, Blocks};
use super::input::{self, Input, Item};
use super::objects::{self, Objects};
use super::{Hints, Notation};
use crate::base::{Error, Result, Size};
use crate::flip::Grid;

/// How far to look for JSON after a first line that is not text.
const LINES_AFTER_BINARY: usize = 8;

/// One board, not yet parsed.
#[derive(Debug)]
pub(crate) enum Piece {
    Json(Vec<u8>),
    Text(Block),
    Image(Grid),
    Fault(Error),
}

/// Pieces, each with its first line.
pub(super) type Pieces = VecDeque<(usize, Piece)>;

/// The input, with a look at the line after the current one.
pub(super) struct Ahead<R> {
    input: Input<R>,
    next: Option<(usize, Item)>,
}

impl<R: BufRead> Ahead<R> {
    /// The next line. Unless told to `wait`, only if it has begun to arrive: the other end of a
    /// pipe may be waiting for an answer.
    pub(super) fn line(&mut self, wait: bool) -> Option<&[u8]> {
        if self.next.is_none() && (wait || self.input.is_ready()) {
            self.next = self.input.next();
        }
        match &self.next {
            Some((_, Item::Line(line))) => Some(line),
            _ => None,
        }
    }

    fn take(&mut self) -> Option<(usize, Item)> {
        self.next.take().or_else(|| self.input.next())
    }
}

/// A plain image under which more pixels may yet turn up.
struct Tail {
    line: usize,
    size: Size,
    /// The rest of the line with its last pixel has been read.
    is_past_row: bool,
    is_refused: bool,
}

/// The pieces of a stream: at least one, as an empty stream is a fault.
pub(crate) struct Splitter<R> {
    ahead: Ahead<R>,
    blocks: Blocks,
    /// Set once a line has shown the stream to be JSON.
    objects: Option<Objects>,
    tail: Option<Tail>,
    ready: Pieces,
    from: Option<Notation>,
    has_yielded: bool,
    has_ended: bool,
}

impl<R: BufRead> Splitter<R> {
    pub(crate) fn new(reader: R, hints: Hints) -> Self {
        let from = hints.from;
        let input = Input::new(reader, matches!(from, None | Some(Notation::Pbm)));
        Self {
            ahead: Ahead { input, next: None },
            blocks: Blocks::new(hints),
            objects: (from == Some(Notation::Json)).then(Objects::default),
            tail: None,
            ready: Pieces::new(),
            from,
            has_yielded: false,
            has_ended: false,
        }
    }

    fn push_line(&mut self, number: usize, line: Vec<u8>) {
        if self.objects.is_none() && self.begins_json(&line) {
            self.blocks.refuse_all(objects::not_an_object, &mut self.ready);
            self.objects = Some(Objects::default());
        }
        if let Some(objects) = &mut self.objects {
            return objects.push(number, line, &mut self.ready);
        }
        match input::decode(line) {
            Some(line) => self.blocks.push(number, &line, &mut self.ahead, &mut self.ready),
            None => self.refuse_binary(number),
        }
    }

    fn begins_json(&mut self, line: &[u8]) -> bool {
        let may_open = objects::is_opening(line) && self.from != Some(Notation::List);
        objects::begins(line)
            || may_open && self.ahead.line(true).is_some_and(|next| objects::continues(line, next))
    }

    /// A file that begins so gets one error, not one for each line feed among its bytes.
    fn refuse_binary(&mut self, number: usize) {
        if self.has_yielded {
            return self.blocks.spoil(number, input::binary(), &mut self.ready);
        }
        self.blocks.discard();
        self.ready.push_back((number, Piece::Fault(input::binary())));
        for _ in 0..LINES_AFTER_BINARY {
            let is_request = |line: &[u8]| line.starts_with(b"{\"") && objects::begins(line);
            if self.ahead.line(true).is_some_and(is_request) {
                return;
            }
            self.ahead.take();
        }
        self.ahead.input.end();
    }

    /// Takes the `0`s and `1`s that directly follow a plain image, and gives one fault for them all.
    /// Unless told to `wait`, it stops at a line that has not begun to arrive.
    fn take_surplus(&mut self, wait: bool) -> Option<(usize, Piece)> {
        loop {
            let tail = self.tail.as_mut()?;
            let Some(line) = self.ahead.line(wait) else {
                self.tail.take_if(|_| wait);
                return None;
            };
            let pixels = line.split(|&byte| byte == b'#').next().unwrap_or(line).trim_ascii();
            let is_surplus = !pixels.is_empty();
            let is_pixels = pixels.iter().all(|byte| matches!(byte, b'0' | b'1' | b' ' | b'\t'));
            if !is_pixels || !is_surplus && tail.is_past_row {
                self.tail = None;
                return None;
            }
            self.ahead.take();
            tail.is_past_row = true;
            if is_surplus && !std::mem::replace(&mut tail.is_refused, true) {
                let Size { rows, columns } = tail.size;
                let cause = format!(
                    "the PBM header promises {rows} rows of {columns} pixels, but more follow"
                );
                return Some((tail.line, Piece::Fault(Error::new(cause))));
            }
        }
    }

    fn flush(&mut self) {
        self.blocks.finish(&mut self.ready);
        if let Some(objects) = &mut self.objects {
            objects.finish(&mut self.ready);
        }
    }
}

impl<R: BufRead> Iterator for Splitter<R> {
    type Item = (usize, Piece);

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            if let Some(fault) = self.take_surplus(true) {
                return Some(fault);
            }
            match self.ahead.take() {
                Some((number, Item::Line(line))) => self.push_line(number, line),
                Some((line, Item::Image { grid, is_plain })) => {
                    self.flush();
                    let tail =
                        Tail { line, size: grid.size(), is_past_row: false, is_refused: false };
                    self.tail = is_plain.then_some(tail);
                    let piece = self.take_surplus(false).unwrap_or((line, Piece::Image(grid)));
                    self.ready.push_back(piece);
                }
                Some((number, Item::Fault(error))) => {
                    // Rows read so far may be only part of a board.
                    self.blocks.discard();
                    self.ready.push_back((number, Piece::Fault(error)));
                }
                None => {
                    self.flush();
                    self.has_ended = true;
                }
            }
        }
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        let empty = || (1, Piece::Fault(Error::new("the input is empty: there is no board")));
        self.ready.pop_front().or_else(|| is_first.then(empty))
    }
}

/// The only board in `text`, with its line there.
pub(crate) fn only_piece(text: &str, hints: &Hints) -> Result<(usize, Piece)> {
    let mut pieces = Splitter::new(text.as_bytes(), hints.clone());
    match (pieces.next(), pieces.next()) {
        (Some((line, Piece::Fault(error))), _) | (_, Some((line, Piece::Fault(error)))) => {
            Err(error.at_line(line))
        }
        (Some(piece), None) => Ok(piece),
        (_, second) => {
            let line = second.map_or(1, |(line, _)| line);
            Err(Error::new("only one board can be given here, but a second begins").at(line, 1))
        }
    }
}
