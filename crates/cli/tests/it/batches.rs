//! Many boards in one run.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::sandbox::{HARD, Sandbox, pipe};

#[test]
fn a_bad_line_spoils_only_itself() {
    let run = pipe("solve --format json", "1 2/0 3\n\njunk\n1 2/3 0\n").exits(2);
    assert_eq!(run.column("length"), json!([1, null, 0]));
    assert!(run.answers()[1]["error"].as_str().unwrap().starts_with("line 3"));

    let mut lines = b"{\"id\":0,\n{\"id\":1,\"board\":\"1\"}\n\xff\xfe\n".to_vec();
    lines.extend(b"{\"id\":3,\"board\":\"1\",\"colour\":2}\n{\"id\":4,\"board\":\"10\"}");
    let run = pipe("solve --format json", &lines).exits(2).complains("3 of 5 invalid");
    assert_eq!(
        run.column("status"),
        json!(["invalid", "solved", "invalid", "invalid", "unsolvable"])
    );
    assert_eq!(run.answers()[3]["id"], 3);
    assert_eq!(
        pipe("solve --format json --ignore-unknown", lines).answers()[3]["status"],
        "solved"
    );
}

#[test]
fn the_highest_status_wins() {
    let status = |input: &str| pipe("solve --format json --optimal --time-limit 0", input).status;
    assert_eq!(status("1 2/0 3\n2 1/3 0\n1 2/3 0\n"), 1);
    assert_eq!(status("1 1/0 3\n2 1/3 0\n"), 2);
    assert_eq!(status(&format!("{HARD}\n1 1/0 3\n2 1/3 0\n")), 3);
}

#[test]
fn answers_keep_their_order_and_agree_on_any_number_of_threads() {
    let request = |id: usize| match id % 1000 {
        0 => format!("{{\"id\":{id},\"board\":\"1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15\"}}\n"),
        _ => format!(
            "{{\"id\":{id},\"board\":\"{:03b}/{:03b}/{:03b}\"}}\n",
            id & 7,
            id >> 3 & 7,
            id >> 6 & 7
        ),
    };
    let requests: String = (0..40_000).map(request).collect();
    let alone = pipe("solve --format json --threads 1", &requests).exits(0);
    assert_eq!(alone.column("id"), (0..40_000).collect::<Value>());
    assert!(pipe("solve --format json --threads 4", &requests).out == alone.out);
}

#[test]
fn a_pipe_gets_each_answer_before_it_sends_the_next_board() {
    let json = ["{\"board\":\"11/10\"}\n", "{\"board\":\"1 2/0 3\"}\n{\"bo", "ard\":\"1\"}\n"];
    let text = ["1 2/0 3\n\n", "11\n10\n\n", "1 2\n0 3\n\n"];
    for (threads, requests) in [(1, json), (2, json), (1, text), (2, text)] {
        let sandbox = Sandbox::new();
        let line = format!("solve --format json --threads {threads}");
        let mut child = sandbox.command(&line).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for request in requests {
            child.stdin.as_ref().unwrap().write_all(request.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains("\"length\":1,"));
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn answers_from_files_say_where_their_boards_start() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "\n1 2\n0 3\n\n11\n10\n");
    let run = sandbox.run("solve a.txt gone.txt - --format json", "1 2/3 0").exits(2);
    assert_eq!(run.column("file"), json!(["a.txt", "a.txt", "gone.txt", null]));
    assert_eq!(run.column("line"), json!([2, 5, 1, null]));
    assert_eq!(run.column("status"), json!(["solved", "solved", "invalid", "solved"]));
}

#[test]
fn a_flag_for_one_family_leaves_the_other_alone() {
    let run = pipe("solve --format json --goal on --metric multi", "1 2/0 3\n00/01\n").exits(0);
    assert_eq!(run.column("goal"), json!(["blank-last", "on"]));
    assert_eq!(run.column("metric"), json!(["multi", null]));
}

#[test]
fn a_batch_in_text_ends_with_a_summary() {
    let run = pipe("solve", "1 2/0 3\n0 2/1 3\n1 2/3 0\n2 1/3 0\n1 1/3 0\n").exits(2);
    let run = run.says("Line 5\nInvalid: line 5").complains("line 5");
    let summary = "\n5 boards: 3 solved (3 proved shortest), 1 unsolvable, 1 invalid.\n\
                   Lengths: 0 to 2, median 1, mean 1.00, total 3.\n";
    assert!(run.out.ends_with(summary), "{}", run.out);
    assert!(!pipe("solve", "1 2/0 3").out.contains("boards"));
    pipe("solve", "1 2/0 3\n".repeat(10) + &"0 2/1 3\n".repeat(3))
        .says("  1  10  ██████████\n  2   3  ███\n");
}

#[test]
fn control_characters_never_come_back_raw() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a", "{\"id\":\"\u{9b}2J\\u001b\",\"board\":\"1\"}\n{\"board\":\"1\\u001b[2J\"}\n");
    sandbox.write("b", "Level \x1b[2J one\n110\n100\n");
    for line in ["solve a b \x1b[2J", "solve a b \x1b[2J --format json", "solve --\u{9b}2J\x07"] {
        let run = sandbox.run(line, "").exits(2);
        let all = run.out + &run.err;
        assert!(!all.replace('\n', "").contains(char::is_control), "{all:?}");
    }
}
