//! Running long work: its limits, its clock, its memory, its threads and its progress.

pub(crate) mod budget;
mod effort;
pub(crate) mod memory;
pub(crate) mod parallel;
mod progress;
mod updates;
mod verdict;

pub use effort::{Cancel, Effort};
pub use progress::{Progress, Stage};
pub(crate) use updates::Updates;
pub(crate) use verdict::Verdict;
pub use verdict::{Stats, Unknown};
