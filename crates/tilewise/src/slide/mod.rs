//! Sliding-tile puzzles: the Game of Fifteen, on any rectangle and to any goal.

mod analyze;
mod construct;
mod explain;
mod flood;
mod goal;
mod improve;
mod ladder;
pub(crate) mod layers;
mod loan;
mod moves;
mod multi;
mod optimal;
pub(crate) mod position;
pub(crate) mod puzzle;
#[cfg(test)]
mod samples;
mod schedule;
mod solve;

pub use analyze::Analysis;
pub use explain::Unsolvable;
pub use goal::Goal;
pub use moves::{Direction, Metric, Solution};
pub use puzzle::Puzzle;
pub(crate) use solve::Engine;
