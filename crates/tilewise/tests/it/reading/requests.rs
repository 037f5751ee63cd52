//! Keys, flags and their precedence.

use tilewise::notation::{self, Moves, Notation, Reader};
use tilewise::{Family, MovesAs, Puzzle, Request, Size};

use super::{check_all, entries, entry, flags, puzzle};

fn json(puzzle: &Puzzle) -> String {
    notation::write(puzzle, Notation::Json).unwrap()
}

#[test]
fn a_key_beats_a_flag_that_a_preset_and_that_the_notation() {
    let board = "bwww/wwww/wwww/wwww";
    let cases = [
        (board.to_owned(), "", r#""goal":"uniform""#),
        ("+---/----/----/----".to_owned(), "rule=knight", r#""rule":"knight""#),
        ("bww/w_w/www".to_owned(), "puzzle=ring", r#""goal":"on""#),
        ("bww/w_w/www".to_owned(), "puzzle=ring goal=off", r#""goal":"off""#),
        (format!(r#"{{"board":"{board}","goal":"on"}}"#), "goal=off", r#""goal":"on""#),
        (format!(r#"{{"board":"{board}","wrap":false}}"#), "wrap=true", r#""wrap":false"#),
        (format!(r#"{{"board":"{board}","wrap":null}}"#), "wrap=true", r#""wrap":true"#),
        (
            format!(r#"{{"board":"{board}","puzzle":"refrigerator"}}"#),
            "rule=moore",
            r#""rule":"moore""#,
        ),
        (r#"{"board":"10","rule":"moore"}"#.to_owned(), "buttons=1,2~2", r#""rule":"moore""#),
        (
            r#"{"board":"10","buttons":[[1]]}"#.to_owned(),
            "rule=moore wrap=true",
            r#""buttons":[[1]]"#,
        ),
        ("10".to_owned(), "buttons=1,~2~2", r#""buttons":[[0,1],[1]]"#),
        ("0123".to_owned(), "puzzle=cubes buttons=1,2~3~4", r#""buttons":[[0,1],[2],[3]]"#),
        (r#"{"board":[4,1,2,5,0,3],"size":[3,2]}"#.to_owned(), "size=2x3", "[[4,1],[2,5],[0,3]]"),
        (r#"{"board":"1 2/3 0"}"#.to_owned(), "size=2x3", "[[1,2],[3,0]]"),
        (r#"{"board":"1 2/3 0","puzzle":"slide"}"#.to_owned(), "puzzle=lights-out", "slide"),
        (r#"{"board":"1 2/3 0","states":4}"#.to_owned(), "", "flip"),
        (r#"{"board":"1 2/3 0","goal":"3 0 1 2"}"#.to_owned(), "", r#""goal":[[3,0],[1,2]]"#),
        (r#"{"board":"XO/O_","lit":"O","goal":"OO/XX"}"#.to_owned(), "", r#""goal":["11","0_"]"#),
        (r#"{"board":[[1.0,"2"],[3,null]]}"#.to_owned(), "", "[[1,2],[3,0]]"),
        (r#"{"board":"3x2:4,1,2,5,0,3"}"#.to_owned(), "", "[[4,1,2],[5,0,3]]"),
    ];
    check_all(&cases, |(input, flags, expected)| {
        let found = json(&puzzle(input, flags));
        (!found.contains(expected)).then(|| format!("{input} {flags} gave {found}"))
    });
}

#[test]
fn in_a_mixed_batch_a_flag_leaves_the_other_family_alone() {
    let batch = |flags| -> Vec<_> {
        entries("10/00\n1 2/0 3", flags).into_iter().map(|entry| entry.puzzle.unwrap()).collect()
    };
    let plain = batch("");
    for flags in ["goal=on", "goal=11/01", "rule=moore", "wrap=true", "states=3", "buttons=1"] {
        assert_eq!((batch(flags)[0] == plain[0], &batch(flags)[1]), (false, &plain[1]), "{flags}");
    }
    for flags in ["goal=snail", "goal=0~1/2~3", "metric=multi"] {
        assert_eq!((&batch(flags)[0], batch(flags)[1] == plain[1]), (&plain[0], false), "{flags}");
    }
}

#[test]
fn unknown_keys_are_skipped_only_when_asked() {
    let line = br#"{"expect":{"moves":[1]},"board":"10"}"#;
    let read =
        |ignore| Reader::new(&line[..], Request::default(), ignore).next().unwrap().parse().puzzle;
    assert_eq!(read(true), "10".parse());
    assert_eq!(read(false).unwrap_err().remedy().unwrap().key(), "ignore_unknown");
}

#[test]
fn the_id_is_echoed_on_one_line_even_from_a_bad_request() {
    let id = |json: &str| entry(json, "").id.map(|id| id.to_string());
    assert_eq!(
        id("{\n\"id\": [1.50,\n {\"a b\": null}],\n\"board\": \"1\"}").unwrap(),
        r#"[1.50,{"a b":null}]"#
    );
    assert_eq!(id(r#"{"id":null,"board":"1"}"#).unwrap(), "null");
    assert_eq!(id("{\"id\":\"é\u{9b}\",\"board\":\"1\"}").unwrap(), r#""é\u009b""#);
    let bad = entry(r#"{"states":1,"puzzle":"flip","id":123456789012345678901234567890}"#, "");
    assert_eq!(bad.id.unwrap().get(), "123456789012345678901234567890");
    assert_eq!(bad.family, Some(Family::Flip));
}

#[test]
fn solutions_keep_their_form() {
    let solution = |value: &str| {
        entry(format!(r#"{{"board":"1","solution":{value}}}"#), "solution=U").solution
    };
    assert_eq!(solution("null"), Some(Moves::Text("U".into())));
    assert_eq!(solution(r#""L2U""#), Some(Moves::Text("L2U".into())));
    assert_eq!(solution("[5,8]"), Some(Moves::Numbers(vec![5, 8])));
    assert_eq!(solution("[[0,1],[1]]"), Some(Moves::Rows(vec![vec![0, 1], vec![1]])));
    assert_eq!(entry("1", "moves_as=blank").moves_as, Some(MovesAs::Blank));
}

#[test]
fn a_request_writes_the_keys_that_it_read() {
    let json = r#"{"id":[1],"puzzle":"cubes","board":[[0,"_",2]],"size":[1,3],"goal":["000"],"buttons":[[0]],"wrap":false,"states":4,"metric":"multi","lit":"x","from":"grid","solution":[1],"moves_as":"tiles"}"#;
    assert_eq!(
        serde_json::to_string(&serde_json::from_str::<Request>(json).unwrap()).unwrap(),
        json
    );
}

#[test]
fn a_template_needs_no_board() {
    let template = |pairs| flags(pairs).template().map(|puzzle| json(&puzzle));
    assert!(template("puzzle=ring").unwrap().contains(r#"["000","0_0","000"],"goal":"on""#));
    assert!(template("puzzle=slide size=2x2 goal=snail").unwrap().contains("[[1,2],[0,3]]"));
    assert!(template("puzzle=slide goal=2~1~0/3~4~5").unwrap().contains("[[2,1,0],[3,4,5]]"));
    assert_eq!(flags("puzzle=lights-out size=7").template().unwrap().size(), Size::new(7, 7));
    assert!(template("puzzle=slide size=100000").unwrap_err().cause().contains("limit"));
    assert!(template("puzzle=slide rule=moore").is_err() && template("").is_err());
}

#[test]
fn settings_are_analysed_in_either_family() {
    let analysis = |settings| tilewise::analyze(&flags(settings)).unwrap();
    assert_eq!(analysis("puzzle=flip size=30").flip().unwrap().nullity(), Some(20));
    assert_eq!(analysis("puzzle=eight").slide().unwrap().boards(), Some("181440"));
    let holed = serde_json::to_value(analysis("board=0_/00 rule=moore")).unwrap();
    assert_eq!((&holed["cells"], &holed["nullity"]), (&3.into(), &2.into()));
    assert!(analysis("puzzle=slide size=2 wrap=false").to_string().contains("Solvable boards: 12"));
}
