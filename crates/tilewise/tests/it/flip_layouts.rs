//! Lights on hexagons, cubes and graphs, held to geometry and to brute force.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};
use tilewise::game::Editor;
use tilewise::generate::Level;
use tilewise::notation::{self, Moves, Notation};
use tilewise::{Answer, Effort, Puzzle, Request, Size, Solver, check, draw, flip, presets};

type Cell = (usize, usize);

fn lights(request: Value) -> flip::Puzzle {
    request.to_string().parse().unwrap_or_else(|error| panic!("{request}: {error}"))
}

fn cells(puzzle: &flip::Puzzle) -> Vec<Cell> {
    let Size { rows, columns } = puzzle.size();
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    places.filter(|&(row, column)| !puzzle.is_hole(row, column)).collect()
}

fn assert_neighbours(puzzle: &flip::Puzzle, touch: impl Fn(Cell, Cell) -> bool) {
    for cell in cells(puzzle) {
        let near = Vec::from_iter(
            cells(puzzle).into_iter().filter(|&other| other == cell || touch(cell, other)),
        );
        assert_eq!(puzzle.reach(cell.0, cell.1), near, "{cell:?}");
    }
}

#[test]
fn hexagons_touch_where_their_centres_are_one_apart() {
    for lengths in [&[4, 5, 6, 7, 6, 5, 4][..], &[1, 2, 3, 4], &[3, 2, 3, 2, 1]] {
        let rows = Vec::from_iter(lengths.iter().map(|&length| "0".repeat(length)));
        let centre = |(row, column): Cell| {
            (column as f64 - lengths[row] as f64 / 2.0, row as f64 * 0.75_f64.sqrt())
        };
        assert_neighbours(&lights(json!({"board": rows, "layout": "hex"})), |a, b| {
            (centre(a).0 - centre(b).0).hypot(centre(a).1 - centre(b).1) < 1.01
        });
    }
}

#[test]
fn cells_of_a_cube_touch_where_they_share_two_corners() {
    for side in 1..=4 {
        let request = Request::new().with_puzzle("flip").with_layout(flip::Layout::Cube);
        let Ok(Puzzle::Flip(cube)) = request.with_size(Size::new(side, side)).template() else {
            panic!()
        };
        // The net is folded by rolling: each face is the front one, turned.
        let corners = |(row, column): Cell| {
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| {
                let mut point = [column % side + right, row % side + down, 0];
                for _ in 0..(column / side + 3) % 4 {
                    point = [side - point[2], point[1], point[0]];
                }
                for _ in 0..(row / side + 3) % 4 {
                    point = [point[0], side - point[2], point[1]];
                }
                point
            })
        };
        assert_eq!(cells(&cube).len(), 6 * side * side);
        assert_neighbours(&cube, |a, b| {
            corners(a).iter().filter(|it| corners(b).contains(it)).count() == 2
        });
    }
}

/// Small boards of every layout, rule and goal.
fn samples(count: usize) -> Vec<flip::Puzzle> {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[15; 32]);
    let mut below = move |end: usize| random.next_u32() as usize % end;
    let sample = |_| {
        let (states, kind) = ([2, 2, 3, 4][below(4)], below(5));
        let square = [1 + below(3); 2];
        let lengths: &[usize] = [&[2, 3, 2][..], &[1, 2, 3], &[1, 4, 1], &[7], &square][kind];
        let mut digits = |length| String::from_iter((0..length).map(|_| below(states).to_string()));
        let [mut board, goal] =
            [(); 2].map(|()| Vec::from_iter(lengths.iter().map(|&length| digits(length))));
        let mut request = json!({"states": states, "rule": (["cross", "neighbours"][below(2)])});
        request["goal"] = [json!("off"), json!("uniform"), json!(goal)][below(3)].clone();
        match kind {
            0 | 1 => request["layout"] = json!("hex"),
            2 => request["layout"] = json!("cube"),
            3 => request["edges"] = (0..below(12)).map(|_| json!([below(7), below(7)])).collect(),
            _ => request["wrap"] = json!(below(2) == 0),
        }
        if below(3) == 0 {
            board[0].replace_range(..1, "_");
        }
        request["board"] = json!(board);
        lights(request)
    };
    (0..count).map(sample).collect()
}

fn fewest(puzzle: &flip::Puzzle, cells: &[Cell]) -> Option<u64> {
    let [(row, column), rest @ ..] = cells else { return puzzle.is_solved().then_some(0) };
    let mut board = puzzle.clone();
    let pressed = |times: u16| {
        let length = fewest(&board, rest).map(|length| length + u64::from(times));
        board.press(*row, *column).unwrap();
        length
    };
    (0..puzzle.states()).filter_map(pressed).min()
}

#[test]
fn lengths_and_proofs_agree_with_brute_force() {
    let solver = Solver::new();
    for board in samples(300) {
        let puzzle = Puzzle::from(board.clone());
        let report = solver.solve(&puzzle, &Effort::default().with_optimal(true));
        let answer = json!(Answer::new(&puzzle, &report));
        assert_eq!(answer["lower_bound"].as_u64(), fewest(&board, &cells(&board)), "{puzzle}");
        let grid =
            answer.get("presses").unwrap_or_else(|| &answer["proofs"][0]).as_array().unwrap();
        let lengths = grid.iter().map(|row| row.as_array().unwrap().len());
        assert!(lengths.eq((0..board.size().rows).map(|row| board.row_length(row))), "{answer}");
    }
}

#[test]
fn all_that_is_printed_reads_back() {
    let (solver, effort) = (Solver::new(), Effort::default());
    for puzzle in samples(300).into_iter().map(Puzzle::from) {
        let json = notation::write(&puzzle, Notation::Json).unwrap();
        for text in
            [notation::id(&puzzle), json, puzzle.to_string(), draw::Text::default().puzzle(&puzzle)]
        {
            assert_eq!(
                text.parse::<Puzzle>().map(|it| notation::id(&it)),
                Ok(notation::id(&puzzle)),
                "{text}"
            );
        }
        let report = solver.solve(&puzzle, &effort);
        let Some(best) = report.outcome.solution() else { continue };
        let written = [
            json!(Answer::new(&puzzle, &report)).to_string(),
            draw::Text::default().outcome(&puzzle, &report.outcome),
            draw::Svg::new(&puzzle).unwrap().outcome(&report.outcome),
        ];
        for text in written {
            let grade = check::check(&solver, &puzzle, &Moves::Text(text.clone()), None, &effort);
            let grade = grade.map(|grade| (grade.status(), grade.length()));
            assert_eq!(grade, Ok((check::Status::Solved, best.length())), "{text}");
        }
    }
}

#[test]
fn uneven_rows_are_read_as_people_type_them() {
    let read = |text: &str, layout| Request::new().with_layout(layout).with_board(text).puzzle();
    let hexagon =
        Puzzle::from(lights(json!({"board": [[1, 1], [0, 1, 1], [0, 1]], "layout": "hex"})));
    for text in [
        "11/011/01",
        " 1 1\n0 1 1\n 0 1\n",
        "1,1,\n0,1,1\n0,1,",
        "[[1,1],[0,1,1],[0,1]]",
        "##\n.##\n.#",
    ] {
        assert_eq!(read(text, flip::Layout::Hex).as_ref(), Ok(&hexagon), "{text}");
    }
    let flat = Request::new().with_layout(flip::Layout::Hex).with_size(Size::new(3, 3));
    assert_eq!(flat.with_board("1101101").puzzle().as_ref(), Ok(&hexagon));
    let cube = read("_1__/1001/_0__", flip::Layout::Cube).unwrap();
    for text in [" 1\n1001\n 0\n", "0100/1001/0000", ",1,,\n1,0,0,1\n,0,,"] {
        assert_eq!(read(text, flip::Layout::Cube).as_ref(), Ok(&cube), "{text}");
    }
    let faults = [
        ("11/011/01", flip::Layout::Square, "layout=hex"),
        ("11/011/011", flip::Layout::Hex, "rows 2 and 3 have 3 and 3 cells"),
        ("1100/1001/0000", flip::Layout::Cube, "hole at row 1, column 1"),
        ("110/011", flip::Layout::Cube, "3 faces high"),
    ];
    for (text, layout, words) in faults {
        let error = read(text, layout).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_graph_is_the_same_in_each_of_its_forms() {
    let read = |text: &str| {
        let mut request = Request::new();
        request.set_graph(text).and_then(|()| request.puzzle())
    };
    // The example in the definition of graph6.
    let graph = lights(json!({"board": "11111", "edges": [[0, 2], [0, 4], [1, 3], [3, 4]]}));
    let forms = [
        "DQc\n",
        ">>graph6<<DQc",
        "0 2\n0 4\n1 3\n3 4\n",
        "# A comment\n1 3\n1 5\n2 4\n4 5\n",
        "5 4\n1 3\n1 5\n2 4\n4 5\n",
        "source,target\r\na,c\r\na,e\r\nb,d\r\nd,e\r\n",
        "0 2 {}\n0 4 {}\n1 3 {'weight': 2}\n3 4 {}\n",
        "[[0, 2], [0, 4], [1, 3], [3, 4]]",
        "0 0 1 0 1\n0 0 0 1 0\n1 0 0 0 0\n0 1 0 0 1\n1 0 0 1 0\n",
        "My graph,,,,\n0,0,1,0,1\n0,0,0,1,0\n1,0,0,0,0\n0,1,0,0,1\n1,0,0,1,0\n",
        "1E+00,3.0\n1,5\n2,4\n4,5\n",
        "(0, 0) (0, 2) {}\n(0, 0) (1, 1) {}\n(0, 1) (1, 0) {}\n(1, 0) (1, 1) {}\n",
        "00101\n00010\n10000\n01001\n10010\n",
    ];
    for text in forms {
        assert_eq!(read(text), Ok(graph.clone().into()), "{text}");
    }
    for (text, words) in [
        ("0 1 0\n0 0 1\n0 1 0", "symmetric"),
        ("0 1\n1 2 3 4", "line 2"),
        ("DQcc", "length"),
        (":Fa@x^", "sparse6"),
        ("0,1,0\n1,0,1", "square"),
        ("1,2\n#REF!,3\n3,4", "line 2"),
        ("1,2\n,3\n3,4", "line 2"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn the_presets_have_their_games_cells() {
    for (name, count, states) in
        [("lights-out-cube", 54, 2), ("arrows-hard", 37, 2), ("arrows-expert", 37, 6)]
    {
        let board = tilewise::new(&Request::new().with_puzzle(name), Level::Hard, 1).unwrap();
        let Puzzle::Flip(own) = &board else { panic!("{name}") };
        assert_eq!((cells(own).len(), own.states()), (count, states));
        assert_eq!(presets::of(&board).map(presets::Preset::name), Some(name));
        assert!(tilewise::solve(&board).solution().is_some_and(|best| best.is_optimal()));
    }
    let shown = "1111/11111/116611/1166611/116611/11111/1111";
    let board = Request::new().with_puzzle("arrows-expert").with_board(shown).puzzle().unwrap();
    assert_eq!(tilewise::hint(&board).map(|hint| hint.left), Ok(1));
}

#[test]
fn an_editor_keeps_the_layout() {
    let mut editor = Editor::new("110/001/010".parse().unwrap()).unwrap();
    editor.set_layout(flip::Layout::Hex, Size::new(3, 3)).unwrap();
    editor.cycle(1, 0).unwrap();
    editor.toggle_hole(0, 0).unwrap();
    assert!(editor.cycle(0, 2).is_err());
    assert_eq!(*editor.puzzle(), lights(json!({"board": "_1/101/01", "layout": "hex"})).into());
    editor.set_graph(3).unwrap();
    for to in [1, 2, 1] {
        editor.toggle_edge((0, to), (0, 0)).unwrap();
    }
    assert_eq!(*editor.puzzle(), lights(json!({"board": "_10", "edges": [[0, 2]]})).into());
}
