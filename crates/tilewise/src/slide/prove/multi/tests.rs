use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::patterns::Pattern;
use super::*;
use crate::base::Size;
use crate::run::{Cancel, Effort};
use crate::slide::incumbent::Incumbent;
use crate::slide::layers::tests::{plain_layers, solved};
use crate::slide::prove::store::{Fetch, Store};
use crate::slide::prove::supply::Design;
use crate::slide::samples::{assert_solves, shuffled, walked};
use crate::slide::{Direction, Puzzle, construct, prove};
use crate::tables::Cache;

struct Bounds {
    moves: Vec<Direction>,
    lower_bound: u64,
}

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

/// Solves until the length is proved, or the best so far is `enough`.
fn solve_until(
    supply: &Supply,
    position: &Position,
    effort: &Effort,
    enough: impl Fn(&Incumbent) -> bool + Sync,
) -> Bounds {
    let cancel = Cancel::default();
    let listener = |best: &Incumbent| {
        if enough(best) {
            cancel.cancel();
        }
    };
    let mut best = Incumbent::new(Metric::Multi, construct::solve(position), &listener);
    let effort = effort.clone().with_cancel(cancel.clone());
    Budget::alone(&effort, |budget| {
        prove::solve(supply, position, &mut best, Default::default(), budget)
    });
    Bounds { moves: best.moves, lower_bound: best.lower_bound }
}

fn prove(supply: &Supply, puzzle: &Puzzle, effort: &Effort) -> Bounds {
    solve_until(supply, &Position::new(puzzle), effort, |_| false)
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
    let supply = Supply::default();
    for (rows, columns) in [(1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        for home in 0..rows * columns {
            for (puzzle, distance) in samples(Size::new(rows, columns), home, usize::MAX, 12) {
                let bounds = prove(&supply, &puzzle, &unlimited());
                assert_shortest(&puzzle, &bounds, distance);
            }
        }
    }
}

#[test]
fn larger_shallow_boards_match_plain_search() {
    let supply = Supply::default();
    for (rows, columns, home, layers) in
        [(4, 4, 6, 9), (5, 5, 24, 7), (3, 9, 10, 6), (10, 10, 0, 5)]
    {
        for (puzzle, distance) in samples(Size::new(rows, columns), home, layers, 20) {
            let bounds = prove(&supply, &puzzle, &unlimited());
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
                let way = Direction::along(axis, to > from);
                position = position.after(&vec![way; from.abs_diff(to)]);
            }
            let bounds = solve_until(&Supply::default(), &position, &unlimited(), |_| false);
            assert_solves(&position, &bounds.moves);
            assert_eq!(Metric::Multi.length(&bounds.moves), bounds.lower_bound);
            assert!(bounds.lower_bound <= runs as u64, "{position:?}");
        }
    }
}

#[test]
fn a_board_beyond_proof_is_shortened_and_not_called_shortest() {
    let position = shuffled(Size::new(5, 6), 29, 1);
    let first_length = Metric::Multi.length(&construct::solve(&position));
    let is_shorter = |best: &Incumbent| best.length < first_length;
    let bounds = solve_until(&Supply::default(), &position, &unlimited(), is_shorter);
    assert_solves(&position, &bounds.moves);
    assert!((bounds.lower_bound + 1..first_length).contains(&Metric::Multi.length(&bounds.moves)));
}

/// With few colours, most paths that the tables accept do not solve the board.
#[test]
fn both_searches_are_exact_with_weak_tables_or_none_on_several_threads() {
    let effort = unlimited().with_threads(3);
    for (rows, columns, home, colours) in
        [(3, 3, 1, "aab1ab12"), (3, 3, 4, "a1a1bb22"), (4, 2, 5, "ab1ab12")]
    {
        let size = Size::new(rows, columns);
        let recolour = |p: &Pattern| Pattern::new(p.size, p.home_row, colours.into());
        let weak: Vec<_> = patterns::sets(size, home)[0].iter().map(recolour).collect();
        let samples = samples(size, home, usize::MAX, 4);
        Budget::alone(&effort, |budget| {
            let fetch = Fetch { store: &Store::default(), asked: false, budget };
            let tables = Coloured(weak).fetch(&fetch).unwrap();
            for (puzzle, distance) in samples.iter().filter(|sample| sample.1 > 0) {
                let position = Position::new(puzzle);
                let root = Root::new(&position, &tables);
                for lower_bound in 1..=*distance {
                    let length = lower_bound as u32;
                    let by_tables = root.iterate(length, u64::MAX, budget);
                    for outcome in [by_tables, plain::iterate(&position, length, u64::MAX, budget)]
                    {
                        assert!(outcome.finished);
                        assert_eq!(outcome.found.is_some(), lower_bound == *distance, "{puzzle:?}");
                        if let Some(moves) = outcome.found {
                            assert_shortest(puzzle, &Bounds { moves, lower_bound }, *distance);
                        }
                    }
                }
            }
        });
    }
}

/// Holds every set whose tables have a number of `words` in this range to breadth-first search near
/// the goal, and to the search without tables farther out.
fn assert_tables_are_sound(words: impl std::ops::RangeBounds<u64>) {
    let sizes = [(2, 6), (3, 4), (2, 7), (3, 5), (2, 8), (4, 4)];
    Budget::alone(&unlimited().with_threads(2).with_memory(2 << 30), |budget| {
        for size in sizes.map(|(rows, columns)| Size::new(rows, columns)) {
            let shape = Shape::of(size, 0);
            let shortest = |supply: &Supply, position: &Position| {
                let mut prover = prover(supply, position);
                while !prover.is_done() {
                    prover.upgrade(0, budget);
                    assert!(prover.iterate(budget));
                }
                assert_solves(position, &prover.found.unwrap());
                prover.lower_bound
            };
            let designs = Coloured::all(shape).into_iter().enumerate();
            for (level, _) in designs.filter(|(_, set)| words.contains(&set.0[0].words)) {
                let [plain, tabled] = [None, Some(level)]
                    .map(|level| Supply::pinned::<Coloured>(shape, level, budget));
                for (puzzle, distance) in samples(size, 0, 8, 10).into_iter().skip(1) {
                    assert_eq!(shortest(&tabled, &Position::new(&puzzle)), distance, "{puzzle:?}");
                }
                let far = (0..20).map(|seed| walked(size, 0, 70, seed));
                for position in far.filter(|position| !position.is_solved()) {
                    assert_eq!(shortest(&tabled, &position), shortest(&plain, &position));
                }
            }
        }
    });
}

#[test]
fn the_small_tables_of_each_size_are_sound() {
    assert_tables_are_sound(..1 << 19);
}

#[test]
#[ignore = "takes 2 GB; run it optimised"]
fn the_strongest_tables_are_sound() {
    assert_tables_are_sound(1 << 19..);
}

#[test]
fn every_size_and_goal_has_patterns_that_fit_it() {
    let sizes =
        (2..=8).flat_map(|rows| (2..=16 / rows).map(move |columns| Size::new(rows, columns)));
    for (size, home) in sizes.flat_map(|size| (0..size.cells()).map(move |home| (size, home))) {
        let sets = patterns::sets(size, home);
        assert!(sets.is_sorted_by_key(|set| set[0].words));
        assert!(sets.iter().flatten().all(|pattern| pattern.colours.len() == size.cells() - 1));
    }
}

#[test]
fn a_published_hard_board_takes_31_moves_and_its_tables_serve_the_way_back() {
    let folder = tempfile::tempdir().unwrap();
    let supply = || Supply::new(Cache::new(Some(folder.path().to_owned())));
    let (puzzle, effort) =
        (multi("fe169b4c0a73d852", 4), unlimited().with_threads(2).with_memory(100 << 20));
    assert_shortest(&puzzle, &prove(&supply(), &puzzle, &effort), 31);

    let goal = crate::slide::Goal::Board(puzzle.tiles().to_vec());
    let back = multi("123456789abcdef0", 4).with_goal(goal).unwrap();
    assert_shortest(&back, &prove(&supply(), &back, &effort), 31);
    assert_eq!(crate::tables::list(folder.path()).unwrap().len(), 1);
}

#[test]
fn a_search_that_is_cut_short_keeps_a_solution_and_an_honest_bound() {
    let puzzle = multi("fe169b4c0a73d852", 4);
    let (position, effort) = (Position::new(&puzzle), unlimited().with_memory(1 << 20));
    for bound in [0, crossings::lower_bound(&position) + 2] {
        let is_enough = |best: &Incumbent| best.lower_bound >= bound;
        let bounds = solve_until(&Supply::default(), &position, &effort, is_enough);
        assert!((1..31).contains(&bounds.lower_bound));
        assert!(puzzle.is_solved_by(&bounds.moves));
    }
}

#[test]
fn requested_tables_are_saved_or_refused_with_a_reason() {
    let folder = tempfile::tempdir().unwrap();
    let supply = || Supply::new(Cache::new(Some(folder.path().to_owned())));
    let build = |size, effort: Effort| {
        Budget::alone(&effort, |budget| supply().build_strongest::<Coloured>(size, 0, budget))
    };
    let refusal = |size, effort| build(size, effort).unwrap_err().to_string();
    assert!(refusal(Size::new(5, 5), unlimited()).contains("no multi-tile tables"));
    assert!(refusal(Size::new(4, 4), unlimited().with_memory(1 << 20)).contains("would need"));
    let names = build(Size::new(2, 4), unlimited()).unwrap();
    let saved = crate::tables::list(folder.path()).unwrap();
    assert_eq!(saved.len(), 2);
    assert!(saved.iter().all(|table| table.asked && names.contains(&table.name)));
}
