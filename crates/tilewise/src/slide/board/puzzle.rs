//! A checked slide board, and the rule by which its tiles move.

use super::position::Position;
use super::{Direction, Goal, Metric};
use crate::base::{Error, ErrorKind, Result, Size, limits};

/// A slide board with its goal and its metric. It may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: Size,
    tiles: Vec<u32>,
    blank: usize,
    goal: Goal,
    metric: Metric,
}

impl Puzzle {
    /// Takes the tiles in reading order, 0 for the blank; each number must appear once.
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self> {
        let blank = check_tiles(size, &tiles)?;
        Ok(Self { size, tiles, blank, goal: Goal::default(), metric: Metric::default() })
    }

    /// The board that is already at `goal`.
    pub fn solved(size: Size, goal: Goal) -> Result<Self> {
        size.check(limits::SLIDE_CELLS)?;
        Self::new(size, goal.tiles(size)).map_err(in_goal)?.with_goal(goal)
    }

    /// Sets the goal, which is [`Goal::BlankLast`] at first.
    pub fn with_goal(mut self, goal: Goal) -> Result<Self> {
        if let Goal::Board(tiles) = &goal {
            check_tiles(self.size, tiles).map_err(in_goal)?;
        }
        self.goal = goal;
        Ok(self)
    }

    /// Sets how moves are counted.
    #[must_use]
    pub fn with_metric(mut self, metric: Metric) -> Self {
        self.metric = metric;
        self
    }

    /// Other tiles under the same size, goal and metric.
    pub fn with_tiles(&self, tiles: Vec<u32>) -> Result<Self> {
        Ok(Self { goal: self.goal.clone(), metric: self.metric, ..Self::new(self.size, tiles)? })
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order, 0 for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The blank's cell, numbered row by row.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The arrangement to reach.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The tiles of the goal, in reading order.
    pub fn goal_tiles(&self) -> Vec<u32> {
        self.goal.tiles(self.size)
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether the board is at its goal.
    pub fn is_solved(&self) -> bool {
        self.tiles == self.goal_tiles()
    }

    /// Whether any moves reach the goal.
    pub fn is_solvable(&self) -> bool {
        Position::new(self).is_solvable()
    }

    /// Moves one tile and returns it, or changes nothing if no tile can go that way.
    pub fn slide(&mut self, direction: Direction) -> Option<u32> {
        let from = direction.source(self.size, self.blank)?;
        let tile = self.tiles[from];
        self.tiles.swap(self.blank, from);
        self.blank = from;
        Some(tile)
    }

    /// The direction and the number of moves that push the tile in `cell`, and those before it,
    /// towards the blank; nothing if it is not in the blank's row or column.
    pub fn run_from(&self, cell: usize) -> Option<(Direction, usize)> {
        let ((row, column), blank) = (self.size.locate(cell), self.size.locate(self.blank));
        let direction = match (row == blank.0, column == blank.1) {
            _ if cell >= self.tiles.len() => return None,
            (true, false) if cell > self.blank => Direction::Left,
            (true, false) => Direction::Right,
            (false, true) if cell > self.blank => Direction::Up,
            (false, true) => Direction::Down,
            _ => return None,
        };
        Some((direction, self.size.distance(cell, self.blank)))
    }

    /// The way that `tile` would go, if it is beside the blank.
    pub fn direction_of(&self, tile: u32) -> Option<Direction> {
        let holds_tile = |cell: usize| self.tiles[cell] == tile;
        Direction::ALL
            .into_iter()
            .find(|way| way.source(self.size, self.blank).is_some_and(holds_tile))
    }

    /// The tile that each of `moves` moves, up to the first illegal one.
    pub fn tiles_moved<'a>(&self, moves: &'a [Direction]) -> impl Iterator<Item = u32> + use<'a> {
        let mut board = self.clone();
        moves.iter().map_while(move |&direction| board.slide(direction))
    }

    /// Whether `moves` are legal and end at the goal.
    pub(crate) fn is_solved_by(&self, moves: &[Direction]) -> bool {
        let mut board = self.clone();
        moves.iter().all(|&direction| board.slide(direction).is_some()) && board.is_solved()
    }
}

impl Position {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut home_of = vec![0; puzzle.tiles().len()];
        for (cell, tile) in puzzle.goal_tiles().into_iter().enumerate() {
            home_of[tile as usize] = cell as u32;
        }
        let homes = puzzle.tiles().iter().map(|&tile| home_of[tile as usize]).collect();
        Self { size: puzzle.size(), homes, blank: puzzle.blank() }
    }
}

fn in_goal(error: Error) -> Error {
    error.reworded(|cause| format!("in the goal, {cause}"))
}

/// Returns the blank's cell, if every number from 0 up appears once.
fn check_tiles(size: Size, tiles: &[u32]) -> Result<usize> {
    size.check(limits::SLIDE_CELLS)?;
    if tiles.len() != size.cells() {
        let (cells, given) = (size.cells(), tiles.len());
        let cause = format!("a {size} board has {cells} cells, not {given}");
        return Err(Error::of(ErrorKind::Shape, cause));
    }
    let mut counts = vec![0_u32; tiles.len()];
    for &tile in tiles {
        if let Some(count) = counts.get_mut(tile as usize) {
            *count += 1;
        }
    }
    let Some(missing) = counts.iter().position(|&count| count == 0) else {
        return Ok(tiles.iter().position(|&tile| tile == 0).unwrap_or_default());
    };
    let stray = tiles[misplaced_tile(tiles).unwrap_or_default()];
    let fault = match (stray, counts.get(stray as usize)) {
        (_, None) => format!("{stray} is not a tile of a {size} board"),
        (0, Some(2)) => "there are two blanks".to_owned(),
        (0, Some(count)) => format!("there are {count} blanks"),
        (_, Some(2)) => format!("{stray} appears twice"),
        (_, Some(count)) => format!("{stray} appears {count} times"),
    };
    let missing = if missing == 0 { "the blank".to_owned() } else { missing.to_string() };
    Err(Error::of(ErrorKind::Tiles, format!("{fault}, and {missing} is missing")))
}

/// The first cell whose tile is too large or has been seen before: the place of the error that
/// [`Puzzle::new`] gives.
pub(crate) fn misplaced_tile(tiles: &[u32]) -> Option<usize> {
    let mut seen = vec![false; tiles.len()];
    let mut is_stray =
        |tile: u32| seen.get_mut(tile as usize).is_none_or(|s| std::mem::replace(s, true));
    tiles.iter().position(|&tile| is_stray(tile))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_tiles_are_named() {
        let cause =
            |tiles: [u32; 4]| Puzzle::new(Size::new(2, 2), tiles.into()).unwrap_err().to_string();
        assert_eq!(cause([1, 2, 2, 0]), "2 appears twice, and 3 is missing");
        assert_eq!(cause([1, 0, 2, 0]), "there are two blanks, and 3 is missing");
        assert_eq!(cause([1, 2, 3, 4]), "4 is not a tile of a 2x2 board, and the blank is missing");
    }

    #[test]
    fn nothing_wraps_round_an_edge() {
        let mut puzzle = Puzzle::new(Size::new(2, 2), vec![1, 2, 0, 3]).unwrap();
        assert_eq!(puzzle.slide(Direction::Right), None);
        assert_eq!(puzzle.slide(Direction::Up), None);
        assert_eq!(puzzle.slide(Direction::Left), Some(3));
        assert!(puzzle.is_solved());
    }
}
