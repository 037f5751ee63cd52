//! `tables`, and caches that misbehave.

use std::fs;
use std::path::PathBuf;

use crate::sandbox::Sandbox;

const BUILD: &str = "tables build 3x4 --memory 8M";
/// One of the hardest 3x4 boards, at the published 53 moves.
const SOLVE: &str = "solve --optimal --board '0 8 6 9/11 7 10 1/4 3 2 5' --memory 8M";

fn cached_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    fs::read_dir(sandbox.path("cache")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn tables_are_built_listed_and_cleared_without_harm_to_other_files() {
    let sandbox = Sandbox::new();
    sandbox.run("tables list", "").exits(0).says("0 tables");
    sandbox.run("tables clear", "").exits(0);
    sandbox.run(BUILD, "").exits(0).says("Built");
    sandbox.run("tables list", "").exits(0).says("7-tiles").says("built on request");
    sandbox.write("cache/notes.txt", "mine");
    sandbox.run("tables clear", "").exits(0).says("Deleted");
    assert_eq!(cached_files(&sandbox), [sandbox.path("cache/notes.txt")]);
}

#[test]
fn a_damaged_cache_costs_no_answer() {
    let damages: [fn(&mut Vec<u8>); 3] =
        [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[100..].fill(0xa5)];
    for damage in damages {
        let sandbox = Sandbox::new();
        sandbox.run(BUILD, "").exits(0);
        for path in cached_files(&sandbox) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
        sandbox.run(SOLVE, "").exits(0).says("53 moves, proved shortest");
    }
}

#[test]
fn a_cache_that_cannot_be_written_fails_only_a_build() {
    // Unlike permissions, a file in the folder's place stops the superuser too.
    let sandbox = Sandbox::new();
    sandbox.write("cache", "in the way");
    assert_eq!(sandbox.run(SOLVE, "").exits(0).says("53 moves, proved shortest").err, "");
    sandbox.run(BUILD, "").exits(2).complains("cache folder");
}

#[test]
fn a_build_that_cannot_be_done_says_why() {
    let sandbox = Sandbox::new();
    sandbox.run("tables build 4x4 --memory 1K", "").exits(3).complains("memory");
    sandbox.run("tables build big", "").exits(2).complains("size");
}
