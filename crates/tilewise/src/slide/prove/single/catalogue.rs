//! Picks further tables for a size, so that a hard board has many partitions to choose from.
//!
//! A table serves up to eight patterns, one for each way to turn the board over, so a few dozen
//! make hundreds of partitions. A board that is searched backwards has its blank's home anywhere,
//! so every cell should get its share of them.

use super::frame::{Frame, cells_of};
use super::partition;
use super::pattern::{self, Goal};
use crate::slide::prove::supply::Shape;

/// A partition with this much less affinity is taken to be `e` times less use.
const AFFINITY_SCALE: f64 = 700.0;
/// The best partitions for each home of the blank.
const SHORTLIST: usize = 1500;
/// More would make the trials slow, however small the tables.
const MOST_TABLES: usize = 64;

/// The partitions for one home of the blank.
struct Home {
    /// How often a search has it.
    weight: f64,
    /// The worth of each, and the numbers of its tables.
    partitions: Vec<(f64, Vec<usize>)>,
}

/// Tables of patterns of `most_tiles` or the rest, the most useful first, up to `bytes` with those
/// that are `present`.
pub(super) fn tables(shape: Shape, most_tiles: usize, present: &[Goal], bytes: u64) -> Vec<Goal> {
    let (frame, mut goals) = (Frame::new(shape.size), present.to_vec());
    let homes = homes(&frame, shape.blank_home, most_tiles, &mut goals);
    let sizes =
        Vec::from_iter((1..=most_tiles).map(|tiles| pattern::cost(shape.size, tiles).table_bytes));
    let size = |table: usize| sizes[goals[table].tiles() - 1];
    // A partition that lacks tables counts for a little, or no first table would gain anything.
    let hope = |table: usize| if goals[table].tiles() == most_tiles { 0.05 } else { 0.3 };
    let mut credits = Vec::from_iter((0..goals.len()).map(hope));
    credits[..present.len()].fill(1.0);
    let (mut chosen, mut spent) = (Vec::new(), (0..present.len()).map(size).sum::<u64>());
    while chosen.len() < MOST_TABLES {
        // The logarithm favours the homes that have few partitions yet.
        let mut gains = vec![0.0; goals.len()];
        for home in &homes {
            let (mut all, mut added) = (0.0, vec![0.0; goals.len()]);
            for (worth, tables) in &home.partitions {
                let worth = tables.iter().fold(*worth, |worth, &table| worth * credits[table]);
                all += worth;
                tables.iter().for_each(|&table| added[table] += worth / credits[table] - worth);
            }
            for (gain, added) in gains.iter_mut().zip(added) {
                *gain += home.weight * (added / all).ln_1p();
            }
        }
        let rate = |table: usize| gains[table] / (size(table) + sizes[most_tiles - 1] / 10) as f64;
        let useful = (0..goals.len()).filter(|&table| gains[table] > 0.0);
        match useful.max_by(|&a, &b| rate(a).total_cmp(&rate(b))) {
            Some(best) if spent + size(best) <= bytes => {
                (credits[best], spent) = (1.0, spent + size(best));
                chosen.push(goals[best]);
            }
            _ => break,
        }
    }
    chosen
}

/// One of each kind of home. Adds the tables that their partitions need to `goals`.
fn homes(frame: &Frame, own_home: usize, most_tiles: usize, goals: &mut Vec<Goal>) -> Vec<Home> {
    let (size, tiles) = (frame.size, frame.size.cells() - 1);
    let mut patterns = connected_patterns(frame, most_tiles);
    if !tiles.is_multiple_of(most_tiles) {
        patterns.extend(connected_patterns(frame, tiles % most_tiles));
    }
    let first_image = |cell| frame.symmetries().map(|turn| turn.cell(size, cell)).min();
    let home = |blank: usize| {
        let alike = cells_of(frame.all).filter(|&cell| first_image(cell) == Some(blank)).count();
        let affinity = |&homes: &u32| partition::affinity(size, homes, blank);
        let affinities = Vec::from_iter(patterns.iter().map(affinity));
        let sum = |cover: &[usize]| cover.iter().map(|&pattern| affinities[pattern]).sum::<i32>();
        let mut covers =
            partition::covers(frame.all ^ 1 << blank, &patterns, tiles.div_ceil(most_tiles));
        covers.sort_by_cached_key(|cover| -sum(cover));
        covers.truncate(SHORTLIST);
        let (best, mut numbers) = (sum(covers.first()?), vec![None; patterns.len()]);
        let mut number = |&pattern: &usize| {
            *numbers[pattern].get_or_insert_with(|| {
                let goal = Goal::of(frame, patterns[pattern], blank);
                goals.iter().position(|&known| known == goal).unwrap_or_else(|| {
                    goals.push(goal);
                    goals.len() - 1
                })
            })
        };
        let partition = |cover: &Vec<usize>| {
            let mut tables = Vec::from_iter(cover.iter().map(&mut number));
            tables.sort_unstable();
            tables.dedup();
            ((f64::from(sum(cover) - best) / AFFINITY_SCALE).exp(), tables)
        };
        // Half of all searches go forwards.
        let weight = alike + if first_image(own_home) == Some(blank) { size.cells() } else { 0 };
        Some(Home { weight: weight as f64, partitions: covers.iter().map(partition).collect() })
    };
    cells_of(frame.all).filter(|&cell| first_image(cell) == Some(cell)).filter_map(home).collect()
}

fn connected_patterns(frame: &Frame, tiles: usize) -> Vec<u32> {
    let mut patterns = Vec::from_iter(cells_of(frame.all).map(|cell| 1_u32 << cell));
    for _ in 1..tiles {
        let grown = |&homes: &u32| {
            cells_of(frame.beside(homes) & !homes).map(move |cell| homes | 1 << cell)
        };
        patterns = patterns.iter().flat_map(grown).collect();
        patterns.sort_unstable();
        patterns.dedup();
    }
    patterns
}
