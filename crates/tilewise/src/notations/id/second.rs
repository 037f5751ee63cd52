//! Version 2 of the short ID: slide boards that are not ordinary, layouts, graphs, and the rule
//! `neighbours`. It begins with the family and the size, as version 1 does.
//!
//! ```text
//! slide   is multi (1)   goal (3)   kinds of cell (count), each as its text
//!         the kind of each cell   the same for the goal, if custom
//! text    bytes (count), and each byte (8)
//! flip    as in version 1, with `neighbours` among the rules   shape (2)
//!         if hex: the first row's length (count), and for each later row, is longer (1)
//!         if a graph: for each cell, the set of its later neighbours
//! ```

use std::sync::Arc;

use super::bits::{Reader, Writer};
use super::first::{self, read_named, read_set, write_named, write_set};
use crate::base::Size;
use crate::flip::{self, Layout, Rule, Shape};
use crate::notations::cells::{Cell, Cells};
use crate::notations::graph::Graph;
use crate::notations::reading::{Board, Content, Goal, Reading, Rules};
use crate::puzzle::{Family, Puzzle};
use crate::slide::{self, Metric};

/// The places in these lists are part of the format. After them comes "custom", or "a graph".
const GOALS: [slide::Goal; 5] = {
    use slide::Goal::{BlankFirst, BlankLast, FirstRow, Fringe, Snail};
    [BlankLast, BlankFirst, Snail, FirstRow, Fringe]
};
const RULES: [Rule; 6] =
    [Rule::Cross, Rule::Diagonal, Rule::Moore, Rule::Knight, Rule::RowColumn, Rule::Neighbours];
const LAYOUTS: [Layout; 3] = [Layout::Square, Layout::Hex, Layout::Cube];

pub(super) fn is_needed(puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Slide(puzzle) => !puzzle.is_ordinary(),
        Puzzle::Flip(puzzle) => puzzle.shape().is_some() || puzzle.rule() == Some(Rule::Neighbours),
    }
}

pub(super) fn write_slide(bits: &mut Writer, puzzle: &slide::Puzzle) {
    bits.flag(puzzle.metric() == Metric::Multi);
    write_named(bits, &GOALS, Some(puzzle.goal()));
    let goal = if let slide::Goal::Board(goal) = puzzle.goal() { &goal[..] } else { &[] };
    let mut kinds = [puzzle.tiles(), goal].concat();
    kinds.sort_unstable();
    kinds.dedup();
    bits.count(kinds.len());
    for text in kinds.iter().map(|&kind| puzzle.label(kind)) {
        bits.count(text.len());
        text.bytes().for_each(|byte| bits.choice(byte.into(), 256));
    }
    for tile in puzzle.tiles().iter().chain(goal) {
        bits.choice(kinds.partition_point(|kind| kind < tile), kinds.len().max(2));
    }
}

pub(super) fn read_slide(bits: &mut Reader<'_>, size: Size) -> Option<Reading<'static>> {
    let metric = if bits.flag()? { Metric::Multi } else { Metric::Single };
    let named = read_named(bits, &GOALS)?;
    let kind = |bits: &mut Reader<'_>| {
        let bytes = (0..bits.count()?).map(|_| bits.choice(256).map(|byte| byte as u8));
        Cell::from_any_word(&String::from_utf8(bytes.collect::<Option<_>>()?).ok()?)
    };
    let kinds: Vec<_> = (0..bits.count()?).map(|_| kind(bits)).collect::<Option<_>>()?;
    let mut cells = || -> Option<Vec<Cell>> {
        (0..size.cells()).map(|_| kinds.get(bits.choice(kinds.len().max(2))?).copied()).collect()
    };
    let board = Cells::new(size, cells()?);
    let drawn = || Some(Goal::Board(Board::Cells { size, cells: cells()?, is_flat: false }));
    let goal = named.map(Goal::Slide).or_else(drawn)?;
    let implied = Rules { goal: Some(goal), metric: Some(metric), ..Rules::NONE };
    let mut reading = Reading::of(Family::Slide, board, implied);
    reading.notes.is_general = true;
    Some(reading)
}

pub(super) fn write_flip(bits: &mut Writer, puzzle: &flip::Puzzle) {
    first::write_flip(bits, puzzle, &RULES);
    let (edges, cells) = (puzzle.edges(), puzzle.size().cells());
    write_named(bits, &LAYOUTS, Some(&puzzle.layout()).filter(|_| edges.is_none()));
    if let Some(Shape::Hex(rows)) = puzzle.shape() {
        bits.count(rows[0]);
        rows.windows(2).for_each(|pair| bits.flag(pair[1] > pair[0]));
    }
    let Some(mut edges) = edges.as_deref() else { return };
    for cell in 0..cells as u32 {
        let own;
        (own, edges) = edges.split_at(edges.partition_point(|edge| edge[0] == cell));
        write_set(bits, &Vec::from_iter(own.iter().map(|edge| edge[1])), cells);
    }
}

pub(super) fn read_flip(bits: &mut Reader<'_>, size: Size) -> Option<Reading<'static>> {
    let mut reading = first::read_flip(bits, size, &RULES)?;
    let (Content::Cells(cells), implied) = (&mut reading.content, &mut reading.notes.implied)
    else {
        return None;
    };
    implied.layout = read_named(bits, &LAYOUTS)?;
    if implied.layout == Some(Layout::Hex) {
        cells.row_lengths.push(bits.count()?);
        for row in 1..size.rows {
            let step = if bits.flag()? { 1 } else { -1 };
            cells.row_lengths.push(cells.row_lengths[row - 1].checked_add_signed(step)?);
        }
    } else if implied.layout.is_none() {
        let mut edges = Vec::new();
        for cell in 0..size.cells() as u32 {
            edges.extend(read_set(bits, size.cells())?.into_iter().map(|other| [cell, other]));
        }
        implied.graph = Some(Arc::new(Graph::new(edges)));
    }
    Some(reading)
}
