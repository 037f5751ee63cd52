//! From what a user gave to a checked puzzle: requests, presets, streams and batches.

mod attempt;
pub mod batch;
mod choose;
mod convert;
mod entry;
mod flip;
mod general;
#[cfg(feature = "images")]
mod image_remarks;
mod json;
mod keys;
mod marks;
mod merge;
mod paste;
#[cfg(feature = "pixels")]
mod pixels;
pub mod presets;
mod reader;
mod request;
mod resolve;
mod rest;
#[cfg(feature = "images")]
mod screenshot;
mod slide;

pub use convert::write;
pub use entry::Entry;
pub use keys::Request;
pub use paste::read_pasted;
pub use reader::{Chunk, Reader, read, read_one};
