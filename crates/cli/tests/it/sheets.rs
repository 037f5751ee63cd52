//! `sheet`, and the quiet patterns of `analyze`.

use crate::sandbox::{pipe, run};

/// What an image says, from element to element.
fn texts(svg: &str) -> Vec<String> {
    let ends = svg.split("</text>").filter_map(|part| part.rsplit_once('>'));
    ends.map(|(_, text)| text.replace('\u{a0}', " ")).collect()
}

#[test]
fn a_sheet_has_each_name_and_par_and_only_the_answers_have_the_moves() {
    let boards = "{\"id\":\"<a>\",\"board\":\"1 2 3/0 4 5/7 8 6\"}\n{\"board\":\"100/011/010\"}\n";
    let sheet = pipe("sheet --title 'Q & A'", boards).exits(0).says("Q &amp; A");
    let answers = pipe("sheet --answers", boards).exits(0).says("4← 5← 6↑");
    for svg in [&sheet.out, &answers.out] {
        let texts = texts(svg);
        assert!(texts.contains(&"&lt;a&gt; · par 3".into()) && texts.contains(&"2 · par 2".into()));
    }
    let rings = |svg: &str| svg.matches("<circle").count() / 2;
    assert_eq!((rings(&sheet.out), rings(&answers.out), sheet.out.contains('←')), (0, 2, false));
    let id = texts(&sheet.out).into_iter().find(|text| text.starts_with("tw1")).unwrap();
    run(&format!("check --board {id} --solution LLU")).exits(0);
    pipe("sheet --answers --moves-as blank", boards).says("r r d");
}

#[test]
fn each_level_of_a_pack_has_its_number_and_its_par_once() {
    for (format, word) in [("text", "Level "), ("json", "")] {
        let pack = run(&format!("new eight --length 2..20 --format {format}")).out;
        let mut headings = texts(&pipe("sheet", &pack).exits(0).out);
        headings.retain(|text| text.contains(" par "));
        let expected = (1..20).map(|id| format!("{word}{id} · par {}", id + 1));
        assert_eq!(headings, Vec::from_iter(expected));
    }
}

#[test]
fn many_boards_run_over_pages() {
    let pack = run("new lights-out --count 45 --seed 1").out;
    let sheet = pipe("sheet", &pack).exits(0).says("Page 3 of 3").says("size: 210mm 297mm");
    assert_eq!(texts(&sheet.out).iter().filter(|text| text.contains("· par")).count(), 45);
    pipe("sheet --paper letter --columns 8", &pack).exits(0).says("size: 215.9mm 279.4mm");
}

#[test]
fn a_sheet_claims_no_par_that_is_not_proved_and_lacks_no_board() {
    pipe("sheet --time-limit 0", crate::sandbox::HARD).exits(0).says("≤");
    pipe("sheet", "2 1/3 0").exits(1).says("unsolvable").complains("1 is unsolvable");
    assert_eq!(pipe("sheet", "1 2/0 3\n\n1 2/0 2").exits(2).complains("line 3").out, "");
}

#[test]
fn the_quiet_patterns_that_are_drawn_change_nothing() {
    let svg = run("analyze flip --size 19 --format svg").exits(0).says("Pattern 16").out;
    let paths = Vec::from_iter(svg.split(" d=\"").skip(1));
    assert_eq!(paths.len(), 16);
    for path in paths {
        let mut changes = [[0; 21]; 21];
        for run in path.split('"').next().unwrap().split('M').skip(1) {
            let mut numbers = run.split([' ', 'h', 'v']).map(|it| it.parse::<usize>().unwrap());
            let [first, row, length] = [0; 3].map(|_| numbers.next().unwrap());
            for column in first..first + length {
                for (down, across) in [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)] {
                    changes[row + down][column + across] += 1;
                }
            }
        }
        let cells = || changes[1..20].iter().flat_map(|row| &row[1..20]);
        assert!(cells().all(|times| times % 2 == 0) && cells().any(|&times| times > 0));
    }
    run("analyze flip --size 4 --format svg").exits(0).says("Pattern 4");
    run("analyze flip --size 3 --format svg").exits(0).says("There are none");
    run("analyze eight --format svg").exits(2).complains("only a flip puzzle");
    run("analyze flip --size 1..3 --format svg").exits(2).complains("one size");
}
