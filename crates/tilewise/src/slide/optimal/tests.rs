//! Every search is held to breadth-first search, or to another search that is.

use std::collections::{HashMap, VecDeque};

use super::*;
use crate::run::Effort;
use crate::slide::Direction;
use crate::slide::ladder::Means;
use crate::slide::loan::Loans;
use crate::slide::position::Position;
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

/// An engine that holds the `rung`-th set of tables for boards like `position`, or none.
fn engine_with(rung: Option<usize>, position: &Position, budget: &Budget) -> Engine {
    let engine = Engine::default();
    engine.ladder(Shape::of(position.size, position.blank_home())).pin(rung, budget);
    engine
}

fn shortest(engine: &Engine, position: &Position, budget: &Budget) -> u64 {
    let means = Means { cache: &Cache::default(), loans: &Loans::default(), make_room: &|| () };
    let mut prover = Prover::new(engine, means, position, &[]);
    while !prover.is_done() {
        prover.equip(budget);
        prover.run_pass(budget);
    }
    assert!(position.clone().after(prover.found().unwrap()).is_solved());
    prover.lower_bound()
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
            for engine in [None, Some(0)].map(|rung| engine_with(rung, &truth[0].0, budget)) {
                for (position, distance) in truth.iter().rev().step_by(step) {
                    assert_eq!(shortest(&engine, position, budget), *distance, "{position:?}");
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
        for (rows, columns, blank_home, rung, steps) in cases {
            let size = Size::new(rows, columns);
            let engines = [None, Some(rung)]
                .map(|rung| engine_with(rung, &Position::solved(size, blank_home), budget));
            for seed in 0..12 {
                let position = walked(size, blank_home, steps, seed);
                let [plain, tabled] =
                    engines.each_ref().map(|engine| shortest(engine, &position, budget));
                assert_eq!(plain, tabled, "{position:?}");
            }
        }
    });
}
