//! Reading boards.

use tilewise::game::check_size;
pub(crate) use tilewise::notation::read_one as entry;
use tilewise::notation::{self, Entry};
use tilewise::{Error, ErrorKind, Puzzle, Request, presets};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, json};
use crate::view::{View, describe};

pub(crate) fn puzzle(text: &str) -> tilewise::Result<Puzzle> {
    entry(text, Request::default(), false).puzzle
}

/// The puzzle of a request that needs no board.
pub(crate) fn puzzle_like(request: &Request) -> Result<Puzzle> {
    request.size().map_or(Ok(()), check_size)?;
    let puzzle = request.template()?;
    check_size(puzzle.size())?;
    Ok(puzzle)
}

#[wasm_bindgen]
pub fn presets() -> String {
    json(&presets::all().collect::<Vec<_>>())
}

fn describe_entry(Entry { puzzle, remarks, .. }: Entry) -> Result<String> {
    let puzzle = puzzle?;
    check_size(puzzle.size())?;
    Ok(json(&View::new(&puzzle).with_remarks(&remarks)))
}

#[wasm_bindgen]
pub fn read(text: &str, settings: &str) -> Result<String> {
    describe_entry(entry(text, settings.parse()?, false))
}

#[wasm_bindgen]
pub fn read_pasted(text: &str, chosen: &str, answers: &str) -> Result<String> {
    describe_entry(notation::read_pasted(text, &puzzle(chosen)?, &answers.parse()?))
}

#[wasm_bindgen]
pub fn template(request: &str) -> Result<String> {
    describe(&puzzle_like(&request.parse()?)?)
}

/// For each button of a flip board, the cells that it changes.
#[wasm_bindgen]
pub fn wiring(board: &str) -> Result<String> {
    let Puzzle::Flip(puzzle) = puzzle(board)? else {
        return Err(Error::of(ErrorKind::Setting, "a slide board has no buttons").into());
    };
    check_size(puzzle.size())?;
    let (across, columns) = (puzzle.press_size().columns, puzzle.size().columns);
    let reach = |button: usize| -> Vec<_> {
        let places = puzzle.reach(button / across, button % across).into_iter();
        places.map(|(row, column)| row * columns + column).collect()
    };
    Ok(json(&(0..puzzle.press_size().cells()).map(reach).collect::<Vec<_>>()))
}
