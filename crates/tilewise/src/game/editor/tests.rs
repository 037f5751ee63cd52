use super::Editor;
use crate::base::{ErrorKind, Size};
use crate::puzzle::Puzzle;

const MERLIN: &str = r#"{"puzzle":"merlin","board":"110/011/101"}"#;

fn editor(text: &str) -> Editor {
    Editor::new(text.parse().unwrap()).unwrap()
}

#[track_caller]
fn assert_is(editor: &Editor, text: &str) {
    assert_eq!(editor.puzzle(), &text.parse::<Puzzle>().unwrap());
}

fn unknown(editor: &Editor) -> Vec<usize> {
    editor.flip().unwrap().unknown_buttons()
}

#[test]
fn holes_give_back_their_lights_goals_and_wires_in_any_order() {
    for order in [[0, 1, 0, 1], [0, 1, 1, 0]] {
        let mut merlin = editor(MERLIN);
        for column in order {
            merlin.toggle_hole(0, column).unwrap();
            assert!(merlin.flip().unwrap().has_seated_buttons() && unknown(&merlin).is_empty());
        }
        assert_is(&merlin, MERLIN);
    }
}

#[test]
fn wires_and_a_drawn_goal_keep_their_places_in_a_new_size() {
    let mut wired = editor(r#"{"board":"10/01","goal":"01/11","buttons":[[0,3],[1,2]]}"#);
    wired.resize(Size::new(2, 3)).unwrap();
    assert_is(&wired, r#"{"board":"100/010","goal":"010/110","buttons":[[0,4],[1,3]]}"#);

    let mut cubes = editor(r#"{"board":"213","states":4,"buttons":[[0,1],[1],[0,2]]}"#);
    cubes.resize(Size::new(1, 4)).unwrap();
    assert_eq!(unknown(&cubes), [3]);
    cubes.resize(Size::new(1, 2)).unwrap();
    assert_is(&cubes, r#"{"board":"21","states":4,"buttons":[[0,1],[1]]}"#);
}

#[test]
fn fewer_states_darken_only_the_lights_above_the_last() {
    let mut lights = editor(r#"{"board":"0123","states":4,"goal":"3210"}"#);
    assert!(lights.set_states(1).unwrap_err().cause().contains("from 2 to 256"));
    lights.set_states(3).unwrap();
    assert_is(&lights, r#"{"board":"0120","states":3,"goal":"0210"}"#);
}

#[test]
fn a_drawn_goal_takes_its_name_if_it_has_one() {
    let cases = [
        ("10/00", "11/11", "on"),
        ("10/00", "01/00", "01/00"),
        ("1 2/0 3", "0 1/2 3", "blank-first"),
        ("1 2/0 3", "2 1/3 0", "2 1/3 0"),
    ];
    for (board, drawn, goal) in cases {
        let mut editor = editor(board);
        editor.set_goal(&drawn.parse().unwrap()).unwrap();
        assert_is(&editor, &format!(r#"{{"board":"{board}","goal":"{goal}"}}"#));
    }
}

#[test]
fn a_button_is_learned_from_the_board_after_one_press() {
    let mut cubes = editor(r#"{"board":"2313","states":4}"#);
    let refusal = |cubes: &mut Editor, button, after: &[u8]| {
        cubes.learn(button, after, true).unwrap_err().kind()
    };
    assert_eq!(refusal(&mut cubes, 1, &[2, 3, 1, 3]), ErrorKind::Missing);
    assert_eq!(refusal(&mut cubes, 1, &[2, 1, 1, 3]), ErrorKind::State);
    assert_eq!(refusal(&mut cubes, 1, &[2, 0, 1]), ErrorKind::Shape);
    assert_eq!(refusal(&mut cubes, 4, &[2, 0, 1, 3]), ErrorKind::IllegalMove);
    assert!(unknown(&cubes).is_empty());

    cubes.learn(1, &[2, 0, 1, 0], true).unwrap();
    assert_eq!(unknown(&cubes), [0, 2, 3]);
    cubes.learn(0, &[3, 0, 2, 0], false).unwrap();
    assert_is(&cubes, r#"{"board":"2010","states":4,"buttons":[[0,2],[1,3],[],[]]}"#);
}
