//! Pins the content of every kind of cached table.
//!
//! A file in a user's cache is believed if its version is the program's. So whoever changes what a
//! table holds must raise [`VERSION`], and list the new checksums in a new `version-N.txt`. Never
//! change a file's checksum in a list that has been released; a set may only gain or lose files.
//!
//! A list has a line for each set of tables (speed, size, metric, goal and memory), and below it an
//! indented line for each file, with the checksum in its header.

use std::fmt::Write;
use std::fs;

use super::cache::VERSION;
use crate::slide::Goal;
use crate::{Effort, Size, Solver};

/// Builds the set that `heading` describes, and lists its files.
fn build(heading: &str) -> String {
    let [_, size, metric, goal, memory] = heading.split(' ').collect::<Vec<_>>()[..] else {
        panic!("bad heading: {heading}");
    };
    let (rows, columns) = size.split_once('x').unwrap();
    let size = Size::new(rows.parse().unwrap(), columns.parse().unwrap());
    let goal = if goal == "snail" { Goal::Snail } else { Goal::BlankLast };
    let megabytes: u64 = memory.trim_end_matches('M').parse().unwrap();
    let effort = Effort::default().with_memory(megabytes << 20).with_threads(2);

    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::with_cache(Some(folder.path().to_owned()));
    solver.build_tables(size, &goal, metric.parse().unwrap(), &effort).unwrap();
    let mut files = String::new();
    for table in super::list(folder.path()).unwrap() {
        let bytes = fs::read(folder.path().join(format!("tilewise-{}.table", table.name))).unwrap();
        let checksum = u32::from_ne_bytes(bytes[24..28].try_into().unwrap());
        writeln!(files, "  {} {checksum:08x}", table.name).unwrap();
    }
    files
}

fn assert_pinned(speed: &str) {
    let path = format!("{}/src/tables/tests/version-{VERSION}.txt", env!("CARGO_MANIFEST_DIR"));
    let list = fs::read_to_string(path).expect("each version has a list of checksums");
    let lines: Vec<_> = list.lines().collect();
    let sets = lines.chunk_by(|_, next| next.starts_with(' '));
    let sets: Vec<_> = sets.filter(|set| set[0].starts_with(speed)).collect();
    assert!(!sets.is_empty());
    for set in sets {
        let built = build(set[0]);
        let advice = "a table has changed: raise the cache's VERSION, and start a new list";
        assert!(built.lines().eq(set[1..].iter().copied()), "{advice}\n{}\n{built}", set[0]);
    }
}

#[test]
fn every_kind_of_table_has_its_pinned_checksum() {
    assert_pinned("quick");
}

#[test]
#[ignore = "takes minutes and 2 GB; run it optimised"]
fn the_strongest_tables_have_their_pinned_checksums() {
    assert_pinned("slow");
}
