//! Divides the tiles into patterns.
//!
//! A table knows only how its own tiles get in each other's way, and tiles with nearby homes do
//! so most. So the rule makes compact patterns, and a further partition joins tiles that the
//! earlier ones kept apart. The commonest boards use partitions found by measurement instead.

use super::frame::{Frame, cells_of, mask_of};
use crate::base::Size;
use crate::slide::position::Symmetry;

/// For each pattern, the homes of its tiles.
pub(super) type Partition = Vec<u32>;

/// A side, the largest pattern, and a partition for a blank at the top left. Each was the best
/// of those tried, by the nodes that it took on random boards; the last is Korf and Felner's.
const MEASURED: [(usize, usize, &str); 4] = [
    (4, 6, ".aaa/aaac/bbbc/bbbc"),
    (4, 7, ".aaa/aaaa/bbbb/cbbb"),
    (4, 8, ".aaa/aaaa/bbbb/bbbb"),
    (5, 6, ".aabb/aaabb/ccabb/ccddd/ccddd"),
];

/// The partitions of a board that has not earned a choice, into as few patterns of at most
/// `most_tiles` as can be. There are two, unless there is only one way: the second is the first's
/// transpose if that has the same goal, so that each table serves twice.
pub(super) fn usual(size: Size, blank_home: usize, most_tiles: usize) -> Vec<Partition> {
    let measured = MEASURED.iter().find(|&&(side, tiles, _)| {
        (Size::new(side, side), tiles, 0) == (size, most_tiles, blank_home)
    });
    let first = measured.map(|(_, _, picture)| read(picture));
    let mut partitions = vec![first.unwrap_or_else(|| compact(size, blank_home, most_tiles, &[]))];
    partitions.push(if is_symmetric(size, blank_home) {
        let transpose = Symmetry { mirror_rows: false, mirror_columns: false, transpose: true };
        let frame = Frame::new(size);
        partitions[0].iter().map(|&homes| frame.image(transpose, homes)).collect()
    } else {
        compact(size, blank_home, most_tiles, &partitions)
    });
    partitions.dedup();
    partitions
}

/// Whether the transposed board has the same goal.
pub(super) fn is_symmetric(size: Size, blank_home: usize) -> bool {
    let (row, column) = size.locate(blank_home);
    size.rows == size.columns && row == column
}

/// Every way to divide `tiles` among at most `most` of the `patterns`, as their numbers.
pub(super) fn covers(tiles: u32, patterns: &[u32], most: usize) -> Vec<Vec<usize>> {
    let mut by_first_tile = vec![Vec::new(); 32];
    for (number, &homes) in patterns.iter().enumerate() {
        by_first_tile[homes.trailing_zeros() as usize].push((number, homes));
    }
    let largest = patterns.iter().map(|homes| homes.count_ones() as usize).max().unwrap_or(0);
    let (mut whole, mut begun) = (Vec::new(), vec![(tiles, Vec::new())]);
    while let Some((left, numbers)) = begun.pop() {
        if left == 0 {
            whole.push(numbers);
        } else if left.count_ones() as usize <= (most - numbers.len()) * largest {
            let next = by_first_tile[left.trailing_zeros() as usize].iter().rev();
            for &(number, homes) in next.filter(|&&(_, homes)| homes & !left == 0) {
                begun.push((left ^ homes, [&numbers[..], &[number]].concat()));
            }
        }
    }
    whole
}

/// How much a pattern's tiles are in each other's way.
pub(super) fn affinity(size: Size, homes: u32, blank_home: usize) -> i32 {
    let pairs = cells_of(homes).flat_map(|a| cells_of(homes & ((1 << a) - 1)).map(move |b| (a, b)));
    pairs.map(|(a, b)| pair_affinity(size, blank_home, a, b)).sum()
}

fn pair_affinity(size: Size, blank_home: usize, a: usize, b: usize) -> i32 {
    // The blank's neighbours decide the last moves between them.
    let at_blank = |home| size.distance(home, blank_home) == 1;
    let closeness = if a == b { 0 } else { 720 / size.distance(a, b).pow(2) as i32 };
    closeness + if at_blank(a) && at_blank(b) { 720 } else { 0 }
}

/// Reads a picture with a letter for each pattern.
fn read(picture: &str) -> Partition {
    let homes = |letter: char| {
        let marks = picture.chars().filter(|&mark| mark != '/').enumerate();
        mask_of(marks.filter(|&(_, mark)| mark == letter).map(|(cell, _)| cell))
    };
    ('a'..).map(homes).take_while(|&homes| homes != 0).collect()
}

/// Starts from bands in reading order, from either end, and swaps tiles while that gains.
fn compact(size: Size, blank_home: usize, most_tiles: usize, earlier: &[Partition]) -> Partition {
    let homes: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
    let affinity = |a: usize, b: usize| {
        let pair = 1 << a | 1 << b;
        let known = earlier.iter().flatten().any(|&pattern| pattern & pair == pair);
        pair_affinity(size, blank_home, a, b) * if known { 1 } else { 2 }
    };
    let affinities: Vec<Vec<i32>> =
        homes.iter().map(|&a| homes.iter().map(|&b| affinity(a, b)).collect()).collect();
    let pull = |owners: &[usize], tile: usize, pattern: usize| -> i32 {
        owners
            .iter()
            .zip(&affinities[tile])
            .map(|(&owner, &worth)| if owner == pattern { worth } else { 0 })
            .sum()
    };
    let climb = |mut owners: Vec<usize>| loop {
        let leaving = |tile, other: usize| {
            pull(&owners, tile, owners[other]) - pull(&owners, tile, owners[tile])
        };
        let pairs = (0..homes.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let gains =
            pairs.map(|(a, b)| (leaving(a, b) + leaving(b, a) - 2 * affinities[a][b], a, b));
        match gains.max() {
            Some((1.., a, b)) => owners.swap(a, b),
            _ => break owners,
        }
    };
    let bands = (0..homes.len()).map(|nth| nth / most_tiles);
    let owners = [bands.clone().collect(), bands.rev().collect()]
        .map(climb)
        .into_iter()
        .max_by_key(|owners| {
            (0..homes.len()).map(|tile| pull(owners, tile, owners[tile])).sum::<i32>()
        })
        .unwrap_or_default();
    let members = |pattern| homes.iter().zip(&owners).filter(move |&(_, &owner)| owner == pattern);
    (0..homes.len().div_ceil(most_tiles))
        .map(|pattern| mask_of(members(pattern).map(|(&home, _)| home)))
        .collect()
}
