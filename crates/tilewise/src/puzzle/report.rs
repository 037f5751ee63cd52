//! All that one call of the solver found.

use crate::base::Count;
use crate::puzzle::{Move, Outcome, Solution};
use crate::run::{Stats, Unknown};

/// An outcome, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was found.
    pub outcome: Outcome,
    /// What it cost.
    pub stats: Stats,
    pub(super) all: Option<Box<All>>,
}

/// What was asked for beyond one solution.
#[derive(Clone, Debug)]
pub(super) enum All {
    Solutions(Count, Vec<Solution>),
    Moves(Vec<Move>),
    Unfinished(Unknown),
}

impl Report {
    /// Whether only one solution was asked for.
    pub(crate) fn is_plain(&self) -> bool {
        self.all.is_none()
    }

    /// The number of shortest solutions, if [`solve_all`](crate::Solver::solve_all) found it within its limits.
    pub fn count(&self) -> Option<&Count> {
        if let All::Solutions(count, _) = self.all.as_deref()? { Some(count) } else { None }
    }

    /// The shortest solutions that [`solve_all`](crate::Solver::solve_all) listed. Each has been replayed.
    pub fn solutions(&self) -> &[Solution] {
        if let Some(All::Solutions(_, solutions)) = self.all.as_deref() { solutions } else { &[] }
    }

    /// Every move that begins a shortest solution, in reading order, if
    /// [`hint_all`](crate::Solver::hint_all) found them within its limits.
    pub fn best_moves(&self) -> Option<&[Move]> {
        if let All::Moves(moves) = self.all.as_deref()? { Some(moves) } else { None }
    }

    /// The limit that came before the count or the best moves, if they were asked for.
    pub fn unfinished(&self) -> Option<&Unknown> {
        if let All::Unfinished(why) = self.all.as_deref()? { Some(why) } else { None }
    }
}
