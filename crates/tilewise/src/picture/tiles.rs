//! The shapes that may be tiles or lamps, and those that may be a whole board.

use super::blobs::Blob;
use super::geometry::Point;
use super::lattice::{Mark, Marks, Style};
use crate::base::SharedSort;

/// The longest side of a board of lights.
pub(super) const LONGEST_SIDE: usize = 50;

const STYLE: Style =
    Style { spacing: [0.9, 5.0], slack: 0.14, has_one_width: true, longest_side: LONGEST_SIDE };

pub(super) fn find(blobs: &[Blob], extent: Point) -> Marks {
    let is_tile = |blob: &&Blob| {
        (0.4..3.2).contains(&(blob.size.x / blob.size.y))
            && blob.lopsidedness < 0.13
            && (blob.fill > 0.45 || blob.is_outline())
    };
    let mark = |&Blob { centre, size, stability, .. }: &Blob| Mark { centre, size, stability };
    Marks::new(blobs.iter().filter(is_tile).map(mark).collect(), extent, STYLE)
}

/// The top-left and bottom-right corners of the image and of its largest shapes.
pub(super) fn boxes(blobs: &[Blob], extent: Point, most: usize) -> Vec<[Point; 2]> {
    let is_large = |blob: &&Blob| {
        blob.size.x.min(blob.size.y) > 0.12 * extent.x.min(extent.y)
            && blob.size.y < 3.0 * blob.size.x
    };
    let mut large = Vec::from_iter(blobs.iter().filter(is_large));
    let worth = |blob: &Blob| blob.size.x * blob.size.y * blob.stability as f32;
    large.shared_sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let mut boxes = vec![[Point::default(), extent]];
    for blob in large {
        let corners = [-0.5, 0.5].map(|half| blob.centre + blob.size * half);
        let slack = 0.02 * blob.size.reach();
        let is_same =
            |other: &[Point; 2]| (0..2).all(|at| (other[at] - corners[at]).reach() < slack);
        if boxes.len() < most && !boxes.iter().any(is_same) {
            boxes.push(corners);
        }
    }
    boxes
}
