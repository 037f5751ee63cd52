//! A request as one JSON object.

mod buttons;
mod lists;
mod pack;
mod read;
mod write;

pub(super) use pack::levels;
pub(super) use read::{Keys, placed, read, read_into, salvage};
