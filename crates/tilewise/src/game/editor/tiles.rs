//! Edits that change what the tiles of a slide board are. The goal follows, so the two always agree.

use super::Editor;
use crate::base::{Error, ErrorKind, Result};
use crate::notations::cells::Cell;
use crate::notations::tiles::{self, ANY, WALL};
use crate::puzzle::Puzzle;
use crate::slide::{self, Goal};

const BLANK: Cell = Cell::Number(0);

impl Editor {
    /// Exchanges what stands in two cells of a slide board. Walls stay where they are.
    pub fn swap(&mut self, from: (usize, usize), to: (usize, usize)) -> Result<()> {
        let cells = [self.cell(from.0, from.1)?, self.cell(to.0, to.1)?];
        let mut tiles = self.slide()?.tiles().to_vec();
        if cells.iter().any(|&cell| tiles[cell] == slide::Puzzle::WALL) {
            return Err(Error::of(ErrorKind::Tiles, "a wall cannot be moved"));
        }
        tiles.swap(cells[0], cells[1]);
        self.puzzle = self.slide()?.with_tiles(tiles)?.into();
        Ok(())
    }

    /// Gives the tile in a cell another number or name, on the board and in the goal. The name of
    /// another tile makes the two alike, and `0` makes a further blank.
    #[doc(hidden)]
    pub fn rename(&mut self, row: usize, column: usize, name: &str) -> Result<()> {
        let (cell, (mut board, mut goal)) = (self.cell(row, column)?, self.cells()?);
        let new = Cell::from_any_word(name.trim()).filter(|&new| new != WALL && new != ANY);
        let new = new.filter(|_| board[cell] != WALL).ok_or_else(|| {
            Error::of(ErrorKind::Tiles, "a tile takes a number or a short name, and a wall none")
        })?;
        if let Some(home) = home(&board, &goal, cell).filter(|&home| goal[home] != ANY) {
            goal[home] = new;
        }
        board[cell] = new;
        self.set_cells(&board, &goal)
    }

    /// Makes a cell a wall, or a wall a tile. Under a named goal, the highest number goes or comes.
    #[doc(hidden)]
    pub fn toggle_wall(&mut self, row: usize, column: usize) -> Result<()> {
        let (cell, (mut board, mut goal)) = (self.cell(row, column)?, self.cells()?);
        let (old, number) = (self.slide()?, |cell: &Cell| cell.tile().unwrap_or(0));
        let highest = (0..board.len()).max_by_key(|&at| number(&board[at])).unwrap_or(cell);
        let (is_named, was_solved) = (!matches!(old.goal(), Goal::Board(_)), old.is_solved());
        if board[cell] == WALL {
            board[cell] = Cell::Number(number(&board[highest]) + 1);
            goal[cell] = board[cell];
        } else {
            let is_only_blank = board[cell] == BLANK && !old.has_several_blanks();
            board.swap(cell, if is_named || is_only_blank { highest } else { cell });
            if let Some(home) = home(&board, &goal, cell) {
                goal.swap(cell, home);
            }
            (board[cell], goal[cell]) = (WALL, WALL);
        }
        if !is_named {
            return self.set_cells(&board, &goal);
        }
        let new = tiles::puzzle(old.size(), &board, Err(old.goal().clone()), None)?;
        let new = Puzzle::from(new.with_metric(old.metric()));
        self.puzzle = if was_solved { new.at_goal() } else { new };
        Ok(())
    }

    /// Leaves a cell of the goal open to any tile, or fills it with one that has no home.
    #[doc(hidden)]
    pub fn toggle_open(&mut self, row: usize, column: usize) -> Result<()> {
        let (cell, (board, mut goal)) = (self.cell(row, column)?, self.cells()?);
        let solved = tiles::cells(self.slide()?, &self.slide()?.solved_tiles());
        goal[cell] = if goal[cell] == ANY { solved[cell] } else { ANY };
        self.set_cells(&board, &goal)
    }

    /// Exchanges two cells of the goal.
    #[doc(hidden)]
    pub fn swap_in_goal(&mut self, from: (usize, usize), to: (usize, usize)) -> Result<()> {
        let (board, mut goal) = self.cells()?;
        goal.swap(self.cell(from.0, from.1)?, self.cell(to.0, to.1)?);
        self.set_cells(&board, &goal)
    }

    fn slide(&self) -> Result<&slide::Puzzle> {
        match &self.puzzle {
            Puzzle::Slide(puzzle) => Ok(puzzle),
            Puzzle::Flip(_) => Err(Error::of(ErrorKind::Setting, "only a slide board has tiles")),
        }
    }

    /// The board and the goal.
    fn cells(&self) -> Result<(Vec<Cell>, Vec<Cell>)> {
        let puzzle = self.slide()?;
        Ok((tiles::cells(puzzle, puzzle.tiles()), tiles::cells(puzzle, &puzzle.goal_tiles())))
    }

    /// The goal goes by its name, if it has one.
    fn set_cells(&mut self, board: &[Cell], goal: &[Cell]) -> Result<()> {
        let old = self.slide()?;
        let new = tiles::puzzle(old.size(), board, Ok(goal), None)?.with_metric(old.metric());
        new.check_metric()?;
        let mut named = Goal::NAMED.into_iter().filter_map(|goal| new.clone().with_goal(goal).ok());
        self.puzzle =
            named.find(|named| named.goal_tiles() == new.goal_tiles()).unwrap_or(new).into();
        Ok(())
    }
}

/// The cell of the goal that the tile in `cell` accounts for: an open one, if its likes fill theirs.
fn home(board: &[Cell], goal: &[Cell], cell: usize) -> Option<usize> {
    let count = |cells: &[Cell]| cells.iter().filter(|&&other| other == board[cell]).count();
    let wanted =
        if goal[cell] == board[cell] || count(goal) == count(board) { board[cell] } else { ANY };
    let is_unfilled = |&at: &usize| goal[at] == wanted && (at == cell || board[at] != wanted);
    (cell..goal.len()).chain(0..cell).find(is_unfilled)
}
