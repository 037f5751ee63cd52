//! Rows of different lengths: hexagons, and the net of a cube without the holes round it.

use super::cells::{Cell, Cells};
use super::grid::{self, Table};
use super::reading::{Hints, Reading, Readings};
use crate::base::ErrorKind::{Missing, Shape};
use crate::base::{Error, Result, Size, limits};
use crate::flip::{self, Layout};

/// The readings of `rows`, which are slices of `text`, in the layout that is given.
pub(super) fn read_rows<'a>(text: &'a str, rows: &[&'a str], hints: &Hints) -> Readings<'a> {
    match hints.layout {
        Layout::Square => grid::read_rows(text, rows, hints),
        _ => vec![read(text, rows, hints).map(Reading::from)],
    }
}

fn read(text: &str, rows: &[&str], hints: &Hints) -> Result<Cells<'static>> {
    let table = Table::new(text, rows)?;
    // A spreadsheet centres its rows with empty cells.
    let is_cell = |word: &&str| hints.layout != Layout::Hex || !word.is_empty();
    let rows = Vec::from_iter(
        table.rows().into_iter().map(|row| Vec::from_iter(row.iter().copied().filter(is_cell))),
    );
    let rows = Vec::from_iter(rows.iter().map(Vec::as_slice).filter(|row| !row.is_empty()));
    let is_bare = grid::has_bare_rows(&rows, hints);
    let row = |&row| grid::read_cells(text, &[row], is_bare, None).map(|cells| cells.cells);
    let rows = rows.iter().map(row).collect::<Result<Vec<_>>>()?;
    match &rows[..] {
        [line] if let Some(hexagon) = hexagon(line, hints) => Ok(hexagon),
        rows => filled(rows, hints.layout),
    }
}

/// One line of cells as the hexagon of the size that is given, if that has so many.
pub(super) fn hexagon(mut line: &[Cell], hints: &Hints) -> Option<Cells<'static>> {
    let size = *hints.sizes.first().filter(|_| hints.layout == Layout::Hex)?;
    let (Some(flip::Shape::Hex(lengths)), _) = flip::Shape::usual(Layout::Hex, size).ok()? else {
        return None;
    };
    let rows = lengths.into_iter().map(|length| line.split_off(..length).map(<[_]>::to_vec));
    let rows = rows.collect::<Option<Vec<_>>>()?;
    filled(&rows, Layout::Hex).ok().filter(|_| line.is_empty())
}

/// The rectangle in which holes fill the rows up.
pub(super) fn filled(rows: &[Vec<Cell>], layout: Layout) -> Result<Cells<'static>> {
    let longest = rows.iter().map(Vec::len).max().filter(|&longest| longest > 0);
    let size =
        Size::new(rows.len(), longest.ok_or_else(|| Error::of(Missing, "the board has no cells"))?);
    size.check(limits::TEXT_CELLS)?;
    let (mut cells, side) = (Vec::with_capacity(size.cells()), size.rows / 3);
    for (index, row) in rows.iter().enumerate() {
        let is_lid = !(side..2 * side).contains(&index);
        let indent = match layout {
            Layout::Cube if size.columns == 4 * side && row.len() < size.columns => match row.len()
            {
                length if is_lid && length == side => side,
                length if is_lid && length == 2 * side => 0,
                length => {
                    let wanted = if is_lid { side } else { size.columns };
                    let cause = format!(
                        "row {} has {length} cells, but the cube's net has {wanted} there",
                        index + 1
                    );
                    return Err(Error::of(Shape, cause));
                }
            },
            _ => 0,
        };
        cells.extend(std::iter::repeat_n(Cell::Gap, indent).chain(row.iter().copied()));
        cells.resize((index + 1) * size.columns, Cell::Gap);
    }
    let mut cells = Cells::new(size, cells);
    cells.row_lengths = rows.iter().map(Vec::len).collect();
    Ok(cells)
}
