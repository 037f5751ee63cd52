//! The folder where pattern tables are cached.

mod cache;
mod words;

pub(crate) use cache::Cache;
pub use cache::{CachedTable, clear, default_folder, list};
pub(crate) use words::{Words, prefetch};
