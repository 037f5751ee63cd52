//! Upright grids, found from their straight edges: for boards whose tiles touch.

use super::geometry::{Grid, Point, least, mean, point};
use super::image::Image;
use crate::base::{SharedSort, Size};

/// An edge's full strength.
const FULL: u32 = 15;

/// The edges that run down, and those that run across.
pub(super) struct Seams {
    axes: [Edges; 2],
    /// The image's pixels in one of these.
    scale: f32,
}

/// A line lies before the pixel of its own number.
struct Edges {
    lines: usize,
    length: usize,
    /// The strength of each line up to each place along it, by place and line.
    sums: Vec<u32>,
}

/// Evenly spaced lines, of which the first and the last are a board's sides.
#[derive(Clone, Copy)]
struct Comb {
    first: f32,
    pitch: f32,
    cells: usize,
}

impl Comb {
    fn line(&self, number: f32) -> f32 {
        self.first + self.pitch * number
    }

    fn span(&self) -> [f32; 2] {
        [self.first, self.line(self.cells as f32)]
    }
}

impl Edges {
    fn new(lines: usize, length: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let step =
            |a: [u8; 3], b: [u8; 3]| (0..3).map(|at| a[at].abs_diff(b[at])).max().unwrap_or(0);
        let strengths: [u32; 256] =
            std::array::from_fn(|step| FULL * step as u32 / (step as u32 + 10));
        let mut sums = vec![0; lines * (length + 1)];
        for place in 0..length {
            for line in 1..lines {
                let here = pixel(line, place);
                // A step that goes both ways is a curve or a grain, not a seam.
                let along = step(here, pixel(line, place.saturating_sub(1)));
                let across = step(here, pixel(line - 1, place)).saturating_sub(along);
                sums[(place + 1) * lines + line] =
                    sums[place * lines + line] + strengths[usize::from(across)];
            }
        }
        Self { lines, length, sums }
    }

    /// From 0 to 1.
    fn strength(&self, line: usize, span: [f32; 2]) -> f32 {
        let [from, to] = span.map(|place| (place as usize).min(self.length));
        let sum = |place: usize| self.sums[place * self.lines + line];
        if line < self.lines && from < to {
            (sum(to) - sum(from)) as f32 / (FULL as usize * (to - from)) as f32
        } else {
            0.0
        }
    }

    /// The strongest line within `slack` of `at`.
    fn near(&self, at: f32, slack: f32, span: [f32; 2]) -> f32 {
        let lines = (at - slack).round() as usize..=(at + slack).round() as usize;
        lines.map(|line| self.strength(line, span)).fold(0.0, f32::max)
    }

    /// The lines that are stronger than those beside them, with their strengths.
    fn peaks(&self, [first, last]: [f32; 2], span: [f32; 2]) -> Vec<(f32, f32)> {
        let strength = |line: usize| self.strength(line, span);
        let is_peak = |&line: &usize| {
            strength(line) > strength(line - 1) && strength(line) >= strength(line + 1)
        };
        let lines = (first as usize).max(1)..(last as usize).min(self.lines);
        lines.filter(is_peak).map(|line| (line as f32, strength(line))).collect()
    }

    /// The coarsest comb that explains the edges in a box, with as many cells as the box holds.
    fn ruling(&self, range: [f32; 2], span: [f32; 2]) -> Option<Comb> {
        let (width, rim) = (range[1] - range[0], 3.0 + 0.01 * (range[1] - range[0]));
        let mut peaks = self.peaks([range[0] + rim, range[1] - rim], span);
        let top = peaks.iter().fold(0.0, |top, peak| peak.1.max(top));
        peaks.retain(|peak| peak.1 > (0.2 * top).max(0.03));
        let weight = |peak: &(f32, f32)| peak.1 * peak.1;
        let (total, anchor) =
            (peaks.iter().map(weight).sum::<f32>(), least(&peaks, |peak| -peak.1)?.0);
        let gaps = peaks.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let pitches = gaps.take(30).chain((2..=8).map(|cells| width / cells as f32));
        let comb = |pitch: f32| {
            // The farthest line tells the pitch best.
            let far = least(&peaks, |peak| -(peak.0 - anchor).abs())?.0 - anchor;
            let exact = if far.abs() > 0.7 * pitch { far / (far / pitch).round() } else { pitch };
            let misses =
                |peak: &(f32, f32)| ((peak.0 - anchor) / exact + 0.5).rem_euclid(1.0) - 0.5;
            let on_lines = || peaks.iter().filter(|peak| misses(peak).abs() < 0.09);
            let anchor = anchor + exact * mean(on_lines().map(misses));
            let first = anchor - exact * ((anchor - range[0]) / exact + 0.15).floor();
            let cells = ((range[1] - first) / exact + 0.15) as usize;
            let is_fit = on_lines().map(weight).sum::<f32>() > 0.88 * total;
            // With few lines, a fine comb would fit by chance.
            let is_drawn = |line: &usize| {
                on_lines().any(|peak| (peak.0 - first - exact * *line as f32).abs() < 0.2 * exact)
            };
            let is_fit =
                is_fit && 3 * (1..cells).filter(is_drawn).count() + 3 >= 2 * cells.max(3) - 1;
            (is_fit && cells >= 2 && exact >= 5.0).then_some(Comb { first, pitch: exact, cells })
        };
        least(pitches.filter_map(comb), |comb| -comb.pitch)
    }

    /// For each number of cells, the combs whose inner lines are strongest from end to end.
    fn combs(&self, counts: std::ops::RangeInclusive<usize>, shortest: f32) -> Vec<Comb> {
        let (whole, width) = ([0.0, self.length as f32], self.lines as f32);
        let mut peaks = self.peaks([0.0, width], whole);
        let rise = |&(at, strength): &(f32, f32)| {
            strength - self.near(at - 4.0, 1.0, whole).min(self.near(at + 4.0, 1.0, whole))
        };
        peaks.shared_sort_by(|a, b| rise(b).total_cmp(&rise(a)));
        peaks.truncate(48);
        let mut combs = Vec::new();
        for cells in counts.filter(|&cells| cells > 2) {
            let between = |a: f32, b: f32| {
                let pitch = (b - a) / (cells - 2) as f32;
                let comb = Comb { first: a - pitch, pitch, cells };
                let [first, last] = comb.span();
                let is_within = first > -0.15 * pitch && last < width + 0.15 * pitch;
                (is_within && pitch >= 10.0 && last - first >= shortest)
                    .then(|| (comb, self.merit(&comb, whole)))
            };
            let pairs = peaks.iter().flat_map(|a| peaks.iter().map(|b| (a.0, b.0)));
            let mut rated = Vec::from_iter(pairs.filter_map(|(a, b)| between(a, b)));
            rated.shared_sort_by(|a, b| b.1.total_cmp(&a.1));
            combs.extend(rated.iter().take(200 / cells).map(|rated| rated.0));
        }
        combs
    }

    /// How much stronger a comb's lines are than the cells between them. Its weakest counts most.
    fn merit(&self, comb: &Comb, span: [f32; 2]) -> f32 {
        let near = |number: f32| self.near(comb.line(number), 1.0 + 0.01 * comb.pitch, span);
        let rise =
            |line: f32| near(line) - mean([-0.5, -0.25, 0.25, 0.5].map(|step| near(line + step)));
        let rises = Vec::from_iter((1..comb.cells).map(|line| rise(line as f32)));
        let is_rim = |at: f32| {
            (at - self.lines as f32 / 2.0).abs() > self.lines as f32 / 2.0 - 0.1 * comb.pitch
        };
        let side = |at: f32| if is_rim(at) { 0.6 } else { self.near(at, 0.08 * comb.pitch, span) };
        let inner = rises.iter().copied().fold(1.0, f32::min) + mean(rises);
        inner * (0.5 + mean(comb.span().map(side)))
    }
}

impl Seams {
    pub(super) fn new(image: &Image) -> Self {
        let depth = image.level_within(800_000);
        let level = &image.levels()[depth];
        let pixel = |x: usize, y: usize| level.pixels[y * level.width + x];
        let down = Edges::new(level.width, level.height, pixel);
        let across = Edges::new(level.height, level.width, |y, x| pixel(x, y));
        Self { axes: [down, across], scale: (1 << depth) as f32 }
    }

    fn grid(&self, columns: &Comb, rows: &Comb) -> Grid {
        let [first, last] =
            [0, 1].map(|end| point(columns.span()[end], rows.span()[end]) * self.scale);
        Grid::in_box(Size::new(rows.cells, columns.cells), first, last)
    }

    /// The grid of plain cells in the box between two corners, if all its edges fit one.
    pub(super) fn ruled(&self, first: Point, last: Point) -> Option<Grid> {
        let [xs, ys] =
            [[first.x, last.x], [first.y, last.y]].map(|span| span.map(|at| at / self.scale));
        Some(self.grid(&self.axes[0].ruling(xs, ys)?, &self.axes[1].ruling(ys, xs)?))
    }

    /// From 0 to 1, by how plainly a nearly upright grid is drawn in its faintest row or column.
    pub(super) fn support(&self, grid: &Grid) -> f32 {
        let [first, _, last, _] = grid.corners().map(|corner| corner * self.scale.recip());
        let comb = |first: f32, last: f32, cells: usize| Comb {
            first,
            pitch: (last - first) / cells as f32,
            cells,
        };
        let combs =
            [comb(first.x, last.x, grid.size.columns), comb(first.y, last.y, grid.size.rows)];
        let along = |axis: usize| {
            let (comb, other) = (&combs[axis], &combs[1 - axis]);
            let rise = |line: usize, band: usize| {
                let span = [0.0, 1.0].map(|end| other.line(band as f32 + end));
                let near = |step: f32| {
                    self.axes[axis].near(
                        comb.line(line as f32 + step),
                        1.0 + 0.05 * comb.pitch,
                        span,
                    )
                };
                (near(0.0) - near(-0.35).min(near(0.35))).max(0.0)
            };
            let lines =
                (1..comb.cells).map(|line| mean((0..other.cells).map(|band| rise(line, band))));
            let bands =
                (0..other.cells).map(|band| mean((1..comb.cells).map(|line| rise(line, band))));
            lines.chain(bands).fold(1.0, f32::min)
        };
        along(0).midpoint(along(1))
    }

    /// The likeliest grids of picture tiles, the best first.
    pub(super) fn grids(&self, size: Option<Size>, longest_side: usize, most: usize) -> Vec<Grid> {
        let shortest = 0.15 * self.axes[0].lines.min(self.axes[1].lines) as f32;
        let [columns, rows] = [(0, size.map(|size| size.columns)), (1, size.map(|size| size.rows))]
            .map(|(axis, given)| {
                self.axes[axis].combs(given.unwrap_or(3)..=given.unwrap_or(longest_side), shortest)
            });
        let mut rated = Vec::new();
        for (x, y) in columns.iter().flat_map(|x| rows.iter().map(move |y| (x, y))) {
            let stretch = x.pitch.max(y.pitch) / x.pitch.min(y.pitch);
            if stretch < 1.04 || stretch < 1.9 && (x.cells == y.cells || size.is_some()) {
                let merit = self.axes[0].merit(x, y.span()).min(self.axes[1].merit(y, x.span()));
                let shape = if x.cells == y.cells { 1.0 } else { 0.8 } / stretch.sqrt();
                rated.extend(
                    (merit > 0.05)
                        .then(|| (merit * shape * ((x.cells * y.cells) as f32).sqrt(), x, y)),
                );
            }
        }
        rated.shared_sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut grids = Vec::<Grid>::new();
        for (_, x, y) in rated {
            let grid = self.grid(x, y);
            if grids.len() < most && !grids.iter().any(|other| other.is_near(&grid, 0.2)) {
                grids.push(grid);
            }
        }
        grids
    }
}
