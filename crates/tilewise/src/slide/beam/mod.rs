//! Shortens a solution for as long as there is time, on boards that are beyond proof.
//!
//! The work goes in rounds, each far wider than the last, so that there is soon a fair answer and
//! the last round still has most of the time. In a round every thread solves the board afresh
//! by a beam as wide as the time allows ([`stages`]), some from the goal backwards; then they share
//! the best solution, and solve stretches of it again ([`window`]).

mod direct;
mod drift;
mod field;
#[cfg(test)]
mod fit;
mod gather;
mod model;
mod pace;
mod path;
mod search;
mod stages;
#[cfg(test)]
mod tests;
mod window;

use std::time::Duration;

use super::board::undoing;
use super::construct::{Rectangle, append};
use super::incumbent::Incumbent;
use super::position::Position;
use crate::base::Size;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::parallel;
use field::Field;
use model::Model;
use pace::{Pace, Timing};
use search::Beam;

/// What a budget with no deadline is taken to allow.
const UNTIMED: Duration = Duration::from_secs(1);
/// The first round's width, and how many times wider each round is than the one before.
const FIRST_WIDTH: usize = 32;
const GROWTH: usize = 16;
/// A round that would take more than this share of the time left gets all of it.
const EARLY_SHARE: f64 = 0.1;
/// The part of a round that the fresh searches plan for. The rest is their margin, and polishes.
const SEARCH_SHARE: f64 = 0.8;
/// The tiles moved in a stretch, in one polish after another.
const SPANS: [usize; 5] = [56, 96, 36, 150, 72];
/// A narrower beam seldom shortens a stretch, so a hurried polish leaves some out instead.
const NARROWEST_POLISH: usize = 12;
/// A wider level could not be broken off promptly.
const WIDEST: usize = 1 << 21;
/// Seconds on a slow machine for what cannot be broken off: to replay one move, and to lay out
/// one cell for a beam.
const REPLAY_TIME: f64 = 6e-9;
const LAYOUT_TIME: f64 = 300e-9;
/// A thread's memory for the model and for stretches, and for its copies of the board.
const BASE_BYTES: u64 = 2 << 20;
const BYTES_PER_CELL: u64 = 64;
/// Room for some thousands of leaves, beyond which more width gains little.
const NARROW_BEAM_BYTES: u64 = 1 << 20;

/// The memory with which one thread can search to good effect.
pub(super) fn least_memory(size: Size) -> u64 {
    BASE_BYTES + NARROW_BEAM_BYTES + Field::bytes(size) + BYTES_PER_CELL * size.cells() as u64
}

/// Offers `best`, which solves `position`, each shorter solution found within the budget. Returns
/// early only on reaching its lower bound, or if there is no memory to search in.
pub(super) fn shorten(position: &Position, best: &mut Incumbent, budget: &Budget) {
    // On a line or a ring there is no choice of way, and the first solution is the shortest.
    let no_choice = position.size.is_line() || position.size.cells() == 4;
    if no_choice || budget.expired() || position.is_solved() {
        return;
    }
    let Incumbent { metric, length, ref moves, .. } = *best;
    let strays = position.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell);
    let area = Rectangle::around(position.size, strays.chain([position.blank]));
    let margin = moves.len() as f64 * REPLAY_TIME + area.size.cells() as f64 * LAYOUT_TIME;
    let time = budget.remaining().unwrap_or(UNTIMED);
    let budget = budget.limited_to(time.saturating_sub(Duration::from_secs_f64(margin)));
    if best.is_proved() || budget.expired() {
        return;
    }
    let area = area.crop(position);
    let mut improver = Improver {
        model: Model::fitted(metric),
        position,
        // A search holds its moves twice, and then the constructed rest.
        fixed_bytes: BASE_BYTES
            + Field::bytes(area.size)
            + BYTES_PER_CELL * area.size.cells() as u64
            + 3 * moves.len() as u64,
        leaf_bytes: Beam::bytes_per_leaf(metric, area.size.rows.max(area.size.columns)),
        levels: stages::expected_levels(&area, metric).min(length),
        views: [area.inverse(), area],
        salt: length,
        best,
        leaf_time: pace::usual_leaf_time(metric),
        polishes: 0,
    };
    let mut width = FIRST_WIDTH;
    while !improver.is_done(&budget) && improver.round(width, &budget) {
        width = (width * GROWTH).min(WIDEST);
    }
}

struct Improver<'a, 'b> {
    model: &'a Model,
    position: &'a Position,
    /// The unsolved part of the board: exchanged with its goal, and as it is.
    views: [Position; 2],
    best: &'a mut Incumbent<'b>,
    /// The memory of a thread: at any width, and for each leaf.
    fixed_bytes: u64,
    leaf_bytes: u64,
    /// How deep a fresh search is expected to go, and the seconds that a leaf is expected to take.
    levels: u64,
    leaf_time: f64,
    /// Differs from search to search.
    salt: u64,
    polishes: usize,
}

/// What a round has memory for.
struct Workspace {
    threads: usize,
    widest: usize,
    _memory: Reservation,
}

impl Improver<'_, '_> {
    fn is_done(&self, budget: &Budget) -> bool {
        self.best.is_proved() || budget.expired()
    }

    /// The width at which so many levels take the time left.
    fn affordable(&self, levels: u64, budget: &Budget) -> f64 {
        let left = budget.remaining().unwrap_or_default();
        left.as_secs_f64() / self.leaf_time / levels.max(1) as f64
    }

    /// Searches at `width`, or at whatever width fills the time. False if there is no memory to.
    fn round(&mut self, width: usize, budget: &Budget) -> bool {
        let affordable = self.affordable(self.levels, budget);
        let is_early = (width as f64) < EARLY_SHARE * affordable;
        let wanted = if is_early { width } else { (SEARCH_SHARE * affordable) as usize };
        // The last round's speed is only a guess, so it gets room to widen.
        let Some(workspace) =
            self.reserve(if is_early { width } else { wanted.saturating_mul(2) }, budget)
        else {
            return false;
        };
        let start = budget.spent();
        let time = budget.remaining().unwrap_or_default().mul_f64(SEARCH_SHARE);
        let timing =
            (!is_early).then_some(Timing { time, levels: self.levels, widest: workspace.widest });
        self.search(workspace.threads, wanted.min(workspace.widest), timing, budget);

        if is_early && width <= workspace.widest && width < WIDEST {
            // Nothing in this round depends on the clock, so what it proves is the same each time.
            self.polish(&workspace, width / 4, budget);
            return true;
        }
        let round = budget.limited_to(budget.spent().saturating_sub(start) / 2);
        while !self.is_done(&round) {
            // The stretches overlap by half.
            let width =
                self.affordable(2 * self.best.length / workspace.threads as u64, &round) / 2.0;
            self.polish(&workspace, width as usize, &round);
        }
        true
    }

    /// Books memory for beams up to `width` wide; with too little, narrower ones or fewer threads.
    fn reserve(&self, width: usize, budget: &Budget) -> Option<Workspace> {
        let bytes = |width: usize| self.fixed_bytes + self.leaf_bytes * width as u64;
        let threads = budget.threads() as u64;
        let wanted = threads * bytes(width.clamp(FIRST_WIDTH, WIDEST));
        let memory = budget.reserve_between(self.fixed_bytes + NARROW_BEAM_BYTES, wanted);
        let threads = threads.min(memory.bytes() / bytes(FIRST_WIDTH));
        let widest = (memory.bytes().checked_div(threads)? - self.fixed_bytes) / self.leaf_bytes;
        Some(Workspace { threads: threads as usize, widest: widest as usize, _memory: memory })
    }

    /// Solves the board afresh on each thread.
    fn search(&mut self, threads: usize, width: usize, timing: Option<Timing>, budget: &Budget) {
        let results = parallel::run(threads, |thread| {
            let salt = self.salt + thread as u64;
            let mut pace = Pace::new(budget, width, timing, salt);
            let view = &self.views[(salt & 1) as usize];
            let moves = stages::solve(self.model, view, self.best.length, &mut pace);
            let moves = if salt & 1 == 0 { moves.map(undoing) } else { moves };
            (moves, pace.leaf_time())
        });
        self.salt += threads as u64 | 1;
        for (moves, leaf_time) in results {
            self.leaf_time = leaf_time.unwrap_or(self.leaf_time);
            self.best.offer(moves, 0);
        }
        self.levels = self.best.length;
    }

    /// Solves stretches again; each thread takes a part of the solution.
    fn polish(&mut self, workspace: &Workspace, width: usize, budget: &Budget) {
        if self.is_done(budget) {
            return;
        }
        let (size, span) = (self.position.size, SPANS[self.polishes % SPANS.len()]);
        let mut blank = self.position.blank;
        let parts =
            self.best.moves.chunks(self.best.moves.len().div_ceil(workspace.threads).max(2 * span));
        let parts: Vec<_> = parts
            .map(|part| {
                let start = blank;
                blank = window::blank_after(size, start, part);
                (start, part)
            })
            .collect();
        let polished = parallel::run(parts.len(), |thread| {
            let width = width.clamp(NARROWEST_POLISH, workspace.widest);
            let mut pace = Pace::new(budget, width, None, self.polishes as u64);
            window::polish(self.model, size, parts[thread].0, parts[thread].1, span, &mut pace)
        });
        self.polishes += 1;
        let mut moves = Vec::with_capacity(self.best.moves.len());
        polished.into_iter().flatten().for_each(|direction| append(&mut moves, direction));
        let is_shorter = |moves: &Vec<_>| self.best.metric.length(moves) < self.best.length;
        self.best.offer(Some(moves).filter(is_shorter), 0);
    }
}
