//! Every shortest slide solution and every best move, held to breadth-first search.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use serde_json::json;
use tilewise::generate::{Generator, Level};
use tilewise::{Answer, Effort, Puzzle, Report, Size, Solver, slide};

use crate::general_slides::{Case, Dice};

/// The shortest solutions of a board, and the boards after their first moves.
fn truth(case: &Case) -> (u64, BTreeSet<Vec<u8>>) {
    let mut seen = BTreeSet::from([case.board.clone()]);
    let mut level = HashMap::from([(case.board.clone(), (1, BTreeSet::new()))]);
    while !level.is_empty() && !level.keys().any(|board| case.is_goal(board)) {
        let mut next: HashMap<_, (u64, BTreeSet<_>)> = HashMap::new();
        for (board, (ways, firsts)) in level {
            for after in case.neighbours(&board).into_iter().filter(|after| !seen.contains(after)) {
                let own = next.entry(after.clone()).or_default();
                own.0 += ways;
                own.1.extend(if firsts.is_empty() { [after].into() } else { firsts.clone() });
            }
        }
        seen.extend(next.keys().cloned());
        level = next;
    }
    level.retain(|board, _| case.is_goal(board));
    (level.values().map(|own| own.0).sum(), level.into_values().flat_map(|own| own.1).collect())
}

fn count(report: &Report) -> String {
    report.count().map_or_else(|| format!("{:?}", report.unfinished()), ToString::to_string)
}

fn assert_true(solver: &Solver, case: &Case) -> u64 {
    let (puzzle, (ways, firsts), effort) = (case.puzzle(), truth(case), Effort::default());
    let report = solver.solve_all(&puzzle, 20, &effort);
    assert_eq!(count(&report), ways.to_string(), "{case:?}");
    let answer = serde_json::to_value(Answer::new(&puzzle, &report)).unwrap();
    let listed = answer["solutions"].as_array().unwrap();
    assert_eq!(answer["count"], json!(ways));
    listed.iter().for_each(|solution| case.assert_solved_by(solution));
    assert!(report.solutions().iter().all(|one| json!(one.length()) == answer["length"]));
    assert_eq!(
        BTreeSet::from_iter(listed.iter().map(|one| one.to_string())).len() as u64,
        ways.min(20)
    );

    let tiles = |board: &Puzzle| match board {
        Puzzle::Slide(board) => board.tiles().iter().map(|&tile| board.label(tile)).collect(),
        Puzzle::Flip(_) => String::new(),
    };
    let after = |&step| {
        let mut board = puzzle.clone();
        board.play(step).unwrap();
        tiles(&board).into_bytes()
    };
    let best =
        Vec::from_iter(solver.hint_all(&puzzle, &effort).best_moves().unwrap().iter().map(after));
    assert_eq!((best.len(), BTreeSet::from_iter(best)), (firsts.len(), firsts), "{case:?}");
    ways
}

#[test]
fn any_small_board_has_the_solutions_and_best_moves_that_a_plain_search_finds() {
    let (solver, mut dice) = (Solver::new(), Dice::new(7));
    let cases = (0..500).map(|_| dice.case(&[(1, 6), (2, 2), (2, 3), (3, 2), (2, 3), (1, 5)]));
    let several = cases.filter(|case| assert_true(&solver, case) > 1).count();
    assert!(several > 50, "{several}");
}

#[test]
fn so_has_an_ordinary_board_in_either_metric_and_one_with_many_labellings() {
    let (solver, mut dice) = (Solver::new(), Dice::new(8));
    for nth in 0..36 {
        let tiles = ["12345670", "11223340", "AAAAAAAABBB0"][nth % 3];
        let [mut board, mut goal] = [(); 2].map(|()| tiles.as_bytes().to_vec());
        dice.shuffle(&mut board);
        dice.shuffle(&mut goal);
        assert_true(&solver, &Case { columns: 4, board, goal, is_multi: nth % 2 == 1 });
    }
}

/// A. Reinefeld, "Complete solution of the eight-puzzle" (1993), has 500,880 without the goal's own.
/// The goal is its own mirror image in the diagonal, so one board stands for each mirrored pair.
#[test]
fn the_shortest_solutions_of_all_3x3_boards_are_as_many_as_published() {
    let goal = slide::Puzzle::solved(Size::new(3, 3), slide::Goal::BlankFirst).unwrap().into();
    let (solver, effort) = (Solver::new(), Effort::default());
    let boards = Generator::new(&goal, Level::Hard, 0).boards(&solver, 181_439, &effort).unwrap();
    let mirror = |cell: u32| cell % 3 * 3 + cell / 3;
    let ways = |board: Puzzle| {
        let Puzzle::Slide(tiles) = &board else { panic!() };
        let image = (0..9).map(|cell| mirror(tiles.tiles()[mirror(cell) as usize]));
        let count = || solver.solve_all(&board, 0, &effort).count().unwrap().to_u64().unwrap();
        match image.cmp(tiles.tiles().iter().copied()) {
            Ordering::Less => 0,
            Ordering::Equal => count(),
            Ordering::Greater => 2 * count(),
        }
    };
    assert_eq!(boards.map(Result::unwrap).chain([goal]).map(ways).sum::<u64>(), 500_881);
}

/// In each corridor a blank goes from end to end, whatever the others do.
fn corridors(many: usize, moves: usize) -> Puzzle {
    let rows = |row: String| {
        let rows = (1..=many).map(|tile| row.replace('A', &tile.to_string()));
        Vec::from_iter(rows).join(&format!("/{}/", "# ".repeat(moves + 1)))
    };
    let [board, goal] = [format!("0{}", " A".repeat(moves)), format!("{}0", "A ".repeat(moves))];
    json!({ "puzzle": "slide", "board": rows(board), "goal": rows(goal) })
        .to_string()
        .parse()
        .unwrap()
}

#[test]
fn a_count_past_any_machine_word_is_exact_in_json_too() {
    let puzzle = corridors(2, 100);
    let report = Solver::new().solve_all(&puzzle, 3, &Effort::default());
    let choose_100_of_200 = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(count(&report), choose_100_of_200);
    let json = serde_json::to_string(&Answer::new(&puzzle, &report)).unwrap();
    assert!(json.contains(&format!(r#""count":{choose_100_of_200},"solutions":[{{"#)));
}

#[test]
fn a_limit_leaves_the_solution_but_no_count() {
    let (solver, puzzle) = (Solver::new(), corridors(24, 1));
    let limits = [
        (Effort::default().with_memory(4 << 20), "memory"),
        (Effort::default().with_time_limit(Duration::from_millis(200)), "time_limit"),
    ];
    for (effort, key) in limits {
        let report = solver.solve_all(&puzzle, 10, &effort);
        let is_proved = report.outcome.solution().unwrap().is_optimal();
        // On a busy machine, the time may run out in the proof already.
        assert!((is_proved || key == "time_limit") && report.count().is_none());
        assert_eq!(report.unfinished().unwrap().message().remedy().unwrap().key(), key);
    }
    assert_eq!(solver.hint_all(&puzzle, &Effort::default()).best_moves().unwrap().len(), 24);

    let effort = Effort::default().with_memory(1 << 20);
    let endless = solver.solve_all(&corridors(2, 20), usize::MAX, &effort);
    assert_eq!(endless.unfinished().unwrap().message().remedy().unwrap().key(), "list");
    assert_eq!(solver.solve_all(&corridors(2, 2), usize::MAX, &effort).solutions().len(), 6);
}

/// The solutions of a blank-first board in which every move takes its tile nearer to its home.
fn direct_solutions(board: &slide::Puzzle) -> u64 {
    let onward = |way| {
        let mut next = board.clone();
        let home = next.slide(way)? as usize;
        let far = |cell: usize| (cell / 20).abs_diff(home / 20) + (cell % 20).abs_diff(home % 20);
        (far(board.blank()) < far(next.blank())).then(|| direct_solutions(&next))
    };
    u64::from(board.is_solved()) + slide::Direction::ALL.into_iter().filter_map(onward).sum::<u64>()
}

/// Half a turn of a 2x2 block takes six moves either way round. The last tiles may be alike.
#[test]
fn a_board_that_is_too_large_for_tables_is_counted() {
    for last in [399, 396] {
        let tiles = Vec::from_iter((0..400).map(|tile: u32| tile.min(last)));
        let rows = Vec::from_iter(tiles.chunks(20));
        let request = json!({ "puzzle": "slide", "board": rows, "goal": rows }).to_string();
        let Ok(Puzzle::Slide(mut board)) = request.parse() else { panic!() };
        for letter in "LURDLU".repeat(4).chars() {
            board.slide(slide::Direction::from_letter(letter).unwrap());
        }
        let (ways, solver, board) = (direct_solutions(&board), Solver::new(), board.into());
        assert!(ways >= 16);
        assert_eq!(count(&solver.solve_all(&board, 0, &Effort::default())), ways.to_string());
        assert_eq!(solver.hint_all(&board, &Effort::default()).best_moves().unwrap().len(), 2);
    }
}
