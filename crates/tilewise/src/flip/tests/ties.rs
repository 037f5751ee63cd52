//! Every lightest solution, against a list of all solutions.

use super::plain::{Plain, numbers};
use super::{Dice, for_seeds, to_the_end};
use crate::base::Size;
use crate::flip::{Builder, Goal, Grid, Puzzle, Rule};
use crate::{Move, Report, Solution, Solver};

fn listed(report: &Report) -> Vec<Vec<u32>> {
    let presses = |one: &Solution| match one {
        Solution::Flip(one) => numbers(one.presses()),
        Solution::Slide(_) => unreachable!(),
    };
    report.solutions().iter().map(presses).collect()
}

/// Returns the number of ties.
fn assert_all_found(puzzle: &Puzzle, plain: &Plain, threads: usize) -> usize {
    let (solver, effort) = (Solver::new(), to_the_end().with_threads(threads));
    let (expected, board) = (plain.ties(puzzle), puzzle.clone().into());
    let report = solver.solve_all(&board, 10_000, &effort);
    assert_eq!(report.count(), Some(&(expected.len() as u64).into()), "{puzzle:?}");
    let mut found = listed(&report);
    found.sort();
    assert_eq!(found, expected, "{puzzle:?}");
    assert_eq!(solver.solve_all(&board, 2, &effort).solutions().len(), expected.len().min(2));

    let size = puzzle.press_size();
    let pressed = (0..size.cells()).filter(|&at| expected.iter().any(|tie| tie[at] > 0));
    let best = pressed.map(|at| size.locate(at)).map(|(row, column)| Move::Press { row, column });
    assert_eq!(solver.hint_all(&board, &effort).best_moves(), Some(&Vec::from_iter(best)[..]));
    expected.len()
}

#[test]
fn any_wiring_has_the_ties_that_a_list_of_all_solutions_has() {
    let mut tied = 0;
    for_seeds(600, |dice: &mut Dice| {
        let (size, states) = (dice.size(4, 6), dice.pick(&[2, 2, 2, 3, 4, 6, 8]));
        let builder = dice.wiring(size, states);
        let puzzle = dice.puzzle(builder);
        let plain = Plain::new(&puzzle);
        if plain.solutions() < 5000.0 {
            tied += usize::from(assert_all_found(&puzzle, &plain, dice.pick(&[1, 3])) > 1);
        }
    });
    assert!(tied > 60, "{tied}");
}

#[test]
fn so_has_the_row_column_rule() {
    for_seeds(120, |dice| {
        let goal = dice.pick(&[0, 1]);
        let builder = Builder::new(dice.size(5, 9)).rule(Rule::RowColumn);
        let puzzle = dice.solvable(builder.goal([Goal::Off, Goal::Uniform][goal].clone()));
        assert_all_found(&puzzle, &Plain::new(&puzzle), 1);
    });
}

/// Each light has two buttons of its own, of which either will do.
#[test]
fn ties_in_separate_parts_multiply_past_any_machine_word() {
    let lights = Grid::from_values(Size::new(1, 200), vec![1; 200]).unwrap();
    let buttons = (0..400).map(|button| vec![button / 2]).collect();
    let puzzle = Puzzle::builder(lights).buttons(buttons).build().unwrap().into();
    let report = Solver::new().solve_all(&puzzle, 50, &to_the_end());
    let two_to_the_200 = "1606938044258990275541962092341162602522202993782792835301376";
    assert_eq!(report.count().unwrap().to_string(), two_to_the_200);
    assert_eq!(std::collections::BTreeSet::from_iter(listed(&report)).len(), 50);
}

/// These kernels have 64, 128 and 200 dimensions.
#[test]
fn a_few_presses_on_a_board_with_too_many_solutions_to_list_are_counted() {
    for (side, rule) in [(79, Rule::Cross), (159, Rule::Cross), (101, Rule::RowColumn)] {
        let mut puzzle = Builder::new(Size::new(side, side)).rule(rule).build().unwrap();
        (1..9).for_each(|nth| puzzle.press(9 * nth, nth * nth).unwrap());
        let report = Solver::new().solve_all(&puzzle.into(), 5, &to_the_end());
        assert_eq!((report.count(), report.solutions()[0].length()), (Some(&1.into()), 8));
    }
}
