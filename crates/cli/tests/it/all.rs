//! `solve --all` and `hint --all`.

use serde_json::json;

use crate::sandbox::{HARD, pipe, run};

const ALL_LIT: &str = "--board 11111/11111/11111/11111/11111";

#[test]
fn solutions_are_counted_and_the_first_hundred_listed() {
    let blanks = "--board '0 0 0/A A A/B B B' --goal 'A A A/B B B/0 0 0'";
    let answer = run(&format!("solve --all --format json {blanks}")).exits(0).answer();
    // Each column's two moves keep their order: 6! / 8.
    assert_eq!((&answer["count"], answer["solutions"].as_array().unwrap().len()), (&json!(90), 90));
    assert_eq!(answer["solutions"][0]["cells"].as_array().unwrap().len(), 6);
    let wider = "--board '0 0 0 0/A A A A/B B B B' --goal 'A A A A/B B B B/0 0 0 0'";
    run(&format!("solve --all {wider}")).says("2,520 shortest solutions. The list has 100 of them");

    let answer = run(&format!("solve --all --list 1 --format json {ALL_LIT}")).answer();
    assert_eq!((&answer["count"], answer["solutions"].as_array().unwrap().len()), (&json!(4), 1));
    run(&format!("solve --all {ALL_LIT}"))
        .exits(0)
        .says("4 shortest solutions.")
        .says("Solution 4");
    let written = run("solve --all --moves-as blank --format json --board '0 3/2 1'").answer();
    assert_eq!(written["solutions"][1]["solution"], "rdlurd");
}

#[test]
fn a_solved_board_has_one_solution_and_an_unsolvable_one_none() {
    let answers = pipe("solve --all --format json", "1 2/3 0\n\n2 1/3 0\n").exits(1);
    assert_eq!(answers.column("count"), json!([1, 0]));
    let stuck = run("solve --all --format json --rule row-column --board 100/000/000").exits(1);
    assert_eq!(stuck.answer()["count"], 0);
    let answers = pipe("hint --all --format json", "1 2/3 0\n\n2 1/3 0\n").exits(1);
    assert_eq!(answers.column("best"), json!([[], []]));
}

#[test]
fn best_moves_have_the_form_of_the_next() {
    let best = |flags: &str| {
        run(&format!("hint --all --format json {flags}")).exits(0).answer()["best"].clone()
    };
    assert_eq!(best("--board '0 3/2 1'"), json!([3, 2]));
    assert_eq!(best("--board '0 C/B A' --goal 'A B/C 0'"), json!(["C", "B"]));
    assert_eq!(best("--board '1 2 3/0 4 5' --metric multi"), json!([5]));
    assert_eq!(best("--board 100/011/010"), json!([[0, 0], [1, 1]]));
    let cells = json!([{ "cell": [0, 1], "move": "L" }, { "cell": [0, 3], "move": "L" }]);
    assert_eq!(best("--size 1x4 --board '0 A 0 A' --goal 'A 0 A 0'"), cells);
    run("hint --all --board '0 3/2 1'")
        .says("2 best moves. 6 moves to go")
        .says("Slide tile 2 up.");
}

#[test]
fn a_limit_leaves_out_the_count_and_exits_with_3() {
    for (verb, key) in [("solve", "count"), ("hint", "best")] {
        let line = format!("{verb} --all --time-limit 0.05 --board '{HARD}'");
        let answer = run(&format!("{line} --format json")).exits(3).answer();
        assert!(answer["status"] == "solved" && answer.get(key).is_none());
        assert!(answer["unfinished"].as_str().unwrap().contains("--time-limit"));
        run(&line).exits(3).says("Not all shortest solutions are known: the time ran out");
    }
    let proved =
        run(&format!("solve --all --time-limit 0 --format json {ALL_LIT}")).exits(3).answer();
    assert!(proved["optimal"] == true && proved.get("count").is_none());
}

#[test]
fn flags_that_do_not_go_with_all_are_refused() {
    for flags in ["--list 3", "--all --steps", "--all --format svg", "--all --resume proof"] {
        run(&format!("solve {flags} {ALL_LIT}")).exits(2).complains("--all");
    }
}
