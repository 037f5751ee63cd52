//! Between moves and the places on the screen that stand for them.
//!
//! Free buttons that are not simply one to a cell stand in rows of their own, under the lights.

use tilewise::{Move, Puzzle, Size};

use crate::play::input::Place;

pub(in crate::play) fn locate(size: Size, cell: usize) -> Place {
    (cell / size.columns, cell % size.columns)
}

pub(in crate::play) fn blank(puzzle: &Puzzle) -> Option<Place> {
    let Puzzle::Slide(puzzle) = puzzle else { return None };
    Some(locate(puzzle.size(), puzzle.blank()))
}

/// Whether the buttons are drawn apart from the lights.
pub(super) fn has_keypad(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Flip(flip) if flip.buttons().is_some() && !flip.has_seated_buttons())
}

/// The rows and columns that are drawn.
pub(in crate::play) fn grid_size(puzzle: &Puzzle) -> Size {
    let size = puzzle.size();
    match puzzle {
        Puzzle::Flip(flip) if has_keypad(puzzle) => {
            Size::new(size.rows + flip.press_size().columns.div_ceil(size.columns), size.columns)
        }
        _ => size,
    }
}

/// The cell of the first free button.
fn first_button(puzzle: &Puzzle) -> usize {
    if has_keypad(puzzle) { puzzle.size().cells() } else { 0 }
}

/// The move that a click on `place` asks for, legal or not.
pub(in crate::play) fn move_at(puzzle: &Puzzle, (row, column): Place) -> Option<Move> {
    let cell = row * puzzle.size().columns + column;
    match puzzle {
        Puzzle::Slide(slide) => {
            slide.tiles().get(cell).filter(|&&tile| tile != 0).map(|&tile| Move::Tile(tile))
        }
        Puzzle::Flip(flip) if flip.buttons().is_none() => Some(Move::Press { row, column }),
        Puzzle::Flip(_) => {
            Some(Move::Press { row: 0, column: cell.checked_sub(first_button(puzzle))? })
        }
    }
}

pub(in crate::play) fn place_of(puzzle: &Puzzle, step: Move) -> Option<Place> {
    let cell = match (puzzle, step) {
        (Puzzle::Slide(slide), Move::Tile(tile)) => {
            slide.tiles().iter().position(|&other| other == tile)?
        }
        (Puzzle::Flip(flip), Move::Press { row, column }) => {
            first_button(puzzle) + row * flip.press_size().columns + column
        }
        _ => return None,
    };
    Some(locate(puzzle.size(), cell))
}
