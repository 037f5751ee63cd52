//! The line-by-line Game of Fifteen.

use std::fs;

use crate::sandbox::{Sandbox, run};

/// Replays a log by the rules of the game, and returns the moves and whether they win.
fn replay(log: &str, side: usize) -> (usize, bool) {
    let lines: Vec<_> = log.lines().collect();
    let read = |rows: &[&str]| -> Vec<usize> {
        rows.iter().flat_map(|row| row.split('|')).map(|tile| tile.parse().unwrap()).collect()
    };
    let mut board = read(&lines[..side]);
    for turn in lines[side..].chunks(side + 1) {
        let find = |tile: usize| board.iter().position(|&other| other == tile).unwrap();
        let (from, to) = (find(turn[0].parse().unwrap()), find(0));
        assert_eq!((from / side).abs_diff(to / side) + (from % side).abs_diff(to % side), 1);
        board.swap(from, to);
        assert_eq!(read(&turn[1..]), board);
    }
    (lines.len() / (side + 1), board.into_iter().eq((1..side * side).chain([0])))
}

#[test]
fn wrong_arguments_get_the_originals_words_and_statuses() {
    for line in ["fifteen", "fifteen 3 4", "fifteen --random"] {
        assert_eq!(run(line).exits(1).out, "Usage: fifteen d\n");
    }
    for side in ["2", "10", "-3", "three"] {
        let out = run(&format!("fifteen {side}")).exits(2).out;
        assert_eq!(out, "Board must be between 3 x 3 and 9 x 9, inclusive.\n");
    }
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("log.txt")).unwrap();
    assert_eq!(sandbox.run("fifteen 3", "").exits(3).says("log.txt").err, "");
}

#[test]
fn every_number_is_logged_but_a_retry_and_the_final_zero_are_not() {
    let sandbox = Sandbox::new();
    sandbox.write("log.txt", "an older game, which is longer than the new one\n".repeat(9));
    let out = sandbox.run("fifteen 3", "1\r\nup\n\n99999999999\n6\n -4 \n0\n2\n").exits(0).out;
    let (first, second) = (" 8  7  6\n 5  4  3\n 2  1  _\n", " 8  7  6\n 5  4  3\n 2  _  1\n");
    assert_eq!(
        out,
        format!(
            "WELCOME TO GAME OF FIFTEEN\n{first}Tile to move: \
             {second}Tile to move: Retry: Retry: Retry: \nIllegal move.\n\
             {second}Tile to move: \nIllegal move.\n{second}Tile to move: "
        )
    );
    let moved = "8|7|6\n5|4|3\n2|0|1\n";
    assert_eq!(
        sandbox.read("log.txt"),
        format!("8|7|6\n5|4|3\n2|1|0\n1\n{moved}6\n{moved}-4\n{moved}")
    );
}

#[test]
fn an_even_side_trades_1_and_2_and_the_end_of_input_quits() {
    let sandbox = Sandbox::new();
    sandbox.run("fifteen 4", "").exits(0);
    assert_eq!(sandbox.read("log.txt"), "15|14|13|12\n11|10|9|8\n7|6|5|4\n3|1|2|0\n");
}

#[test]
fn a_line_too_long_to_be_a_number_is_one_retry() {
    let out = Sandbox::new().run("fifteen 3", "1".repeat(5000) + "\n0\n").out;
    assert!(out.ends_with("Tile to move: Retry: "), "{out}");
}

#[test]
fn god_wins_on_every_side_and_its_moves_win_when_typed() {
    for side in 3..=9 {
        let sandbox = Sandbox::new();
        assert!(
            sandbox.run(&format!("fifteen {side}"), "GOD\n").exits(0).out.ends_with("_\nftw!\n")
        );
        let log = sandbox.read("log.txt");
        let (moves, won) = replay(&log, side);
        assert!(won && (side > 3 || moves == 30), "{side}: {moves} moves");

        let typed: Vec<_> = log.lines().filter(|line| !line.contains('|')).collect();
        sandbox.run(&format!("fifteen {side}"), typed.join("\n")).exits(0).says("ftw!");
        assert!(sandbox.read("log.txt") == log);
    }
}

#[test]
fn a_random_start_can_be_won() {
    let log = |flags: &str, input: &str| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("fifteen {flags}"), input).exits(0);
        sandbox.read("log.txt")
    };
    assert!(replay(&log("--random 3", "GOD"), 3).1);
    assert_ne!(log("--random 5", ""), log("--random 5", ""));
    assert_eq!(log("5 --seed 9", ""), log("5 --seed 9", ""));
}
