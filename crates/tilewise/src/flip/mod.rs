//! Lights Out and its relatives: a press adds 1 to a set of cells, modulo the number of states.
//!
//! Presses commute, so a solution is only a count for each button, and a board is a system of
//! linear equations. Solving has two steps: find one solution and the *quiet patterns* (presses
//! that change nothing), then find the lightest sum of the two.
//!
//! ```
//! use tilewise::flip::{Goal, Grid, Puzzle};
//! use tilewise::{Effort, Size, Solver};
//!
//! let puzzle = Puzzle::builder(Grid::zeros(Size::new(5, 5))?).goal(Goal::On).build()?;
//! let report = Solver::new().solve(&puzzle.into(), &Effort::default());
//! assert_eq!(report.outcome.solution().map(|solution| solution.length()), Some(15));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod analysis;
mod basis;
mod bits;
mod builder;
mod counts;
mod engine;
mod fewest;
mod grid;
mod invariants;
mod layout;
mod linear;
mod proof;
mod puzzle;
mod repairs;
mod replay;
mod ring;
mod rule;
mod suspects;
#[cfg(test)]
mod tests;
mod tiny;
mod verdict;
mod wiring;

pub use analysis::Analysis;
pub use builder::{Builder, Goal};
pub(crate) use counts::PressCounts;
pub(crate) use engine::Engine;
pub use grid::Grid;
pub use layout::Layout;
pub(crate) use layout::{Shape, ShapeKeys};
pub use puzzle::Puzzle;
pub use rule::Rule;
pub use suspects::Suspect;
pub use verdict::{Nearest, Solution, Unsolvable};
