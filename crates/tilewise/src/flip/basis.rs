//! Elimination modulo 2 on vectors that fit one word.

use super::bits;

/// The span of some words, each of which has a tag. Sums of words carry the sums of their tags.
#[derive(Clone)]
pub(super) struct Basis {
    /// By pivot: a word that has no other pivot set, and its tag.
    rows: [(u64, u64); 64],
    pivots: u64,
}

impl Basis {
    pub(super) fn new() -> Self {
        Self { rows: [(0, 0); 64], pivots: 0 }
    }

    pub(super) fn rank(&self) -> usize {
        self.pivots.count_ones() as usize
    }

    /// Splits `word` into a rest, which is zero just if the span has it, and the tag of what was
    /// taken off. Both are linear in `word`.
    #[inline(always)]
    pub(super) fn reduce(&self, word: u64) -> (u64, u64) {
        bits::word_ones(word & self.pivots).fold((word, 0), |(rest, tag), pivot| {
            let row = self.rows[pivot % 64];
            (rest ^ row.0, tag ^ row.1)
        })
    }

    /// Adds a word. If the span has it already, returns the tag of the sum that is zero.
    pub(super) fn insert(&mut self, word: u64, tag: u64) -> Option<u64> {
        let (rest, taken) = self.reduce(word);
        if rest == 0 {
            return Some(tag ^ taken);
        }
        let pivot = rest.trailing_zeros();
        for row in self.rows.iter_mut().filter(|row| row.0 >> pivot & 1 == 1) {
            *row = (row.0 ^ rest, row.1 ^ tag ^ taken);
        }
        self.rows[pivot as usize] = (rest, tag ^ taken);
        self.pivots |= 1 << pivot;
        None
    }

    /// Adds a word with the next bit as its tag, and says whether the span grew.
    pub(super) fn push(&mut self, word: u64) -> bool {
        self.rank() < 64 && self.insert(word, 1 << self.rank()).is_none()
    }
}
