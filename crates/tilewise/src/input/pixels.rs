//! From the reading of an image to a request.

use super::keys::{Kind, Request};
use crate::notations::cells::Cell;
use crate::notations::reading::{Board, Goal};
use crate::picture::Reading;
use crate::picture::found::Cells;

impl From<&Reading> for Request {
    /// The board with its family and `reading`, and any goal or states that the image shows.
    fn from(reading: &Reading) -> Self {
        let board = |cells| Board::Cells { size: reading.size(), cells, is_flat: false };
        let of_tiles = |tiles: &Vec<u32>| board(tiles.iter().copied().map(Cell::Number).collect());
        let mut request = Self {
            puzzle: Some(Kind::Family(reading.family())),
            reading: Some(reading.assessment().clone().into()),
            ..Self::EMPTY
        };
        match &reading.cells {
            Cells::Tiles { tiles, goal } => {
                request.board = Some(of_tiles(tiles));
                request.rules.goal = goal.as_ref().map(of_tiles).map(Goal::Board);
            }
            Cells::Lights { lights, states } => {
                let cell = |light: &Option<u8>| light.map_or(Cell::Gap, |s| Cell::Number(s.into()));
                request.board = Some(board(lights.iter().map(cell).collect()));
                request.rules.states = (*states > 2).then_some((*states).into());
            }
        }
        request
    }
}
