//! What a search tells its listener as it goes.

use std::thread;

use tilewise::slide::{self, Metric};
use tilewise::{Cancel, Effort, Outcome, Puzzle, Size, Solution, Solver};

fn board(rows: usize, tiles: &[u32], metric: Metric) -> slide::Puzzle {
    let size = Size::new(rows, tiles.len() / rows);
    slide::Puzzle::new(size, tiles.to_vec()).unwrap().with_metric(metric)
}

/// The length and the bound of each update, which is checked, until `enough` says to stop.
fn heard(board: &slide::Puzzle, threads: usize, enough: fn(usize) -> bool) -> Vec<(u64, u64)> {
    let (cancel, caller, mut heard) = (Cancel::default(), thread::current().id(), Vec::new());
    let effort = Effort::default().with_optimal(true).with_threads(threads);
    let (puzzle, effort) = (Puzzle::Slide(board.clone()), effort.with_cancel(cancel.clone()));
    let report = Solver::new().solve_with_updates(&puzzle, &effort, |update| {
        assert!(threads > 1 || thread::current().id() == caller);
        let Solution::Slide(solution) = update.solution else { panic!("the wrong family") };
        let mut replay = board.clone();
        assert!(solution.moves().iter().all(|&direction| replay.slide(direction).is_some()));
        assert!(replay.is_solved());
        assert_eq!(board.metric().length(solution.moves()), solution.length());
        heard.push((solution.length(), solution.lower_bound()));
        if enough(heard.len()) {
            cancel.cancel();
        }
    });
    assert!(heard.is_sorted_by(|a, b| a != b && a.0 >= b.0 && a.1 <= b.1), "{heard:?}");
    let last = report.outcome.solution().map(|best| (best.length(), best.lower_bound()));
    assert_eq!(heard.last(), last.as_ref());
    heard
}

#[test]
fn lengths_fall_and_bounds_rise_until_they_meet() {
    // No 3x3 board takes more than 31 single-tile moves, or 24 multi-tile moves.
    for (metric, longest) in [(Metric::Single, 31), (Metric::Multi, 24)] {
        for threads in [1, 3] {
            let heard = heard(&board(3, &[8, 6, 7, 2, 5, 4, 3, 0, 1], metric), threads, |_| false);
            let (first, last) = (heard[0], heard[heard.len() - 1]);
            assert!(heard.len() > 3 && first.0 > last.0 && first.1 < last.1, "{heard:?}");
            assert!(last.0 == last.1 && last.0 <= longest);
        }
    }
}

#[test]
fn a_listener_can_stop_a_search_that_would_never_end() {
    // Reversing 48 tiles takes an even number of swaps.
    let tiles: Vec<u32> = (1..49).rev().chain([0]).collect();
    for metric in [Metric::Single, Metric::Multi] {
        let heard = heard(&board(7, &tiles, metric), 1, |updates| updates == 2);
        assert!(heard.len() >= 2 && heard.iter().all(|(length, bound)| bound < length));
    }
}

#[test]
fn a_solved_board_gives_one_update_and_an_unsolvable_one_none() {
    assert_eq!(heard(&board(2, &[1, 2, 3, 0], Metric::Single), 1, |_| false), [(0, 0)]);
    let puzzle = Puzzle::Slide(board(2, &[2, 1, 3, 0], Metric::Single));
    let report = Solver::new().solve_with_updates(&puzzle, &Effort::default(), |_| panic!());
    assert!(matches!(report.outcome, Outcome::Unsolvable(_)));
}
