//! Entering a board by hand. Every edit leaves a valid puzzle, though perhaps not a solvable one.

use crate::base::{Error, ErrorKind, Result, Size};
use crate::puzzle::{Puzzle, Unsolvable};
use crate::{flip, slide};

/// A board being entered. An edit that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Editor {
    puzzle: Puzzle,
}

impl Editor {
    /// Starts from `puzzle`.
    pub fn new(puzzle: Puzzle) -> Result<Self> {
        super::check_size(puzzle.size())?;
        Ok(Self { puzzle })
    }

    /// The board so far.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Puts the board at its goal; holes stay.
    pub fn clear(&mut self) {
        self.puzzle = self.puzzle.at_goal();
    }

    /// Gives a flip cell a state, filling a hole; or brings a tile (0 is the blank) to a slide
    /// cell, whose own tile goes where that one was. So a board can be typed in reading order.
    pub fn set(&mut self, row: usize, column: usize, value: u32) -> Result<()> {
        let cell = self.cell(row, column)?;
        let refused = |kind, what: &str, most: usize| {
            Error::of(kind, format!("{what} go up to {most}, not {value}"))
        };
        match &self.puzzle {
            Puzzle::Flip(puzzle) if value >= puzzle.states().into() => {
                Err(refused(ErrorKind::State, "states", usize::from(puzzle.states()) - 1))
            }
            Puzzle::Flip(_) => self.edit_cells(|cells| cells[cell] = Some(value as u8)),
            Puzzle::Slide(puzzle) => {
                let mut tiles = puzzle.tiles().to_vec();
                let from = tiles.iter().position(|&tile| tile == value);
                let from =
                    from.ok_or_else(|| refused(ErrorKind::Tiles, "tiles", tiles.len() - 1))?;
                tiles.swap(cell, from);
                self.puzzle = puzzle.with_tiles(tiles)?.into();
                Ok(())
            }
        }
    }

    /// Moves one flip cell on to its next state, leaving its neighbours alone.
    pub fn cycle(&mut self, row: usize, column: usize) -> Result<()> {
        let (cell, states) = (self.cell(row, column)?, self.flip()?.states());
        let next = |state: u8| ((u16::from(state) + 1) % states) as u8;
        self.edit_cells(|cells| cells[cell] = Some(cells[cell].map_or(0, next)))
    }

    /// Makes a flip cell a hole, or a hole a dark cell.
    pub fn toggle_hole(&mut self, row: usize, column: usize) -> Result<()> {
        let cell = self.cell(row, column)?;
        self.edit_cells(|cells| cells[cell] = cells[cell].xor(Some(0)))
    }

    /// Changes the size. Flip cells keep their places; a slide board starts from its goal.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        super::check_size(size)?;
        let fixed =
            || Err(Error::of(ErrorKind::Setting, "this puzzle's buttons or goal fix its size"));
        self.puzzle = match &self.puzzle {
            Puzzle::Slide(old) if matches!(old.goal(), slide::Goal::Board(_)) => return fixed(),
            Puzzle::Slide(old) => {
                slide::Puzzle::solved(size, old.goal().clone())?.with_metric(old.metric()).into()
            }
            Puzzle::Flip(old)
                if old.buttons().is_some() || matches!(old.goal(), flip::Goal::Board(_)) =>
            {
                return fixed();
            }
            Puzzle::Flip(old) => {
                let kept = |(row, column)| {
                    let is_new = row >= old.size().rows || column >= old.size().columns;
                    if is_new { Some(0) } else { state(old, (row, column)) }
                };
                let cells: Vec<_> = (0..size.cells()).map(|cell| kept(size.locate(cell))).collect();
                rebuild(old, size, &cells)?.into()
            }
        };
        Ok(())
    }

    fn cell(&self, row: usize, column: usize) -> Result<usize> {
        let size = self.puzzle.size();
        let cell = (row < size.rows && column < size.columns).then(|| row * size.columns + column);
        cell.ok_or_else(|| {
            Error::of(ErrorKind::Shape, format!("that cell is outside the {size} board"))
        })
    }

    fn flip(&self) -> Result<&flip::Puzzle> {
        match &self.puzzle {
            Puzzle::Flip(puzzle) => Ok(puzzle),
            Puzzle::Slide(_) => {
                Err(Error::of(ErrorKind::Setting, "only a flip board has states and holes"))
            }
        }
    }

    /// Edits the states of a flip board, where a hole has none.
    fn edit_cells(&mut self, edit: impl FnOnce(&mut [Option<u8>])) -> Result<()> {
        let (old, size) = (self.flip()?, self.puzzle.size());
        let mut cells: Vec<_> =
            (0..size.cells()).map(|cell| state(old, size.locate(cell))).collect();
        edit(&mut cells);
        self.puzzle = rebuild(old, size, &cells)?.into();
        Ok(())
    }
}

impl Unsolvable {
    /// The row and column of each light or tile of `board` that may have been entered wrongly, the
    /// likeliest first.
    pub fn cells_to_check(&self, board: &Puzzle) -> Vec<(usize, usize)> {
        match (self, board) {
            (Self::Flip(why), _) => why
                .suspects()
                .unwrap_or_default()
                .iter()
                .map(|cell| (cell.row, cell.column))
                .collect(),
            (Self::Slide(why), Puzzle::Slide(board)) => {
                let cell = |tile| board.tiles().iter().position(|other| other == tile);
                let cells = why.suspects().iter().flatten().filter_map(cell);
                cells.map(|cell| board.size().locate(cell)).collect()
            }
            (Self::Slide(_), Puzzle::Flip(_)) => Vec::new(),
        }
    }
}

fn state(puzzle: &flip::Puzzle, (row, column): (usize, usize)) -> Option<u8> {
    (!puzzle.is_hole(row, column)).then(|| puzzle.board().get(row, column))
}

fn rebuild(old: &flip::Puzzle, size: Size, cells: &[Option<u8>]) -> Result<flip::Puzzle> {
    let board =
        flip::Grid::from_values(size, cells.iter().map(|cell| cell.unwrap_or(0)).collect())?;
    let holes = (0..).zip(cells).filter(|(_, cell)| cell.is_none()).map(|(hole, _)| hole);
    let mut builder = flip::Puzzle::builder(board).states(old.states()).wrap(old.wrap());
    if let Some(rule) = old.rule() {
        builder = builder.rule(rule);
    }
    if let Some(buttons) = old.buttons() {
        builder = builder.buttons(buttons.to_vec());
    }
    builder.holes(holes.collect()).goal(old.goal().clone()).build()
}
