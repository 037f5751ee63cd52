//! Answers as JSON, text and SVG.

mod answer;
pub mod draw;

pub use answer::Answer;
