//! The folder where pattern tables are cached.

mod cache;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use cache::Cache;
pub use cache::{CachedTable, clear, default_folder, list};
pub(crate) use words::{Words, prefetch, prefetch_far};
