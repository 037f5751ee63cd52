//! Puzzles, moves and solutions of either family, and the solver that takes both.

mod advice;
mod all;
mod board;
mod distance;
mod family;
pub(crate) mod fingerprint;
mod hint;
pub(crate) mod moves;
mod outcome;
mod report;
mod solver;

pub use board::Puzzle;
pub use family::Family;
pub use hint::Hint;
pub use moves::Move;
pub use outcome::{Outcome, Solution, Unsolvable, Update};
pub use report::Report;
pub use solver::Solver;
