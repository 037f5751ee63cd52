//! Sliding-tile puzzles: the Game of Fifteen, on any rectangle and to any goal.

mod explain;
mod goal;
mod moves;
pub(crate) mod position;
pub(crate) mod puzzle;
mod solve;

pub use explain::Unsolvable;
pub use goal::Goal;
pub use moves::{Direction, Metric, Solution};
pub use puzzle::Puzzle;
pub(crate) use solve::Engine;
