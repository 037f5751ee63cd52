//! Boards, goals, moves and solutions.

mod codes;
mod goal;
mod moves;
pub(crate) mod position;
mod puzzle;
mod solution;
pub(crate) mod tiles;

pub use goal::Goal;
pub(crate) use moves::Step;
pub use moves::undoing;
pub use moves::{Direction, Metric};
pub use puzzle::Puzzle;
pub use solution::Solution;
