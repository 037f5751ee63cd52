use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::guided::Guided;
use super::meter::{Meter, Probe};
use super::*;
use crate::run::{Cancel, Effort};
use crate::slide::ladder::Supplier;
use crate::slide::layers::tests::{plain_layers, solved};
use crate::slide::loan::Loans;
use crate::slide::samples::{assert_solves, shuffled};
use crate::slide::{Metric, Puzzle, construct};

fn unlimited() -> Effort {
    Effort::default().with_optimal(true).with_threads(1)
}

/// About `most` boards from each of the first layers around a goal, with their distances.
fn samples(size: Size, home: usize, layers: usize, most: usize) -> Vec<(Puzzle, u64)> {
    let goal = solved(size, home, Metric::Multi);
    let mut samples = Vec::new();
    for (distance, layer) in (0..).zip(plain_layers(&goal).take(layers)) {
        let chosen = layer.iter().step_by(layer.len().div_ceil(most));
        samples.extend(chosen.map(|tiles| (goal.with_tiles(tiles.clone()).unwrap(), distance)));
    }
    samples
}

fn solve(engine: &Engine, position: &Position, cache: &Cache, effort: &Effort) -> Bounds {
    let means = Means { cache, loans: &Loans::default(), make_room: &|| () };
    Budget::alone(effort, |budget| {
        engine.solve(position, construct::solve(position), means, budget, &|_, _, _| ())
    })
}

fn prove(engine: &Engine, puzzle: &Puzzle, cache: &Cache, effort: &Effort) -> Bounds {
    solve(engine, &Position::new(puzzle), cache, effort)
}

fn assert_shortest(puzzle: &Puzzle, bounds: &Bounds, distance: u64) {
    assert!(puzzle.is_solved_by(&bounds.moves), "{puzzle:?}");
    let length = Metric::Multi.length(&bounds.moves);
    assert_eq!((bounds.lower_bound, length), (distance, distance), "{puzzle:?}");
}

fn multi(text: &str, rows: usize) -> Puzzle {
    let tiles: Vec<_> = text.chars().map(|digit| digit.to_digit(16).unwrap()).collect();
    Puzzle::new(Size::new(rows, tiles.len() / rows), tiles).unwrap().with_metric(Metric::Multi)
}

#[test]
fn small_boards_match_plain_search_for_every_goal() {
    let engine = Engine::default();
    for (rows, columns) in [(1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        for home in 0..rows * columns {
            for (puzzle, distance) in samples(Size::new(rows, columns), home, usize::MAX, 12) {
                let bounds = prove(&engine, &puzzle, &Cache::default(), &unlimited());
                assert_shortest(&puzzle, &bounds, distance);
            }
        }
    }
}

#[test]
fn larger_shallow_boards_match_plain_search() {
    let engine = Engine::default();
    for (rows, columns, home, layers) in
        [(4, 4, 6, 9), (5, 5, 24, 7), (3, 9, 10, 6), (10, 10, 0, 5)]
    {
        for (puzzle, distance) in samples(Size::new(rows, columns), home, layers, 20) {
            let bounds = prove(&engine, &puzzle, &Cache::default(), &unlimited());
            assert_shortest(&puzzle, &bounds, distance);
        }
    }
}

/// A search that pruned the walk's own way back would end above its length.
#[test]
fn boards_scrambled_by_long_runs_are_proved_within_their_walk() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (rows, columns, runs) in
        [(6, 7, 10), (10, 10, 10), (3, 40, 8), (30, 25, 11), (100, 100, 12)]
    {
        for first_axis in (0..2).cycle().take(8) {
            let size = Size::new(rows, columns);
            let mut position = Position::solved(size, random.next_u32() as usize % size.cells());
            for axis in (0..2).cycle().skip(first_axis).take(runs) {
                let (row, column) = size.locate(position.blank);
                let (from, len) = [(column, columns), (row, rows)][axis];
                let to = (from + 1 + random.next_u32() as usize % (len - 1)) % len;
                let way = if to > from { FORWARD[axis] } else { FORWARD[axis].opposite() };
                position = position.after(&vec![way; from.abs_diff(to)]);
            }
            let bounds = solve(&Engine::default(), &position, &Cache::default(), &unlimited());
            assert_solves(&position, &bounds.moves);
            assert_eq!(Metric::Multi.length(&bounds.moves), bounds.lower_bound);
            assert!(bounds.lower_bound <= runs as u64, "{position:?}");
        }
    }
}

#[test]
fn a_board_beyond_proof_is_shortened_and_not_called_shortest() {
    let position = shuffled(Size::new(5, 6), 29, 1);
    let effort = Effort::default().with_threads(1).with_time_limit(Duration::from_millis(700));
    let bounds = solve(&Engine::default(), &position, &Cache::default(), &effort);
    assert_solves(&position, &bounds.moves);
    let first_length = Metric::Multi.length(&construct::solve(&position));
    assert!((bounds.lower_bound + 1..first_length).contains(&Metric::Multi.length(&bounds.moves)));
}

/// With few colours, most paths that the tables accept do not solve the board.
#[test]
fn both_searches_are_exact_with_weak_tables_or_none_on_several_threads() {
    let (cache, effort) = (Cache::default(), unlimited());
    for (rows, columns, home, colours) in
        [(3, 3, 1, "aab1ab12"), (3, 3, 4, "a1a1bb22"), (4, 2, 5, "ab1ab12")]
    {
        let size = Size::new(rows, columns);
        let recolour = |p: &Pattern| Pattern::new(p.size, p.home_row, colours.into());
        let weak: Vec<_> = patterns::rungs(size, home)[0].iter().map(recolour).collect();
        let samples = samples(size, home, usize::MAX, 4);
        Budget::alone(&effort, |budget| {
            let supply = Supply {
                rungs: std::slice::from_ref(&weak),
                shelf: &Shelf::default(),
                cache: &cache,
                asked: false,
            };
            let tables = supply.deliver(0, None, budget).unwrap();
            for (puzzle, distance) in samples.iter().filter(|sample| sample.1 > 0) {
                let position = Position::new(puzzle);
                let guided = Guided::new(&position, &tables);
                for length in 1..=*distance {
                    let by_tables = guided.probe(length, &Meter::new(budget, 3));
                    for probe in
                        [by_tables, plain::probe(&position, length, &Meter::new(budget, 3))]
                    {
                        match probe {
                            Probe::Found(moves) => {
                                assert_shortest(
                                    puzzle,
                                    &Bounds { moves, lower_bound: length },
                                    *distance,
                                );
                            }
                            Probe::Nothing => assert!(length < *distance, "{puzzle:?}"),
                            Probe::Unfinished => panic!("nothing limits the search"),
                        }
                    }
                }
            }
        });
    }
}

#[test]
fn every_size_and_goal_has_patterns_that_fit_it() {
    let sizes =
        (2..=8).flat_map(|rows| (2..=16 / rows).map(move |columns| Size::new(rows, columns)));
    for (size, home) in sizes.flat_map(|size| (0..size.cells()).map(move |home| (size, home))) {
        let rungs = patterns::rungs(size, home);
        assert!(rungs.is_sorted_by_key(|rung| rung[0].words));
        assert!(rungs.iter().flatten().all(|pattern| pattern.colours.len() == size.cells() - 1));
    }
}

#[test]
fn a_published_hard_board_takes_31_moves_and_its_tables_serve_the_way_back() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(Some(folder.path().to_owned()));
    let (puzzle, effort) =
        (multi("fe169b4c0a73d852", 4), unlimited().with_threads(2).with_memory(100 << 20));
    assert_shortest(&puzzle, &prove(&Engine::default(), &puzzle, &cache, &effort), 31);

    let goal = crate::slide::Goal::Board(puzzle.tiles().to_vec());
    let back = multi("123456789abcdef0", 4).with_goal(goal).unwrap();
    assert_shortest(&back, &prove(&Engine::default(), &back, &cache, &effort), 31);
    assert_eq!(crate::tables::list(folder.path()).unwrap().len(), 1);
}

#[test]
fn a_search_that_is_cut_short_keeps_a_solution_and_an_honest_bound() {
    let (puzzle, cancel) = (multi("fe169b4c0a73d852", 4), Cancel::default());
    cancel.cancel();
    let brief = unlimited().with_time_limit(Duration::from_millis(30));
    for effort in [unlimited().with_cancel(cancel), brief.with_memory(1 << 20)] {
        let bounds = prove(&Engine::default(), &puzzle, &Cache::default(), &effort);
        assert!((1..31).contains(&bounds.lower_bound));
        assert!(puzzle.is_solved_by(&bounds.moves));
    }
}

#[test]
fn requested_tables_are_saved_or_refused_with_a_reason() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(Some(folder.path().to_owned()));
    let build = |size, effort: Effort| {
        Budget::alone(&effort, |budget| Engine::default().build_tables(size, 0, &cache, budget))
    };
    let refusal = |size, effort| build(size, effort).unwrap_err().to_string();
    assert!(refusal(Size::new(5, 5), unlimited()).contains("no multi-tile tables"));
    assert!(refusal(Size::new(4, 4), unlimited().with_memory(1 << 20)).contains("would need"));
    let names = build(Size::new(2, 4), unlimited()).unwrap();
    let saved = crate::tables::list(folder.path()).unwrap();
    assert_eq!(saved.len(), 2);
    assert!(saved.iter().all(|table| table.asked && names.contains(&table.name)));
}
