//! Proofs that a board has no solution, which need no search.

use std::collections::HashMap;

use super::colours::Colours;
use super::labelling::Labelling;
use super::line;
use crate::slide::tiles::WALL;
use crate::slide::{Direction, Puzzle};

/// The proof, in one sentence less its full stop.
pub(super) fn find(puzzle: &Puzzle, colours: &Colours) -> Option<String> {
    const ORDER: &str =
        "Tiles in a single line can never pass one another, and the goal has another order";
    const PARITY: &str = "Each move is one swap and one step of the blank, but the swaps that the \
                          goal needs are odd in number where the blank's steps are even, or the reverse";
    if line::decides(puzzle) {
        return line::solve(puzzle).is_none().then(|| ORDER.to_owned());
    }
    let walled_off = puzzle.has_walls().then(|| walled_off(puzzle, colours)).flatten();
    // Walls only take moves away, so parity holds as it does without them.
    let is_odd = || {
        !puzzle.has_several_blanks()
            && !puzzle.size().is_line()
            && colours.labellings() <= 2.0
            && Labelling::with_parity(colours).is_none()
    };
    walled_off.or_else(|| is_odd().then(|| PARITY.to_owned()))
}

/// Nothing leaves a part that walls close off, and nothing moves in one that has no blank.
fn walled_off(puzzle: &Puzzle, colours: &Colours) -> Option<String> {
    let (size, parts) = (puzzle.size(), parts(puzzle));
    let mut counts = HashMap::<(usize, u32), usize>::new();
    for (&part, &tile) in parts.iter().zip(puzzle.tiles()) {
        *counts.entry((part, tile)).or_default() += 1;
    }
    let has_blank = Vec::from_iter(parts.iter().map(|&part| counts.contains_key(&(part, 0))));
    let mut homes = colours.all.iter().flat_map(|it| it.homes.iter().map(|&home| (home, it.tile)));
    homes.find_map(|(home, tile)| {
        let count = counts.entry((parts[home], tile)).or_default();
        let left = count.checked_sub(1).inspect(|&left| *count = left);
        let (row, column) = size.locate(home);
        let place = || format!("row {}, column {}", row + 1, column + 1);
        let name = || if tile == 0 { "a blank".to_owned() } else { puzzle.label(tile) };
        match left {
            None => {
                Some(format!("The goal needs {} at {}, but walls keep it away", name(), place()))
            }
            _ if !has_blank[home] && puzzle.tiles()[home] != tile => Some(format!(
                "The tile at {} must move, but walls keep every blank away from it",
                place()
            )),
            _ => None,
        }
    })
}

/// For each cell, the first of those that no wall parts from it.
fn parts(puzzle: &Puzzle) -> Vec<usize> {
    let (size, mut open) = (puzzle.size(), Vec::new());
    let mut parts = vec![usize::MAX; size.cells()];
    for first in 0..size.cells() {
        open.push(first);
        while let Some(cell) = open.pop() {
            if parts[cell] == usize::MAX && puzzle.tiles()[cell] != WALL {
                parts[cell] = first;
                open.extend(Direction::ALL.into_iter().filter_map(|way| way.source(size, cell)));
            }
        }
    }
    parts
}
