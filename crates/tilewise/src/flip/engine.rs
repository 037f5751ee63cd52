//! Chooses the methods for a flip board, and keeps what boards of one wiring can share.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::fewest::{self, Kernel, Report};
use super::linear::{self, Factors};
use super::replay::Replay;
use super::tiny::Tiny;
use super::wiring::Wiring;
use super::{Grid, Puzzle, Rule, Solution, Unsolvable, proof};
use crate::run::budget::Budget;
use crate::run::memory::Reservation;
use crate::run::{Unknown, Updates, Verdict, parallel};

const MOST_KEPT: usize = 32;

/// What flip solves keep from one board to the next.
#[derive(Default)]
pub(crate) struct Engine {
    /// The newest is last.
    factorisations: RwLock<Vec<Arc<Factorisation>>>,
}

/// A wiring, ready for any board.
struct Factorisation {
    wiring: Wiring,
    factors: Arc<dyn Factors>,
    memory: Reservation,
    /// Made when a board first has the time for it.
    kernel: Mutex<Option<Arc<Kernel>>>,
}

impl Engine {
    pub(crate) fn solve(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        updates: &Updates<Solution>,
    ) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
        let wiring = &puzzle.wiring;
        if Tiny::fits(wiring)
            && let Some(verdict) = Tiny::with(wiring, |tiny| tiny.solve(puzzle))
        {
            return verdict;
        }
        self.solve_by_factors(puzzle, budget, updates)
    }

    /// The way for any board.
    pub(super) fn solve_by_factors(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        updates: &Updates<Solution>,
    ) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
        let _grids = budget.require(Self::bytes(puzzle), "solving this board")?;
        // The time limit does not cover a first solution.
        let factorisation = self.factorise(&puzzle.wiring, &budget.untimed())?;
        let verdict = factorisation.solve(puzzle, budget, updates);
        self.trim(budget);
        verdict
    }

    /// The board, the change to make, the presses for each goal, and the method's own copies.
    fn bytes(puzzle: &Puzzle) -> u64 {
        let (board, presses) = puzzle.grid_bytes();
        2 * board + puzzle.goals().len() as u64 * presses + linear::scratch_bytes(&puzzle.wiring)
    }

    /// Does the long part of a first solution beforehand, and within the time limit.
    pub(crate) fn prepare(&self, puzzle: &Puzzle, budget: &Budget) -> Result<(), Unknown> {
        if !Tiny::fits(&puzzle.wiring) {
            let _grids = budget.require(Self::bytes(puzzle), "solving this board")?;
            self.factorise(&puzzle.wiring, budget)?;
        }
        Ok(())
    }

    fn factorise(&self, wiring: &Wiring, budget: &Budget) -> Result<Arc<Factorisation>, Unknown> {
        let find =
            |kept: &[Arc<Factorisation>]| kept.iter().rfind(|one| one.wiring == *wiring).cloned();
        if let Some(one) = find(&self.factorisations.read().unwrap_or_else(PoisonError::into_inner))
        {
            return Ok(one);
        }
        let (factors, memory) = linear::factor(wiring, budget)?;
        let one = Arc::new(Factorisation {
            wiring: wiring.clone(),
            factors,
            memory,
            kernel: None.into(),
        });
        self.factorisations.write().unwrap_or_else(PoisonError::into_inner).push(Arc::clone(&one));
        Ok(one)
    }

    /// Forgets the oldest factorisations until the rest take a quarter of the memory at most.
    fn trim(&self, budget: &Budget) {
        let mut kept = self.factorisations.write().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = 0;
        let fits = |one: &&Arc<Factorisation>| {
            bytes += one.bytes();
            bytes <= budget.effort().memory() / 4
        };
        let surplus = kept.len() - kept.iter().rev().take(MOST_KEPT).take_while(fits).count();
        kept.drain(..surplus);
    }
}

impl Factorisation {
    fn bytes(&self) -> u64 {
        let buttons = self.wiring.buttons().unwrap_or_default();
        let listed: u64 = buttons.iter().map(|cells| 4 * cells.len() as u64).sum();
        let kernel = parallel::lock(&self.kernel).as_ref().map_or(0, |kernel| kernel.bytes());
        self.memory.bytes() + listed + kernel
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        updates: &Updates<Solution>,
    ) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
        let (mut goals, mut firsts) = (Vec::new(), Vec::new());
        for goal in puzzle.goals() {
            let change = puzzle.change(goal);
            let mut replay = Replay::new(&self.wiring, &change);
            let watch = &mut |presses: &Grid, ready| replay.follow(presses, ready);
            if let Some(presses) = self.factors.solve_watched(&change, watch) {
                let length = replay.finish(&presses).ok_or_else(Unknown::failed_replay)?;
                let lower_bound = self.first_bound(length, &change);
                // A goal that is yet to be tried may be nearer.
                let bound = if puzzle.goals().len() == 1 { lower_bound } else { 0 };
                let first =
                    |lower_bound| Some(Solution { presses: presses.clone(), length, lower_bound });
                updates.offer(length, bound, first);
                firsts.push(Solution { presses, length, lower_bound });
                goals.push(goal);
            }
        }
        let replays = |goal, presses: &Grid, length| {
            Replay::new(&self.wiring, &puzzle.change(goal)).finish(presses) == Some(length)
        };
        let lightened = self.lighten(&mut firsts, budget, &|index, length, bound, presses| {
            budget.note_bounds(length, bound);
            updates.offer(length, bound, |lower_bound| {
                let presses = Some(presses()).filter(|all| replays(goals[index], all, length))?;
                Some(Solution { presses, length, lower_bound })
            });
        });
        let lower_bound = firsts.iter().map(Solution::lower_bound).min().unwrap_or(0);
        let Some((best, goal)) = firsts.into_iter().zip(goals).min_by_key(|(one, _)| one.length)
        else {
            return proof::explain(puzzle, &self.factors, budget).map(Verdict::Unsolvable);
        };
        if lower_bound > best.length || lightened && !replays(goal, &best.presses, best.length) {
            return Err(Unknown::failed_replay());
        }
        Ok(Verdict::Solved(Solution { lower_bound, ..best }))
    }

    fn first_bound(&self, length: u64, change: &Grid) -> u64 {
        match self.factors.generators() {
            0 => length,
            // A cell needs at least as many steps as its change, and a press makes only so many.
            _ => change.total().div_ceil(self.wiring.widest_reach().max(1) as u64),
        }
    }

    /// Makes the best that the budget can of one solution for each goal. Returns whether it tried.
    fn lighten(&self, solutions: &mut [Solution], budget: &Budget, report: &Report) -> bool {
        let bound = solutions.iter().map(Solution::lower_bound).min();
        if bound >= solutions.iter().map(Solution::length).min() {
            return false;
        }
        if self.wiring.plain_rule() == Some(Rule::RowColumn) {
            fewest::lighten_lines(solutions, budget, report);
            return true;
        }
        self.kernel(budget)
            .map(|kernel| fewest::lighten(&kernel, solutions, budget, report))
            .is_some()
    }

    fn kernel(&self, budget: &Budget) -> Option<Arc<Kernel>> {
        if budget.expired() {
            return None;
        }
        let kept = parallel::lock(&self.kernel).clone();
        kept.or_else(|| {
            let kernel = Arc::new(Kernel::new(&self.wiring, &*self.factors, budget)?);
            if kernel.is_complete() {
                *parallel::lock(&self.kernel) = Some(Arc::clone(&kernel));
            }
            Some(kernel)
        })
    }
}
