//! Every search is held to breadth-first search, or to another search that is.

use std::collections::{HashMap, VecDeque};

use super::*;
use crate::base::Size;
use crate::run::Effort;
use crate::slide::prove::supply::Design;
use crate::slide::samples::walked;

fn distances(size: Size, blank_home: usize) -> Vec<(Position, u64)> {
    let mut queue = VecDeque::from([(Position::solved(size, blank_home), 0)]);
    let mut known = HashMap::from([queue[0].clone()]);
    let mut in_order = Vec::new();
    while let Some((position, distance)) = queue.pop_front() {
        for next in Direction::ALL.map(|way| position.clone().after(&[way])) {
            known.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
        in_order.push((position, distance));
    }
    in_order
}

/// A supply that holds the `level`-th set of tables for boards like `position`, or none.
fn supply_with(level: Option<usize>, position: &Position, budget: &Budget) -> Supply {
    Supply::pinned::<Additive>(Shape::of(position.size, position.blank_home()), level, budget)
}

fn shortest(supply: &Supply, position: &Position, budget: &Budget) -> u64 {
    let mut prover = prover(supply, position, &[]);
    while !prover.is_done() {
        prover.upgrade(0, budget);
        prover.iterate(budget);
    }
    assert!(position.clone().after(&prover.found.unwrap()).is_solved());
    prover.lower_bound
}

fn unlimited(test: impl FnOnce(&Budget)) {
    Budget::alone(&Effort::default().with_optimal(true).with_threads(3), test);
}

#[test]
fn both_searches_agree_with_breadth_first_search() {
    unlimited(|budget| {
        for (rows, columns, blank_home, step) in
            [(2, 3, 1, 1), (4, 2, 5, 101), (3, 3, 4, 499), (3, 3, 7, 499)]
        {
            let truth = distances(Size::new(rows, columns), blank_home);
            for supply in [None, Some(0)].map(|level| supply_with(level, &truth[0].0, budget)) {
                for (position, distance) in truth.iter().rev().step_by(step) {
                    assert_eq!(shortest(&supply, position, budget), *distance, "{position:?}");
                }
            }
        }
    });
}

#[test]
fn sums_of_tables_agree_with_the_search_that_has_none() {
    let cases = [
        (4, 4, 15, 1, 260),
        (4, 4, 9, 0, 260),
        (4, 4, 2, 0, 260),
        (2, 6, 8, 2, 600),
        (5, 5, 12, 0, 150),
        (2, 12, 23, 1, 300),
        (3, 7, 20, 0, 160),
    ];
    unlimited(|budget| {
        for (rows, columns, blank_home, level, steps) in cases {
            let size = Size::new(rows, columns);
            let supplies = [None, Some(level)]
                .map(|level| supply_with(level, &Position::solved(size, blank_home), budget));
            for seed in 0..12 {
                let position = walked(size, blank_home, steps, seed);
                let [plain, tabled] =
                    supplies.each_ref().map(|supply| shortest(supply, &position, budget));
                assert_eq!(plain, tabled, "{position:?}");
            }
        }
    });
}

#[test]
fn every_partition_of_every_shape_holds_each_tile_once() {
    let sizes = (2..=5).flat_map(|columns| {
        (columns..=frame::MOST_CELLS / columns).map(move |rows| Size::new(rows, columns))
    });
    let shapes =
        sizes.flat_map(|size| (0..size.cells()).map(move |blank_home| Shape { size, blank_home }));
    for shape in shapes.filter(|&shape| shape == Shape::of(shape.size, shape.blank_home)) {
        let cells = shape.size.cells() as u32;
        for partition in Additive::all(shape).iter().flat_map(|set| &set.partitions) {
            assert!(partition.len() <= 6);
            assert_eq!(partition.iter().map(|homes| homes.count_ones()).sum::<u32>(), cells - 1);
            let covered = partition.iter().fold(1 << shape.blank_home, |all, homes| all | homes);
            assert_eq!(covered, (1 << cells) - 1);
        }
    }
}

/// Holds the strongest set to a search that uses the weakest, on boards `steps` from the goal.
fn assert_strongest_is_sound(size: Size, name: &str, steps: usize) {
    let (goal, designs) = (Position::solved(size, 0), Additive::all(Shape::of(size, 0)));
    assert_eq!(designs.last().unwrap().names(), [name]);
    unlimited(|budget| {
        let [weakest, strongest] =
            [0, designs.len() - 1].map(|level| supply_with(Some(level), &goal, budget));
        let estimate = |position: &Position| {
            let mut prover = prover(&strongest, position, &[]);
            prover.upgrade(0, budget);
            prover.lower_bound
        };
        for position in (0..30).map(|seed| walked(size, 0, steps, seed)) {
            let distance = shortest(&weakest, &position, budget);
            assert!(estimate(&position) <= distance, "{position:?}");
            assert_eq!(shortest(&strongest, &position, budget), distance, "{position:?}");
        }
    });
}

/// Tables of eight tiles, added up as in the largest sets, on a small board.
#[test]
fn sums_with_the_largest_patterns_are_sound() {
    assert_strongest_is_sound(Size::new(5, 2), "5x2 1-8 + 1-8", 300);
}

#[test]
#[ignore = "takes 500 MB; run it optimised"]
fn the_strongest_tables_are_sound() {
    assert_strongest_is_sound(Size::new(4, 4), "4x4 7-8", 2000);
    assert_strongest_is_sound(Size::new(5, 5), "5x5 6-6-6-6", 300);
}
