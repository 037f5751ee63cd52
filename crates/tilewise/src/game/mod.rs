//! A game in progress, for any front end: history, hints, par, scores and saves.
//!
//! A [`Game`] keeps no clock, touches no file and never waits for a solver. The front end runs a
//! [`Planner`] on a thread or a worker, and [offers](Game::offer) the game each [`Plan`] that it
//! reports: for the [start](Game::start) until par is proved, and for the [board](Game::board)
//! when the player wants help and the moves [left](Game::left) are not proved.
//!
//! ```
//! use tilewise::game::{Advice, Game, Patience, Planner};
//! use tilewise::{Effort, Solver};
//!
//! let mut game = Game::new("1 2 3/4 0 6/7 5 8".parse()?)?;
//! let (start, (sender, news)) = (game.start().clone(), std::sync::mpsc::channel());
//! let planner = Planner::new(start.clone()).with_patience(Patience::Usual);
//! std::thread::spawn(move || {
//!     planner.run(&Solver::new(), &Effort::default(), move |advice| _ = sender.send(advice));
//! });
//! while let Ok(Advice::Plan(plan, _)) = news.recv() {
//!     game.offer(&start, &plan);
//! }
//! while let Some(step) = game.hint() {
//!     game.play(step)?;
//! }
//! assert!(game.is_won());
//! assert_eq!((game.moves(), game.par().unwrap().length), (2, 2));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod best;
mod card;
mod editor;
mod history;
mod learning;
mod parts;
mod plan;
mod planner;
mod playable;
mod playback;
mod profile;
mod save;
mod score;
mod session;
mod shown;
#[cfg(test)]
mod tests;
mod turn;
mod words;

pub use editor::Editor;
pub use history::{Average, Win};
pub use plan::{Distance, Plan};
pub use planner::{Advice, Patience, Planner};
#[doc(hidden)]
pub use playable::check_size;
pub use playback::Playback;
pub use profile::{Best, Profile};
pub use score::Score;
pub use session::Game;
#[doc(hidden)]
pub use words::for_players;
