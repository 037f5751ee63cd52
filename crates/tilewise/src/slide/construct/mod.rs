//! An immediate solution for any solvable board, with no search.
//!
//! One side of the unsolved rectangle is filled at a time, never the side that holds the blank's
//! home, and is not touched again. The rest is a smaller board with the same parity, so it is
//! solvable too. What remains at last is two by two, where the tiles can only go round, and
//! parity says that they are in the right order. Each move takes constant time.

mod board;
mod corner;
mod line;
mod rectangle;

use super::Direction;
use super::position::Position;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use board::Board;
pub(super) use board::append;
use line::Line;
pub(super) use rectangle::{Rectangle, Side};

#[cfg(test)]
pub(super) fn solve(position: &Position) -> Vec<Direction> {
    solve_while(position, |_| true).expect("nothing stops it")
}

/// Solves a position, which must be solvable. Refuses at once an answer that will not fit the
/// memory, stops if one turns out not to, and stops when cancelled. Keep the reservation for as
/// long as the moves.
pub(crate) fn solve_within(
    position: &Position,
    budget: &Budget,
) -> Result<(Vec<Direction>, Reservation), Unknown> {
    let mut booked = Ok(budget.require(length_estimate(position), "the solution")?);
    let moves = solve_while(position, |length| {
        if let Ok(old) = &mut booked
            && old.bytes() < length as u64
        {
            old.shrink_to(0);
            booked = budget.require(length as u64, "the solution");
        }
        booked.is_ok() && !budget.cancelled()
    });
    let booked = booked?;
    Ok((moves.ok_or_else(Unknown::cancelled)?, booked))
}

/// Like [`solve_within`], but where `is_wanted` tells the cells that matter, their sides come first
/// and the rest is left unsolved. The board must not be a single line.
pub(super) fn solve_wanted(
    position: &Position,
    is_wanted: impl Fn(usize) -> Option<bool>,
    budget: &Budget,
) -> Result<(Vec<Direction>, Reservation), Unknown> {
    if is_wanted(0).is_none() {
        return solve_within(position, budget);
    }
    let (size, is_wanted) = (position.size, |cell| is_wanted(cell) == Some(true));
    let (mut board, mut open) = (Board::new(position), Rectangle::whole(size));
    let mut left = (0..size.cells()).filter(|&cell| is_wanted(cell)).count();
    while left > 0 {
        let Some(side) = open.peel_wanted(position, is_wanted) else {
            board.turn_square(open.top * size.columns + open.left);
            break;
        };
        Line::new(&mut board, side).fill();
        left -= (0..side.length).filter(|&steps| is_wanted(side.cell(size, steps))).count();
        drop(budget.require(board.moves.len() as u64, "the solution")?);
        budget.untimed().check()?;
    }
    let memory = budget.require(board.moves.len() as u64, "the solution")?;
    Ok((board.moves, memory))
}

/// Solves, but gives up unless `go_on`, which hears the length so far after each side, agrees.
pub(super) fn solve_while(
    position: &Position,
    mut go_on: impl FnMut(usize) -> bool,
) -> Option<Vec<Direction>> {
    let mut board = Board::new(position);
    // If this fails, the vector grows as it goes.
    let _ = board.moves.try_reserve_exact(length_estimate(position).try_into().unwrap_or(0));
    let mut open = Rectangle::whole(position.size);
    if open.size.rows == 1 || open.size.columns == 1 {
        board.walk_home();
        return Some(board.moves);
    }
    while let Some(side) = open.peel(position) {
        Line::new(&mut board, side).fill();
        if !go_on(board.moves.len()) {
            return None;
        }
    }
    board.turn_square(open.top * position.size.columns + open.left);
    Some(board.moves)
}

/// The moves that fill `sides`, which are the first that [`Rectangle::peel`] gives.
pub(super) fn fill(position: &Position, sides: &[Side]) -> Vec<Direction> {
    let mut board = Board::new(position);
    sides.iter().for_each(|&side| Line::new(&mut board, side).fill());
    board.moves
}

/// About how many moves [`solve_within`] makes, in time linear in the cells.
///
/// A little too high for a shuffled board. It can be several times too low where most tiles are
/// near home, since placing them disturbs the others.
pub(crate) fn length_estimate(position: &Position) -> u64 {
    let size = position.size;
    if size.rows == 1 || size.columns == 1 {
        return size.distance(position.blank, position.blank_home()) as u64;
    }
    // A straight step takes five moves and a diagonal one six, and the blank must fetch the tile;
    // but a tile's way gets shorter while it waits, as the finished sides close in.
    let carry = |(cell, home)| {
        let (cell, home) = (size.locate(cell), size.locate(home));
        let (down, across) = (cell.0.abs_diff(home.0), cell.1.abs_diff(home.1));
        (5 * down.max(across) + 2 * down.min(across) + 4) as u64
    };
    position.tiles().filter(|(cell, home)| cell != home).map(carry).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;
    use crate::slide::samples::{assert_solves, shuffled, walked};

    #[test]
    fn solves_every_small_shape_with_the_blank_at_home_anywhere() {
        for (rows, columns) in (1..=7).flat_map(|rows| (1..=7).map(move |columns| (rows, columns)))
        {
            let size = Size::new(rows, columns);
            for (blank_home, seed) in (0..size.cells()).flat_map(|home| [home; 20]).zip(0..) {
                let position = shuffled(size, blank_home, seed);
                assert_solves(&position, &solve(&position));
            }
        }
    }

    #[test]
    fn leaves_a_solved_board_alone_and_a_nearly_solved_one_nearly() {
        let size = Size::new(200, 300);
        assert_eq!(solve(&Position::solved(size, 777)), []);
        let position = walked(size, size.cells() - 1, 10, 1);
        let moves = solve(&position);
        assert_solves(&position, &moves);
        assert!(moves.len() < 200, "{}", moves.len());
    }

    #[test]
    fn the_estimate_is_a_little_over_the_length() {
        for (rows, columns) in [(40, 40), (100, 100), (2, 500), (300, 3), (20, 200)] {
            let position = shuffled(Size::new(rows, columns), rows * columns - 1, 7);
            let moves = solve(&position);
            assert_solves(&position, &moves);
            let ratio = length_estimate(&position) as f64 / moves.len() as f64;
            assert!((1.0..1.4).contains(&ratio), "{rows}x{columns}: {ratio}");
        }
    }
}
