//! A flip board's solution, or the proof that it has none.

use std::fmt;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, LazyLock};

use super::{Goal, Grid, Suspect};

/// How often to press each button. The order does not matter. Prints as the grid of counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) presses: Grid,
    pub(super) length: u64,
    pub(super) lower_bound: u64,
}

impl Solution {
    /// A count for each button, in the shape of [`Puzzle::press_size`](super::Puzzle::press_size).
    pub fn presses(&self) -> &Grid {
        &self.presses
    }

    /// The number of presses.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// It is proved that no solution has fewer presses than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.presses.fmt(f)
    }
}

/// Why no presses reach the goal, and what may have been copied wrongly. Prints as the reason.
///
/// ```
/// use tilewise::{Effort, Outcome, Solver, Unsolvable};
///
/// let puzzle = "00000/00000/00000/00001/00010".parse()?;
/// let mut slip = None;
/// if let Outcome::Unsolvable(Unsolvable::Flip(why)) =
///     Solver::new().solve(&puzzle, &Effort::default()).outcome
/// {
///     slip = why.suspects().and_then(<[_]>::first).map(ToString::to_string);
/// }
/// assert_eq!(slip.as_deref(), Some("row 5, column 5"));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone)]
pub struct Unsolvable {
    states: u16,
    goals: usize,
    /// Made on first use: a batch that wants only verdicts would spend most of its time here.
    details: Arc<dyn Deref<Target = Details> + Send + Sync + RefUnwindSafe>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Details {
    pub(super) proofs: Vec<Grid>,
    pub(super) suspects: Option<Vec<Suspect>>,
    pub(super) reachable_goals: Vec<Goal>,
}

impl Unsolvable {
    /// The proofs, one for each of `goals`, must have been checked.
    pub(super) fn new(
        states: u16,
        goals: usize,
        details: impl FnOnce() -> Details + Send + UnwindSafe + 'static,
    ) -> Self {
        Self { states, goals, details: Arc::new(LazyLock::new(details)) }
    }

    /// One plain sentence.
    pub fn reason(&self) -> &str {
        match (self.states, self.goals) {
            (2, 1) => {
                "Every press changes an even number of the proof's cells, but an odd number of \
                 them must change."
            }
            (2, _) => {
                "Every press changes an even number of a proof's cells, but for either goal an \
                 odd number of them must change."
            }
            (_, 1) => {
                "No press changes the sum of the cells times the proof's weights, modulo the \
                 number of states, and the board's sum is not the goal's."
            }
            _ => {
                "No press changes the sum of the cells times a proof's weights, modulo the number \
                 of states, and each goal has a proof whose sum is not the board's."
            }
        }
    }

    /// A weight for each cell, such that no press changes the weighted sum of the cells modulo the
    /// number of states, and the board's sum differs from the goal's. There is one for each goal
    /// board: for a uniform goal, all 0, all 1, and so on.
    pub fn proofs(&self) -> &[Grid] {
        &self.details.proofs
    }

    /// Every cell whose change alone makes the board solvable, the likeliest slip first.
    ///
    /// An empty list proves that no one cell does. `None` means that the board is so large that
    /// the whole list did not fit the time or the memory.
    pub fn suspects(&self) -> Option<&[Suspect]> {
        self.details.suspects.as_deref()
    }

    /// Those of [`Goal::Off`] and [`Goal::On`] that the board can reach, in case the goal is the
    /// slip. They are sought on boards of up to 65,536 cells.
    pub fn reachable_goals(&self) -> &[Goal] {
        &self.details.reachable_goals
    }

    /// The likeliest of the [`suspects`](Self::suspects).
    #[deprecated(note = "other cells may do as well: use `suspects`")]
    pub fn nearest(&self) -> Option<Nearest> {
        let &Suspect { row, column, value, .. } = self.suspects()?.first()?;
        Some(Nearest { row, column, value })
    }
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason())
    }
}

impl fmt::Debug for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Unsolvable").field(&**self.details).finish()
    }
}

impl PartialEq for Unsolvable {
    fn eq(&self, other: &Self) -> bool {
        self.states == other.states && **self.details == **other.details
    }
}

impl Eq for Unsolvable {}

/// A change of one cell that makes a board solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Nearest {
    /// The cell's row, from 0.
    pub row: usize,
    /// The cell's column, from 0.
    pub column: usize,
    /// The state that it needs.
    pub value: u8,
}
