//! Pixels, and sampling them at any scale.

use std::fmt;
use std::sync::Arc;

use super::geometry::{Point, median, point};
use crate::base::{Error, ErrorKind, Result};

/// The most pixels in an image.
pub const MOST_PIXELS: usize = 50_000_000;

/// The longest side of an image.
const LONGEST_SIDE: usize = 30_000;

/// Red, green and blue, from 0 to 255.
pub(super) type Colour = [f32; 3];

/// A screenshot, a photograph or a solved picture. Copies share their pixels.
#[derive(Clone)]
pub struct Image {
    /// Each half as large as the one before.
    levels: Arc<[Level]>,
}

pub(super) struct Level {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<[u8; 3]>,
}

impl Image {
    /// Takes four bytes a pixel, row by row. What is transparent counts as white.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        Self::check_size(width, height)?;
        if rgba.len() != 4 * width * height {
            let (wanted, given) = (4 * width * height, rgba.len());
            let cause = format!("{width} by {height} RGBA pixels take {wanted} bytes, not {given}");
            return Err(Error::of(ErrorKind::Shape, cause));
        }
        let on_white = |&[red, green, blue, alpha]: &[u8; 4]| match alpha {
            255 => [red, green, blue],
            _ => [red, green, blue].map(|c| !(u16::from(!c) * u16::from(alpha) / 255) as u8),
        };
        Ok(Self::new(width, height, rgba.as_chunks().0.iter().map(on_white).collect()))
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<()> {
        if width.min(height) == 0 {
            return Err(Error::of(ErrorKind::Shape, "the image has no pixels"));
        }
        if width.max(height) <= LONGEST_SIDE && width * height <= MOST_PIXELS {
            return Ok(());
        }
        let millions = MOST_PIXELS / 1_000_000;
        let cause = format!(
            "the image is {width} by {height} pixels, over the limit of {millions} million in all and {LONGEST_SIDE} a side: crop it or scale it down"
        );
        Err(Error::of(ErrorKind::Limit, cause))
    }

    pub(super) fn new(width: usize, height: usize, pixels: Vec<[u8; 3]>) -> Self {
        let first = Level { width, height, pixels };
        let halved = |level: &Level| (level.width.min(level.height) >= 4).then(|| level.halved());
        Self { levels: std::iter::successors(Some(first), halved).collect() }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.levels[0].width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.levels[0].height
    }

    pub(super) fn extent(&self) -> Point {
        point(self.width() as f32, self.height() as f32)
    }

    pub(super) fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The first level that has at most so many pixels, or else the last.
    pub(super) fn level_within(&self, pixels: usize) -> usize {
        let fits = |level: &Level| level.pixels.len() <= pixels;
        self.levels.iter().position(fits).unwrap_or(self.levels.len() - 1)
    }

    /// The pixels in a box that lies within the image.
    pub(super) fn cropped(&self, [x, y, width, height]: [usize; 4]) -> Self {
        let rows = self.levels[0].pixels.chunks(self.width()).skip(y).take(height);
        Self::new(width, height, rows.flat_map(|row| &row[x..x + width]).copied().collect())
    }

    /// `columns` by `rows` colours, each the mean of its own part of the parallelogram that has this
    /// centre and these sides. Beyond the image, its edge goes on.
    pub(super) fn patch(
        &self,
        centre: Point,
        [across, down]: [Point; 2],
        columns: usize,
        rows: usize,
    ) -> Vec<Colour> {
        let (step, drop) = (across * (columns as f32).recip(), down * (rows as f32).recip());
        // Four samples a colour, each of a level that is fine enough to blur little beyond its part.
        let footprint = step.length().min(drop.length()) / 1.5;
        let depth = (footprint as u32).max(1).ilog2().min(self.levels.len() as u32 - 1);
        let (level, scale) = (&self.levels[depth as usize], ((1 << depth) as f32).recip());
        let corner = centre - (across + down) * 0.5;
        let spots: &[_] = match footprint < 1.0 {
            true => &[(0.5, 0.5)],
            false => &[(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)],
        };
        let colour = |at: usize| {
            let (x, y) = ((at % columns) as f32, (at / columns) as f32);
            let spot = |&(dx, dy): &(f32, f32)| corner + step * (x + dx) + drop * (y + dy);
            mean_colour(spots.iter().map(|offset| level.sample(spot(offset) * scale)))
        };
        (0..columns * rows).map(colour).collect()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} by {})", self.width(), self.height())
    }
}

impl Level {
    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for rows in self.pixels.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
            pixels.extend(blocks.map(|([a, b], [c, d])| {
                let sum = |at| [a, b, c, d].map(|pixel| u16::from(pixel[at])).iter().sum::<u16>();
                [0, 1, 2].map(|channel| ((sum(channel) + 2) / 4) as u8)
            }));
        }
        Self { width, height, pixels }
    }

    fn sample(&self, at: Point) -> Colour {
        let between = |at: f32, count: usize| {
            let at = (at - 0.5).max(0.0).min((count - 1) as f32);
            let first = at as u32 as usize;
            (first, (first + 1).min(count - 1), at - first as f32)
        };
        let ((left, right, x), (top, bottom, y)) =
            (between(at.x, self.width), between(at.y, self.height));
        let pixel =
            |row: usize, column: usize| self.pixels[row * self.width + column].map(f32::from);
        let row = |row| mixed(pixel(row, left), pixel(row, right), x);
        mixed(row(top), row(bottom), y)
    }
}

fn mixed(a: Colour, b: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|at| a[at] + (b[at] - a[at]) * share)
}

pub(super) fn mean_colour(colours: impl IntoIterator<Item = Colour>) -> Colour {
    let add =
        |(sum, count): (Colour, u32), c: Colour| ([0, 1, 2].map(|i| sum[i] + c[i]), count + 1);
    let (sum, count) = colours.into_iter().fold(([0.0; 3], 0), add);
    sum.map(|channel| channel / count.max(1) as f32)
}

pub(super) fn median_colour(colours: impl Iterator<Item = Colour> + Clone) -> Colour {
    [0, 1, 2].map(|at| median(colours.clone().map(|colour| colour[at])))
}

pub(super) fn median_patch(patches: &[&[Colour]]) -> Vec<Colour> {
    // A few tell the median as well as thousands.
    let some = patches.iter().step_by(patches.len() / 16 + 1);
    (0..patches[0].len()).map(|at| median_colour(some.clone().map(|patch| patch[at]))).collect()
}

pub(super) fn difference(a: Colour, b: Colour) -> Colour {
    [0, 1, 2].map(|at| a[at] - b[at])
}

pub(super) fn dot(a: Colour, b: Colour) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The root mean square over the channels, so that two greys are their difference apart.
pub(super) fn distance(a: Colour, b: Colour) -> f32 {
    let gap = difference(a, b);
    (dot(gap, gap) / 3.0).sqrt()
}

/// The mean distance between the colours of two patches.
pub(super) fn patch_distance(a: &[Colour], b: &[Colour]) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| distance(a, b)).sum::<f32>() / a.len() as f32
}

/// The mean distance of a patch's colours from their mean.
pub(super) fn contrast(patch: &[Colour]) -> f32 {
    let middle = mean_colour(patch.iter().copied());
    patch.iter().map(|&colour| distance(colour, middle)).sum::<f32>() / patch.len() as f32
}
