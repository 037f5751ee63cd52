//! Lights: a grid whose cells all look like one of a few.
//!
//! Lattices of shapes and ruled boxes only suggest grids. Each is judged by how well a few kinds of
//! cell explain it, and by how much it is like a board: large, square, and with two colours.

use super::colours::{self, Sorting, glow};
use super::extent;
use super::found::{Caveat, Cells, Found};
use super::geometry::{Grid, Point, mean, point};
use super::image::{Colour, Image, contrast, distance, median_patch, patch_distance};
use super::lattice::{Lattice, Marks};
use super::looks::{Look, SIDE, View, Viewer};
use super::seams::Seams;
use super::tiles::LONGEST_SIDE;
use crate::base::{SharedSort, Size};

const MOST_LATTICES: usize = 20;

/// The merit that it takes to be a board, and to be plainly one.
const FAINT: f32 = 0.8;
const PLAIN: f32 = 1.6;

pub(super) struct Lights<'a> {
    pub(super) image: &'a Image,
    pub(super) tiles: &'a Marks,
    pub(super) boxes: &'a [[Point; 2]],
    pub(super) states: Option<u8>,
}

/// A grid's cells, sorted by colour.
struct Sorted<'a> {
    view: &'a View,
    /// Those that are not holes.
    cells: Vec<usize>,
    sorting: Sorting,
    /// The usual patch of each state.
    usual: Vec<Vec<Colour>>,
    /// How far the darkest and the brightest of those are apart.
    span: f32,
    /// That, and how much is drawn in them.
    depth: f32,
}

impl Lights<'_> {
    pub(super) fn search(&self, lattices: &[Lattice], seams: &Seams) -> Vec<Found> {
        let mut lattices = Vec::from_iter(lattices);
        lattices.shared_sort_by(|a, b| {
            (b.merit * b.grid.pitch()).total_cmp(&(a.merit * a.grid.pitch()))
        });
        let of_shapes =
            lattices.iter().take(MOST_LATTICES).map(|lattice| (lattice.grid, lattice.mark_size));
        let ruled = self.boxes.iter().filter_map(|&[first, last]| seams.ruled(first, last));
        let (mut tried, mut judged, mut boards) =
            (Vec::<Grid>::new(), Vec::<Grid>::new(), Vec::<Found>::new());
        for (grid, shape) in of_shapes.chain(ruled.map(|grid| (grid, point(0.7, 0.7)))) {
            let best = boards.iter().map(|board| board.merit).fold(FAINT, f32::max);
            let most = grid.part(0, 0, Size::new(2 * grid.size.rows, 2 * grid.size.columns));
            if grid.pitch() < 7.0
                || self.bulk(&most) < 0.8 * best
                || tried.iter().any(|other| other.is_near(&grid, 0.04))
            {
                continue;
            }
            tried.push(grid);
            let viewer = Viewer { image: self.image, tiles: self.tiles, shape };
            let first = viewer.view(grid, None);
            let has_twin =
                |look: &&Look| first.some().filter(|other| look.is_like(other)).count() > 1;
            if 4 * first.some().filter(has_twin).count() < first.some().count() {
                continue;
            }
            for (view, is_framed) in extent::candidates(&viewer, &first, self.boxes) {
                let is_new = !judged.iter().any(|other| other.is_near(&view.grid, 0.02));
                if is_new
                    && self.bulk(&view.grid) > 0.7 * best
                    && view.grid.size.rows.max(view.grid.size.columns) <= LONGEST_SIDE
                {
                    judged.push(view.grid);
                    boards.extend(
                        Some(self.board(&view, shape, is_framed))
                            .filter(|board| board.merit > FAINT),
                    );
                }
            }
        }
        boards
    }

    /// Reads cells whose places are given.
    pub(super) fn read_grid(&self, grid: Grid) -> Found {
        let viewer = Viewer { image: self.image, tiles: self.tiles, shape: point(0.7, 0.7) };
        self.board(&viewer.view(grid, None), viewer.shape, true)
    }

    /// The merit that a grid's shape and size allow it.
    fn bulk(&self, grid: &Grid) -> f32 {
        let (Size { rows, columns }, extent) = (grid.size, self.image.extent());
        let [across, down] = grid.axes(0).map(Point::length);
        let cells = grid.size.cells() as f32;
        cells.min(30.0).sqrt()
            * cells.powf(0.1)
            * (grid.area() / (extent.x * extent.y)).powf(0.3)
            * (across.min(down) / across.max(down)).sqrt()
            * if rows == columns {
                1.0
            } else {
                0.85 * (rows.min(columns) as f32 / rows.max(columns) as f32).sqrt()
            }
            * if rows.min(columns) == 2 { 0.7 } else { 1.0 }
    }

    fn board(&self, view: &View, shape: Point, is_framed: bool) -> Found {
        let sorted = Sorted::new(view, self.states);
        let (View { grid, looks, .. }, Sorted { cells, sorting, .. }) = (view, &sorted);
        let fits = sorted.fits(is_framed);
        let regularity = mean(fits.iter().copied());
        let doubts = cells.iter().zip(&sorting.strays).zip(&fits);
        let doubts = doubts.filter(|&((_, &stray), &fit)| stray > 0.35 || fit < 0.1);
        let doubts = Vec::from_iter(doubts.map(|((&cell, _), _)| cell));
        let share = |is: &dyn Fn(&Look) -> bool| {
            mean(looks.iter().map(|look| f32::from(u8::from(is(look)))))
        };
        let drawn = share(&|look| !view.is_bare(look));
        let count = |state| sorting.states.iter().filter(|&&own| own == state).count();
        let rarest = (0..sorting.colours.len() as u8).map(count).min().unwrap_or(0);
        let merit = self.bulk(grid)
            * (cells.len() as f32 / looks.len() as f32)
            * if sorting.colours.len() > 2 && self.states.is_none() { 0.85 } else { 1.0 }
            * if rarest < 3 && drawn < 0.75 { 0.4 } else { 1.0 }
            * regularity.powi(3)
            * sorted.likeness()
            * (0.5 + 0.5 * drawn)
            * (0.4 + 0.6 * share(&|look| look.has_shape || look.is_flat))
            * (0.7 + 0.3 * (2.2 * shape.x * shape.y).min(1.0))
            * (1.0 - doubts.len() as f32 / looks.len() as f32)
            * if is_framed { 1.1 } else { 1.0 };

        let states = self.states.unwrap_or(sorting.colours.len().max(2) as u8);
        let lights = sorted.lights(states);
        let Size { rows, columns } = grid.size;
        // A chessboard and noughts and crosses look just like lights.
        let is_even = |cell| grid.size.distance(0, cell).is_multiple_of(2);
        let is_other_game = (0..looks.len())
            .all(|cell| (lights[cell] == lights[0]) == is_even(cell))
            || looks.len() == 9
                && sorted
                    .usual
                    .iter()
                    .all(|patch| contrast(&patch[33..37]) + contrast(&patch[53..57]) > 25.0);
        let is_bounded =
            (drawn == 1.0 || rows == columns) && (is_framed || !extent::has_bare_side(view));
        // One odd cell, or one odd line, is as likely to be a button that was chosen, or a heading.
        let is_striped = lights.chunks(columns).all(|row| row == &lights[..columns])
            || lights.chunks(columns).all(|row| row.iter().all(|&light| light == row[0]));
        let is_mixed = (rarest > 1 || looks.len() > 15 && regularity > 0.95) && !is_striped;
        // The cards of a memory game are all lit, but not alike.
        let of = |state| {
            fits.iter()
                .zip(&sorting.states)
                .filter(move |pair| *pair.1 == state)
                .map(|pair| *pair.0)
        };
        let is_mixed =
            is_mixed && (0..sorting.colours.len() as u8).all(|state| mean(of(state)) > 0.85);
        let is_plain =
            regularity > 0.85 && merit > PLAIN && is_bounded && is_mixed && !is_other_game;
        let caveat = match sorting.colours.len() {
            1 => Some(Caveat::OneColour),
            found if found != usize::from(self.states.unwrap_or(2)) => Some(Caveat::ManyColours),
            _ => (!is_plain).then_some(Caveat::Faint),
        };
        let is_text =
            is_striped && sorting.colours.len() > 1 && (rows != columns || regularity < 0.95);
        let merit = if regularity > 0.55 && 4 * doubts.len() <= looks.len() && !is_text {
            merit
        } else {
            0.0
        };
        Found { grid: *grid, cells: Cells::Lights { lights, states }, doubts, caveat, merit }
    }
}

impl<'a> Sorted<'a> {
    /// Bare cells are holes if the rest have two colours. Otherwise they are the second colour.
    fn new(view: &'a View, states: Option<u8>) -> Self {
        let looks = &view.looks;
        let sort = |cells: Vec<usize>| {
            let insides = Vec::from_iter(cells.iter().map(|&cell| &looks[cell].inside[..]));
            (cells, colours::sort(&insides, states))
        };
        let filled = Vec::from_iter((0..looks.len()).filter(|&cell| !view.is_bare(&looks[cell])));
        let has_two_colours = |(_, sorting): &(_, Sorting)| {
            let count = |side| sorting.states.iter().filter(|&&state| state.min(1) == side).count();
            count(0).min(count(1)) > 1 && distance(sorting.colours[0], sorting.colours[1]) > 20.0
        };
        let may_have_holes = filled.len() < looks.len() && 2 * filled.len() > looks.len();
        let holed = may_have_holes.then(|| sort(filled)).filter(has_two_colours);
        let (cells, sorting) = holed.unwrap_or_else(|| sort(Vec::from_iter(0..looks.len())));

        let of_state =
            |state| cells.iter().zip(&sorting.states).filter(move |pair| *pair.1 == state);
        let usual = |state| {
            median_patch(&Vec::from_iter(of_state(state).map(|(&cell, _)| &looks[cell].whole[..])))
        };
        let usual = Vec::from_iter((0..sorting.colours.len() as u8).map(usual));
        let span = patch_distance(&usual[0], &usual[usual.len() - 1]);
        let depth = mean(usual.iter().map(|patch| contrast(patch))) + span + 0.01;
        Self { view, cells, sorting, usual, span, depth }
    }

    /// From 0 to 1 for each cell, by how well its state explains it.
    fn fits(&self, is_framed: bool) -> Vec<f32> {
        let fit = |((&cell, &state), &stray): ((&usize, &u8), &f32)| {
            let look = &self.view.looks[cell];
            let by_patch = 1.15
                - 2.2 * patch_distance(&look.whole, &self.usual[usize::from(state)]) / self.depth;
            // Where the cell is not in doubt, its colour is enough.
            let by_colour = match (look.has_shape, look.is_flat) {
                (true, true) => 1.0 - stray,
                _ if self.usual.len() > 1 && (look.has_shape || is_framed) => 0.8 - stray,
                _ => 0.0,
            };
            by_patch.max(by_colour).clamp(0.0, 1.0)
        };
        self.cells.iter().zip(&self.sorting.states).zip(&self.sorting.strays).map(fit).collect()
    }

    /// From 0 to 1, by how much the usual cells are like a board's. A grid that is out of step has
    /// lopsided cells, and one that is too coarse has cells that repeat within themselves.
    fn likeness(&self) -> f32 {
        let change = |source: fn(usize, usize) -> (usize, usize)| {
            mean(self.usual.iter().map(|patch| {
                let moved = (0..SIDE * SIDE).map(|at| source(at / SIDE, at % SIDE));
                patch_distance(patch, &Vec::from_iter(moved.map(|(y, x)| patch[y * SIDE + x])))
            })) / self.depth
        };
        let lopsided = change(|y, x| (y, SIDE - 1 - x)) + 0.5 * change(|y, x| (SIDE - 1 - y, x));
        let contrast = self.span / self.depth;
        let repeats =
            contrast < 0.5 && change(|y, x| ((y + SIDE / 2) % SIDE, (x + SIDE / 2) % SIDE)) < 0.3;
        let is_faint = self.depth < 1.0;
        (1.0 - 0.3 * lopsided).max(0.3)
            * (0.7 + contrast).min(1.0)
            * if repeats || is_faint { 0.1 } else { 1.0 }
    }

    fn lights(&self, states: u8) -> Vec<Option<u8>> {
        let is_all_lit = match self.sorting.colours[..] {
            [only] => glow(only) > 170.0 && distance(only, [mean(only); 3]) > 20.0,
            _ => false,
        };
        let mut lights = vec![None; self.view.looks.len()];
        for (&cell, &state) in self.cells.iter().zip(&self.sorting.states) {
            lights[cell] = Some(if is_all_lit { states - 1 } else { state });
        }
        lights
    }
}
