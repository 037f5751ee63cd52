//! A board as a graph whose states are its tiles, with 0 for a blank.

use std::cell::RefCell;

use super::paths::{Graph, Paths, Run, Visit, Work};
use crate::base::Size;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::slide::position::Position;
use crate::slide::prove::{Exact, Supply};
use crate::slide::tiles::WALL;
use crate::slide::{Direction, Metric, Puzzle, Solution};

type Test<'a> = dyn Fn(&[u32], u64, Option<Direction>) -> Result<bool, Unknown> + 'a;

pub(in crate::slide) struct Tiles<'a> {
    size: Size,
    metric: Metric,
    may_reach: &'a Test<'a>,
    is_exact: bool,
    budget: &'a Budget<'a>,
}

impl<'a> Tiles<'a> {
    pub(in crate::slide) fn new(
        puzzle: &Puzzle,
        may_reach: &'a Test<'a>,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self { size: puzzle.size(), metric: puzzle.metric(), may_reach, is_exact: false, budget }
    }
}

impl Graph for Tiles<'_> {
    fn moves(&self, state: &[u32], visit: &mut Visit) -> Result<(), Unknown> {
        let (mut next, tiles) = (state.to_vec(), if self.metric == Metric::Multi { !0 } else { 1 });
        for blank in (0..state.len()).filter(|&cell| state[cell] == 0) {
            for way in Direction::ALL {
                let steps = Run { blank, way, tiles }.steps(self.size);
                let steps = steps.take_while(|step| !matches!(state[step.from as usize], 0 | WALL));
                for (step, tiles) in steps.zip(1..) {
                    next.swap(step.from as usize, step.to as usize);
                    visit(&next, Run { blank, way, tiles })?;
                }
                next.copy_from_slice(state);
            }
        }
        Ok(())
    }

    fn reaches(&self, state: &[u32], left: u64, last: Option<Direction>) -> Result<bool, Unknown> {
        match self.is_exact {
            true => self.may_reach(state, left, last),
            false => Ok(Paths::search(self, &[state.to_vec()], left, self.budget)?.exist()),
        }
    }

    fn may_reach(
        &self,
        state: &[u32],
        left: u64,
        last: Option<Direction>,
    ) -> Result<bool, Unknown> {
        self.budget.check()?;
        (self.may_reach)(state, left, last)
    }
}

/// Calls `work` with the graph of ordinary boards, and the states of `positions`: the labellings of
/// a puzzle that `best` solves. Its tests are exact, so only boards on shortest solutions are stored.
pub(in crate::slide) fn with_positions(
    supply: &Supply,
    (puzzle, best): (&Puzzle, &Solution),
    positions: &[Position],
    budget: &Budget,
    work: &mut Work,
) -> Result<(), Unknown> {
    let is_own = |own: &&Position| Position::clone(own).after(best.moves()).is_solved();
    let own = positions.iter().find(is_own).ok_or_else(Unknown::failed_replay)?;
    let exact = RefCell::new(Exact::new(supply, puzzle.metric(), (own, best.moves()), budget));
    let reaches = |state: &[u32], left, last| {
        exact.borrow_mut().reaches(position_of(puzzle.size(), state), left, last)
    };
    let graph = Tiles { is_exact: true, ..Tiles::new(puzzle, &reaches, budget) };
    work(&graph, &Vec::from_iter(positions.iter().map(state_of)));
    Ok(())
}

/// Each tile is its home plus one.
fn state_of(position: &Position) -> Vec<u32> {
    let mut state = Vec::from_iter(position.homes.iter().map(|home| home + 1));
    state[position.blank] = 0;
    state
}

fn position_of(size: Size, state: &[u32]) -> Position {
    let blank = state.iter().position(|&tile| tile == 0).expect("a position has a blank");
    let missing = state.iter().zip(1..).fold(0, |missing, (tile, nth)| missing ^ tile ^ nth);
    let homes = state.iter().map(|&tile| if tile == 0 { missing } else { tile } - 1).collect();
    Position { size, homes, blank }
}
