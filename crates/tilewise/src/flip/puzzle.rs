//! A board with its wiring and its goal, checked once when it is made.

use std::borrow::Cow;
use std::ops::Range;

use super::builder::{check_buttons, fit, place};
use super::ring::Ring;
use super::wiring::{Links, Wiring};
use super::{Builder, Goal, Grid, Layout, Rule, Shape};
use crate::base::{Error, ErrorKind, Result, Size};

impl Builder {
    /// Checks that the parts fit together.
    pub fn build(mut self) -> Result<Puzzle> {
        let board = self.board.take().map_or_else(|| Grid::zeros(self.size), Ok)?;
        let (wiring, goal) = self.wire()?;
        Ok(Puzzle { board: fit(board, &wiring, "board")?, wiring, goal })
    }
}

/// A board, the cells that each button changes, and a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) wiring: Wiring,
    board: Grid,
    goal: Goal,
}

impl Puzzle {
    /// Starts to describe a puzzle with this board.
    pub fn builder(board: Grid) -> Builder {
        let mut builder = Builder::new(board.size());
        builder.board = Some(board);
        builder
    }

    /// The same puzzle from another board of the same size.
    pub fn with_board(&self, board: Grid) -> Result<Self> {
        let board = fit(board, &self.wiring, "board")?;
        Ok(Self { wiring: self.wiring.clone(), board, goal: self.goal.clone() })
    }

    /// The same puzzle at its goal, with every cell at `uniform` if the goal leaves that open.
    pub(crate) fn at_goal(&self, uniform: u8) -> Self {
        let board = match &self.goal {
            Goal::Board(board) => board.clone(),
            Goal::Uniform => self.wiring.filled(uniform),
            _ => self.wiring.filled(self.goals().start as u8),
        };
        Self { wiring: self.wiring.clone(), board, goal: self.goal.clone() }
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.wiring.size
    }

    /// Each cell's state.
    pub fn board(&self) -> &Grid {
        &self.board
    }

    /// The number of states of a cell.
    pub fn states(&self) -> u16 {
        self.wiring.ring.states
    }

    /// The shape of a press, unless there are free [`buttons`](Self::buttons).
    pub fn rule(&self) -> Option<Rule> {
        self.wiring.rule()
    }

    /// Whether opposite edges join.
    pub fn wrap(&self) -> bool {
        self.wiring.wrap
    }

    /// How the cells are laid out. A graph's stand in rows and columns.
    pub fn layout(&self) -> Layout {
        self.shape().map_or(Layout::Square, Shape::layout)
    }

    /// The pairs of neighbours, if the board is a graph. Cells are numbered row by row.
    pub fn edges(&self) -> Option<Vec<[u32; 2]>> {
        let Shape::Graph(edges) = self.shape()? else { return None };
        Some(edges.iter().copied().filter(|[a, b]| a < b).collect())
    }

    /// The places in a row: fewer than the columns in the short rows of hexagons.
    pub fn row_length(&self, row: usize) -> usize {
        match self.shape() {
            Some(Shape::Hex(rows)) => rows.get(row).copied().unwrap_or(0),
            _ => self.size().columns,
        }
    }

    /// Whether a place is part of the layout, even if a hole has been made there.
    #[doc(hidden)]
    pub fn has_place(&self, row: usize, column: usize) -> bool {
        let size = self.size();
        row < size.rows
            && column < size.columns
            && self.shape().is_none_or(|shape| shape.covers(size, (row, column)))
    }

    /// Where to draw the centre of a place, across and down, if a cell is 1 wide.
    #[doc(hidden)]
    pub fn centre(&self, row: usize, column: usize) -> [f64; 2] {
        let plain = [column as f64 + 0.5, row as f64 + 0.5];
        self.shape().map_or(plain, |shape| shape.centre(self.size(), (row, column)))
    }

    /// The width and the height of a drawing with those [centres](Self::centre).
    #[doc(hidden)]
    pub fn extent(&self) -> [f64; 2] {
        let places = (0..self.size().cells()).map(|cell| self.size().locate(cell));
        let places = places.filter(|&(row, column)| self.has_place(row, column));
        let centres = places.map(|(row, column)| self.centre(row, column));
        centres.fold([1.0; 2], |[width, height], [x, y]| [width.max(x + 0.5), height.max(y + 0.5)])
    }

    pub(crate) fn shape(&self) -> Option<&Shape> {
        self.wiring.shape.as_deref()
    }

    /// Each free button's cells, numbered row by row, in rising order.
    pub fn buttons(&self) -> Option<&[Vec<u32>]> {
        self.wiring.buttons()
    }

    /// Whether the free buttons are the cells themselves, each changing its own cell or nothing.
    #[doc(hidden)]
    pub fn has_seated_buttons(&self) -> bool {
        let sits = |(cells, own): (&Vec<u32>, u32)| cells.is_empty() || cells.contains(&own);
        self.buttons().is_some_and(|buttons| {
            buttons.len() == self.size().cells() && buttons.iter().zip(0..).all(sits)
        })
    }

    /// Whether there are free buttons, and none of them changes anything.
    #[doc(hidden)]
    pub fn is_unwired(&self) -> bool {
        self.buttons().is_some_and(|buttons| buttons.iter().all(Vec::is_empty))
    }

    /// The same board and goal under other free buttons.
    pub(crate) fn with_buttons(&self, buttons: Vec<Vec<u32>>) -> Result<Self> {
        let buttons = check_buttons(buttons, self.size(), self.wiring.holes.as_deref())?;
        let wiring = Wiring { links: Links::Buttons(buttons.into()), ..self.wiring.clone() };
        Ok(Self { wiring, ..self.clone() })
    }

    /// The board to reach.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether a place on the board has no light and no button.
    pub fn is_hole(&self, row: usize, column: usize) -> bool {
        row < self.size().rows && column < self.size().columns && self.wiring.is_hole(row, column)
    }

    /// Whether there is any hole.
    pub fn has_holes(&self) -> bool {
        self.wiring.holes.is_some()
    }

    /// The size of a grid of presses: the board's, or one row of free buttons.
    pub fn press_size(&self) -> Size {
        self.wiring.press_size()
    }

    /// Whether a place in a grid of presses, numbered row by row, has a button.
    #[inline]
    pub(crate) fn has_button(&self, place: usize) -> bool {
        self.wiring.has_button(place)
    }

    pub(crate) fn button_count(&self) -> u64 {
        let holes = if self.buttons().is_some() { 0 } else { self.wiring.hole_count() };
        self.press_size().cells() as u64 - holes
    }

    /// The row and column of each cell that a button changes; none if there is no such button.
    pub fn reach(&self, row: usize, column: usize) -> Vec<(usize, usize)> {
        let mut cells = Vec::new();
        if self.wiring.is_button(row, column) {
            self.wiring.reach(row, column, |cell| cells.push(cell));
        }
        cells.sort_unstable();
        cells
    }

    /// Presses one button once.
    pub fn press(&mut self, row: usize, column: usize) -> Result<()> {
        let Self { wiring, board, .. } = self;
        if !wiring.is_button(row, column) {
            return Err(self.no_button(row, column));
        }
        wiring.reach(row, column, |(row, column)| {
            board.set(row, column, wiring.ring.add(board.get(row, column), 1));
        });
        Ok(())
    }

    /// Presses each button as often as `presses` says, which must be fewer times than there are
    /// states. After an error the board is as it was.
    pub fn apply(&mut self, presses: &Grid) -> Result<()> {
        let (given, size, states) = (presses.size(), self.press_size(), self.states());
        if given != size {
            return Err(Error::of(
                ErrorKind::Shape,
                format!("the presses are {given}, but the buttons are {size}"),
            ));
        }
        if let Some((row, column)) = self.wiring.find_illegal(presses) {
            if !self.wiring.is_button(row, column) {
                return Err(self.no_button(row, column));
            }
            let (at, count) = (place((row, column)), presses.get(row, column));
            let cause = format!("{at} is pressed {count} times, but {states} presses do nothing");
            return Err(Error::of(ErrorKind::IllegalMove, cause));
        }
        let ring = self.wiring.ring;
        let packed = (ring.is_binary() && !presses.is_bits()).then(|| presses.clone().compacted());
        let effect = self.wiring.effect(packed.as_ref().unwrap_or(presses));
        self.board = effect.plus(&self.board, ring);
        Ok(())
    }

    /// The most memory that a board takes, and a grid of presses.
    pub(crate) fn grid_bytes(&self) -> (u64, u64) {
        // Even with more states, a grid that happens to hold only 0s and 1s is kept as bits.
        let bytes = |size| Grid::bytes(size, self.wiring.ring).max(Grid::bytes(size, Ring::BITS));
        (bytes(self.size()), bytes(self.press_size()))
    }

    /// The memory of a copy of the puzzle, and of [`apply`](Self::apply) on it.
    pub(crate) fn bytes_to_apply(&self) -> u64 {
        let (board, _) = self.grid_bytes();
        // The effect of free buttons, or on a shape, is summed in bytes.
        let is_listed = self.buttons().is_some() || self.shape().is_some();
        let sums = if is_listed { self.size().cells() as u64 } else { 0 };
        let boards = if self.wiring.ring.is_binary() { 2 } else { 3 };
        board * (boards + u64::from(matches!(self.goal, Goal::Board(_)))) + sums
    }

    pub(super) fn no_button(&self, row: usize, column: usize) -> Error {
        let at = place((row, column));
        Error::of(
            ErrorKind::IllegalMove,
            match self.buttons() {
                Some(_) if row > 0 => format!("there is no {at}: free buttons form one row"),
                Some(buttons) => {
                    let number = column.saturating_add(1);
                    format!("there is no button {number}: the last is {}", buttons.len())
                }
                None if self.is_hole(row, column) && !self.has_place(row, column) => {
                    format!("{at} is outside the {} layout", self.layout())
                }
                None if self.is_hole(row, column) => format!("{at} is a hole"),
                None => format!("{at} is outside the {} board", self.size()),
            },
        )
    }

    /// Whether the board is at its goal.
    pub fn is_solved(&self) -> bool {
        let value = match &self.goal {
            Goal::Board(goal) => return self.board == *goal,
            Goal::Off => return self.board.total() == 0,
            Goal::On => Some((self.states() - 1) as u8),
            Goal::Uniform => self.lights().next(),
        };
        self.lights().all(|light| Some(light) == value)
    }

    fn lights(&self) -> impl Iterator<Item = u8> + '_ {
        (0..self.size().rows).flat_map(move |row| {
            let cells = self.board.row(row).enumerate();
            cells.filter(move |&(column, _)| !self.is_hole(row, column)).map(|(_, value)| value)
        })
    }

    /// A number for each board that counts as the goal: the value of its cells, if they are alike.
    pub(super) fn goals(&self) -> Range<u16> {
        match self.goal {
            Goal::Off | Goal::Board(_) => 0..1,
            Goal::On => self.states() - 1..self.states(),
            Goal::Uniform => 0..self.states(),
        }
    }

    /// What the presses must add to the board to reach one of the [`goals`](Self::goals).
    pub(super) fn change(&self, goal: u16) -> Cow<'_, Grid> {
        self.change_to(if let Goal::Board(board) = &self.goal { Some(board) } else { None }, goal)
    }

    /// What the presses must add to reach `target`, or without one, to set every cell to `goal`.
    pub(super) fn change_to(&self, target: Option<&Grid>, goal: u16) -> Cow<'_, Grid> {
        let (ring, board) = (self.wiring.ring, &self.board);
        let to = |goal: u8, value: u8| ring.add(goal, ring.negate(value));
        let mut change = match (target, ring.is_binary()) {
            (Some(goal), true) => board.clone().plus(goal, ring),
            (_, true) if goal == 0 => return Cow::Borrowed(board),
            (_, true) => {
                let mut change = board.clone();
                change.invert();
                change
            }
            (Some(goal), false) => {
                let steps = goal.values().zip(board.values()).map(|(goal, value)| to(goal, value));
                Grid::pack(self.size(), steps.collect())
            }
            (_, false) => {
                Grid::pack(self.size(), board.values().map(|value| to(goal as u8, value)).collect())
            }
        };
        self.wiring.clear_holes(&mut change);
        Cow::Owned(change)
    }
}
