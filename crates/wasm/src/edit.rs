//! Changing a board by hand.

use serde::Deserialize;
use tilewise::game::Editor;
use tilewise::{Error, ErrorKind, Puzzle, Size, notation};
use wasm_bindgen::prelude::*;

use crate::board::puzzle;
use crate::convert::{Result, json, parse};
use crate::view::View;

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
    from: (usize, usize),
    to: (usize, usize),
    name: String,
    layout: String,
    cells: usize,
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
        "swap" => editor.swap(edit.from, edit.to)?,
        "rename" => editor.rename(edit.row, edit.column, &edit.name)?,
        "wall" => editor.toggle_wall(edit.row, edit.column)?,
        "open" => editor.toggle_open(edit.row, edit.column)?,
        "swap-goal" => editor.swap_in_goal(edit.from, edit.to)?,
        "layout" => editor.set_layout(edit.layout.parse()?, Size::new(edit.rows, edit.columns))?,
        "graph" => editor.set_graph(edit.cells)?,
        "edge" => editor.toggle_edge(edit.from, edit.to)?,
        "clear" => editor.clear(),
        _ => {
            let cause = "an edit is set, cycle, hole, resize, states, goal, learn, swap, \
                         rename, wall, open, swap-goal, layout, graph, edge or clear";
            return Err(Error::of(ErrorKind::Setting, cause).into());
        }
    }
    let whole = editor.whole().map(|whole| notation::id(&whole.clone().into()));
    Ok(json(&View::new(editor.puzzle()).with_whole(whole)))
}
