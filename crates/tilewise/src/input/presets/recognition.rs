//! Which preset a board is. An ID holds only rules, so they must tell.

use std::sync::LazyLock;

use super::built_in::all;
use crate::flip;
use crate::input::keys::{Preset, Request};
use crate::puzzle::Puzzle;

/// Each built-in preset at each of its sizes.
static TEMPLATES: LazyLock<Vec<(&Preset, Puzzle)>> = LazyLock::new(|| {
    let templates = |preset: &'static Preset| {
        preset.sizes.iter().filter_map(move |&size| {
            let request = Request::new().with_puzzle(&preset.name).with_size(size);
            Some((preset, request.template().ok()?))
        })
    };
    all().flat_map(templates).collect()
});

/// The built-in preset whose rules `puzzle` has. It may have more holes, and any wiring if the game
/// is wired anew for each board.
#[doc(hidden)]
pub fn of(puzzle: &Puzzle) -> Option<&'static Preset> {
    let tiles = match puzzle {
        Puzzle::Flip(lights) => return of_lights(lights),
        Puzzle::Slide(tiles) => tiles,
    };
    let fits = |(_, template): &&(_, Puzzle)| {
        matches!(template, Puzzle::Slide(own)
            if (own.size(), own.goal(), own.metric()) == (tiles.size(), tiles.goal(), tiles.metric()))
            && tiles.is_ordinary()
    };
    TEMPLATES.iter().find(fits).map(|&(preset, _)| preset)
}

/// The letter of a free button, counted from 0, if the board is of a game that has letters.
#[doc(hidden)]
pub fn button_name(puzzle: &flip::Puzzle, button: usize) -> Option<char> {
    of_lights(puzzle)?.button_names.get(button).copied()
}

/// The rules for another board of the same game: without the wiring, if each board gets its own.
#[doc(hidden)]
pub fn unwired(puzzle: &Puzzle) -> Puzzle {
    let (Puzzle::Flip(lights), Some(preset)) = (puzzle, of(puzzle)) else { return puzzle.clone() };
    let buttons = vec![Vec::new(); preset.button_names.len()];
    let unwired = (!buttons.is_empty()).then(|| lights.with_buttons(buttons).ok()).flatten();
    unwired.map_or_else(|| puzzle.clone(), Puzzle::from)
}

fn of_lights(puzzle: &flip::Puzzle) -> Option<&'static Preset> {
    let fits = |(preset, template): &&(&Preset, Puzzle)| {
        let Puzzle::Flip(own) = template else { return false };
        let is_hole = |&hole: &u32| {
            let (row, column) = own.size().locate(hole as usize);
            puzzle.is_hole(row, column)
        };
        let is_wired_alike = || match (puzzle.buttons(), preset.button_names.len()) {
            (Some(buttons), named) if preset.own_wiring => named == 0 || buttons.len() == named,
            (buttons, _) => {
                (buttons, puzzle.rule(), puzzle.wrap()) == (own.buttons(), own.rule(), own.wrap())
            }
        };
        (own.size(), own.states(), own.goal()) == (puzzle.size(), puzzle.states(), puzzle.goal())
            && own.shape() == puzzle.shape()
            && preset.holes.iter().all(is_hole)
            && is_wired_alike()
    };
    TEMPLATES.iter().find(fits).map(|&(preset, _)| preset)
}
