//! `solve` on one board: its formats, flags and exit statuses.

use serde_json::json;

use crate::sandbox::{HARD, Sandbox, pipe, run};

#[test]
fn json_answers_have_their_keys_in_order() {
    assert_eq!(
        pipe("solve --format json", r#"{"id":7,"board":"110/100/000"}"#).exits(0).out,
        concat!(
            r#"{"id":7,"puzzle":"flip","size":[3,3],"goal":"off","rule":"cross","wrap":false,"#,
            r#""states":2,"status":"solved","length":1,"lower_bound":1,"optimal":true,"#,
            r#""presses":[[1,0,0],[0,0,0],[0,0,0]]}"#,
            "\n"
        )
    );
    assert_eq!(
        run("solve --board '1 0 2/4 5 3' --format json").exits(0).out,
        concat!(
            r#"{"puzzle":"slide","size":[2,3],"goal":"blank-last","metric":"single","#,
            r#""status":"solved","length":2,"lower_bound":2,"optimal":true,"tiles":[2,3],"#,
            r#""moves":"LU"}"#,
            "\n"
        )
    );
}

#[test]
fn a_run_counts_once_but_lists_every_tile() {
    let answer = run("solve --board '1 2 3/0 4 5/7 8 6' --metric multi --format json").answer();
    assert_eq!([&answer["length"], &answer["moves"]], [&json!(2), &json!("LLU")]);
    assert_eq!(answer["tiles"], json!([4, 5, 6]));
}

#[test]
fn button_flags_count_from_one_and_answer_in_one_row() {
    let answer =
        run("solve --board 10/01 --buttons '1,2 2,4 3' --goal 00/00 --format json").answer();
    assert_eq!(answer["presses"], json!([[1, 1, 0]]));
    assert_eq!([&answer["rule"], &answer["goal"]], ["custom", "custom"]);
}

#[test]
fn an_unsolvable_board_exits_1_with_a_proof_for_each_goal() {
    let answer =
        run("solve --board 1000/0000/0000/0000 --goal uniform --format json").exits(1).answer();
    assert_eq!(answer["status"], "unsolvable");
    assert_eq!(answer["proofs"].as_array().unwrap().len(), 2);
    assert_eq!(answer["proofs"][0][0][0], 1);
    let answer = run("solve --board '2 1/3 0' --format json").exits(1).answer();
    assert!(answer["reason"].is_string() && answer.get("proofs").is_none());
}

#[test]
fn the_flip_game_prints_its_matrix() {
    let grid = |board: &str| run(&format!("solve --goal on --format grid --board {board}"));
    assert_eq!(grid("110/001/010").exits(0).out, "0 1 1 \n1 0 1 \n0 0 0 \n");
    assert_eq!(grid("0111/1111/1111/1111").exits(1).out, "unsolvable\n");
    assert_eq!(grid("11000/11101/11111/11111/11111").out.matches('1').count(), 1);
    assert_eq!(grid("0011").out, "1 0 0 0 \n");
    let wide = format!("00{0}1/01{0}1", "1".repeat(39));
    assert_eq!(grid(&wide).out, format!("1 {}\n{}\n", "0 ".repeat(41), "0 ".repeat(42)));
}

#[test]
fn grids_are_parted_by_empty_lines_and_refuse_slide_boards() {
    let run = pipe("solve --format grid", "11/10\n1 2/0 3\n00/00\n").exits(2).complains("line 2");
    assert_eq!(run.out, "1 0 \n0 0 \n\ninvalid\n\n0 0 \n0 0 \n");
}

#[test]
fn pbm_goes_in_and_out() {
    let image = pipe("solve --format pbm", b"P4\n3 3\n\xc0\x80\x00").exits(0);
    assert_eq!(image.bytes, b"P4\n3 3\n\x80\x00\x00");
    assert_eq!(run("solve --format pbm --board 10").exits(1).complains("unsolvable").out, "");
    run("solve --format pbm --board 012 --states 3").exits(2).complains("two states");
    run("solve --format pbm --board '1 2/0 3'").exits(2);
    assert_eq!(
        pipe("solve --format pbm", "11/10\n11/01\n").exits(2).complains("one board").out,
        ""
    );
    pipe("solve --format pbm", b"P4\n300 300\n\xc0").exits(2);
}

#[test]
fn an_unproved_answer_exits_3_only_if_a_proof_was_asked_for() {
    let line = format!("solve --board '{HARD}' --format json --time-limit 0");
    let answer = run(&line).exits(0).answer();
    assert_eq!(answer["optimal"], false);
    assert!(answer["lower_bound"].as_u64() < answer["length"].as_u64());
    assert_eq!(run(&format!("{line} --optimal")).exits(3).answer()["status"], "solved");
}

#[test]
fn too_little_memory_is_unknown_rather_than_invalid() {
    let board = vec!["10".repeat(100); 200].join("/");
    let line = format!("solve --board {board} --states 3 --memory 1K --format json");
    let answer = run(&line).exits(3).answer();
    assert_eq!([&answer["status"], &answer["size"]], [&json!("unknown"), &json!([200, 200])]);
    assert!(answer["error"].as_str().unwrap().contains("memory"));
}

#[test]
fn stats_come_only_on_request() {
    assert!(run("solve --board '1 2/0 3' --format json").answer().get("stats").is_none());
    let stats = &run("solve --board '1 2/0 3' --format json --stats").answer()["stats"];
    assert!(stats["nodes"].is_u64() && stats["seconds"].is_f64() && stats["tables"].is_array());
    run("solve --board '1 2/0 3' --stats").says("tables: none");
}

#[test]
fn a_key_beats_a_flag_and_a_flag_beats_a_preset() {
    let wraps = |flags: &str, request: &str| {
        pipe(&format!("solve --format json {flags}"), request).answer()["wrap"].clone()
    };
    let plain = r#"{"board":"1100/1000/0000/0000"}"#;
    assert_eq!(wraps("--puzzle lights-out-mini", plain), true);
    assert_eq!(wraps("--puzzle lights-out-mini --wrap=false", plain), false);
    assert_eq!(wraps("--wrap", r#"{"board":"110/100","wrap":false}"#), false);
}

#[test]
fn a_board_may_begin_with_a_dash() {
    run("solve --board -x---|--x--|xx---|--x--|-xxx-|").exits(1).says("Unsolvable");
}

#[test]
fn bad_usage_exits_2_and_says_nothing_on_standard_output() {
    for (line, cause) in [
        ("", "Usage"),
        ("solve --fast", "--fast"),
        ("solve --board 1 --threads 0", "--threads"),
        ("solve --board 1 --time-limit -1", "seconds"),
        ("solve --board 1 --memory lots", "512M"),
        ("solve --board 1 --rule bishop", "bishop"),
        ("solve --board 1 --states 257", "256"),
        ("solve --board 1 file.txt", "not both"),
        ("solve --board '1 2 3/4 5 5/7 8 0'", "5 appears twice"),
        ("solve missing.txt", "missing.txt"),
        ("solve .", "tilewise: ."),
        ("solve", "no board"),
    ] {
        assert_eq!(run(line).exits(2).complains(cause).out, "", "{line}");
    }
}

#[test]
fn a_time_limit_may_be_very_long() {
    run("solve --board '8 7 0/6 5 4/3 2 1' --time-limit 1e19").exits(0).says("26 moves");
}

#[test]
fn small_boards_write_no_cache() {
    let sandbox = Sandbox::new();
    sandbox.run("solve", "8 6 7/2 5 4/3 0 1\n110/100/000\n").exits(0).says("31 moves");
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn the_examples_are_solved() {
    for name in ["fifteen.txt", "lights-out.txt", "requests.jsonl"] {
        let path = format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"));
        let run = run(&format!("solve '{path}' --optimal --format json")).exits(0);
        assert!(run.answers().iter().all(|answer| answer["optimal"] == true));
    }
}

#[test]
fn a_hint_is_the_answer_with_its_next_move() {
    let boards = "1 0 2/4 5 3\n000/001/011\n1 2/3 0\n";
    let hints = pipe("hint --format json", boards).exits(0);
    assert_eq!(hints.column("next"), json!([2, [2, 2], null]));
    assert_eq!(hints.column("length"), json!([2, 1, 0]));
    pipe("hint", boards)
        .says("Slide tile 2 to the left. 2 moves to go")
        .says("Press row 3, column 3.");
    run(&format!("hint --board '{HARD}' --time-limit 0")).exits(0).says("At most");
    run("hint --board '1 2/0 3' --stats").says("tables: none");
    run("hint --board '2 1/3 0'").exits(1).says("Unsolvable");
}
