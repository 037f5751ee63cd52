//! Entering a board by hand. Every edit leaves a valid puzzle, though perhaps not a solvable one.

mod layouts;
#[cfg(test)]
mod tests;
mod tiles;

use super::parts::Parts;
use crate::base::{Error, ErrorKind, Result, Size};
use crate::puzzle::{Puzzle, Unsolvable};
use crate::{flip, slide};

/// A board being entered. An edit that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Editor {
    puzzle: Puzzle,
    /// The board without its holes, as it was when the last was made or filled.
    whole: Option<flip::Puzzle>,
}

impl Editor {
    /// Starts from `puzzle`.
    pub fn new(puzzle: Puzzle) -> Result<Self> {
        super::check_size(puzzle.size())?;
        Ok(Self { puzzle, whole: None })
    }

    /// Goes on from an earlier editor's [`whole`](Self::whole).
    #[doc(hidden)]
    #[must_use]
    pub fn with_whole(self, whole: flip::Puzzle) -> Self {
        Self { whole: Some(whole), ..self }
    }

    /// What the holes hide, as a board that has none.
    #[doc(hidden)]
    pub fn whole(&self) -> Option<&flip::Puzzle> {
        self.whole.as_ref()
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
            Puzzle::Flip(_) => self.set_light(cell, |_| value as u8),
            Puzzle::Slide(puzzle) => {
                let tiles = puzzle.tiles();
                // Of alike tiles, those before the cell have been typed already.
                let from = (cell..tiles.len()).chain(0..cell).find(|&at| tiles[at] == value);
                let from = from.ok_or_else(|| match puzzle.is_ordinary() {
                    true => refused(ErrorKind::Tiles, "tiles", tiles.len() - 1),
                    false => Error::of(ErrorKind::Tiles, format!("there is no tile {value}")),
                })?;
                self.swap((row, column), puzzle.size().locate(from))
            }
        }
    }

    /// Moves one flip cell on to its next state, leaving its neighbours alone.
    pub fn cycle(&mut self, row: usize, column: usize) -> Result<()> {
        let (cell, states) = (self.cell(row, column)?, self.flip()?.states());
        let next = |state: u8| ((u16::from(state) + 1) % states) as u8;
        self.set_light(cell, |state| state.map_or(0, next))
    }

    /// Makes a flip cell a hole, or fills a hole. A cell that this editor removed comes back with
    /// its light, its goal and its wires, and any other is dark.
    pub fn toggle_hole(&mut self, row: usize, column: usize) -> Result<()> {
        let cell = self.cell(row, column)?;
        let mut parts = Parts::of(self.flip()?);
        self.whole.iter().for_each(|whole| parts.uncover(&Parts::of(whole)));
        let mut whole = parts.clone();
        whole.holes.fill(false);
        parts.holes[cell] ^= true;
        let whole = whole.build()?;
        self.rebuild(parts)?;
        self.whole = Some(whole);
        Ok(())
    }

    /// Changes the size. Flip cells keep their places, goals and wires; a slide board starts from
    /// its goal.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        super::check_size(size)?;
        self.puzzle = match &self.puzzle {
            old if old.size() == size => return Ok(()),
            Puzzle::Slide(old) if matches!(old.goal(), slide::Goal::Board(_)) => {
                return Err(Error::of(ErrorKind::Setting, "a goal drawn by hand fixes the size"));
            }
            Puzzle::Slide(old) => {
                slide::Puzzle::solved(size, old.goal().clone())?.with_metric(old.metric()).into()
            }
            Puzzle::Flip(old) if old.layout() != flip::Layout::Square => {
                return self.set_layout(old.layout(), size);
            }
            Puzzle::Flip(old) => {
                let mut parts = Parts::of(old);
                parts.resize(size);
                parts.build()?.into()
            }
        };
        Ok(())
    }

    /// Changes the number of states of a flip board. Lights above the last go dark.
    #[doc(hidden)]
    pub fn set_states(&mut self, states: u32) -> Result<()> {
        let refused = || format!("a light has from 2 to 256 states, not {states}");
        let states = u16::try_from(states).ok().filter(|states| (2..=256).contains(states));
        let mut parts = Parts::of(self.flip()?);
        parts.set_states(states.ok_or_else(|| Error::of(ErrorKind::Setting, refused()))?);
        self.rebuild(parts)
    }

    /// Takes the cells of `drawn` as the goal, under its name if it has one.
    #[doc(hidden)]
    pub fn set_goal(&mut self, drawn: &Puzzle) -> Result<()> {
        match (&self.puzzle, drawn) {
            (Puzzle::Flip(old), Puzzle::Flip(drawn)) => {
                let with = |goal| {
                    let mut parts = Parts::of(old);
                    parts.set_goal(goal);
                    parts.build()
                };
                let mut named = [flip::Goal::Off, flip::Goal::On]
                    .into_iter()
                    .filter_map(|goal| with(goal).ok());
                let named = named.find(|named| named.at_goal(0).board() == drawn.board());
                let unnamed = || with(flip::Goal::Board(drawn.board().clone()));
                self.puzzle = named.map_or_else(unnamed, Ok)?.into();
            }
            (Puzzle::Slide(old), Puzzle::Slide(drawn)) => {
                let mut named = slide::Goal::USUAL
                    .into_iter()
                    .filter_map(|goal| old.clone().with_goal(goal).ok());
                let named = named.find(|named| named.goal_tiles() == drawn.tiles());
                let unnamed = || old.clone().with_goal(slide::Goal::Board(drawn.tiles().to_vec()));
                self.puzzle = named.map_or_else(unnamed, Ok)?.into();
            }
            _ => return Err(Error::of(ErrorKind::Setting, "the goal is of the other family")),
        }
        Ok(())
    }

    fn cell(&self, row: usize, column: usize) -> Result<usize> {
        let size = self.puzzle.size();
        let is_inside = match &self.puzzle {
            Puzzle::Flip(lights) => lights.has_place(row, column),
            Puzzle::Slide(_) => row < size.rows && column < size.columns,
        };
        let cell = is_inside.then(|| row * size.columns + column);
        cell.ok_or_else(|| {
            Error::of(ErrorKind::Shape, format!("that cell is outside the {size} board"))
        })
    }

    pub(super) fn flip(&self) -> Result<&flip::Puzzle> {
        match &self.puzzle {
            Puzzle::Flip(puzzle) => Ok(puzzle),
            Puzzle::Slide(_) => {
                Err(Error::of(ErrorKind::Setting, "only a flip board has states and holes"))
            }
        }
    }

    /// Gives a cell a state from its old one, of which a hole has none.
    fn set_light(&mut self, cell: usize, state: impl FnOnce(Option<u8>) -> u8) -> Result<()> {
        let mut parts = Parts::of(self.flip()?);
        let was_hole = std::mem::take(&mut parts.holes[cell]);
        parts.cells[cell] = state((!was_hole).then_some(parts.cells[cell]));
        self.rebuild(parts)
    }

    pub(super) fn rebuild(&mut self, parts: Parts) -> Result<()> {
        self.puzzle = parts.build()?.into();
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
