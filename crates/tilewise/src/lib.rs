//! Shortest solutions, or proofs that there are none, for two families of grid puzzles:
//! [`flip`] (Lights Out) and [`slide`] (the Game of Fifteen).
//!
//! Read a [`Puzzle`] from text, and give it to a [`Solver`] with an [`Effort`]:
//!
//! ```
//! use tilewise::{Effort, Outcome, Request, Solver};
//!
//! let mut request = Request::default();
//! request.set("board", "110/001/010")?;
//! request.set("goal", "on")?;
//! let puzzle = request.resolve(&Request::default())?;
//!
//! let Outcome::Solved(best) = Solver::new().solve(&puzzle, &Effort::default()).outcome else {
//!     panic!("this board has a solution");
//! };
//! assert_eq!((best.length(), best.is_optimal()), (4, true));
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! Or make one from numbers, and take the solution in its family's terms:
//!
//! ```
//! use tilewise::{Effort, Puzzle, Size, Solution, Solver, slide, tables};
//!
//! let board = slide::Puzzle::new(Size::new(3, 3), vec![1, 2, 3, 4, 0, 6, 7, 5, 8])?;
//! let solver = Solver::with_cache(tables::default_folder());
//! let report = solver.solve(&Puzzle::Slide(board.clone()), &Effort::default().with_optimal(true));
//!
//! let Some(Solution::Slide(best)) = report.outcome.solution() else { unreachable!() };
//! assert!(board.tiles_moved(best.moves()).eq([5, 8]));
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read files of boards, or write a board | [`notation`], [`presets`] |
//! | Print the command line's JSON, text or SVG | [`Answer`], [`draw`] |
//! | Grade a solution | [`check`] |
//! | Make levels | [`generate`] |
//! | Keep a game with undo, hints and saves | [`game`] |
//! | Count boards | [`flip::Analysis`], [`slide::Analysis`] |
//!
//! Items that this documentation hides serve Tilewise's own front ends, and may change.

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

#[doc(hidden)]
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
