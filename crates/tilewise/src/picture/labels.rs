//! The shapes that may be a tile's number: one or two characters that stand apart from other text.

use super::blobs::Blob;
use super::geometry::{Point, least, point};
use super::lattice::{Mark, Marks, Style};
use super::nearby::Nearby;

const STYLE: Style =
    Style { spacing: [1.05, 30.0], slack: 0.24, has_one_width: false, longest_side: 12 };

fn is_glyph(blob: &Blob) -> bool {
    let Point { x: width, y: height } = blob.size;
    // An outline encloses two digits at once, and is nearly solid when they are small.
    let is_stroke = width < 0.4 * height;
    width < 2.1 * height
        && width > 0.06 * height
        && (blob.fill < 0.82 || is_stroke || blob.is_outline())
}

/// The space between two glyphs, if the second may follow the first in a line.
fn gap(first: &Blob, second: &Blob) -> Option<f32> {
    let height = first.size.y.max(second.size.y);
    let gap = second.centre.x - first.centre.x - (first.size.x + second.size.x) / 2.0;
    let is_level = (second.centre.y - first.centre.y).abs() < 0.3 * height;
    let is_like = (first.plane, first.is_high) == (second.plane, second.is_high)
        && first.size.y.min(second.size.y) > 0.66 * height;
    let is_beside = second.centre.x - first.centre.x > 0.2 * height && gap > -0.2 * height;
    (is_like && is_level && is_beside && gap < 0.75 * height).then_some(gap / height)
}

pub(super) fn find(blobs: &[Blob], extent: Point) -> Marks {
    let glyphs = Vec::from_iter(blobs.iter().filter(|blob| is_glyph(blob)));
    let nearby = Nearby::of(extent, glyphs.iter().map(|glyph| glyph.centre));
    let mut before = vec![f32::INFINITY; glyphs.len()];
    let next = |glyph: &&Blob| {
        let others = nearby.around(glyph.centre + point(glyph.size.y, 0.0), glyph.size.y);
        let gaps = others.filter_map(|other| Some((other, gap(glyph, glyphs[other])?)));
        let gaps = gaps.inspect(|&(other, gap)| before[other] = before[other].min(gap));
        least(gaps, |&(other, gap)| gap + (glyphs[other].size.y / glyph.size.y - 1.0).abs())
    };
    let next = Vec::from_iter(glyphs.iter().map(next));
    let after = |at: usize| next[at].map_or(f32::INFINITY, |(_, gap)| gap);
    let mut marks = Vec::new();
    for (at, glyph) in glyphs.iter().enumerate() {
        if before[at].min(after(at)) > 0.3 {
            marks.push(Mark { centre: glyph.centre, size: glyph.size, stability: glyph.stability });
        }
        let is_pair = |&(other, gap): &(usize, f32)| before[at].min(after(other)) > gap.max(0.2);
        if let Some((other, _)) = next[at].filter(is_pair) {
            let other = glyphs[other];
            let (left, right) =
                (glyph.centre.x - glyph.size.x / 2.0, other.centre.x + other.size.x / 2.0);
            let size = point(right - left, glyph.size.y.max(other.size.y));
            let centre = point(left + right, glyph.centre.y + other.centre.y) * 0.5;
            let stability = glyph.stability.min(other.stability);
            marks.extend((size.x < 2.4 * size.y).then_some(Mark { centre, size, stability }));
        }
    }
    Marks::new(marks, extent, STYLE)
}
