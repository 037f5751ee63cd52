//! How many boards a puzzle has, and how far they lie from the goal.

use serde::Serialize;

use super::Puzzle;
use super::layers::{self, Layers};
use crate::base::Size;
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};

/// Beyond this many cells the number of boards, by then over 35,000 digits, is only estimated.
const MOST_CELLS_IN_DIGITS: usize = 10_000;

/// Facts about all the boards that share a size, a goal and a metric.
///
/// ```
/// use tilewise::slide::{Analysis, Goal, Puzzle};
/// use tilewise::{Effort, Size};
///
/// let puzzle = Puzzle::solved(Size::new(3, 3), Goal::BlankLast)?;
/// let analysis = Analysis::new(&puzzle, &Effort::default());
/// assert_eq!(analysis.boards(), Some("181440"));
/// assert_eq!(analysis.depths().and_then(|depths| depths.get(31)), Some(&2));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    puzzle: &'static str,
    size: [usize; 2],
    goal: &'static str,
    metric: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<String>,
    boards_log10: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<String>,
    #[serde(skip)]
    shortfall: Option<Unknown>,
}

impl Analysis {
    /// The most cells for which the boards at each distance are counted.
    pub const MOST_CELLS_WITH_DEPTHS: usize = layers::MOST_CELLS;

    /// Analyses the size, goal and metric of `puzzle`; where its tiles stand makes no difference.
    pub fn new(puzzle: &Puzzle, effort: &Effort) -> Self {
        let size = puzzle.size();
        let count = |budget: &Budget| Layers::new(puzzle).counts(budget);
        let depths = (size.cells() <= layers::MOST_CELLS).then(|| Budget::alone(effort, count));
        let depths = depths.transpose();
        Self {
            puzzle: "slide",
            size: [size.rows, size.columns],
            goal: puzzle.goal().name(),
            metric: puzzle.metric().name(),
            boards: (size.cells() <= MOST_CELLS_IN_DIGITS).then(|| product(factors(size))),
            boards_log10: factors(size).map(|factor| (factor as f64).log10()).sum(),
            unfinished: depths.as_ref().err().map(ToString::to_string),
            shortfall: depths.as_ref().err().cloned(),
            depths: depths.ok().flatten(),
        }
    }

    /// The number of solvable boards in decimal digits, for puzzles of up to 10,000 cells.
    pub fn boards(&self) -> Option<&str> {
        self.boards.as_deref()
    }

    /// The logarithm to base ten of the number of solvable boards.
    pub fn boards_log10(&self) -> f64 {
        self.boards_log10
    }

    /// The number of boards at each distance from the goal, if they were counted.
    pub fn depths(&self) -> Option<&[u64]> {
        self.depths.as_deref()
    }

    /// Why the distances are missing, if it was a limit of the effort that stopped the count.
    pub fn unfinished(&self) -> Option<&str> {
        self.unfinished.as_deref()
    }

    /// The same reason as [`unfinished`](Self::unfinished), with the setting that would help.
    pub fn shortfall(&self) -> Option<&Unknown> {
        self.shortfall.as_ref()
    }

    /// For JSON that words the shortfall itself.
    pub(crate) fn without_unfinished(self) -> Self {
        Self { unfinished: None, ..self }
    }
}

/// Half of all arrangements are solvable, but in a single line only the blank's cell can change.
fn factors(size: Size) -> impl Iterator<Item = u64> {
    let cells = size.cells() as u64;
    if size.rows.min(size.columns) == 1 { cells..=cells } else { 3..=cells }
}

fn product(factors: impl Iterator<Item = u64>) -> String {
    const BASE: u64 = 1_000_000_000_000;
    let mut limbs = vec![1];
    for factor in factors {
        let mut carry = 0;
        for limb in &mut limbs {
            let sum = *limb * factor + carry;
            (*limb, carry) = (sum % BASE, sum / BASE);
        }
        limbs.extend((carry > 0).then_some(carry));
    }
    let digits: String = limbs.iter().rev().map(|limb| format!("{limb:012}")).collect();
    digits.trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slide::{Goal, Metric};

    fn analyze(rows: usize, columns: usize, metric: Metric, effort: &Effort) -> Analysis {
        let puzzle = Puzzle::solved(Size::new(rows, columns), Goal::BlankLast).unwrap();
        Analysis::new(&puzzle.with_metric(metric), effort)
    }

    #[test]
    fn boards_are_counted_at_any_size() {
        let analyze = |rows, columns| analyze(rows, columns, Metric::Single, &Effort::default());
        assert_eq!(analyze(1, 1).boards(), Some("1"));
        assert_eq!(analyze(1, 20).boards(), Some("20"));
        assert_eq!(analyze(4, 4).boards(), Some("10461394944000"));
        assert_eq!(analyze(5, 5).boards(), Some("7755605021665492992000000"));
        let large = analyze(1000, 1000);
        assert_eq!((large.boards(), large.depths(), large.unfinished()), (None, None, None));
        // A million factorial is 8.2639 times ten to the power 5,565,708.
        assert!((large.boards_log10() - 5_565_708.0 - (8.2639_f64 / 2.0).log10()).abs() < 1e-3);
    }

    #[test]
    fn the_farthest_two_by_five_boards_are_as_published() {
        for (metric, distance, boards) in [(Metric::Single, 55, 2), (Metric::Multi, 36, 1)] {
            let analysis = analyze(2, 5, metric, &Effort::default().with_optimal(true));
            let depths = analysis.depths().unwrap();
            assert_eq!((depths.len() - 1, depths[distance]), (distance, boards));
            assert_eq!(depths.iter().sum::<u64>(), 1_814_400);
        }
    }

    #[test]
    fn too_little_memory_is_reported_with_the_need() {
        let analysis = analyze(3, 4, Metric::Single, &Effort::default().with_memory(1 << 20));
        assert_eq!((analysis.boards(), analysis.depths()), (Some("239500800"), None));
        assert!(analysis.unfinished().unwrap().contains("would need"));
    }
}
