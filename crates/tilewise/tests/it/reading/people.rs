//! Boards as courses, spreadsheets, programs and people really write them.

use tilewise::notation::{self, Entry, Notation};
use tilewise::{ErrorKind, Puzzle, Request, Size, flip};

use super::{check_all, check_boards, entries, entry, flags, length, puzzle};

const TILES: &str = "[[1,2,3],[4,0,6],[7,5,8]]";
const FIFTEEN: &str = "[[1,2,3,4],[5,6,7,8],[9,10,11,12],[13,14,0,15]]";
const LIGHTS: &str = "[[1,1,0],[0,0,1],[0,1,0]]";
const OTHER: &str = "[[1,1,1],[0,0,0],[0,1,0]]";

fn remarks(entry: &Entry) -> String {
    entry.remarks.iter().map(|remark| format!("{remark}; ")).collect()
}

#[test]
fn sizes_labels_margins_and_other_blanks_give_the_clean_board() {
    let tiles = [
        "3 3\n1 2 3\n4 0 6\n7 5 8",
        "3,3,\n1,2,3\n4,0,6\n7,5,8",
        "3 3\n1 2 3 4 0 6 7 5 8",
        "3\n1\n2\n3\n4\n0\n6\n7\n5\n8",
        "1 2 3/4 9 6/7 5 8",
        "1 2 3 4 9 6 7 5 8",
        "123 4b6 758",
        "1 2 3\n4 -1 6\n7 5 8",
        "1 2 3\n4 · 6\n7 5 8",
        "1 2 3\n4 -- 6\n7 5 8",
        "[1][2][3]\n[4][ ][6]\n[7][5][8]",
        r#"{"board":[[1,2,3],[4,-1,6],[7,5,8]]}"#,
        "A,B,C\n1,2,3\n4,0,6\n7,5,8",
        "0,1,2\n1,2,3\n4,0,6\n7,5,8",
        ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8",
        ",a,b,c\n0,1,2,3\n1,4,0,6\n2,7,5,8",
        "   0    1  2\n0  1  2.0  3\n1  4  NaN  6\n2  7  5.0  8",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2,3\n\"2\",4,NA,6\n\"3\",7,5,8",
        "     [,1] [,2] [,3]\n[1,]    1    2    3\n[2,]    4    0    6\n[3,]    7    5    8",
        "name,c1,c2,c3\ntop,1,2,3\nmiddle,4,0,6\nbottom,7,5,8",
        "|   | A | B | C |\n|--:|---|---|---|\n| 1 | 1 | 2 | 3 |\n| 2 | 4 |   | 6 |\n| 3 | 7 | 5 | 8 |",
        ",,,,\n,1,2,3,\n,4,0,6,\n,7,5,8,\n,,,,",
        "1 2 3\n\n4 0 6\n\n7 5 8",
        "1 2 3\n4 0 6\n-----\n7 5 8",
        "A*\n1 2 3\n4 0 6\n7 5 8",
        "1 2 3\n4 0 6\n7 5 8\nMy board\n",
        "Start: 1 2 3 4 0 6 7 5 8",
        "3x3\n123\n406\n758",
        "Row 1: 1 2 3\nRow 2: 4 0 6\nRow 3: 7 5 8",
        "> 1 2 3\n> 4 0 6\n> 7 5 8",
        "1. 123406758",
        "| | A | B | C |\n|---|---|---|---|\n| **1** | 1 | 2 | 3 |\n| **2** | 4 | 0 | 6 |\n| **3** | 7 | 5 | 8 |",
        "http://localhost:8015/#1%202%203%2F4%200%206%2F7%205%208",
    ];
    check_boards(&tiles.map(|text| (text, "", TILES)));
    let lights = [
        "3 3\n110\n001\n010",
        "A,B,C\n1,1,0\n0,0,1\n0,1,0",
        "0,1,2\n1,1,0\n0,0,1\n0,1,0",
        ",0,1,2\n0,1,1,0\n1,0,0,1\n2,0,1,0",
        "|   |   |   |\n|---|---|---|\n| x | x |   |\n|   |   | x |\n|   | x |   |",
        "1 1 0\n-----\n0 0 1\n-----\n0 1 0",
        "1,1,0\n\n0,0,1\n0,1,0",
        "110 001 010",
        "3x3\n110\n001\n010",
        "Size: 3x3\n110001010",
        "12/12/2024\n110\n001\n010",
        "1: 110\n2: 001\n3: 010",
        "All off\nbbw\nwwb\nwbw",
        "on on off\noff off on\noff on off",
        "Level,A,B,C\n1,1,1,0\n1,0,0,1\n1,0,1,0",
        "  A B C\n1 # # .\n2 . . #\n3 . # .",
        "##. ..# .#.",
        "[x][x][ ]\n[ ][ ][x]\n[ ][x][ ]",
        "A*\n##.\n..#\n.#.",
        "http://localhost:8015/#110%2F001%2F010",
        "\u{feff}P1\n3 3\n110 001 010\nmade by hand\n",
    ];
    check_boards(&lights.map(|text| (text, "", LIGHTS)));
    check_boards(&[
        ("2 3\n1 2 3\n4 0 5", "", "[[1,2,3],[4,0,5]]"),
        ("3 2\n1 2 3\n4 0 5", "", "[[1,2,3],[4,0,5]]"),
        ("1 2 3 4\n5 6 7 8\n9 A B C\nD E 0 F", "", FIFTEEN),
        ("123406758\n123406758", "", &format!("{TILES} {TILES}")),
        ("1. 123406758\n2. 123406758", "", &format!("{TILES} {TILES}")),
        ("101\n___\n101", "", "[[1,0,1],[_,_,_],[1,0,1]]"),
        ("___\n101\n100", "", "[[_,_,_],[1,0,1],[1,0,0]]"),
        ("##.\n...\n---\n#.#\n...", "", "[[1,1,0],[0,0,0]] [[1,0,1],[0,0,0]]"),
        (",0,1\n0,1,1\n1,0,1", "", "[[1,1],[0,1]]"),
        ("0,1\n1,1\n0,1", "", "[[0,1],[1,1],[0,1]]"),
        ("1 2 3/4 99 6/7 5 8", "blank=99", TILES),
        ("0 1 2\n1 1 0\n0 0 1", "", "!1"),
        ("# from the book\n0 0\n1 0", "", "[[0,0],[1,0]]"),
        ("No comment\n0 0\n1 0", "", "[[0,0],[1,0]]"),
        (",A,B,C\n1,2,2,2\n2,0,0,1\n3,0,2,1", "states=3", "[[2,2,2],[0,0,1],[0,2,1]]"),
        (",,,\n,1,1,\n,1,1,\n,,,", "", "!1"),
        (",,,\n,1,1,\n,1,1,\n,,,", "size=2", "[[1,1],[1,1]]"),
        ("1 2\n3 4\n# 2 more rows\n5 6\n7 0", "", "[[1,2],[3,4],[5,6],[7,0]]"),
        ("# a school file\n3\n1 2 3\n4 9 6\n7 5 8", "", "!4"),
        ("3x3:1,2,3,4,9,6,7,5,8", "", "!1"),
    ]);
}

#[test]
fn rules_empty_rows_and_labels_part_boards() {
    let both = &format!("{LIGHTS} {OTHER}")[..];
    let cases = [
        "1 1 0\n0 0 1\n0 1 0\n-----\n1 1 1\n0 0 0\n0 1 0",
        "110\n001\n010\n===\n111\n000\n010",
        "110\n001\n010\n\n***\n\n111\n000\n010",
        "##.\n..#\n.#.\n---\n###\n...\n.#.",
        "1,1,0\n0,0,1\n0,1,0\n,,\n,,\n1,1,1\n0,0,0\n0,1,0",
        "110\n001\n010\nLevel 2\n111\n000\n010",
        "110\n001\n010\n#2\n111\n000\n010",
        "# Level 1\n110\n001\n010\n# Level 2\n111\n000\n010",
        "110\n001\n010\n// the next\n111\n000\n010",
        "1 1 0\n0 0 1\n0 1 0\n-----\n,,,,\n,1,1,1,\n,0,0,0,\n,0,1,0,\n,,,,",
        "3 3\n110\n001\n010\n3 3\n111\n000\n010",
        "1 1 0\n0 0 1\n0 1 0\n___\n1 1 1\n0 0 0\n0 1 0",
        "3x3\n110\n001\n010\n3x3\n111\n000\n010",
        "[[[1,1,0],[0,0,1],[0,1,0]], [[1,1,1],[0,0,0],[0,1,0]]]",
        r#"["110/001/010", "111/000/010"]"#,
        "Cross\n110\n001\n010\n\nTarget\n111\n000\n010",
    ];
    check_boards(&cases.map(|text| (text, "", both)));
    assert_eq!(entry("1,1,,0,1\n0,1,,1,1", "").puzzle.unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn a_labelled_goal_belongs_to_its_board() {
    let cases = [
        "1 2\n_ 3\n\nGoal state:\n2 _\n1 3",
        "Start\n1 2\n_ 3\nTarget\n2 _\n1 3",
        "Goal\n2 _\n1 3\n\nInitial state\n1 2\n_ 3",
        "Start: 1 2/0 3\nGoal: 2 0/1 3",
        "Goal: 2 0/1 3\n1 2\n0 3",
        "1 2\n0 3\nand the goal is:\n2 0\n1 3",
        "start = [[1,2],[0,3]]\ngoalState = [[2,0],\n [1,3]]",
        "Start   Goal\n1 2     2 0\n0 3     1 3",
    ];
    let expected = puzzle("1 2/0 3", "goal=2~0/1~3");
    check_all(&cases, |text| {
        let read = entries(text, "");
        let is_right = matches!(&read[..], [one] if one.puzzle.as_ref() == Ok(&expected) && !one.remarks.is_empty());
        (!is_right).then(|| format!("{text:?} gave {read:?}"))
    });
    assert_eq!(length(&puzzle("1b2 345 678", "goal=b12~345~678")), Some(1));
    assert_eq!(puzzle("10\n01\nGoal: all on", ""), puzzle("10/01", "goal=on"));
    assert_eq!(puzzle("Goal: turn all lights on\n10\n01", ""), puzzle("10/01", "goal=on"));
    assert_eq!(puzzle("Goal: blank first\n1 0\n2 3", ""), puzzle("1 0/2 3", "goal=blank-first"));
}

#[test]
fn the_levels_of_a_pack_keep_its_settings_and_none_is_dropped() {
    let pack = r#"{"goal":"on","width":2,"height":1,"levels":[
        {"cells":[1,0]}, {"cels":[1,1]}, {"cells":[2,0,0,1],"height":2,"goal":"off","states":3}]}"#;
    let levels: Vec<_> = entries(pack, "board_key=cells").into_iter().map(|it| it.puzzle).collect();
    assert_eq!(levels[0], Ok(puzzle("10", "goal=on")));
    assert_eq!(levels[1].as_ref().unwrap_err().line(), Some(2));
    assert_eq!(levels[2..], [Ok(puzzle("20/01", "states=3"))]);
}

#[test]
fn what_is_assumed_or_unused_is_said() {
    let cases = [
        ("1 2 3/4 9 6/7 5 8", "", "the highest number, 9,"),
        ("2 3\n1 2 3\n4 0 5", "", "the size, 2x3"),
        ("1 2/0 3", "puzzle=slide wrap=true", "wrap is unused"),
        ("1 2/0 3", "goal=on", "goal is unused"),
        ("1 2/0 3", "goal=11/00", "goal is unused"),
        ("1 2/0 3", "blank=b", "blank is unused"),
        ("10/01", "metric=multi", "metric is unused"),
        ("10/01", "lit=X", "lit is unused"),
        ("10", "buttons=1,2 wrap=true", "wrap is unused"),
        (r#"{"board":"10","goal":"off"}"#, "goal=on", "the request has its own"),
        ("101\n___\n101", "", "a row of holes"),
        ("110100000", "", "give size=3x3"),
        ("5x5\n11000\n10000", "", "the title says 5x5, but the board is 2x5"),
        ("states: 3\nwrap: true\n10\n01", "", "'wrap: true' is not read"),
        ("# goal: on\n10\n01", "", "is not read as a setting"),
        ("1 2\n0 3\n# goal: blank-first", "", "is not read as a setting"),
        ("Goal: make a smiling face\n10\n01", "", "is not read as a setting"),
        ("1 1 0    1 1 1\n0 0 1    1 1 1", "", "the gap after column 3"),
        ("0 1 2\n1 1 0\n0 0 1\n2 2 2", "states=3", "give size=3x3"),
    ];
    check_all(&cases, |&(text, flags, expected)| {
        let entry = entry(text, flags);
        (entry.puzzle.is_err() || !remarks(&entry).contains(expected)).then(|| format!("{entry:?}"))
    });
    for plain in ["110/001", "3\n1 2 3\n4 0 6\n7 5 8", r#"{"board":"10","goal":"on"}"#] {
        assert_eq!(remarks(&entry(plain, "")), "");
    }
    let template = flags("puzzle=flip buttons=1,2~2,3~3,1").template_remarks();
    assert_eq!(template[0].remedy().unwrap().values(), ["1x3"]);
    assert!(
        entry("tw10lgzv", "").brings_rules && !entry("Level 3:\n\"10\"\n\"01\"", "").brings_rules
    );
}

#[test]
fn an_error_has_its_kind_and_names_the_key_that_settles_it() {
    use ErrorKind::{Ambiguous, Setting, Shape, State, Tiles, UnknownKey, Unsupported};
    let level = r#"[{"par":1,"cells":[[1,1,0],[1,0,0],[0,0,0]]}]"#;
    let cases = [
        ("2 2\n2 2\n2 0", "states=3", Ambiguous, "give size=2x2 or size=3x2"),
        ("4 4 1/4 4 1/1 1 1", "puzzle=arrows", State, "give first_state=1"),
        (level, "", UnknownKey, "give board_key=cells"),
        ("4 1 2/7 5 3/8 0 6", "goal=1~2~3/*~*~*/*~*~*", Tiles, "write ? for any tile"),
        (r#"{"board":[[1,1,1]],"buttons":[[1,1,0],[1,1,1],[0,1,1]]}"#, "", Setting, "a matrix"),
        ("1 2 3\n4 0 6\n7 5 8\n1 2 3\n4 5 6\n7 8 0", "", Ambiguous, "2 slide boards"),
        ("1 2 -> 1 2\n0 3 -> 3 0", "", Ambiguous, "2 slide boards"),
        ("1\n110\n001\n010", "", Shape, "counts the boards"),
        ("123-406-758", "", Ambiguous, "end each row"),
        ("id,board,moves\n1,123406758,2\n2,123456708,1", "", ErrorKind::Syntax, "'board' alone"),
        (r#"{"name":"Di","solution":"4"}"#, "", UnknownKey, "give ignore_unknown"),
        ("***\n***\n**", "", Shape, "write _ for a hole"),
        ("3\n1 2 3 4\n4 0 6\n7 5 8", "", Shape, "line 2, column 1: row 1 has 4 cells"),
        ("<?xml version=\"1.0\"?>\n<levels>\n<level/>\n</levels>", "", Unsupported, "XML"),
        ("SAVEFILE:41:Simon Tatham's\nVERSION :1:1\nGAME    :4:Flip", "", Unsupported, "game ID"),
        ("P2\n2 1\n255\n0 255", "", Unsupported, "PGM"),
        ("0x00000023\n0x00000044", "", Unsupported, "bit mask"),
        (r#"{"puzzle":"flip","status":"solved"}"#, "", Unsupported, "an answer"),
    ];
    check_all(&cases, |&(text, flags, kind, expected)| {
        let read = entries(text, flags);
        let is_right = matches!(&read[..], [Entry { puzzle: Err(error), .. }] if error.kind() == kind && error.to_string().contains(expected));
        (!is_right).then(|| format!("{text:?} gave {read:?}"))
    });
    assert_eq!(length(&puzzle("4 4 1/4 4 1/1 1 1", "puzzle=arrows first_state=1")), Some(1));
    assert_eq!(length(&puzzle(level, "board_key=cells")), Some(1));
    let pack = r#"{"name":"pack","levels":[{"cells":"10"},{"cells":"01"}]}"#;
    check_boards(&[
        (pack, "board_key=cells", "[[1,0]] [[0,1]]"),
        ("2 2\n2 2\n2 0", "states=3 size=2", "[[2,2],[2,0]]"),
    ]);
}

#[test]
fn tathams_flip_is_as_the_game_shows_it() {
    let id = "3x3:d074191345d1644c17058,668";
    assert_eq!(puzzle(id, ""), puzzle("100/110/010", "goal=on"));
    assert_eq!(notation::write(&puzzle(id, ""), Notation::Tatham).unwrap(), id);
}

#[test]
fn settings_chain_and_a_bad_one_is_reported_at_the_end() {
    let request = Request::new().with_board("012120").with_size(Size::new(2, 3)).with_states(3);
    let chained = request.clone().with_rule(flip::Rule::Moore).with_wrap(true).puzzle();
    assert_eq!(chained, Ok(puzzle("012/120", "states=3 rule=moore wrap=true")));
    assert_eq!(
        request.with_goal("of").with_goal("on").puzzle().unwrap_err().kind(),
        ErrorKind::Setting
    );
    assert_eq!("110/001".parse::<Puzzle>().unwrap().to_string(), "110/001");
    assert_eq!("1 0/".parse::<tilewise::slide::Puzzle>().unwrap().tiles(), [1, 0]);
    assert!("10\n\n01".parse::<Puzzle>().is_err() && "1 2/3 0".parse::<flip::Puzzle>().is_err());
}
