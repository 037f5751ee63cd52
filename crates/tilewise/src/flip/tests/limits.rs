use std::time::Duration;

use super::*;
use crate::run::Cancel;

fn square(side: usize) -> Builder {
    Builder::new(Size::new(side, side))
}

/// Puzzles whose minimum is far beyond proof, one for each kind of search.
fn hard(dice: &mut Dice) -> [Puzzle; 3] {
    let lines = square(101).rule(Rule::RowColumn);
    [square(159), lines, square(63).wrap(true)].map(|builder| {
        let mut puzzle = builder.build().unwrap();
        puzzle.apply(&dice.grid(puzzle.size(), puzzle.states())).unwrap();
        puzzle
    })
}

#[test]
fn a_time_limit_gives_a_solution_and_a_bound() {
    for_seeds(1, |dice| {
        for puzzle in &hard(dice) {
            let [first, later] = [0, 60].map(|milliseconds| {
                solution(puzzle, &to_the_end().with_time_limit(Duration::from_millis(milliseconds)))
            });
            assert!(0 < first.lower_bound() && first.lower_bound() <= later.lower_bound());
            assert!(later.lower_bound() < later.length() && later.length() <= first.length());
        }
    });
}

#[test]
fn cancelling_ends_an_endless_search_with_the_best_so_far() {
    for_seeds(1, |dice| {
        for puzzle in &hard(dice) {
            let cancel = Cancel::default();
            let effort = to_the_end().with_threads(2).with_cancel(cancel.clone());
            let effort = effort.with_progress(move |progress| {
                if progress.length.is_some() {
                    cancel.cancel();
                }
            });
            let best = solution(puzzle, &effort);
            assert!(best.lower_bound() < best.length());
        }
    });
}

#[test]
fn cancelling_before_a_first_solution_is_no_verdict() {
    let cancel = Cancel::default();
    cancel.cancel();
    let puzzle = square(60).wrap(true).goal(Goal::On).build().unwrap();
    assert_eq!(solve(&puzzle, &to_the_end().with_cancel(cancel)).err(), Some(Unknown::cancelled()));
}

#[test]
fn what_cannot_fit_is_refused_with_its_size() {
    let dense = Builder::new(Size::new(1, 4000)).buttons(vec![(0..8).collect(); 4000]);
    // One long row is solved as a column, which takes a word a cell.
    let row = Builder::new(Size::new(1, 500_000));
    for builder in [square(20_000), square(1000).wrap(true), square(400).states(6), dense, row] {
        let refusal = solve(&builder.build().unwrap(), &to_the_end().with_memory(1 << 20));
        let reason = refusal.err().unwrap().to_string();
        assert!(reason.contains("would need") && reason.contains("limit is 1M"), "{reason}");
    }
}

#[test]
fn little_memory_weakens_a_bound_and_never_falsifies_it() {
    for_seeds(60, |dice| {
        let builder = Builder::new(dice.pick(&[Size::new(9, 9), Size::new(11, 23)]));
        let puzzle = dice.solvable(builder);
        let fewest = solution(&puzzle, &to_the_end()).length();
        let best = solution(&puzzle, &to_the_end().with_memory(700 << dice.below(8)));
        assert!(best.lower_bound() <= fewest && fewest <= best.length());
    });
}

#[test]
fn nullity_needs_no_board() {
    let effort = to_the_end().with_memory(1 << 20);
    // A side of 5 * 2^k - 1 has a nullity of 2^(k+2).
    assert_eq!(square(5 * (1 << 14) - 1).analyze(&effort).unwrap().nullity(), Some(1 << 16));
}

#[test]
fn a_long_analysis_stops_at_the_time_limit_and_a_short_one_needs_no_time() {
    let no_time = to_the_end().with_time_limit(Duration::ZERO).with_memory(2 << 30);
    let dense = Builder::new(Size::new(1, 4000)).buttons(vec![(0..8).collect(); 4000]);
    let long = [
        square(3_000_000),
        square(3_000_000).wrap(true),
        Builder::new(Size::new(1 << 22, 1 << 21)),
        Builder::new(Size::new(1, 1 << 31)),
        square(3000).rule(Rule::Knight).states(6).wrap(true),
        square(400).rule(Rule::Knight).states(6).wrap(true),
        square(600).rule(Rule::RowColumn).states(3),
        Builder::new(Size::new(2, 1_000_000)).rule(Rule::Moore),
        dense,
    ];
    for builder in long {
        let analysis = builder.analyze(&no_time).unwrap();
        let remedy = analysis.shortfall().unwrap().message().remedy().unwrap();
        assert_eq!((remedy.key(), analysis.odds()), ("time_limit", None));
    }
    for builder in [square(1000), square(30).states(6).wrap(true), square(4)] {
        assert_eq!(builder.analyze(&no_time).unwrap().shortfall(), None);
    }
}

#[test]
fn an_analysis_that_cannot_fit_is_refused_with_its_size() {
    for builder in [square(1 << 24), square(1 << 24).wrap(true), square(1 << 24).states(3)] {
        let analysis = builder.analyze(&to_the_end().with_memory(1 << 20)).unwrap();
        assert_eq!(analysis.shortfall().unwrap().message().remedy().unwrap().key(), "memory");
    }
}

#[test]
fn bad_puzzles_say_what_is_wrong() {
    let three = Grid::from_values(Size::new(1, 2), vec![0, 3]).unwrap();
    let cases = [
        (square(2).states(1), "from 2 to 256"),
        (square(2).states(257), "from 2 to 256"),
        (Puzzle::builder(three.clone()).states(3), "has 3 at row 1, column 2"),
        (square(2).goal(Goal::Board(three)), "the goal is 1x2"),
        (square(2).buttons(vec![vec![0], vec![4]]), "button 2 names cell 5"),
        (square(2).holes(vec![3]).buttons(vec![vec![3]]), "the hole at row 2, column 2"),
        (square(2).holes(vec![4]), "outside"),
        (square(2).buttons(Vec::new()), "empty"),
    ];
    for (builder, cause) in cases {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
