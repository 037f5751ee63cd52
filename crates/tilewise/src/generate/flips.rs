//! Random flip boards. Each is a goal with some presses taken back, and so is solvable.

use super::Level;
use super::random::Random;
use super::series::Depths;
use super::supply::Supply;
use crate::flip::{Goal, Grid, Puzzle};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};

/// Larger puzzles have more boards than anyone asks for, and too many to count by length.
const MOST_COUNTED_CELLS: usize = 128;
/// Counting by length takes a byte a board, so these caps keep it quick, or skip it.
const BYTES_TO_COUNT_LENGTHS: u64 = 24 << 20;
const BYTES_TO_COUNT_ALL: u64 = 1 << 20;

pub(super) fn supply(
    goal: &Puzzle,
    level: Level,
    count: usize,
    depths: &Depths,
    effort: &Effort,
) -> Supply {
    let most_presses = goal.button_count() * u64::from(goal.states() - 1);
    let analyze =
        |bytes: u64| goal.analyze(&effort.clone().with_memory(bytes.min(effort.memory())));
    let known = match level {
        _ if most_presses == 0 => Some(0),
        Level::Length(length) if length > most_presses => Some(0),
        _ if goal.size().cells() > MOST_COUNTED_CELLS => None,
        Level::Length(length) => depths
            .get_or_init(|| analyze(BYTES_TO_COUNT_LENGTHS).depths().map(<[_]>::to_vec))
            .as_ref()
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

/// The memory that making one board takes, without the solver's.
pub(super) fn bytes(like: &Puzzle, level: Level) -> u64 {
    let ((board, presses), places) = (like.grid_bytes(), like.press_size().cells() as u64);
    let drawing = board + presses + like.bytes_to_apply();
    match level {
        Level::Hard => drawing,
        Level::Easy | Level::Medium => drawing + 5 * places,
        Level::Length(_) => drawing + 5 * places + board,
    }
}

pub(super) fn any_goal(goal: &Puzzle, random: &mut Random) -> Puzzle {
    match goal.goal() {
        Goal::Uniform => goal.at_goal(random.below(goal.states().into()) as u8),
        _ => goal.clone(),
    }
}

/// Uniform counts of presses give a uniform board, as each board has equally many solutions.
pub(super) fn draw(
    goal: &Puzzle,
    level: Level,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let (start, states) = (any_goal(goal, random), goal.states().into());
    let share = match level {
        Level::Easy => 8,
        Level::Medium => 4,
        Level::Hard | Level::Length(_) => {
            let count = |place| if goal.has_button(place) { random.below(states) as u8 } else { 0 };
            return take_back(start, count, budget);
        }
    };
    let counts = spread(goal, (goal.button_count() / share).max(1), 1, random, budget)?;
    take_back(start, |place| counts[place], budget)
}

/// Takes back `presses` presses, none of which cancel.
pub(super) fn walk(
    board: &Puzzle,
    presses: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let counts = spread(board, presses, (board.states() - 1) as u8, random, budget)?;
    take_back(board.clone(), |place| counts[place], budget)
}

/// Deals `presses` out among the buttons, at most `most` to each.
fn spread(
    puzzle: &Puzzle,
    presses: u64,
    most: u8,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<u8>, Unknown> {
    let places = puzzle.press_size().cells();
    let (mut counts, mut open) = (vec![0; places], Vec::with_capacity(places));
    for place in 0..places {
        budget.check_step(place)?;
        open.extend(puzzle.has_button(place).then_some(place as u32));
    }
    for press in 0..presses {
        budget.check_step(press as usize)?;
        let Some(button) = random.take(&mut open) else { break };
        counts[button as usize] += 1;
        if counts[button as usize] < most {
            open.push(button);
        }
    }
    Ok(counts)
}

/// The board that `count` presses at each place would turn into `board`.
fn take_back(
    mut board: Puzzle,
    mut count: impl FnMut(usize) -> u8,
    budget: &Budget,
) -> Result<Puzzle, Unknown> {
    let states = board.states();
    let presses = Grid::try_from_fn(board.press_size(), states, |place| {
        budget.check_step(place)?;
        let count = u16::from(count(place));
        Ok::<_, Unknown>(((states - count) * u16::from(count > 0)) as u8)
    })?;
    board.apply(&presses).expect("only the puzzle's own buttons are pressed");
    Ok(board)
}
