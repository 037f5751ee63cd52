//! How many boards a puzzle has, and how far they lie from the goal.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Puzzle;
use super::general::census;
use super::layers::{self, Layers};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    boards_log10: Option<f64>,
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

    /// For a puzzle that is not ordinary, they are counted up to so many arrangements of its tiles.
    pub(crate) const MOST_ARRANGEMENTS: u64 = census::MOST_ARRANGEMENTS;

    /// Analyses the size, goal and metric of `puzzle`; where its tiles stand makes no difference.
    /// Tiles that the goal never names count as alike.
    pub fn new(puzzle: &Puzzle, effort: &Effort) -> Self {
        let size = puzzle.size();
        let depths = Budget::alone(effort, |budget| match puzzle.is_ordinary() {
            true if size.cells() > layers::MOST_CELLS => Ok(None),
            true => Layers::new(puzzle).counts(budget).map(Some),
            false => census::depths(puzzle, budget),
        });
        let counted = depths.iter().flatten().next().map(|counts| Count::of(counts.iter().sum()));
        let count = Count::by_rule(puzzle).or(counted);
        Self {
            puzzle: "slide",
            size: [size.rows, size.columns],
            goal: puzzle.goal().name(),
            metric: puzzle.metric().name(),
            boards_log10: count.as_ref().map(Count::log10),
            boards: count.filter(|_| size.cells() <= MOST_CELLS_IN_DIGITS).map(Count::digits),
            unfinished: depths.as_ref().err().map(ToString::to_string),
            shortfall: depths.as_ref().err().cloned(),
            depths: depths.ok().flatten(),
        }
    }

    /// The number of solvable boards in decimal digits, for puzzles of up to 10,000 cells.
    pub fn boards(&self) -> Option<&str> {
        self.boards.as_deref()
    }

    /// The logarithm to base ten of the number of solvable boards. It is not a number where they
    /// could only be counted one by one, as among walls, and were too many.
    pub fn boards_log10(&self) -> f64 {
        self.boards_log10.unwrap_or(f64::NAN)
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

/// A large number: the product of some factors, over that of some factorials.
struct Count {
    factors: RangeInclusive<u64>,
    factorials: Vec<usize>,
}

impl Count {
    fn of(number: u64) -> Self {
        Self { factors: number..=number, factorials: Vec::new() }
    }

    /// Half of all arrangements of different tiles are solvable, but in a single line only the
    /// blank's cell can change.
    fn by_rule(puzzle: &Puzzle) -> Option<Self> {
        let (size, cells) = (puzzle.size(), puzzle.size().cells() as u64);
        let (factorials, is_half) = match puzzle.is_ordinary() {
            true if size.is_line() => return Some(Self::of(cells)),
            true => (Vec::new(), true),
            false => census::arrangements(puzzle)?,
        };
        Some(Self { factors: 2 + u64::from(is_half)..=cells, factorials })
    }

    fn divisors(&self) -> impl Iterator<Item = u64> {
        self.factorials.iter().flat_map(|&count| 2..=count as u64)
    }

    fn log10(&self) -> f64 {
        let log = |number: u64| (number as f64).log10();
        self.factors.clone().map(log).sum::<f64>() - self.divisors().map(log).sum::<f64>()
    }

    fn digits(self) -> String {
        const BASE: u64 = 1_000_000_000_000;
        let mut limbs = vec![1];
        for factor in self.factors.clone() {
            let mut carry = 0;
            for limb in &mut limbs {
                let sum = *limb * factor + carry;
                (*limb, carry) = (sum % BASE, sum / BASE);
            }
            limbs.extend((carry > 0).then_some(carry));
        }
        for divisor in self.divisors() {
            let mut rest = 0;
            for limb in limbs.iter_mut().rev() {
                let whole = rest * BASE + *limb;
                (*limb, rest) = (whole / divisor, whole % divisor);
            }
        }
        let digits: String = limbs.iter().rev().map(|limb| format!("{limb:012}")).collect();
        digits.trim_start_matches('0').to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;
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
