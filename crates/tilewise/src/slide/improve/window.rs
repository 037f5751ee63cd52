//! Shortens a solution by solving stretches of it again.
//!
//! A stretch of moves rearranges only the cells that the blank passes, so it is a small puzzle by
//! itself, whatever the rest of the board holds. Any shorter solution of that puzzle can take its
//! place. The beam that found the stretch had the far goal in mind, and never aimed at this one.

use super::direct;
use super::model::Model;
use super::pace::Pace;
use crate::Size;
use crate::slide::Direction;
use crate::slide::construct::{Rectangle, append};
use crate::slide::position::Position;

pub(super) const SPAN: usize = 60;

/// Rewrites `moves`, which start with the blank at `blank`, in stretches of [`SPAN`] moves that
/// overlap by half. What there is no time for stays as it is.
pub(super) fn polish(
    model: &Model,
    size: Size,
    mut blank: usize,
    moves: &[Direction],
    pace: &mut Pace,
) -> Vec<Direction> {
    let mut polished = Vec::with_capacity(moves.len());
    let (mut stretch, mut rest) = (Vec::new(), moves);
    let mut backwards = pace.salt & 1 == 1;
    while !rest.is_empty() && !pace.expired() {
        let (more, later) = rest.split_at(SPAN.saturating_sub(stretch.len()).min(rest.len()));
        stretch.extend_from_slice(more);
        rest = later;
        let puzzle = puzzle_of(size, blank, &stretch);
        let puzzle = if backwards { inverse(&puzzle) } else { puzzle };
        if let Ok(shorter) = direct::search(model, &puzzle, model.metric.length(&stretch), pace) {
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

/// The puzzle with board and goal exchanged, whose solutions are this one's, [`undoing`].
pub(super) fn inverse(position: &Position) -> Position {
    let mut homes = vec![0; position.homes.len()];
    for (cell, &home) in position.homes.iter().enumerate() {
        homes[home as usize] = cell as u32;
    }
    Position { size: position.size, homes, blank: position.blank_home() }
}

/// The moves that undo `moves`.
pub(super) fn undoing(mut moves: Vec<Direction>) -> Vec<Direction> {
    moves.reverse();
    moves.iter_mut().for_each(|direction| *direction = direction.opposite());
    moves
}
