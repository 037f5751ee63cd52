//! From a draft to a flip puzzle.

use super::marks::Legend;
use super::resolve::{Resolver, check_goal_size};
use super::values::Goal;
use super::{Family, Rules, Wiring};
use crate::base::{Error, Result, Size};
use crate::flip::{self, Builder, Grid, Puzzle};
use crate::notations::cells::{self, Cell, Cells};
use crate::notations::detect::{Content, Draft};

/// A board read as numbers.
struct Lights {
    grid: Grid,
    holes: Vec<u32>,
    legend: Option<Legend>,
}

pub(super) fn build(resolver: &mut Resolver<'_>, draft: Draft<'_>) -> Result<Puzzle> {
    let layers = resolver.layers;
    let states = resolver.hints.states.or(draft.implied.states);
    let preset_marks = layers.preset.and_then(|preset| preset.marks()).unwrap_or_default();
    let shape = |content: &Content<'_>| {
        let is_flat = matches!(content, Content::Cells(cells) if cells.is_flat);
        let is_row = content.size().rows == 1 && layers.own.size.or(layers.flags.size).is_some();
        let shape = layers.shape(content.size().cells());
        shape.filter(|shape| is_flat || is_row && shape.cells() == content.size().cells())
    };
    let content = without_margins(draft.content, layers.sizes());
    let lit = layers.find(|request| request.lit);
    let content = reshaped(shape(&content), content)?;
    let Lights { grid, mut holes, legend } =
        read(content, states, lit, |cells| Legend::find(cells, lit, preset_marks))?;
    let size = grid.size();
    layers.check_size(size)?;
    let preset_holes = preset_holes(resolver, size);
    let mut places = preset_holes.iter().map(|&hole| size.locate(hole as usize));
    if let Some((row, column)) = places.find(|&(row, column)| grid.get(row, column) != 0) {
        let (row, column) = (row + 1, column + 1);
        return Err(Error::new(format!(
            "this puzzle has a hole at row {row}, column {column}: write _ there"
        )));
    }
    holes.extend(preset_holes);
    let legend =
        legend.unwrap_or_else(|| Legend { marks: preset_marks.to_vec(), implied: draft.implied });
    wire(resolver, Puzzle::builder(grid), size, holes, legend)?.build()
}

/// The rules alone, on a board of `size` that is all off and not yet made.
pub(super) fn blank(resolver: &mut Resolver<'_>, size: Size) -> Result<Builder> {
    let marks = resolver.layers.preset.and_then(|preset| preset.marks()).unwrap_or_default();
    let legend = Legend { marks: marks.to_vec(), implied: Rules::default() };
    wire(resolver, Builder::new(size), size, preset_holes(resolver, size).to_vec(), legend)
}

/// A preset's holes, which may be typed as off. They are places on its usual size only.
fn preset_holes<'a>(resolver: &Resolver<'a>, size: Size) -> &'a [u32] {
    let preset = resolver.layers.preset.filter(|preset| preset.sizes().first() == Some(&size));
    preset.map_or(&[], |preset| preset.holes())
}

/// Applies the strongest value of each setting.
fn wire(
    resolver: &mut Resolver<'_>,
    builder: Builder,
    size: Size,
    mut holes: Vec<u32>,
    Legend { marks, implied }: Legend,
) -> Result<Builder> {
    let layers = resolver.layers;
    let states = resolver.hints.states.or(implied.states).unwrap_or(2);
    holes.sort_unstable();
    if states > 10 {
        // The board settles whether a goal's `11` is one cell or two.
        (resolver.hints.states, resolver.hints.sizes) = (Some(states), vec![size]);
    }
    let named = |goal: &Goal| match goal {
        Goal::Flip(goal) => Some(goal.clone()),
        _ => None,
    };
    let board = |draft: Draft<'_>| {
        let content = without_margins(draft.content, &[size]);
        let shape = Some(size).filter(|_| content.size().rows == 1);
        let lit = layers.find(|request| request.lit);
        let legend = |cells: &Cells<'_>| Legend::of_goal(cells, lit, &marks);
        let goal = read(reshaped(shape, content)?, Some(states), lit, legend)?;
        check_goal_size(goal.grid.size(), size)?;
        check_goal_holes(&goal, &holes)?;
        Ok(flip::Goal::Board(goal.grid))
    };
    let goal = resolver.goal(Family::Flip, named, board)?;
    let goal = goal.or_else(|| implied.goal.as_ref().and_then(named)).unwrap_or_default();
    resolver.notes.marks = Some(marks).filter(|marks| marks.len() == usize::from(states));

    let builder = builder.states(states).holes(holes).goal(goal);
    let wrap = layers.find(|request| request.rules.wrap).or(implied.wrap).unwrap_or(false);
    let given = || layers.find(|request| request.rules.wiring.clone());
    Ok(match resolver.wiring.take().or_else(given).or(implied.wiring) {
        // Edges mean nothing to free buttons.
        Some(Wiring::Buttons(buttons)) => builder.buttons(buttons),
        Some(Wiring::Rule(rule)) => builder.rule(rule).wrap(wrap),
        None => builder.wrap(wrap),
    })
}

/// Drops the empty cells that a spreadsheet puts round a board. They are lights that are off if
/// `sizes` say so, or if the board does not write its other dark cells.
fn without_margins<'a>(content: Content<'a>, sizes: &[Size]) -> Content<'a> {
    let Content::Cells(mut cells) = content else { return content };
    let fits = |cells: usize| sizes.iter().any(|size| size.cells() == cells);
    let Size { rows, columns } = cells.size;
    let written = || cells.cells.iter().filter(|&&cell| cell != Cell::Empty);
    let written_cells = written().count();
    if fits(rows * columns) || written_cells == rows * columns {
        return Content::Cells(cells);
    }
    let (kept_rows, kept_columns) = cells.written_span();
    let count = |kept: &[bool]| kept.iter().filter(|&&kept| kept).count();
    let (height, width) = (count(&kept_rows), count(&kept_columns));
    let mut lights = written().filter(|&&cell| cell != Cell::Gap);
    let writes_dark = lights.next().is_some_and(|first| {
        matches!(first, Cell::Number(0) | Cell::Mark('.')) || lights.any(|other| other != first)
    });
    // A separator at the end of each row leaves an empty column.
    let has_spare = columns > 1 && cells.is_empty_column(columns - 1);
    let unspared = rows * (columns - 1);
    if has_spare && (written_cells == unspared || fits(unspared)) {
        cells.remove_column(columns - 1);
    } else if writes_dark && written_cells == height * width {
        cells.retain(&kept_rows, &kept_columns);
    } else if sizes.contains(&Size::new(height, columns)) {
        cells.retain(&kept_rows, &vec![true; columns]);
    }
    Content::Cells(cells)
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
    states: Option<u16>,
    lit: Option<char>,
    legend: impl FnOnce(&Cells<'_>) -> Result<Option<Legend>>,
) -> Result<Lights> {
    match content {
        Content::Lights(grid) if lit == Some('0') => {
            let grid =
                Grid::from_values(grid.size(), grid.values().map(|value| value ^ 1).collect())?;
            let legend = Legend { marks: vec!['1', '0'], implied: Rules::default() };
            Ok(Lights { grid, holes: Vec::new(), legend: Some(legend) })
        }
        Content::Lights(grid) => Ok(Lights { grid, holes: Vec::new(), legend: None }),
        Content::Cells(cells) => read_cells(&cells, states, legend(&cells)?),
    }
}

fn read_cells(cells: &Cells<'_>, states: Option<u16>, legend: Option<Legend>) -> Result<Lights> {
    let states = states.or(legend.as_ref().and_then(|legend| legend.implied.states));
    let (mut values, mut holes) = (Vec::with_capacity(cells.cells.len()), Vec::new());
    for (index, &cell) in cells.cells.iter().enumerate() {
        let value = match (cell, &legend) {
            (Cell::Gap, _) => {
                holes.push(index as u32);
                0
            }
            (_, Some(legend)) => legend.state(cell),
            (Cell::Number(value), None) => value,
            (_, None) => 0,
        };
        if value >= u32::from(states.unwrap_or(2)) {
            return Err(cells.error_at(index, too_high(value, states)));
        }
        values.push(value as u8);
    }
    Ok(Lights { grid: Grid::from_values(cells.size, values)?, holes, legend })
}

fn too_high(value: u32, states: Option<u16>) -> String {
    match states {
        Some(states) => {
            format!("{value} is too high for {states} states, which run from 0 to {}", states - 1)
        }
        None => format!(
            "{value} is neither off nor on: a flip board with digits above 1 needs --states"
        ),
    }
}

fn check_goal_holes(goal: &Lights, holes: &[u32]) -> Result<()> {
    let Some(&hole) = goal.holes.iter().find(|hole| holes.binary_search(hole).is_err()) else {
        return Ok(());
    };
    let (row, column) = goal.grid.size().locate(hole as usize);
    let (row, column) = (row + 1, column + 1);
    Err(Error::new(format!("row {row}, column {column} is a hole, but not on the board")))
}
