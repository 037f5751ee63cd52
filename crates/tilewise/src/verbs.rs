//! Each job in one call, with the default effort.

use crate::base::Result;
use crate::check::Check;
use crate::generate::{Generator, Level};
use crate::input::Request;
use crate::notations::Moves;
use crate::output::Analysis;
use crate::puzzle::{Hint, Outcome, Puzzle, Solver};
use crate::run::Effort;

/// The shortest solution that ten seconds find, or a proof that there is none.
///
/// Each call starts with no tables. For many boards or other limits, keep a [`Solver`].
///
/// ```
/// let best = tilewise::solve(&"1 2 3/4 0 6/7 5 8".parse()?).into_solution()?;
/// assert_eq!((best.length(), best.is_optimal()), (2, true));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::new().solve(puzzle, &Effort::default()).outcome
}

/// The next move, as [`Solver::hint`] gives it.
///
/// ```
/// let hint = tilewise::hint(&"1 2 3/4 0 6/7 5 8".parse()?)?;
/// assert_eq!((hint.next, hint.left), (Some(tilewise::Move::Tile(5)), 2));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn hint(puzzle: &Puzzle) -> Result<Hint> {
    Solver::new().hint(puzzle, &Effort::default())
}

/// Grades a written solution. [`check::check`](crate::check::check) takes more settings.
///
/// ```
/// let grade = tilewise::check(&"1 2 3/0 4 5/7 8 6".parse()?, "L2U")?;
/// assert_eq!(
///     grade.to_string(),
///     "Solved in 3 moves (3 single-tile, 2 multi-tile). That is the shortest possible."
/// );
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn check(puzzle: &Puzzle, solution: &str) -> Result<Check> {
    let moves = Moves::Text(solution.into());
    crate::check::check(&Solver::new(), puzzle, &moves, None, &Effort::default())
}

/// A solvable board of the puzzle that `settings` describe. A [`Generator`] makes a series.
///
/// ```
/// use tilewise::{Request, generate::Level};
///
/// let board = tilewise::new(&Request::new().with_puzzle("lights-out"), Level::Length(6), 2026)?;
/// assert_eq!(tilewise::solve(&board).into_solution()?.length(), 6);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn new(settings: &Request, level: Level, seed: u64) -> Result<Puzzle> {
    let effort = Effort::default();
    let like = settings.template_within(0, &effort)?;
    Generator::new(&like, level, seed).board(&Solver::new(), &effort)
}

/// Facts about all boards of the puzzle that `settings` describe. [`Analysis::new`] takes limits.
///
/// ```
/// let facts = tilewise::analyze(&tilewise::Request::new().with_puzzle("lights-out"))?;
/// assert_eq!(facts.flip().and_then(|flip| flip.worst_case()), Some(15));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn analyze(settings: &Request) -> Result<Analysis> {
    Analysis::new(settings, &Effort::default())
}
