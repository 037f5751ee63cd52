//! One slide board's search tree, whose branches machines can share. A branch is named by the
//! letters of its first moves.

use std::time::Instant;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tilewise::slide::{self, Direction, Goal, Metric};
use tilewise::{Outcome, Puzzle, Request, Solution, Unknown};

use crate::answer::{Answer, Work, json};
use crate::errors::{bad_setting, invalid, wording};
use crate::settings::{self, Settings};
use crate::work::{self, SOLVER};

#[pyclass(frozen)]
pub(crate) struct SearchTree(slide::Puzzle);

#[pymethods]
impl SearchTree {
    #[new]
    fn new(request: &str) -> PyResult<Self> {
        let puzzle = settings::request(request).and_then(|own| own.resolve(&Request::default()));
        Self::of(&puzzle.map_err(invalid)?)
    }

    #[staticmethod]
    fn under(first: &Answer) -> PyResult<Self> {
        Self::of(first.puzzle(None)?)
    }

    /// The JSON from which another machine makes the same tree.
    fn request(&self) -> String {
        json(&Request::from(&Puzzle::from(self.0.clone())))
    }

    /// The tree from the goal to the board.
    fn backwards(&self) -> PyResult<Self> {
        let goal = Goal::Board(self.0.tiles().to_vec());
        let puzzle =
            self.0.with_tiles(self.0.goal_tiles()).and_then(|puzzle| puzzle.with_goal(goal));
        puzzle.map(Self).map_err(invalid)
    }

    /// Turns a solution of either tree into one of the other.
    #[staticmethod]
    fn undoing(moves: &str) -> PyResult<String> {
        Ok(letters(&slide::undoing(directions(moves)?)))
    }

    /// Whether the round at `bound`, of about so many seconds, is cheaper in that tree.
    fn is_cheaper_backwards(
        &self,
        py: Python<'_>,
        bound: u64,
        seconds: f64,
        settings: &Settings,
        poll: Py<PyAny>,
    ) -> PyResult<bool> {
        work::interruptibly(py, &settings.effort, Some(poll), |effort, _| {
            SOLVER.is_cheaper_backwards(&self.0, bound, seconds, effort)
        })
    }

    /// The branches that are one move longer, but for the one that steps straight back.
    fn children(&self, branch: &str) -> PyResult<Vec<String>> {
        let moves = directions(branch)?;
        let is_open = |way: &Direction| {
            let longer = [&moves[..], &[*way]].concat();
            moves.last() != Some(&way.opposite())
                && self.0.tiles_moved(&longer).count() == longer.len()
        };
        let ways = Direction::ALL.into_iter().filter(is_open);
        Ok(ways.map(|way| format!("{branch}{}", way.letter())).collect())
    }

    /// The shortest solution met, and each branch's seconds. One within `bound` ends the search.
    fn search(
        &self,
        py: Python<'_>,
        branches: Vec<String>,
        bound: u64,
        settings: &Settings,
        poll: Py<PyAny>,
    ) -> PyResult<(Option<String>, Vec<f64>)> {
        let branches = branches.iter().map(|branch| directions(branch));
        let branches = branches.collect::<PyResult<Vec<_>>>()?;
        let result = work::interruptibly(py, &settings.effort, Some(poll), |effort, _| {
            let (mut best, mut seconds) = (None::<Vec<Direction>>, Vec::new());
            for branch in &branches {
                let start = Instant::now();
                let found = SOLVER.search_branch(&self.0, branch, bound, effort)?;
                seconds.push(start.elapsed().as_secs_f64());
                best = best.into_iter().chain(found).min_by_key(Vec::len);
                if best.as_ref().is_some_and(|moves| moves.len() as u64 <= bound) {
                    break;
                }
            }
            Ok((best.as_deref().map(letters), seconds))
        });
        result?.map_err(|why: Unknown| PyRuntimeError::new_err(why.message().worded(wording())))
    }

    /// `first` with the solution and the bound that the workers reached, after a replay.
    fn conclude(&self, first: &Answer, moves: &str, lower_bound: u64) -> PyResult<Answer> {
        let fault = || PyRuntimeError::new_err("a worker's solution failed its check");
        let solution = slide::Solution::with_proved_bound(&self.0, directions(moves)?, lower_bound);
        let mut answer = first.clone();
        let Work::Solved { report, .. } = &mut answer.work else { return Err(fault()) };
        report.outcome = Outcome::Solved(Solution::Slide(solution.ok_or_else(fault)?));
        Ok(answer)
    }
}

impl SearchTree {
    fn of(puzzle: &Puzzle) -> PyResult<Self> {
        match puzzle {
            Puzzle::Slide(puzzle) if !puzzle.is_ordinary() => Err(bad_setting(
                "a board with named or alike tiles, several blanks, walls or a partial goal cannot \
                 be split among workers: solve it on one machine, or in a batch",
            )),
            Puzzle::Slide(puzzle) if puzzle.metric() == Metric::Single => Ok(Self(puzzle.clone())),
            _ => Err(bad_setting(
                "only a slide board in the single metric can be split among workers",
            )),
        }
    }
}

pub(crate) fn letters(moves: &[Direction]) -> String {
    moves.iter().map(|way| way.letter()).collect()
}

pub(crate) fn directions(letters: &str) -> PyResult<Vec<Direction>> {
    let moves = letters.chars().map(Direction::from_letter).collect::<Option<_>>();
    moves.ok_or_else(|| bad_setting("moves are the letters U, D, L and R"))
}
