//! What fixes the boards of a series, besides their puzzle.

use std::sync::OnceLock;

use super::Level;

/// The number of boards at each distance, if they are quickly counted. A pack's lengths share it.
pub(super) type Depths = OnceLock<Option<Vec<u64>>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    pub(super) level: Level,
    pub(super) seed: u64,
    /// Whether a board must have only one shortest solution.
    pub(super) is_unique: bool,
}

impl Series {
    /// The boards of one length in a pack. They have a seed of their own, or each level would be
    /// the one before with a move more.
    pub(super) fn in_pack(self, length: u64) -> Self {
        let seed = self.seed.wrapping_add(length.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Self { level: Level::Length(length), seed, ..self }
    }
}
