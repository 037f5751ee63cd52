//! What each way of reading gives.

use super::geometry::Grid;

/// A cell with a shorter side, in pixels, shows too little.
pub(super) const SMALLEST_CELL: f32 = 7.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cells {
    /// 0 is the blank. Picture tiles come with their goal.
    Tiles { tiles: Vec<u32>, goal: Option<Vec<u32>> },
    /// `None` is a hole.
    Lights { lights: Vec<Option<u8>>, states: u8 },
}

/// Why a whole reading may be wrong, though no one cell is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caveat {
    /// Few signs show that it is a board, or where it ends.
    Faint,
    SeveralBoards,
    /// What lies beside it looks like more of it.
    Cut,
    /// The two colours are about as bright.
    Polarity,
    /// Nothing tells whether the one colour is lit.
    OneColour,
    /// A third colour may be a state or a highlight.
    ManyColours,
}

impl Caveat {
    pub(crate) const fn why(self) -> &'static str {
        match self {
            Self::Faint => "the board is not plain to see",
            Self::SeveralBoards => "the image shows several boards",
            Self::Cut => "the board may go on beyond the cells that were read",
            Self::Polarity => "neither colour is plainly the lit one",
            Self::OneColour => "all cells have one colour, which may be lit or not",
            Self::ManyColours => "the colours may not be all the game's states, or only those",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) grid: Grid,
    pub(super) cells: Cells,
    pub(super) doubts: Vec<usize>,
    pub(super) caveat: Option<Caveat>,
    /// Ranks the readings of one family.
    pub(super) merit: f32,
}

impl Found {
    pub(super) fn is_confident(&self) -> bool {
        self.doubts.is_empty() && self.caveat.is_none()
    }

    /// Whether it has tiles, and they are in the order of their numbers.
    pub(super) fn is_in_order(&self) -> bool {
        matches!(&self.cells, Cells::Tiles { tiles, .. } if tiles.iter().filter(|&&tile| tile > 0).is_sorted())
    }

    pub(super) fn overlaps(&self, other: &Grid) -> bool {
        let has_middle_of = |a: &Grid, b: &Grid| a.contains(b.centre(b.size.cells() / 2));
        has_middle_of(&self.grid, other) || has_middle_of(other, &self.grid)
    }

    /// The reading with the most merit. It is not confident if another board is nearly as good.
    pub(super) fn best(mut all: Vec<Self>) -> Option<Self> {
        let first = super::geometry::least(0..all.len(), |&at| -all[at].merit)?;
        let mut best = all.swap_remove(first);
        let is_rival = |other: &Self| {
            other.is_confident()
                && other.merit > 0.7 * best.merit
                && other.cells != best.cells
                && !best.overlaps(&other.grid)
        };
        if all.iter().any(is_rival) {
            best.caveat = Some(Caveat::SeveralBoards);
        }
        Some(best)
    }
}
