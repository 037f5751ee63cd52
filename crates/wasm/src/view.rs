//! Boards and moves, described for drawing.

use std::collections::BTreeMap;

use serde::Serialize;
use tilewise::game::{check_size, for_players};
use tilewise::slide::Direction;
use tilewise::{Family, Message, Move, Puzzle, Request, flip, notation, presets, slide};

use crate::convert::{OPTIONS, Result, json};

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
    first_state: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<Tiling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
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
        let (drawing, tiling) = match puzzle {
            Puzzle::Flip(it) => (Drawing::of(it), None),
            Puzzle::Slide(it) => (None, Tiling::of(it)),
        };
        let (goal_cells, preset) = (cells(&puzzle.at_goal()), presets::of(puzzle));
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
            preset: preset.map(|preset| preset.name()),
            seated_buttons,
            unknown_buttons,
            first_state: preset.map(|it| it.request().first_state()).filter(|&first| first > 0),
            drawing,
            tiling,
            whole: None,
            par: None,
            remarks: Vec::new(),
            plain_remarks: Vec::new(),
        }
    }

    pub(crate) fn with_whole(self, whole: Option<String>) -> Self {
        Self { whole, ..self }
    }

    pub(crate) fn with_par(self, par: Option<u64>) -> Self {
        Self { par, ..self }
    }

    pub(crate) fn with_remarks(self, remarks: &[Message]) -> Self {
        Self {
            remarks: remarks.iter().map(|remark| remark.worded(OPTIONS)).collect(),
            plain_remarks: remarks.iter().map(|remark| for_players(remark.text())).collect(),
            ..self
        }
    }
}

/// Where the cells of a flip board lie, if not in a plain grid.
#[derive(Serialize)]
struct Drawing {
    kind: &'static str,
    centres: Vec<Option<[f64; 2]>>,
    extent: [f64; 2],
}

impl Drawing {
    fn of(puzzle: &flip::Puzzle) -> Option<Self> {
        let kind = match puzzle.layout() {
            flip::Layout::Square => puzzle.edges().map(|_| "graph")?,
            layout => layout.name(),
        };
        let size = puzzle.size();
        let centre = |cell| {
            let (row, column) = (cell / size.columns, cell % size.columns);
            puzzle.has_place(row, column).then(|| puzzle.centre(row, column))
        };
        Some(Self {
            kind,
            centres: (0..size.cells()).map(centre).collect(),
            extent: puzzle.extent(),
        })
    }
}

/// What sets a slide board apart from an ordinary one.
#[derive(Serialize)]
struct Tiling {
    names: BTreeMap<u32, String>,
    open_cells: Vec<usize>,
}

impl Tiling {
    fn of(puzzle: &slide::Puzzle) -> Option<Self> {
        if puzzle.is_ordinary() {
            return None;
        }
        let tiles = puzzle.tiles().iter().filter(|&&tile| tile != slide::Puzzle::WALL);
        let labels = tiles.map(|&tile| (tile, puzzle.label(tile)));
        let goal = puzzle.goal_tiles();
        Some(Self {
            names: labels.filter(|(tile, label)| *label != tile.to_string()).collect(),
            open_cells: (0..goal.len()).filter(|&cell| goal[cell] == slide::Puzzle::ANY).collect(),
        })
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
        Puzzle::Slide(puzzle) => {
            let tile = |&tile: &u32| (tile != slide::Puzzle::WALL).then_some(tile);
            puzzle.tiles().iter().map(tile).collect()
        }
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
    /// On a board that is not ordinary, where the tile stands and which it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<(usize, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<u32>,
}

impl Step {
    pub(crate) fn new(board: &Puzzle, step: Move) -> Self {
        let (cell, tile) = match board {
            Puzzle::Slide(it) if !it.is_ordinary() => {
                let cell = step.origin(board);
                (cell, cell.map(|(row, column)| it.tiles()[row * it.size().columns + column]))
            }
            _ => (None, None),
        };
        Self { r#move: step, direction: step.direction(board).map(Direction::letter), cell, tile }
    }
}

/// Describes `moves`, which are legal one after another on `board`.
pub(crate) fn steps(board: &Puzzle, moves: &[Move]) -> Vec<Step> {
    let mut board = board.clone();
    let describe = |&step: &Move| {
        let described = Step::new(&board, step);
        board.play(step).ok().map(|()| described)
    };
    moves.iter().map_while(describe).collect()
}
