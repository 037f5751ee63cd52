use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::generate::Level;
use crate::input::Request;
use crate::puzzle::{Move, Puzzle, Solver};
use crate::run::Effort;

const SLIDE: &str = "1 2 3/0 4 5/7 8 6";

fn puzzle(text: &str) -> Puzzle {
    match serde_json::from_str::<Request>(text) {
        Ok(request) => request.resolve(&Request::default()).unwrap(),
        Err(_) => text.parse().unwrap(),
    }
}

fn plan(board: &Puzzle) -> Plan {
    Plan::new(board, Solver::new().solve(board, &Effort::default()).outcome.solution().unwrap())
}

fn written(moves: &str, bound: u64) -> Plan {
    serde_json::from_str(&format!(r#"{{"moves":{moves},"lower_bound":{bound}}}"#)).unwrap()
}

fn think(game: &mut Game) {
    for asked in [game.start().clone(), game.board().clone()] {
        assert!(game.offer(&asked, &plan(&asked)));
    }
}

fn game(text: &str) -> Game {
    let mut game = Game::new(puzzle(text)).unwrap();
    think(&mut game);
    game
}

fn push(game: &mut Game, tiles: &[u32]) {
    tiles.iter().for_each(|&tile| game.play(Move::Tile(tile)).unwrap());
}

#[test]
fn undo_takes_back_a_run_and_its_count() {
    let mut game = game(SLIDE);
    push(&mut game, &[5]);
    assert_eq!(game.moves(), 2);
    assert!(game.undo() && !game.undo());
    assert_eq!((game.moves(), game.board()), (0, game.start()));
    assert!(game.redo() && !game.redo());
    assert_eq!(game.left(), Some(Distance { length: 1, proved: true }));
}

#[test]
fn a_slip_gets_a_new_shortest_plan() {
    let mut game = game("00000/00100/01110/00100/00000");
    // These presses cancel out, which the plan in use cannot know.
    for row in [0, 1, 3, 4] {
        for column in [0, 2, 4] {
            game.play(Move::Press { row, column }).unwrap();
        }
    }
    assert_eq!(game.board(), game.start());
    assert_eq!(game.left(), Some(Distance { length: 13, proved: false }));
    think(&mut game);
    assert_eq!(game.left(), Some(Distance { length: 1, proved: true }));
}

#[test]
fn only_a_shorter_plan_that_works_replaces_the_one_in_use() {
    let start = puzzle("0 3/2 1");
    let written = |json: &str| serde_json::from_str::<Plan>(json).unwrap();
    let mut game = Game::new(start.clone()).unwrap();
    assert!(!game.offer(&start, &written(r#"{"moves":[3,1],"lower_bound":2}"#)));
    assert!(!game.offer(&puzzle(SLIDE), &plan(&puzzle(SLIDE))));
    assert!(game.offer(&start, &written(r#"{"moves":[3,1,2,3,1,2],"lower_bound":4}"#)));
    assert_eq!(game.par(), Some(Distance { length: 6, proved: false }));
    assert!(game.offer(&start, &written(r#"{"moves":[2,1,3,2,1,3],"lower_bound":6}"#)));
    assert_eq!((game.hint(), game.par().unwrap().proved), (Some(Move::Tile(3)), true));
}

#[test]
fn a_late_plan_for_the_start_still_helps() {
    let mut game = Game::new(puzzle(SLIDE)).unwrap();
    push(&mut game, &[4, 2]);
    assert!(game.offer(&puzzle(SLIDE), &plan(&puzzle(SLIDE))));
    game.set_guided(true);
    assert_eq!(game.guide(9), [2, 5, 6].map(Move::Tile));
}

#[test]
fn a_plan_is_ready_after_one_slip_and_waits_for_a_search_after_two() {
    let mut game = Game::new(puzzle(SLIDE)).unwrap();
    assert!(!game.is_plan_ready());
    assert!(game.offer(&puzzle(SLIDE), &written("[4,5,6]", 1)));
    let ready = [1, 2, 2, 2].map(|tile| {
        push(&mut game, &[tile]);
        game.is_plan_ready()
    });
    assert_eq!(ready, [true, false, true, false]);
    think(&mut game);
    assert!(game.is_plan_ready());
    // Once par is proved, even one other move may be as good as the plan's.
    push(&mut game, &[3]);
    assert!(!game.is_plan_ready());
}

#[test]
fn new_moves_wait_for_their_turn_but_bounds_and_proofs_do_not() {
    let mut planner = Planner::new(puzzle("0 3/2 1"));
    let mut hear = |milliseconds, news: Option<(u64, u64)>| {
        let found = news.map(|(length, bound)| (written("[]", bound), length));
        match planner.hear(found, Duration::from_millis(milliseconds))? {
            Advice::Plan(plan, left) => Some((left.length, plan.lower_bound(), left.proved)),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(hear(1, Some((20, 2))), None);
    assert_eq!(hear(50, Some((16, 2))), None);
    assert_eq!(hear(100, None), Some((16, 2, false)));
    assert_eq!(hear(200, Some((12, 2))), None);
    assert_eq!(hear(250, Some((12, 4))), Some((16, 4, false)));
    assert_eq!(hear(300, None), Some((12, 4, false)));
    assert_eq!(hear(800, Some((10, 4))), None);
    assert_eq!(hear(850, Some((6, 6))), Some((6, 6, true)));
    assert_eq!(hear(9000, None), None);
}

#[test]
fn a_planner_ends_on_the_truth_and_keeps_the_moves_that_it_began_with() {
    let advise = |planner: Planner| {
        let (sender, advice) = std::sync::mpsc::channel();
        let show = move |advice| sender.send(advice).unwrap();
        planner.with_patience(Patience::Usual).run(&Solver::new(), &Effort::default(), show);
        advice.iter().last().unwrap()
    };
    assert!(matches!(advise(Planner::new(puzzle("2 1/3 0"))), Advice::Unsolvable(_)));
    // Both ways round this board's ring take six moves.
    for moves in ["[3,1,2,3,1,2]", "[2,1,3,2,1,3]"] {
        let last = advise(Planner::new(puzzle("0 3/2 1")).with_plan(written(moves, 0)));
        assert!(matches!(last, Advice::Plan(plan, _) if plan == written(moves, 6)));
    }
    let last = advise(Planner::new(puzzle("0 3/2 1")).with_plan(written("[3]", 1)));
    assert!(matches!(last, Advice::Plan(_, Distance { length: 6, proved: true })));
}

#[test]
fn a_win_is_scored_and_reviewed() {
    let mut game = game(SLIDE);
    game.add_time(Duration::from_secs(4));
    push(&mut game, &[4, 2, 2, 5, 6]);
    game.add_time(Duration::from_secs(9));
    let score = game.score().unwrap();
    assert_eq!((score.over_par(), score.stars(), score.time.as_secs()), (Some(2), 2, 4));
    let lost = game.review(&Solver::new(), &Effort::default());
    assert_eq!(
        lost.iter().map(|w| (w.first, w.cost, w.step)).collect::<Vec<_>>(),
        [(1, 2, Move::Tile(2))]
    );
    assert!(!game.undo() && game.play(Move::Tile(6)).is_err());

    let mut playback = game.playback().unwrap();
    while playback.forward() {}
    assert!(playback.board().is_solved() && playback.position() == 3);
    while playback.back() {}
    assert_eq!(playback.board(), game.start());
}

#[test]
fn only_a_first_win_without_help_sets_a_record() {
    let mut profile = Profile::default();
    let mut helped = game(SLIDE).with_level(Some(Level::Easy));
    let mut alone = helped.clone();
    assert_eq!(helped.hint(), helped.hint());
    push(&mut helped, &[5, 6]);
    assert_eq!((helped.score().unwrap().hints, profile.record(&helped)), (1, false));
    push(&mut alone, &[1, 1, 5, 6]);
    assert!(profile.record(&alone));
    alone.restart();
    push(&mut alone, &[5, 6]);
    assert!(!profile.record(&alone));

    let profile = Profile::load(&profile.save()).unwrap();
    let other = puzzle("8 7 0/6 5 4/3 2 1");
    let best = profile.best(&other, Some(Level::Easy)).unwrap();
    assert_eq!((best.wins, best.moves, best.over_par), (2, Some(5), Some(2)));
    assert_eq!(profile.best(&other, Some(Level::Hard)), None);
}

#[test]
fn help_and_a_second_win_earn_fewer_stars_and_no_more_wins() {
    let (mut profile, mut game) = (Profile::default(), game(SLIDE));
    let (mut hinted, mut guided) = (game.clone(), game.clone());
    hinted.show(1);
    guided.set_guided(true);
    let earned = [&mut game, &mut hinted, &mut guided].map(|game| {
        push(game, &[4, 5, 6]);
        game.score().unwrap().earned_stars()
    });
    assert_eq!(earned, [3, 2, 1]);
    assert!(profile.record(&game));
    game.restart();
    while game.redo() {}
    assert_eq!((game.score().unwrap().earned_stars(), profile.record(&game)), (2, false));
    assert_eq!(profile.best(game.start(), None).unwrap().wins, 1);
}

/// The boards of this size form a ring. This game is guided the long way round: 11 moves, not 1.
fn misguided() -> Game {
    let mut game = Game::new(puzzle("1 2/0 3")).unwrap();
    assert!(game.offer(&puzzle("1 2/0 3"), &written("[1,2,3,1,2,3,1,2,3,1,2]", 1)));
    game.set_guided(true);
    game
}

#[test]
fn moves_on_show_stay_while_the_rest_improves() {
    let mut game = misguided();
    assert_eq!(game.show(2), [1, 2].map(Move::Tile));
    let horizon = game.horizon().unwrap();
    assert_eq!(horizon, puzzle("2 0/1 3"));
    // The player goes on, past the horizon, before its search ends.
    push(&mut game, &[1]);
    assert_eq!(game.show(2), [2, 3].map(Move::Tile));
    assert!(game.offer(&horizon, &plan(&horizon)));
    for mut game in [Game::load(&game.save()).unwrap(), game] {
        assert_eq!(game.show(9), [2, 3, 3, 2, 1, 3].map(Move::Tile));
        assert_eq!(game.left(), Some(Distance { length: 6, proved: false }));
        assert_eq!(game.horizon(), None);
    }
}

#[test]
fn a_proof_from_the_horizon_ends_the_search_and_holds_once_the_player_is_there() {
    let mut game = misguided();
    game.show(1);
    let horizon = game.horizon().unwrap();
    game.offer(&horizon, &plan(&horizon));
    assert_eq!((game.horizon(), game.left().unwrap().proved), (None, false));
    push(&mut game, &[1]);
    assert_eq!(game.left(), Some(Distance { length: 2, proved: true }));
}

#[test]
fn a_slip_waits_for_a_search_and_undo_brings_back_what_was_shown() {
    let mut game = game("8 6 7/2 5 4/3 0 1");
    game.set_guided(true);
    let first = game.show(4);
    game.play(first[0]).unwrap();
    let second = game.show(4);
    let mut legal = (1..9).map(Move::Tile).filter(|step| step.direction(game.board()).is_some());
    let slip = legal.find(|step| *step != first[0] && !second[..2].contains(step)).unwrap();
    game.play(slip).unwrap();
    assert!(game.show(4).is_empty() && Game::load(&game.save()).unwrap().show(4).is_empty());
    think(&mut game);
    assert_eq!(game.show(4).len(), 4);
    assert!(game.undo() && game.show(4) == second);
    assert!(game.undo() && game.show(4) == first);

    while let Some(&step) = game.show(4).first() {
        game.play(step).unwrap();
    }
    assert!(!game.undo() && game.step_back());
    assert_eq!((game.moves(), game.show(4).len()), (30, 1));
}

#[test]
fn a_long_plan_is_saved_in_letters() {
    let mut game = Game::new(puzzle("1 2/0 3")).unwrap();
    let laps = format!("[{}3]", "3,2,1,".repeat(12_000));
    assert!(game.offer(&puzzle("1 2/0 3"), &written(&laps, 1)));
    let saved = game.save();
    assert!(saved.contains(r#""plan":null"#));
    assert_eq!(Game::load(&saved).unwrap().upcoming(usize::MAX), game.upcoming(usize::MAX));
    assert!(Game::load(&saved.replace("LDRU", "LDR")).is_err());
}

#[test]
fn damaged_and_newer_saves_are_refused() {
    let mut game = game(SLIDE);
    push(&mut game, &[4]);
    let saved = game.save();
    let cause = |text: &str| Game::load(text).unwrap_err().to_string();
    assert!(cause(&saved.replace(r#""version":1"#, r#""version":2"#)).contains("newer"));
    let broken = [
        &saved[..saved.len() / 2],
        "",
        "[]",
        &saved.replace("[4]", "[8]"),
        &saved.replace("[5,6]", "[5]"),
    ];
    for text in broken {
        assert!(cause(text).contains("damaged"), "{text}");
    }
}

#[test]
fn the_editor_takes_tiles_in_reading_order_and_holes() {
    let mut editor = Editor::new(puzzle("1 2/3 0")).unwrap();
    editor.resize("2x3".parse().unwrap()).unwrap();
    for (cell, tile) in [4, 1, 2, 5, 0, 3].into_iter().enumerate() {
        editor.set(cell / 3, cell % 3, tile).unwrap();
    }
    assert!(
        editor.set(0, 0, 6).is_err()
            && editor.set(2, 0, 1).is_err()
            && editor.toggle_hole(0, 0).is_err()
    );
    assert_eq!(editor.puzzle(), &puzzle("4 1 2/5 0 3"));

    let mut editor = Editor::new(puzzle("00/01")).unwrap();
    editor.cycle(0, 0).unwrap();
    editor.toggle_hole(1, 1).unwrap();
    editor.resize("2x3".parse().unwrap()).unwrap();
    assert!(editor.set(0, 1, 2).is_err());
    assert_eq!(editor.puzzle(), &puzzle("100/0_0"));
}

/// A 3x3 board of one of four kinds: two that slide, and two that flip.
fn dealt(kind: usize, seed: u64) -> Puzzle {
    let boards = [
        "4 1 3/7 2 6/0 5 8",
        r#"{"board":"4 1 3/7 2 6/0 5 8","metric":"multi"}"#,
        r#"{"board":"012/2_0/110","states":3,"rule":"row-column","goal":"012/2_1/110"}"#,
        r#"{"board":"023/231/310","states":4,"rule":"moore","goal":"uniform"}"#,
    ];
    let series = crate::generate::Generator::new(&puzzle(boards[kind]), Level::Hard, seed);
    series.board(&Solver::new(), &Effort::default()).unwrap()
}

fn nth_move(kind: usize, nth: usize) -> Move {
    if kind < 2 { Move::Tile(nth as u32) } else { Move::Press { row: nth / 3, column: nth % 3 } }
}

/// A plan that tries `tries` moves at random before it heads for the goal.
fn roundabout(board: &Puzzle, kind: usize, tries: usize) -> Plan {
    let mut end = board.clone();
    let tried = (0..tries).map(|nth| nth_move(kind, (nth * nth + tries) % 9));
    let mut moves: Vec<_> = tried.filter(|&step| end.play(step).is_ok()).collect();
    let rest = Solver::new().solve(&end, &Effort::default()).outcome;
    moves.extend(rest.solution().unwrap().moves(&end));
    let bound = if tries == 0 { plan(board).lower_bound() } else { 0 };
    written(&serde_json::to_string(&moves).unwrap(), bound)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        ..ProptestConfig::default()
    })]

    /// Plans for any board come at any time, good and bad. What is on show changes only by a move,
    /// is what a save brings back, and wins in the moves promised.
    #[test]
    fn what_is_shown_holds_and_wins(
        kind in 0..4_usize,
        actions in prop::collection::vec((0..16_usize, 0..9_usize), 0..40),
    ) {
        let mut game = Game::new(dealt(kind, actions.len() as u64)).unwrap();
        game.set_guided(true);
        let mut asked = vec![game.start().clone()];
        for (action, pick) in actions {
            let shown = game.show(4);
            asked.extend(game.horizon());
            let mut kept = &shown[..];
            match action {
                0..5 => {
                    let board = &asked[asked.len().saturating_sub(pick + 1)];
                    game.offer(board, &roundabout(board, kind, 3 * action));
                }
                5 => game = Game::load(&game.save()).unwrap(),
                6..12 if !shown.is_empty() => {
                    game.play(shown[0]).unwrap();
                    kept = &shown[1..];
                }
                12 | 13 => kept = if game.step_back() { &[] } else { kept },
                _ => kept = if game.play(nth_move(kind, pick)).is_ok() { &[] } else { kept },
            }
            prop_assert!(game.show(4).starts_with(kept));
            if let Some(Distance { length, proved: true }) = game.left() {
                let truth = self::game(&crate::notations::id(game.board())).left().unwrap();
                prop_assert_eq!(length, truth.length);
            }
        }
        think(&mut game);
        for _ in 0..game.left().unwrap().length {
            game.show(4).into_iter().take(1).for_each(|step| game.play(step).unwrap());
        }
        prop_assert!(game.is_won());
    }

    /// Whatever the player did, and with no new plan, hints win in the moves promised, a proved
    /// distance is the true one, and a save brings the same game back.
    #[test]
    fn hints_always_win(kind in 0..4_usize, actions in prop::collection::vec(0..12_usize, 0..30)) {
        let mut game = Game::new(dealt(kind, actions.len() as u64)).unwrap();
        think(&mut game);
        for action in actions {
            let before = game.board().clone();
            let changed = match action {
                9 => game.undo(),
                10 => game.redo(),
                11 => game.hint().is_some_and(|step| game.play(step).is_ok()),
                _ => game.play(nth_move(kind, action)).is_ok(),
            };
            prop_assert_eq!(changed, before != *game.board());
        }
        let left = game.left().unwrap();
        if left.proved {
            prop_assert_eq!(left, self::game(&crate::notations::id(game.board())).left().unwrap());
        }
        let mut loaded = Game::load(&game.save()).unwrap();
        prop_assert_eq!((loaded.board(), loaded.moves()), (game.board(), game.moves()));
        let mut hints = 0;
        while let Some(step) = loaded.hint() {
            loaded.play(step).unwrap();
            hints += 1;
        }
        prop_assert!(loaded.is_won() && hints <= left.length);
    }
}

#[test]
fn every_best_move_is_shown_and_keeps_the_game_at_par() {
    let multi = r#"{"board": "8 6 7/2 5 4/3 0 1", "metric": "multi"}"#;
    let blanks = r#"{"board": "0 A 0/A B B", "goal": "A 0 B/0 A B"}"#;
    for text in ["0 3/2 1", "8 6 7/2 5 4/3 0 1", multi, blanks, "11111/11111/11111/11111/11111"] {
        let (mut game, solver, effort) = (game(text), Solver::new(), Effort::default());
        let (start, par) = (game.start().clone(), game.par().unwrap().length);
        assert_eq!(game.best_moves(), None);
        game.show(3);
        assert!(game.offer(&start, &Plan::all(&start, &solver, &effort).unwrap().unwrap()));
        let (shown, report) = (game.best_moves().unwrap(), solver.hint_all(&start, &effort));
        let best = report.best_moves().unwrap();
        assert!(best.len() > 1 && shown.len() == best.len(), "{text}");
        for &step in best {
            let mut game = game.clone();
            assert!(shown.contains(&step) && game.play(step).is_ok() && game.is_plan_ready());
            assert_eq!(game.left(), Some(Distance { length: par - 1, proved: true }), "{text}");
            assert_eq!(game.best_moves(), None);
            while let Some(next) = game.show(1).pop() {
                game.play(next).unwrap();
            }
            assert_eq!((game.is_won(), game.moves()), (true, par));
        }
    }
}
