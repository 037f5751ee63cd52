//! What a stream is cut into.

use std::collections::VecDeque;

use crate::base::{Error, Message};
use crate::flip::Grid;
use crate::notations::name::Notation;
use crate::notations::role::Role;
use crate::notations::stated::Stated;

/// One board, not yet parsed.
#[derive(Debug)]
pub(crate) enum Piece {
    Json(Vec<u8>),
    Text(Box<Block>),
    Image(Grid),
    /// A whole PNG, JPEG or WebP file.
    #[cfg(feature = "images")]
    Screenshot(Vec<u8>),
    Fault(Error),
}

/// Pieces, each with its first line.
pub(super) type Pieces = VecDeque<(usize, Piece)>;

/// The text of one board in plain characters, with empty lines where comments and rules stood.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) text: String,
    pub(crate) title: Option<String>,
    /// The notation that its own line, or those round it, show it to be in.
    pub(crate) from: Option<Notation>,
    /// It has a side and `#` comments, as the 42 school's files have.
    pub(crate) is_school_file: bool,
    /// A line among one-line boards that is not one: parsed only to explain why.
    pub(crate) is_stray: bool,
    /// The line of words directly above it, which may be a table's header.
    pub(crate) caption: String,
    pub(crate) role: Option<Role>,
    pub(crate) stated: Stated,
    /// The text of its goal.
    pub(crate) goal: Option<String>,
    /// It is a drawing or an answer by Tilewise.
    pub(crate) is_drawing: bool,
    /// What was assumed in finding where it ends.
    pub(crate) remarks: Vec<Message>,
}
