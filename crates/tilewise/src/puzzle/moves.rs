//! One move of either family, as a player makes it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Result, limits};
use crate::puzzle::{Puzzle, Solution};
use crate::slide;
use crate::slide::{Direction, Step};

/// A press, or a push of a tile. In JSON it is `[row, column]`, the tile's number, or for a push
/// [from a cell](Move::from_cell), `{"cell": [row, column], "move": "U"}`.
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
    FromCell {
        cell: (usize, usize),
        #[serde(rename = "move")]
        way: Letter,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Letter {
    U,
    D,
    L,
    R,
}

/// No tile has this bit. Below it are a direction, a row and a column.
const FROM_CELL: u32 = 1 << 31;
const PLACE_BITS: u32 = limits::GENERAL_SLIDE_SIDE.ilog2();

impl Move {
    /// The push of the tile in a cell, for boards on which a number does not tell a move: those with
    /// named or alike tiles, or several blanks. It is a [`Tile`](Self::Tile) with a number that no
    /// tile has.
    pub fn from_cell(row: usize, column: usize, direction: Direction) -> Self {
        if (row | column) >> PLACE_BITS != 0 {
            return Self::Tile(slide::Puzzle::WALL);
        }
        let place = (row as u32) << PLACE_BITS | column as u32;
        Self::Tile(FROM_CELL | (direction as u32) << (2 * PLACE_BITS) | place)
    }

    /// The row, the column and the direction of a push [from a cell](Self::from_cell).
    pub fn cell(self) -> Option<(usize, usize, Direction)> {
        let Self::Tile(code @ FROM_CELL..) = self else { return None };
        let field = |nth: u32| (code >> (nth * PLACE_BITS)) as usize % (1 << PLACE_BITS);
        Some((field(1), field(0), Direction::ALL[field(2) % 4]))
    }

    /// Names the `step` of `tile` in the way that suits the board.
    pub(crate) fn of_step(puzzle: &slide::Puzzle, step: Step, tile: u32) -> Self {
        if !puzzle.needs_cells() && puzzle.names().is_empty() {
            return Self::Tile(tile);
        }
        let (row, column) = puzzle.size().locate(step.from as usize);
        Self::from_cell(row, column, step.way)
    }
}

impl From<Json> for Move {
    fn from(json: Json) -> Self {
        match json {
            Json::Tile(tile) => Self::Tile(tile),
            Json::Press(row, column) => Self::Press { row, column },
            Json::FromCell { cell: (row, column), way } => {
                Self::from_cell(row, column, Direction::ALL[way as usize])
            }
        }
    }
}

impl From<Move> for Json {
    fn from(step: Move) -> Self {
        match step {
            _ if let Some((row, column, way)) = step.cell() => {
                let way = [Letter::U, Letter::D, Letter::L, Letter::R][way as usize];
                Self::FromCell { cell: (row, column), way }
            }
            Move::Tile(tile) => Self::Tile(tile),
            Move::Press { row, column } => Self::Press(row, column),
        }
    }
}

/// Prints for people, so rows and columns count from 1.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            _ if let Some((row, column, way)) = self.cell() => {
                write!(f, "the tile at row {}, column {}, {}", row + 1, column + 1, way.word())
            }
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

    /// Every move that can be made and counts as one, in the reading order of its button or tile.
    pub fn legal_moves(&self) -> Vec<Move> {
        let board = match self {
            Self::Flip(lights) => {
                let size = lights.press_size();
                let places = (0..size.cells()).filter(|&place| lights.has_button(place));
                let places = places.map(|place| size.locate(place));
                return places.map(|(row, column)| Move::Press { row, column }).collect();
            }
            Self::Slide(board) => board,
        };
        let mut steps = Vec::from_iter(board.steps());
        if board.metric() == slide::Metric::Multi {
            let runs = board.steps().flat_map(|first| board.run_behind(first));
            steps.extend(runs.filter(|&(_, tiles)| tiles > 1).map(|(step, _)| step));
        }
        steps.sort_by_key(|step| (step.from, step.way));
        let name = |step: Step| Move::of_step(board, step, board.tiles()[step.from as usize]);
        steps.into_iter().map(name).collect()
    }

    /// The tile of a move [from a cell](Move::from_cell), if that alone tells the move.
    #[doc(hidden)]
    pub fn telling_tile(&self, step: Move) -> Option<u32> {
        let (Self::Slide(board), Some((row, column, _))) = (self, step.cell()) else { return None };
        (!board.needs_cells()).then(|| board.tiles()[row * board.size().columns + column])
    }

    /// The moves that a tap on a cell can mean: its press, or each push of its tile. A tile has
    /// more than one only beside several blanks. Free buttons are no cells.
    pub fn moves_at(&self, row: usize, column: usize) -> Vec<Move> {
        let size = self.size();
        let cell = (row < size.rows && column < size.columns).then(|| row * size.columns + column);
        match (self, cell) {
            (Self::Flip(lights), Some(_)) if lights.buttons().is_none() => Vec::from_iter(
                (!lights.is_hole(row, column)).then_some(Move::Press { row, column }),
            ),
            (Self::Slide(tiles), Some(cell)) => {
                let steps = match tiles.has_several_blanks() {
                    true => tiles.steps().filter(|step| step.from as usize == cell).collect(),
                    false => Vec::from_iter(
                        tiles.run_from(cell).and_then(|(way, _)| Step::out_of(size, cell, way)),
                    ),
                };
                steps
                    .into_iter()
                    .map(|step| Move::of_step(tiles, step, tiles.tiles()[cell]))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The moves in which one tile goes this way: at most one, unless there are several blanks.
    pub fn moves_towards(&self, direction: Direction) -> Vec<Move> {
        let Self::Slide(board) = self else { return Vec::new() };
        let name = |step: Step| Move::of_step(board, step, board.tiles()[step.from as usize]);
        board.steps().filter(|step| step.way == direction).map(name).collect()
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
                let (steps, puzzle) = (solution.steps(puzzle), puzzle.clone());
                Box::new(steps.map(move |(step, tile)| Move::of_step(&puzzle, step, tile)))
            }
            (Self::Slide(_), Puzzle::Flip(_)) => Box::new(std::iter::empty()),
        }
    }

    /// The hint for the puzzle that this solves: its first move, unless it is solved already.
    /// Where a run counts as one move, this is the tile that pushes the whole run.
    pub fn next_move(&self, puzzle: &Puzzle) -> Option<Move> {
        match (self, puzzle) {
            (Self::Slide(solution), Puzzle::Slide(puzzle)) if !puzzle.has_several_blanks() => {
                name_moves(puzzle, solution.moves()).next()
            }
            _ => self.moves(puzzle).next(),
        }
    }
}

/// Legal `directions` of one blank as the moves that the puzzle's metric counts: tiles, or whole runs.
pub(crate) fn name_moves(
    puzzle: &slide::Puzzle,
    directions: &[Direction],
) -> impl Iterator<Item = Move> {
    let steps = Step::of_blank(puzzle.size(), puzzle.blank(), directions);
    let mut steps = steps.zip(puzzle.tiles_moved(directions));
    let runs = counted_moves(directions, puzzle.metric());
    let pushed = runs.map_while(move |run| steps.nth(run.len() - 1));
    pushed.map(|(step, tile)| Move::of_step(puzzle, step, tile))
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
    if !puzzle.is_ordinary() || tile >= FROM_CELL {
        return general_push(puzzle, tile).map(|(step, tiles)| (step.way, tiles));
    } else if tile == 0 || tile as usize >= size.cells() {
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

/// The step of the tile that is pushed, and how many tiles go with it, on any board.
pub(crate) fn general_push(puzzle: &slide::Puzzle, tile: u32) -> Result<(Step, usize)> {
    let (size, named) = (puzzle.size(), Move::Tile(tile).cell());
    let is_meant = |step: &Step| match named {
        Some((row, column, way)) => {
            (size.locate(step.from as usize), step.way) == ((row, column), way)
        }
        None => puzzle.tiles()[step.from as usize] == tile,
    };
    let mut near = puzzle.steps().filter(is_meant);
    let far = || {
        let steps = puzzle.steps().filter(|_| !puzzle.has_several_blanks());
        steps.flat_map(|first| puzzle.run_behind(first)).find(|(step, _)| is_meant(step))
    };
    let cause = match (near.next(), near.next(), named) {
        (Some(step), None, _) => return Ok((step, 1)),
        (None, ..) if let Some(run) = far() => return Ok(run),
        (.., Some((row, column, way))) => {
            format!("no tile at row {}, column {} can go {}", row + 1, column + 1, way.word())
        }
        (Some(_), ..) => format!("tile {} can move in several ways: say which", puzzle.label(tile)),
        (None, ..) => format!("no tile {} has a way to a blank", puzzle.label(tile)),
    };
    Err(Error::of(ErrorKind::IllegalMove, cause))
}

fn push(puzzle: &mut slide::Puzzle, tile: u32) -> Result<()> {
    if puzzle.has_several_blanks() {
        return general_push(puzzle, tile).map(|(step, _)| _ = puzzle.make(step));
    }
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
