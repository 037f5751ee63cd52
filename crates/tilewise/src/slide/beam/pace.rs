//! Sets a beam's width, level by level, so that its search ends when its time does.

use std::time::Duration;

use super::search::{Aim, Beam};
use crate::run::Stage;
use crate::run::budget::Budget;
use crate::slide::Metric;

/// Leaves between looks at the clock.
const CLOCK_INTERVAL: u64 = 2048;
/// What a level costs by itself, in leaves.
const LEVEL_COST: u64 = 2;

/// The seconds that a leaf is taken to need until that has been measured.
pub(super) fn usual_leaf_time(metric: Metric) -> f64 {
    match metric {
        Metric::Single => 250e-9,
        Metric::Multi => 800e-9,
    }
}

pub(super) struct Pace<'a> {
    /// When this ends, the search is given up.
    budget: Budget<'a>,
    width: usize,
    timing: Option<Timing>,
    /// Makes this search differ from others like it.
    pub(super) salt: u64,
    levels: u64,
    /// Leaves expanded, in all and at the last look at the clock.
    work: u64,
    counted: u64,
    start: Duration,
}

/// How a search is meant to use its time.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) time: Duration,
    pub(super) levels: u64,
    pub(super) widest: usize,
}

impl<'a> Pace<'a> {
    /// Keeps to `width`; with a timing, only starts from it.
    pub(super) fn new(
        budget: &Budget<'a>,
        width: usize,
        timing: Option<Timing>,
        salt: u64,
    ) -> Self {
        let start = budget.spent();
        let width = width.clamp(1, timing.map_or(usize::MAX, |timing| timing.widest));
        Self { budget: *budget, width, timing, salt, levels: 0, work: 0, counted: 0, start }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn expired(&self) -> bool {
        self.budget.expired()
    }

    pub(super) fn budget(&self) -> Budget<'a> {
        self.budget
    }

    /// Leaves so many seconds of the budget for other work, and a margin for a busy machine.
    pub(super) fn end_early(&mut self, seconds: f64) {
        if let Some(left) = self.budget.remaining() {
            let kept = Duration::from_secs_f64(seconds) + left / 12;
            self.budget = self.budget.limited_to(left.saturating_sub(kept));
        }
    }

    /// The seconds that a leaf has taken, if there have been enough to tell.
    pub(super) fn leaf_time(&self) -> Option<f64> {
        let seconds = self.elapsed().as_secs_f64();
        (self.work >= CLOCK_INTERVAL && seconds > 0.0).then(|| seconds / self.work as f64)
    }

    fn elapsed(&self) -> Duration {
        self.budget.spent().saturating_sub(self.start)
    }

    /// Takes `beam` one level deeper, unless time is up or it has no move left.
    pub(super) fn advance(&mut self, beam: &mut Beam, aim: &impl Aim) -> bool {
        self.levels += 1;
        self.work += beam.leaves().len() as u64 + LEVEL_COST;
        if self.work - self.counted >= CLOCK_INTERVAL {
            self.budget.count_nodes(self.work - self.counted);
            self.counted = self.work;
            self.budget.report(Stage::Improving, None);
            if self.expired() {
                return false;
            }
            self.adjust();
        }
        beam.advance(aim, self.width, &self.budget)
    }

    fn adjust(&mut self) {
        // The first levels are too few to tell the speed.
        let Some(timing) = self.timing.filter(|timing| self.elapsed() > timing.time / 32) else {
            return;
        };
        let Some(leaf_time) = self.leaf_time() else { return };
        let levels_left = timing.levels.saturating_sub(self.levels).max(timing.levels / 16).max(1);
        let time_left = timing.time.saturating_sub(self.elapsed()).as_secs_f64();
        let work = time_left / leaf_time / levels_left as f64;
        self.width = (work as usize).saturating_sub(LEVEL_COST as usize).clamp(1, timing.widest);
    }
}
