//! How many boards there are to draw from.

/// What is known of the boards that a request draws from.
pub(super) enum Supply {
    Uncounted,
    Counted(u64),
    /// The tiles of all of them, sorted.
    Listed(Vec<Vec<u32>>),
}

impl Supply {
    pub(super) fn most(&self) -> Option<u64> {
        match self {
            Self::Uncounted => None,
            Self::Counted(count) => Some(*count),
            Self::Listed(boards) => Some(boards.len() as u64),
        }
    }
}
