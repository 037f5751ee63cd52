//! `check` of a whole class, and of scrambles that are pasted with their solutions.

use std::fs;

use serde_json::json;

use crate::sandbox::{Sandbox, pipe, run};

const BOARD: &str = "--board '1 2 3/0 4 5/7 8 6'";

fn class(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, contents) in files {
        let name = format!("class/{name}");
        fs::create_dir_all(sandbox.path(&name).parent().unwrap()).unwrap();
        sandbox.write(&name, contents);
    }
    sandbox
}

#[test]
fn each_file_gets_a_row_and_a_bad_one_spoils_only_its_own() {
    let utf16 = Vec::from_iter("\u{feff}4\r\n5\r\n6".encode_utf16().flat_map(u16::to_le_bytes));
    let sandbox = class(&[
        ("a.txt", b"\xef\xbb\xbfEd\r\n3 March 2026\r\nL L U\r\n\x1a"),
        ("b.txt", &utf16),
        ("c.txt", b"Name: Zo\xeb\r\nright, right, down\r\n"),
        ("d.docx", b"PK\x03\x04\0\0"),
        ("e.rtf", b"{\\rtf1 LLU}"),
        ("f.txt", b"I ran out of time"),
        ("g.txt", b""),
        ("h/answer.txt", b"4 2 2 5 6"),
        ("i.txt", b"4 3"),
        (".DS_Store", b"\0\0"),
        ("Thumbs.db", b"\0\0"),
        ("__MACOSX/a.txt", b"\0\0"),
    ]);
    let line = format!("check {BOARD} --moves-as either --solutions class lost.txt");
    let graded = sandbox.run(&format!("{line} --format json"), "").exits(2);
    let names = "a.txt b.txt c.txt d.docx e.rtf f.txt g.txt h/answer.txt i.txt lost.txt";
    assert_eq!(graded.column("id"), json!(Vec::from_iter(names.split(' '))));
    let statuses = "solved solved solved invalid invalid invalid unfinished solved illegal invalid";
    assert_eq!(graded.column("status"), json!(Vec::from_iter(statuses.split(' '))));
    assert_eq!(graded.column("left"), json!([0, 0, 0, null, null, null, 3, 0, 2, null]));
    assert_eq!(graded.column("moves_as").as_array().unwrap()[..3], ["tile", "tiles", "blank"]);
    graded.says("save the moves as plain text").complains("4 of 10 invalid");

    let table = sandbox.run(&line, "").exits(2);
    let row = table.out.lines().find(|row| row.starts_with("h/")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace())[1..], ["solved", "5", "3", "2", "tiles"]);
    table.says("10 solutions: 4 solved (3 proved shortest), 1 unfinished, 1 illegal, 4 invalid.");
    let sheet = sandbox.run(&format!("{line} --format csv"), "").exits(2);
    sheet.says("h/answer.txt,solved,5,3,3,2,0,,tiles,\n").says("i.txt,illegal,1,3,3,,2,2,tiles,");
}

#[test]
fn names_stay_text_and_stay_apart() {
    let sandbox = class(&[("007", b"LLU"), ("1-2", b"LLU"), ("=A1", b"LLU"), ("x/007", b"L")]);
    let sheet = sandbox.run(&format!("check {BOARD} --solutions class --format csv"), "").exits(1);
    let ids = Vec::from_iter(sheet.out.lines().map(|row| row.split(',').next().unwrap()));
    assert_eq!(ids, ["id", "'007", "'1-2", "'=A1", "x/007"]);
    let line = format!("check {BOARD} --format json --solutions class/007 class/x/007 class/007");
    assert_eq!(sandbox.run(&line, "").column("id"), json!(["class/007", "class/x/007"]));
    let line = r#"{"id":"\u001b[2J","solution":"LLU"}"#;
    sandbox.write("lines.jsonl", line);
    let sheet = sandbox.run(&format!("check {BOARD} lines.jsonl --format csv"), "").exits(0);
    sheet.says(r"\u{1b}[2J,solved,3");
}

#[test]
fn the_board_may_be_a_file_or_a_pipe_or_come_with_each_solution() {
    let sandbox = class(&[("a", b"LLU"), ("board.txt", b"1 2 3\n0 4 5\n7 8 6\n")]);
    sandbox.run("check class/board.txt --solutions class", "").exits(0).says("1 solution: 1");
    sandbox.run("check --solutions class/a", "1 2 3/0 4 5/7 8 6").exits(0);
    sandbox.run("check --solutions class", "1 2/0 3\n\n1 0/3 2").exits(2).complains("one board");
    sandbox.run("check --solutions class --board 1/2/x7", "").exits(2);
    sandbox.run(&format!("check {BOARD} --solution class"), "").exits(2).complains("--solutions");

    let own = class(&[("a", b"1 2/0 3\nL"), ("b", b"000/001/011\n3,3"), ("c", b"LLU")]);
    let graded = own.run("check --solutions class --format json", "").exits(2);
    assert_eq!(graded.column("status"), json!(["solved", "solved", "invalid"]));
}

#[test]
fn either_takes_the_convention_that_solves_or_else_the_one_that_gets_further() {
    let grade = |moves: &str| {
        let line = format!("check {BOARD} --moves-as either --format json --solution {moves}");
        let answer = run(&line).answer();
        json!([answer["status"], answer["moves_as"], answer["left"], answer["remark"]])
    };
    assert_eq!(grade("LLU"), json!(["solved", "tile", 0, null]));
    assert_eq!(grade("RRD"), json!(["solved", "blank", 0, null]));
    assert_eq!(grade("RR"), json!(["unfinished", "blank", 1, null]));
    assert_eq!(grade("LLL"), json!(["illegal", "tile", 1, null]));
    let alike = "check --board 'A 0 B/A A B' --goal '0 A B/A A B' --moves-as either --format json";
    assert_eq!(run(&format!("{alike} --solution l")).exits(0).answer()["moves_as"], "blank");
}

#[test]
fn a_scramble_and_its_solution_may_be_pasted_together() {
    let slides = [
        "1 2 3/0 4 5/7 8 6\nL2U",
        "1 2 3\n0 4 5\n7 8 6\n4 5 6\n",
        "3\r\n1 2 3\r\n0 4 5\r\n7 8 6\r\n\r\nleft\r\nleft\r\nup\r\n",
        "Scramble: 1 2 3/0 4 5/7 8 6\nSolution: L2U",
        "Scramble: 1 2 3/0 4 5/7 8 6 Solution (3 moves): L2U",
        "Solution: L2U\nScramble: 1 2 3/0 4 5/7 8 6",
        "Time: 1.52\nMoves: 3\nTPS: 1.97\nScramble: 1 2 3/0 4 5/7 8 6\nSolution: L2U\nDate: 1-2",
        "Homework 4\nClass 7b\n\n1 2 3\n0 4 5\n7 8 6\n\nMy moves: 4, 5, 6",
        "## Scramble\n1 2 3\n0 4 5\n7 8 6\n## Solution\n1. 4\n2. 5\n3. 6",
        "**Board:** 1 2 3/0 4 5/7 8 6\n**Answer (the blank moves):** RRD",
        "Scramble: D R2\nSolution: L2 U",
        "Scramble: D R2\nL2 U\nTime: 1.2",
        "1 2 3/0 4 5/7 8 6 L2U",
        "1 2 3/0 4 5/7 8 6; l l u",
        "1 2 3\n0 4 5\n7 8 6\nStep 1: left\nStep 2: left\nStep 3: up",
        "+---+---+---+\n| 1 | 2 | 3 |\n|   | 4 | 5 |\n| 7 | 8 | 6 |\n+---+---+---+\nLLU",
        "1 2 3\n0 4 5\n7 8 6\n\n1 2 3\n4 0 5\n7 8 6\n\n1 2 3\n4 5 0\n7 8 6\n\n1 2 3\n4 5 6\n7 8 0",
    ];
    let flips = [
        "100/011/010\n1,1 2,2",
        "100\n011\n010\n(1,1) (2,2)",
        "100\n011\n010\n\n100\n010\n000",
        "Board:\n#..\n.##\n.#.\nPresses:\n100\n010\n000",
    ];
    for (texts, board, length) in [(&slides[..], BOARD, 3), (&flips, "--board 100/011/010", 2)] {
        for text in texts {
            let alone = if text.contains("R2") { "check --size 3x3" } else { "check" };
            for line in [alone, &format!("check {board} --solution -")] {
                let answer = pipe(&format!("{line} --format json"), text).answer();
                let grade = json!([answer["status"], answer["length"]]);
                assert_eq!(grade, json!(["solved", length]), "{line}: {text:?}: {answer}");
            }
        }
    }
    pipe("check --solution -", slides[0]).exits(0).says("Solved in 3 moves");
    run(&format!("check --solution '{}'", slides[3])).exits(0);
    run(&format!("check --board '{}'", slides[3])).exits(0);
}

#[test]
fn a_pasted_scramble_is_never_misread() {
    pipe("check", "Scramble: D R2\nSolution: L2U").exits(2).complains("--size");
    pipe("check --size 3x3", "Scramble: U L2\nSolution: R2D").exits(2).complains("either");
    pipe("check --size 3x3 --moves-as either", "Scramble: U L2\nSolution: R2D").exits(0);
    pipe("check", "Scramble: 1 2 3/0 4 4/7 8 6\nSolution: L2U").exits(2).complains("scramble");
    pipe("check", "100\n011\n01\nSolution: 1,1").exits(2);
    pipe("check", "100\n011\n010\n").exits(2).complains("no solution to check");
    pipe("check", "1 2/0 3\n\nL\nL?").exits(2).complains("line 4");
    pipe(&format!("check {BOARD} --solution -"), "R\nLLU").exits(1);
    pipe(&format!("check {BOARD} --solution -"), "Lx\nLU").exits(2);
    pipe("check", "1 2/0 3\nSolution: D\nSolution: L").exits(2);
    pipe("check --size 3x3", "000\n001\n011\n000\n000\n001").exits(0);
    // Solving another board earns nothing.
    pipe(&format!("check {BOARD} --solution -"), "Scramble: 1 2 3/4 5 0/7 8 6\nSolution: U")
        .exits(1)
        .says("not the board that was set");
}
