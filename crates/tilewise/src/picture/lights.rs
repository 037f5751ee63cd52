//! Lights: a grid whose cells all look like one of a few.
//!
//! Lattices of shapes and ruled boxes only suggest grids. Each is extended or trimmed by the looks
//! of its cells, and then judged by how well a few kinds of cell explain them all.

use super::colours::{self, Sorting, glow, median_patch};
use super::found::{Caveat, Cells, Found};
use super::geometry::{Grid, Point, mean, point};
use super::image::{Colour, Image, contrast, distance, patch_distance};
use super::lattice::{Mark, Marks};
use super::tiles::LONGEST_SIDE;
use crate::base::Size;

/// The side of a cell's patch.
const SIDE: usize = 10;

pub(super) struct Lights<'a> {
    pub(super) image: &'a Image,
    pub(super) tiles: &'a Marks,
    pub(super) states: Option<u8>,
}

/// How one cell looks.
struct Look {
    whole: Vec<Colour>,
    /// Without the rim, where neighbours glow and lines run.
    inside: Vec<Colour>,
    contrast: f32,
    /// Whether a shape of about a tile's size stands in its middle.
    has_shape: bool,
}

impl Look {
    fn is_like(&self, other: &Self) -> bool {
        patch_distance(&self.whole, &other.whole) < 1.0 + 0.45 * self.contrast.min(other.contrast)
    }

    /// Whether it shows nothing but one of these colours.
    fn is_bare(&self, grounds: &[Colour]) -> bool {
        let is_all =
            |&ground: &Colour| mean(self.inside.iter().map(|&c| distance(c, ground))) < 3.0;
        !self.has_shape && grounds.iter().any(is_all)
    }
}

/// A grid on its way to being a board.
struct Trial {
    grid: Grid,
    /// The size of its shapes, in cells.
    shape: Point,
    looks: Vec<Look>,
    /// The colours between its tiles and round it.
    grounds: Vec<Colour>,
}

/// The row and column at which each side's line of cells starts, `depth` cells in, and its size.
fn sides(Size { rows, columns }: Size, depth: isize) -> [(isize, isize, Size); 4] {
    let (row, column) = (Size::new(1, columns), Size::new(rows, 1));
    let far = |count: usize| count as isize - 1 - depth;
    [(depth, 0, row), (far(rows), 0, row), (0, depth, column), (0, far(columns), column)]
}

/// `grid` with one side moved out by `lines`.
fn moved(grid: &Grid, side: usize, lines: isize) -> Grid {
    let Size { rows, columns } = grid.size;
    let start = if side.is_multiple_of(2) { -lines } else { 0 };
    match side {
        0 | 1 => grid.part(start, 0, Size::new(rows.saturating_add_signed(lines), columns)),
        _ => grid.part(0, start, Size::new(rows, columns.saturating_add_signed(lines))),
    }
}

impl Lights<'_> {
    fn looks(&self, grid: &Grid, shape: Point) -> Vec<Look> {
        let look = |cell| {
            let (centre, axes) = (grid.centre(cell), grid.axes(cell));
            let whole = self.image.patch(centre, axes, SIDE, SIDE);
            let rows = whole.chunks(SIDE).skip(1).take(SIDE - 2);
            let inside = rows.flat_map(|row| &row[1..SIDE - 1]).copied().collect();
            let is_tile = |mark: &Mark| {
                let size = point(mark.size.x / axes[0].length(), mark.size.y / axes[1].length());
                (mark.centre - centre).in_basis(axes).reach() < 0.08
                    && size.x > 0.6 * shape.x
                    && size.y > 0.6 * shape.y
                    && size.reach() < shape.reach().max(1.0) + 0.06
            };
            let has_shape = self.tiles.around(centre, 0.1 * axes[0].length()).any(is_tile);
            Look { contrast: contrast(&whole), whole, inside, has_shape }
        };
        (0..grid.size.cells()).map(look).collect()
    }

    fn trial(&self, grid: Grid, shape: Point) -> Trial {
        let Size { rows, columns } = grid.size;
        let speck = |at: Point| {
            let side = 0.04 * grid.pitch();
            self.image.patch(grid.map(at), [point(side, 0.0), point(0.0, side)], 1, 1)
        };
        let crossings = (0..grid.size.cells()).map(|cell| grid.middle(cell) + point(0.5, 0.5));
        let (x, y) = (columns as f32, rows as f32);
        let round = (0..8).flat_map(|step| {
            let along = (step as f32 + 0.5) / 8.0;
            [
                point(x * along, -0.3),
                point(x * along, y + 0.3),
                point(-0.3, y * along),
                point(x + 0.3, y * along),
            ]
        });
        let usual = |specks: Vec<Vec<Colour>>| median_patch(specks.iter().map(Vec::as_slice))[0];
        let grounds =
            vec![usual(crossings.take(31).map(speck).collect()), usual(round.map(speck).collect())];
        Trial { grid, shape, looks: self.looks(&grid, shape), grounds }
    }

    /// Whether a line of cells belongs with the `others`: it is full, or has bare holes.
    fn belongs(line: &[Look], others: &[&Look], grounds: &[Colour]) -> bool {
        let (mut tiles, mut bare) = (0, 0);
        for look in line {
            let is_known = || others.iter().any(|other| look.is_like(other));
            let has_twin = || line.iter().filter(|other| look.is_like(other)).count() > 1;
            if look.is_bare(grounds) {
                bare += 1;
            } else if is_known() || look.has_shape && has_twin() {
                tiles += 2;
            } else if look.has_shape {
                tiles += 1;
            }
        }
        tiles > line.len() || tiles >= 2 && tiles + 2 * bare == 2 * line.len()
    }

    /// Takes in the lines beside a grid that look like its own, and drops those that do not.
    fn settled(&self, mut trial: Trial) -> Trial {
        let extent = self.image.extent();
        for _ in 0..12 {
            let Trial { grid, shape, looks, grounds } = &trial;
            let line = |side: usize, depth| {
                let (row, column, size) = sides(grid.size, depth)[side];
                grid.part(row, column, size)
            };
            let is_seen = |line: &Grid| {
                let is_in = |at: Point| {
                    at.x.min(at.y).min(extent.x - at.x).min(extent.y - at.y) > 0.3 * grid.pitch()
                };
                (0..line.size.cells()).all(|cell| is_in(line.centre(cell)))
            };
            let goes_on = |&side: &usize| {
                let (line, all) = (line(side, -1), Vec::from_iter(looks.iter().take(150)));
                is_seen(&line) && Self::belongs(&self.looks(&line, *shape), &all, grounds)
            };
            let is_stray = |&side: &usize| {
                let (line, rest) = (self.looks(&line(side, 0), *shape), moved(grid, side, -1));
                let others =
                    looks.iter().enumerate().filter(|&(cell, _)| rest.contains(grid.centre(cell)));
                let others = Vec::from_iter(others.map(|(_, look)| look).take(150));
                let is_known = |look: &Look| others.iter().any(|other| look.is_like(other));
                rest.size.rows.min(rest.size.columns) > 1
                    && !line.iter().all(is_known)
                    && !Self::belongs(&line, &others, grounds)
            };
            let next = (0..4).find(goes_on).map(|side| moved(grid, side, 1));
            match next.or_else(|| (0..4).find(is_stray).map(|side| moved(grid, side, -1))) {
                Some(next) => trial = self.trial(next, *shape),
                None => break,
            }
        }
        trial
    }

    /// The board that a suggested grid is part of, if it is one.
    pub(super) fn board_near(&self, grid: Grid, shape: Point) -> Option<Found> {
        if grid.pitch() < 7.0 {
            return None;
        }
        let trial = self.trial(grid, shape);
        let some = || trial.looks.iter().step_by(trial.looks.len() / 24 + 1);
        let has_twin = |look: &&Look| some().filter(|other| look.is_like(other)).count() > 1;
        if 3 * some().filter(has_twin).count() < some().count() {
            return None;
        }
        let trial = self.settled(trial);
        let Size { rows, columns } = trial.grid.size;
        Some(self.board(&trial))
            .filter(|board| board.merit > 0.0 && rows.max(columns) <= LONGEST_SIDE)
    }

    /// Reads cells whose places are given.
    pub(super) fn read_grid(&self, grid: Grid) -> Found {
        let board = self.board(&self.trial(grid, point(0.5, 0.5)));
        Found {
            caveat: board.caveat.filter(|&caveat| caveat != Caveat::Faint || board.merit == 0.0),
            ..board
        }
    }

    /// Bare cells are holes if the rest have two colours. Otherwise they are the second colour.
    fn sorted(&self, Trial { looks, grounds, .. }: &Trial) -> (Vec<usize>, Sorting) {
        let sort = |cells: Vec<usize>| {
            let insides = Vec::from_iter(cells.iter().map(|&cell| &looks[cell].inside[..]));
            (cells, colours::sort(&insides, self.states))
        };
        let filled = Vec::from_iter((0..looks.len()).filter(|&cell| !looks[cell].is_bare(grounds)));
        let has_two_colours = |(_, sorting): &(_, Sorting)| {
            (0..2).all(|side| {
                sorting.states.iter().filter(|&&state| state.min(1) == side).count() > 1
            }) && distance(sorting.colours[0], sorting.colours[1]) > 20.0
        };
        let may_have_holes = filled.len() < looks.len() && 2 * filled.len() > looks.len();
        let holed = may_have_holes.then(|| sort(filled)).filter(has_two_colours);
        holed.unwrap_or_else(|| sort(Vec::from_iter(0..looks.len())))
    }

    fn board(&self, trial: &Trial) -> Found {
        let (Trial { grid, looks, grounds, .. }, (cells, sorting)) = (trial, self.sorted(trial));
        let Sorting { states, is_doubt, colours } = &sorting;
        let of_state = |state| cells.iter().zip(states).filter(move |pair| *pair.1 == state);
        let usual = |state| median_patch(of_state(state).map(|(&cell, _)| &looks[cell].whole[..]));
        let usual = Vec::from_iter((0..colours.len() as u8).map(usual));
        let span = patch_distance(&usual[0], &usual[usual.len() - 1]);
        let depth = mean(usual.iter().map(|patch| contrast(patch))) + span;
        let stray = |(&cell, &state): (&usize, &u8)| {
            patch_distance(&looks[cell].whole, &usual[usize::from(state)]) / depth
        };
        let strays = Vec::from_iter(cells.iter().zip(states).map(stray));
        let regularity = mean(strays.iter().map(|stray| (1.15 - 2.2 * stray).clamp(0.0, 1.0)));

        let is_one_colour = colours.len() == 1;
        let is_lit =
            || glow(colours[0]) > 170.0 && distance(colours[0], [mean(colours[0]); 3]) > 20.0;
        let count = self.states.unwrap_or(colours.len().max(2) as u8);
        let mut lights = vec![None; looks.len()];
        for (&cell, &state) in cells.iter().zip(states) {
            lights[cell] = Some(if is_one_colour && is_lit() { count - 1 } else { state });
        }
        let doubts = cells.iter().zip(is_doubt).zip(&strays);
        let doubts = doubts.filter(|&((_, &is_doubt), &stray)| is_doubt || stray > 0.6);
        let doubts = Vec::from_iter(doubts.map(|((&cell, _), _)| cell));

        let Size { rows, columns } = grid.size;
        let [across, down] = grid.axes(0).map(Point::length);
        let (extent, squareness) = (self.image.extent(), across.min(down) / across.max(down));
        let share = grid.area() / (extent.x * extent.y);
        let drawn = mean(looks.iter().map(|look| f32::from(u8::from(!look.is_bare(grounds)))));
        let merit = regularity.powi(3)
            * (cells.len().min(36) as f32).sqrt()
            * (looks.len() as f32).powf(0.1)
            * share.powf(0.3)
            * squareness.sqrt()
            * (0.4 + 0.6 * drawn)
            * if rows == columns { 1.0 } else { 0.7 }
            * if is_one_colour { 0.5 } else { 1.0 };
        let is_board = regularity > 0.55 && depth > 1.0 && merit > 0.45 && cells.len() >= 4;
        let is_chequered = (0..looks.len()).all(|cell| {
            (lights[cell] == lights[0]) == grid.size.distance(0, cell).is_multiple_of(2)
        });
        let is_clear = regularity > 0.85 && merit > 1.2 && rows.min(columns) > 2 && !is_chequered;
        let is_edged = |(row, column, size): (isize, isize, Size)| {
            let line = grid.part(row, column, size);
            (0..looks.len())
                .any(|cell| line.contains(grid.centre(cell)) && !looks[cell].is_bare(grounds))
        };
        let is_bounded =
            (drawn == 1.0 || rows == columns) && sides(grid.size, 0).into_iter().all(is_edged);
        let caveat = match colours.len() {
            1 if is_board => Some(Caveat::OneColour),
            found if is_board && found != usize::from(self.states.unwrap_or(2)) => {
                Some(Caveat::ManyColours)
            }
            _ => (!is_clear || !is_bounded).then_some(Caveat::Faint),
        };
        let merit = if is_board { merit } else { 0.0 };
        Found { grid: *grid, cells: Cells::Lights { lights, states: count }, doubts, caveat, merit }
    }
}
