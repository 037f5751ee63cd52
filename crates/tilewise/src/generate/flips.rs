//! Random flip boards. Each is a goal with some presses taken back, and so is solvable.

use super::Level;
use super::random::Random;
use super::supply::Supply;
use crate::flip::{Goal, Grid, Puzzle};
use crate::run::Effort;

/// Larger puzzles have more boards than anyone asks for, and too many to count by length.
const MOST_COUNTED_CELLS: usize = 128;
/// Counting by length takes a byte a board, so these caps keep it quick, or skip it.
const BYTES_TO_COUNT_LENGTHS: u64 = 24 << 20;
const BYTES_TO_COUNT_ALL: u64 = 1 << 20;

pub(super) fn supply(goal: &Puzzle, level: Level, count: usize, effort: &Effort) -> Supply {
    let most_presses = goal.button_numbers().count() as u64 * u64::from(goal.states() - 1);
    let analyze =
        |bytes: u64| goal.analyze(&effort.clone().with_memory(bytes.min(effort.memory())));
    let known = match level {
        _ if most_presses == 0 => Some(0),
        Level::Length(length) if length > most_presses => Some(0),
        _ if goal.size().cells() > MOST_COUNTED_CELLS => None,
        Level::Length(length) => analyze(BYTES_TO_COUNT_LENGTHS)
            .depths()
            .map(|depths| depths.get(length as usize).copied().unwrap_or(0)),
        Level::Hard if count > 1 => {
            let goals = if *goal.goal() == Goal::Uniform { goal.states() } else { 1 };
            let solvable = analyze(BYTES_TO_COUNT_ALL).solvable_boards();
            solvable.and_then(|all| all.saturating_sub(goals.into()).try_into().ok())
        }
        _ => None,
    };
    known.map_or(Supply::Uncounted, Supply::Counted)
}

pub(super) fn any_goal(goal: &Puzzle, random: &mut Random) -> Puzzle {
    match goal.goal() {
        Goal::Uniform => goal.at_goal(random.below(goal.states().into()) as u8),
        _ => goal.clone(),
    }
}

/// Uniform counts of presses give a uniform board, as each board has equally many solutions.
pub(super) fn draw(goal: &Puzzle, level: Level, random: &mut Random) -> Puzzle {
    let goal = any_goal(goal, random);
    let share = match level {
        Level::Easy => 8,
        Level::Medium => 4,
        Level::Hard | Level::Length(_) => {
            let mut counts = vec![0; goal.press_size().cells()];
            for button in goal.button_numbers() {
                counts[button] = random.below(goal.states().into()) as u8;
            }
            return take_back(&goal, counts);
        }
    };
    let presses = (goal.button_numbers().count() / share).max(1);
    take_back(&goal, spread(&goal, presses as u64, 1, random))
}

/// Takes back `presses` presses, none of which cancel.
pub(super) fn walk(board: &Puzzle, presses: u64, random: &mut Random) -> Puzzle {
    take_back(board, spread(board, presses, (board.states() - 1) as u8, random))
}

/// Deals `presses` out among the buttons, at most `most` to each.
fn spread(puzzle: &Puzzle, presses: u64, most: u8, random: &mut Random) -> Vec<u8> {
    let mut counts = vec![0; puzzle.press_size().cells()];
    let mut open: Vec<u32> = puzzle.button_numbers().map(|button| button as u32).collect();
    for _ in 0..presses {
        let Some(button) = random.take(&mut open) else { break };
        counts[button as usize] += 1;
        if counts[button as usize] < most {
            open.push(button);
        }
    }
    counts
}

/// The board that these presses would turn into `board`.
fn take_back(board: &Puzzle, mut counts: Vec<u8>) -> Puzzle {
    let states = board.states();
    for count in counts.iter_mut().filter(|count| **count > 0) {
        *count = (states - u16::from(*count)) as u8;
    }
    let mut earlier = board.clone();
    Grid::from_values(board.press_size(), counts)
        .and_then(|presses| earlier.apply(&presses))
        .expect("only the puzzle's own buttons are pressed");
    earlier
}
