//! Seeded choices.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..=high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn colour(&mut self, low: f32, high: f32) -> [f32; 3] {
        [(); 3].map(|()| self.between(low, high))
    }

    /// Half of these cannot be solved.
    pub fn tiles(&mut self, count: usize) -> Vec<u32> {
        let mut tiles = Vec::from_iter(0..count as u32);
        (1..count).for_each(|at| tiles.swap(at, self.below(at + 1)));
        tiles
    }

    /// Each state comes about as often as the others.
    pub fn lights(&mut self, count: usize, states: u32) -> Vec<Option<u32>> {
        self.tiles(count).into_iter().map(|tile| Some(tile % states)).collect()
    }
}
