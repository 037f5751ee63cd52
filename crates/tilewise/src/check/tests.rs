use super::*;
use crate::input::Request;
use crate::puzzle::Move;

fn puzzle(json: &str) -> Puzzle {
    serde_json::from_str::<Request>(json).unwrap().resolve(&Request::default()).unwrap()
}

fn grade(puzzle: &Puzzle, moves: &Moves, moves_as: Option<MovesAs>) -> Result<Check> {
    check(&Solver::new(), puzzle, moves, moves_as, &Effort::default())
}

fn text(board: &str, solution: &str) -> Check {
    let puzzle = if board.starts_with('{') { puzzle(board) } else { board.parse().unwrap() };
    grade(&puzzle, &Moves::Text(solution.into()), None).unwrap()
}

const SLIDE: &str = "1 2 3/0 4 5/7 8 6";
const FLIP: &str = r#"{"board":"110/001/010","goal":"on"}"#;

#[test]
fn every_way_to_write_slides_reads_alike() {
    let ways = ["LLU", "l2u", "L L U\r\n", "L×2, U", "4 5 6", "[4, 5, 6]", "4 -> 5 -> 6.", "←←↑"];
    for way in ways.into_iter().chain(["left left Up", "['L', 'L', 'U']"]) {
        let graded = text(SLIDE, way);
        assert_eq!(graded.status(), Status::Solved, "{way}");
        assert_eq!((graded.length(), graded.single(), graded.multi()), (3, Some(3), Some(2)));
        assert_eq!((graded.shortest(), graded.wasted()), (Some(3), &[][..]));
    }
}

#[test]
fn nothing_wraps_round_an_edge() {
    let graded = text(SLIDE, "RLU");
    assert_eq!((graded.status(), graded.illegal_at()), (Status::Illegal, Some(0)));
    assert!(graded.reason().unwrap().starts_with("Move 1 is illegal"));
    assert_eq!(text(SLIDE, "L4000000000").illegal_at(), Some(2));
    assert_eq!(text(SLIDE, "4 9").illegal_at(), Some(1));
}

#[test]
fn the_other_convention_is_pointed_out() {
    assert!(text(SLIDE, "rrd").remark().unwrap().contains("way the blank goes"));
    let of_blank = |moves: &str| {
        grade(&SLIDE.parse().unwrap(), &Moves::Text(moves.into()), Some(MovesAs::Blank)).unwrap()
    };
    assert_eq!(of_blank("rrd").status(), Status::Solved);
    assert!(of_blank("LLU").remark().unwrap().contains("way the tile goes"));
    assert!(text(FLIP, "0,1 0,2 1,0 1,2").remark().unwrap().starts_with("Counted from 0"));
    assert!(text(FLIP, "2,1 3,1 1,2 3,2").remark().unwrap().starts_with("Read column first"));
}

#[test]
fn a_far_tile_pushes_a_run_only_where_runs_count() {
    assert_eq!(text(SLIDE, "5 6").illegal_at(), Some(0));
    let graded = text(&format!(r#"{{"board":"{SLIDE}","metric":"multi"}}"#), "5 6");
    assert_eq!((graded.status(), graded.length(), graded.single()), (Status::Solved, 2, Some(3)));
}

#[test]
fn unreadable_solutions_name_the_place() {
    let cases = [
        (SLIDE, "LLX", "'X'"),
        (SLIDE, "L 2", "character 3"),
        (SLIDE, "L0", "a count is 0"),
        (SLIDE, "4 -5", "'-'"),
        (SLIDE, "4 99999999999", "too large"),
        (SLIDE, "L\x1b", r"\u{1b}"),
        (SLIDE, "4L 5", "every tile one direction"),
        (SLIDE, "2L U", "every tile one direction"),
        (SLIDE, "4L2", "every tile one direction"),
        (SLIDE, "4.5 6", "'.'"),
        (SLIDE, "3. 4\n4. 5", "number a list from 1"),
        (SLIDE, "1: left\n4: left", "line 2, character 1"),
        (SLIDE, "Moves: 3\nSolution: 4 5 6", "a second list"),
        (SLIDE, "4\nmaybe 5\n6", "'maybe'"),
        (SLIDE, "Shove tile 4\n5 6", "'Shove'"),
        (SLIDE, r#"{"moves":"L"} {"moves":"LU"}"#, "not one JSON object"),
        (SLIDE, "tile left, blank right", "'blank' has no place"),
        (SLIDE, "<answer>4</answer> or <answer>4 5 6</answer>", "several parts"),
        (SLIDE, r#"{"tiles":[4,5,6],"moves":"LL"}"#, "3 tiles but 2 moves"),
        (SLIDE, r#"{"status":"unsolvable"}"#, "lists no moves"),
        (SLIDE, "Slide 4x4, each tile counts, goal: blank-last", "a 4x4 slide board"),
        ("110/001/010", "row 1: 2 3", "a row and a column"),
        ("110/001/010", "1,1 x4000000000", "limit"),
        ("110/001/010", "LLU", "not a press"),
        ("110/001/010", "0 1 1/1 0 1", "3x3 grid"),
        ("110/001/010", "4000000000 0 0/0 0 0/0 0 0", "limit"),
    ];
    for (board, solution, words) in cases {
        let error =
            grade(&board.parse().unwrap(), &Moves::Text(solution.into()), None).unwrap_err();
        assert!(error.cause().contains(words), "{solution}: {error}");
    }
}

#[test]
fn every_way_to_write_presses_reads_alike() {
    let texts = [
        "011/101/000",
        "011101000",
        "0 1 1 \n1 0 1 \n0 0 0 \n",
        "[[0,1,1],[1,0,1],[0,0,0]]",
        "1,2 1,3 2,1 2,3",
        "(1, 2), (1, 3), (2, 1), (2, 3)",
        "r1c2 R1C3 r2c1 r2c3",
        "row 1, column 2; row 1, column 3; row 2, column 1; row 2, column 3",
        "4\n1 2\n1 3\n2 1\n2 3\n",
    ];
    let lists = [
        Moves::Rows(vec![vec![0, 1, 1], vec![1, 0, 1], vec![0, 0, 0]]),
        Moves::Rows(vec![vec![0, 1], vec![0, 2], vec![1, 0], vec![1, 2]]),
        Moves::Numbers(vec![0, 1, 1, 1, 0, 1, 0, 0, 0]),
    ];
    for way in texts.map(|text| Moves::Text(text.into())).into_iter().chain(lists) {
        let graded = grade(&puzzle(FLIP), &way, None).unwrap();
        assert_eq!((graded.status(), graded.length()), (Status::Solved, 4), "{way:?}");
    }
}

#[test]
fn free_buttons_go_by_number_or_by_count() {
    let board = r#"{"board":"1010","buttons":[[0,1],[1,2],[3]]}"#;
    for way in ["1 2", "1,2", "110", "1 1 0", "(1,1) (1,2)"] {
        assert_eq!(text(board, way).status(), Status::Solved, "{way}");
    }
    assert_eq!(text(board, "1 4").illegal_at(), Some(1));
}

#[test]
fn holes_and_cells_off_the_board_are_illegal() {
    assert_eq!(text("111/1_1/111", "1,1 2,2").illegal_at(), Some(1));
    assert_eq!(text("111/1_1/111", "4,1").illegal_at(), Some(0));
}

#[test]
fn an_empty_solution_solves_only_a_solved_board() {
    for (board, status) in
        [("1 2/3 0", Status::Solved), ("00/00", Status::Solved), (SLIDE, Status::Unfinished)]
    {
        assert_eq!(text(board, "").status(), status);
    }
    let hopeless = text("2 1/3 0", "");
    assert!(hopeless.remark().unwrap().starts_with("No solution exists"));
    assert_eq!((hopeless.shortest(), hopeless.lower_bound()), (None, None));
}

#[test]
fn each_lost_move_is_found() {
    let losses = |graded: Check| -> Vec<_> {
        graded.wasted().iter().map(|waste| (waste.first, waste.last, waste.cost)).collect()
    };
    assert_eq!(losses(text(SLIDE, "DU L UD LU")), [(0, 0, 2), (3, 3, 2)]);
    assert_eq!(losses(text(SLIDE, "LD")), [(1, 1, 2)]);
    assert_eq!(losses(text(FLIP, "1,2 3,3 1,3 2,1 3,3 2,3")), [(1, 1, 2)]);
}

#[test]
fn without_a_proof_only_loops_are_blamed() {
    let moves = [1, 1, 4, 8, 8, 5, 6].map(Move::Tile);
    let find = |budget: &Budget| {
        waste::find(&Solver::new(), &SLIDE.parse().unwrap(), &moves, None, budget)
    };
    let found = Budget::alone(&Effort::default(), find);
    let spans: Vec<_> = found.iter().map(|waste| (waste.first, waste.last, waste.cost)).collect();
    assert_eq!(spans, [(0, 1, 2), (3, 4, 2)]);
}

#[test]
fn slides_are_found_however_people_dress_them() {
    let plain = [
        "4L 5L 6U",
        "4← 5← 6↑",
        "4⬅️ 5⬅️ 6⬆️",
        "4L5L6U",
        "4 → 5 → 6",
        "L → L → U",
        "4-5-6",
        "Here's my solution:\n\n4 5 6!",
        "4.0\n5.0\n6.0",
        "First, slide 4.\nThen slide 5.\nFinally, slide 6.",
        "left x2, up",
        "left 2 times, then up",
        "1. 4\n2. 5\n3. 6",
        "1) 4 left\n2) 5 left\n3) 6 up\n",
        "1. L\n1. L\n1. U",
        "1. left 2. left 3. up",
        "0: 4\n1: 5\n2: 6",
        "4: left\n5: left\n6: up",
        "- 4\n- 5\n- 6",
        "• **4** left\r\n• **5** left\r\n• **6** up\r\n",
        "Step 1: slide tile 4 to the left.\nStep 2: slide tile 5 left.\nStep 3: 6 moves up.",
        "Move 1: 4\nMove 2: 5\nMove 3: 6",
        "Slide 4. Slide 5. Slide 6.",
        "\u{feff}Moves: 4 5 6",
        "**Solution (3 moves):** `LLU`",
        "Move the blank right, right and down",
        "```text\n4 5 6\n```",
        "<answer>\n4, 5, 6\n</answer>",
        r#"[{"step":1,"tile":4,"direction":"left"},{"step":2,"tile":5,"direction":"left"},{"step":3,"tile":6,"direction":"up"}]"#,
        r#"{"moves":["left","left","up"]}"#,
        r#"{"moves":3,"solution":"rrd","moves_as":"blank"}"#,
    ];
    let remarked = [
        "I tried 7 first.\n<answer>4 5 6</answer>",
        "Like so:\n```\nLLU\n```\nThat is 3 moves.",
        "So the answer is \\boxed{LLU}",
        "Solution 2\n4 5 6",
        "3\n4 5 6",
        "3\nLLU",
        "Ann's homework, week 3\n\n4 5 6\n\nTotal moves: 3",
        "| Step | Tile | Direction |\n|---|---|---|\n| 1 | 4 | left |\n| 2 | 5 | left |\n| 3 | 6 | up |",
        "step,tile\n0,4\n1,5\n2,6",
        "1 L\n2 L\n3 U",
    ];
    for (ways, remarks) in [(&plain[..], false), (&remarked[..], true)] {
        for way in ways {
            let graded = grade(&SLIDE.parse().unwrap(), &Moves::Text((*way).into()), None);
            let graded = graded.unwrap_or_else(|error| panic!("{way}: {error}"));
            assert_eq!((graded.status(), graded.length()), (Status::Solved, 3), "{way}");
            assert_eq!(!graded.remarks().is_empty(), remarks, "{way}");
        }
    }
    // Tiles 1 and 2 count up too, and are moves all the same.
    for way in [
        "1 2 3",
        "1 L\n2 L\n3 U",
        "Move tile 1. Move tile 2. Move tile 3.",
        "Tile 1: left\nTile 2: left\nTile 3: up",
    ] {
        let graded = text("0 1 2/4 5 3", way);
        assert_eq!((graded.status(), graded.length()), (Status::Solved, 3), "{way}");
        assert!(graded.remarks().is_empty(), "{way}");
    }
    assert_eq!(text("1 2 3/4 5 6/7 0 8", "7→ 7← 8←").length(), 3);
}

#[test]
fn a_tile_must_go_the_way_that_is_written() {
    let graded = text(SLIDE, "4L 5U 6U");
    assert_eq!(graded.reason(), Some("Move 2 is illegal: tile 5 can go left, but not up."));
    assert_eq!(text(SLIDE, r#"{"tiles":[4,5,6],"moves":"LLD"}"#).illegal_at(), Some(2));
    assert!(text(SLIDE, "4R 5R 6D").remark().unwrap().contains("way the blank goes"));
}

#[test]
fn presses_are_found_however_people_dress_them() {
    for way in [
        "1. (1, 2)\n2. (1, 3)\n3. (2, 1)\n4. (2, 3)",
        "1) 1,2\n2) 1,3\n3) 2,1\n4) 2,3",
        "Presses: (1,2) → (1,3) → (2,1) → (2,3)",
        "Step 1: Press row 1, column 2.\nStep 2: Press row 1, column 3.\nStep 3: r2c1\nStep 4: r2c3",
        "row;column\n1;2\n1;3\n2;1\n2;3",
        "0;1;1\r\n1;0;1\r\n0;0;0",
        "c2r1 c3r1 column 1 row 2 c3r2",
        "row,column\n1,2\n1,3\n2,1\n2,3",
        "column,row\n2,1\n3,1\n1,2\n3,2",
        r#"[{"row":1,"col":2},{"row":1,"col":3},{"col":1,"row":2},{"row":2,"col":3}]"#,
        r#"{"presses":[[0,1],[0,2],[1,0],[1,2]]}"#,
        "```\n011\n101\n000\n```",
    ] {
        let graded = grade(&puzzle(FLIP), &Moves::Text(way.into()), None);
        let graded = graded.unwrap_or_else(|error| panic!("{way}: {error}"));
        assert_eq!((graded.status(), graded.length()), (Status::Solved, 4), "{way}");
    }
}

#[test]
fn cells_and_counts_are_never_confused_in_silence() {
    let board = r#"{"board":"21/12","states":3}"#;
    for way in ["(1,1) (2,2)", "1,1 2,2", "r1c1\nr2c2", "10/01", "1 0\n0 1", "((1,0),(0,1))"] {
        let graded = text(board, way);
        assert_eq!((graded.status(), graded.length()), (Status::Solved, 2), "{way}");
        assert!(graded.remarks().is_empty(), "{way}");
    }
    for (way, length, taken) in [("1,1\n2,2", 2, "as cells"), ("1 2\n2 2", 7, "as a grid")] {
        let graded = text(board, way);
        assert_eq!(graded.length(), length);
        assert!(graded.remarks()[0].text().contains(taken), "{way}");
    }
    assert_eq!(text("0000/0000", "1,1 2,2\n1,1 2,2").length(), 4);
    assert_eq!(text(board, "(1,1) x4 (2,2) (4 times)").length(), 8);
}

#[test]
fn a_long_solution_keeps_the_limits() {
    let (board, solver) = (SLIDE.parse().unwrap(), Solver::new());
    let grade = |moves: String, memory| {
        check(&solver, &board, &Moves::Text(moves), None, &Effort::default().with_memory(memory))
    };
    let graded = grade("LR".repeat(20_000) + "LLU", 4 << 20).unwrap();
    assert_eq!((graded.status(), graded.length()), (Status::Solved, 40_003));
    assert!(graded.wasted().len() < 1100);
    // Every second move is a mistake, among those that the memory let it keep.
    assert_eq!(graded.wasted().iter().map(|waste| waste.cost).sum::<u64>(), 16_384);
    assert!(graded.remarks()[0].text().ends_with("the first 16384"));

    let short = grade("LR".repeat(1 << 20), 1 << 20).unwrap_err();
    let counted = Moves::Text("1,1 x30000000".into());
    let effort = Effort::default().with_memory(1 << 20);
    assert!(check(&solver, &puzzle(FLIP), &counted, None, &effort).unwrap_err().remedy().is_some());
    assert_eq!((short.kind(), short.remedy().unwrap().key()), (ErrorKind::Limit, "memory"));
}

#[test]
fn boards_drawn_after_each_move_are_a_solution() {
    let [start, middle, goal] =
        ["1 2 3\n4 0 6\n7 5 8", "1 2 3\n4 5 6\n7 _ 8", "1 2 3\n4 5 6\n7 8 0"];
    let graded = |way: &str| {
        let graded = text("1 2 3/4 0 6/7 5 8", way);
        (graded.status(), graded.length())
    };
    for way in [
        format!("Minimum number of moves = 2\n3\n{start}\n\n3\n{middle}\n\n3\n{goal}\n"),
        format!("Step 1: Slide 5 up.\n```\n{middle}\n```\nStep 2: Slide 8 left.\n```\n{goal}\n```"),
        format!("{start}\nMoves: 5 8"),
        "Swap 0 and 5\nSwap 0 and 8".to_owned(),
    ] {
        assert_eq!(graded(&way), (Status::Solved, 2), "{way}");
    }
    assert_eq!(graded(&format!("{start}\n\n{middle}")), (Status::Unfinished, 1));
    assert_eq!(graded(&format!("{middle}\n\n2 1 3\n4 5 6\n7 0 8")), (Status::Illegal, 1));
    assert_eq!(graded(&format!("2 down\n{middle}\n1 right\n{goal}")).0, Status::Unfinished);
    let cells = Moves::Text("(3,2) (3,3)".into());
    assert!(grade(&start.parse().unwrap(), &cells, None).unwrap_err().cause().contains("cells"));
    assert_eq!(text("110/100/000", "X..\n...\n...").status(), Status::Solved);
}
