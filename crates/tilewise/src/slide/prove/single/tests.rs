//! Every search is held to breadth-first search, or to another search that is.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::expand::Expander;
use super::node::Head;
use super::*;
use crate::base::{Size, lanes};
use crate::run::Effort;
use crate::slide::construct;
use crate::slide::proof::Proof;
use crate::slide::prove::supply::{Design, Set};
use crate::slide::samples::{assert_solves, shuffled, walked};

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

/// A supply of small tables with a catalogue, and those tables.
fn catalogue(size: Size, blank_home: usize, budget: &Budget) -> (Supply, Arc<Set<Additive>>) {
    let shape = Shape::of(size, blank_home);
    let supply = Supply::holding(
        shape,
        Additive::all(shape)[0].with_catalogue(1 << 20, Arc::default()),
        budget,
    );
    let set = supply.databases(shape).unwrap().current().unwrap();
    (supply, set)
}

/// Makes a prover choose as if its next iteration were large.
fn choose(prover: &mut Prover<Single>, tables: &TableSet, budget: &Budget) {
    let threshold = Threshold::exactly(prover.lower_bound as u32);
    prover.search.choose(tables, threshold, 5_000_000, budget);
}

#[test]
fn chosen_partitions_and_directions_keep_solutions_shortest() {
    let (mut backwards, mut most_views) = (0, 0);
    unlimited(|budget| {
        for (rows, columns, blank_home, steps) in [(4, 4, 15, 400), (3, 5, 7, 600), (5, 4, 1, 250)]
        {
            let size = Size::new(rows, columns);
            let (supply, set) = catalogue(size, blank_home, budget);
            let usual = supply_with(Some(0), &Position::solved(size, blank_home), budget);
            for position in (0..5).map(|seed| walked(size, blank_home, steps, seed)) {
                let mut prover = prover(&supply, &position, &[]);
                while !prover.is_done() {
                    prover.upgrade(0, budget);
                    choose(&mut prover, &set.tables, budget);
                    prover.iterate(budget);
                }
                backwards += usize::from(prover.search.backwards);
                most_views = most_views.max(prover.search.root.as_ref().unwrap().heuristic.views);
                assert_solves(&position, &prover.found.unwrap());
                assert_eq!(prover.lower_bound, shortest(&usual, &position, budget), "{position:?}");
            }
        }
    });
    assert!(backwards > 0 && most_views > 2, "{backwards} {most_views}");
}

/// Three partitions of a shuffled 4x4 board, and a threshold that takes a fair search.
fn wide_search(tables: &TableSet, seed: u64) -> (Root, Threshold) {
    let position = shuffled(Size::new(4, 4), 0, seed);
    let heuristic = Arc::new(tables.heuristic(tables.menu(0), &[0, 1, 2]));
    let root = Root::new(heuristic, &position, automaton::start_state(position.blank));
    let moves = root.estimate() as u32 + 8;
    (root, Threshold { moves, overshoot_depth: moves / 2 })
}

#[test]
fn every_vector_unit_makes_the_nodes_that_single_moves_do() {
    unlimited(|budget| {
        let (_supply, set) = catalogue(Size::new(4, 4), 0, budget);
        let (tables, (root, threshold)) = (&set.tables, wide_search(&set.tables, 1));
        let lines = root.node.len();
        let bytes = |nodes: &[Line]| bytemuck::cast_slice::<_, u8>(nodes).to_vec();
        lanes::assert_twins_agree(|| {
            let (mut expander, mut stack) =
                (Expander::new(&root.heuristic, tables), root.node.clone());
            for _ in 0..150 {
                let before = stack.clone();
                expander.take(&mut stack);
                let (rest, mut expected) = (stack.len(), Vec::new());
                for parent in before[rest..].chunks(lines) {
                    let is_open = |&way: &Direction| {
                        tables.automaton.follow(Head::of(parent).state, &[way])
                            != automaton::REFUSED
                    };
                    for way in Direction::ALL.into_iter().filter(is_open) {
                        let child = node::after(parent, &[way], &root.heuristic, tables);
                        let head = Head::of(&child);
                        if i32::from(head.estimate()) <= threshold.allowance(head.depth.into()) {
                            expected.extend(child);
                        }
                    }
                }
                expander.expand(threshold, &mut stack);
                assert_eq!(bytes(&stack[rest..]), bytes(&expected));
            }
            assert!(stack.chunks(lines).any(|node| u32::from(Head::of(node).depth) > 12));
            bytes(&stack)
        });
    });
}

#[test]
fn a_sample_tells_the_size_of_its_search() {
    unlimited(|budget| {
        let (_supply, set) = catalogue(Size::new(4, 4), 0, budget);
        for seed in 0..4 {
            let (root, threshold) = wide_search(&set.tables, seed);
            let threshold = Threshold::exactly(threshold.moves);
            let sampled =
                |width| Sample::new(&root, &set.tables, &root.node, threshold, width).nodes;
            let outcome = root.iterate(&set.tables, &mut root.node.clone(), threshold, budget);
            if outcome.found.is_none() {
                assert_eq!(sampled(usize::MAX / 64), outcome.nodes as f64);
            }
            let ratio = sampled(300) / sampled(usize::MAX / 64);
            assert!((0.6..1.6).contains(&ratio), "{seed}: {ratio}");
        }
    });
}

/// Each stretch of the proof has a new prover, other tables or other partitions, and a budget that
/// ends at its first look at the clock.
#[test]
fn a_proof_that_is_handed_on_at_every_pause_still_ends_at_the_shortest() {
    let (size, mut pauses) = (Size::new(4, 4), [0; 2]);
    unlimited(|budget| {
        let (supply, set) = catalogue(size, 5, budget);
        let usual = supply_with(Some(0), &Position::solved(size, 5), budget);
        for position in (0..6).map(|seed| walked(size, 5, 500, seed)) {
            let moves = construct::solve_while(&position, |_| true).unwrap();
            let mut proof = Proof { moves, lower_bound: 0, nodes: 0, remainder: None };
            while proof.lower_bound < proof.moves.len() as u64 {
                let mut prover = prover(&supply, &position, &[]);
                prover.resume(proof.lower_bound, proof.nodes, proof.remainder);
                prover.known_length = proof.moves.len() as u64;
                prover.upgrade(0, budget);
                choose(&mut prover, &set.tables, budget);
                for _ in 0..3 {
                    if !prover.is_done() {
                        prover.iterate(&budget.limited_to(Duration::ZERO));
                    }
                }
                proof = prover.proof(prover.found.clone().unwrap_or(proof.moves));
                proof.remainder.iter().for_each(|left| pauses[usize::from(left.backwards)] += 1);
            }
            assert_solves(&position, &proof.moves);
            assert_eq!(proof.moves.len() as u64, shortest(&usual, &position, budget));
        }
    });
    assert!(pauses.iter().all(|&count| count > 2), "{pauses:?}");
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
#[ignore = "takes 1 GB; run it optimised"]
fn the_strongest_tables_are_sound() {
    assert_strongest_is_sound(Size::new(4, 4), "4x4 7-8", 2000);
    assert_strongest_is_sound(Size::new(5, 5), "5x5 6-6-6-6 from 35 tables", 300);
}
