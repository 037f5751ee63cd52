//! Pictures of boards and solutions, for people: [`Text`] for a terminal, [`Svg`] for a page, and
//! [`Sheet`] for paper.
//!
//! No meaning rests on colour alone.
//!
//! ```
//! use tilewise::{Effort, Puzzle, Solver, draw};
//!
//! let puzzle: Puzzle = "110/100/000".parse()?;
//! let outcome = Solver::new().solve(&puzzle, &Effort::default()).outcome;
//! assert!(draw::Text::default().outcome(&puzzle, &outcome).contains("1 [●] ●  ○"));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod all;
mod analysis;
mod canvas;
mod check;
mod flip;
mod outcome;
mod slide;
mod svg;
mod text;
mod words;

pub(super) use analysis::{boards, share};
pub(super) use svg::patterns::quiet_patterns;
pub use svg::{Paper, Sheet, Svg};
pub use text::Text;
pub(super) use words::{analysed_rules, rules};
pub use words::{counted, time_left};
