//! Shortest solutions, or proofs that there are none, for two families of grid puzzles:
//! [`flip`] (Lights Out) and [`slide`] (the Game of Fifteen).
//!
//! Read a [`Puzzle`] from text, and give it to a [`Solver`] with an [`Effort`]:
//!
//! ```
//! use tilewise::{Effort, Outcome, Request, Solver};
//!
//! let mut request = Request::default();
//! request.set("board", "110/001/010")?;
//! request.set("goal", "on")?;
//! let puzzle = request.resolve(&Request::default())?;
//!
//! let Outcome::Solved(best) = Solver::new().solve(&puzzle, &Effort::default()).outcome else {
//!     panic!("this board has a solution");
//! };
//! assert_eq!((best.length(), best.is_optimal()), (4, true));
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! Or make one from numbers, and take the solution in its family's terms:
//!
//! ```
//! use tilewise::{Effort, Puzzle, Size, Solution, Solver, slide, tables};
//!
//! let board = slide::Puzzle::new(Size::new(3, 3), vec![1, 2, 3, 4, 0, 6, 7, 5, 8])?;
//! let solver = Solver::with_cache(tables::default_folder());
//! let report = solver.solve(&Puzzle::Slide(board.clone()), &Effort::default().with_optimal(true));
//!
//! let Some(Solution::Slide(best)) = report.outcome.solution() else { unreachable!() };
//! assert!(board.tiles_moved(best.moves()).eq([5, 8]));
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read files of boards, or write a board | [`notation`], [`presets`] |
//! | Print the command line's JSON, text or SVG | [`Answer`], [`draw`] |
//! | Grade a solution | [`check`] |
//! | Make levels | [`generate`] |
//! | Keep a game with undo, hints and saves | [`game`] |
//! | Count boards | [`flip::Analysis`], [`slide::Analysis`] |
//!
//! Items that this documentation hides serve Tilewise's own front ends, and may change.

// The layers, lowest first. Each group uses only the groups before it.
mod base;

mod run;

pub mod tables;

pub mod flip;
pub mod slide;

mod puzzle;

mod notations;

pub mod check;
pub mod generate;

pub mod game;

mod input;

mod output;

pub use base::{Error, ErrorKind, Message, Remedy, Result, Size, Wording, printable};
#[doc(hidden)]
pub use input::batch;
pub use input::{Request, presets, read};
pub use notations::MovesAs;
pub use output::{Answer, draw};
pub use puzzle::{
    Family, Hint, Move, Outcome, Puzzle, Report, Solution, Solver, Unsolvable, Update,
};
pub use run::{Cancel, Effort, Progress, Stage, Stats, Unknown};

pub mod notation {
    //! Boards as people write them.
    //!
    //! A [`Reader`] cuts a stream into boards and tells each one's notation from its text; [`write`]
    //! goes the other way.
    //!
    //! ```
    //! use tilewise::notation::Reader;
    //! use tilewise::{Request, Size};
    //!
    //! let file = "Level 1\n##.\n#..\n...\n\n3x2:4,1,2,5,0,3\n";
    //! let entries: Vec<_> =
    //!     Reader::new(file.as_bytes(), Request::default(), false).map(|chunk| chunk.parse()).collect();
    //! assert_eq!(entries[0].title.as_deref(), Some("Level 1"));
    //! assert_eq!(entries[1].puzzle.as_ref().unwrap().size(), Size::new(2, 3));
    //! ```

    pub use crate::input::{Chunk, Entry, Reader, write};
    #[doc(hidden)]
    pub use crate::notations::decode_file;
    pub use crate::notations::{Moves, MovesAs, Notation, id, pbm};
}
