//! From a user's bytes to the text of one board at a time.

mod blocks;
mod bytes;
mod decode;
mod foreign;
mod goals;
mod line;
mod lines;
mod looks;
mod objects;
mod piece;
mod rows;
mod tiles;

pub use bytes::decode_file;
pub(crate) use goals::{Boards, EMPTY, only_piece};
pub(crate) use piece::{Block, Piece};
