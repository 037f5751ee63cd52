//! The settings of a picture in text.

use crate::base::{Message, Wording};
use crate::notations::MovesAs;

/// Pictures are laid out for at least this many columns.
const NARROWEST: usize = 40;

/// Draws with characters.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub(super) colour: bool,
    pub(super) width: usize,
    pub(super) steps: bool,
    pub(super) moves_as: Option<MovesAs>,
    pub(super) marks: Option<&'a [char]>,
    pub(super) remarks: &'a [Message],
    pub(super) wording: Wording,
}

impl Default for Text<'_> {
    fn default() -> Self {
        let (colour, steps, moves_as, marks, remarks) = Default::default();
        Self { colour, width: 100, steps, moves_as, marks, remarks, wording: Message::KEYS }
    }
}

impl<'a> Text<'a> {
    /// Adds ANSI colours, or not.
    #[must_use]
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets the columns that a picture may take; 100 by default.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: width.max(NARROWEST), ..self }
    }

    /// Shows the board after each move, or not.
    #[must_use]
    pub fn with_steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    /// Writes slide moves in one notation, in place of a tile's number with an arrow.
    #[must_use]
    pub fn with_moves_as(self, moves_as: Option<MovesAs>) -> Self {
        Self { moves_as: moves_as.map(MovesAs::for_writing), ..self }
    }

    /// Gives the marks in which a flip board was written, one for each state.
    #[must_use]
    pub fn with_marks(self, marks: Option<&'a [char]>) -> Self {
        Self { marks, ..self }
    }

    /// Gives what was assumed or left unused in reading the board, to show under the heading.
    #[must_use]
    pub fn with_remarks(self, remarks: &'a [Message]) -> Self {
        Self { remarks, ..self }
    }

    /// Sets how remedies are spelled.
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }
}
