//! One board of the input, which is parsed as late as can be.

use tilewise::Puzzle;
use tilewise::notation::{Chunk, Entry};

pub(crate) struct Board {
    /// Its place in `Input::file_names`.
    pub(crate) origin: usize,
    /// Its text; or else what that came to, or why a file gave none.
    pub(super) chunk: Result<Chunk, Box<Entry>>,
}

impl Board {
    pub(crate) fn bytes(&self) -> usize {
        self.chunk.as_ref().map_or(0, Chunk::bytes)
    }

    pub(crate) fn parse(self) -> Entry {
        self.chunk.map_or_else(|entry| *entry, Chunk::parse)
    }

    pub(crate) fn parsed(self) -> Self {
        Self { origin: self.origin, chunk: Err(Box::new(self.parse())) }
    }

    /// Its puzzle, if it is [`parsed`](Self::parsed) and valid.
    pub(crate) fn puzzle(&self) -> Option<&Puzzle> {
        self.chunk.as_ref().err()?.puzzle.as_ref().ok()
    }
}
