//! Moves, and the two ways to count them.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, ErrorKind, Result, Size};

/// The way that a tile goes. The blank goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Direction {
    /// The tile below the blank goes up.
    Up,
    /// The tile above the blank goes down.
    Down,
    /// The tile right of the blank goes left.
    Left,
    /// The tile left of the blank goes right.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one, and the way that the blank goes.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `up`, `down`, `left` or `right`.
    pub(crate) const fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The direction of a letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter().eq_ignore_ascii_case(&letter))
    }

    /// The move that takes the blank to later or to earlier cells along an axis: 0 is horizontal.
    pub(crate) const fn along(axis: usize, forward: bool) -> Self {
        Self::ALL[2 * (1 - axis) + !forward as usize]
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The same move on the transposed board.
    pub(crate) const fn transposed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The cell of the tile that would go this way, which is where the blank ends up.
    pub(crate) fn source(self, size: Size, blank: usize) -> Option<usize> {
        match self {
            Self::Up => Some(blank + size.columns).filter(|&cell| cell < size.cells()),
            Self::Down => blank.checked_sub(size.columns),
            Self::Left => Some(blank + 1).filter(|cell| cell % size.columns != 0),
            Self::Right => (!blank.is_multiple_of(size.columns)).then(|| blank - 1),
        }
    }
}

/// One tile's move into the blank beside it. Cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) way: Direction,
}

impl Step {
    pub(crate) const fn new(from: usize, to: usize, way: Direction) -> Self {
        Self { from: from as u32, to: to as u32, way }
    }

    /// The step of the tile in `from`, unless it would leave the board.
    pub(crate) fn out_of(size: Size, from: usize, way: Direction) -> Option<Self> {
        Some(Self::new(from, way.opposite().source(size, from)?, way))
    }

    /// The steps of a blank that starts in `blank`, for as long as it stays on the board.
    pub(crate) fn of_blank(
        size: Size,
        mut blank: usize,
        ways: &[Direction],
    ) -> impl Iterator<Item = Self> {
        ways.iter().map_while(move |&way| {
            let from = way.source(size, blank)?;
            Some(Self::new(from, std::mem::replace(&mut blank, from), way))
        })
    }

    pub(crate) const fn undone(self) -> Self {
        Self { from: self.to, to: self.from, way: self.way.opposite() }
    }
}

/// How moves are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile counts.
    #[default]
    Single,
    /// A straight run of tiles counts once.
    Multi,
}

impl Metric {
    /// `single` or `multi`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Multi => "multi",
        }
    }

    /// The length of `moves`, which has one entry a tile in either metric.
    pub fn length(self, moves: &[Direction]) -> u64 {
        match self {
            Self::Single => moves.len() as u64,
            Self::Multi => moves.chunk_by(|a, b| a == b).count() as u64,
        }
    }

    /// The tiles of each move in turn.
    pub(crate) fn split(
        self,
        moves: &[Direction],
    ) -> impl DoubleEndedIterator<Item = &[Direction]> {
        moves.chunk_by(move |a, b| self == Self::Multi && a == b)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |metric: &Self| metric.name().eq_ignore_ascii_case(text);
        let unknown = || {
            Error::of(ErrorKind::Setting, format!("unknown metric '{text}': use single or multi"))
        };
        [Self::Single, Self::Multi].into_iter().find(named).ok_or_else(unknown)
    }
}

/// The moves that undo `moves`.
pub fn undoing(mut moves: Vec<Direction>) -> Vec<Direction> {
    moves.reverse();
    moves.iter_mut().for_each(|direction| *direction = direction.opposite());
    moves
}
