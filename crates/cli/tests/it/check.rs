//! `check`.

use serde_json::json;

use crate::sandbox::{Sandbox, pipe, run};

const BOARD: &str = "check --board '1 2 3/0 4 5/7 8 6'";

#[test]
fn a_right_solution_is_compared_with_the_shortest() {
    run(&format!("{BOARD} --solution L2U")).exits(0).says("That is the shortest possible");
    run(&format!("{BOARD} --solution '4 2 2 5 6'"))
        .exits(0)
        .says("Solved in 5 moves (5 single-tile, 5 multi-tile)")
        .says("has 3 moves: 2 fewer")
        .says("+2  move 2: tile 2");
}

#[test]
fn an_illegal_move_counts_from_1_for_people_and_from_0_in_json() {
    run(&format!("{BOARD} --solution RLU")).exits(1).says("Move 1 is illegal");
    let answer = run(&format!("{BOARD} --solution RLU --format json")).exits(1).answer();
    assert_eq!([&answer["status"], &answer["puzzle"]], ["illegal", "slide"]);
    assert_eq!([&answer["illegal_at"], &answer["shortest"], &answer["lower_bound"]], [0, 3, 3]);
}

#[test]
fn the_other_convention_is_noticed() {
    run(&format!("{BOARD} --solution rrd")).exits(1).says("--moves-as blank");
    run(&format!("{BOARD} --solution rrd --moves-as blank")).exits(0);
}

#[test]
fn presses_are_cells_or_a_grid() {
    run("check --board 000/001/011 --solution 3,3").exits(0).says("Solved in 1 press.");
    run("check --board 000/001/011 --solution 000/000/001").exits(0);
    run("check --board 000/001/011 --solution 1,1").exits(1).says("Unfinished").says("At the end");
}

#[test]
fn a_missing_or_unreadable_solution_is_bad_input() {
    run(BOARD).exits(2).complains("--solution");
    assert_eq!(
        run(&format!("{BOARD} --solution ?! --format json")).exits(2).answer()["status"],
        "invalid"
    );
}

#[test]
fn a_batch_is_graded_line_by_line() {
    let line = |solution: &str| format!("{{\"board\":\"1 2/0 3\",\"solution\":\"{solution}\"}}\n");
    let lines = ["L", "D", "R", "?"].map(line).concat();
    let graded = pipe("check --format json", &lines).exits(2);
    assert_eq!(graded.column("status"), json!(["solved", "unfinished", "illegal", "invalid"]));
    pipe("check", lines)
        .says("4 boards: 1 solved (1 proved shortest), 1 unfinished, 1 illegal, 1 invalid.");
}

#[test]
fn many_solutions_may_share_one_board() {
    let sandbox = Sandbox::new();
    sandbox.write("class.jsonl", "{\"solution\":\"LLU\"}\n{\"solution\":[4,5]}\n");
    let graded = sandbox.run(&format!("{BOARD} class.jsonl --format json"), "").exits(1);
    assert_eq!(graded.column("status"), json!(["solved", "unfinished"]));
}
