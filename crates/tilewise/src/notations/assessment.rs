//! How sure a reading is. Requests and answers carry this, with or without the reader.

use serde::{Deserialize, Serialize};

/// How far the reading of an image can be trusted, and where the board was found. In JSON it is the
/// value of `reading`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    /// Whether nothing casts doubt on the board.
    pub confident: bool,
    /// The row and column of each cell that may be misread.
    #[serde(default)]
    pub doubts: Vec<[usize; 2]>,
    /// The board's corners as `[x, y]`, clockwise from the top left, in whole pixels.
    #[serde(default, deserialize_with = "rounded")]
    pub corners: [[i32; 2]; 4],
}

fn rounded<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<[[i32; 2]; 4], D::Error> {
    Ok(<[[f64; 2]; 4]>::deserialize(deserializer)?.map(|corner| corner.map(|at| at.round() as i32)))
}
