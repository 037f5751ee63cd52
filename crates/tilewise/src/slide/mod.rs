//! Sliding-tile puzzles: the Game of Fifteen, on any rectangle and to any goal.

mod all;
mod analyze;
mod beam;
mod bfs;
mod board;
mod checkpoint;
mod construct;
mod explain;
mod general;
mod incumbent;
mod proof;
mod prove;
#[cfg(test)]
mod samples;
mod solve;

pub use analyze::Analysis;
pub(crate) use bfs::layers;
#[doc(hidden)]
pub use board::undoing;
pub use board::{Direction, Goal, Metric, Puzzle, Solution};
pub(crate) use board::{Step, position, tiles};
pub use checkpoint::Checkpoint;
pub use explain::Unsolvable;
#[doc(hidden)]
pub use proof::{Proof, Remainder};
pub(crate) use solve::Engine;
