//! From a user's bytes to the text of one board at a time.

mod blocks;
mod bytes;
mod decode;
mod line;
mod lines;
mod objects;
mod piece;
mod rows;

pub(crate) use blocks::{Splitter, only_piece};
pub use bytes::decode_file;
pub(crate) use piece::{Block, Piece};
