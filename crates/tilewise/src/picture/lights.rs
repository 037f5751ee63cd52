//! Lights: a grid whose cells all look like one of a few.
//!
//! Lattices of shapes and ruled boxes only suggest grids. Each is judged by how well a few kinds of
//! cell explain it, and by how much it is like a board: large, square, and with two colours.

use super::colours;
use super::extent::{self, Bound};
use super::found::{Caveat, Cells, Found, SMALLEST_CELL};
use super::geometry::{Grid, Point, mean, point, quantile};
use super::image::{Image, contrast, median_colour};
use super::lattice::{Lattice, Marks};
use super::looks::{Look, View, Viewer};
use super::seams::Seams;
use super::sorted::Sorted;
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
            if grid.pitch() < SMALLEST_CELL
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
            for (bound, view) in extent::candidates(&viewer, &first, self.boxes) {
                let is_new = !judged.iter().any(|other| other.is_near(&view.grid, 0.02));
                if is_new
                    && self.bulk(&view.grid) > 0.7 * best
                    && view.grid.size.rows.max(view.grid.size.columns) <= LONGEST_SIDE
                {
                    judged.push(view.grid);
                    boards.extend(
                        Some(self.board(&view, shape, bound)).filter(|board| board.merit > FAINT),
                    );
                }
            }
        }
        boards
    }

    /// Reads cells whose places are given.
    pub(super) fn read_grid(&self, grid: Grid) -> Found {
        let viewer = Viewer { image: self.image, tiles: self.tiles, shape: point(0.7, 0.7) };
        self.board(&viewer.view(grid, None), viewer.shape, Bound::Frame)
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

    fn board(&self, view: &View, shape: Point, bound: Bound) -> Found {
        let is_framed = bound == Bound::Frame;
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
        let tiles = share(&|look| look.has_shape || look.is_flat);
        let count = |state| sorting.states.iter().filter(|&&own| own == state).count();
        let rarest = (0..sorting.colours.len() as u8).map(count).min().unwrap_or(0);
        let merit = self.bulk(grid)
            * (cells.len() as f32 / looks.len() as f32)
            * if sorting.colours.len() > 2 && self.states.is_none() { 0.85 } else { 1.0 }
            * if rarest < 3 && drawn < 0.75 { 0.4 } else { 1.0 }
            * regularity.powi(3)
            * sorted.likeness()
            * (0.5 + 0.5 * drawn)
            * (0.4 + 0.6 * tiles)
            * (0.7 + 0.3 * (2.2 * shape.x * shape.y).min(1.0))
            * (1.0 - doubts.len() as f32 / looks.len() as f32)
            * if is_framed { 1.1 } else { 1.0 };

        let states = self.states.unwrap_or(sorting.colours.len().max(2) as u8);
        let lights = sorted.lights(states);
        let Size { rows, columns } = grid.size;
        // A chessboard, a pattern of dots, and noughts and crosses look just like lights.
        let repeats = |cell| {
            let (row, column) = grid.size.locate(cell);
            lights[cell] == lights[row % 2 * columns + column % 2]
        };
        let is_other_game = (0..looks.len()).all(repeats)
            || looks.len() == 9
                && sorted
                    .usual
                    .iter()
                    .all(|patch| contrast(&patch[33..37]) + contrast(&patch[53..57]) > 25.0);
        let is_bounded = bound != Bound::Guess
            && extent::is_seen(grid, self.image.extent(), 0.2)
            && (drawn == 1.0 || rows == columns)
            && (is_framed || !extent::has_bare_side(view));
        // One odd cell, or one odd line, is as likely to be a button that was chosen, or a heading.
        let is_striped = lights.chunks(columns).all(|row| row == &lights[..columns])
            || lights.chunks(columns).all(|row| row.iter().all(|&light| light == row[0]));
        let is_stark = sorted.span > 40.0 && (rarest > 1 || looks.len() > 15 && regularity > 0.95);
        let is_mixed = (rarest > 2 || is_stark) && !is_striped;
        let unevenness = (0..sorting.colours.len() as u8).map(|state| sorted.unevenness(state));
        let unevenness = Vec::from_iter(unevenness);
        let [evenest, unevenest] = [0.0, 1.0].map(|share| quantile(unevenness.clone(), share));
        // Where drawings tell the states apart, and colours do not, they must be true copies.
        let is_drawn = sorted.span < 0.5 * sorted.depth;
        let tints = sorted.usual.iter().map(|patch| median_colour(patch.iter().copied()));
        let is_coloured = rarest > 2 && contrast(&Vec::from_iter(tints)) > 10.0;
        let are_alike = unevenest < if is_coloured && !is_drawn { evenest + 0.6 } else { 0.15 };
        // Pieces that overlap, or that have neither one outline nor one drawing, are a jigsaw's.
        let is_tiled = shape.x.min(shape.y) < 1.1 && (tiles > 0.85 || unevenest < 0.25);
        let is_plain = regularity > 0.92
            && merit > PLAIN
            && is_bounded
            && is_mixed
            && are_alike
            && is_tiled
            && !may_be_a_state(view, &lights)
            && !is_other_game;
        let caveat = match sorting.colours.len() {
            1 => Some(Caveat::OneColour),
            found if found != usize::from(self.states.unwrap_or(2)) => Some(Caveat::ManyColours),
            _ if !is_plain => Some(Caveat::Faint),
            2 => colours::are_equally_lit(sorting.colours[0], sorting.colours[1])
                .then_some(Caveat::Polarity),
            _ => None,
        };
        let is_table = is_striped
            && sorting.colours.len() > 1
            && (rows != columns || regularity < 0.95 || is_drawn);
        let is_text = is_drawn && unevenest > 0.38 && regularity < 0.92;
        let is_regular = regularity > if merit < 2.0 { 0.88 } else { 0.55 };
        let is_board = is_regular
            && doubts.len() <= (looks.len() / 4).min(6 + looks.len() / 25)
            && !is_table
            && !is_text;
        let merit = if is_board { merit } else { 0.0 };
        Found { grid: *grid, cells: Cells::Lights { lights, states }, doubts, caveat, merit }
    }
}

/// Whether the holes may be lights of the ground's colour: they are many, and in no pattern.
fn may_be_a_state(view: &View, lights: &[Option<u8>]) -> bool {
    let holes = Vec::from_iter(lights.iter().map(Option::is_none));
    6 * holes.iter().filter(|&&is_hole| is_hole).count() > holes.len() && !view.is_symmetric(&holes)
}
