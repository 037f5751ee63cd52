//! The parts of a flip puzzle, and the checks that they fit together.

use std::sync::Arc;

use super::ring::Ring;
use super::wiring::{Links, Wiring};
use super::{Grid, Rule, Shape};
use crate::base::{Error, ErrorKind, Remedy, Result, Size};

/// The board to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Every cell 0.
    #[default]
    Off,
    /// Every cell in the last state.
    On,
    /// Every cell the same, in any state.
    Uniform,
    /// This board.
    Board(Grid),
}

impl Goal {
    /// The name in answers: `off`, `on`, `uniform` or `custom`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::On => "on",
            Self::Uniform => "uniform",
            Self::Board(_) => "custom",
        }
    }
}

/// The parts of a [`Puzzle`](super::Puzzle), not yet checked. The default is two states, the cross, and all off.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    pub(super) size: Size,
    pub(super) board: Option<Grid>,
    states: u16,
    rule: Rule,
    wrap: bool,
    pub(super) buttons: Option<Vec<Vec<u32>>>,
    holes: Vec<u32>,
    shape: Option<Shape>,
    goal: Goal,
}

impl Builder {
    /// Starts from a board that is all 0, and is not made until it is needed.
    pub fn new(size: Size) -> Self {
        let (rule, buttons, holes, shape, goal) = Default::default();
        Self { size, board: None, states: 2, rule, wrap: false, buttons, holes, shape, goal }
    }

    /// Sets the number of states of a cell, from 2 to 256.
    pub fn states(self, states: u16) -> Self {
        Self { states, ..self }
    }

    /// Sets the shape of a press.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Joins opposite edges. A cell that a press then reaches twice still changes once.
    pub fn wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Replaces the rule by a list of each button's cells, numbered row by row from 0.
    pub fn buttons(self, buttons: Vec<Vec<u32>>) -> Self {
        Self { buttons: Some(buttons), ..self }
    }

    /// Removes cells, numbered row by row from 0. A hole has no light and no button, and reads 0.
    pub fn holes(self, holes: Vec<u32>) -> Self {
        Self { holes, ..self }
    }

    /// Lays the cells out as [hexagons](super::Layout::Hex), in rows of these lengths. Each row's cells
    /// stand first in its row of the board, and the places after them are holes.
    pub fn hex(self, row_lengths: Vec<usize>) -> Self {
        self.shape(Some(Shape::Hex(row_lengths)))
    }

    /// Takes the board for the net of a [cube](super::Layout::Cube). The places round the net are holes.
    pub fn cube(self) -> Self {
        self.shape(Some(Shape::Cube))
    }

    /// Makes these pairs of cells, numbered row by row from 0, the only neighbours.
    pub fn edges(self, edges: Vec<[u32; 2]>) -> Self {
        self.shape(Some(Shape::Graph(edges)))
    }

    pub(crate) fn shape(self, shape: Option<Shape>) -> Self {
        Self { shape, ..self }
    }

    /// Sets the board to reach.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Checks all but the board.
    pub(super) fn wire(self) -> Result<(Wiring, Goal)> {
        let Self { size, states, wrap, .. } = self;
        if !(2..=256).contains(&states) {
            return Err(Error::of(
                ErrorKind::Setting,
                format!("states must be from 2 to 256, not {states}"),
            ));
        }
        let shape = self.shape.map(|shape| shape.checked(size)).transpose()?;
        let mut holes = self.holes;
        if let Some(shape) = &shape {
            check_rule(shape, self.buttons.is_none().then_some(self.rule), wrap)?;
            let is_outside = |&cell: &u32| !shape.covers(size, size.locate(cell as usize));
            holes.extend((0..size.cells() as u32).filter(is_outside));
        }
        let holes = hole_grid(size, &holes)?;
        let links = match self.buttons {
            Some(buttons) => Links::Buttons(check_buttons(buttons, size, holes.as_ref())?.into()),
            None => Links::Rule(self.rule),
        };
        let (shape, holes) = (shape.map(Arc::new), holes.map(Arc::new));
        let wiring = Wiring { size, ring: Ring { states }, wrap, links, shape, holes };
        let goal = match self.goal {
            Goal::Board(board) => Goal::Board(fit(board, &wiring, "goal")?),
            named => named,
        };
        Ok((wiring, goal))
    }
}

/// `rule` is `None` for free buttons.
fn check_rule(shape: &Shape, rule: Option<Rule>, wrap: bool) -> Result<()> {
    let name = match shape {
        Shape::Graph(_) => "a graph".to_owned(),
        shape => format!("a {} layout", shape.layout()),
    };
    let cause = match (shape, rule) {
        _ if wrap => format!("only the edges of a square layout wrap, not those of {name}"),
        (Shape::Graph(_), None) => "give edges or buttons, not both".to_owned(),
        (_, None | Some(Rule::Cross | Rule::Neighbours)) => return Ok(()),
        (_, Some(rule)) => format!("{name} takes the rule cross or neighbours, not {rule}"),
    };
    Err(Error::of(ErrorKind::Setting, cause))
}

fn hole_grid(size: Size, holes: &[u32]) -> Result<Option<Grid>> {
    if holes.is_empty() {
        return Ok(None);
    }
    let mut grid = Grid::zeros(size)?;
    for &hole in holes {
        let (row, column) = size.locate(hole as usize);
        if row >= size.rows {
            return Err(Error::of(
                ErrorKind::Shape,
                format!("a hole lies outside the {size} board"),
            ));
        }
        grid.set(row, column, 1);
    }
    Ok(Some(grid))
}

pub(super) fn check_buttons(
    mut buttons: Vec<Vec<u32>>,
    size: Size,
    holes: Option<&Grid>,
) -> Result<Vec<Vec<u32>>> {
    if buttons.is_empty() {
        return Err(Error::of(ErrorKind::Setting, "the list of buttons is empty"));
    }
    for (cells, number) in buttons.iter_mut().zip(1_usize..) {
        if !cells.is_sorted_by(|a, b| a < b) {
            cells.sort_unstable();
            cells.dedup();
        }
        if let Some(&cell) = cells.last().filter(|&&cell| cell as usize >= size.cells()) {
            let (counted, all) = (u64::from(cell) + 1, size.cells());
            return Err(Error::of(
                ErrorKind::Setting,
                format!(
                    "button {number} names cell {counted} ({cell} counting from 0), \
                 but the {size} board has only {all}"
                ),
            ));
        }
        let Some(holes) = holes else { continue };
        let mut places = cells.iter().map(|&cell| size.locate(cell as usize));
        if let Some(hole) = places.find(|&(row, column)| holes.get(row, column) == 1) {
            return Err(Error::of(
                ErrorKind::Setting,
                format!("button {number} names the hole at {}", place(hole)),
            ));
        }
    }
    Ok(buttons)
}

/// Checks a board or a goal against the wiring.
pub(super) fn fit(mut board: Grid, wiring: &Wiring, what: &str) -> Result<Grid> {
    let (size, states) = (board.size(), wiring.ring.states);
    if size != wiring.size {
        return Err(Error::of(
            ErrorKind::Shape,
            format!("the {what} is {size}, but the puzzle is {}", wiring.size),
        ));
    }
    wiring.clear_holes(&mut board);
    if let Some((row, column)) = board.find_above(states) {
        let (value, at, last) = (board.get(row, column), place((row, column)), states - 1);
        let cause =
            format!("the {what} has {value} at {at}, but {states} states run from 0 to {last}");
        let remedy = Remedy::give("states").purpose("to allow more");
        return Err(Error::of(ErrorKind::State, cause).with_remedy(remedy));
    }
    Ok(board.compacted())
}

pub(super) fn place((row, column): (usize, usize)) -> String {
    format!("row {}, column {}", row.saturating_add(1), column.saturating_add(1))
}
