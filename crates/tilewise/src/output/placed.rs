//! A new board as JSON.

use serde::Serialize;

use crate::generate::Place;
use crate::input::Request;
use crate::puzzle::Puzzle;

/// A board's request, after its `id` and `par` if it is a level of a pack.
#[derive(Debug, Serialize)]
pub struct Placed {
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(flatten)]
    request: Request,
}

impl Placed {
    /// Takes what [`Generator::place`](crate::generate::Generator::place) says of the board.
    pub fn new(board: &Puzzle, place: Option<Place>) -> Self {
        Self { place, request: board.into() }
    }
}
