//! Solves a slide board: decides it by parity, constructs a solution, improves it and replays it.

use std::time::Duration;

use super::all::{self, Graph, Shortest};
use super::incumbent::Incumbent;
use super::position::Position;
use super::proof::Proof;
use super::prove::{self, Supply, Watch};
use super::{
    Checkpoint, Direction, Goal, Metric, Puzzle, Solution, Unsolvable, construct, general,
};
use crate::base::Size;
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown, Updates, Verdict};
use crate::tables::Cache;

/// The copies of a board that the search for all its solutions holds, besides those that it stores.
const BYTES_A_CELL: u64 = 64;

/// What slide solves keep from one board to the next.
#[derive(Default)]
pub(crate) struct Engine {
    supply: Supply,
}

impl Engine {
    pub(crate) fn new(cache: Cache) -> Self {
        Self { supply: Supply::new(cache) }
    }

    pub(crate) fn solve(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        updates: &Updates<Solution>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<Verdict<Solution, Unsolvable>, Unknown> {
        if !puzzle.is_ordinary() {
            return general::solve(&self.supply, puzzle, budget, updates);
        }
        let position = Position::new(puzzle);
        if !position.is_solvable() {
            return Ok(Verdict::Unsolvable(Unsolvable::new(puzzle)));
        }
        let (first, _memory) = construct::solve_within(&position, budget)?;
        let listener = |best: &Incumbent| {
            budget.note_bounds(best.length, best.lower_bound);
            let replayed = |bound| Solution::with_proved_bound(puzzle, best.moves.clone(), bound);
            updates.offer(best.length, best.lower_bound, replayed);
        };
        let mut best = Incumbent::new(puzzle.metric(), first, &listener);
        let keep = |proof: &Proof| checkpoint.iter().for_each(|file| file.keep(puzzle, proof));
        let watch = Watch {
            has_listener: updates.has_listener(),
            earlier: checkpoint.and_then(|file| file.proof(puzzle)),
            keep: checkpoint.and(Some(&keep)),
        };
        prove::solve(&self.supply, &position, &mut best, watch, budget);
        let solution = Solution::with_proved_bound(puzzle, best.moves, best.lower_bound);
        solution.map(Verdict::Solved).ok_or_else(Unknown::failed_replay)
    }

    /// Asks about all solutions that are as short as `best`, which is proved shortest and has a move.
    pub(crate) fn shortest<T>(
        &self,
        puzzle: &Puzzle,
        best: &Solution,
        budget: &Budget,
        ask: impl Fn(&Shortest) -> Result<T, Unknown>,
    ) -> Result<T, Unknown> {
        let _copies = budget.require(BYTES_A_CELL * puzzle.size().cells() as u64, "this board")?;
        let mut answer = None;
        let work = &mut |graph: &dyn Graph, starts: &[Vec<u32>]| {
            answer = Some(ask(&Shortest { puzzle, length: best.length(), graph, starts, budget }));
        };
        if puzzle.is_ordinary() {
            all::with_positions(
                &self.supply,
                (puzzle, best),
                &[Position::new(puzzle)],
                budget,
                work,
            )?;
        } else {
            general::with_graph(&self.supply, (puzzle, best), budget, work)?;
        }
        answer.expect("the work is called")
    }

    /// See [`Solver::search_branch`](crate::Solver::search_branch).
    pub(crate) fn search_branch(
        &self,
        puzzle: &Puzzle,
        prefix: &[Direction],
        bound: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Direction>>, Unknown> {
        if !puzzle.is_ordinary() {
            return Err(Unknown::new("only the search of an ordinary board has branches"));
        }
        let position = Position::new(puzzle);
        let legal = puzzle.tiles_moved(prefix).count() == prefix.len() && position.is_solvable();
        let Some(rest) = bound.checked_sub(prefix.len() as u64).filter(|_| legal) else {
            return Ok(None);
        };
        let found = prove::search_branch(&self.supply, &position, prefix, rest, budget)?;
        match found.map(|found| [prefix, &found].concat()) {
            Some(moves) if !puzzle.is_solved_by(&moves) => Err(Unknown::failed_replay()),
            moves => Ok(moves),
        }
    }

    pub(crate) fn is_cheaper_backwards(
        &self,
        puzzle: &Puzzle,
        bound: u64,
        seconds: f64,
        budget: &Budget,
    ) -> bool {
        puzzle.is_ordinary()
            && puzzle.is_solvable()
            && prove::is_cheaper_backwards(
                &self.supply,
                &Position::new(puzzle),
                bound,
                seconds,
                budget,
            )
    }

    pub(crate) fn batch_time(&self) -> &prove::BatchTime {
        &self.supply.batch_time
    }

    pub(crate) fn build_tables(
        &self,
        size: Size,
        goal: &Goal,
        metric: Metric,
        budget: &Budget,
    ) -> Result<String, Unknown> {
        let solved =
            Puzzle::solved(size, goal.clone()).map_err(|error| Unknown::new(error.cause()))?;
        if !solved.is_ordinary() {
            return Err(Unknown::new("a goal that leaves cells open has no tables to keep"));
        }
        prove::build_tables(&self.supply, size, solved.blank(), metric, budget)
    }
}

impl Puzzle {
    /// Whether any moves reach the goal. With walls, or several blanks in a single line, only
    /// `false` is certain: a [`Solver`](crate::Solver) decides the rest.
    pub fn is_solvable(&self) -> bool {
        if self.is_ordinary() {
            Position::new(self).is_solvable()
        } else {
            !general::is_blocked(self)
        }
    }
}

impl Solution {
    /// The solution that `moves` make, with as much of `lower_bound` as a search of up to a second
    /// can prove. Nothing, if the moves fail their replay or the bound turns out to be false.
    #[deprecated(note = "use `Solution::from_moves`; only a `Solver` proves bounds")]
    pub fn new(puzzle: &Puzzle, moves: Vec<Direction>, lower_bound: u64) -> Option<Self> {
        let claimed = Self::with_proved_bound(puzzle, moves, lower_bound)?;
        let effort = Effort::default().with_time_limit(Duration::from_secs(lower_bound.min(1)));
        let solve =
            |budget: &Budget| Engine::default().solve(puzzle, budget, &Updates::default(), None);
        let proved = match Budget::alone(&effort, solve) {
            Ok(Verdict::Solved(best)) if best.length() < lower_bound => return None,
            Ok(Verdict::Solved(best)) => best.lower_bound(),
            _ => 0,
        };
        Self::with_proved_bound(puzzle, claimed.moves().to_vec(), proved.min(lower_bound))
    }
}
