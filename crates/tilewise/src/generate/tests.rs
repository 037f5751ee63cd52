use std::collections::{HashMap, HashSet};

use super::*;
use crate::base::ErrorKind;
use crate::input::Request;
use crate::puzzle::Outcome;

fn like(json: &str) -> Puzzle {
    serde_json::from_str::<Request>(json).unwrap().template().unwrap()
}

fn make(json: &str, level: Level, seed: u64, count: usize) -> Result<Vec<Puzzle>> {
    Generator::new(&like(json), level, seed)
        .boards(&Solver::new(), count, &Effort::default())?
        .collect()
}

fn shortest(solver: &Solver, board: &Puzzle) -> u64 {
    match solver.solve(board, &Effort::default()).outcome {
        Outcome::Solved(solution) if solution.is_optimal() => solution.length(),
        other => panic!("{board:?}: {other:?}"),
    }
}

fn cells(board: &Puzzle) -> String {
    let values: Vec<String> = match board {
        Puzzle::Flip(board) => board.board().values().map(|value| value.to_string()).collect(),
        Puzzle::Slide(board) => board.tiles().iter().map(|tile| format!("{tile} ")).collect(),
    };
    values.concat().trim_end().to_owned()
}

const EIGHT: &str = r#"{"puzzle":"eight"}"#;
const FIFTEEN: &str = r#"{"puzzle":"fifteen"}"#;
const LIGHTS: &str = r#"{"puzzle":"lights-out"}"#;

/// The first board of each of many seeds is tallied. The limit is 3.5 standard deviations.
#[test]
fn hard_boards_pass_a_chi_square_test() {
    let (solver, effort) = (Solver::new(), Effort::default());
    let cases = [
        (r#"{"puzzle":"slide","size":"2x3"}"#, 359),
        (r#"{"puzzle":"slide","size":"1x6"}"#, 5),
        (r#"{"puzzle":"flip","size":"2x3"}"#, 15),
        (r#"{"puzzle":"flip","size":"3x3"}"#, 511),
        (r#"{"puzzle":"flip","size":"1x2","states":6}"#, 5),
        (r#"{"puzzle":"flip","size":"2x2","states":3,"goal":"uniform"}"#, 78),
    ];
    for (json, boards) in cases {
        let (like, mut tally) = (like(json), HashMap::<String, f64>::new());
        for seed in 0..40 * boards as u64 {
            let board = Generator::new(&like, Level::Hard, seed).board(&solver, &effort).unwrap();
            *tally.entry(cells(&board)).or_default() += 1.0;
        }
        assert_eq!(tally.len(), boards, "{json}");
        let statistic: f64 = tally.values().map(|seen| (seen - 40.0).powi(2) / 40.0).sum();
        let freedom = (boards - 1) as f64;
        assert!(statistic < freedom + 3.5 * (2.0 * freedom).sqrt(), "{json}: {statistic}");
    }
}

#[test]
fn every_preset_gives_solvable_unsolved_boards_at_every_level() {
    let (solver, effort) = (Solver::new(), Effort::default().with_time_limit(Default::default()));
    for preset in crate::input::presets::all() {
        for level in Level::NAMED {
            for board in make(&format!(r#"{{"puzzle":"{}"}}"#, preset.name()), level, 1, 3).unwrap()
            {
                let outcome = solver.solve(&board, &effort).outcome;
                assert!(outcome.solution().is_some_and(|found| found.length() > 0), "{board:?}");
            }
        }
    }
}

#[test]
fn scrambles_are_as_deep_as_stated() {
    let solver = Solver::new();
    // No presses cancel on these flip boards, and some walks on 3x3 are shortest.
    let cases = [
        (EIGHT, 9, 18),
        (r#"{"puzzle":"flip","size":"6x6"}"#, 4, 9),
        (r#"{"puzzle":"flip","size":"3x3","states":3}"#, 1, 2),
    ];
    for (json, easy, medium) in cases {
        for (level, depth) in [(Level::Easy, easy), (Level::Medium, medium)] {
            let boards = make(json, level, 2, 9).unwrap();
            assert_eq!(
                boards.iter().map(|board| shortest(&solver, board)).max(),
                Some(depth),
                "{json}"
            );
        }
    }
}

#[test]
fn lengths_are_exact() {
    let solver = Solver::new();
    let cases = [
        (r#"{"puzzle":"slide","size":"2x4","goal":"snail"}"#, 30),
        (r#"{"puzzle":"eight","metric":"multi"}"#, 20),
        (r#"{"puzzle":"slide","size":"3x4"}"#, 33),
        (r#"{"puzzle":"fifteen","metric":"multi"}"#, 9),
        (r#"{"puzzle":"slide","size":"6x6"}"#, 20),
        (r#"{"puzzle":"slide","size":"7x5","goal":"blank-first"}"#, 61),
        (LIGHTS, 15),
        (r#"{"puzzle":"flip","size":"6x6"}"#, 35),
        (r#"{"puzzle":"runescape-lockbox"}"#, 14),
        (r#"{"puzzle":"ring"}"#, 5),
    ];
    for (json, length) in cases {
        for board in make(json, Level::Length(length), 3, 3).unwrap() {
            assert_eq!(shortest(&solver, &board), length, "{json}");
        }
    }
}

#[test]
fn all_boards_can_be_had_and_no_more() {
    let cases = [
        (EIGHT, Level::Length(31), 2, "only 2 exist"),
        (FIFTEEN, Level::Length(3), 10, "only 10"),
        (r#"{"puzzle":"slide","size":"2x2"}"#, Level::Hard, 11, "only 11 exist"),
        (r#"{"puzzle":"slide","size":"2x2"}"#, Level::Easy, 2, "only 2"),
        (r#"{"puzzle":"slide","size":"1x20"}"#, Level::Length(19), 1, "only 1 exists"),
        (r#"{"puzzle":"flip","size":"2x3"}"#, Level::Hard, 15, "only 15 exist"),
        (r#"{"puzzle":"flip","size":"3x3"}"#, Level::Length(8), 9, "only 9 exist"),
        (
            r#"{"puzzle":"flip","size":"2x2","states":3,"goal":"uniform"}"#,
            Level::Hard,
            78,
            "only 78 exist",
        ),
        (r#"{"puzzle":"flip-game"}"#, Level::Length(1), 32, "only 32 exist"),
    ];
    for (json, level, all, words) in cases {
        let boards: HashSet<_> = make(json, level, 4, all).unwrap().iter().map(cells).collect();
        assert_eq!(boards.len(), all);
        let error = make(json, level, 4, all + 1).unwrap_err();
        assert!(error.cause().contains(words), "{json}: {error}");
    }
}

#[test]
fn impossible_requests_are_refused() {
    let cases = [
        (EIGHT, Level::Length(0)),
        (EIGHT, Level::Length(32)),
        (FIFTEEN, Level::Length(81)),
        (r#"{"puzzle":"twenty-four"}"#, Level::Length(u64::MAX)),
        (r#"{"puzzle":"slide","size":"1x1"}"#, Level::Hard),
        (r#"{"puzzle":"flip","size":"1x1","goal":"uniform"}"#, Level::Easy),
        (LIGHTS, Level::Length(16)),
        (LIGHTS, Level::Length(26)),
    ];
    for (json, level) in cases {
        assert!(make(json, level, 5, 1).is_err(), "{json} {level}");
    }
    assert!(make(FIFTEEN, Level::Hard, 5, 1 << 31).is_err());
}

#[test]
fn large_boards_keep_the_limits() {
    let (solver, roomy) = (Solver::new(), Effort::default().with_memory(2 << 30));
    let remedy = |json, level, effort: &Effort| {
        let error = Generator::new(&like(json), level, 1).board(&solver, effort).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{json}");
        error.remedy().unwrap().key().to_owned()
    };
    let cases = [
        (r#"{"puzzle":"flip","size":"8000x8000"}"#, Level::Hard),
        (r#"{"puzzle":"flip","size":"2000x2000","states":3,"goal":"on"}"#, Level::Easy),
        (r#"{"puzzle":"flip","size":"2000000x1"}"#, Level::Length(3)),
        (r#"{"puzzle":"slide","size":"800x800"}"#, Level::Medium),
    ];
    for (json, level) in cases {
        assert_eq!(remedy(json, level, &roomy.clone().with_memory(16 << 20)), "memory");
        let no_time = roomy.clone().with_time_limit(Default::default());
        assert_eq!(remedy(json, level, &no_time), "time_limit");
    }
    let listed = r#"{"puzzle":"slide","size":"3x3"}"#;
    assert_eq!(remedy(listed, Level::Length(24), &roomy.with_memory(2 << 20)), "memory");
}

#[test]
fn threads_and_count_do_not_change_the_series() {
    let series = Generator::new(&like(FIFTEEN), Level::Length(24), 6);
    let with = |threads, count| -> Vec<_> {
        let effort = Effort::default().with_threads(threads);
        series.boards(&Solver::new(), count, &effort).unwrap().map(Result::unwrap).collect()
    };
    assert_eq!(with(1, 9), with(3, 20)[..9]);
}

/// These boards are a promise to users: a change that alters one is a fault.
#[test]
fn seeds_give_the_boards_that_they_always_have() {
    for line in include_str!("pinned.tsv").lines() {
        let fields: Vec<_> = line.split('\t').collect();
        let level = fields[1].parse().or_else(|_| fields[1].parse().map(Level::Length)).unwrap();
        let made: Vec<_> = make(fields[0], level, 2026, 2).unwrap().iter().map(cells).collect();
        assert_eq!(made, fields[2..], "{line}");
    }
}
