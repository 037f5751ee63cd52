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

#[test]
fn a_solution_may_be_a_file_in_any_encoding_or_standard_input() {
    let sandbox = Sandbox::new();
    let text = "\u{feff}1. 4←\r\n2. 5←\r\n3. 6↑\r\n";
    sandbox.write("moves.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("LLU", "R");
    for solution in ["moves.txt", "-", "LLU"] {
        sandbox.run(&format!("{BOARD} --solution {solution}"), text).exits(0).says("Solved in 3");
    }
    run(&format!("{BOARD} --solution lost.txt")).exits(2).complains("cannot open lost.txt");
    run("check --solution -").exits(2).complains("cannot both");
}

#[test]
fn every_format_of_solve_reads_back() {
    let board = "--board 110/001/010 --goal on";
    for flags in ["text", "text --steps --stats", "grid", "json", "svg", "pbm"] {
        let answer = run(&format!("solve {board} --format {flags}")).bytes;
        pipe(&format!("check {board} --solution -"), answer).exits(0).says("Solved in 4 presses.");
    }
}

#[test]
fn too_little_memory_for_the_moves_exits_3() {
    pipe(&format!("{BOARD} --solution - --memory 1M"), "LR".repeat(1 << 20))
        .exits(3)
        .complains("--memory");
}
