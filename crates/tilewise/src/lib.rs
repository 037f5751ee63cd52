//! Shortest solutions, or proofs that there are none, for two families of grid puzzles:
//! [`flip`] (Lights Out) and [`slide`] (the Game of Fifteen).
//!
//! ```
//! let puzzle: tilewise::Puzzle = "4 1 2/7 5 3/8 0 6".parse()?;
//! let best = tilewise::solve(&puzzle).into_solution()?;
//! assert_eq!((best.length(), best.is_optimal()), (7, true));
//! println!("{puzzle}\n{best}");
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! [`hint`], [`check()`], [`new`], [`analyze`] and [`read`] are one call each too. A [`Request`]
//! gives other rules, an [`Effort`] other limits, and a [`Solver`] keeps its tables between boards.
//!
//! | To | Use |
//! |---|---|
//! | Read files of boards, or write a board | [`notation`], [`presets`] |
//! | Read a screenshot, with the feature `images` or `pixels` | `picture` |
//! | Print the command line's JSON, text or SVG | [`Answer`], [`draw`] |
//! | Grade a solution | [`mod@check`] |
//! | Make levels | [`generate`] |
//! | Keep a game with undo, hints and saves | [`game`] |
//! | Count boards | [`Analysis`] |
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
#[cfg(feature = "pixels")]
pub mod picture;

pub mod game;

mod input;

mod output;

mod verbs;

pub use base::{Count, Error, ErrorKind, Message, Remedy, Result, Size, Wording, printable};
#[doc(hidden)]
pub use input::batch;
pub use input::{Request, presets, read};
pub use notations::MovesAs;
#[doc(hidden)]
pub use output::Placed;
pub use output::{Analysis, Answer, draw};
pub use puzzle::{
    Family, Hint, Move, Outcome, Puzzle, Report, Solution, Solver, Unsolvable, Update,
};
pub use run::{Cancel, Effort, Progress, Stage, Stats, Unknown};
pub use verbs::{analyze, check, hint, new, solve};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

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
    pub use crate::input::{read_one, read_pasted};
    #[doc(hidden)]
    pub use crate::notations::decode_file;
    pub use crate::notations::{Assessment, Moves, MovesAs, Notation, id, pbm};
}
