//! Reading, editing and describing boards.

use serde::Serialize;
use tilewise::game::{Editor, check_size};
use tilewise::notation::{self, Entry, Reader};
use tilewise::slide::Direction;
use tilewise::{Error, ErrorKind, Family, Message, Move, Puzzle, Request, Size};
use wasm_bindgen::prelude::*;

use crate::convert::{OPTIONS, Result, json};

/// Reads the one board in `text`, which is in any notation.
pub(crate) fn entry(text: &str, settings: Request, ignore_unknown: bool) -> Entry {
    let mut boards = Reader::new(text.as_bytes(), settings, ignore_unknown)
        .complete()
        .map(|chunk| chunk.parse());
    match (boards.next(), boards.next()) {
        (Some(first), Some(second)) if first.puzzle.is_ok() => {
            let several =
                || Error::of(ErrorKind::Ambiguous, "give one board at a time").at_line(second.line);
            Entry::failed(second.puzzle.clone().err().unwrap_or_else(several))
        }
        (first, _) => first
            .unwrap_or_else(|| Entry::failed(Error::of(ErrorKind::Missing, "there is no board"))),
    }
}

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

/// All that it takes to draw a board.
#[derive(Serialize)]
pub(crate) struct View {
    id: String,
    puzzle: Family,
    size: (usize, usize),
    cells: Vec<Option<u32>>,
    goal: &'static str,
    goal_cells: Vec<Option<u32>>,
    #[serde(rename = "goalCells")]
    released_goal_cells: Vec<Option<u32>>,
    solved: bool,
    request: Request,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    plain_remarks: Vec<String>,
}

impl View {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let goal = match puzzle {
            Puzzle::Flip(puzzle) => puzzle.goal().name(),
            Puzzle::Slide(puzzle) => puzzle.goal().name(),
        };
        Self {
            id: notation::id(puzzle),
            puzzle: Family::of(puzzle),
            size: (puzzle.size().rows, puzzle.size().columns),
            cells: cells(puzzle),
            goal,
            goal_cells: cells(&puzzle.at_goal()),
            released_goal_cells: cells(&puzzle.at_goal()),
            solved: puzzle.is_solved(),
            request: puzzle.into(),
            remarks: Vec::new(),
            plain_remarks: Vec::new(),
        }
    }

    pub(crate) fn with_remarks(self, remarks: &[Message]) -> Self {
        let worded = |wording| remarks.iter().map(|remark| remark.worded(wording)).collect();
        Self { remarks: worded(OPTIONS), plain_remarks: worded(|_, _| None), ..self }
    }
}

fn cells(puzzle: &Puzzle) -> Vec<Option<u32>> {
    match puzzle {
        Puzzle::Flip(puzzle) => {
            let columns = puzzle.size().columns;
            let state = |(cell, state): (usize, u8)| {
                (!puzzle.is_hole(cell / columns, cell % columns)).then_some(state.into())
            };
            puzzle.board().values().enumerate().map(state).collect()
        }
        Puzzle::Slide(puzzle) => puzzle.tiles().iter().copied().map(Some).collect(),
    }
}

pub(crate) fn describe(puzzle: &Puzzle) -> Result<String> {
    check_size(puzzle.size())?;
    Ok(json(&View::new(puzzle)))
}

/// A move, and on a slide board the way that its tile goes.
#[derive(Serialize)]
pub(crate) struct Step {
    r#move: Move,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<char>,
}

/// Describes `moves`, which are legal one after another on `board`.
pub(crate) fn steps(board: &Puzzle, moves: &[Move]) -> Vec<Step> {
    let mut board = board.clone();
    let describe = |&step: &Move| {
        let direction = step.direction(&board).map(Direction::letter);
        board.play(step).ok().map(|()| Step { r#move: step, direction })
    };
    moves.iter().map_while(describe).collect()
}

#[wasm_bindgen]
pub fn presets() -> String {
    json(&tilewise::presets::all().collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn read(text: &str, settings: &str) -> Result<String> {
    let Entry { puzzle, remarks, .. } = entry(text, settings.parse()?, false);
    let puzzle = puzzle?;
    check_size(puzzle.size())?;
    Ok(json(&View::new(&puzzle).with_remarks(&remarks)))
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

#[wasm_bindgen]
pub fn edit(board: &str, kind: &str, row: usize, column: usize, value: u32) -> Result<String> {
    let mut editor = Editor::new(puzzle(board)?)?;
    match kind {
        "set" => editor.set(row, column, value)?,
        "cycle" => editor.cycle(row, column)?,
        "hole" => editor.toggle_hole(row, column)?,
        "resize" => editor.resize(Size::new(row, column))?,
        "clear" => editor.clear(),
        _ => {
            return Err(Error::of(
                ErrorKind::Setting,
                "an edit is set, cycle, hole, resize or clear",
            )
            .into());
        }
    }
    describe(editor.puzzle())
}
