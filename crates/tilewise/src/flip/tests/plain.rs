//! One plain elimination and brute force, from the rules as stated. Shares no code with the solver.

use std::collections::{BTreeSet, HashMap};

use crate::flip::{Goal, Grid, Puzzle, Rule};

type Vector = Vec<u32>;

pub(in crate::flip) struct Plain {
    states: u32,
    /// The cells that are not holes.
    pub(super) lights: Vec<usize>,
    /// What each place in the grid of presses adds to the board; `None` at a hole.
    effects: Vec<Option<Vector>>,
    cells: usize,
    /// Pivots with their rows, in which an effect is followed by the presses that make it.
    rows: Vec<(usize, Vector)>,
}

pub(in crate::flip) fn numbers(grid: &Grid) -> Vector {
    grid.values().map(u32::from).collect()
}

fn changes(puzzle: &Puzzle, button: usize, cell: usize) -> bool {
    let Some(rule) = puzzle.rule() else {
        return puzzle.buttons().unwrap()[button].contains(&(cell as u32));
    };
    let (rows, columns) = (puzzle.size().rows as i64, puzzle.size().columns as i64);
    let (button, cell) = (button as i64, cell as i64);
    let (down, right) = (cell / columns - button / columns, cell % columns - button % columns);
    let steps = |gap: i64, side: i64| {
        (-2..=2_i64).filter(move |step| *step == gap || puzzle.wrap() && (step - gap) % side == 0)
    };
    let mut moves =
        steps(down, rows).flat_map(|a| steps(right, columns).map(move |b| a * a + b * b));
    let squared_distances: &[i64] = match rule {
        Rule::Cross => &[0, 1],
        Rule::Diagonal => &[0, 2],
        Rule::Moore => &[0, 1, 2],
        Rule::Knight => &[0, 5],
        Rule::Neighbours if button == cell => return false,
        Rule::Neighbours => &[1],
        Rule::RowColumn => return down == 0 || right == 0,
    };
    moves.any(|distance| squared_distances.contains(&distance))
}

impl Plain {
    pub(in crate::flip) fn new(puzzle: &Puzzle) -> Self {
        let (cells, columns) = (puzzle.size().cells(), puzzle.size().columns);
        let is_light = |cell: usize| !puzzle.is_hole(cell / columns, cell % columns);
        let effect = |button| {
            let changed = |cell| u32::from(is_light(cell) && changes(puzzle, button, cell));
            (puzzle.rule().is_none() || is_light(button)).then(|| (0..cells).map(changed).collect())
        };
        let effects = (0..puzzle.press_size().cells()).map(effect).collect();
        let lights = (0..cells).filter(|&cell| is_light(cell)).collect();
        let mut plain =
            Self { states: puzzle.states().into(), lights, effects, cells, rows: Vec::new() };
        plain.eliminate();
        plain
    }

    /// Euclid's algorithm down each column. The multiple of a pivot row that clears its pivot stays
    /// in play, which is all that a composite modulus needs.
    fn eliminate(&mut self) {
        let buttons = self.effects.len();
        let row = |(button, effect): (usize, &Option<Vector>)| {
            let presses = (0..buttons).map(|other| u32::from(other == button));
            Some(effect.as_ref()?.iter().copied().chain(presses).collect())
        };
        let mut pending: Vec<Vector> = self.effects.iter().enumerate().filter_map(row).collect();
        for column in 0..self.cells + buttons {
            let mut pivot = vec![0; self.cells + buttons];
            for other in &mut pending {
                while other[column] != 0 {
                    let times = pivot[column] / other[column];
                    self.add(&mut pivot, other, self.states - times);
                    std::mem::swap(&mut pivot, other);
                }
            }
            if pivot[column] != 0 {
                let mut cleared = vec![0; pivot.len()];
                self.add(&mut cleared, &pivot, self.order(pivot[column]));
                pending.push(cleared);
                pending.retain(|row| row.iter().any(|&entry| entry != 0));
                self.rows.push((column, pivot));
            }
        }
    }

    fn add(&self, sum: &mut [u32], vector: &[u32], times: u32) {
        if !times.is_multiple_of(self.states) {
            sum.iter_mut().zip(vector).for_each(|(a, b)| *a = (*a + b * times) % self.states);
        }
    }

    fn order(&self, entry: u32) -> u32 {
        (1..).find(|times| (times * entry).is_multiple_of(self.states)).unwrap()
    }

    /// The quiet patterns, each with how many of its multiples differ.
    fn quiet(&self) -> impl Iterator<Item = (&[u32], u32)> {
        let rows = self.rows.iter().filter(|(pivot, _)| *pivot >= self.cells);
        rows.map(|(pivot, row)| (&row[self.cells..], self.order(row[*pivot])))
    }

    pub(super) fn nullity(&self) -> usize {
        self.quiet().count()
    }

    /// How many solutions a solvable board has.
    pub(in crate::flip) fn solutions(&self) -> f64 {
        self.quiet().map(|(_, order)| f64::from(order)).product()
    }

    /// The logarithm, to base 2, of the share of all changes that presses can make.
    pub(super) fn log_share(&self) -> f64 {
        let rows = self.rows.iter().filter(|(pivot, _)| *pivot < self.cells);
        let reached: f64 = rows.map(|(at, row)| f64::from(self.order(row[*at])).log2()).sum();
        reached - self.lights.len() as f64 * f64::from(self.states).log2()
    }

    pub(super) fn effect(&self, presses: &[u32]) -> Vector {
        let mut sum = vec![0; self.cells];
        for (effect, &times) in self.effects.iter().zip(presses).filter(|(_, times)| **times > 0) {
            assert!(times < self.states);
            self.add(&mut sum, effect.as_ref().expect("a hole is pressed"), times);
        }
        sum
    }

    /// Whether no press changes the weighted sum, and `change` does.
    pub(super) fn is_proof(&self, weights: &[u32], change: &[u32]) -> bool {
        let sum = |cells: &[u32]| cells.iter().zip(weights).map(|(a, b)| a * b).sum::<u32>();
        let kept = |cells: &[u32]| sum(cells).is_multiple_of(self.states);
        self.effects.iter().flatten().all(|effect| kept(effect)) && !kept(change)
    }

    /// Each board that counts as the goal.
    fn goals(&self, goal: &Goal) -> Vec<Vector> {
        let values = match goal {
            Goal::Board(board) => return vec![numbers(board)],
            Goal::Off => 0..1,
            Goal::On => self.states - 1..self.states,
            Goal::Uniform => 0..self.states,
        };
        let cell = |value, cell| if self.lights.binary_search(&cell).is_ok() { value } else { 0 };
        values.map(|value| (0..self.cells).map(|at| cell(value, at)).collect()).collect()
    }

    /// What the presses must add to `board`, for each goal board.
    pub(super) fn needed(&self, board: &[u32], goal: &Goal) -> Vec<Vector> {
        let mut goals = self.goals(goal);
        goals.iter_mut().for_each(|goal| self.add(goal, board, self.states - 1));
        goals
    }

    pub(super) fn solve(&self, change: &[u32]) -> Option<Vector> {
        let mut sum = vec![0; self.cells + self.effects.len()];
        for (pivot, row) in self.rows.iter().filter(|(pivot, _)| *pivot < self.cells) {
            let fits =
                |times: &u32| (sum[*pivot] + times * row[*pivot]) % self.states == change[*pivot];
            let times = (0..self.states).find(fits)?;
            self.add(&mut sum, row, times);
        }
        (sum[..self.cells] == *change).then(|| sum.split_off(self.cells))
    }

    /// The fewest presses, by trying every solution.
    pub(in crate::flip) fn fewest(&self, puzzle: &Puzzle) -> Option<u64> {
        let quiet: Vec<_> = self.quiet().collect();
        let needed = self.needed(&numbers(puzzle.board()), puzzle.goal());
        let firsts = needed.iter().filter_map(|change| self.solve(change));
        firsts.map(|first| self.lightest(first, &quiet)).min()
    }

    /// Every solution that has the fewest presses, in order.
    pub(super) fn ties(&self, puzzle: &Puzzle) -> Vec<Vector> {
        let needed = self.needed(&numbers(puzzle.board()), puzzle.goal());
        let mut all = Vec::from_iter(needed.iter().filter_map(|change| self.solve(change)));
        for (pattern, order) in self.quiet() {
            for (nth, times) in
                (0..all.len()).flat_map(|nth| (1..order).map(move |times| (nth, times)))
            {
                let mut other = all[nth].clone();
                self.add(&mut other, pattern, times);
                all.push(other);
            }
        }
        let fewest = all.iter().map(|presses| presses.iter().sum::<u32>()).min();
        all.retain(|presses| Some(presses.iter().sum()) == fewest);
        all.sort();
        all.dedup();
        all
    }

    fn lightest(&self, mut presses: Vector, quiet: &[(&[u32], u32)]) -> u64 {
        let [(pattern, order), rest @ ..] = quiet else {
            return presses.iter().sum::<u32>().into();
        };
        let each = |_| {
            self.add(&mut presses, pattern, 1);
            self.lightest(presses.clone(), rest)
        };
        (0..*order).map(each).min().unwrap()
    }

    /// Each solvable board's distance, by a breadth-first search back from the goal.
    pub(super) fn distances(&self, goal: &Goal) -> HashMap<Vector, u64> {
        let mut distances = HashMap::new();
        let mut layer: BTreeSet<_> = self.goals(goal).into_iter().collect();
        for distance in 0.. {
            distances.extend(layer.iter().map(|board| (board.clone(), distance)));
            let before = |(board, effect): (&Vector, &Vector)| {
                let mut board = board.clone();
                self.add(&mut board, effect, self.states - 1);
                Some(board).filter(|board| !distances.contains_key(board))
            };
            let effects = || self.effects.iter().flatten();
            let pairs = layer.iter().flat_map(|board| effects().map(move |effect| (board, effect)));
            layer = pairs.filter_map(before).collect();
            if layer.is_empty() {
                break;
            }
        }
        distances
    }
}
