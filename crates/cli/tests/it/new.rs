//! `new`.

use std::collections::HashSet;

use serde_json::json;

use crate::sandbox::{pipe, run};

#[test]
fn boards_in_every_format_can_be_piped_to_solve() {
    for (puzzle, formats) in [
        ("eight", "text json id"),
        ("slide --size 2x4 --goal snail --metric multi", "json id"),
        ("flip --size 5x5", "text json id pbm"),
        ("flip --size 3x4 --states 12 --rule knight --wrap", "json id"),
        ("ring", "json id"),
    ] {
        for format in formats.split(' ') {
            let boards =
                run(&format!("new {puzzle} --count 5 --length 3 --seed 5 --format {format}"));
            let solved = pipe("solve --format json", boards.exits(0).bytes).exits(0);
            assert_eq!(solved.column("length"), json!(vec![3; 5]), "{puzzle} as {format}");
        }
    }
}

#[test]
fn json_has_the_board_as_a_list_of_rows() {
    let row = |flags: &str| {
        run(&format!("new {flags} --size 2x3 --format json")).answer()["board"][1].clone()
    };
    assert_eq!(row("flip --states 10").as_str().unwrap().len(), 3);
    assert_eq!(row("flip --states 11").as_array().unwrap().len(), 3);
    assert_eq!(row("slide").as_array().unwrap().len(), 3);
}

#[test]
fn a_seed_fixes_the_boards_and_without_one_they_vary() {
    let boards = |flags: &str| run(&format!("new fifteen --count 3 {flags}")).exits(0).out;
    assert_eq!(boards("--seed 1"), boards("--seed 1 --threads 1 --difficulty hard"));
    assert_ne!(boards("--seed 1"), boards("--seed 2"));
    assert_ne!(boards(""), boards(""));
}

#[test]
fn easy_boards_are_near_the_goal() {
    let boards = run("new eight --difficulty easy --count 20 --seed 1 --format json").out;
    let answers = pipe("solve --format json", boards).answers();
    assert!(answers.iter().all(|answer| (1..=9).contains(&answer["length"].as_u64().unwrap())));
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    let all = run("new slide --size 2x2 --count 11 --format id").exits(0).out;
    assert_eq!(all.lines().collect::<HashSet<_>>().len(), 11);
    run("new slide --size 2x2 --count 12").exits(2).complains("only 11");
    assert_eq!(run("new eight --length 31 --count 3").exits(2).complains("only 2").out, "");
    run("new eight --length 3 --difficulty easy").exits(2);
    run("new chess").exits(2).complains("chess");
}

#[test]
fn each_light_box_has_its_own_wiring_and_its_answer_names_letters() {
    let boxes = run("new runescape-light-box --count 3 --length 4 --seed 1").exits(0);
    let wirings: HashSet<_> = boxes.answers().iter().map(|it| it["buttons"].to_string()).collect();
    assert_eq!(wirings.len(), 3);
    let answers = pipe("solve --puzzle runescape-light-box --format json", &boxes.out).answers();
    assert!(answers.len() == 3 && answers.iter().all(|answer| answer["length"] == 4));
    let board = "--puzzle runescape-light-box --board 01111/11111/11111/11111/11110";
    run(&format!("solve {board}")).exits(2).complains("give --buttons");
    let text = run(&format!("solve {board} --buttons 1,2;3;2,25;4;5;6;7;8")).exits(0).out;
    assert!(text.contains("By letter: A, C."), "{text}");
    run("new runescape-light-box --length 9").exits(2).complains("there are no");
    run("analyze runescape-light-box").exits(2).complains("wired anew");
}

#[test]
fn a_pack_has_ids_and_a_par_that_rises_evenly() {
    for puzzle in ["lights-out", "eight", "fifteen", "runescape-light-box"] {
        let pack = run(&format!("new {puzzle} --length 2..6 --count 9 --seed 1 --format json"));
        let pars = json!([2, 3, 3, 4, 4, 5, 5, 6, 6]);
        assert_eq!(pack.column("par"), pars, "{}", pack.err);
        let solved = pipe("solve --optimal --format json", pack.exits(0).out).exits(0);
        assert_eq!((solved.column("length"), solved.column("id")), (pars, (1..=9).collect()));
    }
    let text = run("new eight --length 4..6 --seed 1").exits(0).out;
    let solved = pipe("solve --format json", text).exits(0);
    assert_eq!(
        solved.column("title"),
        json!(["Level 1, par 4", "Level 2, par 5", "Level 3, par 6"])
    );
    assert_eq!(solved.column("length"), json!([4, 5, 6]));
}

#[test]
fn a_pack_that_cannot_be_made_is_refused_before_its_first_board() {
    let refused = |lengths: &str, cause| {
        assert_eq!(run(&format!("new {lengths}")).exits(2).complains(cause).out, "");
    };
    refused("flip --size 3x3 --length 2..20", "no 3x3 boards of length 10: give --length a range");
    refused("eight --length 1..3 --count 30", "only 2 exist");
    refused("eight --length 9..2", "write 2..9");
    refused("eight --length 2..", "such as 2..20");
    refused("eight --length 0..4", "solved already");
    refused("eight --length 1..99999999999", "at most 1,000,000");
}

#[test]
fn unique_boards_have_one_shortest_solution_where_others_have_more() {
    for puzzle in ["flip --size 4x4", "eight --length 24", "eight --metric multi --length 14..16"] {
        let counts = |unique: &str| {
            let boards = run(&format!("new {puzzle} {unique} --count 12 --seed 1 --format json"));
            pipe("solve --all --format json", boards.exits(0).out).exits(0).column("count")
        };
        assert_eq!(counts("--unique"), json!(vec![1; 12]));
        assert_ne!(counts(""), json!(vec![1; 12]));
    }
    run("new slide --size 2x2 --length 6 --unique").exits(3).complains("there are no");
}
