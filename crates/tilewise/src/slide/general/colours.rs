//! A board as its goal sees it: alike tiles have one colour, and so have all that it never names.

use std::collections::HashMap;

use crate::base::Size;
use crate::slide::tiles::{ANY, WALL};
use crate::slide::{Metric, Puzzle};

/// The pieces of one colour, and the cells where the goal wants one. Both are in reading order.
#[derive(Default)]
pub(super) struct Colour {
    /// The code of its tiles.
    pub(super) tile: u32,
    pub(super) cells: Vec<usize>,
    pub(super) homes: Vec<usize>,
}

impl Colour {
    /// The pieces that the goal has no home for.
    pub(super) fn surplus(&self) -> usize {
        self.cells.len() - self.homes.len()
    }
}

pub(super) struct Colours {
    pub(super) size: Size,
    pub(super) metric: Metric,
    /// The blanks, and then the tiles that the goal names, by their first homes.
    pub(super) all: Vec<Colour>,
    /// The other tiles, and the cells that the goal leaves open.
    pub(super) free: Colour,
    pub(super) goal: Vec<u32>,
}

impl Colours {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (goal, mut free) = (puzzle.goal_tiles(), Colour::default());
        let (mut all, mut places) = (vec![Colour::default()], HashMap::from([(0, 0)]));
        for (cell, &tile) in goal.iter().enumerate().filter(|&(_, &tile)| tile != WALL) {
            if tile == ANY {
                free.homes.push(cell);
                continue;
            }
            let place = *places.entry(tile).or_insert(all.len());
            all.extend((place == all.len()).then(|| Colour { tile, ..Colour::default() }));
            all[place].homes.push(cell);
        }
        for (cell, tile) in puzzle.tiles().iter().enumerate().filter(|&(_, &tile)| tile != WALL) {
            places.get(tile).map_or(&mut free, |&place| &mut all[place]).cells.push(cell);
        }
        Self { size: puzzle.size(), metric: puzzle.metric(), all, free, goal }
    }

    pub(super) fn blanks(&self) -> usize {
        self.all[0].cells.len()
    }

    pub(super) fn is_wanted(&self, cell: usize) -> bool {
        self.goal[cell] != ANY
    }

    /// Whether the goal leaves so much open that solving the whole board would be a waste.
    pub(super) fn is_mostly_open(&self) -> bool {
        self.free.homes.len() > 2 && 3 * self.free.homes.len() > self.size.cells()
    }

    /// The ways to give every piece a home of its own. It may be infinite.
    pub(super) fn labellings(&self) -> f64 {
        let named = self.all.iter().flat_map(|colour| colour.surplus() + 1..=colour.cells.len());
        named.chain(1..=self.free.homes.len()).map(|choices| choices as f64).product()
    }

    /// Whether at most one labelling has the right parity.
    pub(super) fn has_one_labelling(&self) -> bool {
        let labellings = self.labellings();
        labellings == 1.0 || labellings == 2.0 && self.all[0].surplus() == 0
    }

    /// What every solution's length is modulo 2, if the goal places all blanks: each single move
    /// takes one of them to the other colour of a chessboard.
    pub(super) fn parity(&self) -> Option<u64> {
        let Colour { cells, homes, .. } = &self.all[0];
        let sum: usize = cells.iter().chain(homes).map(|&cell| self.size.distance(cell, 0)).sum();
        (self.metric == Metric::Single && cells.len() == homes.len()).then_some(sum as u64 % 2)
    }

    /// A bound for a board of any size. Along each axis, alike tiles need the fewest steps if they
    /// keep their order. Of a colour with a surplus, one tile must come to each home that lacks it.
    pub(super) fn lower_bound(&self) -> u64 {
        let (mut steps, mut lacking) = ([0; 2], 0);
        for colour in &self.all[1..] {
            if colour.surplus() > 0 {
                let is_empty = |home: &&usize| colour.cells.binary_search(home).is_err();
                lacking += colour.homes.iter().filter(is_empty).count();
                continue;
            }
            for (axis, steps) in steps.iter_mut().enumerate() {
                let sorted = |cells: &[usize]| {
                    let place = |&cell| <[usize; 2]>::from(self.size.locate(cell))[axis];
                    let mut places = Vec::from_iter(cells.iter().map(place));
                    places.sort_unstable();
                    places.into_iter()
                };
                let pairs = sorted(&colour.cells).zip(sorted(&colour.homes));
                *steps += pairs.map(|(from, to)| from.abs_diff(to)).sum::<usize>();
            }
        }
        let runs = |steps: usize, side: usize| steps.div_ceil(side.max(2) - 1);
        let bound = match self.metric {
            Metric::Single => steps[0] + steps[1] + lacking,
            Metric::Multi => runs(steps[0], self.size.rows) + runs(steps[1], self.size.columns),
        };
        (bound as u64).max(1)
    }
}
