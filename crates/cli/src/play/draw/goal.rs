//! The goal in small, for slide boards whose tiles do not tell where they belong.

use ratatui::layout::Rect;
use tilewise::{Puzzle, slide};

use super::{Ink, Page, words};

/// Draws nothing for an ordinary board, or if the goal does not fit. Returns the lines below.
pub(in crate::play) fn draw(page: &mut Page, area: Rect, puzzle: &Puzzle) -> Rect {
    let Puzzle::Slide(puzzle) = puzzle else { return area };
    let size = puzzle.size();
    if puzzle.is_ordinary() || size.rows + 2 > area.height.into() {
        return area;
    }
    let cell = |tile| match tile {
        0 => (Ink::Faint, "_".to_owned()),
        slide::Puzzle::WALL | slide::Puzzle::ANY => (Ink::Faint, puzzle.label(tile)),
        _ => (Ink::Strong, puzzle.label(tile)),
    };
    let mut cells: Vec<_> = puzzle.goal_tiles().into_iter().map(cell).collect();
    let widest = cells.iter().map(|(_, label)| words::width(label)).max().unwrap_or(0);
    if size.columns * (usize::from(widest) + 1) > area.width.into() {
        return area;
    }
    for (_, label) in &mut cells {
        *label = format!("{}{label} ", " ".repeat((widest - words::width(label)).into()));
    }
    let parts: Vec<_> = cells.iter().map(|(ink, label)| (*ink, label.as_str())).collect();
    let rest = page.heading(area, Ink::Faint, "Goal");
    parts.chunks(size.columns).fold(rest, |rest, row| page.line(rest, row))
}
