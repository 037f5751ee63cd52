//! From what a user gave to a checked puzzle: requests, presets, streams and batches.

pub mod batch;
pub mod presets;
mod reader;
pub(crate) mod request;

pub use reader::{Chunk, Entry, Reader, read};
pub use request::Request;
