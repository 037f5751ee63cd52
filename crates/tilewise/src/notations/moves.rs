//! Solutions as they are written.

use std::str::FromStr;

use serde::Serialize;

use super::text::quoted;
use crate::base::{Error, ErrorKind, Result};
use crate::puzzle::moves::counted_moves;
use crate::slide::{self, Direction};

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
}

impl FromStr for MovesAs {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "tiles" => Ok(Self::Tiles),
            "tile" => Ok(Self::Tile),
            "blank" => Ok(Self::Blank),
            _ => {
                let cause = format!("moves name 'tiles', 'tile' or 'blank', not {}", quoted(name));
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
    pub(crate) tile: u32,
    pub(crate) run: &'a [Direction],
}

impl<'a> Push<'a> {
    /// Cuts legal `moves` into those that the puzzle's metric counts.
    pub(crate) fn all(
        puzzle: &slide::Puzzle,
        moves: &'a [Direction],
    ) -> impl Iterator<Item = Self> {
        let mut tiles = puzzle.tiles_moved(moves);
        counted_moves(moves, puzzle.metric())
            .map_while(move |run| Some(Self { tile: tiles.nth(run.len() - 1)?, run }))
    }

    /// All of `moves` on one line.
    pub(crate) fn list(puzzle: &slide::Puzzle, moves: &[Direction], moves_as: MovesAs) -> String {
        let mut list = String::new();
        for push in Push::all(puzzle, moves) {
            let gap = if moves_as == MovesAs::Tiles && !list.is_empty() { " " } else { "" };
            list.extend([gap, &push.written(Some(moves_as))]);
        }
        list
    }

    /// With no notation asked for, it is the tile and its arrow.
    pub(crate) fn written(self, moves_as: Option<MovesAs>) -> String {
        let letter = match moves_as {
            None => return format!("{}{}", self.tile, ARROWS[self.run[0] as usize]),
            Some(MovesAs::Tiles) => return self.tile.to_string(),
            Some(MovesAs::Tile) => self.run[0].letter(),
            Some(MovesAs::Blank) => self.run[0].opposite().letter().to_ascii_lowercase(),
        };
        match self.run.len() {
            1 => letter.to_string(),
            tiles => format!("{letter}{tiles}"),
        }
    }
}
