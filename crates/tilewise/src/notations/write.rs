//! Writing a board in a notation.

use std::fmt::{Display, Write};

use super::name::Notation;
use super::text::joined;
use super::{buttons, hex, id, tatham};
use crate::base::ErrorKind::Unsupported;
use crate::base::{Error, Result};
use crate::flip::Layout;
use crate::puzzle::Puzzle;
use crate::slide;
use crate::slide::tiles::misplaced_tile;

/// Writes `puzzle` in any notation but JSON, which is a request.
pub(crate) fn write(puzzle: &Puzzle, notation: Notation) -> Result<String> {
    let unsupported =
        || Error::of(Unsupported, format!("this puzzle cannot be written as {notation}"));
    match (notation, puzzle) {
        (Notation::Id, _) => Ok(id::id(puzzle)),
        (Notation::Grid, _) => grid(puzzle, "\n"),
        (Notation::Slidysim, Puzzle::Slide(_)) => grid(puzzle, "/"),
        (_, Puzzle::Slide(slide)) if misplaced_tile(slide.tiles()).is_some() => Err(unsupported()),
        (Notation::Line, Puzzle::Flip(flip)) if flip.layout() == Layout::Hex => Err(unsupported()),
        (Notation::Line, _) if puzzle.size().cells() == 1 => grid(puzzle, ""),
        (Notation::Line, _) => Ok(rows(puzzle, spacing(puzzle)).join(spacing(puzzle))),
        (Notation::List, _) => Ok(format!("[[{}]]", rows(puzzle, ",").join("],["))),
        (Notation::Princeton, Puzzle::Slide(_)) => sized(puzzle),
        (Notation::FortyTwo, Puzzle::Slide(slide)) if *slide.goal() == slide::Goal::Snail => {
            let verdict = if slide.is_solvable() { "solvable" } else { "unsolvable" };
            Ok(format!("# This puzzle is {verdict}\n{}", sized(puzzle)?))
        }
        (Notation::FortyTwo, Puzzle::Slide(_)) => {
            Err(Error::of(Unsupported, "a 42 file has the snail goal"))
        }
        (Notation::Hex, Puzzle::Slide(slide)) => hex::write(slide),
        (Notation::Tatham, Puzzle::Slide(slide)) => tatham::write_slide(slide),
        (Notation::Tatham, Puzzle::Flip(flip)) => tatham::write_flip(flip),
        (Notation::Buttons, Puzzle::Flip(flip)) => buttons::write(flip),
        (Notation::Pbm, Puzzle::Flip(flip)) if flip.states() == 2 && !flip.has_holes() => {
            let size = flip.size();
            Ok(format!("P1\n{} {}\n{}", size.columns, size.rows, rows(puzzle, "").join("\n")))
        }
        _ => Err(unsupported()),
    }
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
            let tiles = &slide.tiles()[row * size.columns..][..size.columns];
            match slide.is_ordinary() {
                true => joined(tiles, separator),
                false => joined(tiles.iter().map(|&tile| slide.label(tile)), separator),
            }
        }
        Puzzle::Flip(flip) => {
            let cell = |column| {
                let value = flip.board().get(row, column);
                std::fmt::from_fn(move |f| {
                    if flip.is_hole(row, column) { f.write_char('_') } else { value.fmt(f) }
                })
            };
            joined((0..flip.row_length(row)).map(cell), separator)
        }
    };
    (0..size.rows).map(row).collect()
}

fn grid(puzzle: &Puzzle, row_end: &str) -> Result<String> {
    let (size, spacing) = (puzzle.size(), spacing(puzzle));
    if size.columns == 1 && matches!(puzzle, Puzzle::Flip(flip) if flip.states() > 10) {
        return Err(Error::of(
            Unsupported,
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
        size => {
            Err(Error::of(Unsupported, format!("this notation is for square boards, not {size}")))
        }
    }
}
