//! Divides the tiles into patterns.
//!
//! A table knows only how its own tiles get in each other's way, and tiles with nearby homes do
//! so most. So the rule makes compact patterns, and a further partition joins tiles that the
//! earlier ones kept apart. The commonest boards use partitions found by measurement instead.

use super::frame::mask_of;
use crate::base::Size;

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

/// Up to `count` different partitions into as few patterns of at most `most_tiles` as can be.
pub(super) fn choose(
    size: Size,
    blank_home: usize,
    most_tiles: usize,
    count: usize,
) -> Vec<Partition> {
    let measured = MEASURED.iter().find(|&&(side, tiles, _)| {
        (Size::new(side, side), tiles, 0) == (size, most_tiles, blank_home)
    });
    let mut partitions = Vec::from_iter(measured.map(|(_, _, picture)| read(picture)));
    while partitions.len() < count {
        let next = compact(size, blank_home, most_tiles, &partitions);
        if partitions.contains(&next) {
            break;
        }
        partitions.push(next);
    }
    partitions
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
        // The blank's neighbours decide the last moves between them.
        let at_blank = size.distance(a, blank_home) == 1 && size.distance(b, blank_home) == 1;
        let closeness = if a == b { 0 } else { 720 / size.distance(a, b).pow(2) as i32 };
        (closeness + if at_blank { 720 } else { 0 }) * if known { 1 } else { 2 }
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
