//! The shapes in an image: connected regions on either side of many thresholds.
//!
//! No one threshold suits every theme, so all are tried. A drawn shape comes out the same at
//! several, and noise does not.

use super::geometry::{Point, point};
use super::image::{Image, Level};
use super::nearby::Nearby;

/// What is held against the thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plane {
    Brightness,
    RedGreen,
    BlueYellow,
    /// The largest step to a next pixel: low inside a shape of any colour, and high on its outline.
    Edges,
}

/// Places and lengths are in the pixels of the whole image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    /// Of its bounding box.
    pub(super) centre: Point,
    pub(super) size: Point,
    /// The share of the box that it covers.
    pub(super) fill: f32,
    /// How far its centre of mass lies from the box's, as a share of the box.
    pub(super) lopsidedness: f32,
    pub(super) plane: Plane,
    /// Whether it lies above the threshold.
    pub(super) is_high: bool,
    /// At how many thresholds it is found.
    pub(super) stability: u32,
}

impl Blob {
    /// Whether it is the line round a shape, and so covers little of its box.
    pub(super) fn is_outline(&self) -> bool {
        self.plane == Plane::Edges && self.is_high
    }
}

/// The fewest pixels in a blob's height.
const SHORTEST: u16 = 6;

/// The most runs at one threshold, for each pixel. With more, the threshold cuts only noise.
const MOST_RUNS: f32 = 0.12;

impl Plane {
    fn thresholds(self) -> Vec<u8> {
        match self {
            Self::Brightness => (10..=250).step_by(12).collect(),
            Self::RedGreen | Self::BlueYellow => vec![40, 72, 100, 118, 138, 156, 184, 216],
            Self::Edges => vec![2, 4, 8, 16, 32, 64],
        }
    }

    fn row(self, row: &[[u8; 3]], below: &[[u8; 3]], values: &mut Vec<u8>) {
        let channels = row.iter().map(|pixel| pixel.map(u16::from));
        values.clear();
        match self {
            Self::Brightness => {
                values.extend(channels.map(|[r, g, b]| ((5 * r + 9 * g + 2 * b) / 16) as u8))
            }
            Self::RedGreen => values.extend(channels.map(|[r, g, _]| ((256 + r - g) / 2) as u8)),
            Self::BlueYellow => {
                values.extend(channels.map(|[r, g, b]| ((512 + 2 * b - r - g) / 4) as u8))
            }
            Self::Edges => {
                let (bytes, below) = (row.as_flattened(), below.as_flattened());
                let steps = bytes.iter().zip(&bytes[3..]).zip(below);
                values.extend(steps.map(|((a, &b), &c)| a.abs_diff(b).max(a.abs_diff(c))));
                for x in 0..row.len() - 1 {
                    values[x] = values[3 * x].max(values[3 * x + 1]).max(values[3 * x + 2]);
                }
                values.truncate(row.len() - 1);
                values.push(0);
            }
        }
    }
}

/// The blobs at one level of the image, each once.
pub(super) fn find(image: &Image, depth: usize) -> Vec<Blob> {
    let (level, scale) = (&image.levels()[depth], (1 << depth) as f32);
    let mut blobs = Vec::new();
    for plane in [Plane::Brightness, Plane::Edges, Plane::RedGreen, Plane::BlueYellow] {
        let mut seen = Nearby::new(image.extent(), level.pixels.len() / 100);
        for crossings in crossings(level, plane) {
            for region in regions(&crossings, level.width as u16) {
                let blob = region.blob(plane, scale);
                let slack = point(blob.size.x.max(blob.size.y / 2.0), blob.size.y) * 0.07;
                let is_same = |&other: &usize| {
                    let other: &Blob = &blobs[other];
                    let (shift, growth) = (other.centre - blob.centre, other.size - blob.size);
                    other.is_high == blob.is_high
                        && shift.x.abs() + growth.x.abs() / 2.0 <= slack.x.max(scale)
                        && shift.y.abs() + growth.y.abs() / 2.0 <= slack.y.max(scale)
                };
                let same = seen.around(blob.centre, slack.reach().max(scale)).find(is_same);
                if let Some(same) = same {
                    let known = &mut blobs[same];
                    known.stability += 1;
                    // The middle thresholds show it best, so later ones count less.
                    let share = (known.stability as f32).recip();
                    known.centre = known.centre + (blob.centre - known.centre) * share;
                    known.size = known.size + (blob.size - known.size) * share;
                    known.fill += (blob.fill - known.fill) * share;
                } else {
                    seen.add(blobs.len(), blob.centre);
                    blobs.push(blob);
                }
            }
        }
    }
    blobs
}

/// For each threshold, the columns at which rows cross it. Each row begins below, and its list ends
/// with the width.
fn crossings(level: &Level, plane: Plane) -> Vec<Vec<u16>> {
    let thresholds = plane.thresholds();
    let passed = |value: usize| thresholds.partition_point(|&t| usize::from(t) <= value);
    let bands: [u8; 256] = std::array::from_fn(|value| passed(value) as u8);
    let (mut lists, mut values) = (vec![Vec::new(); thresholds.len()], Vec::new());
    let rows = || level.pixels.chunks(level.width);
    for (row, below) in rows().zip(rows().skip(1).chain(rows().next_back())) {
        plane.row(row, below, &mut values);
        let (mut last, mut band) = (0, 0);
        for (chunk, start) in values.chunks(16).zip((0..).step_by(16)) {
            if <[u8; 16]>::try_from(chunk).is_ok_and(|chunk| chunk == [last; 16]) {
                continue;
            }
            for (&value, x) in chunk.iter().zip(start..) {
                let next = usize::from(bands[usize::from(value)]);
                if next != band {
                    lists[band.min(next)..band.max(next)].iter_mut().for_each(|list| list.push(x));
                }
                (last, band) = (value, next);
            }
        }
        lists.iter_mut().for_each(|list| list.push(level.width as u16));
    }
    let most = (MOST_RUNS * level.pixels.len() as f32) as usize + 20 * level.height;
    lists.retain(|list| list.len() > level.height && list.len() < most);
    lists
}

/// A connected set of runs, so far.
#[derive(Clone, Copy)]
struct Region {
    /// The region that it has joined, or itself.
    parent: u32,
    /// Left, top, right and bottom; the last two lie just outside.
    bounds: [u16; 4],
    area: u32,
    moment: Point,
    is_high: bool,
}

impl Region {
    fn absorb(&mut self, other: &Self) {
        let (a, b) = (self.bounds, other.bounds);
        self.bounds = [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        self.area += other.area;
        self.moment = self.moment + other.moment;
    }

    fn blob(&self, plane: Plane, scale: f32) -> Blob {
        let [left, top, right, bottom] = self.bounds.map(f32::from);
        let (size, centre) =
            (point(right - left, bottom - top), point(left + right, top + bottom) * 0.5);
        let lean = self.moment * (self.area as f32).recip() - centre;
        // A step lies between two pixels, but is kept at the first.
        let shift = if plane == Plane::Edges { point(0.5, 0.5) } else { Point::default() };
        Blob {
            centre: (centre + shift) * scale,
            size: size * scale,
            fill: self.area as f32 / (size.x * size.y),
            lopsidedness: point(lean.x / size.x, lean.y / size.y).reach(),
            plane,
            is_high: self.is_high,
            stability: 1,
        }
    }
}

fn root(regions: &mut [Region], mut at: u32) -> u32 {
    while regions[at as usize].parent != at {
        let parent = regions[at as usize].parent;
        regions[at as usize].parent = regions[parent as usize].parent;
        at = parent;
    }
    at
}

/// Joins runs that touch, if only at a corner, on both sides of one threshold.
fn regions(crossings: &[u16], width: u16) -> Vec<Region> {
    let mut regions = Vec::<Region>::new();
    // Each run's start, end and region, for the low side and the high.
    let mut above: [Vec<(u16, u16, u32)>; 2] = Default::default();
    let mut current = above.clone();
    for (row, y) in crossings.split_inclusive(|&x| x == width).zip(0_u16..) {
        let (mut start, mut firsts) = (0, [0; 2]);
        for (number, &end) in row.iter().enumerate().filter(|&(_, &end)| end > 0) {
            let (side, length) = (number % 2, f32::from(end - start));
            let run = Region {
                parent: regions.len() as u32,
                bounds: [start, y, end, y + 1],
                area: u32::from(end - start),
                moment: point(f32::from(start) + length / 2.0, f32::from(y) + 0.5) * length,
                is_high: side == 1,
            };
            let (uppers, first) = (&above[side], &mut firsts[side]);
            while uppers.get(*first).is_some_and(|upper| upper.1 < start) {
                *first += 1;
            }
            let mut own = None;
            for upper in uppers[*first..].iter().take_while(|upper| upper.0 <= end) {
                let other = root(&mut regions, upper.2);
                let own = *own.get_or_insert(other);
                if other != own {
                    regions[other as usize].parent = own;
                    let joined = regions[other as usize];
                    regions[own as usize].absorb(&joined);
                }
            }
            match own {
                Some(own) => regions[own as usize].absorb(&run),
                None => regions.push(run),
            }
            current[side].push((start, end, own.unwrap_or(run.parent)));
            start = end;
        }
        std::mem::swap(&mut above, &mut current);
        current.iter_mut().for_each(Vec::clear);
    }
    let is_kept = |(region, at): &(Region, u32)| {
        let [left, top, right, bottom] = region.bounds;
        region.parent == *at && bottom - top >= SHORTEST && (right - left) / 4 < bottom - top
    };
    regions.into_iter().zip(0..).filter(is_kept).map(|(region, _)| region).collect()
}
