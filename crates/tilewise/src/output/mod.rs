//! Answers as JSON, text and SVG.

mod answer;
pub mod draw;
mod json;

pub use answer::Answer;
