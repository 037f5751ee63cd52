//! Slide boards with alike tiles, several blanks, walls and open cells, held to breadth-first search.

use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};
use tilewise::game::{Editor, Game, Plan};
use tilewise::generate::{Generator, Level};
use tilewise::notation::{self, Moves, Notation};
use tilewise::{
    Answer, Effort, ErrorKind, MovesAs, Outcome, Puzzle, Request, Size, Solver, check, draw, slide,
};

/// A board and its goal, a character a cell.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) columns: usize,
    pub(crate) board: Vec<u8>,
    pub(crate) goal: Vec<u8>,
    pub(crate) is_multi: bool,
}

pub(crate) struct Dice(TestRng);

impl Dice {
    pub(crate) fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    pub(crate) fn shuffle(&mut self, cells: &mut [u8]) {
        (1..cells.len()).for_each(|at| cells.swap(at, self.below(at + 1)));
    }

    /// Any mixture, on one of these sizes.
    pub(crate) fn case(&mut self, sizes: &[(usize, usize)]) -> Case {
        let (rows, columns) = sizes[self.below(sizes.len())];
        let cells = rows * columns;
        let (walls, blanks) = ([0, 0, 1, 2][self.below(4)], [1, 1, 1, 2, 3][self.below(5)]);
        let (first, kinds) = ([b'1', b'A'][self.below(2)], [2, 3, 5, 9, 9][self.below(5)]);
        let mut tiles =
            Vec::from_iter((0..cells - walls).map(|nth| match nth.checked_sub(blanks) {
                Some(nth) => first + (nth % kinds) as u8,
                None => b'0',
            }));
        let mut is_wall = Vec::from_iter((0..cells).map(|cell| u8::from(cell < walls)));
        self.shuffle(&mut is_wall);
        let [board, mut goal] = [(); 2].map(|()| {
            self.shuffle(&mut tiles);
            let mut tiles = tiles.iter().copied();
            Vec::from_iter(
                is_wall.iter().map(|&it| if it == 1 { b'#' } else { tiles.next().unwrap() }),
            )
        });
        for _ in 0..[0, 0, 2, cells][self.below(4)] {
            goal[self.below(cells)] = b'?';
        }
        Case { columns, board, goal, is_multi: blanks == 1 && self.below(3) == 0 }
    }
}

impl Case {
    fn text(&self, cells: &[u8], row_end: &str) -> String {
        let row =
            |row: &[u8]| Vec::from_iter(row.iter().map(|&c| char::from(c).to_string())).join(" ");
        cells.chunks(self.columns).map(|cells| row(cells) + row_end).collect()
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        let metric = if self.is_multi { slide::Metric::Multi } else { slide::Metric::Single };
        let request = Request::new().with_puzzle("slide").with_metric(metric);
        let request = request.with_board(&self.text(&self.board, "/"));
        request
            .with_goal(&self.text(&self.goal, "/"))
            .puzzle()
            .unwrap_or_else(|e| panic!("{self:?}: {e}"))
    }

    pub(crate) fn is_goal(&self, board: &[u8]) -> bool {
        board.iter().zip(&self.goal).all(|(tile, wanted)| tile == wanted || *wanted == b'?')
    }

    /// The cell beside another, unless that is off the board.
    fn beside(&self, cell: usize, letter: char) -> Option<usize> {
        match letter {
            'U' => cell.checked_sub(self.columns),
            'D' => Some(cell + self.columns).filter(|&cell| cell < self.board.len()),
            'L' => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
            _ => Some(cell + 1).filter(|cell| cell % self.columns != 0),
        }
    }

    pub(crate) fn neighbours(&self, board: &[u8]) -> Vec<Vec<u8>> {
        let mut all = Vec::new();
        for first in (0..board.len()).filter(|&cell| board[cell] == b'0') {
            for letter in "UDLR".chars() {
                let (mut next, mut blank) = (board.to_vec(), first);
                while let Some(from) =
                    self.beside(blank, letter).filter(|&at| !b"0#".contains(&next[at]))
                {
                    next.swap(std::mem::replace(&mut blank, from), from);
                    all.push(next.clone());
                    if !self.is_multi {
                        break;
                    }
                }
            }
        }
        all
    }

    fn distance(&self) -> Option<u64> {
        let (mut seen, mut queue) =
            (HashMap::from([(self.board.clone(), 0)]), vec![self.board.clone()]);
        for done in 0.. {
            let board = queue.get(done)?.clone();
            let distance = seen[&board];
            if self.is_goal(&board) {
                return Some(distance);
            }
            for next in self.neighbours(&board) {
                seen.entry(next).or_insert_with_key(|next| {
                    queue.push(next.clone());
                    distance + 1
                });
            }
        }
        None
    }

    /// Replays a JSON answer as someone who has only its documented keys would.
    pub(crate) fn assert_solved_by(&self, answer: &Value) {
        let mut board = self.board.clone();
        for (nth, letter) in answer["moves"].as_str().unwrap().chars().enumerate() {
            let place = |axis: usize| answer["cells"][nth][axis].as_u64().unwrap() as usize;
            let reaches_blank =
                |&cell: &usize| self.beside(cell, letter).is_some_and(|to| board[to] == b'0');
            let from = match answer.get("cells") {
                Some(_) => place(0) * self.columns + place(1),
                None => (0..board.len()).find(reaches_blank).unwrap(),
            };
            let tile = answer["tiles"][nth].to_string().replace('"', "");
            assert!(reaches_blank(&from) && tile.as_bytes() == [board[from]], "{self:?} {answer}");
            board.swap(from, self.beside(from, letter).unwrap());
        }
        assert!(self.is_goal(&board), "{self:?} {answer}");
    }
}

fn proving() -> Effort {
    Effort::default().with_optimal(true).with_threads(1)
}

fn read(board: &str, goal: &str) -> tilewise::Result<Puzzle> {
    let request = Request::new().with_board(board);
    if goal.is_empty() { request } else { request.with_goal(goal) }.entry().puzzle
}

fn length(puzzle: &Puzzle) -> u64 {
    let best = Solver::new().solve(puzzle, &proving()).outcome.into_solution().unwrap();
    assert!(best.is_optimal());
    best.length()
}

#[test]
fn every_mixture_agrees_with_breadth_first_search() {
    let (mut dice, solver, mut unsolvable) = (Dice::new(1), Solver::new(), 0);
    let sizes = [(1, 5), (6, 1), (2, 2), (2, 3), (3, 2), (2, 3), (2, 4), (4, 2)];
    for nth in 0..900 {
        let case = dice.case(if nth % 30 == 0 { &[(3, 3)] } else { &sizes });
        let puzzle = case.puzzle();
        let report = solver.solve(&puzzle, &proving());
        let answer = serde_json::to_value(Answer::new(&puzzle, &report)).unwrap();
        let Some(distance) = case.distance() else {
            assert_eq!(answer["status"], "unsolvable", "{case:?}");
            unsolvable += 1;
            continue;
        };
        assert_eq!([&answer["length"], &answer["lower_bound"]], [distance; 2], "{case:?} {answer}");
        case.assert_solved_by(&answer);
    }
    assert!((100..600).contains(&unsolvable));
}

#[test]
fn boards_too_large_for_one_table_agree_too() {
    // Few colours, or few cells in the goal, keep the true search small.
    let cases = [
        ("BA0AB#BAABBABB0A", "AAAAA#ABBBBBBB00", 4, false),
        ("CAB0BACABACA", "AAAAABBBCCC0", 4, true),
        ("ABBA0BAABBABABAB", "AAAAAAABBBBBBBB0", 4, false),
        ("CC0CCCCCCCCBCCCCCCCCCCCA1", "AB1??????????????????????", 5, false),
        ("567Z#Z0ZZZZ4", "4567#???????", 4, true),
    ];
    for (board, goal, columns, is_multi) in cases {
        let case = Case { columns, board: board.into(), goal: goal.into(), is_multi };
        let found = Solver::new().solve(&case.puzzle(), &proving()).outcome;
        let found = found.solution().map(|best| (best.length(), best.is_optimal()));
        assert_eq!(found, case.distance().map(|distance| (distance, true)), "{case:?}");
    }
}

#[test]
fn any_size_without_walls_gets_a_solution_at_once() {
    let (mut dice, solver) = (Dice::new(2), Solver::new());
    let hurried = Effort::default().with_time_limit(Duration::ZERO);
    for _ in 0..150 {
        let mut case = dice.case(&[(5, 5), (2, 20), (17, 3), (9, 12), (20, 20)]);
        for cell in
            (0..case.board.len()).filter(|&cell| case.board[cell] == b'#').collect::<Vec<_>>()
        {
            (case.board[cell], case.goal[cell]) = (b'Z', b'Z');
        }
        if dice.below(3) == 0 {
            let kept = dice.below(case.goal.len());
            case.goal[kept..].fill(b'?');
        }
        let puzzle = case.puzzle();
        let report = solver.solve(&puzzle, &hurried);
        case.assert_solved_by(&serde_json::to_value(Answer::new(&puzzle, &report)).unwrap());
    }
}

#[test]
fn a_large_board_with_walls_is_unknown_and_says_why() {
    let mut tiles = Vec::from_iter((0..399).map(|tile| tile.to_string()));
    tiles.insert(210, "#".to_owned());
    let rows = Vec::from_iter(tiles.chunks(20).map(|row| row.join(" ")));
    let outcomes = ["blank-last", "first-row"]
        .map(|goal| tilewise::solve(&read(&rows.join("\n"), goal).unwrap()));
    let is_explained = |outcome: &Outcome| matches!(outcome, Outcome::Unknown(why) if why.to_string().contains("walls"));
    assert!(is_explained(&outcomes[1]), "{outcomes:?}");
    assert!(is_explained(&outcomes[0]) || matches!(outcomes[0], Outcome::Unsolvable(_)));
}

#[test]
fn all_that_is_printed_reads_back() {
    let (mut dice, solver) = (Dice::new(3), Solver::new());
    for _ in 0..250 {
        let case = dice.case(&[(1, 5), (2, 3), (3, 2), (2, 4), (3, 3)]);
        let puzzle = case.puzzle();
        let same = |text: &str| {
            let again = text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{text}\n{error}"));
            let [Puzzle::Slide(ours), Puzzle::Slide(again)] = [&puzzle, &again] else {
                panic!("{text}")
            };
            // A single open cell may be read as what it has to hold.
            let is_open =
                ours.goal_tiles().iter().filter(|&&tile| tile == slide::Puzzle::ANY).count() != 1;
            assert!(ours == again || !is_open && ours.tiles() == again.tiles(), "{text}");
        };
        assert_eq!(notation::id(&puzzle).parse().as_ref(), Ok(&puzzle));
        same(&notation::write(&puzzle, Notation::Json).unwrap());
        same(&puzzle.to_string());
        same(&draw::Text::default().puzzle(&puzzle));
        let report = solver.solve(&puzzle, &proving());
        let Some(best) = report.outcome.solution() else { continue };
        let mut written = vec![
            (serde_json::to_string(&Answer::new(&puzzle, &report)).unwrap(), None),
            (draw::Text::default().outcome(&puzzle, &report.outcome), None),
            (draw::Svg::new(&puzzle).unwrap().outcome(&report.outcome), None),
        ];
        for moves_as in [MovesAs::Tiles, MovesAs::Tile, MovesAs::Blank].map(Some) {
            let answer = json!(Answer::new(&puzzle, &report).with_moves_as(moves_as));
            written.push((answer["solution"].as_str().unwrap().to_owned(), moves_as));
            let text =
                draw::Text::default().with_moves_as(moves_as).outcome(&puzzle, &report.outcome);
            written.push((text, None));
        }
        for (text, moves_as) in written {
            let grade =
                check::check(&solver, &puzzle, &Moves::Text(text.clone()), moves_as, &proving());
            let grade = grade.map(|grade| (grade.status(), grade.length()));
            assert_eq!(grade, Ok((check::Status::Solved, best.length())), "{case:?}\n{text}");
        }
    }
}

#[test]
fn boards_are_read_as_people_type_them() {
    assert_eq!(length(&read("BAA/CD_", "ABA/CD_").unwrap()), 14);
    assert_eq!(length(&read("1 2 3/4 # 5/6 0 7", "").unwrap()), 1);
    let named = read("A B C/D _ E", "A B C/D E _").unwrap();
    for text in ["ABC\nD_E\n\nGoal\nABC\nDE_\n", "Level 1\nA,B,C\nD,0,E\n\nGoal:\nA,B,C\nD,E,0\n"] {
        assert_eq!(text.parse(), Ok(named.clone()), "{text}");
    }
    assert_eq!(length(&read("sky sky sun\nsea _ sand", "sky sky sun\nsea sand _").unwrap()), 1);

    for sheet in [
        "1,2,3,\n4,#,5,\n6,0,7,\n",
        "Board,,,\n,1,2,3\n,4,#,5\n,6,0,7\n",
        "1,2,3\n,,\n4,#,5\n6,0,7\n",
    ] {
        assert_eq!(read(sheet, ""), read("1 2 3/4 # 5/6 0 7", ""), "{sheet}");
    }
    assert_eq!(read("A,B,C,\nD,0,E,\n", "A,B,C,\nD,E,0,\n"), Ok(named));

    let mut dice = Dice::new(4);
    for _ in 0..600 {
        let (rows, columns) = [(2, 3), (3, 3), (3, 2), (2, 5), (3, 4)][dice.below(5)];
        let walls = 1 + dice.below(3);
        let mut board = Vec::from_iter((0..rows * columns).map(|cell| match cell {
            _ if cell < walls || cell - walls > 9 => b'#',
            _ => b'0' + (cell - walls) as u8,
        }));
        dice.shuffle(&mut board);
        let case = Case { columns, goal: Vec::new(), board, is_multi: false };
        let (line, lines) = (case.text(&case.board, "/"), case.text(&case.board, "\n"));
        let Ok(Puzzle::Slide(walled)) = read(line.trim_end_matches('/'), "") else {
            panic!("{line}")
        };
        assert_eq!(walled.size(), Size::new(rows, columns), "{line}");
        // It is another board only if it is an ordinary one once the comments are cut off.
        let Ok(Puzzle::Slide(again)) = read(&lines, "") else {
            panic!("{lines}{:?}", read(&lines, ""))
        };
        let tiles = |board: &slide::Puzzle| board.tiles().iter().filter(|&&tile| tile < 10).count();
        assert!(
            again == walled || again.is_ordinary() && tiles(&again) <= tiles(&walled),
            "{lines}"
        );
    }
}

#[test]
fn names_among_numbers_read_the_same_on_one_line_and_on_several() {
    let (mut dice, kinds) =
        (Dice::new(7), ["sky", "sky", "sun", "A", "A", "B", "1", "2", "3", "4", "5", "#"]);
    for _ in 0..1500 {
        let (columns, cells) = [(3, 6), (3, 9), (2, 6), (4, 8)][dice.below(4)];
        let mut tiles =
            Vec::from_iter((1..cells).map(|_| kinds[dice.below(kinds.len())]).chain(["0"]));
        let goal = tiles.clone();
        for _ in 0..20 {
            let [a, b] = [dice.below(cells), dice.below(cells)];
            if tiles[a] != "#" && tiles[b] != "#" {
                tiles.swap(a, b);
            }
        }
        let rows =
            |tiles: &[&'static str]| Vec::from_iter(tiles.chunks(columns).map(<[_]>::to_vec));
        let lists =
            json!({"puzzle": "slide", "board": rows(&tiles), "goal": rows(&goal)}).to_string();
        let gap = [" ", ","][dice.below(2)];
        let text = |tiles: &[&'static str], end| {
            Vec::from_iter(rows(tiles).iter().map(|row| row.join(gap))).join(end)
        };
        for end in ["/", "\n"] {
            let request = Request::new().with_puzzle("slide").with_board(&text(&tiles, end));
            assert_eq!(
                request.with_goal(&text(&goal, "/")).puzzle(),
                lists.parse(),
                "{lists} {gap:?} {end:?}"
            );
        }
    }
    let labelled = "A A B\n1 2 3\n4 0 5\n\nGoal\nB A A\n1 2 3\n4 0 5\n";
    assert_eq!(length(&labelled.parse().unwrap()), 16);
    assert_eq!(
        length(
            &read("sky,sky,sky\nsun,tree,sky\nroof,,door", "sky sky sky/sun tree sky/roof door _")
                .unwrap()
        ),
        1
    );
}

#[test]
fn a_request_may_list_names_numbers_and_hints_as_its_solution() {
    for solution in
        [json!([2, "Sky"]), json!([{"cell": [1, 1], "move": "R"}, "Sky"]), json!([[1, 1], [0, 1]])]
    {
        let request =
            json!({"board": "1 Sky 1/4 2 0", "goal": "1 0 1/4 Sky 2", "solution": solution});
        let entry = request.to_string().parse::<Request>().unwrap().entry();
        let grade = entry.check(&Solver::new(), &proving()).unwrap();
        assert_eq!((grade.status(), grade.length()), (check::Status::Solved, 2), "{solution}");
    }
}

#[test]
fn a_comment_stays_one_and_a_slip_stays_an_error() {
    let plain: Puzzle = "1 2/3 0".parse().unwrap();
    for text in [
        "1 2 # 1\n3 0 # 2",
        "# 7\n1 2\n3 0",
        "1 2/3 0 # 5",
        "1 2\n3 0\n# 7",
        "1 2 #\n3 0 # one",
        "1 2\n# #\n3 0",
        "12/30 # 1",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&plain), "{text}");
    }
    assert_eq!("EASY\n#.##\n###.".parse::<Puzzle>(), "1011/1110".parse());
    let faults = [
        ("1 2 3/4 4 6/7 8 0", "", "4 appears twice, and 5 is missing"),
        ("1 2 3/4 4 6/7 8 0", "1 2 3/4 5 6/7 8 0", "4 appears twice, and 5 is missing"),
        ("1 2 3/4 # 5/6 0 5", "", "5 appears twice, and 7 is missing"),
        ("BAA/CD_", "ABB/CD_", "the goal has B twice, but the board has it once"),
        ("BAA/CD_", "ABA/CE_", "the goal has 'E', but the board lacks it"),
        ("1 2 3/4 # 5/6 0 7", "1 2 3/4 5 #/6 7 0", "the board has a wall at row 2, column 2"),
        ("sky sky sun/tree _ sky", "sky sun sky/tre sky _", "the goal has 'tre'"),
        ("mountain sky/sky _", "sky mountain/sky _", "too long"),
        ("BAA/CD_", "", "tiles that have names have no usual order"),
        ("sky mountain/sun _", "sky sun/mountain _", "too long"),
    ];
    for (board, goal, cause) in faults {
        let error = read(board, goal).unwrap_err();
        assert!(error.cause().contains(cause) && error.kind() == ErrorKind::Tiles, "{error}");
    }
    let multi =
        Request::new().with_board("1 0/2 0").with_goal("1 2/0 0").with_metric(slide::Metric::Multi);
    assert!(multi.puzzle().unwrap_err().cause().contains("single blank"));
}

#[test]
fn named_goals_pass_over_walls_and_leave_cells_open() {
    let goal = |board: &str, name: &str| {
        let Ok(Puzzle::Slide(puzzle)) = read(board, name) else { panic!("{board}") };
        String::from_iter(puzzle.goal_tiles().into_iter().map(|tile| puzzle.label(tile)))
    };
    let (plain, walled) = ("1 2 3/4 5 6/7 8 0", "1 # 2/3 4 5/6 7 0");
    assert_eq!([goal(plain, "first-row"), goal(plain, "fringe")], ["123??????", "1234??7??"]);
    assert_eq!([goal(walled, "blank-first"), goal(walled, "fringe")], ["0#1234567", "1#23??6??"]);
    assert_eq!(goal(walled, "snail"), "1#2703654");
}

#[test]
fn a_game_is_won_by_its_hints_whatever_else_is_played_and_saved() {
    let (mut dice, solver) = (Dice::new(5), Solver::new());
    for _ in 0..150 {
        let start = dice.case(&[(2, 3), (2, 4), (3, 3)]).puzzle();
        let Outcome::Solved(best) = solver.solve(&start, &proving()).outcome else { continue };
        let mut game = Game::new(start.clone()).unwrap();
        assert!(game.offer(&start, &Plan::new(&start, &best)));
        for _ in 0..12 {
            let taps = game.board().moves_at(dice.below(3), dice.below(4));
            match dice.below(4) {
                0 => _ = game.undo(),
                1 => _ = game.hint().map(|step| game.play(step).unwrap()),
                _ if game.is_won() || taps.is_empty() => {}
                _ => game.play(taps[dice.below(taps.len())]).unwrap(),
            }
        }
        let mut again = Game::load(&game.save()).unwrap();
        assert_eq!((again.board(), again.moves()), (game.board(), game.moves()));
        while let Some(step) = again.hint() {
            again.play(step).unwrap();
        }
        assert!(again.is_won());
    }
}

#[test]
fn new_boards_are_solvable_and_as_far_as_asked() {
    let (solver, effort) = (Solver::new(), proving());
    let goals = ["A A B/C D _", "1 2 3/4 # 5/6 7 0", "1 2 3/4 0 0", "1 2 3/? ? ?/? ? ?", "fringe"];
    for goal in goals {
        let request = Request::new().with_puzzle("slide").with_goal(goal);
        let like = if goal == "fringe" { request.with_size(Size::new(3, 3)) } else { request }
            .template()
            .unwrap();
        assert!(like.is_solved());
        for level in [Level::Easy, Level::Hard, Level::Length(7)] {
            for board in Generator::new(&like, level, 1).boards(&solver, 2, &effort).unwrap() {
                let length = length(&board.unwrap());
                assert!(length > 0 && (level != Level::Length(7) || length == 7), "{goal}");
            }
        }
    }
}

#[test]
fn boards_are_counted_as_breadth_first_search_counts_them() {
    let facts = |goal: &str| {
        let analysis =
            tilewise::analyze(&Request::new().with_puzzle("slide").with_goal(goal)).unwrap();
        let facts = analysis.slide().unwrap();
        (
            facts.boards().unwrap().to_owned(),
            facts.depths().map(|depths| depths.iter().sum::<u64>()),
        )
    };
    // 6!/2, a ring of 7 tiles in 8 cells, 9!/5!, and the three ways for two open cells to matter.
    let counts = [("A A B/C D _", 360), ("1 2 3/4 # 5/6 7 0", 56), ("1 2 3/? ? ?/? ? ?", 3024)];
    let open = [("1 2 3/4 ? ?", 360), ("1 2 3/? 5 ?", 720), ("1 2 3/? ? 0", 360)];
    for (goal, count) in counts.into_iter().chain(open) {
        assert_eq!(facts(goal), (count.to_string(), Some(count)), "{goal}");
    }
    assert_eq!(facts("AABC/DEFG/HIJK/LMN_"), ("10461394944000".to_owned(), None));
}

#[test]
fn every_edit_leaves_a_board_that_agrees_with_its_goal() {
    let mut dice = Dice::new(6);
    let mut made = 0;
    for _ in 0..100 {
        let mut editor = Editor::new("4 1 2/7 5 3/8 0 6".parse().unwrap()).unwrap();
        for _ in 0..12 {
            let [cell, other] = [(); 2].map(|()| (dice.below(3), dice.below(3)));
            let before = editor.puzzle().clone();
            let edit = match dice.below(5) {
                0 => editor.rename(cell.0, cell.1, ["A", "sky", "0", "3"][dice.below(4)]),
                1 => editor.toggle_wall(cell.0, cell.1),
                2 => editor.toggle_open(cell.0, cell.1),
                3 => editor.swap(cell, other),
                _ => editor.swap_in_goal(cell, other),
            };
            let puzzle = editor.puzzle();
            made += usize::from(edit.is_ok());
            // Only a wall or the last blank can stand in the way.
            let is_fair = |error: tilewise::Error| {
                ["wall", "no blank"].iter().any(|it| error.cause().contains(it))
            };
            assert!(
                edit.clone().err().is_none_or(|error| is_fair(error) && *puzzle == before),
                "{before}: {edit:?}"
            );
            assert_eq!(notation::id(puzzle).parse().as_ref(), Ok(puzzle));
        }
    }
    assert!(made > 900);
}
