//! Distances to the goal's row class, on a board whose tiles are merged into a few colours.
//!
//! Merging loses no path, so such a distance is a lower bound. The graph is bipartite, so a
//! neighbour is exactly one step nearer or farther, and one bit a class tells which: the second
//! lowest bit of its distance.

use super::patterns::{Pattern, links};
use crate::run::Stage;
use crate::run::budget::Budget;
use crate::slide::bfs::{BreadthFirst, Space, Vertex};
use crate::slide::position::Position;
use crate::slide::prove::store::Stored;
use crate::tables::{Words, prefetch};

pub(in crate::slide::prove) struct Table {
    pub(super) pattern: Pattern,
    pub(super) space: Space,
    bits: Words,
    goal: Vertex,
}

impl Stored for Table {
    fn words(&self) -> &[u64] {
        &self.bits
    }
}

impl Table {
    pub(super) fn new(pattern: &Pattern, bits: Words) -> Self {
        let space = Space::new(pattern.size, &pattern.colours, &links(pattern.size));
        let goal = space.vertex(pattern.home_row, &pattern.colours);
        Self { pattern: pattern.clone(), space, bits, goal }
    }

    /// `None` if the budget or the machine's memory runs out.
    pub(super) fn build(pattern: &Pattern, budget: &Budget) -> Option<Self> {
        let mut table = Self::new(pattern, Words::zeroed(pattern.words as usize)?);
        let mut search = BreadthFirst::new(&table.space, table.goal)?;
        for distance in 1.. {
            if search.step((distance & 2 != 0).then_some(&mut table.bits), budget)? == 0 {
                break;
            }
            budget.report(Stage::Building, Some(search.progress()));
        }
        Some(table)
    }

    /// The row class of a position whose blank belongs in the pattern's row.
    pub(super) fn row_class(&self, position: &Position) -> Vertex {
        let blank_home = position.blank_home();
        let colour = |(_, home)| self.pattern.colours[home - usize::from(home > blank_home)];
        let colours: Vec<u8> = position.tiles().map(colour).collect();
        self.space.vertex(position.size.locate(position.blank).0, &colours)
    }

    /// Walks downhill to the goal, and counts the steps.
    pub(super) fn distance(&self, mut side: usize, mut class: Vertex) -> u8 {
        let degrees = [self.pattern.size.columns, self.pattern.size.rows];
        let high_bit = |side, class| Space::contains(&self.bits, self.space.bit(side, class));
        let mut distance = 0;
        while (side, class) != (0, self.goal) {
            // Going down from an even distance changes the second bit, and from an odd one not.
            let nearer = high_bit(side, class) != (side == 0);
            let mut neighbours =
                (0..degrees[side]).map(|link| self.space.follow(side, class, link));
            let next = neighbours.find(|&next| high_bit(1 - side, next) == nearer);
            class = next.expect("a solvable board has a way to the goal");
            (side, distance) = (1 - side, distance + 1);
        }
        distance
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, bit: u64) {
        prefetch(&self.bits, (bit / 64) as usize);
    }

    /// The distance of the class at `bit`, which is next to one at `distance`.
    #[inline(always)]
    pub(super) fn next_distance(&self, distance: u8, bit: u64) -> u8 {
        let farther = Space::contains(&self.bits, bit) == ((distance + 1) & 2 != 0);
        distance + 2 * u8::from(farther) - 1
    }
}
