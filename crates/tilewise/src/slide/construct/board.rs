//! The board that a solution is constructed on.

use crate::slide::Direction;
use crate::slide::position::Position;

/// Adds a move, or takes back the last one if the two cancel.
#[inline]
pub(in crate::slide) fn append(moves: &mut Vec<Direction>, direction: Direction) {
    if moves.last() == Some(&direction.opposite()) {
        moves.pop();
    } else {
        moves.push(direction);
    }
}

/// A position that also knows where each tile is, and how it got there.
pub(super) struct Board {
    pub(super) position: Position,
    /// For each home, the cell of its tile. Not kept up for the blank.
    pub(super) cells: Vec<u32>,
    /// How far the blank's cell number jumps in each direction.
    jumps: [isize; 4],
    pub(super) moves: Vec<Direction>,
}

impl Board {
    pub(super) fn new(position: &Position) -> Self {
        let stride = position.size.columns as isize;
        Self {
            position: position.clone(),
            cells: position.inverse().homes,
            jumps: [stride, -stride, 1, -1],
            moves: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn slide(&mut self, direction: Direction) {
        let Position { homes, blank, .. } = &mut self.position;
        let from = blank.wrapping_add_signed(self.jumps[direction as usize]);
        self.cells[homes[from] as usize] = *blank as u32;
        homes.swap(*blank, from);
        *blank = from;
        append(&mut self.moves, direction);
    }

    /// Solves a board of one row or one column.
    pub(super) fn walk_home(&mut self) {
        let onward = if self.position.size.rows == 1 { Direction::Left } else { Direction::Up };
        let (blank, home) = (self.position.blank, self.position.blank_home());
        for _ in 0..blank.abs_diff(home) {
            self.slide(if blank < home { onward } else { onward.opposite() });
        }
    }

    /// Solves the last two by two, whose twelve positions form a cycle, the shorter way round.
    pub(super) fn turn_square(&mut self, corner: usize) {
        use Direction::{Down, Left, Right, Up};
        let stride = self.position.size.columns;
        let ring = [corner, corner + 1, corner + stride + 1, corner + stride];
        let clockwise = [Left, Up, Right, Down];
        let start = ring.iter().position(|&cell| cell == self.position.blank).unwrap_or(0);
        let mut homes = ring.map(|cell| self.position.homes[cell] as usize);
        let mut turns = 0;
        while homes != ring && turns < 12 {
            homes.swap((start + turns) % 4, (start + turns + 1) % 4);
            turns += 1;
        }
        if turns <= 6 {
            (0..turns).for_each(|turn| self.slide(clockwise[(start + turn) % 4]));
        } else {
            (turns..12).rev().for_each(|turn| self.slide(clockwise[(start + turn) % 4].opposite()));
        }
    }
}
