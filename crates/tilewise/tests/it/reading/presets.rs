//! The built-in presets, and a user's own.

use tilewise::presets::{self, Preset};
use tilewise::{Puzzle, Request};

use super::{check_all, entry, flags, length, puzzle, shown};

#[test]
fn presets_have_their_known_lengths() {
    let cases = [
        ("lights-out", "11111/11111/11111/11111/11111", Some(15)),
        ("lights-out", "10000/00000/00000/00000/00000", None),
        ("lights-out-mini", "0000/0010/0000/0000", Some(5)),
        ("lights-out-2000", "1111111111111111111111111", Some(18)),
        ("flip-game", "bwwb/bbwb/bwwb/bwww", Some(4)),
        ("refrigerator", "0000/0100/0000/0000", Some(7)),
        ("merlin", "000/000/000", Some(8)),
        ("ring", "000/0_0/000", Some(8)),
        ("ring", "000/000/000", Some(8)),
        ("ddo-monastery", "00000/00000/00000/00000", Some(10)),
        ("runescape-lockbox", "00111/01211/12221/11211/11111", Some(3)),
        ("cubes", "2113", Some(3)),
        ("arrows", "023/231/310", Some(13)),
        ("arrows", "↑↓←/↓←→/←→↑", Some(13)),
        ("eight", "123456708", Some(1)),
        ("fifteen", "1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", Some(1)),
    ];
    check_all(&cases, |&(name, board, expected)| {
        let found = length(&puzzle(board, &format!("puzzle={name}")));
        (found != expected).then(|| format!("{name} {board} took {found:?}, not {expected:?}"))
    });
}

#[test]
fn a_board_must_fit_its_preset_unless_a_size_is_given() {
    let cause = |board, flags| entry(board, flags).puzzle.unwrap_err().to_string();
    assert!(cause("110/001", "puzzle=lights-out").contains("lights-out is 5x5: give size=2x3"));
    assert!(cause("21", "puzzle=cubes").contains("1x3"));
    assert!(cause("111/111/111", "puzzle=ring").contains("hole at row 2, column 2"));
    assert_eq!(Ok(puzzle("110/001", "puzzle=lights-out size=2x3")), "110/001".parse::<Puzzle>());
}

#[test]
fn a_light_box_is_solved_only_with_all_its_buttons() {
    let (board, preset) = ("01111/11111/11111/11111/11110", "puzzle=runescape-light-box");
    let error = |buttons: &str| entry(board, &format!("{preset} {buttons}")).puzzle.unwrap_err();
    assert!(error("").cause().contains("wired anew"));
    assert_eq!(error("").remedy().unwrap().key(), "buttons");
    assert!(error("buttons=1~2~3").cause().contains("8 buttons, not 3"));
    assert!(tilewise::analyze(&flags(preset)).is_err());
    let wired = puzzle(board, &format!("{preset} buttons=1,2~3~2,25~4~5~6~7~8"));
    assert_eq!(length(&wired), Some(2));
}

#[test]
fn a_preset_is_known_by_its_rules() {
    let name = |puzzle: &Puzzle| presets::of(puzzle).map(Preset::name);
    for preset in presets::all() {
        let template = flags(&format!("puzzle={}", preset.name())).template().unwrap();
        assert_eq!(name(&template), Some(preset.name()));
    }
    assert_eq!(name(&puzzle("21130", "puzzle=cubes buttons=1,2~3")), Some("cubes"));
    assert_eq!(name(&puzzle("000/000/000", "goal=on")), None);
    assert_eq!(name(&flags("puzzle=flip goal=on buttons=1~2").template().unwrap()), None);
}

#[test]
fn each_preset_saved_as_a_file_is_the_same_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my puzzle.JSON");
    assert_eq!(presets::all().len(), 18);
    for preset in presets::all() {
        std::fs::write(&path, format!("\u{feff}{}\r\n", serde_json::to_string(preset).unwrap()))
            .unwrap();
        let mut own = Request::default();
        own.set("puzzle", path.to_str().unwrap()).unwrap();
        let built_in = flags(&format!("puzzle={}", preset.name()));
        assert_eq!(own.template().unwrap(), built_in.template().unwrap());
        assert_eq!(format!("{:?}", own.preset().unwrap()), format!("{preset:?}"));
    }
}

#[test]
fn a_users_file_can_be_named_by_the_flag_and_never_in_a_request() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/reading/fixtures/lamps.json");
    for path in [path, "missing.json"] {
        let json = serde_json::json!({ "puzzle": path, "board": "○●○○" }).to_string();
        assert!(entry(&json, "").puzzle.unwrap_err().cause().contains("cannot name a file"));
        assert!(serde_json::from_str::<Request>(&json).is_err());
    }
    let mut flags = Request::default();
    flags.set("puzzle", path).unwrap();
    let mut lit = flags.clone();
    lit.set("board", "●●●●").unwrap();
    lit.set("lit", "X").unwrap();
    assert_eq!(shown(&lit.entry()), "[[0,0,0,0]]");
    flags.set("board", "○●○○").unwrap();
    let entry = flags.entry();
    assert_eq!(entry.marks, Some(vec!['○', '●']));
    assert_eq!(length(&entry.puzzle.unwrap()), Some(3));
    assert_eq!(Preset::open(path.as_ref()).unwrap().name(), "lamps");
}

#[test]
fn a_wrong_file_says_why() {
    let cases = [
        (r#"{"size":"3x3"}"#, "'puzzle' must be"),
        (r#"{"puzzle":"other.json"}"#, "'puzzle' must be"),
        (r#"{"puzzle":"flip","colour":1}"#, "unknown key 'colour'"),
        (r#"{"puzzle":"flip","size":"2x2","holes":[4]}"#, "hole 4"),
        (r#"{"puzzle":"flip","marks":"abc"}"#, "one character for each state"),
        (r#"{"puzzle":"flip","marks":"a\u001b"}"#, "one character for each state"),
        (r#"{"puzzle":"slide","states":3}"#, "only a flip puzzle"),
        (
            "// mine\n{\"puzzle\": \"flip\",\n\"buttons\": [[null]]}",
            "line 3: in 'buttons', expected",
        ),
        (r#"{"puzzle":"flip","size":["3x3","big"]}"#, "line 1: in 'size', 'big' is not a size"),
        ("\n", "the puzzle file is empty"),
        ("{\n\"puzzle\" \"flip\"}", "line 2, column 10"),
    ];
    check_all(&cases, |&(json, cause)| {
        let found = json.parse::<Preset>().unwrap_err().to_string();
        (!found.contains(cause)).then(|| format!("{json} gave {found}"))
    });
    assert!(
        Request::default()
            .set("puzzle", "missing.json")
            .unwrap_err()
            .cause()
            .contains("missing.json")
    );
}
