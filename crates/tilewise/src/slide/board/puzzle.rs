//! A checked slide board, and the rule by which its tiles move.

use std::sync::Arc;

use super::codes::{self, ANY, WALL};
use super::position::Position;
use super::tiles::{General, check_tiles, in_goal, misplaced_tile};
use super::{Direction, Goal, Metric, Step};
use crate::base::{Error, ErrorKind, Result, SharedSort, Size, limits};

/// A slide board with its goal and its metric. It may be unsolvable.
///
/// An *ordinary* board has the tiles from 1 up, one blank, and a goal that places them all. A
/// [`Request`](crate::Request) makes the others too, with named or alike tiles, several blanks,
/// walls, or `?` in the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: Size,
    tiles: Vec<u32>,
    blank: usize,
    /// The cells of all blanks in rising order, if there are several.
    blanks: Vec<u32>,
    goal: Goal,
    metric: Metric,
    general: Option<Arc<General>>,
}

impl Puzzle {
    /// Stands for a wall among the [`tiles`](Self::tiles), and in a goal.
    pub const WALL: u32 = WALL;
    /// Stands for any tile or blank in a goal.
    pub const ANY: u32 = ANY;

    /// Takes the tiles in reading order, 0 for the blank; each number must appear once.
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self> {
        let blank = check_tiles(size, &tiles)?;
        let (blanks, goal, metric, general) = Default::default();
        Ok(Self { size, tiles, blank, blanks, goal, metric, general })
    }

    /// Any board with its goal. Codes from `FIRST_NAME` on stand for `names`, which are sorted.
    pub(crate) fn arranged(
        size: Size,
        tiles: Vec<u32>,
        names: Vec<String>,
        mut goal: Goal,
    ) -> Result<Self> {
        let is_whole = match &goal {
            Goal::Board(goal) => goal.len() == tiles.len() && misplaced_tile(goal).is_none(),
            named => Goal::USUAL.contains(named),
        };
        if is_whole && misplaced_tile(&tiles).is_none() {
            return Ok(Self { goal, ..Self::new(size, tiles)? });
        }
        let general = Some(Arc::new(General::new(size, &tiles, names, &mut goal)?));
        let blanks = Vec::from_iter((0..tiles.len() as u32).filter(|&at| tiles[at as usize] == 0));
        let (blank, metric) = (blanks[0] as usize, Metric::default());
        let blanks = if blanks.len() > 1 { blanks } else { Vec::new() };
        Ok(Self { size, tiles, blank, blanks, goal, metric, general })
    }

    /// The board that is already at `goal`.
    pub fn solved(size: Size, goal: Goal) -> Result<Self> {
        size.check(limits::SLIDE_CELLS)?;
        let tiles = if goal.is_partial() { Goal::BlankLast.tiles(size) } else { goal.tiles(size) };
        Self::new(size, tiles).map_err(in_goal)?.with_goal(goal)
    }

    /// Sets the goal, which is [`Goal::BlankLast`] at first.
    pub fn with_goal(mut self, goal: Goal) -> Result<Self> {
        let is_open = matches!(&goal, Goal::Board(tiles) if tiles.contains(&ANY));
        if self.general.is_some() || goal.is_partial() || is_open {
            let (names, metric) = (self.names().to_vec(), self.metric);
            return Ok(Self::arranged(self.size, self.tiles, names, goal)?.with_metric(metric));
        }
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
        if self.general.is_some() {
            let (names, goal) = (self.names().to_vec(), self.goal.clone());
            return Ok(Self::arranged(self.size, tiles, names, goal)?.with_metric(self.metric));
        }
        Ok(Self { goal: self.goal.clone(), metric: self.metric, ..Self::new(self.size, tiles)? })
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order, 0 for a blank. A [wall](Self::WALL) and a named tile have large
    /// numbers, which [`label`](Self::label) spells.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// One of the [`tiles`](Self::tiles) or of the goal's, as it is typed: `7`, `A`, `0`, `#` or `?`.
    pub fn label(&self, tile: u32) -> String {
        codes::label(tile, self.names())
    }

    pub(crate) fn names(&self) -> &[String] {
        self.general.as_ref().map_or(&[], |general| &general.names)
    }

    /// Whether it has the tiles from 1 up, one blank, no walls, and a goal that places every tile.
    pub fn is_ordinary(&self) -> bool {
        self.general.is_none()
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.general.as_ref().is_some_and(|general| general.has_walls)
    }

    /// Whether there is more than one blank.
    pub fn has_several_blanks(&self) -> bool {
        !self.blanks.is_empty()
    }

    /// Whether tiles are alike or blanks are several, so that a tile's name does not tell a move.
    pub(crate) fn needs_cells(&self) -> bool {
        self.has_several_blanks() || self.has_alike_tiles()
    }

    pub(crate) fn has_alike_tiles(&self) -> bool {
        self.general.as_ref().is_some_and(|general| general.has_alike)
    }

    /// Refuses the multi-tile metric on a board with several blanks.
    pub(crate) fn check_metric(&self) -> Result<()> {
        if self.metric == Metric::Multi && self.has_several_blanks() {
            return Err(Error::of(
                ErrorKind::Setting,
                "the multi-tile metric needs a single blank",
            ));
        }
        Ok(())
    }

    /// The cell of the blank, or of the first one, numbered row by row.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The arrangement to reach.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The tiles of the goal, in reading order, with [`ANY`](Self::ANY) where it is left open.
    pub fn goal_tiles(&self) -> Vec<u32> {
        match self.general {
            None => self.goal.tiles(self.size),
            Some(_) => self.goal.among_walls(self.size, |cell| self.tiles[cell] == WALL),
        }
    }

    /// The tiles of one board that is at the goal. Those that it leaves free stand in order.
    pub(crate) fn solved_tiles(&self) -> Vec<u32> {
        let mut tiles = self.goal_tiles();
        if !self.is_ordinary() {
            let sorted = |tiles: &[u32]| {
                let mut tiles = tiles.to_vec();
                tiles.shared_sort_by_key(|tile| tile.wrapping_sub(1));
                tiles.into_iter()
            };
            let mut placed = sorted(&tiles).filter(|&tile| tile != ANY).peekable();
            let mut free = sorted(&self.tiles).filter(|tile| placed.next_if_eq(tile).is_none());
            for tile in tiles.iter_mut().filter(|tile| **tile == ANY) {
                *tile = free.next().unwrap_or_default();
            }
        }
        tiles
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether the board is at its goal.
    pub fn is_solved(&self) -> bool {
        let goal = self.goal_tiles();
        let fits = |(&tile, &wanted)| wanted == tile || wanted == ANY;
        self.tiles == goal || self.general.is_some() && self.tiles.iter().zip(&goal).all(fits)
    }

    /// Moves one tile and returns it, or changes nothing if no tile can go that way. With several
    /// blanks it is the first tile that can.
    pub fn slide(&mut self, direction: Direction) -> Option<u32> {
        if self.general.is_some() {
            return self.make(self.step(direction)?);
        }
        let from = direction.source(self.size, self.blank)?;
        let tile = self.tiles[from];
        self.tiles.swap(self.blank, from);
        self.blank = from;
        Some(tile)
    }

    /// The step that [`slide`](Self::slide) would make.
    pub(crate) fn step(&self, way: Direction) -> Option<Step> {
        self.blank_cells().find_map(|blank| self.step_into(blank, way))
    }

    fn blank_cells(&self) -> impl Iterator<Item = usize> {
        let later = self.blanks.iter().skip(1).map(|&cell| cell as usize);
        std::iter::once(self.blank).chain(later)
    }

    fn step_into(&self, blank: usize, way: Direction) -> Option<Step> {
        let from =
            way.source(self.size, blank).filter(|&at| !matches!(self.tiles[at], 0 | WALL))?;
        Some(Step::new(from, blank, way))
    }

    /// Every step that can be made.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        let into = move |blank| Direction::ALL.map(|way| self.step_into(blank, way));
        self.blank_cells().flat_map(into).flatten()
    }

    /// A step, and that of each tile that could be pushed along behind it, each with how many go.
    pub(crate) fn run_behind(&self, first: Step) -> impl Iterator<Item = (Step, usize)> {
        std::iter::successors(Some(first), |step| self.step_into(step.from as usize, step.way))
            .zip(1..)
    }

    /// Makes a step and returns its tile, or changes nothing if the step is illegal.
    pub(crate) fn make(&mut self, step: Step) -> Option<u32> {
        let (from, to) = (step.from as usize, step.to as usize);
        if self.tiles.get(to) != Some(&0) || self.step_into(to, step.way) != Some(step) {
            return None;
        }
        self.tiles.swap(from, to);
        self.blank = from;
        if let Ok(at) = self.blanks.binary_search(&step.to) {
            self.blanks.remove(at);
            self.blanks.insert(self.blanks.partition_point(|&cell| cell < step.from), step.from);
            self.blank = self.blanks[0] as usize;
        }
        Some(self.tiles[to])
    }

    /// The direction and the number of moves that push the tile in `cell`, and those before it,
    /// towards the blank; nothing if it is not in the blank's row or column, or a wall is in the way.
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
        let count = self.size.distance(cell, self.blank);
        let run = std::iter::successors(Some(self.blank), |&at| direction.source(self.size, at));
        let is_tile = |at: usize| !matches!(self.tiles[at], 0 | WALL);
        (self.is_ordinary() || run.skip(1).take(count).all(is_tile)).then_some((direction, count))
    }

    /// The way that `tile` would go, if it is beside the blank.
    pub fn direction_of(&self, tile: u32) -> Option<Direction> {
        self.steps().find(|step| self.tiles[step.from as usize] == tile).map(|step| step.way)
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
    /// The puzzle must be ordinary.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut home_of = vec![0; puzzle.tiles().len()];
        for (cell, tile) in puzzle.goal_tiles().into_iter().enumerate() {
            home_of[tile as usize] = cell as u32;
        }
        let homes = puzzle.tiles().iter().map(|&tile| home_of[tile as usize]).collect();
        Self { size: puzzle.size(), homes, blank: puzzle.blank() }
    }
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
