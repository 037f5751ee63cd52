//! Chooses the methods for a flip board, and keeps what boards of one wiring can share.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::fewest::{self, Kernel, Report, Ties};
use super::linear::{self, Factors};
use super::replay::Replay;
use super::tiny::Tiny;
use super::wiring::Wiring;
use super::{Grid, Puzzle, Rule, Solution, Unsolvable, proof};
use crate::base::Count;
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

    /// The number of solutions as short as `best`, which is proved shortest, and the first `list`.
    pub(crate) fn solutions(
        &self,
        puzzle: &Puzzle,
        best: &Solution,
        list: usize,
        budget: &Budget,
    ) -> Result<(Count, Vec<Solution>), Unknown> {
        let Ties { count, listed, .. } = self.ties(puzzle, best, list, budget)?;
        let (length, lower_bound) = (best.length, best.length);
        Ok((
            count,
            listed.into_iter().map(|presses| Solution { presses, length, lower_bound }).collect(),
        ))
    }

    /// The same, with the buttons that they press.
    pub(crate) fn ties(
        &self,
        puzzle: &Puzzle,
        best: &Solution,
        list: usize,
        budget: &Budget,
    ) -> Result<Ties, Unknown> {
        let bytes = Self::bytes(puzzle) + 6 * puzzle.grid_bytes().1;
        let _grids = budget.require(bytes, "counting the solutions")?;
        let ties = self.factorise(&puzzle.wiring, budget)?.ties(puzzle, best, list, budget);
        self.trim(budget);
        ties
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
        let lightened =
            self.lighten(&mut firsts, u64::MAX, budget, &|index, length, bound, presses| {
                budget.note_bounds(length, bound);
                updates.offer(length, bound, |lower_bound| {
                    let presses =
                        Some(presses()).filter(|all| replays(goals[index], all, length))?;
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

    fn ties(
        &self,
        puzzle: &Puzzle,
        best: &Solution,
        list: usize,
        budget: &Budget,
    ) -> Result<Ties, Unknown> {
        let (mut ties, length) = (Ties::new(puzzle.press_size().cells(), list), best.length);
        let short = || budget.why_short();
        let kernel = || self.kernel(budget).filter(|kernel| kernel.is_complete());
        for change in puzzle.goals().map(|goal| puzzle.change(goal)) {
            let weigh = |presses: &Grid| Replay::new(&self.wiring, &change).finish(presses);
            let mut lightest = [best.clone()];
            if weigh(&best.presses).is_none() {
                let Some(presses) = self.factors.solve(&change) else { continue };
                let first = weigh(&presses).ok_or_else(Unknown::failed_replay)?;
                let lower_bound = self.first_bound(first, &change).max(length);
                lightest = [Solution { presses, length: first, lower_bound }];
                self.lighten(&mut lightest, length + 1, budget, &|_, _, _, _| {});
            }
            let (earlier, [Solution { presses, lower_bound, .. }]) = (ties.listed.len(), &lightest);
            if *lower_bound > length {
                continue;
            } else if weigh(presses) != Some(length) {
                return Err(short());
            } else if self.factors.generators() == 0 {
                ties.add_only(presses, self.wiring.ring);
            } else if self.wiring.plain_rule() == Some(Rule::RowColumn) {
                ties.add_lines(presses, kernel, budget)?;
            } else {
                ties.add(presses, &*kernel().ok_or_else(short)?, budget)?;
            }
            for (nth, presses) in ties.listed[earlier..].iter().enumerate() {
                if weigh(presses) != Some(length) {
                    return Err(Unknown::failed_replay());
                } else if nth > 0 {
                    budget.check()?;
                }
            }
        }
        Ok(ties)
    }

    fn first_bound(&self, length: u64, change: &Grid) -> u64 {
        match self.factors.generators() {
            0 => length,
            // A cell needs at least as many steps as its change, and a press makes only so many.
            _ => change.total().div_ceil(self.wiring.widest_reach().max(1) as u64),
        }
    }

    /// Makes the best that the budget can of one solution for each goal. Returns whether it tried.
    fn lighten(
        &self,
        solutions: &mut [Solution],
        enough: u64,
        budget: &Budget,
        report: &Report,
    ) -> bool {
        let bound = solutions.iter().map(Solution::lower_bound).min();
        let best = solutions.iter().map(Solution::length).fold(enough, u64::min);
        if bound.is_none_or(|bound| bound >= best) {
            return false;
        }
        if self.wiring.plain_rule() == Some(Rule::RowColumn) {
            fewest::lighten_lines(solutions, enough, budget, report);
            return true;
        }
        self.kernel(budget)
            .map(|kernel| fewest::lighten(&kernel, solutions, enough, budget, report))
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
