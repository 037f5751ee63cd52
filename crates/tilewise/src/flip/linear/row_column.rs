//! The row-column rule with two states and no holes, in closed form.
//!
//! With R and C the parities of the presses in a cell's row and column, its own presses are its
//! change plus R plus C. Summing that over a line of even length gives the line's R or C. Over a
//! line of odd length it only says that the line's change has the parity P of all the presses, and
//! leaves the lines' own parities free so long as they sum to P.

use super::Factors;
use crate::base::Size;
use crate::flip::ring::Ring;
use crate::flip::{Grid, bits};

pub(super) struct RowColumn(pub(super) Size);

impl RowColumn {
    /// How many rows, and how many columns, may be flipped together with the first.
    fn free_lines(&self) -> (usize, usize) {
        let Size { rows, columns } = self.0;
        ((rows - 1) * (columns % 2), (columns - 1) * (rows % 2))
    }
}

/// Flips each row and each column that has a 1.
fn flip_lines(mut grid: Grid, rows: &[u8], columns: &[u8]) -> Grid {
    let (stride, mask) = (grid.stride(), bits::last_word_mask(columns.len()));
    let mut across = vec![0; stride];
    bits::pack(columns, &mut across);
    for (words, &flip) in grid.words_mut().chunks_exact_mut(stride).zip(rows) {
        let flip = u64::from(flip).wrapping_neg();
        words.iter_mut().zip(&across).for_each(|(word, across)| *word ^= across ^ flip);
        words[stride - 1] &= mask;
    }
    grid
}

impl Factors for RowColumn {
    fn solve(&self, change: &Grid) -> Option<Grid> {
        let (size, mut across) = (self.0, vec![0; change.stride()]);
        let parity = |row: &[u64]| {
            bits::xor(&mut across, row);
            u8::from(bits::parity(row.iter().fold(0, |sum, word| sum ^ word)))
        };
        let mut rows: Vec<u8> = change.words().chunks_exact(change.stride()).map(parity).collect();
        let mut columns: Vec<u8> =
            (0..size.columns).map(|at| Ring::BITS.get(&across, at)).collect();
        let all = if size.columns % 2 == 1 { rows[0] } else { columns[0] };
        for (lines, length) in [(&mut rows, size.columns), (&mut columns, size.rows)] {
            lines.iter_mut().for_each(|line| *line ^= all);
            if length % 2 == 1 {
                if lines.contains(&1) {
                    return None;
                }
                lines[0] = all;
            }
        }
        Some(flip_lines(change.clone(), &rows, &columns))
    }

    fn generators(&self) -> usize {
        let (rows, columns) = self.free_lines();
        rows + columns
    }

    fn quiet(&self, coefficients: &[u8]) -> Grid {
        let (rows, columns) = coefficients.split_at(self.free_lines().0);
        let lines = |later: &[u8], len: usize| {
            let mut lines = vec![later.iter().fold(0, |parity, flip| parity ^ flip)];
            lines.extend(later);
            lines.resize(len, 0);
            lines
        };
        flip_lines(Grid::blank(self.0), &lines(rows, self.0.rows), &lines(columns, self.0.columns))
    }

    fn odds(&self) -> Vec<(u16, u64)> {
        vec![(2, self.generators() as u64)]
    }
}
