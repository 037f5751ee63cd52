//! Points, and the perspective that lays a grid of cells over an image.

use std::ops::{Add, Mul, Sub};

use crate::base::Size;

/// A place in an image. The first pixel's centre is at (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn with_length(self, length: f32) -> Self {
        self * (length / self.length())
    }

    /// The multiples of `across` and `down` that add up to this.
    pub(super) fn in_basis(self, [across, down]: [Self; 2]) -> Self {
        point(self.cross(down), across.cross(self)) * across.cross(down).recip()
    }

    /// The larger of the two distances along the axes.
    pub(super) fn reach(self) -> f32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// Maps a plane as a camera sees it. The ninth entry of the matrix is 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Homography([f32; 8]);

impl Homography {
    /// Only scales and moves.
    pub(super) const fn upright(origin: Point, scale: Point) -> Self {
        Self([scale.x, 0.0, origin.x, 0.0, scale.y, origin.y, 0.0, 0.0])
    }

    pub(super) fn map(&self, Point { x, y }: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        point(a * x + b * y + c, d * x + e * y + f) * (g * x + h * y + 1.0).recip()
    }

    /// Where a step across and a step down lead, near `at`.
    pub(super) fn axes(&self, at: Point) -> [Point; 2] {
        [point(0.5, 0.0), point(0.0, 0.5)].map(|half| self.map(at + half) - self.map(at - half))
    }

    /// The least-squares fit that takes the first point of each pair to the second. `stiffness`
    /// holds perspective back, so that a few rough points give a nearly affine map.
    pub(super) fn fit(pairs: &[(Point, Point)], stiffness: f32) -> Option<Self> {
        let origin = pairs.first()?.1;
        let mut rows = [[0.0_f64; 9]; 8];
        for &(from, to) in pairs {
            let (Point { x, y }, Point { x: u, y: v }) = (from, to - origin);
            for equation in [
                [x, y, 1.0, 0.0, 0.0, 0.0, -x * u, -y * u, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -x * v, -y * v, v],
            ] {
                for (row, factor) in rows.iter_mut().zip(equation) {
                    for (sum, term) in row.iter_mut().zip(equation) {
                        *sum += f64::from(factor) * f64::from(term);
                    }
                }
            }
        }
        let extent = pairs.iter().map(|pair| (pair.1 - origin).reach()).fold(0.0, f32::max);
        for at in [6, 7] {
            rows[at][at] += f64::from(stiffness * extent * extent);
        }
        let [a, b, c, d, e, f, g, h] = solved(rows)?;
        let Point { x, y } = origin;
        Some(Self([a + x * g, b + x * h, c + x, d + y * g, e + y * h, f + y, g, h]))
    }

    /// The least-squares fit that only scales and moves, as a screenshot does.
    pub(super) fn fit_upright(pairs: &[(Point, Point)]) -> Option<Self> {
        let line = |along: fn(Point) -> f32| {
            let pairs = || pairs.iter().map(|&(from, to)| (along(from), along(to)));
            let (from, to) = (mean(pairs().map(|p| p.0)), mean(pairs().map(|p| p.1)));
            let slope = mean(pairs().map(|(x, y)| (x - from) * (y - to)))
                / mean(pairs().map(|(x, _)| (x - from).powi(2)));
            slope.is_finite().then_some((to - slope * from, slope))
        };
        let (x, y) = (line(|point| point.x)?, line(|point| point.y)?);
        Some(Self::upright(point(x.0, y.0), point(x.1, y.1)))
    }

    /// The mean distance by which it misses the second point of each pair.
    pub(super) fn error(&self, pairs: &[(Point, Point)]) -> f32 {
        mean(pairs.iter().map(|&(from, to)| (self.map(from) - to).length()))
    }
}

/// Gauss-Jordan elimination, which needs no pivoting on normal equations.
fn solved(mut rows: [[f64; 9]; 8]) -> Option<[f32; 8]> {
    for at in 0..8 {
        let pivot = rows[at];
        if pivot[at] < 1e-7 {
            return None;
        }
        for (_, row) in rows.iter_mut().enumerate().filter(|&(other, _)| other != at) {
            let factor = row[at] / pivot[at];
            row.iter_mut().zip(pivot).for_each(|(entry, term)| *entry -= factor * term);
        }
    }
    Some(std::array::from_fn(|at| (rows[at][8] / rows[at][at]) as f32))
}

/// 0 for no values.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), x| (sum + x, count + 1));
    sum / count.max(1) as f32
}

/// The value with `share` of the others below it; 0 for no values.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    #[inline(never)]
    fn of(mut values: Vec<f32>, share: f32) -> f32 {
        let Some(last) = values.len().checked_sub(1) else { return 0.0 };
        *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
    }
    of(Vec::from_iter(values), share)
}

pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The item with the lowest `key`, the first of equals.
pub(super) fn least<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    keyed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Where a board's cells lie in an image. In its own units a cell is 1 by 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) view: Homography,
    /// The top-left corner, in the units of `view`.
    pub(super) origin: Point,
}

impl Grid {
    /// Fills the upright box between two corners.
    pub(super) fn in_box(size: Size, first: Point, last: Point) -> Self {
        let extent = last - first;
        let cell = point(extent.x / size.columns as f32, extent.y / size.rows as f32);
        Self { size, view: Homography::upright(first, cell), origin: Point::default() }
    }

    /// Nothing unless the corners go clockwise round a convex shape.
    pub(super) fn in_corners(size: Size, corners: [Point; 4]) -> Option<Self> {
        let side = |at: usize| corners[(at + 1) % 4] - corners[at % 4];
        let pairs = Vec::from_iter(Self::own_corners(size).into_iter().zip(corners));
        let is_convex = (0..4).all(|at| side(at).cross(side(at + 1)) > 1.0);
        let view = Homography::fit(&pairs, 0.0).filter(|_| is_convex)?;
        Some(Self { size, view, origin: Point::default() })
    }

    fn own_corners(size: Size) -> [Point; 4] {
        let (x, y) = (size.columns as f32, size.rows as f32);
        [point(0.0, 0.0), point(x, 0.0), point(x, y), point(0.0, y)]
    }

    pub(super) fn map(&self, at: Point) -> Point {
        self.view.map(self.origin + at)
    }

    /// Clockwise from the top left.
    pub(super) fn corners(&self) -> [Point; 4] {
        Self::own_corners(self.size).map(|corner| self.map(corner))
    }

    /// A cell's centre in the grid's own units.
    pub(super) fn middle(&self, cell: usize) -> Point {
        let (row, column) = self.size.locate(cell);
        point(column as f32 + 0.5, row as f32 + 0.5)
    }

    pub(super) fn centre(&self, cell: usize) -> Point {
        self.map(self.middle(cell))
    }

    /// A cell's width and height, as steps in the image.
    pub(super) fn axes(&self, cell: usize) -> [Point; 2] {
        self.view.axes(self.origin + self.middle(cell))
    }

    /// The shorter side of the middle cell, in pixels.
    pub(super) fn pitch(&self) -> f32 {
        let [across, down] = self.axes(self.size.cells() / 2);
        across.length().min(down.length())
    }

    pub(super) fn area(&self) -> f32 {
        let [a, b, c, d] = self.corners();
        (c - a).cross(d - b).abs() / 2.0
    }

    pub(super) fn contains(&self, at: Point) -> bool {
        let corners = self.corners();
        (0..4)
            .all(|side| (corners[(side + 1) % 4] - corners[side]).cross(at - corners[side]) >= 0.0)
    }

    /// The same cells from another first one, which may lie outside.
    pub(super) fn part(&self, row: isize, column: isize, size: Size) -> Self {
        Self { size, view: self.view, origin: self.origin + point(column as f32, row as f32) }
    }

    /// With one more cell on every side.
    pub(super) fn with_margin(&self) -> Self {
        self.part(-1, -1, Size::new(self.size.rows + 2, self.size.columns + 2))
    }

    /// Which cell here is that cell of another [`part`](Self::part) of the same lattice.
    pub(super) fn cell_of(&self, other: &Self, cell: usize) -> Option<usize> {
        let at = other.origin + other.middle(cell) - self.origin;
        let (row, column) = (at.y as usize, at.x as usize);
        let is_here = at.x.min(at.y) > 0.0 && row < self.size.rows && column < self.size.columns;
        is_here.then_some(row * self.size.columns + column)
    }

    /// Whether the two have the same cells, to within `share` of one.
    pub(super) fn is_near(&self, other: &Self, share: f32) -> bool {
        let mut pairs = self.corners().into_iter().zip(other.corners());
        self.size == other.size && pairs.all(|(a, b)| (a - b).reach() <= share * self.pitch())
    }
}
