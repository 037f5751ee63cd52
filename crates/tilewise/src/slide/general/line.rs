//! One row or one column with one blank. The tiles keep their order, so only the blank's cell counts.

use crate::slide::tiles::ANY;
use crate::slide::{Direction, Puzzle};

/// Whether [`solve`] decides the board.
pub(super) fn decides(puzzle: &Puzzle) -> bool {
    puzzle.size().is_line() && !puzzle.has_walls() && !puzzle.has_several_blanks()
}

/// The shortest solution, if the board is such a line and has one.
pub(super) fn solve(puzzle: &Puzzle) -> Option<Vec<Direction>> {
    let goal = decides(puzzle).then(|| puzzle.goal_tiles())?;
    let tiles = || puzzle.tiles().iter().filter(|&&tile| tile != 0);
    let fits = |&(&tile, &wanted): &(&u32, &u32)| wanted == ANY || wanted == tile;
    let before = tiles().zip(&goal).take_while(fits).count();
    let after = tiles().rev().zip(goal.iter().rev()).take_while(fits).count();
    let homes = (goal.len() - 1 - after..=before).filter(|&cell| matches!(goal[cell], 0 | ANY));
    let (blank, axis) = (puzzle.blank(), usize::from(puzzle.size().rows > 1));
    let home = homes.min_by_key(|home| home.abs_diff(blank))?;
    Some(vec![Direction::along(axis, home > blank); home.abs_diff(blank)])
}
