//! Every method against one plain elimination, brute force and published figures.

mod limits;
mod methods;
pub(super) mod plain;
mod published;
mod slips;
mod ties;

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use self::plain::{Plain, numbers};
use super::{Builder, Engine, Goal, Grid, Puzzle, Rule, Solution, Suspect, Unsolvable};
use crate::base::Size;
use crate::base::vector::PORTABLE;
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown, Updates, Verdict};

/// A seeded source of puzzles.
pub(super) struct Dice(ChaCha8Rng);

/// Runs `test` with this many seeds, every other one on the portable kernels. A failure's output
/// ends with its seed.
pub(super) fn for_seeds(count: u64, mut test: impl FnMut(&mut Dice)) {
    for seed in 0..count {
        println!("seed {seed}");
        PORTABLE.set(seed % 2 == 1);
        test(&mut Dice(ChaCha8Rng::seed_from_u64(seed)));
    }
    PORTABLE.set(false);
}

impl Dice {
    pub(super) fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn size(&mut self, short: usize, long: usize) -> Size {
        let size = Size::new(1 + self.below(short), 1 + self.below(long));
        self.pick(&[size, size.transposed()])
    }

    fn grid(&mut self, size: Size, states: u16) -> Grid {
        let values = (0..size.cells()).map(|_| self.below(states.into()) as u8);
        Grid::from_values(size, values.collect()).unwrap()
    }

    /// Each of `cells`, with this chance in a hundred.
    fn some(&mut self, cells: impl IntoIterator<Item = u32>, percent: usize) -> Vec<u32> {
        cells.into_iter().filter(|_| self.below(100) < percent).collect()
    }

    /// Any rule or free buttons, perhaps with holes or wrapping, and any kind of goal.
    pub(super) fn wiring(&mut self, size: Size, states: u16) -> Builder {
        let (cells, percent) = (0..size.cells() as u32, self.pick(&[0, 0, 10, 40]));
        let holes = self.some(cells.clone(), percent);
        let builder = Builder::new(size).states(states).holes(holes.clone());
        let builder = builder.goal(self.goal(size, states)).wrap(self.below(3) == 0);
        if self.below(4) > 0 {
            return builder.rule(self.pick(Rule::ALL));
        }
        let (count, percent) = (1 + self.below(size.cells() + 4), self.pick(&[5, 20, 50]));
        let lights = cells.filter(|cell| !holes.contains(cell));
        builder.buttons((0..count).map(|_| self.some(lights.clone(), percent)).collect())
    }

    fn goal(&mut self, size: Size, states: u16) -> Goal {
        match self.below(4) {
            0 => Goal::Off,
            1 => Goal::On,
            2 => Goal::Uniform,
            _ => Goal::Board(self.grid(size, states)),
        }
    }

    pub(super) fn solvable(&mut self, builder: Builder) -> Puzzle {
        let (blank, percent) = (builder.build().unwrap(), self.pick(&[10, 100, 100]));
        let (size, states) = (blank.size(), blank.states());
        let goal = match blank.goal() {
            Goal::Board(goal) => goal.clone(),
            Goal::Off => Grid::blank(size),
            Goal::On => Grid::pack(size, vec![(states - 1) as u8; size.cells()]),
            Goal::Uniform => Grid::pack(size, vec![self.below(states.into()) as u8; size.cells()]),
        };
        let (mut puzzle, press_size) = (blank.with_board(goal).unwrap(), blank.press_size());
        let mut presses = Grid::blank(press_size);
        for button in self.some(0..press_size.cells() as u32, percent) {
            let (row, column) = press_size.locate(button as usize);
            if puzzle.wiring.is_button(row, column) {
                presses.set(row, column, self.below(states.into()) as u8);
            }
        }
        puzzle.apply(&presses).unwrap();
        puzzle
    }

    /// A solvable board, one with a cell changed, or any board.
    fn puzzle(&mut self, builder: Builder) -> Puzzle {
        let puzzle = self.solvable(builder);
        let (size, states, mut board) = (puzzle.size(), puzzle.states(), puzzle.board().clone());
        let (row, column) = size.locate(self.below(size.cells()));
        match self.below(4) {
            0 => board = self.grid(size, states),
            1 => board.set(row, column, self.below(states.into()) as u8),
            _ => {}
        }
        puzzle.with_board(board).unwrap()
    }
}

type Answer = Result<Verdict<Solution, Unsolvable>, Unknown>;

pub(super) fn to_the_end() -> Effort {
    Effort::default().with_optimal(true).with_threads(1)
}

fn solve(puzzle: &Puzzle, effort: &Effort) -> Answer {
    Budget::alone(effort, |budget| Engine::default().solve(puzzle, budget, &Updates::default()))
}

fn solution(puzzle: &Puzzle, effort: &Effort) -> Solution {
    let Ok(Verdict::Solved(solution)) = solve(puzzle, effort) else { panic!("no solution") };
    let mut replayed = puzzle.clone();
    replayed.apply(solution.presses()).unwrap();
    assert!(replayed.is_solved());
    solution
}

/// Replays a solution, or checks the proofs and the suspects. Returns the solution's bound
/// and length.
fn judge(plain: &Plain, puzzle: &Puzzle, answer: Answer) -> Option<(u64, u64)> {
    let board = numbers(puzzle.board());
    let needed = plain.needed(&board, puzzle.goal());
    let why = match answer.unwrap() {
        Verdict::Unsolvable(why) => why,
        Verdict::Solved(solution) => {
            let presses = numbers(solution.presses());
            assert!(needed.contains(&plain.effect(&presses)), "{puzzle:?}");
            assert_eq!(solution.length(), u64::from(presses.iter().sum::<u32>()));
            return Some((solution.lower_bound(), solution.length()));
        }
    };
    assert_eq!(why.proofs().len(), needed.len());
    for (proof, change) in why.proofs().iter().zip(&needed) {
        assert!(plain.is_proof(&numbers(proof), change), "{puzzle:?}");
    }
    let mends = |&(cell, value): &(usize, u32)| {
        let mut board = board.clone();
        board[cell] = value;
        plain.needed(&board, puzzle.goal()).iter().any(|change| plain.solve(change).is_some())
    };
    let reaches = |goal: &Goal| plain.solve(&plain.needed(&board, goal)[0]).is_some();
    assert!([Goal::Off, Goal::On].iter().filter(|goal| reaches(goal)).eq(why.reachable_goals()));

    let columns = puzzle.size().columns;
    let work = plain.lights.len() * needed.len() * usize::from(puzzle.states());
    let Some(suspects) = why.suspects() else {
        assert!(work > 1 << 18, "{puzzle:?}");
        return None;
    };
    let cell = |one: &Suspect| one.row * columns + one.column;
    assert_eq!(suspects.iter().map(cell).collect::<BTreeSet<_>>().len(), suspects.len());
    let repairs = suspects.iter().flat_map(|one| one.values().map(|to| (cell(one), to.into())));
    let mut repairs: Vec<(usize, u32)> = repairs.collect();
    repairs.sort_unstable();
    if work <= 600 {
        let values = |&cell| (0..puzzle.states().into()).map(move |value| (cell, value));
        let expected: Vec<_> = plain.lights.iter().flat_map(values).filter(mends).collect();
        assert_eq!(repairs, expected, "{puzzle:?}");
    } else {
        assert!(repairs.iter().step_by(repairs.len() / 4 + 1).all(mends), "{puzzle:?}");
    }
    None
}
