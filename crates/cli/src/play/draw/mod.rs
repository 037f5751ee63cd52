//! Drawing. No meaning rests on colour alone.

mod board;
pub(super) mod field;
pub(super) mod help;
mod layout;
mod outlined;
mod page;
mod painted;
pub(super) mod places;
mod theme;
pub(super) mod words;

pub(super) use board::BoardView;
pub(super) use page::{Key, Page, below, centre};
pub(super) use theme::{Ink, Theme};
