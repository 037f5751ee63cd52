//! Reading a stream in two steps: a cheap cut into boards, and parsing, which any thread can do.

use std::io::BufRead;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::base::{Error, Message, Result};
use crate::input::Request;
use crate::input::request::{self, Layers};
use crate::notations::split::{Piece, Splitter};
use crate::notations::{Moves, MovesAs};
use crate::puzzle::{Family, Puzzle};

/// Reads every board in `text`. `settings` fill in what the text leaves open.
///
/// ```
/// let entries = tilewise::read("Easy\n110\n001\n\n1 2/0 3", &Default::default());
/// assert_eq!((entries.len(), entries[0].title.as_deref()), (2, Some("Easy")));
/// ```
pub fn read(text: impl AsRef<[u8]>, settings: &Request) -> Vec<Entry> {
    Reader::new(text.as_ref(), settings.clone(), false).map(Chunk::parse).collect()
}

/// Cuts a stream in any notation into boards.
///
/// It holds one board at a time, and waits for no more input than it takes to see where that
/// board ends, so a program at the other end of a pipe gets each answer before it sends the next
/// board. Bad lines, read errors and an empty stream all come out as chunks that parse to errors.
pub struct Reader<R> {
    pieces: Splitter<R>,
    options: Arc<Options>,
}

#[derive(Debug)]
struct Options {
    flags: Request,
    ignore_unknown: bool,
}

impl<R: BufRead> Reader<R> {
    /// `flags` apply to every board, unless a JSON request says otherwise. With `ignore_unknown`,
    /// such a request may have keys that mean nothing here.
    pub fn new(input: R, flags: Request, ignore_unknown: bool) -> Self {
        let pieces = Splitter::new(input, Layers::new(&Request::EMPTY, &flags).hints());
        Self { pieces, options: Arc::new(Options { flags, ignore_unknown }) }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let (line, piece) = self.pieces.next()?;
        Some(Chunk { line, piece, options: Arc::clone(&self.options) })
    }
}

/// One board of a stream, not yet parsed.
#[derive(Debug)]
pub struct Chunk {
    line: usize,
    piece: Piece,
    options: Arc<Options>,
}

impl Chunk {
    /// About how much memory it holds.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        let content = match &self.piece {
            Piece::Json(json) => json.len(),
            Piece::Text(block) => block.text.len(),
            Piece::Image(grid) => grid.size().cells() / 8,
            Piece::Fault(error) => error.cause().len(),
        };
        size_of::<Self>() + content
    }

    /// Reads the board and checks it.
    pub fn parse(self) -> Entry {
        let Options { flags, ignore_unknown } = &*self.options;
        let entry = match self.piece {
            Piece::Json(json) => request::json_entry(json, flags, *ignore_unknown),
            piece => request::piece_entry(piece, flags),
        };
        let puzzle =
            entry.puzzle.map_err(|error| crate::notations::text::moved_to(error, self.line));
        Entry { line: self.line, puzzle, ..entry }
    }
}

/// A puzzle, or why there is none, with all else that came with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which the board starts, counted from 1.
    pub line: usize,
    /// The request's `id`, as JSON on one line.
    pub id: Option<Box<RawValue>>,
    /// The words above the board, safe to print.
    pub title: Option<String>,
    /// The family, which may be known even if the board is wrong.
    pub family: Option<Family>,
    /// The mark for each state, where the board or its preset has others than digits.
    pub marks: Option<Vec<char>>,
    /// Someone's solution, to be checked.
    pub solution: Option<Moves>,
    /// What the solution's moves name.
    pub moves_as: Option<MovesAs>,
    /// What was assumed in reading, and each setting that was given but is unused.
    pub remarks: Vec<Message>,
    /// Whether the text says which puzzle it is, as an ID does and bare rows do not.
    pub brings_rules: bool,
    /// The checked puzzle.
    pub puzzle: Result<Puzzle>,
}

impl Entry {
    /// The entry for input that could not be read at all. It has no line, which is written 0.
    #[doc(hidden)]
    pub fn failed(error: Error) -> Self {
        Self { line: 0, ..Err(error).into() }
    }
}

impl From<Result<Puzzle>> for Entry {
    /// An entry with nothing but its puzzle.
    fn from(puzzle: Result<Puzzle>) -> Self {
        Self {
            line: 1,
            id: None,
            title: None,
            family: puzzle.as_ref().ok().map(Family::of),
            marks: None,
            solution: None,
            moves_as: None,
            remarks: Vec::new(),
            brings_rules: false,
            puzzle,
        }
    }
}
