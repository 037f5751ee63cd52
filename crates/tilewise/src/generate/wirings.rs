//! Boards of a game that is wired anew for each: a button changes each cell with even odds.

use std::collections::HashSet;

use super::boards::Boards;
use super::random::Random;
use super::series::{Depths, Series};
use crate::base::{Error, ErrorKind, Result};
use crate::flip;
use crate::notations::id;
use crate::puzzle::{Puzzle, Solver};
use crate::run::Effort;

/// How many wirings in a row may give no new board. Only a tiny puzzle needs more than one.
const PATIENCE: usize = 100;

/// Never ends.
pub(super) fn boards<'a>(
    solver: &'a Solver,
    goal: flip::Puzzle,
    series: Series,
    effort: &Effort,
) -> impl Iterator<Item = Result<Puzzle>> + use<'a> {
    let (effort, mut random, mut seen) =
        (effort.clone(), Random::new(series.seed, 0), HashSet::new());
    let next = move || {
        let mut fault = Error::of(ErrorKind::Impossible, "no more different boards were found");
        for _ in 0..PATIENCE {
            let wired = goal.with_buttons(wiring(&goal, &mut random))?.into();
            let seed = random.below(u32::MAX as usize) as u64;
            let board =
                Boards::new(solver, wired, Series { seed, ..series }, 1, &Depths::new(), &effort)
                    .and_then(|mut boards| {
                        boards.next().expect("a series of one has a first item")
                    });
            match board {
                Ok(board) if seen.insert(id(&board)) => return Ok(board),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Impossible => fault = error,
                Err(error) => return Err(error),
            }
        }
        Err(fault)
    };
    std::iter::repeat_with(next)
}

fn wiring(goal: &flip::Puzzle, random: &mut Random) -> Vec<Vec<u32>> {
    let is_light = |(row, column)| !goal.is_hole(row, column);
    let size = goal.size();
    let lights: Vec<_> =
        (0..size.cells() as u32).filter(|&cell| is_light(size.locate(cell as usize))).collect();
    let button = |_| {
        let cells: Vec<_> = lights.iter().copied().filter(|_| random.below(2) == 1).collect();
        if cells.is_empty() { Vec::from_iter(random.pick(&lights)) } else { cells }
    };
    (0..goal.press_size().columns).map(button).collect()
}
