//! Text and SVG answers, as people see them.

use crate::sandbox::{pipe, run};

#[track_caller]
fn assert_picture(line: &str, expected: &str) {
    let out = run(line).out;
    assert!(out == expected.trim_start_matches('\n'), "\n{out}");
}

#[test]
fn presses_are_marked_on_the_board() {
    assert_picture(
        "solve --board 110/001/010 --goal on",
        "
Flip 3x3, cross rule, goal: all on
4 presses, proved shortest.
Press each cell in brackets, in any order.

   1  2  3
1  ● [●][○]
2 [○] ○ [●]
3  ○  ●  ○
",
    );
}

#[test]
fn more_states_and_holes_need_no_colour() {
    assert_picture(
        "solve --board 11_/100 --states 3",
        "
Flip 2x3, cross rule, 3 states, goal: all 0
2 presses, proved shortest.
Press each cell as often as it shows under Presses, in any order.

   Board          Presses
   1  2  3        1  2  3
1  1  1        1  2  ·
2  1  0  0     2  ·  ·  ·
",
    );
}

#[test]
fn slide_moves_stand_in_groups_beside_the_board() {
    assert_picture(
        "solve --board '4 1 2/7 5 3/8 0 6'",
        "
Slide 3x3, each tile counts, goal: blank-last
7 moves, proved shortest.
Slide each tile into the gap, in this order.

┌─────────┐    Start
│ 4  1  2 │    1.  8→  7↓  4↓  1←  2←
│ 7  5  3 │    6.  3↑  6↑
│ 8  ·  6 │
└─────────┘
",
    );
    run("solve --board '8 7 0/6 5 4/3 2 1'").says("26 moves").says("After move 20");
}

#[test]
fn moves_come_in_each_notation_and_check_reads_them_back() {
    let board = "--board '4 1 2/7 5 3/8 0 6'";
    for (flags, moves) in [
        ("--moves-as tiles", "8 7 4 1 2   3 6"),
        ("--moves-as tile", "RDDLL UU"),
        ("--moves-as blank", "luurr dd"),
        ("--moves-as tile --metric multi", "RD2L2U2"),
        ("--moves-as tiles --metric multi", "8 4 2 6"),
    ] {
        assert_eq!(run(&format!("solve {board} {flags}")).out.lines().last(), Some(moves));
        run(&format!("check {board} {flags} --solution '{moves}'")).exits(0);
    }
}

#[test]
fn steps_show_the_board_after_each_move() {
    assert_picture(
        "solve --board '0 2/1 3' --steps",
        "
Slide 2x2, each tile counts, goal: blank-last
2 moves, proved shortest.
Slide each tile into the gap, in this order.

 Start       1. 1↑       2. 3←
┌──────┐    ┌──────┐    ┌──────┐
│ ·  2 │    │[1] 2 │    │ 1  2 │
│ 1  3 │    │ ·  3 │    │[3] · │
└──────┘    └──────┘    └──────┘
",
    );
    run("solve --board 1111 --steps").says("2. row 1, column 4").says("1  ○  ○  ○ [○]");
}

#[test]
fn an_unsolvable_board_says_what_to_check_and_then_gives_the_proof() {
    let flip = run("solve --board 10").exits(1).says("1 [●][○]").says("the goal in 1 of them");
    let at = |words| flip.out.find(words).unwrap();
    assert!(at("Check these cells") < at("1 [●][○]") && at("1 [●][○]") < at("Proof:"));
    let weights = run("solve --board 10 --states 3").exits(1);
    let weights = weights.says("Modulo 3, the board's sum is").says("and the goal's 0.");
    assert!(!weights.out.split("Proof:").next().unwrap().contains("odulo"));
    run("solve --board '1 3 4/8 0 2/7 6 5'").exits(1).says("--goal snail");
    run("solve --board '2 1 3/4 5 0'").exits(1).says("│[2][1] 3 │").says("Check tiles 1 and 2");
}

#[test]
fn every_suspect_is_marked_and_listed() {
    let board = "solve --board 00000/00000/00000/00001/00010";
    let suspects = run(&format!("{board} --format json")).answer()["suspects"].clone();
    let (count, text) =
        (suspects.as_array().unwrap().len(), run(board).says("first: row 5, column 5;"));
    assert_eq!(suspects[0], serde_json::json!([4, 4]));
    assert_eq!([text.out.matches('[').count(), text.out.matches("column").count()], [count; 2]);
    let outlines = |line: &str| {
        run(&format!("{line} --format svg")).out.matches(r#"stroke-width="5""#).count()
    };
    assert_eq!(outlines(board), count);
    assert_eq!(outlines("solve --board '2 1 3/4 5 0'"), 2);
    let answer = run("solve --board '2 1 3/4 5 0' --format json").answer();
    assert_eq!(answer["suspect_tiles"], serde_json::json!([[1, 2]]));
}

#[test]
fn another_goal_is_offered_only_if_it_can_be_reached() {
    let board = "solve --board 10/11 --buttons 2";
    run(board).exits(1).says("--goal on");
    run(&format!("{board} --goal on")).exits(0);
    assert!(!run("solve --board 10").out.contains("--goal"));
}

#[test]
fn json_and_svg_follow_the_notation() {
    let board = "solve --board '4 1 2/7 5 3/8 0 6'";
    for (flags, moves) in
        [("tiles", "8 7 4 1 2 3 6"), ("blank", "luurrdd"), ("tile --metric multi", "RD2L2U2")]
    {
        let answer = run(&format!("{board} --moves-as {flags} --format json")).answer();
        assert_eq!([&answer["solution"], &answer["moves"]], [moves, "RDDLLUU"]);
    }
    assert!(run(&format!("{board} --format json")).answer().get("solution").is_none());
    let request = r#"{"board":"1 2/0 3","moves_as":"blank"}"#;
    assert_eq!(pipe("solve --format json", request).answer()["solution"], "r");
    run(&format!("{board} --moves-as blank --format svg")).says(">luurrdd</text>");
}

#[test]
fn wired_buttons_are_named_and_a_goal_board_is_shown() {
    run("solve --board 10/01 --buttons '1,2 2,4 3' --goal 00/10")
        .says("Press buttons 1, 2, 3, in any order.")
        .says("Goal");
}

#[test]
fn wired_buttons_that_match_the_cells_are_marked_on_them() {
    let board = "--puzzle merlin --board 111/011/001";
    run(&format!("solve {board}")).says("Press button 7.").says("3 [○] ○  ●");
    run(&format!("hint {board}")).says("Press button 7.").says("3 [○] ○  ●");
    assert_eq!(run(&format!("solve {board} --format svg")).out.matches("<circle").count(), 2);
}

#[test]
fn titles_and_marks_are_the_users_own() {
    pipe("solve", "Level seven\nwwbb\nwbbb\nbbbb\nbbbb\n")
        .says("Level seven\nFlip 4x4")
        .says("stands for");
    run("solve --board ↑→/↓←").says("↑  →");
}

#[test]
fn a_board_too_large_to_read_gets_a_summary() {
    let out = pipe("solve", ("1".repeat(60) + "\n").repeat(60)).exits(0).says("--format pbm").out;
    assert_eq!(out.lines().count(), 3);
    let large = run("new slide --size 20x20 --seed 1").out;
    let listed = pipe("solve --time-limit 0 --moves-as tile", &large).exits(0).out;
    assert!(listed.matches(['U', 'D', 'L', 'R']).count() > 5000);
    let out = pipe("solve --time-limit 0", large).exits(0).says("--moves-as").out;
    assert_eq!(out.lines().count(), 3);
}

#[test]
fn an_svg_rings_the_presses_or_moves_the_tiles() {
    let flip = run("solve --board 110/001/010 --goal on --format svg").exits(0).out;
    assert!(flip.starts_with("<svg xmlns") && flip.ends_with("</svg>\n"));
    assert_eq!(flip.matches("<circle").count(), 2 * 4);
    let slide = run("solve --board '1 0 2/4 5 3' --format svg").exits(0).out;
    assert_eq!(slide.matches("<animateTransform").count(), 2);
    assert!(slide.contains(r#"values="112 0;112 0;56 0;56 0""#), "{slide}");
    run("solve --board 10 --format svg").exits(1).says("Unsolvable");
    pipe("solve --format svg", ("1".repeat(101) + "\n").repeat(100)).exits(2);
}

#[test]
fn markup_in_a_title_stays_text_in_an_svg() {
    let image = pipe("solve --format svg", "Level <script>alert</script> & more\n110\n100\n");
    assert!(!image.says("&lt;script&gt;").out.contains("<script"));
}

#[test]
fn a_legend_names_only_the_marks_that_are_drawn_otherwise() {
    for (flags, legend) in [
        ("●x/xx --lit ●", Some("○ stands for 'x'.")),
        ("○x/xx --lit x", Some("● stands for 'x'.")),
        ("●○/○○ --lit ●", None),
        ("●●/●● --lit ●", None),
    ] {
        let out = run(&format!("solve --board {flags}")).out;
        assert_eq!(out.lines().find(|line| line.contains("stands for")), legend, "{out}");
    }
}
