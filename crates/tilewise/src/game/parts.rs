//! A flip puzzle taken apart, to be changed and checked again.

use crate::base::{Result, Size};
use crate::flip::{Goal, Grid, Layout, Puzzle, Rule, Shape};

/// Holes only hide what lies under them, until the puzzle is [built](Self::build).
#[derive(Clone)]
pub(super) struct Parts {
    size: Size,
    pub(super) states: u16,
    rule: Rule,
    wrap: bool,
    pub(super) shape: Option<Shape>,
    pub(super) cells: Vec<u8>,
    pub(super) holes: Vec<bool>,
    pub(super) buttons: Option<Vec<Vec<u32>>>,
    /// Whether the free buttons are the cells themselves.
    is_seated: bool,
    /// The cells of a goal that has no name.
    drawn_goal: Option<Vec<u8>>,
    goal: Goal,
}

impl Parts {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let is_hole = |(row, column)| puzzle.is_hole(row, column) && puzzle.has_place(row, column);
        Self {
            size,
            states: puzzle.states(),
            rule: puzzle.rule().unwrap_or_default(),
            wrap: puzzle.wrap(),
            shape: puzzle.shape().cloned(),
            cells: puzzle.board().values().collect(),
            holes: (0..size.cells()).map(|cell| is_hole(size.locate(cell))).collect(),
            buttons: puzzle.buttons().map(<[_]>::to_vec),
            is_seated: puzzle.has_seated_buttons(),
            drawn_goal: match puzzle.goal() {
                Goal::Board(goal) => Some(goal.values().collect()),
                _ => None,
            },
            goal: puzzle.goal().clone(),
        }
    }

    pub(super) fn set_goal(&mut self, goal: Goal) {
        (self.goal, self.drawn_goal) = (goal, None);
    }

    /// Puts back under each hole the light, goal and wires that `whole` has there.
    pub(super) fn uncover(&mut self, whole: &Self) {
        if whole.size != self.size || whole.states != self.states {
            return;
        }
        let holes = &self.holes;
        let copy = |to: &mut [u8], from: &[u8]| {
            (0..holes.len()).filter(|&cell| holes[cell]).for_each(|cell| to[cell] = from[cell]);
        };
        copy(&mut self.cells, &whole.cells);
        if let (Some(goal), Some(old)) = (&mut self.drawn_goal, &whole.drawn_goal) {
            copy(goal, old);
        }
        let (Some(buttons), Some(old)) = (&mut self.buttons, &whole.buttons) else { return };
        for (button, (cells, old)) in buttons.iter_mut().zip(old).enumerate() {
            let is_hidden = self.is_seated && holes[button];
            let is_hole = |cell: &u32| holes[*cell as usize];
            // A button that has been forgotten since stays unknown.
            if is_hidden || !cells.is_empty() || old.iter().all(is_hole) {
                cells.extend(old.iter().filter(|cell| is_hidden || is_hole(cell)));
            }
        }
    }

    /// Takes the usual board of a layout, and drops the rules that it cannot have.
    pub(super) fn lay_out(&mut self, layout: Layout, size: Size) -> Result<()> {
        let (shape, size) = Shape::usual(layout, size)?;
        super::check_size(size)?;
        self.resize(size);
        self.reshape(shape);
        Ok(())
    }

    pub(super) fn reshape(&mut self, shape: Option<Shape>) {
        if shape.is_some() {
            (self.wrap, self.buttons) = (false, None);
            self.rule = if self.rule == Rule::Neighbours { self.rule } else { Rule::Cross };
        }
        self.shape = shape;
    }

    /// Cells keep their rows and columns, and so do edges, and buttons that are cells.
    pub(super) fn resize(&mut self, size: Size) {
        let old = std::mem::replace(&mut self.size, size);
        let moved = |&cell: &u32| index(size, old.locate(cell as usize)).map(|at| at as u32);
        if let Some(Shape::Graph(edges)) = &mut self.shape {
            *edges = edges.iter().filter_map(|[a, b]| Some([moved(a)?, moved(b)?])).collect();
        }
        self.cells = reframed(&self.cells, old, size);
        self.holes = reframed(&self.holes, old, size);
        self.drawn_goal = self.drawn_goal.take().map(|goal| reframed(&goal, old, size));
        let Some(buttons) = &mut self.buttons else { return };
        if self.is_seated {
            *buttons = reframed(buttons, old, size);
        }
        for cells in buttons {
            *cells = cells.iter().filter_map(moved).collect();
        }
    }

    /// Lights above the new last state go dark, in the goal too.
    pub(super) fn set_states(&mut self, states: u16) {
        self.states = states;
        let all = self.cells.iter_mut().chain(self.drawn_goal.iter_mut().flatten());
        all.filter(|state| u16::from(**state) >= states).for_each(|state| *state = 0);
    }

    pub(super) fn build(self) -> Result<Puzzle> {
        let (size, holes) = (self.size, &self.holes);
        let board = Grid::from_values(size, self.cells)?;
        let goal = match self.drawn_goal {
            Some(goal) => Goal::Board(Grid::from_values(size, goal)?),
            None => self.goal,
        };
        let listed = (0..).zip(holes).filter(|&(_, &is_hole)| is_hole).map(|(hole, _)| hole);
        let builder = Puzzle::builder(board).states(self.states).holes(listed.collect()).goal(goal);
        let Some(mut buttons) = self.buttons else {
            return builder.shape(self.shape).rule(self.rule).wrap(self.wrap).build();
        };
        let builder = builder.shape(self.shape.filter(|shape| !matches!(shape, Shape::Graph(_))));
        for (button, cells) in buttons.iter_mut().enumerate() {
            cells.retain(|&cell| !(holes[cell as usize] || self.is_seated && holes[button]));
        }
        builder.buttons(buttons).build()
    }

    /// Replaces the rule by a button on each cell, none of them known.
    pub(super) fn unwire(&mut self) {
        (self.buttons, self.is_seated) = (Some(vec![Vec::new(); self.size.cells()]), true);
    }
}

fn index(size: Size, (row, column): (usize, usize)) -> Option<usize> {
    (row < size.rows && column < size.columns).then(|| row * size.columns + column)
}

fn reframed<T: Clone + Default>(items: &[T], old: Size, size: Size) -> Vec<T> {
    let item = |cell| index(old, size.locate(cell)).map(|at| items[at].clone());
    (0..size.cells()).map(|cell| item(cell).unwrap_or_default()).collect()
}
