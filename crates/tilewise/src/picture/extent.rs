//! Where a board of lights ends.
//!
//! A lattice of shapes may hold only the lit cells, or run on into a row of buttons. So lines of
//! cells are taken in and dropped by their looks, and a frame round the board is heeded.

use super::geometry::{Grid, Point, point, quantile};
use super::image::{contrast, patch_distance};
use super::looks::{Look, View, Viewer};
use crate::base::Size;

/// Top, bottom, left and right.
const SIDES: [usize; 4] = [0, 1, 2, 3];

/// The most lines that are taken in or dropped.
const MOST_MOVES: usize = 12;

/// `grid` with one side moved out by `lines`.
fn moved(grid: &Grid, side: usize, lines: isize) -> Grid {
    let Size { rows, columns } = grid.size;
    let start = if side.is_multiple_of(2) { -lines } else { 0 };
    match side {
        0 | 1 => grid.part(start, 0, Size::new(rows.saturating_add_signed(lines), columns)),
        _ => grid.part(0, start, Size::new(rows, columns.saturating_add_signed(lines))),
    }
}

/// The looks of the line along one side, and those of the other cells.
fn split(view: &View, side: usize) -> (Vec<&Look>, Vec<&Look>) {
    let rest = moved(&view.grid, side, -1);
    let of = |is_rest: bool| {
        let cells = view.looks.iter().enumerate();
        let cells = cells.filter(|&(cell, _)| rest.cell_of(&view.grid, cell).is_some() == is_rest);
        cells.map(|(_, look)| look).take(120).collect()
    };
    (of(false), of(true))
}

/// Whether the image cuts no more than this share of a cell from any side.
pub(super) fn is_seen(grid: &Grid, extent: Point, share: f32) -> bool {
    let margin = |at: &Point| at.x.min(at.y).min(extent.x - at.x).min(extent.y - at.y);
    grid.corners().iter().all(|at| margin(at) > -share * grid.pitch())
}

/// Whether a side has nothing drawn along it.
pub(super) fn has_bare_side(view: &View) -> bool {
    SIDES.into_iter().any(|side| split(view, side).0.iter().all(|look| view.is_bare(look)))
}

/// How well the line along a side goes with the rest.
#[derive(PartialEq, PartialOrd)]
enum Fit {
    Alien,
    /// It has a tile or two, and nothing strange.
    Sparse,
    Full,
}

fn fit(view: &View, side: usize, span: f32) -> Fit {
    let (line, others) = split(view, side);
    let is_shaped = 10 * others.iter().filter(|look| look.has_shape).count() > 8 * others.len();
    if is_shaped
        && !line.iter().any(|look| look.has_shape)
        && line
            .iter()
            .all(|look| look.contrast < 3.0 || !others.iter().any(|other| look.is_twin(other)))
    {
        return Fit::Alien;
    }
    // Buttons may look just like tiles, but for their labels.
    let plainest = quantile(line.iter().map(|look| contrast(&look.inside)), 0.0);
    let is_kin = |look: &Look| {
        others.iter().any(|other| patch_distance(&look.inside, &other.inside) < 4.0 + 0.15 * span)
    };
    if plainest > 2.0 + 4.0 * quantile(others.iter().map(|look| contrast(&look.inside)), 0.9)
        && line.iter().all(|look| is_kin(look))
    {
        return Fit::Alien;
    }
    let (mut tiles, mut aliens) = (0, 0);
    for &look in line.iter().filter(|look| !view.is_bare(look)) {
        let is_twin = |other: &&&Look| look.is_like(other);
        let is_kin = is_kin(look);
        let is_drawn = |other: &&Look| !view.is_bare(other);
        if others.iter().filter(is_twin).any(is_drawn)
            || look.has_shape && (is_kin || line.iter().filter(is_twin).count() > 1)
        {
            tiles += 1;
        } else if !is_kin {
            aliens += 1;
        }
    }
    match (tiles, aliens) {
        _ if 2 * tiles > line.len() => Fit::Full,
        (1.., 0) => Fit::Sparse,
        (1.., _) if line.iter().all(|look| look.has_shape) => Fit::Sparse,
        _ => Fit::Alien,
    }
}

/// What shows that a board ends where it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only that it is then square.
    Guess,
    Looks,
    Frame,
}

/// The views of the boards that a suggested grid may be part of.
pub(super) fn candidates(
    viewer: &Viewer,
    first: &View,
    boxes: &[[Point; 2]],
) -> Vec<(Bound, View)> {
    let (extent, span) = (viewer.image.extent(), first.span());
    let shifted = |view: &View, side, lines| {
        let grid = moved(&view.grid, side, lines);
        let is_board = grid.size.rows.min(grid.size.columns) > 1
            && (lines < 0 || is_seen(&grid, extent, 0.25));
        is_board.then(|| viewer.view(grid, Some(view)))
    };
    let mut view = first.clone();
    for _ in 0..MOST_MOVES {
        let grown =
            |side| shifted(&view, side, 1).filter(|next| fit(next, side, span) > Fit::Alien);
        let trimmed =
            |side| (fit(&view, side, span) == Fit::Alien).then(|| shifted(&view, side, -1))?;
        match SIDES.into_iter().find_map(grown).or_else(|| SIDES.into_iter().find_map(trimmed)) {
            Some(next) => view = next,
            None => break,
        }
    }
    // Most boards are square, so one that nearly is gets the benefit of a doubtful line.
    let Size { rows, columns } = view.grid.size;
    let is_doubtful = |side| {
        let (line, others) = split(&view, side);
        let is_blank = line.iter().all(|look| !look.has_shape && look.is_like(line[0]));
        let strangers = line.iter().filter(|look| !others.iter().any(|other| look.is_like(other)));
        let is_heading = 2 * strangers.count() > line.len();
        fit(&view, side, span) < Fit::Full
            || is_heading
            || is_blank && others.iter().any(|look| look.has_shape)
    };
    let mut views = Vec::new();
    for side in SIDES.into_iter().filter(|_| rows.abs_diff(columns) == 1) {
        views.extend(match (side < 2) == (rows > columns) {
            true => shifted(&view, side, -1).filter(|_| is_doubtful(side)),
            false => shifted(&view, side, 1).filter(|next| !has_bare_side(next)),
        });
    }
    let has_bare = view.looks.iter().any(|look| view.is_bare(look));
    let framed =
        Vec::from_iter(boxes.iter().filter_map(|&frame| filling(&view.grid, frame)).take(3));
    for grid in framed.iter().filter(|grid| !grid.is_near(&view.grid, 0.1)) {
        let filled = viewer.view(*grid, Some(&view));
        views.extend((has_bare || !has_bare_side(&filled)).then_some(filled));
    }
    let bound = |view: &View, otherwise| {
        if framed.iter().any(|grid| grid.is_near(&view.grid, 0.1)) {
            Bound::Frame
        } else {
            otherwise
        }
    };
    let views = views.into_iter().map(|view| (Bound::Guess, view)).chain([(Bound::Looks, view)]);
    views.map(|(otherwise, view)| (bound(&view, otherwise), view)).collect()
}

/// The grid with the same cells that fills a box round `grid`, if the margins come out even.
fn filling(grid: &Grid, corners: [Point; 2]) -> Option<Grid> {
    let [first, last] =
        corners.map(|corner| (corner - grid.map(Point::default())).in_basis(grid.axes(0)));
    let (start, end) = (
        point((first.x - 0.12).ceil(), (first.y - 0.12).ceil()),
        point((last.x + 0.12).floor(), (last.y + 0.12).floor()),
    );
    let (before, after) = (start - first, last - end);
    let size = Size::new((end.y - start.y) as usize, (end.x - start.x) as usize);
    let is_even = (before - after).reach() < 0.1
        && (before.x - before.y).abs() < 0.2
        && before.reach() < 0.45;
    let is_round = start.x.max(start.y) <= 0.0
        && end.x >= grid.size.columns as f32
        && end.y >= grid.size.rows as f32;
    let is_near = size.cells() <= 4 * grid.size.cells();
    (is_even && is_round && is_near).then(|| grid.part(start.y as isize, start.x as isize, size))
}
