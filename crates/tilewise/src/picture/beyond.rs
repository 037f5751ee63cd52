//! Whether a board goes on beyond the cells that were found, as where the image's edge cuts a row.

use super::geometry::{Grid, Point, point};
use super::image::{Colour, Image, contrast, patch_distance};

/// Whether a strip along some side looks like the same strip of the board's own cells. With
/// `only_cut`, a side counts only if the image has no room there for whole cells.
pub(super) fn goes_on(image: &Image, grid: &Grid, only_cut: bool) -> bool {
    let (columns, rows) = (grid.size.columns as f32, grid.size.rows as f32);
    let (across, down) = (point(1.0, 0.0), point(0.0, 1.0));
    let sides = [
        (Point::default(), across, down * -1.0),
        (point(0.0, rows), across, down),
        (Point::default(), down, across * -1.0),
        (point(columns, 0.0), down, across),
    ];
    sides.into_iter().any(|(start, along, out)| {
        let [length, lines] = [along, out].map(|way| way.dot(point(columns, rows)).abs() as usize);
        let place = |cell: f32, depth: f32| start + along * cell + out * depth;
        let is_seen = |depth: &f32| {
            let at = grid.map(place(length as f32 / 2.0, depth + 0.03));
            at.x.min(at.y) > 0.0 && at.x < image.extent().x && at.y < image.extent().y
        };
        let Some(depth) = [0.3, 0.2, 0.12].into_iter().find(is_seen) else { return false };
        let strip = |cell: usize, line: usize| -> Vec<Colour> {
            let middle = place(cell as f32 + 0.5, depth - line as f32);
            let side = |way: Point| grid.map(middle + way * 0.5) - grid.map(middle - way * 0.5);
            image.patch(grid.map(middle), [side(along), side(out * 0.05)], 16, 1)
        };
        let line = |line| (0..length.min(12)).map(move |cell| strip(cell, line));
        let beyond = Vec::from_iter(line(0));
        let own = Vec::from_iter((1..=lines.min(12)).flat_map(line));
        let drawn = contrast(&beyond.concat());
        let has_twin = |strip: &&Vec<Colour>| {
            own.iter().any(|other| patch_distance(strip, other) < 0.4 * drawn)
        };
        !(only_cut && is_seen(&0.8))
            && drawn > 2.0
            && 5 * beyond.iter().filter(has_twin).count() >= 4 * beyond.len()
    })
}
