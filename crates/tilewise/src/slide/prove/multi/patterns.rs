//! The colourings that tables are built on, for each size and goal.

use crate::base::Size;
use crate::slide::bfs::{Link, Space, layers};

/// One table's design.
#[derive(Clone)]
pub(super) struct Pattern {
    pub(super) size: Size,
    pub(super) home_row: usize,
    /// The colour of each tile, in the goal's reading order.
    pub(super) colours: Vec<u8>,
    /// Fixes the table's content, and so is its key in the cache.
    pub(super) name: String,
    pub(super) words: u64,
}

impl Pattern {
    pub(super) fn new(size: Size, home_row: usize, colours: Vec<u8>) -> Self {
        let name = format!("{size}-multi-row{}-{}", home_row + 1, colours.escape_ascii());
        let words = Space::set_len_of(&colours, &links(size));
        Self { size, home_row, colours, name, words }
    }
}

/// Row classes are side 0, with a link for each column; column classes have one for each row.
pub(super) fn links(size: Size) -> Vec<Link> {
    (0..size.cells()).map(|cell| Link::to_column(size, cell, size.locate(cell).into())).collect()
}

/// Sets of patterns, the weakest first. A set has one for the board and one for its transpose,
/// unless the two are the same.
pub(super) fn sets(size: Size, blank_home: usize) -> Vec<Vec<Pattern>> {
    let (row, column) = size.locate(blank_home);
    let turned = [(size, row), (size.transposed(), column)];
    let mut targets = turned.map(|(size, row)| (size, row.min(size.rows - 1 - row))).to_vec();
    targets.dedup();
    let colourings: Vec<_> = targets.iter().map(|&(size, row)| colourings(size, row)).collect();
    let set = |level: usize| {
        let patterns = targets.iter().zip(&colourings);
        patterns.map(|(&(size, row), all)| Pattern::new(size, row, all[level].clone())).collect()
    };
    (0..colourings[0].len()).map(set).collect()
}

fn colourings(size: Size, home_row: usize) -> Vec<Vec<u8>> {
    let adapt = |picture: &&str| {
        let mut cells: Vec<u8> = picture.bytes().filter(|&cell| cell != b'/').collect();
        // Sliding the blank down the first column keeps each colour's tiles together.
        (0..home_row).for_each(|row| cells.swap(row * size.columns, (row + 1) * size.columns));
        cells.retain(|&cell| cell != b'_');
        cells
    };
    let exact =
        (size.cells() <= layers::MOST_CELLS).then(|| Space::distinct_colours(size.cells() - 1));
    pictures(size).iter().map(adapt).chain(exact).collect()
}

/// Colourings of the goal, the first of each size chosen by the nodes that it saves on random
/// boards, the second by splitting its colours. The numbers of orders of the letters and of the
/// digits fall just short of multiples of 256 and 32, to which [`Space`] pads them.
fn pictures(size: Size) -> &'static [&'static str] {
    match (size.rows, size.columns) {
        (2, 6) => &["_aabb1/aaa23c"],
        (6, 2) => &["_a/bc/ba/1a/2a/bc"],
        (3, 4) => &["_aa1/aab2/bcc3"],
        (4, 3) => &["_ab/aa1/a23/bcc"],
        (2, 7) => &["_aaa123/aabc4cb"],
        (7, 2) => &["_1/ab/a2/a2/c2/32/bc"],
        (3, 5) => &["_aab1/aabb2/34bba", "_aab1/aabb2/345ca"],
        (5, 3) => &["_aa/aab/a1b/23b/4bb", "_aa/aab/a1b/23b/45c"],
        (2, 8) => &["_aabbbb1/aa233b2a", "_aabbbb1/aa234b5a"],
        (8, 2) => &["_1/a2/a3/a3/aa/1b/bb/bb", "_1/a2/a3/a4/aa/5b/bb/bb"],
        (4, 4) => &["_aab/aabb/1abb/1223", "_aab/aabb/1abb/2345"],
        _ => &[],
    }
}
