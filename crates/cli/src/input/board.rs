//! One board of the input, not yet parsed.

use tilewise::Error;
use tilewise::notation::{Chunk, Entry};

/// One board's text, or why a file gave none.
pub(crate) struct Board {
    /// Its place in `Input::file_names`.
    pub(crate) origin: usize,
    pub(super) chunk: Result<Chunk, Error>,
}

impl Board {
    pub(crate) fn bytes(&self) -> usize {
        self.chunk.as_ref().map_or(0, Chunk::bytes)
    }

    pub(crate) fn parse(self) -> Entry {
        self.chunk.map_or_else(Entry::failed, Chunk::parse)
    }
}
