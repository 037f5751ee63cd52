//! Prunes by the rows and columns that moves must follow, which tells most on large boards.
//!
//! The first move of a misplaced tile goes along the row or the column where it
//! stands now, so the lines of the remaining moves must cover them all. A row with more of
//! them than there are vertical moves to spare needs a horizontal move, and likewise a column.
//! Each line that is forced so leaves one move fewer to spare, and may force others.

/// A column and a row: the coordinate along each axis.
pub(super) type Cell = [usize; 2];

#[derive(Clone)]
pub(super) struct Misplaced {
    /// For each axis, the misplaced tiles in each line along it: the rows, then the columns.
    counts: [Vec<u32>; 2],
    /// Those that no chosen line covers yet.
    uncovered: [Vec<u32>; 2],
}

impl Misplaced {
    /// For a board with `sides` columns and rows.
    pub(super) fn new(sides: [usize; 2], misplaced: impl Iterator<Item = Cell>) -> Self {
        let counts = [sides[1], sides[0]].map(|lines| vec![0; lines]);
        let mut this = Self { uncovered: counts.clone(), counts };
        misplaced.for_each(|cell| this.count(cell, 1));
        this
    }

    #[inline]
    pub(super) fn count(&mut self, cell: Cell, change: i32) {
        for (axis, counts) in self.counts.iter_mut().enumerate() {
            counts[cell[1 - axis]] = counts[cell[1 - axis]].wrapping_add_signed(change);
        }
    }

    /// False if `moves` moves, the first along `axis`, cannot touch every such tile while they take
    /// the blank from the first of `ends` to the second.
    pub(super) fn may_be_covered(
        &mut self,
        axis: usize,
        moves: u64,
        ends: [Cell; 2],
        is_misplaced: impl Fn(Cell) -> bool,
    ) -> bool {
        let Some(between) = moves.checked_sub(2) else { return true };
        let mut spare = [between / 2; 2];
        spare[1 - axis] += between % 2;
        if (0..2).any(|axis| spare[axis] >= self.counts[axis].len() as u64) {
            return true;
        }
        self.uncovered.clone_from_slice(&self.counts);
        let last_axis = axis ^ usize::from(moves.is_multiple_of(2));
        for (axis, end) in [axis, last_axis].into_iter().zip(ends) {
            self.cover(axis, end[1 - axis], &is_misplaced);
        }
        loop {
            let forced = (0..2).find_map(|axis| {
                let too_many = |&count: &u32| u64::from(count) > spare[1 - axis];
                Some((axis, self.uncovered[axis].iter().position(too_many)?))
            });
            let Some((axis, line)) = forced else { return true };
            let Some(left) = spare[axis].checked_sub(1) else { return false };
            spare[axis] = left;
            self.cover(axis, line, &is_misplaced);
        }
    }

    fn cover(&mut self, axis: usize, line: usize, is_misplaced: impl Fn(Cell) -> bool) {
        if std::mem::take(&mut self.uncovered[axis][line]) == 0 {
            return;
        }
        for (at, misplaced) in self.uncovered[1 - axis].iter_mut().enumerate() {
            let cell = if axis == 0 { [at, line] } else { [line, at] };
            *misplaced -= u32::from(*misplaced > 0 && is_misplaced(cell));
        }
    }
}
