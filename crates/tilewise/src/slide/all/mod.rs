//! Every shortest solution of a board whose shortest length is proved.
//!
//! The boards on shortest solutions are few, however many solutions lead through them. [`paths`]
//! finds them level by level, and adds up the ways. It works on any [`Graph`]: on the [`tiles`]
//! themselves, or on a board of colours.

mod paths;
mod tiles;

pub(super) use paths::{Graph, Paths, Run, Visit, Work};
pub(super) use tiles::{Tiles, with_positions};

use super::{Puzzle, Solution, Step};
use crate::base::{Count, SharedSort};
use crate::run::Unknown;
use crate::run::budget::Budget;

/// A board's graph, and the states that stand for the board in it.
pub(crate) struct Shortest<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) length: u64,
    pub(super) graph: &'a dyn Graph,
    pub(super) starts: &'a [Vec<u32>],
    pub(super) budget: &'a Budget<'a>,
}

impl Shortest<'_> {
    /// How many solutions there are, and the first `list` of them.
    pub(crate) fn solutions(&self, list: usize) -> Result<(Count, Vec<Solution>), Unknown> {
        let mut paths = Paths::search(self.graph, self.starts, self.length, self.budget)?;
        let (count, mut solutions) = (paths.count()?, Vec::new());
        paths.list(list, &mut |runs| {
            solutions.push(self.replayed(runs).ok_or_else(Unknown::failed_replay)?);
            Ok(())
        })?;
        Ok((count, solutions))
    }

    /// The step of the farthest tile, for each move that begins a solution. In reading order.
    pub(crate) fn first_steps(&self) -> Result<Vec<Step>, Unknown> {
        let Self { puzzle, length, graph, .. } = *self;
        let mut steps = Vec::new();
        for start in self.starts {
            if self.starts.len() == 1 || graph.reaches(start, length, None)? {
                graph.moves(start, &mut |state, run| {
                    let step = run.steps(puzzle.size()).last().expect("a run has a tile");
                    if !steps.contains(&step) && graph.reaches(state, length - 1, Some(run.way))? {
                        steps.push(step);
                    }
                    Ok(())
                })?;
            }
        }
        steps.shared_sort_by_key(|step| (step.from, step.way));
        Ok(steps)
    }

    fn replayed(&self, runs: &[Run]) -> Option<Solution> {
        let steps = runs.iter().flat_map(|run| run.steps(self.puzzle.size()));
        // A last run may pass one goal on its way to another, and must not be cut off there.
        let solution = match self.puzzle.has_several_blanks() {
            true => Solution::from_steps(self.puzzle, steps),
            false => Solution::from_moves(self.puzzle, steps.map(|step| step.way).collect()),
        };
        solution?.bounded(self.length).filter(|solution| solution.length() == self.length)
    }
}
