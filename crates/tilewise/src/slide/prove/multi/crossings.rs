//! A lower bound for any size, from the tiles that must cross each line between rows or columns.
//!
//! A move goes one way, and takes at most one tile across any such line. So there are at least as
//! many moves down as there are tiles that must go down across the busiest line; likewise for the
//! other three ways.

use crate::slide::position::Position;

/// No solution has fewer moves, given that those along the two axes alternate.
pub(super) fn lower_bound(position: &Position) -> u64 {
    let [horizontal, vertical] = Crossings::of(position).map(|axis| axis.fewest_moves());
    (horizontal + vertical).max((2 * horizontal.max(vertical)).saturating_sub(1))
}

/// For one axis: the tiles that must cross each line forwards, and those that must cross it
/// backwards. Line `n` lies between coordinates `n` and `n + 1`.
#[derive(Clone)]
pub(super) struct Crossings(Vec<[u32; 2]>);

impl Crossings {
    /// The horizontal axis, then the vertical one.
    pub(super) fn of(position: &Position) -> [Self; 2] {
        let size = position.size;
        let mut axes = [size.columns, size.rows].map(|len| vec![[0_u32; 2]; len]);
        // Mark where each tile's stretch of lines starts and ends, then sum the marks.
        for (cell, home) in position.tiles() {
            let (at, home) = (size.locate(cell), size.locate(home));
            for (lines, (at, home)) in axes.iter_mut().zip([(at.1, home.1), (at.0, home.0)]) {
                let (way, start, end) = (usize::from(home < at), at.min(home), at.max(home));
                lines[start][way] = lines[start][way].wrapping_add(1);
                lines[end][way] = lines[end][way].wrapping_sub(1);
            }
        }
        axes.map(|mut lines| {
            for line in 1..lines.len() {
                lines[line] = [0, 1].map(|way| lines[line][way].wrapping_add(lines[line - 1][way]));
            }
            lines.pop();
            Self(lines)
        })
    }

    /// The fewest moves along this axis; zero only if no tile needs any.
    #[inline]
    pub(super) fn fewest_moves(&self) -> u64 {
        let most =
            self.0.iter().fold([0, 0], |most, line| [0, 1].map(|way| line[way].max(most[way])));
        u64::from(most[0] + most[1])
    }

    /// Follows a tile between two neighbouring coordinates.
    #[inline]
    pub(super) fn cross(&mut self, from: usize, to: usize, home: usize) {
        let (line, backwards) = (from.min(to), to < from);
        let way = usize::from(home <= line);
        let count = &mut self.0[line][way];
        *count = if backwards == (way == 1) { *count - 1 } else { *count + 1 };
    }
}
