//! Boards that were solvable until one cell was copied wrongly.

use std::time::Duration;

use super::*;

fn why(puzzle: &Puzzle, effort: &Effort) -> Option<Unsolvable> {
    match solve(puzzle, effort).unwrap() {
        Verdict::Unsolvable(why) => Some(why),
        Verdict::Solved(_) => None,
    }
}

fn cells(why: &Unsolvable) -> Option<Vec<(usize, usize)>> {
    Some(why.suspects()?.iter().map(|one| (one.row, one.column)).collect())
}

fn with_slip(puzzle: &Puzzle, (row, column): (usize, usize), step: u8) -> Puzzle {
    let mut board = puzzle.board().clone();
    board.set(row, column, puzzle.wiring.ring.add(board.get(row, column), step));
    puzzle.with_board(board).unwrap()
}

fn scrambled(dice: &mut Dice, side: usize, states: u16, presses: usize) -> Puzzle {
    let mut puzzle = Builder::new(Size::new(side, side)).states(states).build().unwrap();
    (0..presses).for_each(|_| puzzle.press(dice.below(side), dice.below(side)).unwrap());
    puzzle
}

/// Symmetric presses make a symmetric board.
fn symmetric(dice: &mut Dice) -> Puzzle {
    let (half, mut puzzle) = (dice.grid(Size::new(5, 3), 2), scrambled(dice, 5, 2, 0));
    let counts = (0..25).map(|cell| half.get(cell / 5, (cell % 5).min(4 - cell % 5)));
    puzzle.apply(&Grid::pack(puzzle.size(), counts.collect())).unwrap();
    puzzle
}

/// Of 200 slips, how many are named first, and how many are the first suspect in reading order.
fn hits(mut level: impl FnMut(&mut Dice) -> Puzzle) -> (usize, usize) {
    let (mut dice, mut tried) = (Dice(ChaCha8Rng::seed_from_u64(0)), 0);
    let (mut ranked, mut in_order) = (0, 0);
    while tried < 200 {
        let puzzle = level(&mut dice);
        let slip = puzzle.size().locate(dice.below(puzzle.size().cells()));
        let step = 1 + dice.below(usize::from(puzzle.states()) - 1) as u8;
        let first = to_the_end().with_time_limit(Duration::ZERO);
        let Some(why) = why(&with_slip(&puzzle, slip, step), &first) else { continue };
        let cells = cells(&why).unwrap();
        assert!(cells.contains(&slip), "{puzzle:?}");
        ranked += usize::from(cells[0] == slip);
        in_order += usize::from(cells.iter().min() == Some(&slip));
        tried += 1;
    }
    (ranked, in_order)
}

#[test]
fn the_slip_in_a_level_is_usually_named_first() {
    let cases = [
        ("5x5, 3 presses", hits(|dice| scrambled(dice, 5, 2, 3)), 180),
        ("5x5, 6 presses", hits(|dice| scrambled(dice, 5, 2, 6)), 140),
        ("5x5, 10 presses", hits(|dice| scrambled(dice, 5, 2, 10)), 80),
        ("5x5, symmetric", hits(symmetric), 80),
        ("5x5, 3 states, 8 presses", hits(|dice| scrambled(dice, 5, 3, 8)), 160),
        ("14x14, 25 presses", hits(|dice| scrambled(dice, 14, 2, 25)), 180),
    ];
    for (name, (ranked, in_order), _) in cases {
        println!("{name}: {ranked} first by rank, {in_order} first in reading order");
    }
    assert!(cases.iter().all(|&(_, (ranked, in_order), least)| ranked >= least.max(in_order)));
}

#[test]
fn a_corner_press_with_a_light_missed() {
    let mut puzzle = Builder::new(Size::new(5, 5)).build().unwrap();
    puzzle.press(4, 4).unwrap();
    let why = why(&with_slip(&puzzle, (4, 4), 1), &to_the_end()).unwrap();
    let mut cells = cells(&why).unwrap();
    assert_eq!(cells[0], (4, 4));
    cells.sort_unstable();
    assert_eq!(cells, [(0, 0), (0, 4), (4, 0), (4, 4)]);
}

/// These have more invariants than are sampled. Under row-column, a board with an odd number of
/// columns is solvable just when its rows have one parity, and likewise for the columns.
#[test]
fn sampled_invariants_lose_no_suspect_and_add_none() {
    for_seeds(4, |dice| {
        for (rows, columns) in [(69, 71), (69, 70), (70, 69)] {
            let size = Size::new(rows, columns);
            let puzzle = dice.solvable(Builder::new(size).rule(Rule::RowColumn));
            let slip = (dice.below(rows), dice.below(columns));
            let mut cells =
                cells(&why(&with_slip(&puzzle, slip, 1), &to_the_end()).unwrap()).unwrap();
            cells.sort_unstable();
            let mends = |&(row, column): &(usize, usize)| {
                (row == slip.0 || columns % 2 == 0) && (column == slip.1 || rows % 2 == 0)
            };
            let all = (0..size.cells()).map(|cell| size.locate(cell));
            assert_eq!(cells, all.filter(mends).collect::<Vec<_>>());
        }
    });
}

/// Few buttons on many cells leave more invariants than are sampled, with any number of states.
#[test]
fn sampled_invariants_match_brute_force() {
    for_seeds(12, |dice| {
        let (size, states) = (Size::new(4, 20), dice.pick(&[2, 3, 4, 6]));
        let buttons = (0..8).map(|_| (0..2).map(|_| dice.below(12) as u32).collect()).collect();
        let puzzle = dice.solvable(Builder::new(size).states(states).buttons(buttons));
        let puzzle =
            with_slip(&puzzle, (0, dice.below(12)), 1 + dice.below(usize::from(states) - 1) as u8);
        judge(&Plain::new(&puzzle), &puzzle, solve(&puzzle, &to_the_end()));
    });
}

/// A board of one column and 3k + 2 rows has one invariant, which leaves out every third cell.
#[test]
fn a_list_that_does_not_fit_is_left_out_whole() {
    let puzzle = with_slip(&Builder::new(Size::new(300_002, 1)).build().unwrap(), (0, 0), 1);
    let count = |effort: Effort| why(&puzzle, &effort).unwrap().suspects().map(<[_]>::len);
    assert_eq!(count(to_the_end()), Some(200_002));
    assert_eq!(count(to_the_end().with_memory(24 << 20)), None);
    assert_eq!(count(to_the_end().with_time_limit(Duration::ZERO)), None);
}
