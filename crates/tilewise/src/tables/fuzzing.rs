//! The cache's private doors, opened for the fuzzer.

use std::path::Path;

use super::Cache;
use crate::run::Effort;
use crate::run::budget::Budget;

/// Saves a table in `folder`.
pub fn store(folder: &Path, key: &str, words: &[u64]) -> std::io::Result<()> {
    Cache::new(Some(folder.to_owned())).store(key, words, false)
}

/// Loads a table of whatever length its file has.
pub fn load(folder: &Path, key: &str) -> Option<Vec<u64>> {
    let cache = Cache::new(Some(folder.to_owned()));
    let len = cache.stored_len(key)?;
    Budget::alone(&Effort::default(), |budget| cache.load(key, len, budget)).map(|w| w.to_vec())
}
