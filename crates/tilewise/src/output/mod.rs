//! Answers as JSON, text and SVG.

mod analysis;
mod answer;
pub mod draw;
mod json;
mod placed;

pub use analysis::Analysis;
pub use answer::Answer;
pub use placed::Placed;
