//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, ErrorKind, Result};

/// Rows and columns. Written `ROWSxCOLUMNS`; one number alone is a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// A size of `rows` by `columns`.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells, or `usize::MAX` if there are more.
    pub const fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Whether it is a single row or a single column.
    pub(crate) const fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The row and column of a cell numbered row by row.
    pub(crate) const fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The steps between two cells, along rows and columns.
    pub(crate) const fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.locate(from), self.locate(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.columns, self.rows)
    }

    /// Refuses a board with no cells, or with more than `most_cells`.
    pub(crate) fn check(self, most_cells: usize) -> Result<()> {
        match self.rows.checked_mul(self.columns) {
            Some(0) => Err(Error::of(ErrorKind::Shape, format!("a {self} board has no cells"))),
            Some(cells) if cells <= most_cells => Ok(()),
            _ => Err(Error::of(
                ErrorKind::Limit,
                format!("a {self} board is over the limit of {most_cells} cells"),
            )),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows @ 1..), Ok(columns @ 1..)) => Ok(Self { rows, columns }),
            _ => Err(Error::of(
                ErrorKind::Setting,
                format!("'{text}' is not a size: write ROWSxCOLUMNS, as in 3x4"),
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rows_first_and_squares() {
        assert_eq!("3x4".parse(), Ok(Size::new(3, 4)));
        assert_eq!("5".parse(), Ok(Size::new(5, 5)));
        for bad in ["", "0x3", "3x", "3x4x5", "-1"] {
            assert!(bad.parse::<Size>().is_err(), "{bad}");
        }
    }
}
