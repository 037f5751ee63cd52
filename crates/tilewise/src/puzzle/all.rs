//! Every shortest solution, and every move that begins one.

use crate::base::{Count, Remedy};
use crate::puzzle::report::All;
use crate::puzzle::{Move, Outcome, Puzzle, Report, Solution, Solver};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};

impl Solver {
    /// How many solutions the front ends list, unless they are told.
    pub const USUAL_LIST: usize = 100;

    /// Proves the shortest length, [counts](Report::count) the solutions that have it, and
    /// [lists](Report::solutions) the first `list` of them. The effort's limits are for all of that.
    ///
    /// Flip solutions differ by their press counts, and slide solutions by their moves.
    ///
    /// ```
    /// use tilewise::{Effort, Solver};
    ///
    /// let report = Solver::new().solve_all(&"8 6 7/2 5 4/3 0 1".parse()?, 3, &Effort::default());
    /// assert_eq!(report.count().and_then(|count| count.to_u64()), Some(40));
    /// assert_eq!(report.solutions().len(), 3);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn solve_all(&self, puzzle: &Puzzle, list: usize, effort: &Effort) -> Report {
        self.prove_then(puzzle, effort, |best, budget| {
            let Some(best) = best else { return Ok(All::Solutions(0.into(), Vec::new())) };
            // The list takes half of the memory at most, and leaves the rest to the search.
            let each = listed_bytes(puzzle, best);
            let bytes = each.saturating_mul(list as u64).min(budget.effort().memory() / 2);
            let room = (bytes / each) as usize;
            let _list = budget.require(bytes, "the list")?;
            let (count, solutions) = self.solutions(puzzle, best, room, budget)?;
            if room < list && count != (solutions.len() as u64).into() {
                let remedy = Remedy::give("list").value(room).purpose("or less");
                return Err(Unknown::new("the list does not fit the memory").with_remedy(remedy));
            }
            Ok(All::Solutions(count, solutions))
        })
    }

    /// Proves the shortest length, and finds the [best moves](Report::best_moves): all that begin a
    /// solution of that length. On a slide board this is quicker than counting them.
    ///
    /// ```
    /// use tilewise::{Effort, Move, Solver};
    ///
    /// let report = Solver::new().hint_all(&"0 3/2 1".parse()?, &Effort::default());
    /// assert_eq!(report.best_moves(), Some(&[Move::Tile(3), Move::Tile(2)][..]));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn hint_all(&self, puzzle: &Puzzle, effort: &Effort) -> Report {
        self.prove_then(puzzle, effort, |best, budget| {
            let moves = best.map(|best| self.best_moves(puzzle, best, budget));
            Ok(All::Moves(moves.transpose()?.unwrap_or_default()))
        })
    }

    /// `more` is given a shortest solution, or nothing for an unsolvable board.
    fn prove_then(
        &self,
        puzzle: &Puzzle,
        effort: &Effort,
        more: impl Fn(Option<&Solution>, &Budget) -> Result<All, Unknown>,
    ) -> Report {
        let more = |outcome: &Outcome, budget: &Budget| {
            let all = match outcome {
                Outcome::Solved(best) if best.is_optimal() => more(Some(best), budget),
                Outcome::Solved(_) => Err(budget.why_short()),
                Outcome::Unsolvable(_) => more(None, budget),
                Outcome::Unknown(why) => Err(why.clone()),
            };
            all.unwrap_or_else(All::Unfinished)
        };
        self.run(puzzle, &effort.clone().with_optimal(true), None, None, Some(&more))
    }

    fn solutions(
        &self,
        puzzle: &Puzzle,
        best: &Solution,
        list: usize,
        budget: &Budget,
    ) -> Result<(Count, Vec<Solution>), Unknown> {
        match (puzzle, best) {
            // Tiles in a line keep their order.
            (Puzzle::Slide(board), _) if board.is_ordinary() && board.size().is_line() => {}
            _ if best.length() == 0 => {}
            (Puzzle::Flip(puzzle), Solution::Flip(best)) => {
                let (count, listed) = self.flip.solutions(puzzle, best, list, budget)?;
                return Ok((count, listed.into_iter().map(Solution::Flip).collect()));
            }
            (Puzzle::Slide(puzzle), Solution::Slide(best)) => {
                let (count, listed) =
                    self.slide.shortest(puzzle, best, budget, |all| all.solutions(list))?;
                return Ok((count, listed.into_iter().map(Solution::Slide).collect()));
            }
            _ => return Err(Unknown::failed_replay()),
        }
        Ok((1.into(), vec![best.clone(); list.min(1)]))
    }

    /// In reading order.
    pub(crate) fn best_moves(
        &self,
        puzzle: &Puzzle,
        best: &Solution,
        budget: &Budget,
    ) -> Result<Vec<Move>, Unknown> {
        let moves = match (puzzle, best) {
            _ if best.length() == 0 => return Ok(Vec::new()),
            (Puzzle::Flip(puzzle), Solution::Flip(best)) => {
                let ties = self.flip.ties(puzzle, best, 0, budget)?;
                // Each is held as a move, and then as text.
                drop(budget.require(64 * ties.buttons().count() as u64, "the best moves")?);
                let cells = ties.buttons().map(|button| puzzle.press_size().locate(button));
                Vec::from_iter(cells.map(|(row, column)| Move::Press { row, column }))
            }
            (Puzzle::Slide(puzzle), Solution::Slide(best)) => {
                let steps = self.slide.shortest(puzzle, best, budget, |all| all.first_steps())?;
                let tile = |step: crate::slide::Step| puzzle.tiles()[step.from as usize];
                steps.into_iter().map(|step| Move::of_step(puzzle, step, tile(step))).collect()
            }
            _ => Vec::new(),
        };
        let has_own = best.next_move(puzzle).is_some_and(|own| moves.contains(&own));
        has_own.then_some(moves).ok_or_else(Unknown::failed_replay)
    }
}

/// The memory of one listed solution, with its text.
fn listed_bytes(puzzle: &Puzzle, best: &Solution) -> u64 {
    256 + match (puzzle, best) {
        (Puzzle::Slide(_), Solution::Slide(best)) => 48 * best.moves().len() as u64,
        (Puzzle::Flip(puzzle), _) => {
            8 * puzzle.press_size().cells() as u64 + 16 * puzzle.press_size().rows as u64
        }
        _ => 0,
    }
}
