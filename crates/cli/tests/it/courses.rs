//! Files as courses hand them out, and boards that solvers are known to get wrong.

use serde_json::json;

use crate::sandbox::{Sandbox, pipe, run};

#[test]
fn a_folder_of_princeton_files_is_proved_in_one_command() {
    let sandbox = Sandbox::new();
    // The last tile of each of the bottom three rows stands one row too low.
    let tile = |cell: usize| match cell {
        69 => 0,
        79 | 89 | 99 => cell - 9,
        _ => cell + 1,
    };
    let row = |row: usize| (0..10).map(|at| format!("{:3}", tile(row * 10 + at))).collect();
    let rows: Vec<String> = (0..10).map(row).collect();
    sandbox.write("large.txt", format!("10\n{}\n\n", rows.join(" \n")));
    sandbox.write("small.txt", "3\r\n\r\n 4  1  2 \r\n 7  5  3 \r\n 8  0  6 \r\n");
    sandbox.write("stuck.txt", "2\n 2  1\n 3  0");
    let run = sandbox.run("solve --optimal --format json large.txt small.txt stuck.txt", "");
    assert_eq!(run.column("length"), json!([3, 7, null]));
    assert_eq!(run.exits(1).column("status")[2], "unsolvable");
}

#[test]
fn a_42_file_means_the_snail_goal_and_its_verdict_is_not_trusted() {
    let file = "# This puzzle is unsolvable\n3\n1 2 3 # the top\n0 8 4\n7 6 5\n";
    let answer = pipe("solve --format json", file).exits(0).answer();
    assert_eq!([&answer["goal"], &answer["moves"]], ["snail", "L"]);
    pipe("solve --goal snail", "3\n1 2 3\n0 8 4\n7 6\n").exits(2).complains("line 4");
}

#[test]
fn known_traps_get_their_true_lengths() {
    for (board, length) in [
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", Some(1)),
        ("1 2 3 4/5 6 7 8/9 10 11 0/12 13 14 15", None),
        ("1 2/3 0/5 4", Some(1)),
        ("1 2/3 0/4 5", None),
        ("8 7 0/6 5 4/3 2 1", Some(26)),
        ("fe169b4c0a73d852", Some(52)),
        ("00000/00000/00000/00001/00011", Some(1)),
    ] {
        let run = run(&format!("solve --optimal --format json --board '{board}'"));
        assert_eq!(run.exits(length.is_none().into()).answer()["length"], json!(length), "{board}");
    }
}

#[test]
fn slips_of_the_hand_are_named() {
    let twice = run("solve --board '1 2 3 4/5 6 7 8/9 10 10 12/13 14 15 0'").exits(2);
    twice.complains("10 appears twice").complains("11 is missing");
    run("solve --board '3 5 1/4 6 _/7 2 _'").exits(2).complains("blank");
    let confused = "1 2 3 4 5/9 7 8 6 10/11 12 13 14 15/16 17 18 19 20/21 22 23 24 0";
    run(&format!("solve --board '{confused}'")).exits(1).says("6 and 9").says("misread");
}

#[test]
fn a_level_pack_is_checked_in_one_command() {
    let pack = "xx---|x----|-----|-----|-----|\n-x---|--x--|xx---|--x--|-xxx-|\n".repeat(3);
    let run = pipe("solve", pack).exits(1).says("Unsolvable. Check");
    run.says("6 boards: 3 solved (3 proved shortest), 3 unsolvable, 0 invalid.");
}
