use std::time::Duration;

use super::*;
use crate::flip::PressCounts;
use crate::flip::replay::Replay;

const STATES: &[u16] = &[2, 2, 2, 2, 3, 4, 5, 6, 8, 9, 12];

/// Holds a puzzle to the plain elimination, and to every solution if they are few.
fn compare(puzzle: &Puzzle) {
    let plain = Plain::new(puzzle);
    let work = plain.solutions() * (puzzle.press_size().cells() * puzzle.goals().len()) as f64;
    if work > 3e5 {
        judge(&plain, puzzle, solve(puzzle, &to_the_end().with_time_limit(Duration::ZERO)));
    } else {
        let fewest = plain.fewest(puzzle).map(|fewest| (fewest, fewest));
        assert_eq!(judge(&plain, puzzle, solve(puzzle, &to_the_end())), fewest, "{puzzle:?}");
        let by_factors = |budget: &Budget| {
            Engine::default().solve_by_factors(puzzle, budget, &Updates::default())
        };
        assert_eq!(judge(&plain, puzzle, Budget::alone(&to_the_end(), by_factors)), fewest);
    }

    let analysis =
        puzzle.analyze(&to_the_end().with_memory(1 << 24).with_time_limit(Duration::ZERO));
    assert!(analysis.nullity().is_none_or(|nullity| nullity == plain.nullity() as u64));
    if *puzzle.goal() != Goal::Uniform {
        let log = |&(prime, power): &(u16, u64)| f64::from(prime).log2() * power as f64;
        let odds: f64 = analysis.odds().unwrap().iter().map(log).sum();
        assert!((odds + plain.log_share()).abs() < 1e-6, "{puzzle:?}");
    }
    for pattern in analysis.quiet_patterns().unwrap_or_default() {
        assert!(pattern.total() > 0 && plain.effect(&numbers(pattern)).iter().all(|&n| n == 0));
    }
}

#[test]
fn every_4x4_board_matches_brute_force() {
    let (size, effort, engine) = (Size::new(4, 4), to_the_end(), Engine::default());
    let grid = |word: usize| Grid::pack(size, (0..16).map(|at| (word >> at & 1) as u8).collect());
    for rule in [Rule::Cross, Rule::RowColumn] {
        let blank = Builder::new(size).rule(rule).build().unwrap();
        let (plain, mut fewest) = (Plain::new(&blank), vec![None; 1 << 16]);
        for presses in 0..1 << 16 {
            let effect = plain.effect(&numbers(&grid(presses)));
            let board = effect.iter().rev().fold(0, |word, &bit| word << 1 | bit as usize);
            fewest[board] = fewest[board].into_iter().chain([presses.count_ones()]).min();
        }
        for goal in [Goal::Off, Goal::Uniform] {
            let blank = Builder::new(size).rule(rule).goal(goal.clone()).build().unwrap();
            for board in 0..1 << 16 {
                let all_on = fewest[board ^ 0xffff].filter(|_| goal == Goal::Uniform);
                let expected = fewest[board].into_iter().chain(all_on).min().map(u64::from);
                let puzzle = blank.with_board(grid(board)).unwrap();
                let found = match Budget::alone(&effort, |all| {
                    engine.solve(&puzzle, all, &Updates::default())
                })
                .unwrap()
                {
                    Verdict::Solved(best) => Some((best.lower_bound(), best.length())),
                    Verdict::Unsolvable(_) => None,
                };
                assert_eq!(found, expected.map(|length| (length, length)), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn small_puzzles_match_a_search_of_all_their_boards() {
    for_seeds(300, |dice| {
        let (states, size) = (dice.pick(STATES), dice.size(3, 4));
        if f64::from(states).powi(size.cells() as i32) > 5000.0 {
            return;
        }
        let builder = dice.wiring(size, states);
        let blank = builder.clone().build().unwrap();
        let plain = Plain::new(&blank);
        let distances = plain.distances(blank.goal());
        for _ in 0..6 {
            let puzzle = dice.puzzle(builder.clone());
            let expected = distances.get(&numbers(puzzle.board())).map(|&length| (length, length));
            assert_eq!(judge(&plain, &puzzle, solve(&puzzle, &to_the_end())), expected);
        }
        let mut depths = vec![0; *distances.values().max().unwrap() as usize + 1];
        distances.values().for_each(|&distance| depths[distance as usize] += 1);
        let analysis = blank.analyze(&to_the_end());
        assert_eq!(analysis.depths(), Some(&depths[..]), "{blank:?}");
        assert_eq!(analysis.worst_case(), Some(depths.len() as u64 - 1), "{blank:?}");
        assert_eq!(analysis.solvable_boards(), Some(distances.len() as u128), "{blank:?}");
    });
}

#[test]
fn any_wiring_matches_plain_elimination() {
    for_seeds(700, |dice| {
        let (size, states) = (dice.size(7, 9), dice.pick(STATES));
        let builder = dice.wiring(size, states);
        compare(&dice.puzzle(builder));
    });
}

#[test]
fn many_states_match_plain_elimination() {
    for_seeds(120, |dice| {
        let (size, states) = (dice.size(4, 5), dice.pick(&[30, 36, 128, 210, 251, 255, 256]));
        let builder = dice.wiring(size, states).goal(Goal::On);
        compare(&dice.puzzle(builder));
    });
}

#[test]
fn long_boards_match_plain_elimination() {
    for_seeds(40, |dice| {
        let (size, states) = (dice.size(3, 90), dice.pick(STATES));
        let builder = dice.wiring(size, states).goal(Goal::Off);
        compare(&dice.puzzle(builder));
    });
}

#[test]
fn the_closed_forms_match_plain_elimination() {
    for_seeds(160, |dice| {
        let size = if dice.below(4) == 0 { dice.size(2, 140) } else { dice.size(11, 14) };
        let rule = dice.pick(&[Rule::Cross, Rule::RowColumn]);
        let builder = Builder::new(size).rule(rule).goal(dice.goal(size, 2));
        compare(&dice.puzzle(builder));
    });
}

#[test]
fn dense_buttons_match_plain_elimination() {
    for_seeds(12, |dice| {
        let size = Size::new(2, 64 + dice.below(40));
        let (count, cells) = (128.max(size.cells() + 12 - dice.below(24)), 0..size.cells() as u32);
        let percent = dice.pick(&[2, 50]);
        let buttons = (0..count).map(|_| dice.some(cells.clone(), percent)).collect();
        compare(&dice.puzzle(Builder::new(size).buttons(buttons)));
    });
}

/// Too large for the plain elimination, these span many words, strips and blocks. A solution is its
/// own evidence, and the chase of the same wiring as free buttons must agree on the nullity.
#[test]
fn large_boards_agree_with_their_own_wiring_as_free_buttons() {
    let shapes = [
        (65, 65),
        (64, 129),
        (131, 47),
        (2, 1601),
        (1601, 2),
        (1, 1151),
        (35, 35),
        (4301, 2),
        (5, 1301),
        (1101, 65),
    ];
    let mut shapes = shapes.into_iter().flat_map(|shape| [shape; 2]);
    for_seeds(20, |dice| {
        let (rows, columns) = shapes.next().unwrap();
        let (size, first) =
            (Size::new(rows, columns), to_the_end().with_time_limit(Duration::ZERO));
        let puzzle = dice.solvable(Builder::new(size).wrap(rows == 35));
        let number = |(row, column)| (row * columns + column) as u32;
        let reach = |(row, column)| puzzle.reach(row, column).into_iter().map(number).collect();
        let buttons = (0..size.cells()).map(|cell| reach(size.locate(cell))).collect();
        let listed = Puzzle::builder(puzzle.board().clone()).buttons(buttons).build().unwrap();
        solution(&puzzle, &first);
        solution(&listed, &first);
        let [by_rule, by_list] = [puzzle, listed].map(|one| one.analyze(&to_the_end()).nullity());
        assert_eq!(by_rule.unwrap(), by_list.unwrap());
    });
}

#[test]
fn the_replay_rejects_any_one_wrong_cell() {
    for_seeds(200, |dice| {
        let (size, states) = (dice.size(4, 1400), dice.pick(&[2, 2, 2, 6]));
        let builder =
            if size.cells() > 400 { Builder::new(size) } else { dice.wiring(size, states) };
        let (wiring, _) = builder.wire().unwrap();
        let mut presses = dice.grid(wiring.press_size(), wiring.ring.states);
        if wiring.buttons().is_none() {
            wiring.clear_holes(&mut presses);
        }
        let mut change = wiring.effect(&presses);
        let ready = dice.below(presses.size().rows + 1);
        let replay = |change: &Grid| {
            let mut replay = Replay::new(&wiring, change);
            replay.follow(&presses, ready);
            replay.finish(&presses)
        };
        assert_eq!(replay(&change), Some(presses.total()));
        let (row, column) = size.locate(dice.below(size.cells()));
        change.set(row, column, wiring.ring.add(change.get(row, column), 1));
        assert!(wiring.is_hole(row, column) || replay(&change).is_none());
    });
}

#[test]
fn counted_presses_match_single_presses() {
    for_seeds(200, |dice| {
        let (size, states) = (dice.size(5, 70), dice.pick(STATES));
        let builder = dice.wiring(size, states);
        let start = dice.puzzle(builder);
        let (mut end, buttons) = (start.clone(), start.press_size());
        Budget::alone(&to_the_end(), |budget| {
            let mut counts = PressCounts::new(&start, budget).unwrap();
            for _ in 0..40 {
                let (row, column) = (dice.below(buttons.rows + 1), dice.below(buttons.columns));
                let times = 1 + dice.below(14) as u64;
                let singly = (0..times).try_for_each(|_| end.press(row, column));
                assert_eq!(counts.add(row, column, times), singly);
            }
            assert_eq!(counts.finish(), end);
        });
    });
}

#[test]
fn updates_are_solutions_that_only_improve_with_bounds_that_hold() {
    let mut improved = 0;
    for_seeds(60, |dice| {
        let (size, states) = (dice.size(9, 11), dice.pick(&[2, 2, 3, 4]));
        let builder = match dice.below(3) {
            0 => Builder::new(Size::new(9, 11)).rule(Rule::RowColumn),
            1 => Builder::new(Size::new(19, 19)).goal(Goal::Uniform),
            _ => dice.wiring(size, states).wrap(false).rule(Rule::Cross),
        };
        let (puzzle, heard) = (dice.solvable(builder), std::sync::Mutex::new(Vec::new()));
        let listener = |solution| heard.lock().unwrap().push(solution);
        let answer = Budget::alone(&to_the_end(), |budget| {
            Engine::default().solve_by_factors(&puzzle, budget, &Updates::to(Some(&listener)))
        });
        let Ok(Verdict::Solved(best)) = answer else { panic!("{puzzle:?}") };
        let heard: Vec<Solution> = heard.into_inner().unwrap();
        for update in &heard {
            let mut replayed = puzzle.clone();
            replayed.apply(update.presses()).unwrap();
            assert!(replayed.is_solved() && update.length() == update.presses().total());
            assert!(update.lower_bound() <= best.length());
        }
        assert!(heard.is_sorted_by(|a, b| {
            a != b && a.length() >= b.length() && a.lower_bound() <= b.lower_bound()
        }));
        assert_eq!(heard.last().map(Solution::length), Some(best.length()));
        improved += usize::from(heard[0].length() > best.length());
    });
    assert!(improved >= 20, "{improved}");
}
