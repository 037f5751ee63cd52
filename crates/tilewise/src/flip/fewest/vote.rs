//! The input of a transform.

/// What all buttons with one signature add to the score: those unpressed, less those pressed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vote {
    pub(super) signature: u64,
    pub(super) weight: i64,
}
