//! The contest formats.

use crate::sandbox::pipe;

/// Also sends the input as a Windows editor would save it.
#[track_caller]
fn assert_judge(name: &str, input: &str, output: &str) {
    for input in [input.to_owned(), format!("\u{feff}{}", input.replace('\n', "  \r\n"))] {
        assert_eq!(pipe(&format!("judge {name}"), input).exits(0).out, output);
    }
}

#[test]
fn poj1753_reaches_either_colour() {
    assert_judge("poj1753", "bbww\nbwww\nwwww\nwwww\n", "1\n");
    assert_judge("poj1753", "wwbb\nwbbb\nbbbw\nbbww\n", "2\n");
    assert_judge("poj1753", "bbbb\nbbbb\nbbbb\nbbbb\n", "0\n");
    assert_judge("poj1753", "bwww\nwwww\nwwww\nwwww\n", "Impossible\n");
}

#[test]
fn poj2965_lists_the_presses_in_reading_order() {
    assert_judge("poj2965", "----\n--+-\n----\n----\n", "7\n1 3\n2 1\n2 2\n2 3\n2 4\n3 3\n4 3\n");
    assert_judge("poj2965", "----\n----\n----\n----\n", "0\n");
}

#[test]
fn poj1222_numbers_its_puzzles() {
    let dark = |rows| "0 0 0 0 0 0\n".repeat(rows);
    let input = format!("2\n1 1 0 0 0 0\n1 0 0 0 0 0\n{}{}", dark(3), dark(5));
    assert_judge(
        "poj1222",
        &input,
        &format!("PUZZLE #1\n1 0 0 0 0 0\n{}PUZZLE #2\n{}", dark(4), dark(5)),
    );
}

#[test]
fn poj3279_agrees_with_brute_force_on_ties() {
    for (rows, columns) in [(1, 2), (2, 3), (3, 2), (1, 5), (4, 4)] {
        // The first cell is the highest bit, so the least number is the least in reading order.
        let cells: usize = rows * columns;
        let bit = |cell: usize| 1_usize << (cells - 1 - cell);
        let near = |a: usize, b: usize| {
            (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) <= 1
        };
        let reach: Vec<usize> =
            (0..cells).map(|a| (0..cells).filter(|&b| near(a, b)).map(bit).sum()).collect();
        let mut best = vec![None::<usize>; 1 << cells];
        for presses in 0..1 << cells {
            let board = (0..cells)
                .filter(|&cell| presses & bit(cell) != 0)
                .fold(0, |board, cell| board ^ reach[cell]);
            if best[board].is_none_or(|other| presses.count_ones() < other.count_ones()) {
                best[board] = Some(presses);
            }
        }
        let matrix = |bits: usize| -> String {
            let end = |cell| if (cell + 1) % columns == 0 { '\n' } else { ' ' };
            (0..cells)
                .map(|cell| format!("{}{}", u8::from(bits & bit(cell) != 0), end(cell)))
                .collect()
        };
        let boards = || 0..best.len().min(8192);
        let input: String =
            boards().map(|board| format!("{rows} {columns}\n{}", matrix(board))).collect();
        let output: String =
            boards().map(|board| best[board].map_or("IMPOSSIBLE\n".into(), matrix)).collect();
        assert!(pipe("judge poj3279", input).exits(0).out == output, "{rows}x{columns}");
    }
}

#[test]
fn poj1681_paints_everything_yellow() {
    assert_judge(
        "poj1681",
        "3\n1\nw\n3\nwww\nwww\nwww\n4\nwyyy\nyyyy\nyyyy\nyyyy\n",
        "1\n5\ninf\n",
    );
}

#[test]
fn poj3185_flips_a_row_of_bowls() {
    assert_judge("poj3185", &format!("1 1 0 1 1 1{}\n", " 0".repeat(14)), "2\n");
    pipe("judge poj3185", format!("1{}", " 0".repeat(19))).exits(2).complains("no solution");
}

#[test]
fn poj1830_counts_press_sets_and_repeated_wires_do_not_cancel() {
    let twins = "1 2\n2 1\n1 2\n2 2\n0 0\n";
    let input = format!("3\n2\n0 0\n1 1\n{twins}2\n0 0\n1 0\n{twins}1\n1\n1\n0 0\n");
    assert_judge("poj1830", &input, "2\nOh,it's impossible~!!\n1\n");
    let wires: String =
        (0..28 * 28).map(|pair| format!("{} {}\n", pair / 28 + 1, pair % 28 + 1)).collect();
    let input = format!("1\n28\n{}\n{}\n{wires}0 0\n", "0 ".repeat(28), "1 ".repeat(28));
    assert_judge("poj1830", &input, &format!("{}\n", 1 << 27));
}

#[test]
fn uva10309_names_its_cases_and_stops_at_end() {
    let dark = |rows| "##########\n".repeat(rows);
    let input =
        format!("corner\nOO########\nO#########\n{}night\n{}end\nmore\n", dark(8), dark(10));
    assert_judge("uva10309", &input, "corner 1\nnight 0\n");
}

#[test]
fn slide_judges_move_the_blank() {
    assert_judge(
        "poj1077",
        "1 2 3 x 4 5 7 8 6\n2 1 3 4 5 6 7 8 x\n1 2 3\n4 5 6\n7 8 x\n",
        "rrd\nunsolvable\n\n",
    );
    let input =
        "2\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0\n";
    assert_judge("uva10181", input, "RD\nThis puzzle is not solvable.\n");
}

#[test]
fn bad_input_names_the_line_and_the_cause() {
    for (name, input, message) in [
        ("poj1753", "", "line 1: expected a row of 4 marks, each w or b, but the input ends"),
        (
            "poj1753",
            "bbbb\nbbxb\n",
            "line 2: expected a row of 4 marks, each w or b, but found 'bbxb'",
        ),
        ("poj2965", "---\n----\n----\n----\n", "line 2"),
        ("poj3279", "16 2\n", "M, from 1 to 15"),
        ("poj1681", "1\n1\ny\n1\ny\n", "line 4: expected the end"),
        ("poj1222", "4000000000\n", "the input ends"),
        ("poj1830", "1\n1\n0\n0\n0 1\n", "line 5"),
        ("poj1077", "1 2 3\n4 5 6\n7 7 x\n", "7 appears twice"),
        ("poj9999", "", "poj1753"),
    ] {
        assert_eq!(pipe(&format!("judge {name}"), input).exits(2).complains(message).out, "");
    }
}
