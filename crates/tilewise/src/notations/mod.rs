//! Text to plain cells, and back. Nothing here knows a request or a preset.

mod assessment;
mod buttons;
pub(crate) mod cells;
pub(crate) mod drawing;
pub(crate) mod graph;
mod grid;
mod hex;
mod id;
mod labels;
mod list;
pub(crate) mod moves;
mod name;
pub(crate) mod offer;
pub mod pbm;
pub(crate) mod reading;
pub(crate) mod role;
pub(crate) mod stated;
pub(crate) mod stream;
mod tatham;
pub(crate) mod text;
pub(crate) mod tiles;
mod uneven;
mod write;

pub use assessment::Assessment;
pub use id::id;
pub use moves::{Moves, MovesAs};
pub use name::Notation;
#[doc(hidden)]
pub use stream::decode_file;
pub(crate) use write::write;
