//! Limits on input, far above real use. Anything beyond them is refused at once.

/// The most cells in a flip board: 65,535 x 65,535 fits.
pub(crate) const FLIP_CELLS: usize = u32::MAX as usize;

/// The longest side of a flip puzzle that is only analysed, and so has no board.
pub(crate) const FLIP_ANALYSIS_SIDE: usize = 1 << 24;

/// The most cells in a slide board: 4,096 x 4,096.
pub(crate) const SLIDE_CELLS: usize = 1 << 24;

/// The longest side of a slide board with names, alike tiles, walls, several blanks or a partial
/// goal. A move on such a board has 14 bits for a row, and as many for a column.
pub(crate) const GENERAL_SLIDE_SIDE: usize = 1 << 14;

/// The most bytes in one line, or in the text of one board.
pub(crate) const BOARD_BYTES: usize = 1 << 30;

/// The most cells in a board that is neither an image nor bare rows of 0 and 1: 4,096 x 4,096.
pub(crate) const TEXT_CELLS: usize = 1 << 24;

/// The most bytes in a PNG, JPEG or WebP file.
#[cfg(feature = "images")]
pub(crate) const IMAGE_BYTES: usize = 1 << 28;

/// How deep brackets may nest, in JSON or in a list.
pub(crate) const NESTING: usize = 64;

/// The most moves in a solution that is checked.
pub(crate) const CHECKED_MOVES: usize = 1 << 25;

/// The most cells in a board that a person plays: 100 x 100.
pub(crate) const PLAYED_CELLS: usize = 10_000;
