//! A game in progress, for any front end: history, hints, par, scores and saves.
//!
//! A [`Game`] keeps no clock, touches no file and never waits for a solver. The front end solves
//! the [start](Game::start) for par, and the [board](Game::board) whenever the moves
//! [left](Game::left) are not proved, wherever it likes, and [offers](Game::offer) each [`Plan`].
//!
//! ```
//! use tilewise::game::{Game, Plan};
//! use tilewise::{Effort, Solver};
//!
//! let mut game = Game::new("1 2 3/4 0 6/7 5 8".parse()?)?;
//! let asked = game.start().clone();
//! let report = Solver::new().solve(&asked, &Effort::default());
//! game.offer(&asked, &Plan::new(&asked, report.outcome.solution().unwrap()));
//! while let Some(step) = game.hint() {
//!     game.play(step)?;
//! }
//! assert!(game.is_won());
//! assert_eq!((game.moves(), game.par().unwrap().length), (2, 2));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod editor;
mod plan;
mod playback;
mod profile;
mod save;
mod session;
#[cfg(test)]
mod tests;
mod turn;

pub use editor::Editor;
pub use plan::{Distance, Plan};
pub use playback::Playback;
pub use profile::{Best, Profile, Score};
pub use session::Game;

use crate::base::{Result, Size, limits};

/// Refuses a board that is too large for a person to play.
#[doc(hidden)]
pub fn check_size(size: Size) -> Result<()> {
    size.check(limits::PLAYED_CELLS)
}
