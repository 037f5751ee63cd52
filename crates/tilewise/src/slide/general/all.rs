//! Chooses the graph in which a board's shortest solutions are counted, as solving chose its method.

use super::colours::Colours;
use super::heuristic::Heuristic;
use super::labelling::{self, Labelling, MOST_LABELLINGS};
use super::levels::{self, End, Reach};
use super::rounds;
use super::space::{MOST_CELLS, NOWHERE, Space};
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::slide::all::{self, Graph, Tiles, Visit, Work};
use crate::slide::prove::Supply;
use crate::slide::{Direction, Puzzle, Solution};

/// A search up to the shortest length has about this many times the nodes of the proof.
const GROWTH: u64 = 4;
/// Beam searches of these widths mostly find a solution where there is one.
const WIDTHS: [usize; 3] = [32, 2048, usize::MAX];

/// Calls `work` with the graph of a puzzle that `best` solves, and the states that stand for it.
pub(in crate::slide) fn with_graph(
    supply: &Supply,
    (puzzle, best): (&Puzzle, &Solution),
    budget: &Budget,
    work: &mut Work,
) -> Result<(), Unknown> {
    let colours = Colours::new(puzzle);
    let is_small = colours.size.cells() <= MOST_CELLS;
    // Each solution ends in one labelling, so those of all labellings add up.
    let positions = match Labelling::near(puzzle).filter(|_| colours.blanks() == 1) {
        Some(only) if colours.has_one_labelling() => Some(vec![only.position]),
        Some(_) if is_small && colours.labellings() <= MOST_LABELLINGS => {
            Some(labelling::all(&colours))
        }
        _ => None,
    };
    if let Some(positions) = positions {
        let bytes = positions.len() * (8 * colours.size.cells() + 128);
        let _memory = budget.reserve(bytes as u64).ok_or_else(Unknown::out_of_memory)?;
        all::with_positions(supply, (puzzle, best), &positions, budget, work)?;
    } else if let Some(space) = &Space::new(&colours) {
        let heuristic = &rounds::heuristic(space, GROWTH * budget.nodes(), budget)?;
        let start = [bytemuck::pod_collect_to_vec(&space.first_state::<256>()[..bytes(space)])];
        match space.start.len() {
            ..=32 => work(&Coloured::<32> { space, heuristic, budget }, &start),
            _ => work(&Coloured::<256> { space, heuristic, budget }, &start),
        }
    } else {
        let may_reach = |tiles: &[u32], left, _| {
            let board = puzzle.with_tiles(tiles.to_vec()).map_err(|_| Unknown::failed_replay())?;
            Ok(if left == 0 {
                board.is_solved()
            } else {
                Colours::new(&board).lower_bound() <= left
            })
        };
        work(&Tiles::new(puzzle, &may_reach, budget), &[puzzle.tiles().to_vec()]);
    }
    Ok(())
}

/// Of a state, in whole words.
fn bytes(space: &Space) -> usize {
    space.start.len().next_multiple_of(4)
}

struct Coloured<'a, const N: usize> {
    space: &'a Space,
    heuristic: &'a Heuristic,
    budget: &'a Budget<'a>,
}

impl<const N: usize> Coloured<'_, N> {
    fn pieces(state: &[u32]) -> [u8; N] {
        let mut pieces = [NOWHERE; N];
        pieces[..4 * state.len()].copy_from_slice(bytemuck::cast_slice(state));
        pieces
    }
}

impl<const N: usize> Graph for Coloured<'_, N> {
    fn moves(&self, state: &[u32], visit: &mut Visit) -> Result<(), Unknown> {
        let (mut next, mut result) = (state.to_vec(), Ok(()));
        self.space.moves(&Self::pieces(state), |pieces, push| {
            if result.is_ok() {
                bytemuck::cast_slice_mut(&mut next).copy_from_slice(&pieces[..4 * state.len()]);
                result = visit(&next, self.space.run(push));
            }
        });
        result
    }

    fn reaches(&self, state: &[u32], left: u64, last: Option<Direction>) -> Result<bool, Unknown> {
        let may_reach = self.may_reach(state, left, last)?;
        if left == 0 || !may_reach {
            return Ok(may_reach);
        }
        let mut space = self.space.clone();
        space.start.copy_from_slice(&Self::pieces(state)[..self.space.start.len()]);
        for width in WIDTHS {
            let reach = Reach { limit: left, width, untimed_nodes: 0 };
            let outcome = levels::search(&space, self.heuristic, reach, self.budget);
            match outcome.end {
                End::Found(_) => return Ok(true),
                End::Beyond(_) if outcome.is_whole => break,
                End::Beyond(_) => {}
                End::OutOfTime => return Err(self.budget.why_expired()),
                End::OutOfMemory => return Err(Unknown::out_of_memory()),
            }
        }
        Ok(false)
    }

    fn may_reach(&self, state: &[u32], left: u64, _: Option<Direction>) -> Result<bool, Unknown> {
        let pieces = Self::pieces(state);
        let is_near =
            self.heuristic.estimate(&pieces).is_some_and(|it| u64::from(it.bound) <= left);
        Ok(is_near && (left > 0 || self.space.is_goal(&pieces)))
    }
}
