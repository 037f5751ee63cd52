//! Facts about a wiring, whatever its board.

mod depths;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use self::depths::all_quiet_rows;
use super::fewest::Row;
use super::linear::{self, Factors};
use super::wiring::Wiring;
use super::{Builder, Goal, Grid, Puzzle, Rule, Shape, ShapeKeys};
use crate::base::limits::{FLIP_ANALYSIS_SIDE, FLIP_CELLS};
use crate::base::{Error, ErrorKind, Result, Size};
use crate::run::budget::Budget;
use crate::run::{Effort, Unknown};

/// Quiet patterns are listed if they have this many cells at most, all together.
const MOST_PATTERN_CELLS: u64 = 1 << 20;

/// Facts about all boards of a puzzle.
///
/// ```
/// use tilewise::flip::Builder;
/// use tilewise::{Effort, Size};
///
/// let analysis = Builder::new(Size::new(4, 4)).analyze(&Effort::default())?;
/// assert_eq!((analysis.nullity(), analysis.worst_case()), (Some(4), Some(7)));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct Analysis {
    puzzle: &'static str,
    size: [usize; 2],
    goal: &'static str,
    rule: &'static str,
    #[serde(flatten)]
    pub(crate) shape: ShapeKeys,
    wrap: bool,
    states: u16,
    cells: u64,
    buttons: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    nullity: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<Vec<(u16, u64)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable_share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none", rename = "quiet_patterns")]
    quiet_rows: Option<Vec<Vec<Vec<u8>>>>,
    #[serde(skip)]
    quiet_patterns: Option<Vec<Grid>>,
    /// For drawing the quiet patterns of a board that is no plain grid.
    #[serde(skip)]
    pub(crate) outline: Option<Arc<Shape>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_case: Option<u64>,
    #[serde(skip)]
    shortfall: Option<Unknown>,
}

impl Builder {
    /// Analyses the puzzle without making a board, so the size may be far beyond any board's.
    pub fn analyze(self, effort: &Effort) -> Result<Analysis> {
        let size = self.size;
        if self.buttons.is_some() || size.cells() == 0 {
            size.check(FLIP_CELLS)?;
        } else if size.rows.max(size.columns) > FLIP_ANALYSIS_SIDE && size.cells() > FLIP_CELLS {
            let cause =
                format!("a {size} puzzle is over the limit of {FLIP_ANALYSIS_SIDE} cells a side");
            return Err(Error::of(ErrorKind::Limit, cause));
        }
        let (wiring, goal) = self.wire()?;
        Ok(Analysis::new(&wiring, &goal, effort))
    }
}

impl Puzzle {
    /// Analyses the wiring and the goal. The board plays no part.
    pub fn analyze(&self, effort: &Effort) -> Analysis {
        Analysis::new(&self.wiring, self.goal(), effort)
    }
}

impl Analysis {
    fn new(wiring: &Wiring, goal: &Goal, effort: &Effort) -> Self {
        let Size { rows, columns } = wiring.size;
        let cells = rows as u64 * columns as u64 - wiring.hole_count();
        let mut analysis = Self {
            puzzle: "flip",
            size: [rows, columns],
            goal: goal.name(),
            rule: wiring.rule().map_or("custom", Rule::name),
            shape: ShapeKeys::of(wiring.shape.as_deref()),
            wrap: wiring.wrap,
            states: wiring.ring.states,
            cells,
            buttons: wiring.buttons().map_or(cells, |buttons| buttons.len() as u64),
            ..Self::default()
        };
        let uniform = *goal == Goal::Uniform;
        analysis.shortfall =
            Budget::alone(effort, |budget| analysis.fill(wiring, uniform, budget)).err();
        analysis.outline = wiring.shape.clone().filter(|_| wiring.rule().is_some());
        let length = |grid: &Grid, row: usize| match analysis.outline.as_deref() {
            Some(Shape::Hex(rows)) => rows[row],
            _ => grid.size().columns,
        };
        let rows = |grid: &Grid| {
            let row = |row| grid.row(row).take(length(grid, row)).collect();
            (0..grid.size().rows).map(row).collect()
        };
        analysis.quiet_rows = analysis.quiet_patterns().map(|all| all.iter().map(rows).collect());
        analysis
    }

    fn fill(&mut self, wiring: &Wiring, uniform: bool, budget: &Budget) -> Result<(), Unknown> {
        let (ring, places) = (wiring.ring, wiring.press_size().cells() as u64);
        let too_large = |patterns: u64| patterns.saturating_mul(places) > MOST_PATTERN_CELLS;
        if let Some(nullity) = linear::nullity(wiring, budget)?.filter(|&d| too_large(d.max(1))) {
            self.nullity = Some(nullity);
            self.quiet_patterns = (nullity == 0).then(Vec::new);
            self.worst_case = (nullity == 0 && !uniform).then_some(self.buttons);
            self.set_odds(&[(2, nullity)], 1);
            return Ok(());
        }
        let (factors, _memory) = linear::factor(wiring, budget)?;
        let generators = factors.generators() as u64;
        self.nullity = primes(ring.states).eq([ring.states]).then_some(generators);
        let goals = if uniform { unlike_goals(wiring, &*factors, budget)? } else { 1 };
        self.set_odds(&factors.odds(), goals);
        if too_large(generators) {
            return Ok(());
        }
        let rows = all_quiet_rows(wiring, &*factors, budget)?;
        let grid = |row: &Row| Grid::from_vector(wiring.press_size(), &row.presses, ring);
        self.quiet_patterns = Some(rows.iter().map(grid).collect());
        self.depths = depths::count(wiring, uniform, budget)?;
        let most = self.buttons * u64::from(ring.states - 1);
        let unique = (rows.is_empty() && !uniform).then_some(most);
        self.worst_case = self.depths.as_ref().map(|depths| depths.len() as u64 - 1).or(unique);
        Ok(())
    }

    /// `goals` is the number of goal boards that presses do not join.
    fn set_odds(&mut self, factors: &[(u16, u64)], goals: u16) {
        let mut powers = BTreeMap::<u16, u64>::new();
        for &(base, power) in factors {
            primes(base).for_each(|prime| *powers.entry(prime).or_default() += power);
        }
        primes(goals).for_each(|prime| _ = powers.entry(prime).and_modify(|power| *power -= 1));
        powers.retain(|_, power| *power > 0);
        let share = |(&prime, &power): (&u16, &u64)| f64::from(prime).powf(-(power as f64));
        self.solvable_share = Some(powers.iter().map(share).product());
        self.odds = Some(powers.into_iter().collect());
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        Size::new(self.size[0], self.size[1])
    }

    /// The shape of a press, unless there are free buttons.
    pub fn rule(&self) -> Option<Rule> {
        self.rule.parse().ok()
    }

    /// Whether opposite edges join.
    pub fn wrap(&self) -> bool {
        self.wrap
    }

    /// The number of states of a cell.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The goal's [name](Goal::name).
    pub fn goal_name(&self) -> &'static str {
        self.goal
    }

    /// The number of cells that are not holes.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The number of buttons.
    pub fn buttons(&self) -> u64 {
        self.buttons
    }

    /// The number of independent quiet patterns, if the number of states is prime.
    pub fn nullity(&self) -> Option<u64> {
        self.nullity
    }

    /// Primes and their powers: of as many boards as their product, one is solvable. Empty if all are.
    pub fn odds(&self) -> Option<&[(u16, u64)]> {
        self.odds.as_deref()
    }

    /// The share of boards that are solvable. It rounds to 0 where the [`odds`](Self::odds) are vast.
    pub fn solvable_share(&self) -> Option<f64> {
        self.solvable_share
    }

    /// The number of solvable boards, with those at the goal, if it fits.
    pub fn solvable_boards(&self) -> Option<u128> {
        let mut powers = BTreeMap::<u16, u64>::new();
        primes(self.states).for_each(|prime| *powers.entry(prime).or_default() += self.cells);
        self.odds()?
            .iter()
            .for_each(|&(prime, power)| _ = powers.entry(prime).and_modify(|all| *all -= power));
        powers.into_iter().try_fold(1_u128, |product, (prime, power)| {
            product.checked_mul(u128::from(prime).checked_pow(power.try_into().ok()?)?)
        })
    }

    /// Presses that change nothing, whose sums are all such presses; `None` if too large to list.
    pub fn quiet_patterns(&self) -> Option<&[Grid]> {
        self.quiet_patterns.as_deref()
    }

    /// How many boards need 0, 1, 2... presses, if the puzzle is small enough to count them.
    pub fn depths(&self) -> Option<&[u64]> {
        self.depths.as_deref()
    }

    /// The most presses that a solvable board needs, where that is known.
    pub fn worst_case(&self) -> Option<u64> {
        self.worst_case
    }

    /// The limit that ended the analysis early, if one did. The facts found before it hold.
    pub fn shortfall(&self) -> Option<&Unknown> {
        self.shortfall.as_ref()
    }
}

/// How many of the uniform boards cannot be turned into one another.
fn unlike_goals(wiring: &Wiring, factors: &dyn Factors, budget: &Budget) -> Result<u16, Unknown> {
    let states = wiring.ring.states;
    // With two states, a symmetric wiring in which each button changes its own cell can flip them all.
    if states == 2 && wiring.rule().is_some_and(|rule| rule != Rule::Neighbours) {
        return Ok(1);
    }
    for step in (1..states).filter(|&step| states.is_multiple_of(step)) {
        if wiring.size.cells() > 1 << 16 {
            budget.check()?;
        }
        if factors.solve(&wiring.filled(step as u8)).is_some() {
            return Ok(step);
        }
    }
    Ok(states)
}

/// The prime factors, each as often as it divides.
fn primes(mut number: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let prime = (2..=number).find(|&divisor| number.is_multiple_of(divisor))?;
        number /= prime;
        Some(prime)
    })
}
