//! Writing a board in a notation.

use std::fmt::{Display, Write};

use super::{Notation, buttons, hex, id, tatham};
use crate::base::{Error, Result};
use crate::input::Request;
use crate::puzzle::Puzzle;
use crate::{flip, slide};

/// Writes `puzzle` in `notation`, without a final line end.
///
/// JSON and the short ID hold every setting. The others hold the board, and only such settings as
/// they fix: they fail where that would make it another puzzle.
///
/// ```
/// use tilewise::notation::{Notation, write};
///
/// let puzzle = "4 1 2/5 0 3".parse()?;
/// assert_eq!(write(&puzzle, Notation::Tatham)?, "3x2:4,1,2,5,0,3");
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn write(puzzle: &Puzzle, notation: Notation) -> Result<String> {
    match (notation, puzzle) {
        (Notation::Json, _) => serde_json::to_string(&Request::from(puzzle))
            .map_err(|error| Error::new(error.to_string())),
        (Notation::Id, _) => Ok(id(puzzle)),
        (Notation::Grid, _) => grid(puzzle, "\n"),
        (Notation::Line, _) if puzzle.size().cells() == 1 => grid(puzzle, ""),
        (Notation::Line, _) => Ok(rows(puzzle, spacing(puzzle)).join(spacing(puzzle))),
        (Notation::List, _) => Ok(format!("[[{}]]", rows(puzzle, ",").join("],["))),
        (Notation::Slidysim, Puzzle::Slide(_)) => grid(puzzle, "/"),
        (Notation::Princeton, Puzzle::Slide(_)) => sized(puzzle),
        (Notation::FortyTwo, Puzzle::Slide(slide)) if *slide.goal() == slide::Goal::Snail => {
            let verdict = if slide.is_solvable() { "solvable" } else { "unsolvable" };
            Ok(format!("# This puzzle is {verdict}\n{}", sized(puzzle)?))
        }
        (Notation::FortyTwo, Puzzle::Slide(_)) => Err(Error::new("a 42 file has the snail goal")),
        (Notation::Hex, Puzzle::Slide(slide)) => hex::write(slide),
        (Notation::Tatham, Puzzle::Slide(slide)) => tatham::write_slide(slide),
        (Notation::Tatham, Puzzle::Flip(flip)) => tatham::write_flip(flip),
        (Notation::Buttons, Puzzle::Flip(flip)) => buttons::write(flip),
        (Notation::Pbm, Puzzle::Flip(flip)) if flip.states() == 2 && !flip.has_holes() => {
            let size = flip.size();
            Ok(format!("P1\n{} {}\n{}", size.columns, size.rows, rows(puzzle, "").join("\n")))
        }
        _ => Err(Error::new(format!("this puzzle cannot be written as {notation}"))),
    }
}

pub(super) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

/// The holes, numbered row by row.
pub(crate) fn holes(puzzle: &flip::Puzzle) -> Vec<u32> {
    let size = puzzle.size();
    let is_hole = |&cell: &u32| {
        let (row, column) = size.locate(cell as usize);
        puzzle.is_hole(row, column)
    };
    (0..size.cells() as u32).filter(is_hole).collect()
}

fn spacing(puzzle: &Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Flip(flip) if flip.states() <= 10 => "",
        _ => " ",
    }
}

fn rows(puzzle: &Puzzle, separator: &str) -> Vec<String> {
    let size = puzzle.size();
    let row = |row: usize| match puzzle {
        Puzzle::Slide(slide) => {
            joined(&slide.tiles()[row * size.columns..][..size.columns], separator)
        }
        Puzzle::Flip(flip) => {
            let cell = |column| {
                let value = flip.board().get(row, column);
                std::fmt::from_fn(move |f| {
                    if flip.is_hole(row, column) { f.write_char('_') } else { value.fmt(f) }
                })
            };
            joined((0..size.columns).map(cell), separator)
        }
    };
    (0..size.rows).map(row).collect()
}

fn grid(puzzle: &Puzzle, row_end: &str) -> Result<String> {
    let (size, spacing) = (puzzle.size(), spacing(puzzle));
    if size.columns == 1 && matches!(puzzle, Puzzle::Flip(flip) if flip.states() > 10) {
        return Err(Error::new(
            "one column of more than 10 states would be read as rows of digits",
        ));
    }
    // The slash tells one row from a flat list, whose shape is open.
    let end = if size.rows == 1 && !spacing.is_empty() { "/" } else { "" };
    Ok(rows(puzzle, spacing).join(row_end) + end)
}

fn sized(puzzle: &Puzzle) -> Result<String> {
    match puzzle.size() {
        size if size.rows == size.columns && size.rows > 1 => {
            Ok(format!("{}\n{}", size.rows, grid(puzzle, "\n")?))
        }
        size => Err(Error::new(format!("this notation is for square boards, not {size}"))),
    }
}
