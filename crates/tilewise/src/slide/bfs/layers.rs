//! All boards of a small puzzle, by their distance from the goal.
//!
//! A single move changes the blank's colour on a chessboard, so the boards themselves make a
//! bipartite graph. A multi-tile move is two steps of another: from a board to all those that
//! differ from it by a slide along one line, taken as one vertex, and on to any of them.

use super::{BreadthFirst, Link, Space};
use crate::base::Size;
use crate::run::budget::Budget;
use crate::run::{Stage, Unknown};
use crate::slide::{Direction, Metric, Puzzle};
use crate::tables::Words;

/// With 14 cells, one bit a board would take over ten gigabytes.
pub(crate) const MOST_CELLS: usize = 12;

/// Room for a space's edges and shuffles, and for the scratch of each thread.
const SPACE_BYTES: u64 = 1 << 20;

/// The boards that can reach the goal of a puzzle of up to [`MOST_CELLS`] cells.
pub(crate) struct Layers {
    size: Size,
    metric: Metric,
    home: usize,
    /// The goal's tiles in reading order, without the blank.
    tiles: Vec<u32>,
}

impl Layers {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut tiles = puzzle.goal_tiles();
        assert!(tiles.len() <= MOST_CELLS, "too many boards to list");
        let home = tiles.iter().position(|&tile| tile == 0).unwrap_or_default();
        tiles.remove(home);
        Self { size: puzzle.size(), metric: puzzle.metric(), home, tiles }
    }

    /// The number of boards at each distance, up to the greatest.
    pub(crate) fn counts(&self, budget: &Budget) -> Result<Vec<u64>, Unknown> {
        if self.size.is_line() {
            let counts = (0..).map(|distance| self.cells_along_line(distance).count() as u64);
            return Ok(counts.take_while(|&count| count > 0).collect());
        }
        self.search(1, budget, |_, search| {
            let mut counts = vec![1];
            for step in 1.. {
                let new = search.step(None, budget)?;
                if new == 0 {
                    break;
                }
                if step % self.steps_per_move() == 0 {
                    counts.push(new);
                }
                budget.report(Stage::Counting, Some(search.progress()));
            }
            Some(counts)
        })
    }

    /// Every board whose shortest solution has `distance` moves: its tiles in reading order, 0 for
    /// the blank. The list is the caller's memory, which [`counts`](Self::counts) can foretell.
    pub(crate) fn boards(&self, distance: u64, budget: &Budget) -> Result<Vec<Vec<u32>>, Unknown> {
        let with_blank = |mut tiles: Vec<u32>, cell| {
            tiles.insert(cell, 0);
            tiles
        };
        if self.size.is_line() || distance == 0 {
            let cells = self.cells_along_line(distance);
            return Ok(cells.map(|cell| with_blank(self.tiles.clone(), cell)).collect());
        }
        let steps = distance.saturating_mul(self.steps_per_move());
        self.search(2, budget, |space, search| {
            for _ in 1..steps {
                if search.step(None, budget)? == 0 {
                    return Some(Vec::new());
                }
            }
            let mut layer = Words::zeroed(space.set_len())?;
            search.step(Some(&mut layer), budget)?;
            let side = (steps % 2) as usize;
            let (cells, colours) = (self.cells(side), Space::distinct_colours(self.tiles.len()));
            let tile = |colour| self.tiles[colours.iter().take_while(|&&c| c != colour).count()];
            let board = |(place, order): (usize, Vec<u8>)| {
                with_blank(order.into_iter().map(tile).collect(), cells[place])
            };
            Some(space.members(side, &layer).map(board).collect())
        })
    }

    /// Gives `work` a search from the goal, with memory booked for `sets` sets of all vertices.
    fn search<T>(
        &self,
        sets: u64,
        budget: &Budget,
        work: impl FnOnce(&Space, &mut BreadthFirst) -> Option<T>,
    ) -> Result<T, Unknown> {
        let (colours, links) = (Space::distinct_colours(self.tiles.len()), self.links());
        let bytes = sets * 8 * Space::set_len_of(&colours, &links) + SPACE_BYTES;
        let _memory = budget.require(bytes, "counting the boards at each distance")?;
        let space = Space::new(self.size, &colours, &links);
        let goal = space.vertex(self.place(0, self.home), &colours);
        BreadthFirst::new(&space, goal).and_then(|mut search| work(&space, &mut search)).ok_or_else(
            || {
                if budget.expired() {
                    Unknown::new("stopped before the boards at each distance were counted")
                } else {
                    Unknown::new("the system has too little memory to count the boards")
                }
            },
        )
    }

    fn links(&self) -> Vec<Link> {
        let size = self.size;
        let links_of = |(place, cell): (usize, usize)| match self.metric {
            Metric::Single => (Direction::ALL.iter())
                .filter_map(|direction| direction.source(size, cell))
                .map(|next| Link { places: [place, self.place(1, next)], cells: [cell, next] })
                .collect(),
            Metric::Multi => {
                let (row, column) = size.locate(cell);
                let to_row = Link { places: [place, row], cells: [cell, cell] };
                vec![to_row, Link::to_column(size, cell, [place, size.rows + column])]
            }
        };
        self.cells(0).into_iter().enumerate().flat_map(links_of).collect()
    }

    /// The blank's cell at each place of a side that holds boards.
    fn cells(&self, side: usize) -> Vec<usize> {
        let on_side = |&cell: &usize| self.size.distance(cell, self.home) % 2 == side;
        (0..self.size.cells())
            .filter(|cell| self.metric == Metric::Multi || on_side(cell))
            .collect()
    }

    fn place(&self, side: usize, cell: usize) -> usize {
        self.cells(side).partition_point(|&other| other < cell)
    }

    fn steps_per_move(&self) -> u64 {
        if self.metric == Metric::Multi { 2 } else { 1 }
    }

    /// Where the blank is after `distance` moves, if the board is a single line.
    fn cells_along_line(&self, distance: u64) -> impl Iterator<Item = usize> {
        let most_moves = if self.metric == Metric::Multi { 1 } else { usize::MAX };
        let moves = move |cell: usize| cell.abs_diff(self.home).min(most_moves) as u64;
        (0..self.size.cells()).filter(move |&cell| moves(cell) == distance)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::run::Effort;
    use crate::slide::Goal;

    /// A solved puzzle whose blank belongs in `home`.
    pub(crate) fn solved(size: Size, home: usize, metric: Metric) -> Puzzle {
        let mut tiles: Vec<u32> = (1..size.cells() as u32).rev().collect();
        tiles.insert(home, 0);
        Puzzle::solved(size, Goal::Board(tiles)).unwrap().with_metric(metric)
    }

    /// The boards at each distance from a solved puzzle, by plain breadth-first search.
    pub(crate) fn plain_layers(goal: &Puzzle) -> impl Iterator<Item = Vec<Vec<u32>>> {
        let longest_run = if goal.metric() == Metric::Multi { usize::MAX } else { 1 };
        let mut seen = HashSet::from([goal.tiles().to_vec()]);
        let mut layer = Vec::new();
        std::iter::once(vec![goal.tiles().to_vec()]).chain(std::iter::repeat(Vec::new())).map_while(
            move |mut next| {
                for tiles in std::mem::take(&mut layer) {
                    let start = Puzzle::new(goal.size(), tiles).unwrap();
                    for direction in Direction::ALL {
                        let mut board = start.clone();
                        let run = std::iter::from_fn(|| {
                            board.slide(direction).map(|_| board.tiles().to_vec())
                        });
                        next.extend(
                            run.take(longest_run).filter(|tiles| seen.insert(tiles.clone())),
                        );
                    }
                }
                layer.clone_from(&next);
                (!next.is_empty()).then_some(next)
            },
        )
    }

    #[test]
    fn layers_match_plain_search_for_many_shapes_and_goals() {
        let shapes = [
            (1, 1, 0),
            (1, 5, 1),
            (4, 1, 3),
            (2, 2, 1),
            (2, 3, 1),
            (3, 2, 5),
            (2, 4, 6),
            (4, 2, 2),
            (3, 3, 4),
        ];
        for (rows, columns, home) in shapes {
            for metric in [Metric::Single, Metric::Multi] {
                let goal = solved(Size::new(rows, columns), home, metric);
                let (layers, mut plain) =
                    (Layers::new(&goal), plain_layers(&goal).collect::<Vec<_>>());
                Budget::alone(&Effort::default().with_optimal(true), |budget| {
                    let counts: Vec<_> = plain.iter().map(|layer| layer.len() as u64).collect();
                    assert_eq!(layers.counts(budget).unwrap(), counts, "{goal:?}");
                    plain.push(Vec::new());
                    for distance in [0, 1, plain.len() / 2, plain.len() - 2, plain.len() - 1] {
                        let mut boards = layers.boards(distance as u64, budget).unwrap();
                        boards.sort();
                        plain[distance].sort();
                        assert_eq!(boards, plain[distance], "{goal:?} at {distance}");
                    }
                });
            }
        }
    }
}
