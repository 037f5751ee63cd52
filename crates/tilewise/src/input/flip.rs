//! From cells to the lights of a flip board.

use super::marks::Legend;
use super::merge::{Layer, Settings, unused};
use crate::base::ErrorKind::{Ambiguous, Setting, State};
use crate::base::{Error, Message, Remedy, Result, Size};
use crate::flip::{Goal, Grid, Layout, Shape};
use crate::notations::cells::{self, Cell, Cells};
use crate::notations::reading::{Content, Notes, Rules};

/// A board read as numbers.
#[derive(PartialEq)]
pub(super) struct Lights {
    pub(super) grid: Grid,
    /// In rising order.
    pub(super) holes: Vec<u32>,
    pub(super) legend: Option<Legend>,
    /// As in [`Cells`].
    pub(super) row_lengths: Vec<usize>,
}

pub(super) fn board(
    content: Content<'_>,
    settings: &Settings<'_>,
    notes: &mut Notes,
) -> Result<Lights> {
    let content = without_margins(content, settings.sizes)?;
    let size = content.size();
    let is_flat = matches!(&content, Content::Cells(cells) if cells.is_flat);
    let is_line = (size.rows == 1 || size.columns == 1) && settings.size_layer != Layer::Preset;
    let shape = settings.shape(size.cells()).filter(|shape| {
        is_flat || is_line && shape.cells() == size.cells() && (size.rows == 1 || shape.rows > 1)
    });
    let square = cells::square(size.cells()).filter(|square| square.rows > 2);
    if let Some(square) = square.filter(|_| {
        is_flat && shape.is_none() && settings.wiring.is_none() && settings.graph.is_none()
    }) {
        let remedy = Remedy::give("size").value(square).purpose("if they fill a square");
        notes.remarks.push(Message::new("the lights are read as one row").with_remedy(remedy));
    }
    let (states, lit) = (settings.states.or(notes.implied.states), settings.lit);
    // An ID's cells are states already.
    let first = if notes.implied.states.is_some() { 0 } else { settings.first_state };
    let legend = |cells: &Cells<'_>| Legend::find(cells, lit, settings.marks());
    let mut lights = read(reshaped(shape, content)?, (states, first), lit, legend)?;
    let is_mark = |lit: char| {
        lights
            .legend
            .iter()
            .any(|legend| legend.marks.iter().any(|mark| mark.eq_ignore_ascii_case(&lit)))
    };
    if lit.is_some_and(|lit| lit != '1' && !is_mark(lit)) {
        notes.remarks.push(unused("lit", "the board has no such mark", "for boards that have it"));
    }
    if settings.first_state > 0 {
        notes.remarks.push(match first > 0 && lights.legend.is_none() {
            true => Message::new(format!("the board's {first} is state 0 here, and so on up")),
            false => {
                unused("first_state", "the board is not in a game's digits", "for boards that are")
            }
        });
    }
    let size = lights.grid.size();
    let layout = notes.implied.layout.unwrap_or(settings.layout);
    let net = (layout == Layout::Cube && size.rows * 4 == size.columns * 3).then_some(Shape::Cube);
    for hole in preset_holes(settings, size).iter().copied().chain(outside(net.as_ref(), size)) {
        let (row, column) = size.locate(hole as usize);
        if lights.grid.get(row, column) != 0 {
            let (row, column) = (row + 1, column + 1);
            return Err(Error::of(
                State,
                format!("this puzzle has a hole at row {row}, column {column}: write _ there"),
            ));
        }
        lights.holes.push(hole);
    }
    lights.holes.sort_unstable();
    Ok(lights)
}

/// The places that are no part of a shape.
pub(super) fn outside(shape: Option<&Shape>, size: Size) -> impl Iterator<Item = u32> {
    let outside = move |shape: &'_ Shape| {
        Vec::from_iter(
            (0..size.cells() as u32).filter(|&at| !shape.covers(size, size.locate(at as usize))),
        )
    };
    shape.map(outside).into_iter().flatten()
}

/// Reads the goal of a board of this `size`, `holes`, `shape` and `marks`.
pub(super) fn goal(
    content: Content<'_>,
    settings: &Settings<'_>,
    size: Size,
    (holes, outline): (&[u32], Option<&Shape>),
    marks: &[char],
) -> Result<Goal> {
    let content = without_margins(content, &[size])?;
    let shape = Some(size).filter(|_| content.size().rows == 1);
    let states = (Some(settings.states.unwrap_or(2)), settings.first_state);
    let legend = |cells: &Cells<'_>| Legend::of_goal(cells, settings.lit, marks);
    let goal = read(reshaped(shape, content)?, states, settings.lit, legend)?;
    cells::check_goal_size(goal.grid.size(), size)?;
    let is_lit = |&cell: &u32| {
        goal.grid.get(cell as usize / size.columns, cell as usize % size.columns) != 0
    };
    if let Some(cell) = outside(outline, size).find(is_lit) {
        let (row, column) = size.locate(cell as usize);
        return Err(Error::of(
            State,
            format!("row {}, column {} is outside the board", row + 1, column + 1),
        ));
    }
    if let Some(&hole) = goal.holes.iter().find(|hole| holes.binary_search(hole).is_err()) {
        let (row, column) = size.locate(hole as usize);
        let (row, column) = (row + 1, column + 1);
        return Err(Error::of(
            State,
            format!("row {row}, column {column} is a hole, but not on the board"),
        ));
    }
    Ok(Goal::Board(goal.grid))
}

/// A preset's holes, which may be typed as off. They are places on its usual size only.
pub(super) fn preset_holes<'a>(settings: &Settings<'a>, size: Size) -> &'a [u32] {
    let preset = settings.preset.filter(|preset| preset.sizes.first() == Some(&size));
    preset.map_or(&[], |preset| &preset.holes)
}

/// Refuses a matrix: rows of one length that hold only states, and as lists would repeat a cell.
pub(super) fn check_buttons(buttons: &[Vec<u32>], states: Option<u16>) -> Result<()> {
    let limit = u32::from(states.unwrap_or(2));
    let is_row = |row: &Vec<u32>| row.len() == buttons[0].len() && row.iter().all(|&n| n < limit);
    let repeats = |row: &Vec<u32>| (0..row.len()).any(|at| row[..at].contains(&row[at]));
    if !buttons.iter().all(is_row) || !buttons.iter().any(repeats) {
        return Ok(());
    }
    let cause = "this is a matrix, but 'buttons' lists the cells that each button changes, \
                 counted from 0: for the row [1,0,1], write [0,2]";
    Err(Error::of(Setting, cause))
}

/// Drops the empty cells that a spreadsheet puts round a board. They are lights that are off if
/// `sizes` say so, or if the board does not write its other dark cells.
fn without_margins<'a>(content: Content<'a>, sizes: &[Size]) -> Result<Content<'a>> {
    let Content::Cells(mut cells) = content else { return Ok(content) };
    let fits = |cells: usize| sizes.iter().any(|size| size.cells() == cells);
    let Size { rows, columns } = cells.size;
    let written = || cells.cells.iter().filter(|&&cell| cell != Cell::Empty);
    let written_cells = written().count();
    if fits(rows * columns) || written_cells == rows * columns {
        return Ok(Content::Cells(cells));
    }
    let (kept_rows, kept_columns) = cells.written_span();
    let count = |kept: &[bool]| kept.iter().filter(|&&kept| kept).count();
    let (height, width) = (count(&kept_rows), count(&kept_columns));
    let mut lights = written().filter(|&&cell| cell != Cell::Gap);
    let writes_dark = lights.next().is_some_and(|first| {
        matches!(first, Cell::Number(0) | Cell::Mark('.')) || lights.any(|other| other != first)
    });
    let is_block = written_cells == height * width && height.min(width) > 1;
    // A separator at the end of each row leaves an empty column.
    let has_spare = columns > 1 && cells.is_empty_column(columns - 1);
    let unspared = rows * (columns - 1);
    if has_spare && (written_cells == unspared || fits(unspared)) {
        cells.remove_column(columns - 1);
    } else if writes_dark && written_cells == height * width
        || sizes.contains(&Size::new(height, width))
    {
        cells.retain(&kept_rows, &kept_columns);
    } else if sizes.contains(&Size::new(height, columns)) {
        cells.retain(&kept_rows, &vec![true; columns]);
    } else if writes_dark && cells.is_parted(written_cells) {
        let cause = "an empty row or column parts cells that spell out their dark ones, so these may be several boards";
        let remedy = Remedy::give("size").value(cells.size).purpose("if they are one");
        return Err(Error::of(Ambiguous, cause).with_remedy(remedy));
    } else if is_block && !kept_rows[0] && !kept_columns[0] {
        let cause = "the empty cells round this block of lights may be dark, or a margin";
        let remedy = Remedy::give("size").value(cells.size).value(Size::new(height, width));
        return Err(Error::of(Ambiguous, cause).with_remedy(remedy));
    }
    Ok(Content::Cells(cells))
}

fn reshaped(shape: Option<Size>, content: Content<'_>) -> Result<Content<'_>> {
    match (shape, content) {
        (Some(size), Content::Cells(mut cells)) => {
            cells.reshape(size).map(|()| Content::Cells(cells))
        }
        (Some(size), Content::Lights(grid)) if size != grid.size() => {
            cells::check_count(size, grid.size().cells())?;
            Grid::from_values(size, grid.values().collect()).map(Content::Lights)
        }
        (_, content) => Ok(content),
    }
}

fn read(
    content: Content<'_>,
    states: (Option<u16>, u32),
    lit: Option<char>,
    legend: impl FnOnce(&Cells<'_>) -> Result<Option<Legend>>,
) -> Result<Lights> {
    match content {
        Content::Lights(grid) if lit == Some('0') => {
            let grid =
                Grid::from_values(grid.size(), grid.values().map(|value| value ^ 1).collect())?;
            let legend = Legend { marks: vec!['1', '0'], implied: Rules::default() };
            Ok(Lights { grid, holes: Vec::new(), legend: Some(legend), row_lengths: Vec::new() })
        }
        Content::Lights(grid) => {
            Ok(Lights { grid, holes: Vec::new(), legend: None, row_lengths: Vec::new() })
        }
        Content::Cells(cells) => read_cells(&cells, states, legend(&cells)?),
    }
}

/// `first` is the number of the lowest state.
fn read_cells(
    cells: &Cells<'_>,
    (states, first): (Option<u16>, u32),
    legend: Option<Legend>,
) -> Result<Lights> {
    let states = states.or(legend.as_ref().and_then(|legend| legend.implied.states));
    let (mut values, mut holes) = (Vec::with_capacity(cells.cells.len()), Vec::new());
    for (index, &cell) in cells.cells.iter().enumerate() {
        let value = match (cell, &legend) {
            (Cell::Gap, _) => {
                holes.push(index as u32);
                0
            }
            (Cell::Word(_), _) => return Err(cells.not_a_cell(index)),
            (_, Some(legend)) => legend.state(cell),
            (Cell::Number(value), None) => value.wrapping_sub(first),
            (_, None) => 0,
        };
        if value >= u32::from(states.unwrap_or(2)) {
            return Err(no_state(cells, index, value.wrapping_add(first), states, first));
        }
        values.push(value as u8);
    }
    Ok(Lights {
        grid: Grid::from_values(cells.size, values)?,
        holes,
        legend,
        row_lengths: cells.row_lengths.clone(),
    })
}

fn no_state(cells: &Cells<'_>, index: usize, value: u32, states: Option<u16>, first: u32) -> Error {
    let count = u32::from(states.unwrap_or(2));
    let fits_from_one = |cell: &Cell| {
        matches!(cell, Cell::Gap) || matches!(cell, Cell::Number(n) if (1..=count).contains(n))
    };
    let from_one = Remedy::give("first_state").value(1).purpose("if the game counts from 1");
    let (last, side) = (first + count - 1, if value < first { "low" } else { "high" });
    let error = cells.error_at(
        index,
        State,
        match states {
            None if first == 0 => format!("{value} is neither off nor on"),
            _ => format!(
                "{value} is too {side} for {count} states, which run from {first} to {last}"
            ),
        },
    );
    match states {
        None if value > last => {
            error.with_remedy(Remedy::give("states").purpose("for a flip board with more than two"))
        }
        _ if first == 0 && cells.cells.iter().all(fits_from_one) => error.with_remedy(from_one),
        _ => error,
    }
}
