//! Button lists, as in Advent of Code 2025: `[#.#.] (0,1) (1,2) (3) {1,2,1,0}`.
//!
//! The brackets hold the goal, every light starts off, and the braces belong to another problem.

use super::cells::Cells;
use super::reading::{Goal, Reading, Rules, Wiring};
use super::text;
use crate::base::ErrorKind::{Syntax, Unsupported};
use crate::base::{Error, Result, Size};
use crate::flip::{self, Grid};
use crate::puzzle::Family;
use text::joined;

/// The lights between the brackets, and what follows.
fn parts(line: &str) -> Option<(&str, &str)> {
    let (lights, rest) = line.strip_prefix('[')?.split_once(']')?;
    Some((lights, text::trim(rest)))
}

pub(super) fn matches(line: &str) -> bool {
    parts(line).is_some_and(|(lights, rest)| lights.contains(['#', '.']) && rest.starts_with('('))
}

/// Reads `line`, a slice of `text`.
pub(super) fn read(text: &str, line: &str) -> Result<Reading<'static>> {
    let Some((lights, mut rest)) = parts(line) else {
        return Err(Error::of(
            Syntax,
            "a button list begins with the goal in brackets, such as [#.#]",
        ));
    };
    if let Some(at) = lights.find(|c| c != '#' && c != '.') {
        return Err(text::error_at(text, &lights[at..], "a light of the goal is '#' or '.'"));
    }
    let mut buttons = Vec::new();
    while let Some((list, after)) = rest.strip_prefix('(').and_then(|open| open.split_once(')')) {
        let light = |word: &str| {
            word.parse().ok().filter(|&light: &u32| (light as usize) < lights.len()).ok_or_else(
                || {
                    let (word_text, count) = (text::quoted(word), lights.len());
                    let cause =
                        format!("{word_text} is not one of the {count} lights, counted from 0");
                    text::error_at(text, word, cause)
                },
            )
        };
        buttons.push(super::grid::words(list).map(light).collect::<Result<_>>()?);
        rest = text::trim(after);
    }
    let is_braces = rest.starts_with('{') && rest.find('}') == Some(rest.len() - 1);
    if !rest.is_empty() && !is_braces {
        return Err(text::error_at(text, rest, "expected a button, such as (0,2)"));
    }
    let size = Size::new(1, lights.len());
    let goal =
        Grid::from_values(size, lights.bytes().map(|light| u8::from(light == b'#')).collect())?;
    let implied = Rules {
        goal: Some(Goal::Flip(flip::Goal::Board(goal))),
        wiring: Some(Wiring::Buttons(buttons)),
        ..Rules::default()
    };
    Ok(Reading::of(Family::Flip, Cells::from_numbers(size, vec![0; lights.len()]), implied))
}

/// The cells that each button changes, in rising order, whatever the wiring.
pub(super) fn of(puzzle: &flip::Puzzle) -> Vec<Vec<u32>> {
    let (size, presses) = (puzzle.size(), puzzle.press_size());
    let reach = |(row, column)| {
        let number = |(row, column): (usize, usize)| (row * size.columns + column) as u32;
        puzzle.reach(row, column).into_iter().map(number).collect()
    };
    (0..presses.cells()).map(|button| reach(presses.locate(button))).collect()
}

pub(super) fn write(puzzle: &flip::Puzzle) -> Result<String> {
    let is_dark_row = puzzle.size().rows == 1 && puzzle.board().values().all(|value| value == 0);
    let fits = is_dark_row && puzzle.states() == 2 && !puzzle.has_holes();
    let goal: String = match puzzle.goal() {
        flip::Goal::Board(goal) if fits => {
            goal.values().map(|v| ['.', '#'][usize::from(v)]).collect()
        }
        flip::Goal::On if fits => "#".repeat(puzzle.size().columns),
        _ => {
            return Err(Error::of(
                Unsupported,
                "a button list is one dark row of two states, with a goal to light",
            ));
        }
    };
    let buttons = of(puzzle).into_iter().map(|cells| format!("({})", joined(cells, ",")));
    Ok(format!("[{goal}] {}", joined(buttons, " ")))
}
