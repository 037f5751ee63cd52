//! Solutions as they are written.

use std::str::FromStr;

use serde::Serialize;

use super::text::quoted;
use crate::base::{Error, ErrorKind, Result};
use crate::puzzle::moves::counted_moves;
use crate::slide::{self, Direction, Step};

/// What the moves of a slide solution name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MovesAs {
    /// The numbers of the tiles.
    Tiles,
    /// The way that the tile goes.
    Tile,
    /// The way that the blank goes.
    Blank,
    /// For checking: the way of the tile or of the blank, whichever solves the board. Moves are
    /// written as for [`Tile`](Self::Tile).
    Either,
}

impl MovesAs {
    /// The notation to write in, where this one is asked for.
    pub(crate) fn for_writing(self) -> Self {
        if self == Self::Either { Self::Tile } else { self }
    }
}

impl FromStr for MovesAs {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "tiles" => Ok(Self::Tiles),
            "tile" => Ok(Self::Tile),
            "blank" => Ok(Self::Blank),
            "either" => Ok(Self::Either),
            _ => {
                let known = "'tiles', 'tile', 'blank' or 'either'";
                let cause = format!("moves name {known}, not {}", quoted(name));
                Err(Error::of(ErrorKind::Setting, cause))
            }
        }
    }
}

/// Someone's solution, as they gave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Moves {
    /// Text, or a JSON list of strings joined by line ends.
    Text(String),
    /// A JSON list of numbers.
    Numbers(Vec<u32>),
    /// A JSON list of lists of numbers.
    Rows(Vec<Vec<u32>>),
}

/// The arrows of [`Direction::ALL`].
pub(crate) const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];

/// One counted move of a slide solution, named by the tile that is pushed.
#[derive(Clone, Copy)]
pub(crate) struct Push<'a> {
    puzzle: &'a slide::Puzzle,
    pub(crate) tile: u32,
    /// That tile's own step.
    pub(crate) step: Step,
    pub(crate) run: &'a [Direction],
}

impl<'a> Push<'a> {
    /// Cuts a solution into the moves that the puzzle's metric counts.
    pub(crate) fn all(
        puzzle: &'a slide::Puzzle,
        solution: &'a slide::Solution,
    ) -> impl Iterator<Item = Self> {
        let mut steps = solution.steps(puzzle);
        counted_moves(solution.moves(), puzzle.metric()).map_while(move |run| {
            steps.nth(run.len() - 1).map(|(step, tile)| Self { puzzle, tile, step, run })
        })
    }

    /// A whole solution on one line.
    pub(crate) fn list(
        puzzle: &slide::Puzzle,
        solution: &slide::Solution,
        moves_as: MovesAs,
    ) -> String {
        let is_spaced = moves_as == MovesAs::Tiles || puzzle.has_several_blanks();
        let mut list = String::new();
        for push in Push::all(puzzle, solution) {
            let gap = if is_spaced && !list.is_empty() { " " } else { "" };
            list.extend([gap, &push.written(Some(moves_as))]);
        }
        list
    }

    /// The tile, with its cell where alike tiles might go the same way: in a run, or into two blanks.
    pub(crate) fn name(self) -> String {
        let (label, (row, column)) = (self.puzzle.label(self.tile), self.cell());
        match self.puzzle.has_alike_tiles()
            && (self.puzzle.has_several_blanks() || self.run.len() > 1)
        {
            true => format!("{label}({},{})", row + 1, column + 1),
            false => label,
        }
    }

    pub(crate) fn cell(self) -> (usize, usize) {
        self.puzzle.size().locate(self.step.from as usize)
    }

    /// It is the tile and its arrow, if no notation is asked for or that would not tell the move.
    pub(crate) fn written(self, moves_as: Option<MovesAs>) -> String {
        let letter = match moves_as.filter(|_| !self.puzzle.has_several_blanks()) {
            Some(MovesAs::Tiles) if !self.puzzle.needs_cells() => return self.name(),
            None | Some(MovesAs::Tiles) => {
                return format!("{}{}", self.name(), ARROWS[self.run[0] as usize]);
            }
            Some(MovesAs::Tile | MovesAs::Either) => self.run[0].letter(),
            Some(MovesAs::Blank) => self.run[0].opposite().letter().to_ascii_lowercase(),
        };
        match self.run.len() {
            1 => letter.to_string(),
            tiles => format!("{letter}{tiles}"),
        }
    }

    /// Makes it on the board that it is for.
    pub(crate) fn make(self, board: &mut slide::Puzzle) {
        match self.run {
            [_] => _ = board.make(self.step),
            run => run.iter().for_each(|&way| _ = board.slide(way)),
        }
    }
}
