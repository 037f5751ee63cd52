//! Boards, goals, moves and solutions.

mod goal;
mod moves;
pub(crate) mod position;
pub(crate) mod puzzle;
mod solution;

pub use goal::Goal;
pub use moves::undoing;
pub use moves::{Direction, Metric};
pub use puzzle::Puzzle;
pub use solution::Solution;
