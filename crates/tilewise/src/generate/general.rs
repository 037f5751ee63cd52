//! Random slide boards that are not ordinary.

use super::random::Random;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::slide::{Metric, Puzzle, Step};

/// A walk that is to forget its start makes so many steps for each pair of cells, up to a limit.
const MIXING_STEPS: [u64; 2] = [40, 4_000_000];

pub(super) fn with_tiles(puzzle: &Puzzle, tiles: Vec<u32>) -> Puzzle {
    puzzle.with_tiles(tiles).expect("the puzzle's own tiles are rearranged")
}

/// Some board at the goal: the tiles that it leaves free are shuffled.
pub(super) fn any_goal(goal: &Puzzle, random: &mut Random) -> Puzzle {
    let (mut tiles, wanted) = (goal.tiles().to_vec(), goal.goal_tiles());
    let open = Vec::from_iter((0..tiles.len()).filter(|&cell| wanted[cell] == Puzzle::ANY));
    let mut free = Vec::from_iter(open.iter().map(|&cell| tiles[cell]));
    random.shuffle(&mut free);
    open.into_iter().zip(free).for_each(|(cell, tile)| tiles[cell] = tile);
    with_tiles(goal, tiles)
}

/// Any solvable board. Where no rule tells which those are, it is the end of a long walk.
pub(super) fn shuffled(
    goal: &Puzzle,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let size = goal.size();
    if goal.has_walls() || size.is_line() {
        let steps = (MIXING_STEPS[0] * (size.cells() as u64).pow(2)).min(MIXING_STEPS[1]);
        let (mut board, steps) = (any_goal(goal, random), steps + random.below(2) as u64);
        for done in 0..steps {
            budget.check_step(done as usize)?;
            let Some(step) = random.pick(&Vec::from_iter(board.steps())) else { break };
            board.make(step);
        }
        return Ok(board);
    }
    let mut tiles = goal.tiles().to_vec();
    loop {
        random.shuffle(&mut tiles);
        let board = with_tiles(goal, tiles.clone());
        if board.is_solvable() {
            return Ok(board);
        }
    }
}

/// Makes `moves` moves of `metric`, and goes straight back only out of a dead end.
pub(super) fn walk(
    from: &Puzzle,
    moves: u64,
    metric: Metric,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let (mut board, mut last) = (from.clone(), None::<Step>);
    for done in 0..moves {
        budget.check_step(done as usize)?;
        let goes_on = |step: &Step| match (last, metric) {
            (Some(last), Metric::Multi) => last.way.is_vertical() != step.way.is_vertical(),
            (last, _) => last != Some(step.undone()),
        };
        let onward = Vec::from_iter(board.steps().filter(goes_on));
        let Some(step) = random.pick(&onward).or_else(|| board.steps().next()) else { break };
        board.make(step);
        while metric == Metric::Multi && random.below(2) == 0 && board.slide(step.way).is_some() {}
        last = Some(step);
    }
    Ok(board)
}
