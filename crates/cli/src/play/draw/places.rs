//! Between moves and the places on the screen that stand for them.
//!
//! Free buttons that are not simply one to a cell stand in rows of their own, under the lights.

use tilewise::{Move, Puzzle, Size, flip};

use crate::play::input::{Place, step};

pub(in crate::play) fn locate(size: Size, cell: usize) -> Place {
    (cell / size.columns, cell % size.columns)
}

pub(in crate::play) fn blank(puzzle: &Puzzle) -> Option<Place> {
    let Puzzle::Slide(puzzle) = puzzle else { return None };
    Some(locate(puzzle.size(), puzzle.blank()))
}

/// In reading order.
pub(in crate::play) fn gaps(puzzle: &Puzzle) -> Vec<Place> {
    let Puzzle::Slide(puzzle) = puzzle else { return Vec::new() };
    let cells = puzzle.tiles().iter().enumerate().filter(|&(_, &tile)| tile == 0);
    cells.map(|(cell, _)| locate(puzzle.size(), cell)).collect()
}

pub(in crate::play) fn has_several_gaps(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Slide(slide) if slide.has_several_blanks())
}

pub(in crate::play) fn is_graph(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Flip(flip) if flip.edges().is_some())
}

/// Whether the lights are hexagons, a cube or a graph.
pub(super) fn is_shaped(puzzle: &Puzzle) -> bool {
    matches!(puzzle, Puzzle::Flip(flip) if flip.layout() != flip::Layout::Square)
        || is_graph(puzzle)
}

/// Where the cursor begins: on the first gap, the first free button or the middle light.
pub(in crate::play) fn start(puzzle: &Puzzle) -> Place {
    let Puzzle::Flip(flip) = puzzle else { return blank(puzzle).unwrap_or_default() };
    let row = flip.size().rows / 2;
    match () {
        () if has_keypad(puzzle) => (flip.size().rows, 0),
        () if is_graph(puzzle) => (0, 0),
        () => (row, flip.row_length(row) / 2),
    }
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

/// The press that a click on `place` asks for, legal or not.
pub(in crate::play) fn press_at(puzzle: &Puzzle, (row, column): Place) -> Option<Move> {
    let cell = row * puzzle.size().columns + column;
    match puzzle {
        Puzzle::Slide(_) => None,
        Puzzle::Flip(flip) if flip.buttons().is_none() => Some(Move::Press { row, column }),
        Puzzle::Flip(_) => {
            Some(Move::Press { row: 0, column: cell.checked_sub(first_button(puzzle))? })
        }
    }
}

pub(in crate::play) fn place_of(puzzle: &Puzzle, step: Move) -> Option<Place> {
    let cell = match (puzzle, step) {
        _ if let Some((row, column, _)) = step.cell() => return Some((row, column)),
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

/// Where a push takes its tile.
pub(in crate::play) fn target(puzzle: &Puzzle, push: Move) -> Option<Place> {
    Some(step(push.origin(puzzle)?, push.direction(puzzle)?, puzzle.size()))
}
