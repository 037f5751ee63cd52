//! Bad input gets an error that names the place and the cause.

use proptest::prelude::*;

use super::{check_all, entries};

#[test]
fn errors_name_the_place_and_the_cause() {
    let deep = format!("{}1{}", "[".repeat(1000), "]".repeat(1000));
    let deep_id = format!(r#"{{"id":{deep},"board":"1"}}"#);
    let cases = [
        ("", "", "line 1: the input is empty"),
        ("\n \n# only a remark\n", "", "line 1: the input is empty"),
        ("DATA2\n\0\0\x01\n\0\n101", "", "line 2: this is binary data"),
        ("GIF89a\n\0\0\x01\n\0\n101", "", "line 1: this is a picture"),
        ("\n110\n01\n011", "", "line 3, column 1: row 2 has 2 cells, but row 1 has 3"),
        (
            "1 2 3 4/5 6 7 8/9 10 10 12/13 14 15 0",
            "",
            "line 1, column 22: 10 appears twice, and 11 is missing",
        ),
        ("3 5 1/4 6 _/7 2 _", "", "column 17: there are two blanks"),
        (
            "1 2 3\n4 5 6\n7 8 10",
            "",
            "line 3, column 5: 10 is not a tile of a 3x3 board, and the blank is missing: give blank=10",
        ),
        ("1 2 3\n4 ? 6\n7 0 8", "", "line 2, column 3: '?' is not a tile"),
        ("1,2,3\n4,NaN,6\n7,0,8", "", "line 2, column 3: 'NaN' is not a tile or a state"),
        ("1,0\n0,#N/A\n1,1", "", "line 2, column 3: '#N/A' is not a tile or a state"),
        ("n/a,2\n3,0", "", "line 1, column 1: 'n/a' is not"),
        ("110\n1\x000", "", r"line 2, column 2: '\u{0}' cannot be a mark"),
        (
            "1 2 3\n4   6\n7 5 8",
            "",
            "row 2 has 2 cells, but row 1 has 3: write the blank as 0 or _",
        ),
        ("4 0 6\n7 5 8", "", "an empty line ends a board"),
        ("1,2\n3,0.5", "", "line 2, column 3: '0.5' is not"),
        ("1 2\n3 99999999999", "", "line 2, column 3: '99999999999' is not"),
        (
            "4\n1 2 3\n4 0 6\n7 5 8",
            "",
            "line 1, column 1: the first number says 4x4, but the board is 3x3",
        ),
        ("3\n1 2 3\n4 0 6\n7 5 8\n8\n", "", "line 5, column 1: row 4 has 1 cell"),
        ("4 1 2 5 0 3", "", "6 tiles in one line make no square: give size=2x3 or size=3x2"),
        ("4 1 2 5 0 3", "size=3x3", "a 3x3 board has 9 cells, not 6"),
        ("4 1 2/5 0 3", "size=3x2", "the board is 2x3, but the size is given as 3x2"),
        ("110\n120\n001", "", "line 2, column 2: 2 is neither off nor on: give 'states'"),
        ("2113", "", "give 'states'"),
        ("012/230", "states=3", "line 1, column 6: 3 is too high for 3 states"),
        ("1O1\n010", "", "line 1, column 2: unknown mark 'O'"),
        ("##.\n.?#", "", "line 2, column 2: unknown mark '?'"),
        ("XO/OO", "", "either 'X' or 'O' may be the lit mark: give lit=X or lit=O"),
        ("#O/OO", "", "give lit=#"),
        ("🟨⬛\u{fe0f}/⬛?", "lit=🟨", "column 5: unknown mark '?'"),
        ("XO/OO", "lit=Z", "'Z' cannot be the lit one"),
        ("4x4#12345", "", "descriptive ID"),
        ("3x2:4,1,2,5,0", "", "a 2x3 board has 6 cells, not 5"),
        ("2x2:edb,8", "", "column 5: the wiring should have 4 hex digits, not 3"),
        ("3x2:d3a6665cb,d1", "", "padded with zeros"),
        ("99999x99999:1,0", "", "over the limit"),
        ("0xfe169b4c0a73d85", "", "16 digits, not 15"),
        ("fe169b4c0a73d85z", "", "column 16: 'z' is not a hex digit"),
        ("[#.] (0,2)", "", "column 9: '2' is not one of the 2 lights"),
        ("[#.] (0) 1", "", "column 10: expected a button"),
        ("[[1,2],[3,0]", "", "column 1: this bracket is never closed"),
        ("[[1,2],3,0]", "", "column 8: '3' is in no row"),
        ("[[1 0]\n ...\n [0 1]]", "", "rows left out"),
        ("[[[1,0]],[0,1]]", "", "a list of its own"),
        (&deep, "", "nest deeper than the limit of 64"),
        ("P4 16 4\nabc", "", "line 1: the PBM header promises 4 rows"),
        ("110/001", "from=hex", "not a hex digit"),
        ("110/001", "from=pbm", "P1 or P4"),
        ("110/001", "from=json", "not a JSON object"),
        ("2x2:edb7,8", "puzzle=slide", "this is a flip board"),
        ("110/001", "goal=11/00", "in the goal, the size is 2x2, but the board's is 2x3"),
        ("1 2/3 0", "goal=1~2/2~0", "in the goal, character 5: 2 appears twice"),
        ("1_/00", "buttons=1,2", "button 1 names the hole"),
        ("10/00", "buttons=1,5", "button 1 names cell 5"),
        (r#"{"board":"1","colour":1}"#, "", "line 1, column 21: unknown key 'colour'"),
        (r#"{"board":"1","board":"0"}"#, "", "'board' is given twice"),
        (r#"{"id":1}"#, "", "has no board"),
        (r#"{"board":"10",}"#, "", "column 15: bad JSON: trailing comma"),
        (r#"{"board":"10""#, "", "the JSON is cut short"),
        (r#"{"board":[[1,2],[3]]}"#, "", "row 2 has 1 cell, but row 1 has 2"),
        (
            r#"{"board":["10","1"]}"#,
            "",
            "line 1: in the board, row 2, character 1: row 2 has 1 cell",
        ),
        (r#"{"board":[[1,2],[2,0]]}"#, "", "at row 2, column 1, 2 appears twice"),
        (r#"{"board":[[1,-2]]}"#, "", "-2"),
        (r#"{"board":[]}"#, "", "no cells"),
        (r#"{"board":110}"#, "", "a string or a list for 'board'"),
        (r#"{"board":"10\n\n01"}"#, "", "only one board"),
        (r#"{"board":"1","states":257}"#, "", "from 2 to 256"),
        (r#"{"board":"1","rule":"cross","buttons":[[0]]}"#, "", "not both"),
        (r#"{"board":"1","goal":"of"}"#, "", "unknown goal 'of'"),
        (r#"{"board":"1","puzzle":"flop"}"#, "", "unknown puzzle 'flop'"),
        (
            r#"{"board":"1 2/3 0","puzzle":"slide","goal":"on"}"#,
            "",
            "only a flip puzzle takes this goal",
        ),
        (&deep_id, "", "nests deeper than the limit of 64"),
    ];
    check_all(&cases, |&(input, flags, expected)| {
        let shown = |entry: tilewise::notation::Entry| {
            entry.puzzle.map_or_else(|e| e.to_string(), |_| "ok".into())
        };
        let found: Vec<_> = entries(input, flags).into_iter().map(shown).collect();
        (found.len() != 1 || !found[0].contains(expected))
            .then(|| format!("{input:?} gave {found:?}"))
    });
}

#[test]
fn a_long_fault_is_not_quoted_whole() {
    let long = "word ".repeat(10_000);
    for key in ["goal", "rule", "metric", "size", "puzzle", "wrap"] {
        let input = format!("{long}\n{{\"{key}\":\"{long}\"}}");
        for entry in entries(input, "") {
            assert!(entry.puzzle.unwrap_err().to_string().len() < 500);
        }
    }
}

/// Scraps of every notation, and characters that command a terminal.
const SCRAPS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "10",
    " ",
    " ",
    "\n",
    "\n",
    "\r",
    "\t",
    ",",
    ";",
    "|",
    "/",
    "_",
    "#",
    ".",
    "x",
    "-",
    "+",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "=",
    ":",
    "\"",
    "2x2",
    "Level",
    "tw1",
    "P1",
    "0x",
    "│",
    "─",
    "↑",
    "\u{fe0f}",
    "{\"board\":",
    "{\"id\":\"",
    "\"}",
    "\x1b[2J",
    "\x07",
    "\x7f",
    "\u{9b}",
    "\u{202e}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, ..super::seeded() })]

    #[test]
    fn any_text_is_answered_without_a_panic_or_a_raw_control_character(
        scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..24),
        flags in prop::sample::select(&["", "", "size=2x2", "lit=x", "puzzle=slide", "from=line", "puzzle=ring"][..]),
    ) {
        let entries = entries(scraps.concat(), flags);
        prop_assert!(!entries.is_empty());
        for entry in entries {
            let error = entry.puzzle.err().map(|error| error.to_string());
            let (id, marks) = (entry.id.map(|id| id.to_string()), entry.marks.map(String::from_iter));
            for text in [error, entry.title, id, marks].into_iter().flatten() {
                prop_assert!(!text.contains(|c: char| c.is_control() || c == '\u{202e}'), "{text:?}");
            }
        }
    }
}
