//! Tells boards of one puzzle apart without keeping them.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::puzzle::Puzzle;

/// Wide enough that no two boards share one in practice, so no result depends on the hash.
pub(crate) fn fingerprint(puzzle: &Puzzle) -> u128 {
    let mut hasher = DefaultHasher::new();
    match puzzle {
        Puzzle::Flip(puzzle) if puzzle.states() == 2 => puzzle.board().words().hash(&mut hasher),
        Puzzle::Flip(puzzle) => puzzle.board().values().collect::<Vec<_>>().hash(&mut hasher),
        Puzzle::Slide(puzzle) => puzzle.tiles().hash(&mut hasher),
    }
    let low = hasher.finish();
    hasher.write_u8(1);
    u128::from(hasher.finish()) << 64 | u128::from(low)
}
