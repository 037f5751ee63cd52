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
