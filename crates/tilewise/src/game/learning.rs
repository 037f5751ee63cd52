//! Learning a game's own wiring, a button at a time, from the board before and after a press.
//!
//! No game has a button that does nothing, so a free button with no cells stands for one that is
//! not known yet. An ID or a request therefore holds a half-learned puzzle as it is.

use super::Editor;
use super::parts::Parts;
use crate::base::{Error, ErrorKind, Result};
use crate::flip::Puzzle;

impl Puzzle {
    /// The free buttons that are still to be learned. While there are any, a solution works in the
    /// game, but neither a proof that it is shortest nor a proof that there is none holds there.
    #[doc(hidden)]
    pub fn unknown_buttons(&self) -> Vec<usize> {
        let is_seated = self.has_seated_buttons();
        let is_hole = |(row, column)| is_seated && self.is_hole(row, column);
        let buttons = self.buttons().unwrap_or_default();
        let is_unknown = |&at: &usize| buttons[at].is_empty() && !is_hole(self.size().locate(at));
        (0..buttons.len()).filter(is_unknown).collect()
    }
}

impl Editor {
    /// Wires a button from `after`, the state of each cell after one press of it. The board stays
    /// as it was before the press, unless `is_pressed`.
    ///
    /// Under a rule, the button is a cell. The game then has wiring of its own, so all the other
    /// buttons become unknown.
    #[doc(hidden)]
    pub fn learn(&mut self, button: usize, after: &[u8], is_pressed: bool) -> Result<()> {
        let old = self.flip()?;
        let (size, states, mut parts) = (old.size(), old.states(), Parts::of(old));
        if after.len() != size.cells() || after.iter().any(|&state| u16::from(state) >= states) {
            return Err(Error::of(ErrorKind::Shape, "the board after the press is another puzzle"));
        }
        let mut reach = Vec::new();
        for cell in (0..size.cells()).filter(|&cell| !parts.holes[cell]) {
            let (row, column) = size.locate(cell);
            match (u16::from(after[cell]) + states - u16::from(parts.cells[cell])) % states {
                0 => {}
                1 => reach.push(cell as u32),
                steps => {
                    let cause = format!(
                        "row {}, column {} has moved on by {steps}, but one press moves a cell on \
                         by 1. If all cells turn the other way in the game, enter their mirror image",
                        row + 1,
                        column + 1
                    );
                    return Err(Error::of(ErrorKind::State, cause));
                }
            }
        }
        if reach.is_empty() {
            let cause = "no cell has changed: show the board as it is after the press";
            return Err(Error::of(ErrorKind::Missing, cause));
        }
        if parts.buttons.is_none() {
            parts.unwire();
        }
        let is_hole = (old.rule().is_some() || old.has_seated_buttons())
            && parts.holes.get(button) == Some(&true);
        let cells = parts.buttons.iter_mut().flatten().nth(button).filter(|_| !is_hole);
        let missing = || format!("there is no button {}", button.saturating_add(1));
        *cells.ok_or_else(|| Error::of(ErrorKind::IllegalMove, missing()))? = reach;
        if is_pressed {
            parts.cells = after.to_vec();
        }
        self.rebuild(parts)
    }
}
