//! Drawing. No meaning rests on colour alone.

mod board;
mod faces;
pub(super) mod field;
pub(super) mod goal;
pub(super) mod help;
mod lattice;
mod layout;
mod outlined;
mod page;
mod painted;
pub(super) mod places;
mod ring;
mod theme;
pub(super) mod times;
pub(super) mod words;

pub(super) use board::BoardView;
pub(super) use lattice::Lattice;
pub(super) use page::{Key, Page, below, centre};
pub(super) use theme::{Ink, Theme};
