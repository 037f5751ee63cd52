//! Reading a stream in two steps: a cheap cut into boards, and parsing, which any thread can do.

use std::io::BufRead;
use std::sync::Arc;

use super::entry::Entry;
use super::json;
use super::keys::Request;
use super::merge::merge;
use super::resolve::{Resolver, json_entry};
use crate::base::{Error, ErrorKind};
use crate::notations::reading::Rules;
use crate::notations::stream::{Boards, Piece};
use crate::notations::text;

/// Reads every board in `text`. `settings` fill in what the text leaves open.
///
/// ```
/// let entries = tilewise::read("Easy\n110\n001\n\n1 2/0 3", &Default::default());
/// assert_eq!((entries.len(), entries[0].title.as_deref()), (2, Some("Easy")));
/// ```
pub fn read(text: impl AsRef<[u8]>, settings: &Request) -> Vec<Entry> {
    Reader::new(text.as_ref(), settings.clone(), false).complete().map(Chunk::parse).collect()
}

/// Reads a text that must hold just one board.
pub fn read_one(text: &str, settings: Request, ignore_unknown: bool) -> Entry {
    let mut boards =
        Reader::new(text.as_bytes(), settings, ignore_unknown).complete().map(Chunk::parse);
    match (boards.next(), boards.next()) {
        (Some(first), Some(second)) if first.puzzle.is_ok() => {
            let several =
                || Error::of(ErrorKind::Ambiguous, "give one board at a time").at_line(second.line);
            Entry::failed(second.puzzle.clone().err().unwrap_or_else(several))
        }
        (first, _) => first
            .unwrap_or_else(|| Entry::failed(Error::of(ErrorKind::Missing, "there is no board"))),
    }
}

/// Cuts a stream in any notation into boards.
///
/// It holds one board at a time, and waits for no more input than it takes to see where that
/// board ends, so a program at the other end of a pipe gets each answer before it sends the next
/// board. Bad lines, read errors and an empty stream all come out as chunks that parse to errors.
pub struct Reader<R> {
    pieces: Boards<R>,
    /// The rest of the levels in one JSON object, each with its line.
    levels: std::vec::IntoIter<(usize, Piece)>,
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
        let pieces = Boards::new(input, merge(&Request::EMPTY, &flags, &Rules::NONE).hints());
        Self {
            pieces,
            levels: Vec::new().into_iter(),
            options: Arc::new(Options { flags, ignore_unknown }),
        }
    }

    /// Says that all the input is there, as in a file. The reader then always looks past a board
    /// for a goal or more rows, which in a pipe it does only if they have begun to arrive.
    #[must_use]
    pub fn complete(mut self) -> Self {
        self.pieces.pieces.complete();
        self
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let is_level = self.levels.len() > 0;
        let (mut line, mut piece) = self.levels.next().or_else(|| self.pieces.next())?;
        if let (Piece::Json(pack), Some(key), false) =
            (&piece, &self.options.flags.board_key, is_level)
        {
            let (mut at, mut number) = (0, line);
            let level = |(start, json)| {
                let above = &pack[std::mem::replace(&mut at, start)..start];
                number += memchr::memchr_iter(b'\n', above).count();
                (number, Piece::Json(json))
            };
            self.levels =
                Vec::from_iter(json::levels(pack, key).into_iter().map(level)).into_iter();
            (line, piece) = self.levels.next().unwrap_or((line, piece));
        }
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
            #[cfg(feature = "images")]
            Piece::Screenshot(file) => file.len(),
            Piece::Fault(error) => error.cause().len(),
        };
        size_of::<Self>() + content
    }

    /// Reads the board and checks it.
    pub fn parse(self) -> Entry {
        let Options { flags, ignore_unknown } = &*self.options;
        let mut entry = match self.piece {
            Piece::Json(json) => json_entry(json, flags, *ignore_unknown),
            #[cfg(feature = "images")]
            Piece::Screenshot(file) => return super::screenshot::entry(&file, flags),
            piece => Resolver::new(const { &Request::EMPTY }, flags).piece_entry(piece),
        };
        if let Err(error) = &mut entry.puzzle {
            *error = text::moved_to(error.clone(), self.line);
        }
        entry.line = self.line;
        entry
    }
}
