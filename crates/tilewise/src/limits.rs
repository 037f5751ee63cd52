//! Limits on input, far above real use. Anything beyond them is refused at once.

/// The most cells in a flip board: 65,535 x 65,535 fits.
pub(crate) const FLIP_CELLS: usize = u32::MAX as usize;

/// The most cells in a slide board: 4,096 x 4,096.
pub(crate) const SLIDE_CELLS: usize = 1 << 24;
