//! A request as one JSON object.

mod buttons;
mod lists;
mod read;
mod write;

pub(super) use read::{Keys, holders, placed, read, salvage};
