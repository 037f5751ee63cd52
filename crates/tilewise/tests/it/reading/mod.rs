//! From a user's bytes to a checked puzzle.

mod errors;
mod files;
mod id;
mod notations;
mod pasting;
mod people;
mod presets;
mod requests;
mod round_trip;
mod streams;
mod variations;

use tilewise::notation::{self, Entry, Notation, Reader};
use tilewise::{Effort, Outcome, Puzzle, Request, Solver};

/// Flags written as `key=value key=value`, with `~` for a space inside a value.
fn flags(pairs: &str) -> Request {
    let mut flags = Request::default();
    for (key, value) in pairs.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        flags.set(key, &value.replace('~', " ")).unwrap();
    }
    flags
}

fn entries(input: impl AsRef<[u8]>, pairs: &str) -> Vec<Entry> {
    Reader::new(input.as_ref(), flags(pairs), false).map(|chunk| chunk.parse()).collect()
}

#[track_caller]
fn entry(input: impl AsRef<[u8]>, pairs: &str) -> Entry {
    let mut entries = entries(&input, pairs);
    let text = String::from_utf8_lossy(input.as_ref());
    assert_eq!(
        entries.len(),
        1,
        "{text:?} gave {:?}",
        entries.iter().map(shown).collect::<Vec<_>>()
    );
    entries.remove(0)
}

#[track_caller]
fn puzzle(input: impl AsRef<[u8]>, pairs: &str) -> Puzzle {
    let text = String::from_utf8_lossy(input.as_ref());
    entry(&input, pairs).puzzle.unwrap_or_else(|error| panic!("{text:?} gave {error}"))
}

/// The board as a list, or `!` and the line of its error.
fn shown(entry: &Entry) -> String {
    match &entry.puzzle {
        Ok(puzzle) => notation::write(puzzle, Notation::List).unwrap(),
        Err(error) => format!("!{}", error.line().unwrap()),
    }
}

/// Every board of a stream, as [`shown`].
fn boards(input: impl AsRef<[u8]>, pairs: &str) -> String {
    entries(input, pairs).iter().map(shown).collect::<Vec<_>>().join(" ")
}

/// The proved shortest length, or nothing if there is no solution.
fn length(puzzle: &Puzzle) -> Option<u64> {
    match Solver::new().solve(puzzle, &Effort::default()).outcome {
        Outcome::Solved(solution) => {
            assert_eq!(solution.length(), solution.lower_bound());
            Some(solution.length())
        }
        Outcome::Unsolvable(_) => None,
        other => panic!("{other:?}"),
    }
}

/// Runs every case before it fails, so that one run shows all that are wrong.
#[track_caller]
fn check_all<T>(cases: &[T], fault: impl Fn(&T) -> Option<String>) {
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Checks cases of input, flags and the expected [`boards`].
#[track_caller]
fn check_boards(cases: &[(&str, &str, &str)]) {
    check_all(cases, |&(input, pairs, expected)| {
        let found = boards(input, pairs);
        let errors = || entries(input, pairs).into_iter().filter_map(|entry| entry.puzzle.err());
        (found != expected).then(|| {
            let errors: Vec<_> = errors().map(|error| error.to_string()).collect();
            format!("{input:?} {pairs} gave {found}, not {expected} {errors:?}")
        })
    });
}

/// Property tests that try the same cases on every run.
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(15);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
