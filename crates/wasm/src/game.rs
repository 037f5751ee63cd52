//! A game, its playback, and the player's records.

use std::time::Duration;

use serde_json::json;
use tilewise::slide::Direction;
use tilewise::{Error, ErrorKind, Move, Puzzle, game};
use wasm_bindgen::prelude::*;

use crate::board;
use crate::convert::{Result, json, parse};
use crate::view::{Step, describe, steps};

#[wasm_bindgen]
pub struct Game(game::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, level: &str) -> Result<Self> {
        Ok(Self(game::Game::new(board::puzzle(board)?)?.with_level(parse(level)?)))
    }

    pub fn load(save: &str) -> Result<Self> {
        Ok(Self(game::Game::load(save)?))
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn start(&self) -> Result<String> {
        describe(self.0.start())
    }

    pub fn board(&self) -> Result<String> {
        describe(self.0.board())
    }

    pub fn status(&self) -> String {
        let game = &self.0;
        let score = game.score().map(|score| {
            let (stars, over) = (score.stars(), score.over_par());
            json!({
                "stars": stars,
                "earned_stars": score.earned_stars(),
                "unaided": score.is_unaided(),
                "repeated": score.repeated,
                "hints": score.hints,
                "moves_per_second": score.moves_per_second(),
                "over_par": over,
                "overPar": over,
            })
        });
        json(&json!({
            "level": game.level(),
            "moves": game.moves(),
            "milliseconds": game.time().as_secs_f64() * 1000.0,
            "par": game.par(),
            "left": game.left(),
            "plan_ready": game.is_plan_ready(),
            "guided": game.is_guided(),
            "can_redo": game.can_redo(),
            "won": game.is_won(),
            "score": score,
        }))
    }

    pub fn add_time(&mut self, milliseconds: f64) {
        self.0.add_time(Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default());
    }

    pub fn play(&mut self, step: &str) -> Result<()> {
        let cause = "a move is a tile's number, or [row, column], or { cell, move }";
        let refused = |_| Error::of(ErrorKind::IllegalMove, cause);
        Ok(self.0.play(parse(step).map_err(refused)?)?)
    }

    /// The tiles that can go the way of `letter`, nearest to the gap first.
    pub fn movable(&self, letter: char) -> String {
        let (Puzzle::Slide(mut board), Some(way)) =
            (self.0.board().clone(), Direction::from_letter(letter))
        else {
            return json(&[0; 0]);
        };
        json(&std::iter::from_fn(|| board.slide(way)).collect::<Vec<_>>())
    }

    pub fn moves_at(&self, row: usize, column: usize) -> String {
        choices(self.0.board(), self.0.board().moves_at(row, column))
    }

    pub fn moves_towards(&self, letter: char) -> String {
        let moves = Direction::from_letter(letter).map(|way| self.0.board().moves_towards(way));
        choices(self.0.board(), moves.unwrap_or_default())
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn offer(&mut self, asked: &str, plan: &str) -> Result<bool> {
        Ok(self.0.offer(&board::puzzle(asked)?, &parse(plan)?))
    }

    pub fn hint(&mut self) -> String {
        let next: Vec<Move> = self.0.hint().into_iter().collect();
        json(&steps(self.0.board(), &next).first())
    }

    pub fn best_moves(&mut self) -> Option<String> {
        self.0.best_moves().map(|best| choices(self.0.board(), best))
    }

    pub fn set_guided(&mut self, guided: bool) {
        self.0.set_guided(guided);
    }

    pub fn guide(&self, most: usize) -> String {
        json(&steps(self.0.board(), &self.0.guide(most)))
    }

    pub fn show(&mut self, most: usize) -> String {
        let shown = self.0.show(most);
        json(&steps(self.0.board(), &shown))
    }

    pub fn shown(&self) -> String {
        json(&steps(self.0.board(), &self.0.shown().collect::<Vec<_>>()))
    }

    pub fn horizon(&self) -> Option<String> {
        self.0.horizon().as_ref().map(tilewise::notation::id)
    }

    pub fn step_back(&mut self) -> bool {
        self.0.step_back()
    }

    pub fn playback(&mut self) -> Option<Playback> {
        self.0.playback().map(Playback)
    }
}

/// Describes `moves`, of which any one can be made on `board`.
fn choices(board: &Puzzle, moves: Vec<Move>) -> String {
    json(&Vec::from_iter(moves.into_iter().map(|step| Step::new(board, step))))
}

#[wasm_bindgen]
pub struct Playback(game::Playback);

#[wasm_bindgen]
impl Playback {
    pub fn board(&self) -> Result<String> {
        describe(self.0.board())
    }

    pub fn position(&self) -> usize {
        self.0.position()
    }

    pub fn left(&self) -> usize {
        self.0.upcoming().len()
    }

    pub fn upcoming(&self, most: usize) -> String {
        json(&steps(self.0.board(), &self.0.upcoming()[..most.min(self.left())]))
    }

    pub fn forward(&mut self) -> bool {
        self.0.forward()
    }

    pub fn back(&mut self) -> bool {
        self.0.back()
    }
}

#[wasm_bindgen]
pub struct Profile(game::Profile);

#[wasm_bindgen]
impl Profile {
    #[wasm_bindgen(constructor)]
    pub fn new(save: Option<String>) -> Result<Self> {
        Ok(Self(save.as_deref().map(game::Profile::load).transpose()?.unwrap_or_default()))
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn arrows_move_gap(&self) -> bool {
        self.0.arrows_move_gap()
    }

    pub fn set_arrows_move_gap(&mut self, gap: bool) {
        self.0.set_arrows_move_gap(gap);
    }

    pub fn best(&self, board: &str, level: &str) -> Result<String> {
        Ok(json(&self.0.best(&board::puzzle(board)?, parse(level)?)))
    }

    pub fn history(&self, board: &str, level: &str) -> Result<String> {
        Ok(json(&self.0.history(&board::puzzle(board)?, parse(level)?)))
    }

    pub fn record(&mut self, game: &Game) -> bool {
        self.0.record(&game.0)
    }
}
