//! How the cells of a grid look, before anything is known of their states.

use super::geometry::{Grid, Point, mean, point, quantile};
use super::image::{Colour, Image, contrast, distance, median_colour, patch_distance};
use super::lattice::{Mark, Marks};

/// The side of a cell's patch.
pub(super) const SIDE: usize = 10;

/// Colours nearer than this differ only by noise.
const NOISE: f32 = 3.0;

#[derive(Clone)]
pub(super) struct Look {
    pub(super) whole: Vec<Colour>,
    /// Without the rim, where neighbours glow and lines run.
    pub(super) inside: Vec<Colour>,
    pub(super) contrast: f32,
    /// Whether the inside has one colour.
    pub(super) is_flat: bool,
    /// Whether a shape of about a tile's size stands in its middle.
    pub(super) has_shape: bool,
}

impl Look {
    /// Whether the two have the same drawing, rim and all.
    pub(super) fn is_twin(&self, other: &Self) -> bool {
        patch_distance(&self.whole, &other.whole) < 1.0 + 0.45 * self.contrast.min(other.contrast)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let are_flat = self.is_flat && other.is_flat;
        self.is_twin(other) || are_flat && patch_distance(&self.inside, &other.inside) < NOISE
    }
}

/// Takes the looks of cells whose shapes have about one size.
#[derive(Clone, Copy)]
pub(super) struct Viewer<'a> {
    pub(super) image: &'a Image,
    pub(super) tiles: &'a Marks,
    /// That size, in cells.
    pub(super) shape: Point,
}

/// A grid that may be a board.
#[derive(Clone)]
pub(super) struct View {
    pub(super) grid: Grid,
    pub(super) looks: Vec<Look>,
    /// The colours between its tiles and round it.
    grounds: [Colour; 2],
}

impl Viewer<'_> {
    pub(super) fn look(&self, grid: &Grid, cell: usize) -> Look {
        let (centre, axes) = (grid.centre(cell), grid.axes(cell));
        let whole = self.image.patch(centre, axes, SIDE, SIDE);
        let rows = whole.chunks(SIDE).skip(1).take(SIDE - 2);
        let inside = Vec::from_iter(rows.flat_map(|row| &row[1..SIDE - 1]).copied());
        let is_tile = |mark: &Mark| {
            let size = point(mark.size.x / axes[0].length(), mark.size.y / axes[1].length());
            (mark.centre - centre).in_basis(axes).reach() < 0.08
                && size.x > 0.6 * self.shape.x
                && size.y > 0.6 * self.shape.y
                && size.reach() < self.shape.reach().max(1.0) + 0.06
        };
        let has_shape = self.tiles.around(centre, 0.1 * axes[0].length()).any(is_tile);
        Look {
            contrast: contrast(&whole),
            is_flat: contrast(&inside) < NOISE,
            whole,
            inside,
            has_shape,
        }
    }

    /// Looks afresh only at the cells that `known`, a part of the same lattice, does not have.
    pub(super) fn view(&self, grid: Grid, known: Option<&View>) -> View {
        let look = |cell| {
            let seen = known.and_then(|known| Some(&known.looks[known.grid.cell_of(&grid, cell)?]));
            seen.cloned().unwrap_or_else(|| self.look(&grid, cell))
        };
        let side = 0.04 * grid.pitch();
        let speck =
            |at| self.image.patch(grid.map(at), [point(side, 0.0), point(0.0, side)], 1, 1)[0];
        let crossings =
            (0..grid.size.cells().min(31)).map(|cell| grid.middle(cell) + point(0.5, 0.5));
        let (x, y) = (grid.size.columns as f32, grid.size.rows as f32);
        let round = [0.1, 0.3, 0.5, 0.7, 0.9].into_iter().flat_map(|along| {
            [(x * along, -0.3), (x * along, y + 0.3), (-0.3, y * along), (x + 0.3, y * along)]
        });
        let specks = [
            Vec::from_iter(crossings.map(speck)),
            round.map(|(x, y)| speck(point(x, y))).collect(),
        ];
        let grounds = specks.map(|specks| median_colour(specks.iter().copied()));
        View { grid, looks: (0..grid.size.cells()).map(look).collect(), grounds }
    }
}

impl View {
    /// Whether a cell shows nothing but the ground.
    pub(super) fn is_bare(&self, look: &Look) -> bool {
        !look.has_shape && look.is_flat && self.has_ground_colour(look)
    }

    pub(super) fn has_ground_colour(&self, look: &Look) -> bool {
        let is_all =
            |&ground: &Colour| mean(look.inside.iter().map(|&c| distance(c, ground))) < NOISE;
        self.grounds.iter().any(is_all)
    }

    /// Whether a choice of its cells stays the same in a mirror, or upside down.
    pub(super) fn is_symmetric(&self, chosen: &[bool]) -> bool {
        let is_even = |cells: &[bool]| cells.iter().eq(cells.iter().rev());
        is_even(chosen) || chosen.chunks(self.grid.size.columns).all(is_even)
    }

    /// About two dozen of its cells.
    pub(super) fn some(&self) -> impl Iterator<Item = &Look> {
        self.looks.iter().step_by(self.looks.len() / 24 + 1)
    }

    /// About how far a lit cell is from a dark one.
    pub(super) fn span(&self) -> f32 {
        quantile(self.some().map(|look| patch_distance(&look.inside, &self.looks[0].inside)), 0.9)
    }
}
