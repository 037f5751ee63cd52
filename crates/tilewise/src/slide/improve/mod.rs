//! Shortens a solution for as long as there is time, on boards that are beyond proof.
//!
//! The work goes in rounds, each far longer than the last, so that there is soon a fair answer and
//! the last round still has nearly all the time. In a round every thread solves the board afresh
//! by a beam as wide as the time allows ([`sweep`]), some from the goal backwards; then they share
//! the best solution, and solve stretches of it again ([`window`]).

mod beam;
mod direct;
mod drift;
mod field;
#[cfg(test)]
mod fit;
mod model;
mod pace;
mod sweep;
#[cfg(test)]
mod tests;
mod window;

use std::time::Duration;

use super::construct::{Rectangle, append};
use super::position::Position;
use super::{Direction, Metric};
use crate::budget::Budget;
use crate::parallel;
use beam::Beam;
use field::Field;
use model::Model;
use pace::{Pace, Plan};

/// What a budget with no deadline is taken to allow.
const UNTIMED: Duration = Duration::from_secs(1);
/// How many times longer a round is than the one before.
const GROWTH: f64 = 24.0;
/// The part of a round that the fresh searches plan for. The rest is their margin, or polishes.
const SEARCH_SHARE: f64 = 0.9;
/// A round is not worth starting with a narrower beam, unless it is the only one.
const USEFUL_WIDTH: f64 = 32.0;
/// A wider level could not be broken off promptly.
const WIDEST: u64 = 1 << 21;
/// Seconds to replay one move, on a slow machine.
const REPLAY_TIME: f64 = 6e-9;
/// A thread's copies of the board and its lists by cell, apart from its [`Field`].
const BYTES_PER_CELL: u64 = 64;

/// Replaces `moves`, which solve `position`, by the shortest solution found within the budget.
/// Returns early only on reaching `lower_bound`, or if there is no memory to search in.
pub(super) fn shorten(
    position: &Position,
    metric: Metric,
    moves: &mut Vec<Direction>,
    lower_bound: u64,
    budget: &Budget,
) {
    // On a line or a ring there is no choice of way, and the first solution is the shortest.
    let no_choice =
        position.size.rows.min(position.size.columns) == 1 || position.size.cells() == 4;
    if no_choice || budget.expired() || position.is_solved() {
        return;
    }
    let replay = Duration::from_secs_f64(moves.len() as f64 * REPLAY_TIME);
    let budget = budget.limited_to(budget.remaining().unwrap_or(UNTIMED).saturating_sub(replay));
    let length = metric.length(moves);
    if length <= lower_bound || budget.expired() {
        return;
    }
    let strays = position.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell);
    let area = Rectangle::around(position.size, strays.chain([position.blank])).crop(position);

    // A thread's solution, its completion, and room for the first to grow.
    let fixed = Field::bytes(position.size)
        + BYTES_PER_CELL * position.size.cells() as u64
        + 3 * moves.len() as u64;
    let per_leaf = Beam::bytes_per_leaf(metric, area.size.rows.max(area.size.columns));
    let mut improver = Improver {
        model: Model::fitted(metric),
        position,
        levels: sweep::expected_levels(&area, metric).min(length),
        views: [window::inverse(&area), area],
        moves,
        length,
        lower_bound,
        threads: 1,
        widest: 1,
        leaf_time: pace::usual_leaf_time(metric),
        salt: budget.spent().as_nanos() as u64,
    };
    while improver.length > lower_bound && !budget.expired() {
        let round = budget.limited_to(improver.round_time(budget.remaining().unwrap_or_default()));
        let threads = budget.threads() as u64;
        // The speed is only a guess, so there is room for a beam twice as wide as expected.
        let width = (2.0 * improver.width_for(round.remaining().unwrap_or_default())) as u64;
        let wanted = fixed + per_leaf * width.clamp(USEFUL_WIDTH as u64, WIDEST);
        let memory = budget.reserve_up_to(threads * wanted);
        let threads = threads.min(memory.bytes() / (fixed + per_leaf * USEFUL_WIDTH as u64));
        if threads == 0 {
            return;
        }
        improver.threads = threads as usize;
        improver.widest = ((memory.bytes() / threads - fixed) / per_leaf) as usize;
        improver.search(&round, &budget);
        improver.polish(&round);
    }
}

struct Improver<'a> {
    model: &'a Model,
    position: &'a Position,
    /// The unsolved part of the board: exchanged with its goal, and as it is.
    views: [Position; 2],
    moves: &'a mut Vec<Direction>,
    length: u64,
    lower_bound: u64,
    /// How deep a fresh search is expected to go.
    levels: u64,
    threads: usize,
    widest: usize,
    /// In seconds.
    leaf_time: f64,
    salt: u64,
}

impl Improver<'_> {
    /// The width of a search that takes `time`.
    fn width_for(&self, time: Duration) -> f64 {
        time.as_secs_f64() / self.leaf_time / self.levels.max(1) as f64
    }

    fn round_time(&self, left: Duration) -> Duration {
        let mut time = left;
        while self.width_for(time) / GROWTH > USEFUL_WIDTH.max(2.0 * self.widest as f64) {
            time = time.div_f64(GROWTH);
        }
        time
    }

    /// Solves the board afresh on each thread. A search that is late may go on to `deadline`.
    fn search(&mut self, round: &Budget, deadline: &Budget) {
        let time = round.remaining().unwrap_or_default().mul_f64(SEARCH_SHARE);
        let plan = Plan { time, levels: self.levels, widest: self.widest };
        let width = self.width_for(time) as usize;
        let results = parallel::run(self.threads, |thread| {
            let salt = self.salt.wrapping_add(thread as u64);
            let mut pace = Pace::new(deadline, width, Some(plan), salt);
            let view = &self.views[(salt & 1) as usize];
            let moves = sweep::solve(self.model, view, self.length, &mut pace);
            let moves = if salt & 1 == 0 { moves.map(window::undoing) } else { moves };
            (moves, pace.leaf_time())
        });
        self.salt = self.salt.wrapping_add(self.threads as u64 | 1);
        for (moves, leaf_time) in results {
            self.leaf_time = leaf_time.unwrap_or(self.leaf_time);
            if let Some(moves) = moves {
                self.offer(moves, deadline);
            }
        }
        self.levels = self.levels.min(self.length);
    }

    /// Solves stretches again until the round ends; each thread takes a part of the solution.
    fn polish(&mut self, round: &Budget) {
        if self.length <= self.lower_bound || round.expired() {
            return;
        }
        let size = self.position.size;
        let time = round.remaining().unwrap_or_default();
        let mut blank = self.position.blank;
        let parts = self.moves.chunks(self.moves.len().div_ceil(self.threads).max(window::SPAN));
        let parts: Vec<_> = parts
            .map(|part| {
                let start = blank;
                blank = window::blank_after(size, start, part);
                (start, part)
            })
            .collect();
        // The stretches overlap by half.
        let levels = 2 * self.length / parts.len() as u64;
        let plan = Plan { time, levels, widest: self.widest };
        let width = (time.as_secs_f64() / self.leaf_time) as u64 / levels.max(1);
        let polished = parallel::run(parts.len(), |thread| {
            let mut pace = Pace::new(round, width as usize, Some(plan), self.salt);
            window::polish(self.model, size, parts[thread].0, parts[thread].1, &mut pace)
        });
        let mut moves = Vec::with_capacity(self.moves.len());
        polished.into_iter().flatten().for_each(|direction| append(&mut moves, direction));
        self.offer(moves, round);
    }

    fn offer(&mut self, moves: Vec<Direction>, budget: &Budget) {
        let length = self.model.metric.length(&moves);
        if length < self.length {
            (*self.moves, self.length) = (moves, length);
            budget.note_bounds(length, self.lower_bound);
        }
    }
}
