//! A solution as someone wrote it.

use std::str::FromStr;

use serde::Serialize;

use super::text::quoted;
use crate::base::{Error, Result};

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
            _ => Err(Error::new(format!(
                "moves name 'tiles', 'tile' or 'blank', not {}",
                quoted(name)
            ))),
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
