//! Commands that tell rather than solve: `analyze`, `puzzles`, the completions and the manual.

use serde_json::json;

use crate::sandbox::{Sandbox, run};

#[test]
fn lights_out_has_two_quiet_patterns_and_needs_at_most_15_presses() {
    let facts = run("analyze lights-out --format json").exits(0).answer();
    assert_eq!(facts["nullity"], 2);
    assert_eq!(facts["depths"].as_array().unwrap()[..3], [1, 25, 300]);
    let text = run("analyze flip --size 5x5").exits(0).says("Nullity: 2");
    text.says("1 in 4, which makes 8,388,608").says("at most 15 presses").says("Pattern 2");
}

/// OEIS A159257 and A165738.
#[test]
fn a_range_of_sides_gives_the_published_nullities() {
    let plain = run("analyze flip --size 6..20 --format json").exits(0);
    assert_eq!(plain.column("nullity"), json!([0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0]));
    let torus = run("analyze flip --wrap --size 7..10 --format csv").exits(0).out;
    let rows = torus.lines().map(|row| row.split(',').nth(2).unwrap());
    assert_eq!(Vec::from_iter(rows), ["nullity", "0", "0", "4", "16"]);
    run("analyze flip --size 3..4").exits(0).says(" 4x4        4          1 in 16           7");
    run("analyze slide --size 2..5 --format csv").exits(0).says("3,3,,,181440,").says(",'775560");
}

#[test]
fn a_side_that_fails_spoils_only_its_own_answer() {
    let facts = run("analyze flip --size 5..6 --memory 1K --format json").exits(3);
    assert_eq!(facts.column("size"), json!([[5, 5], [6, 6]]));
    let facts = run("analyze flip --size 1..2 --buttons '1,2 3,4' --format json").exits(2);
    assert_eq!(facts.column("status"), json!(["invalid", null]));
    for range in ["5..3", "0..3", "1..", "2x3..4", "1..1000000"] {
        run(&format!("analyze flip --size {range}")).exits(2).complains("range");
    }
}

#[test]
fn nullity_needs_no_board_in_memory() {
    // A side of 2^k - 1 never has a quiet pattern.
    assert_eq!(run("analyze flip --size 131071 --format json").exits(0).answer()["nullity"], 0);
}

#[test]
fn slide_boards_are_counted_by_distance() {
    let facts = run("analyze slide --size 2x2 --format json").exits(0).answer();
    assert_eq!(facts["depths"], json!([1, 2, 2, 2, 2, 2, 1]));
    run("analyze eight").exits(0).says("181,440").says("at most 31 moves");
    run("analyze eight --metric multi").says("at most 24 moves");
    run("analyze fifteen").exits(0).says("10,461,394,944,000");
    run("analyze slide --size 10x10").says("about 4.67 x 10^157");
}

#[test]
fn a_count_that_a_limit_stops_exits_3() {
    run("analyze slide --size 3x4 --memory 1K").exits(3).says("Unfinished");
    run("analyze lights-out --memory 1K --format json").exits(3).complains("memory");
}

#[test]
fn huge_jobs_end_at_their_limits() {
    run("analyze flip --size 3000000 --time-limit 0").exits(3).says("--time-limit");
    run("analyze flip --size 3000 --rule knight --states 6 --wrap --time-limit 0 --memory 2G")
        .exits(3)
        .says("--time-limit");
    run("analyze slide --size 3x4 --memory 1K --format json").exits(3).complains("--memory");
    for job in [
        "analyze slide --size 4096",
        "new slide --size 4096",
        "new flip --size 20000 --format pbm",
        "new flip --size 65535",
        "new flip --size 4000 --format text",
    ] {
        run(&format!("{job} --memory 16M")).exits(3).complains("give --memory");
    }
    run("new flip --size 4000 --format pbm --memory 16M --time-limit 0")
        .exits(3)
        .complains("--time-limit");
}

#[test]
fn every_listed_puzzle_makes_boards_that_it_solves() {
    let text = run("puzzles").exits(0).says("lights-out").out;
    for preset in run("puzzles --format json").answers() {
        let (name, sandbox) = (preset["name"].as_str().unwrap(), Sandbox::new());
        assert!(text.contains(name));
        sandbox.write("own.json", preset.to_string());
        let board = sandbox.run(&format!("new {name} --difficulty easy --seed 1"), "").exits(0).out;
        sandbox.run("solve --puzzle own.json --time-limit 0", board).exits(0);
    }
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&format!("completions {shell}")).exits(0).says("time-limit");
    }
    run("manual")
        .exits(0)
        .says(".TH tilewise 1")
        .says("TILEWISE TABLES BUILD")
        .says(r"\-\-optimal");
    let sandbox = Sandbox::new();
    sandbox.run("manual man1", "").exits(0);
    assert!(sandbox.read("man1/tilewise-solve.1").contains(r"\-\-steps"));
    run("--version").exits(0).says(env!("CARGO_PKG_VERSION"));
}
