//! Seeded positions for tests.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::Direction;
use super::position::Position;
use crate::base::Size;

/// Any solvable position, each as likely as another.
pub(super) fn shuffled(size: Size, blank_home: usize, seed: u64) -> Position {
    if size.rows == 1 || size.columns == 1 {
        return walked(size, blank_home, 100, seed);
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut position = Position::solved(size, blank_home);
    loop {
        for cell in 1..size.cells() {
            position.homes.swap(cell, random.next_u32() as usize % (cell + 1));
        }
        position.blank =
            position.homes.iter().position(|&home| home as usize == blank_home).unwrap();
        if position.is_solvable() {
            return position;
        }
    }
}

/// The position after trying `steps` random moves from the goal.
pub(super) fn walked(size: Size, blank_home: usize, steps: usize, seed: u64) -> Position {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut position = Position::solved(size, blank_home);
    for _ in 0..steps {
        position.slide(Direction::ALL[random.next_u32() as usize % 4]);
    }
    position
}

#[track_caller]
pub(super) fn assert_solves(position: &Position, moves: &[Direction]) {
    let mut replay = position.clone();
    assert!(moves.iter().all(|&direction| replay.slide(direction)), "illegal move: {position:?}");
    assert!(replay.is_solved(), "not solved: {position:?}");
}
