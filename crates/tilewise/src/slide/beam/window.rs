//! Shortens a solution by solving stretches of it again.
//!
//! A stretch of moves rearranges only the cells that the blank passes, so it is a small puzzle by
//! itself, whatever the rest of the board holds. Any shorter solution of that puzzle can take its
//! place. The beam that found the stretch had the far goal in mind, and never aimed at this one.

use super::direct::{self, Ending};
use super::model::Model;
use super::pace::Pace;
use crate::base::Size;
use crate::slide::Direction;
use crate::slide::board::undoing;
use crate::slide::construct::{Rectangle, append};
use crate::slide::position::Position;

/// Rewrites `moves`, which start with the blank at `blank`, in stretches of `span` tiles moved that
/// overlap by half. What there is no time for stays as it is.
pub(super) fn polish(
    model: &Model,
    size: Size,
    mut blank: usize,
    moves: &[Direction],
    span: usize,
    pace: &mut Pace,
) -> Vec<Direction> {
    let mut polished = Vec::with_capacity(moves.len());
    let (mut stretch, mut rest) = (Vec::new(), moves);
    let mut backwards = pace.salt & 1 == 1;
    while !rest.is_empty() && !pace.expired() {
        let (more, later) = rest.split_at(span.saturating_sub(stretch.len()).min(rest.len()));
        stretch.extend_from_slice(more);
        rest = later;
        let puzzle = puzzle_of(size, blank, &stretch);
        let puzzle = if backwards { puzzle.inverse() } else { puzzle };
        if let Ending::Solved(shorter) =
            direct::search(model, &puzzle, model.metric.length(&stretch), pace)
        {
            stretch = if backwards { undoing(shorter) } else { shorter };
        }
        backwards = !backwards;
        let half = stretch.len().div_ceil(2);
        blank = blank_after(size, blank, &stretch[..half]);
        stretch.drain(..half).for_each(|direction| append(&mut polished, direction));
    }
    stretch.iter().chain(rest).for_each(|&direction| append(&mut polished, direction));
    polished
}

pub(super) fn blank_after(size: Size, blank: usize, moves: &[Direction]) -> usize {
    let stride = size.columns as isize;
    let jumps = [stride, -stride, 1, -1];
    blank.wrapping_add_signed(moves.iter().map(|&direction| jumps[direction as usize]).sum())
}

/// The puzzle that `moves` solve, on the cells that they pass and one more on each side.
fn puzzle_of(size: Size, blank: usize, moves: &[Direction]) -> Position {
    let cells = moves.iter().scan(blank, |cell, &direction| {
        *cell = blank_after(size, *cell, &[direction]);
        Some(*cell)
    });
    let area = Rectangle::around(size, cells.chain([blank]));
    let mut puzzle = Position::solved(area.size, area.inner(size, blank_after(size, blank, moves)));
    for direction in moves.iter().rev() {
        puzzle.slide(direction.opposite());
    }
    puzzle
}
