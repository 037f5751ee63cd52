//! A slide solution that draws the board after each move, as courses and chat assistants do.

use super::replay::Replay;
use super::slides::replay_tiles;
use crate::base::{Message, Result};
use crate::notations::cells::{Cell, is_permutation};
use crate::run::budget::Budget;
use crate::slide::Puzzle;

pub(super) struct Drawn {
    boards: Vec<Vec<u32>>,
    /// The text with empty lines where the boards stood.
    pub(super) rest: String,
}

/// The boards of `puzzle`'s size in `text`, if there are any.
pub(super) fn find(puzzle: &Puzzle, text: &str) -> Option<Drawn> {
    let size = puzzle.size();
    let row = |line: &str| {
        let words = line.split([' ', '\t', ',', '|', '│', '[', ']', '(', ')']);
        let cells = words.filter(|word| !word.is_empty()).map(Cell::from_word);
        cells.collect::<Option<Vec<_>>>().filter(|cells| cells.len() == size.columns)
    };
    let (mut lines, mut boards) = (Vec::from_iter(text.lines()), Vec::new());
    // The rows since the last line of anything else, and where the first of them stood.
    let (mut cells, mut top) = (Vec::new(), 0);
    for at in 0..lines.len() {
        let Some(row) = row(lines[at]) else {
            if lines[at].contains(char::is_alphanumeric) {
                cells.clear();
            }
            continue;
        };
        top = if cells.is_empty() { at } else { top };
        cells.extend(row);
        if cells.len() == size.cells() {
            is_permutation(&cells).then_some(())?;
            boards.push(cells.drain(..).filter_map(Cell::tile).collect());
            let has_side = top > 0 && lines[top - 1].trim().parse() == Ok(size.rows);
            lines[top - usize::from(has_side)..=at].fill("");
        }
    }
    let is_border =
        |line: &str| !line.contains(char::is_alphanumeric) && line.contains(['-', '─', '`']);
    let rest = lines.into_iter().map(|line| if is_border(line) { "" } else { line });
    (!boards.is_empty()).then(|| Drawn { boards, rest: Vec::from_iter(rest).join("\n") })
}

impl Drawn {
    /// Whether more is drawn than the start and the goal.
    pub(super) fn has_moves(&self, start: &Puzzle) -> bool {
        let is_step = |board: &&Vec<u32>| board[..] != *start.tiles();
        self.boards.iter().filter(is_step).nth(1).is_some()
            || self.boards.iter().filter(is_step).any(|board| {
                board.iter().zip(start.tiles()).filter(|(new, old)| new != old).count() == 2
            })
    }

    /// Plays the moves that lead from each board to the next.
    pub(super) fn replay(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Replay> {
        let (mut board, mut tiles, mut illegal) = (puzzle.clone(), Vec::new(), None);
        for (drawn, number) in self.boards.iter().zip(1..) {
            // The tile that stood where the blank now is has moved.
            let tile = board.tiles()[drawn.iter().position(|&tile| tile == 0).unwrap_or(0)];
            if let Ok((direction, count)) = crate::puzzle::moves::run_of(&board, tile) {
                (0..count).for_each(|_| _ = board.slide(direction));
            }
            if board.tiles() != drawn {
                illegal = Some(format!("no move leads to board {number} of those drawn"));
                break;
            }
            tiles.extend((tile != 0).then_some(tile));
        }
        let mut replay = replay_tiles(puzzle, &tiles, budget)?;
        replay.illegal = replay.illegal.or(illegal.map(|why| (tiles.len() as u64, why)));
        replay.remarks.push(Message::new("the moves are read from the boards that are drawn"));
        Ok(replay)
    }
}
