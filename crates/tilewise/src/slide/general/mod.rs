//! Boards that are not ordinary: alike tiles, several blanks, walls, and goals that leave cells open.
//!
//! All of these are one problem, of [`colours`]. Without walls, giving each tile a home of its own
//! makes an ordinary board, a [`labelling`]. One of those gives a first solution at any size, and
//! where they are few, the least of their distances is the board's. Any other board is searched as
//! it is, [level by level](levels), with [pattern databases](patterns) of its own.

mod all;
mod best;
pub(super) mod census;
mod colours;
mod heuristic;
mod labelling;
mod levels;
mod line;
mod matching;
mod obstacles;
mod patterns;
mod rounds;
mod space;
mod visited;

use std::sync::Mutex;

use super::incumbent::Incumbent;
use super::prove::{self, Supply, Watch};
use super::{Direction, Puzzle, Solution, Step, Unsolvable, beam, construct};
use crate::run::budget::Budget;
use crate::run::parallel::lock;
use crate::run::{Unknown, Updates, Verdict};
pub(super) use all::with_graph;
use best::Best;
use colours::Colours;
use labelling::{Labelling, MOST_LABELLINGS};
use space::{MOST_CELLS, Space};

/// The copies of a board that solving holds.
const BYTES_A_CELL: u64 = 96;
/// Up to this size a proof is likely, and gets the larger share of the time.
const PROVABLE_CELLS: usize = 25;
const PROVING_SHARES: [f64; 2] = [0.8, 0.15];

pub(super) fn solve(
    supply: &Supply,
    puzzle: &Puzzle,
    budget: &Budget,
    updates: &Updates<Solution>,
) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
    puzzle.check_metric().map_err(|error| Unknown::new(error.cause()))?;
    let _copies = budget.require(BYTES_A_CELL * puzzle.size().cells() as u64, "this board")?;
    let (colours, mut best) = (Colours::new(puzzle), Best::new(puzzle, budget, updates));
    let unsolvable = |reason| Ok(Verdict::Unsolvable(Unsolvable::because(reason)));
    if puzzle.is_solved() {
        best.offer(std::iter::empty());
    } else if let Some(reason) = obstacles::find(puzzle, &colours) {
        return unsolvable(reason);
    } else if let Some(ways) = line::solve(puzzle) {
        best.offer(Step::of_blank(puzzle.size(), puzzle.blank(), &ways));
        best.raise(puzzle.metric().length(&ways));
    } else if let Some(labelling) = Labelling::near(puzzle) {
        best.raise(colours.lower_bound());
        solve_labelled(supply, &colours, &labelling, &mut best, budget)?;
    } else {
        let space = Space::new(&colours).ok_or_else(|| {
            let kind = if puzzle.has_walls() { "walls" } else { "several blanks in a line" };
            Unknown::new(format!("a board with {kind} is solved only up to {MOST_CELLS} cells"))
        })?;
        if let Some(reason) = rounds::run(&space, &mut best, budget)? {
            return unsolvable(reason.to_owned());
        }
    }
    best.finish().map(Verdict::Solved)
}

/// Whether it is proved, with no search, that there is no solution. Without walls, that misses
/// none but in a line with several blanks.
pub(super) fn is_blocked(puzzle: &Puzzle) -> bool {
    obstacles::find(puzzle, &Colours::new(puzzle)).is_some()
}

fn solve_labelled(
    supply: &Supply,
    colours: &Colours,
    labelling: &Labelling,
    best: &mut Best,
    budget: &Budget,
) -> Result<(), Unknown> {
    let (position, metric) = (&labelling.position, colours.metric);
    let is_wanted = |cell| colours.is_mostly_open().then(|| colours.is_wanted(cell));
    let (first, _memory) = construct::solve_wanted(position, is_wanted, budget)?;
    best.offer(labelling.steps(&first));
    let is_small = colours.size.cells() <= MOST_CELLS;
    let has_one_blank = colours.blanks() == 1;
    let is_only = has_one_blank && colours.has_one_labelling() && !colours.is_mostly_open();

    if !is_only && is_small && !best.is_proved() {
        let share = match colours.size.cells() <= PROVABLE_CELLS || budget.effort().optimal() {
            _ if colours.is_mostly_open() => 1.0,
            true => PROVING_SHARES[0],
            false => PROVING_SHARES[1],
        };
        let proving = budget.portion(share);
        if has_one_blank && colours.labellings() <= MOST_LABELLINGS {
            let all = labelling::all(colours);
            let mut offer = |found: Option<&[Direction]>, lower_bound: u64| {
                found.into_iter().for_each(|ways| best.offer(labelling.steps(ways)));
                best.raise(lower_bound.min(best.length()));
                best.length()
            };
            prove::nearest_of(supply, &all, metric, &mut offer, &proving);
        } else if let Some(space) = Space::new(colours) {
            // A limit only ends the proving, as there is a solution.
            let _ = rounds::run(&space, best, &proving);
        }
    }
    if best.is_proved() || colours.is_mostly_open() {
        return Ok(());
    }
    let best = Mutex::new(best);
    let listener = |own: &Incumbent| {
        let mut best = lock(&best);
        best.offer(labelling.steps(&own.moves));
        best.raise(if is_only { own.lower_bound } else { 0 });
    };
    let mut own = Incumbent::new(metric, first, &listener);
    if is_only {
        prove::solve(supply, position, &mut own, Watch::default(), budget);
    } else {
        own.lower_bound = lock(&best).lower_bound();
        beam::shorten(position, &mut own, budget);
    }
    Ok(())
}
