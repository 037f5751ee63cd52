//! Fits the model's weights, by playing against itself on seeded boards of its own making.
//!
//! A narrow beam solves a board. At each level, one leaf turns out to be on the way to the
//! solution. Taking a leaf's chance of being that one as proportional to `exp(-score / UNIT)`, a
//! step of RMSProp makes what happened likelier: the terms of that leaf get lighter, and those of
//! leaves drawn by their chances get heavier. The next board is solved with the new weights.
//!
//! To write the weight files again, from nothing:
//!
//! ```text
//! cargo test --release -p tilewise --lib beam::fit -- --ignored --nocapture
//! ```

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::direct::Goal;
use super::field::Field;
use super::model::{Model, TABLES, Ties};
use super::search::Beam;
use crate::base::Size;
use crate::run::Effort;
use crate::run::budget::Budget;
use crate::slide::position::Position;
use crate::slide::samples::{shuffled, walked};
use crate::slide::{Direction, Metric};

/// The difference in score that makes a leaf `e` times less likely.
const UNIT: f32 = 96.0;
/// Leaves drawn at each level.
const RIVALS: usize = 2;
/// Boards for each step.
const BATCH: usize = 8;
/// Damps the steps of weights that are seldom seen.
const DAMPING: f32 = 4.0;

const SIZES: [(usize, usize); 16] = [
    (5, 5),
    (5, 5),
    (5, 5),
    (5, 5),
    (6, 6),
    (6, 6),
    (6, 6),
    (7, 7),
    (7, 7),
    (7, 7),
    (8, 8),
    (10, 10),
    (4, 8),
    (5, 7),
    (3, 10),
    (2, 12),
];

const RECIPES: [(Metric, [Round; 2]); 2] = [
    (
        Metric::Single,
        [
            Round { batches: 600, width: 64, rate: 0.02 },
            Round { batches: 400, width: 256, rate: 0.008 },
        ],
    ),
    (
        Metric::Multi,
        [
            Round { batches: 600, width: 32, rate: 0.03 },
            Round { batches: 300, width: 128, rate: 0.01 },
        ],
    ),
];

/// A further round for single-tile moves, from the rounded weights so far, and its seed.
const REFINEMENT: (Round, u64) = (Round { batches: 1200, width: 512, rate: 0.006 }, 77);

/// A stretch of the fit, over which the rate falls to nothing.
struct Round {
    batches: usize,
    width: usize,
    rate: f32,
}

struct Fit {
    metric: Metric,
    ties: Ties,
    weights: Vec<f32>,
    mean_squares: Vec<f32>,
    /// By table and index.
    gradient: Vec<f32>,
    random: ChaCha8Rng,
}

impl Fit {
    fn new(metric: Metric) -> Self {
        let ties = Ties::new();
        let zeros = vec![0.0; ties.weights];
        let (gradient, random) = (vec![0.0; TABLES << 16], ChaCha8Rng::seed_from_u64(1));
        Self { metric, ties, weights: zeros.clone(), mean_squares: zeros, gradient, random }
    }

    fn restarted(&self, seed: u64) -> Self {
        let weights = self.rounded().into_iter().map(f32::from).collect();
        Self { weights, random: ChaCha8Rng::seed_from_u64(seed), ..Self::new(self.metric) }
    }

    fn rounded(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| weight.round() as i16).collect()
    }

    fn run(&mut self, round: &Round, budget: &Budget) {
        let (mut moves, mut distance) = (0, 0);
        for batch in 0..round.batches {
            let model = Model::new(self.metric, &self.ties, &self.rounded());
            for _ in 0..BATCH {
                let position = self.board();
                moves += self.metric.length(&self.play(&model, &position, round.width, budget));
                distance += position.manhattan();
            }
            let left = 1.0 - batch as f32 / round.batches as f32;
            self.step(round.rate * (2.0 * left).min(1.0));
            if (batch + 1) % round.batches.div_ceil(8) == 0 {
                println!("batch {batch}: {:.4} x Manhattan", moves as f64 / distance as f64);
                (moves, distance) = (0, 0);
            }
        }
    }

    /// Half have the blank's home in a corner; a third are scrambled by a walk, not shuffled.
    fn board(&mut self) -> Position {
        let mut below = |limit: usize| self.random.next_u32() as usize % limit;
        let (rows, columns) = SIZES[below(SIZES.len())];
        let size = Size::new(rows, columns);
        let blank_home = if below(2) == 0 { 0 } else { below(size.cells()) };
        let walk = (below(3) == 0).then(|| (10 + below(100)) * size.cells());
        let seed = self.random.next_u64();
        walk.map_or_else(
            || shuffled(size, blank_home, seed),
            |steps| walked(size, blank_home, steps, seed),
        )
    }

    /// Searches, adds to the gradient, and returns the moves, which may stop short of the goal.
    fn play(
        &mut self,
        model: &Model,
        position: &Position,
        width: usize,
        budget: &Budget,
    ) -> Vec<Direction> {
        let owed = position.manhattan() as i32;
        let mut beam = Beam::new(Field::new(model, position), owed, width, self.random.next_u64());
        let (mut least_owed, mut idle) = (owed, 0);
        while least_owed > 0
            && idle < 60
            && beam.advance(&Goal { most_owed: i32::MAX }, width, budget)
        {
            let best = beam.best();
            idle = if best.owed < least_owed { 0 } else { idle + 1 };
            least_owed = least_owed.min(best.owed);
            let chances = beam.leaves().iter().scan(0.0, |sum, leaf| {
                *sum += ((best.score - leaf.score) as f32 / UNIT).min(20.0).exp();
                Some(*sum)
            });
            let chances: Vec<f32> = chances.collect();
            for _ in 0..RIVALS {
                let draw =
                    self.random.next_u32() as f32 / u32::MAX as f32 * chances[chances.len() - 1];
                let rival = if best.owed == 0 {
                    best
                } else {
                    beam.leaves()[chances.partition_point(|&sum| sum < draw)]
                };
                beam.visit(rival, |field| self.add(field, -1.0 / RIVALS as f32));
            }
        }
        let moves = beam.settle(beam.best());
        let mut field = Field::new(model, position);
        for level in self.metric.split(&moves) {
            level.iter().for_each(|&direction| field.slide(direction));
            self.add(&field, 1.0);
        }
        moves
    }

    fn add(&mut self, field: &Field, amount: f32) {
        field.terms(|term| self.gradient[term.slot()] += amount);
    }

    fn step(&mut self, rate: f32) {
        let mut slopes = vec![0.0; self.weights.len()];
        self.ties
            .terms
            .iter()
            .for_each(|&(term, weight)| slopes[weight] += self.gradient[term.slot()]);
        self.ties.terms.iter().for_each(|&(term, _)| self.gradient[term.slot()] = 0.0);
        for ((weight, mean_square), slope) in
            self.weights.iter_mut().zip(&mut self.mean_squares).zip(slopes)
        {
            let keep = if *mean_square == 0.0 { 0.0 } else { 0.99 };
            *mean_square = keep * *mean_square + (1.0 - keep) * slope * slope;
            *weight -= rate * UNIT * slope / (mean_square.sqrt() + DAMPING);
        }
    }
}

#[test]
#[ignore = "takes minutes, and rewrites the weight files"]
fn write_weights() {
    for (metric, rounds) in RECIPES {
        let mut fit = Fit::new(metric);
        Budget::alone(&Effort::default().with_optimal(true), |budget| {
            rounds.iter().for_each(|round| fit.run(round, budget));
            if metric == Metric::Single {
                fit = fit.restarted(REFINEMENT.1);
                fit.run(&REFINEMENT.0, budget);
            }
        });
        let bytes: Vec<u8> = fit.rounded().into_iter().flat_map(i16::to_le_bytes).collect();
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/slide/beam");
        std::fs::write(format!("{folder}/{metric}.weights"), bytes).unwrap();
    }
}
