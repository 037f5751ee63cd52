//! Reading, editing and describing boards.

use serde::{Deserialize, Serialize};
use tilewise::game::{Editor, check_size, for_players};
pub(crate) use tilewise::notation::read_one as entry;
use tilewise::notation::{self, Entry};
use tilewise::slide::Direction;
use tilewise::{Error, ErrorKind, Family, Message, Move, Puzzle, Request, Size, presets};
use wasm_bindgen::prelude::*;

use crate::convert::{OPTIONS, Result, json, parse};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    seated_buttons: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown_buttons: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    plain_remarks: Vec<String>,
}

impl View {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (goal, seated_buttons, unknown_buttons) = match puzzle {
            Puzzle::Flip(it) => (it.goal().name(), it.has_seated_buttons(), it.unknown_buttons()),
            Puzzle::Slide(it) => (it.goal().name(), false, Vec::new()),
        };
        let goal_cells = cells(&puzzle.at_goal());
        Self {
            id: notation::id(puzzle),
            puzzle: Family::of(puzzle),
            size: (puzzle.size().rows, puzzle.size().columns),
            cells: cells(puzzle),
            goal,
            released_goal_cells: goal_cells.clone(),
            goal_cells,
            solved: puzzle.is_solved(),
            request: puzzle.into(),
            preset: presets::of(puzzle).map(|preset| preset.name()),
            seated_buttons,
            unknown_buttons,
            whole: None,
            remarks: Vec::new(),
            plain_remarks: Vec::new(),
        }
    }

    pub(crate) fn with_remarks(self, remarks: &[Message]) -> Self {
        Self {
            remarks: remarks.iter().map(|remark| remark.worded(OPTIONS)).collect(),
            plain_remarks: remarks.iter().map(|remark| for_players(remark.text())).collect(),
            ..self
        }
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

/// The `Edit` of `web/engine`, with the keys of all its kinds.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Edit {
    kind: String,
    row: usize,
    column: usize,
    value: u32,
    rows: usize,
    columns: usize,
    states: u32,
    whole: Option<String>,
    drawn: String,
    button: usize,
    after: Vec<Option<u8>>,
    pressed: Option<bool>,
}

#[wasm_bindgen]
pub fn edit(board: &str, change: &str) -> Result<String> {
    let (edit, mut editor) = (parse::<Edit>(change)?, Editor::new(puzzle(board)?)?);
    if let Some(Puzzle::Flip(whole)) = edit.whole.as_deref().map(puzzle).transpose()? {
        editor = editor.with_whole(whole);
    }
    match &*edit.kind {
        "set" => editor.set(edit.row, edit.column, edit.value)?,
        "cycle" => editor.cycle(edit.row, edit.column)?,
        "hole" => editor.toggle_hole(edit.row, edit.column)?,
        "resize" => editor.resize(Size::new(edit.rows, edit.columns))?,
        "states" => editor.set_states(edit.states)?,
        "goal" => editor.set_goal(&puzzle(&edit.drawn)?)?,
        "learn" => {
            let after: Vec<_> = edit.after.iter().map(|state| state.unwrap_or(0)).collect();
            editor.learn(edit.button, &after, edit.pressed != Some(false))?;
        }
        "clear" => editor.clear(),
        _ => {
            let cause = "an edit is set, cycle, hole, resize, states, goal, learn or clear";
            return Err(Error::of(ErrorKind::Setting, cause).into());
        }
    }
    let whole = editor.whole().map(|whole| notation::id(&whole.clone().into()));
    Ok(json(&View { whole, ..View::new(editor.puzzle()) }))
}
