//! Shortest solutions, or proofs that there are none, for two families of grid puzzles:
//! [`flip`] (Lights Out) and [`slide`] (the Game of Fifteen).

mod answer;
mod budget;
mod distance;
mod effort;
mod error;
mod fingerprint;
mod limits;
mod memory;
mod moves;
mod outcome;
mod parallel;
mod puzzle;
mod request;
mod size;
mod solver;

pub mod batch;
pub mod check;
pub mod draw;
pub mod flip;
pub mod game;
pub mod generate;
pub mod notation;
pub mod presets;
pub mod slide;
pub mod tables;

pub use answer::Answer;
pub use effort::{Cancel, Effort, Progress, Stage};
pub use error::{Error, Result, printable};
pub use moves::Move;
pub use outcome::{Outcome, Report, Solution, Stats, Unknown, Unsolvable};
pub use puzzle::Puzzle;
pub use request::{Family, MovesAs, Request};
pub use size::Size;
pub use solver::Solver;
