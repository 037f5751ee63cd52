//! Shortest single-tile solutions, held to a breadth-first search that shares no code with them.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use tilewise::slide::{Direction, Goal, Metric, Puzzle, Solution};
use tilewise::{Cancel, Effort, Outcome, Report, Size, Solver, Stage, tables};

fn distances(goal: Vec<u32>, columns: usize) -> HashMap<Vec<u32>, u64> {
    let (mut known, mut level) = (HashMap::from([(goal.clone(), 0)]), vec![goal]);
    for distance in 1.. {
        let mut next = Vec::new();
        for tiles in &level {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
            let beside = |&cell: &usize| {
                (cell / columns).abs_diff(blank / columns)
                    + (cell % columns).abs_diff(blank % columns)
                    == 1
            };
            for cell in (0..tiles.len()).filter(beside) {
                let mut moved = tiles.clone();
                moved.swap(blank, cell);
                known.entry(moved.clone()).or_insert_with(|| {
                    next.push(moved);
                    distance
                });
            }
        }
        if next.is_empty() {
            break;
        }
        level = next;
    }
    known
}

fn permutation(mut number: usize, cells: u32) -> Vec<u32> {
    let mut unused = Vec::from_iter(0..cells);
    let mut take = |left: u32| {
        let tile = unused.remove(number % left as usize);
        number /= left as usize;
        tile
    };
    (1..=cells).rev().map(&mut take).collect()
}

fn proving() -> Effort {
    Effort::default().with_optimal(true).with_threads(1)
}

fn solve(solver: &Solver, puzzle: &Puzzle, effort: &Effort) -> Report {
    solver.solve(&tilewise::Puzzle::Slide(puzzle.clone()), effort)
}

fn proved_length(report: &Report) -> u64 {
    report.outcome.solution().filter(|solution| solution.is_optimal()).unwrap().length()
}

/// The first board of R. E. Korf's hundred (1985), which takes 57 moves.
fn korf_first() -> Puzzle {
    let tiles = vec![14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    Puzzle::new(Size::new(4, 4), tiles).unwrap().with_goal(Goal::BlankFirst).unwrap()
}

#[test]
fn every_2x4_board_has_its_true_distance_or_none() {
    let (truth, solver) = (distances(vec![1, 2, 3, 4, 5, 6, 7, 0], 4), Solver::new());
    assert_eq!(truth.len(), 20_160);
    for tiles in (0..40_320).map(|number| permutation(number, 8)) {
        let report =
            solve(&solver, &Puzzle::new(Size::new(2, 4), tiles.clone()).unwrap(), &proving());
        match truth.get(&tiles) {
            Some(&distance) => assert_eq!(proved_length(&report), distance, "{tiles:?}"),
            None => assert!(matches!(report.outcome, Outcome::Unsolvable(_)), "{tiles:?}"),
        }
    }
}

#[test]
fn every_goal_of_a_tiny_board_is_reached_or_refused_rightly() {
    let solver = Solver::new();
    for (rows, columns, step) in [(2, 2, 1), (1, 4, 1), (4, 1, 1), (2, 3, 53), (3, 2, 59)] {
        let cells = (rows * columns) as u32;
        let boards = || (0..(1..=cells as usize).product()).map(|nth| permutation(nth, cells));
        for goal in boards().step_by(step) {
            let truth = distances(goal.clone(), columns);
            let solved = Puzzle::solved(Size::new(rows, columns), Goal::Board(goal)).unwrap();
            for puzzle in boards().map(|tiles| solved.with_tiles(tiles).unwrap()) {
                let report = solve(&solver, &puzzle, &proving());
                let length = report.outcome.solution().map(|_| proved_length(&report));
                assert_eq!(length.as_ref(), truth.get(puzzle.tiles()), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn branches_together_find_the_shortest_and_nothing_shorter() {
    let (solver, puzzle) = (Solver::new(), korf_first());
    let prefixes = || (0..64).map(|ways| [0, 2, 4].map(|at| Direction::ALL[ways >> at & 3]));
    let within = |bound| -> Vec<_> {
        let search = |prefix: [_; 3]| solver.search_branch(&puzzle, &prefix, bound, &proving());
        let found = prefixes().filter_map(|prefix| search(prefix).unwrap());
        found.filter(|moves| moves.len() as u64 <= bound).collect()
    };
    assert!(within(55).is_empty());
    let solutions = within(57);
    assert!(!solutions.is_empty());
    for moves in solutions {
        let mut board = puzzle.clone();
        assert_eq!(moves.iter().filter_map(|&way| board.slide(way)).count(), 57);
        assert!(board.is_solved());
    }
}

#[test]
fn little_memory_and_many_threads_give_the_same_length() {
    for effort in [proving().with_memory(3 << 20), proving().with_threads(5)] {
        assert_eq!(proved_length(&solve(&Solver::new(), &korf_first(), &effort)), 57);
    }
}

#[test]
fn one_thread_repeats_its_moves() {
    let moves = || format!("{:?}", solve(&Solver::new(), &korf_first(), &proving()).outcome);
    assert_eq!(moves(), moves());
}

#[test]
fn a_cancelled_proof_keeps_a_solution_and_an_honest_bound() {
    // One of the boards that take 80 moves, the most there is (Korf and Schultze, 2005).
    let tiles = vec![0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1];
    let puzzle = Puzzle::new(Size::new(4, 4), tiles).unwrap();
    let cancel = Cancel::default();
    let effort = proving().with_memory(1 << 20).with_cancel(cancel.clone());
    let effort = effort.with_progress(move |progress| {
        if progress.stage == Stage::Searching {
            cancel.cancel();
        }
    });
    let report = solve(&Solver::new(), &puzzle, &effort);
    let best = report.outcome.solution().unwrap();
    assert!(best.lower_bound() < 80 && 80 <= best.length());
}

#[test]
fn a_damaged_or_unusable_cache_costs_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let solver = |path: &std::path::Path| Solver::with_cache(Some(path.to_owned()));
    let effort = proving().with_memory(12 << 20);
    solver(folder.path())
        .build_tables(Size::new(4, 4), &Goal::BlankFirst, Metric::Single, &effort)
        .unwrap();
    assert!(tables::list(folder.path()).unwrap().len() >= 3);
    assert_eq!(proved_length(&solve(&solver(folder.path()), &korf_first(), &effort)), 57);

    let files: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|f| f.unwrap().path()).collect();
    for file in &files {
        let mut bytes = fs::read(file).unwrap();
        bytes[40..].fill(0xff);
        fs::write(file, bytes).unwrap();
    }
    // A file where the folder should be can be neither read nor written.
    for path in [folder.path(), &files[0]] {
        assert_eq!(proved_length(&solve(&solver(path), &korf_first(), &effort)), 57);
    }
}

#[test]
fn nothing_is_searched_once_the_length_meets_the_bound() {
    for metric in [Metric::Single, Metric::Multi] {
        let puzzle = Puzzle::new(Size::new(2, 3), vec![1, 2, 3, 4, 0, 5]).unwrap();
        let report = solve(&Solver::new(), &puzzle.with_metric(metric), &proving());
        assert_eq!((proved_length(&report), report.stats.nodes), (1, 0));
    }
}

#[test]
#[allow(deprecated)]
fn a_caller_cannot_claim_that_any_moves_are_shortest() {
    use Direction::{Left, Right};
    let puzzle = Puzzle::new(Size::new(2, 3), vec![1, 2, 3, 4, 0, 5]).unwrap();
    let bound =
        |moves: &[_], claim| Solution::new(&puzzle, moves.into(), claim).map(|s| s.lower_bound());
    assert_eq!(bound(&[Left, Right, Left], 3), None);
    assert_eq!(bound(&[Left, Right, Left], 1), Some(1));
    assert_eq!(bound(&[Left], 1), Some(1));
    assert_eq!(Solution::from_moves(&puzzle, vec![Left]).unwrap().lower_bound(), 0);
    assert_eq!(Solution::from_moves(&puzzle, vec![Right]), None);

    // No search can refute or confirm this claim.
    let large = Puzzle::new(Size::new(7, 7), (1..49).rev().chain([0]).collect()).unwrap();
    let first = solve(&Solver::new(), &large, &Effort::default().with_time_limit(Duration::ZERO));
    let Some(tilewise::Solution::Slide(first)) = first.outcome.solution() else { panic!() };
    let claimed = Solution::new(&large, first.moves().to_vec(), first.length());
    assert!(claimed.is_none_or(|claimed| claimed.lower_bound() < claimed.length()));
}

#[test]
fn tables_leave_room_to_shorten_a_solution() {
    let folder = tempfile::tempdir().unwrap();
    let solver = || Solver::with_cache(Some(folder.path().to_owned()));
    let (size, roomy) = (Size::new(5, 5), proving().with_memory(32 << 20));
    let holding_tables = solver();
    holding_tables.build_tables(size, &Goal::BlankLast, Metric::Single, &roomy).unwrap();
    let tiles =
        [23, 6, 1, 24, 12, 11, 20, 13, 5, 8, 3, 21, 15, 2, 4, 14, 19, 17, 18, 0, 9, 7, 22, 10, 16];
    let puzzle = Puzzle::new(size, tiles.into()).unwrap();
    for (solver, megabytes) in [(solver(), 8), (holding_tables, 4)] {
        // The first solution has 203 moves. The search is stopped as soon as it has a fair one.
        let cancel = Cancel::default();
        let effort = Effort::default().with_memory(megabytes << 20).with_cancel(cancel.clone());
        let effort = effort.with_threads(1).with_time_limit(Duration::from_secs(5));
        let effort = effort.with_progress(move |progress| {
            if progress.length.is_some_and(|length| length < 150) {
                cancel.cancel();
            }
        });
        assert!(solve(&solver, &puzzle, &effort).outcome.solution().unwrap().length() < 150);
    }
}
