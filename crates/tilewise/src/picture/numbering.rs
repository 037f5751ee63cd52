//! From a guess at each cell to a board in which each number stands once.
//!
//! That the tiles are all different is used to settle doubts. Whether they can be solved is not.

use super::assignment::{cheapest, exchange};
use super::digits::Guess;
use super::found::{Caveat, Cells, Found};
use super::geometry::{Grid, least};
use super::image::{Image, distance, median_colour};
use crate::base::Size;

/// Numbers have at most two digits.
pub(super) const LONGEST_SIDE: usize = 10;

/// Top, bottom, left and right; the second and the last lie just outside.
pub(super) type Part = [usize; 4];

pub(super) fn size_of([top, bottom, left, right]: Part) -> Size {
    Size::new(bottom - top, right - left)
}

pub(super) fn cells_of(
    whole: Size,
    [top, bottom, left, right]: Part,
) -> impl Iterator<Item = usize> {
    (top..bottom).flat_map(move |row| (left..right).map(move |column| row * whole.columns + column))
}

/// The rectangle `within` that comes nearest to holding each of its own numbers once.
pub(super) fn likeliest_part(
    whole: Size,
    numbers: &[Option<usize>],
    within: Part,
    size: Option<Size>,
) -> Option<Part> {
    let spans = |first: usize, end: usize| {
        (first..end).flat_map(move |from| {
            (from + 2..=end.min(from + LONGEST_SIDE)).map(move |to| (from, to))
        })
    };
    let parts = spans(within[0], within[1]).flat_map(|(top, bottom)| {
        spans(within[2], within[3]).map(move |(left, right)| [top, bottom, left, right])
    });
    let misfit = |&part: &Part| {
        let count = size_of(part).cells();
        let own = cells_of(whole, part)
            .filter_map(|cell| numbers[cell])
            .filter(|n| (1..count).contains(n));
        let different = own.fold(0_u128, |seen, number| seen | 1 << number).count_ones() as f32;
        (count as f32 - 1.0 - different) - different
    };
    least(parts.filter(|&part| size.is_none_or(|size| size == size_of(part))), misfit)
}

/// The likeliest tiles. The merit is 0 if too many guesses speak against them.
pub(super) fn board(image: &Image, grid: Grid, guesses: &[Guess]) -> Found {
    let count = guesses.len();
    // Games draw the blank as nothing, 0, a sign, or the number after the last.
    let chance = |guess: &Guess, tile| match tile {
        0 => guess.empty() + guess.chance(0) + 0.6 * guess.other() + 0.3 * guess.chance(count),
        _ => guess.chance(tile),
    };
    let cost = |(guess, oddness): (&Guess, f32)| {
        let mut costs = Vec::from_iter((0..count).map(|tile| -(chance(guess, tile) + 1e-5).ln()));
        costs[0] -= (oddness / 8.0).min(3.0);
        costs
    };
    let costs = Vec::from_iter(guesses.iter().zip(oddness(image, &grid)).map(cost));
    let tiles = cheapest(&costs);
    let chances =
        Vec::from_iter(guesses.iter().zip(&tiles).map(|(guess, &tile)| chance(guess, tile)));
    let is_doubt = |&cell: &usize| {
        let is_close = |other| other != cell && exchange(&costs, &tiles, cell, other) < 4.0;
        chances[cell] < 0.4 || (0..count).any(is_close)
    };
    let doubts = Vec::from_iter((0..count).filter(is_doubt));

    // A cell counts 1 if it is sure, 0 if it is no likelier than any other number, and less if not.
    let evidence: f32 = chances.iter().map(|chance| (1.0 + chance.ln() / 4.0).max(-0.5)).sum();
    let has_no_blank = guesses.iter().any(|guess| guess.number() == Some(count));
    let is_run = |row: &[usize]| row.windows(2).all(|pair| pair[1] == (pair[0] + 1) % count);
    let is_keypad = has_no_blank && count <= 12 && tiles.chunks(grid.size.columns).all(is_run);
    let is_board = evidence > 0.6 * count as f32 && 2 * doubts.len() <= count && !is_keypad;
    let tiles = tiles.into_iter().map(|tile| tile as u32).collect();
    let caveat = (!is_board).then_some(Caveat::Faint);
    let mut board =
        Found { grid, cells: Cells::Tiles { tiles, goal: None }, doubts, caveat, merit: 0.0 };
    if is_board {
        // Beside a puzzle, a game often shows its goal.
        board.merit = evidence * grid.pitch().sqrt() * if board.is_in_order() { 0.9 } else { 1.0 };
    }
    board
}

/// How far each cell's colour is from all the others'. It tells the blank from a hidden number.
fn oddness(image: &Image, grid: &Grid) -> Vec<f32> {
    let patch = |cell| image.patch(grid.centre(cell), grid.axes(cell).map(|side| side * 0.7), 5, 5);
    let colours = Vec::from_iter(
        (0..grid.size.cells()).map(|cell| median_colour(patch(cell).iter().copied())),
    );
    let odd = |cell: usize| {
        let others = colours.iter().enumerate().filter(|&(other, _)| other != cell);
        others.map(|(_, &other)| distance(other, colours[cell])).fold(255.0, f32::min)
    };
    (0..colours.len()).map(odd).collect()
}
