//! Finding the things near a point without looking at all.

use super::geometry::Point;

/// Numbers of things, in square buckets by their places.
pub(super) struct Nearby {
    side: f32,
    columns: usize,
    buckets: Vec<Vec<u32>>,
}

impl Nearby {
    /// For about `count` things between the origin and `extent`.
    pub(super) fn new(extent: Point, count: usize) -> Self {
        let side = (extent.x * extent.y / count.max(1) as f32).sqrt().max(4.0);
        let [columns, rows] = [extent.x, extent.y].map(|length| (length / side) as usize + 1);
        Self { side, columns, buckets: vec![Vec::new(); columns * rows] }
    }

    pub(super) fn of(extent: Point, places: impl ExactSizeIterator<Item = Point>) -> Self {
        let mut nearby = Self::new(extent, places.len());
        places.enumerate().for_each(|(number, place)| nearby.add(number, place));
        nearby
    }

    fn bucket(&self, x: f32, y: f32) -> (usize, usize) {
        let rows = self.buckets.len() / self.columns;
        (((x / self.side) as usize).min(self.columns - 1), ((y / self.side) as usize).min(rows - 1))
    }

    pub(super) fn add(&mut self, number: usize, place: Point) {
        let (column, row) = self.bucket(place.x, place.y);
        self.buckets[row * self.columns + column].push(number as u32);
    }

    /// All within `reach` of `place` along each axis, and some more.
    pub(super) fn around(&self, place: Point, reach: f32) -> impl Iterator<Item = usize> {
        let (left, top) = self.bucket(place.x - reach, place.y - reach);
        let (right, bottom) = self.bucket(place.x + reach, place.y + reach);
        let row = move |row| self.buckets[row * self.columns..][..=right].iter().skip(left);
        (top..=bottom).flat_map(row).flatten().map(|&number| number as usize)
    }
}
