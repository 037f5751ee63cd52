//! One move of either family, as a player makes it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Result};
use crate::puzzle::{Puzzle, Solution};
use crate::slide;
use crate::slide::Direction;

/// A press, or a push of a tile. In JSON it is `[row, column]`, or the tile's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
pub enum Move {
    /// Pushes this tile towards the blank, along with any tiles between the two.
    Tile(u32),
    /// Presses a button. Free buttons stand in one row.
    Press {
        /// Counted from 0.
        row: usize,
        /// Counted from 0.
        column: usize,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Json {
    Tile(u32),
    Press(usize, usize),
}

impl From<Json> for Move {
    fn from(json: Json) -> Self {
        match json {
            Json::Tile(tile) => Self::Tile(tile),
            Json::Press(row, column) => Self::Press { row, column },
        }
    }
}

impl From<Move> for Json {
    fn from(step: Move) -> Self {
        match step {
            Move::Tile(tile) => Self::Tile(tile),
            Move::Press { row, column } => Self::Press(row, column),
        }
    }
}

/// Prints for people, so rows and columns count from 1.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tile(tile) => write!(f, "tile {tile}"),
            Self::Press { row, column } => {
                write!(f, "row {}, column {}", row.saturating_add(1), column.saturating_add(1))
            }
        }
    }
}

impl Puzzle {
    /// Makes a move, or says why it is illegal and changes nothing.
    pub fn play(&mut self, step: Move) -> Result<()> {
        match (self, step) {
            (Self::Flip(puzzle), Move::Press { row, column }) => puzzle.press(row, column),
            (Self::Slide(puzzle), Move::Tile(tile)) => push(puzzle, tile),
            (Self::Flip(_), _) => {
                Err(Error::of(ErrorKind::IllegalMove, "a flip board has no tiles"))
            }
            (Self::Slide(_), _) => {
                Err(Error::of(ErrorKind::IllegalMove, "a slide board has no buttons"))
            }
        }
    }
}

impl Solution {
    /// The presses in reading order, or the tiles one at a time, for the puzzle that this solves.
    pub fn moves<'a>(&'a self, puzzle: &Puzzle) -> Box<dyn Iterator<Item = Move> + 'a> {
        match (self, puzzle) {
            (Self::Flip(solution), _) => {
                let presses = solution.presses();
                Box::new(presses.values().enumerate().flat_map(|(cell, times)| {
                    let (row, column) = presses.size().locate(cell);
                    std::iter::repeat_n(Move::Press { row, column }, times.into())
                }))
            }
            (Self::Slide(solution), Puzzle::Slide(puzzle)) => {
                Box::new(puzzle.tiles_moved(solution.moves()).map(Move::Tile))
            }
            (Self::Slide(_), Puzzle::Flip(_)) => Box::new(std::iter::empty()),
        }
    }

    /// The hint for the puzzle that this solves: its first move, unless it is solved already.
    /// Where a run counts as one move, this is the tile that pushes the whole run.
    pub fn next_move(&self, puzzle: &Puzzle) -> Option<Move> {
        match (self, puzzle) {
            (Self::Slide(solution), Puzzle::Slide(puzzle)) => {
                name_moves(puzzle, solution.moves()).next()
            }
            _ => self.moves(puzzle).next(),
        }
    }
}

/// Legal `directions` as the moves that the puzzle's metric counts: tiles, or whole runs.
pub(crate) fn name_moves(
    puzzle: &slide::Puzzle,
    directions: &[Direction],
) -> impl Iterator<Item = Move> {
    let mut tiles = puzzle.tiles_moved(directions);
    let runs = counted_moves(directions, puzzle.metric());
    runs.map_while(move |run| tiles.nth(run.len() - 1)).map(Move::Tile)
}

/// Cuts `directions` into the pieces that `metric` counts.
pub(crate) fn counted_moves(
    directions: &[Direction],
    metric: slide::Metric,
) -> impl Iterator<Item = &[Direction]> {
    directions.chunk_by(move |a, b| metric == slide::Metric::Multi && a == b)
}

/// The direction and the number of tiles that a push of `tile` would move.
pub(crate) fn run_of(puzzle: &slide::Puzzle, tile: u32) -> Result<(Direction, usize)> {
    let size = puzzle.size();
    if tile == 0 || tile as usize >= size.cells() {
        return Err(Error::of(
            ErrorKind::IllegalMove,
            format!("there is no tile {tile} on a {size} board"),
        ));
    }
    if let Some(direction) = puzzle.direction_of(tile) {
        return Ok((direction, 1));
    }
    // Outwards from the blank, so that a push costs its own length and not the board's side.
    let mut cells = [Some(puzzle.blank()); 4];
    let mut outwards =
        (0..size.rows.max(size.columns)).flat_map(|_| Direction::ALL).filter_map(|way| {
            cells[way as usize] = way.source(size, cells[way as usize]?);
            cells[way as usize]
        });
    outwards
        .find(|&cell| puzzle.tiles()[cell] == tile)
        .and_then(|cell| puzzle.run_from(cell))
        .ok_or_else(|| {
            Error::of(
                ErrorKind::IllegalMove,
                format!("tile {tile} is not in the blank's row or column"),
            )
        })
}

fn push(puzzle: &mut slide::Puzzle, tile: u32) -> Result<()> {
    let (direction, tiles) = run_of(puzzle, tile)?;
    for _ in 0..tiles {
        puzzle.slide(direction);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;
    use crate::puzzle::Solver;
    use crate::run::Effort;

    fn two_left() -> slide::Puzzle {
        slide::Puzzle::new(Size::new(2, 3), vec![1, 2, 3, 0, 4, 5]).unwrap()
    }

    #[test]
    fn json_has_a_tile_or_a_pair() {
        let moves = [Move::Tile(7), Move::Press { row: 0, column: 2 }];
        assert_eq!(serde_json::to_string(&moves).unwrap(), "[7,[0,2]]");
        assert_eq!(serde_json::from_str::<[Move; 2]>("[7,[0,2]]").unwrap(), moves);
    }

    #[test]
    fn a_push_moves_the_whole_run_or_nothing() {
        let mut puzzle = Puzzle::from(two_left());
        for illegal in [0, 2, 6] {
            assert!(puzzle.play(Move::Tile(illegal)).is_err());
        }
        puzzle.play(Move::Tile(5)).unwrap();
        assert!(puzzle.is_solved());
    }

    #[test]
    fn the_hint_is_one_move_of_the_metric() {
        for (metric, tile) in [(slide::Metric::Single, 4), (slide::Metric::Multi, 5)] {
            let puzzle = two_left().with_metric(metric).into();
            let outcome = Solver::new().solve(&puzzle, &Effort::default()).outcome;
            assert_eq!(outcome.solution().unwrap().next_move(&puzzle), Some(Move::Tile(tile)));
        }
    }
}
