//! Breadth-first search over whole state spaces, for counting boards and for multi-tile tables.

mod group;
pub(crate) mod layers;
mod matrix;
mod search;
mod space;

pub(super) use search::BreadthFirst;
pub(super) use space::{Link, Space, Vertex};
