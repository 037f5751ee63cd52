//! How large a game may be.

use crate::base::{Result, Size, limits};

/// Refuses a board that is too large to play or edit.
pub fn check_size(size: Size) -> Result<()> {
    size.check(limits::PLAYED_CELLS)
}
