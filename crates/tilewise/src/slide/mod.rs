//! Sliding-tile puzzles: the Game of Fifteen, on any rectangle and to any goal.

mod analyze;
mod beam;
mod bfs;
mod board;
mod construct;
mod explain;
mod incumbent;
mod prove;
#[cfg(test)]
mod samples;
mod solve;

pub use analyze::Analysis;
pub(crate) use bfs::layers;
pub use board::{Direction, Goal, Metric, Puzzle, Solution};
pub(crate) use board::{position, puzzle};
pub use explain::Unsolvable;
pub(crate) use solve::Engine;
