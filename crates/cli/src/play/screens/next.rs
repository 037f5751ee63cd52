//! Where a screen leads.

use tilewise::game::{Editor, Game};
use tilewise::{Error, ErrorKind, Puzzle, Result};

use crate::play::store::Slot;

pub(in crate::play) enum Next {
    Menu,
    /// A game, and where it is saved.
    Play(Slot, Box<Game>),
    /// A board to edit, and the name of its puzzle.
    Edit(Box<Editor>, Option<String>),
}

impl Next {
    pub(in crate::play) fn play(game: Game) -> Self {
        Self::Play(Slot::fresh(), Box::new(game))
    }

    pub(in crate::play) fn edit(board: Puzzle, name: Option<&str>) -> Result<Self> {
        if matches!(&board, Puzzle::Flip(flip) if flip.is_unwired()) {
            let cause = "its wiring cannot be entered here: use the web page, or --buttons";
            return Err(Error::of(ErrorKind::Setting, cause));
        }
        Ok(Self::Edit(Box::new(Editor::new(board)?), name.map(str::to_owned)))
    }
}
