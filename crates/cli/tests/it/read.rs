//! `tilewise read`, and the ways to name files.

use crate::sandbox::{Sandbox, pipe, run};

#[test]
fn what_new_and_read_print_reads_back() {
    for puzzle in ["fifteen", "lights-out", "ring", "merlin", "lights-out-2000"] {
        let new = |format| {
            run(&format!("new {puzzle} --seed 1 --count 3 --format {format}")).exits(0).out
        };
        let ids = new("id");
        assert_eq!(pipe("read --format json", &ids).exits(0).out, new("json"));
        assert_eq!(
            pipe(&format!("read --format id --puzzle {puzzle}"), new("text")).exits(0).out,
            ids
        );
        for text in [new("json"), pipe("read", &ids).exits(0).out] {
            assert_eq!(pipe("read --format id", text).exits(0).out, ids);
        }
    }
    let image = run("new lights-out --seed 1 --format pbm").exits(0).bytes;
    assert_eq!(pipe("read --format id", image).out, run("new lights-out --seed 1 --format id").out);
}

#[test]
fn a_bad_board_is_an_invalid_answer_that_names_the_flag() {
    let read = run("read --format json --puzzle arrows --board '4 4 1/4 4 1/1 1 1'").exits(2);
    let answer: serde_json::Value = serde_json::from_str(&read.out).unwrap();
    assert_eq!((&answer["status"], &answer["kind"]), (&"invalid".into(), &"state".into()));
    assert!(answer["error"].as_str().unwrap().contains("--first-state 1"));
    assert!(run("solve 213456780").exits(2).err.contains("no such file; for a board, use --board"));
    run("analyze flip --buttons '1,2 2,3 3,1' --format json").says("--size 1x3");
}

#[test]
fn folders_patterns_and_goal_files_are_opened() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("boards")).unwrap();
    sandbox.write("boards/a.txt", "1 2\n0 3");
    sandbox.write("boards/b.txt", "1 2\n3 0");
    sandbox.write("boards/.hidden", "junk");
    sandbox.write("goal.txt", "\u{feff}Goal\r\n2\r\n1 2\r\n0 3\r\n");
    let ids = |line: &str| sandbox.run(&format!("read --format id {line}"), "").exits(0).out;
    assert_eq!(ids("boards"), ids("boards/a.txt boards/b.txt"));
    assert_eq!(ids("boards/*.txt"), ids("boards"));
    assert_eq!(ids("boards --goal goal.txt"), ids("boards --goal '1 2/0 3'"));
    assert!(sandbox.run("read boards --goal gone.txt", "").exits(2).err.contains("gone.txt"));
}
