//! The move that an arrow or a click means on a slide board.
//!
//! Among several gaps the cursor stands on one, and the arrows move tiles into that.

use tilewise::slide::Direction;
use tilewise::{Move, Puzzle, slide};

use super::{Pending, Playing};
use crate::play::context::Context;
use crate::play::draw::{Ink, places};
use crate::play::input::Place;

impl Playing {
    pub(super) fn slide(&mut self, way: Direction, context: &mut Context) {
        let board = self.game.board();
        let way = if context.profile.arrows_move_gap() { way.opposite() } else { way };
        let is_meant = |&step: &Move| {
            !places::has_several_gaps(board) || places::target(board, step) == Some(self.cursor)
        };
        self.play(board.moves_towards(way).into_iter().find(is_meant), context);
    }

    pub(super) fn tap(&mut self, (row, column): Place, context: &mut Context) {
        let board = self.game.board();
        let Puzzle::Slide(tiles) = board else { return };
        let tile = tiles.tiles()[row * tiles.size().columns + column];
        match board.moves_at(row, column)[..] {
            _ if self.game.is_won() => {}
            _ if tile == 0 => self.cursor = (row, column),
            [step] => self.play(Some(step), context),
            // The refusal says why.
            [] if tiles.is_ordinary() => self.play(Some(Move::Tile(tile)), context),
            [] if tile == slide::Puzzle::WALL => {
                self.message = Some((Ink::Bad, "A wall does not move.".to_owned()))
            }
            [] => self.message = Some((Ink::Bad, "That tile has no way to a gap.".to_owned())),
            _ => {
                self.pending = Pending::Way((row, column));
                let question = "Which way? Click a gap, or press an arrow.";
                self.message = Some((Ink::Accent, question.to_owned()));
            }
        }
    }

    /// The move of the tile at `held` that passes the `test`.
    pub(super) fn move_of(
        &self,
        held: Place,
        test: impl Fn(&Puzzle, Move) -> bool,
    ) -> Option<Move> {
        let board = self.game.board();
        board.moves_at(held.0, held.1).into_iter().find(|&step| test(board, step))
    }

    pub(super) fn choose_next_gap(&mut self) {
        let gaps = places::gaps(self.game.board());
        let next = gaps.iter().find(|&&gap| gap > self.cursor).or(gaps.first());
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    /// Keeps the cursor on its gap, after a change from a board that had the gaps `before`.
    pub(super) fn follow_gap(&mut self, before: &[Place]) {
        let gaps = places::gaps(self.game.board());
        let opened = gaps.iter().find(|gap| before.binary_search(gap).is_err());
        self.cursor = opened.copied().unwrap_or(self.cursor);
    }
}
