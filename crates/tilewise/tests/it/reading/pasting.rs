//! Text that is pasted over a puzzle which was chosen before.

use tilewise::notation::read_pasted;
use tilewise::{Puzzle, presets};

use super::{flags, puzzle};

fn paste(text: &str, chosen: &str, answers: &str) -> (tilewise::Result<Puzzle>, String) {
    let entry = read_pasted(text, &flags(chosen).template().unwrap(), &flags(answers));
    (entry.puzzle, entry.remarks.iter().map(|remark| remark.text()).collect())
}

#[test]
fn bare_rows_keep_the_preset_however_they_are_written() {
    let cases = [
        ("lights-out-mini", "\"0000\"\n\"0010\"\n\"0000\"\n\"0000\""),
        ("lights-out-mini", "Level 3:\n0000\n0010\n0000\n0000"),
        ("lights-out-mini", "((0,0,0,0),(0,0,1,0),(0,0,0,0),(0,0,0,0))"),
        ("lights-out-mini", r#"{"board": ["0000", "0010", "0000", "0000"]}"#),
        ("arrows", "0123/0123/0123/0123"),
        ("cubes", "21130"),
        ("cubes", "1 2 3 0"),
        ("ddo-monastery", "0_000/00000/00100/00000"),
        ("merlin", "101/010/000"),
    ];
    for (name, text) in cases {
        let (board, remarks) = paste(text, &format!("puzzle={name}"), "");
        assert_eq!(presets::of(&board.unwrap()).map(|it| it.name()), Some(name), "{text}");
        assert_eq!(remarks, "", "{text}");
    }
}

#[test]
fn a_change_of_size_or_rules_gets_a_remark() {
    let cases = [
        ("puzzle=lights-out-mini", "110/001/010", "wrap=true", "3x3, not 4x4"),
        ("puzzle=lights-out-2000", "120/001/010", "states=3", "3x3, not 5x5"),
        ("puzzle=merlin", "10/01", "", "wiring or goal is dropped"),
        ("puzzle=lights-out-mini", "tw1SwAABGAtn", "", "brings its own"),
        ("puzzle=lights-out", "bwwbb/bbwbb/bwwbb/bwwwb/bbbbb", "", "implies others"),
    ];
    for (chosen, text, rules, remark) in cases {
        let (board, remarks) = paste(text, chosen, "");
        assert_eq!(board.unwrap(), puzzle(text, rules), "{text}");
        assert!(remarks.contains(remark), "{text}: {remarks}");
    }
}

#[test]
fn the_other_family_is_read_alone_and_a_slip_stays_an_error() {
    let tiles = "1 2 3/4 0 6/7 5 8";
    assert_eq!(paste(tiles, "puzzle=arrows", "").0, tiles.parse());
    assert_eq!(paste("110/001", "puzzle=fifteen", "").0, "110/001".parse());
    let cause = |text, chosen| paste(text, chosen, "").0.unwrap_err().to_string();
    assert!(cause("1 2 3/4 4 6/7 5 0", "puzzle=lights-out").contains("4 appears twice"));
    assert!(cause("111/111/111", "puzzle=ring").contains("hole at row 2"));
    assert!(cause("013/000/000", "puzzle=lights-out-2000").contains("3 is too high"));
}

#[test]
fn a_question_is_asked_and_its_answer_keeps_the_rules() {
    let cases = [
        ("puzzle=lights-out-mini", "XOOO/OOOO/OOOO/OOOO", "lit=X"),
        ("puzzle=arrows", "4 4 1/4 4 1/1 1 1", "first_state=1"),
    ];
    for (chosen, text, answer) in cases {
        let question = paste(text, chosen, "").0.unwrap_err();
        assert!(answer.starts_with(question.remedy().unwrap().key()), "{question}");
        assert_eq!(paste(text, chosen, answer).0, Ok(puzzle(text, &format!("{chosen} {answer}"))));
    }
}

#[test]
fn a_half_learned_light_box_keeps_its_buttons() {
    let (board, _) = paste("11111/10111/11111/11111/11110", "puzzle=runescape-light-box", "");
    let Ok(Puzzle::Flip(board)) = board else { panic!("{board:?}") };
    assert_eq!((board.unknown_buttons().len(), board.board().get(1, 1)), (8, 0));
}
