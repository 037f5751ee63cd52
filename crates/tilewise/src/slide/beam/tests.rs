use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::run::{Cancel, Effort};
use crate::slide::samples::{assert_solves, shuffled, walked};
use crate::slide::{Direction, Metric, construct};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

/// Long enough that no test ends by the clock.
fn patient() -> Effort {
    Effort::default().with_time_limit(Duration::from_secs(120)).with_threads(2)
}

fn at_width<T>(width: usize, work: impl FnOnce(&mut Pace) -> T) -> T {
    Budget::alone(&patient(), |budget| work(&mut Pace::new(budget, width, None, 1)))
}

fn searched(position: &Position, metric: Metric, width: usize) -> Vec<Direction> {
    let moves =
        at_width(width, |pace| stages::solve(Model::fitted(metric), position, u64::MAX, pace));
    let moves = moves.expect("there is time, and no limit");
    assert_solves(position, &moves);
    moves
}

/// The constructed solution and the shortened one.
fn shortened(
    position: &Position,
    metric: Metric,
    lower_bound: u64,
    effort: &Effort,
) -> [Vec<Direction>; 2] {
    let first = construct::solve(position);
    let mut best = Incumbent::new(metric, first.clone(), &|_| ());
    best.lower_bound = lower_bound;
    Budget::alone(effort, |budget| shorten(position, &mut best, budget));
    assert_solves(position, &best.moves);
    [first, best.moves]
}

/// Every position's distance from the goal, by breadth-first search.
fn distances(size: Size, blank_home: usize, metric: Metric) -> HashMap<Position, u64> {
    let mut queue = vec![Position::solved(size, blank_home)];
    let mut distances = HashMap::from([(queue[0].clone(), 0)]);
    for index in 0.. {
        let Some(position) = queue.get(index).cloned() else { break };
        let distance = distances[&position] + 1;
        for direction in Direction::ALL {
            let mut next = position.clone();
            while next.slide(direction) {
                if let Entry::Vacant(entry) = distances.entry(next.clone()) {
                    entry.insert(distance);
                    queue.push(next.clone());
                }
                if metric == Metric::Single {
                    break;
                }
            }
        }
    }
    distances
}

#[test]
fn reaches_the_true_distance_on_tiny_boards() {
    for metric in METRICS {
        for (size, blank_home) in [(Size::new(2, 2), 1), (Size::new(2, 4), 7), (Size::new(4, 2), 2)]
        {
            let distances = distances(size, blank_home, metric);
            for seed in 0..8 {
                let position = shuffled(size, blank_home, seed);
                let [_, moves] = shortened(&position, metric, distances[&position], &patient());
                assert_eq!(metric.length(&moves), distances[&position], "{metric} {position:?}");
            }
        }
    }
}

#[test]
fn even_the_narrowest_beams_solve_every_shape_for_any_goal() {
    let shapes = [(2, 3), (3, 3), (9, 2), (2, 40), (31, 3), (5, 6), (9, 9), (12, 15)];
    for (seed, (rows, columns)) in (0..48).zip(shapes.into_iter().cycle()) {
        let size = Size::new(rows, columns);
        let position = shuffled(size, seed * 37 % size.cells(), seed as u64);
        for metric in METRICS {
            searched(&position, metric, 1 + seed % 3);
        }
    }
}

/// Fails if the weights and the terms that they were fitted for no longer match.
#[test]
fn narrow_beams_come_near_the_manhattan_distance() {
    for (metric, side, width, most) in [
        (Metric::Single, 6, 200, 1.5),
        (Metric::Single, 10, 100, 1.7),
        (Metric::Single, 24, 16, 1.8),
        (Metric::Multi, 6, 100, 0.8),
        (Metric::Multi, 16, 16, 0.7),
    ] {
        let (mut length, mut distance) = (0, 0);
        for seed in 0..4 {
            let position = shuffled(Size::new(side, side), side * side - 1, seed);
            length += metric.length(&searched(&position, metric, width));
            distance += position.manhattan();
        }
        let ratio = length as f64 / distance as f64;
        assert!(ratio < most, "{metric} {side}x{side}: {ratio}");
    }
}

#[test]
fn polishing_shortens_a_constructed_solution() {
    for metric in METRICS {
        let position = shuffled(Size::new(7, 9), 30, 1);
        let first = construct::solve(&position);
        let (model, blank) = (Model::fitted(metric), position.blank);
        let moves =
            at_width(30, |pace| window::polish(model, position.size, blank, &first, 50, pace));
        assert_solves(&position, &moves);
        assert!(metric.length(&moves) < metric.length(&first) * 9 / 10);
    }
}

#[test]
fn a_scramble_in_part_of_a_large_board_is_undone_in_no_more_moves() {
    let position = walked(Size::new(150, 200), 15_100, 80, 1);
    let [first, moves] = shortened(&position, Metric::Single, 80, &patient());
    assert!(moves.len() <= 80 && first.len() > 80, "{} from {}", moves.len(), first.len());
}

#[test]
fn a_line_is_left_as_it_is() {
    for size in [Size::new(1, 1), Size::new(1, 30), Size::new(30, 1)] {
        let [first, moves] = shortened(&shuffled(size, 0, 1), Metric::Single, 0, &patient());
        assert_eq!(moves, first);
    }
}

#[test]
fn without_time_or_memory_the_solution_stays() {
    let position = shuffled(Size::new(8, 8), 63, 1);
    for effort in [patient().with_time_limit(Duration::ZERO), patient().with_memory(1 << 16)] {
        let [first, moves] = shortened(&position, Metric::Single, 0, &effort);
        assert_eq!(moves, first);
    }
}

#[test]
fn a_search_cut_off_at_any_point_leaves_a_solution_no_longer() {
    for (metric, side) in [(Metric::Single, 6), (Metric::Single, 30), (Metric::Multi, 20)] {
        let position = shuffled(Size::new(side, side), side, 2);
        for milliseconds in [1, 3, 10, 40] {
            let effort = patient().with_time_limit(Duration::from_millis(milliseconds));
            let [first, moves] = shortened(&position, metric, 0, &effort);
            assert!(metric.length(&moves) <= metric.length(&first));
        }
    }
}

#[test]
fn cancelling_stops_the_search_and_keeps_what_was_reported() {
    let (cancel, reported) = (Cancel::default(), Arc::new(AtomicU64::new(0)));
    let (switch, note) = (cancel.clone(), Arc::clone(&reported));
    let effort = patient().with_cancel(cancel).with_progress(move |progress| {
        if let Some(length) = progress.length {
            note.store(length, Relaxed);
            switch.cancel();
        }
    });
    let position = shuffled(Size::new(9, 9), 80, 3);
    let moves = Budget::alone(&effort, |budget| {
        let listener = |best: &Incumbent| budget.note_bounds(best.length, 0);
        let mut best = Incumbent::new(Metric::Single, construct::solve(&position), &listener);
        shorten(&position, &mut best, budget);
        assert!(budget.remaining() > Some(Duration::from_secs(60)), "it went on to its limit");
        best.moves
    });
    assert_solves(&position, &moves);
    assert!(moves.len() as u64 <= reported.load(Relaxed));
}
