//! Which ways of reading are tried, and in which order.

use super::found::{Cells, Found};
use super::geometry::{Grid, Point, least, point};
use super::hints::Hints;
use super::image::Image;
use super::lattice::Marks;
use super::lights::Lights;
use super::numbers::{self, Numbers};
use super::pieces::Pieces;
use super::seams::Seams;
use super::{blobs, labels, tiles};
use crate::base::Size;
use crate::puzzle::Family;

/// Shapes are first sought at a level with at most this many pixels, and never with four times more.
const WORKING_PIXELS: usize = 2_200_000;

const MOST_LATTICES: usize = 24;
const MOST_BOXES: usize = 16;

/// The shapes at one level of an image.
struct Shapes {
    labels: Marks,
    tiles: Marks,
    boxes: Vec<[Point; 2]>,
}

impl Shapes {
    fn new(image: &Image, depth: usize) -> Self {
        let (blobs, extent) = (blobs::find(image, depth), image.extent());
        let boxes = tiles::boxes(&blobs, extent, MOST_BOXES);
        Self { labels: labels::find(&blobs, extent), tiles: tiles::find(&blobs, extent), boxes }
    }
}

/// The board in an image. With `given`, its cells are known.
pub(super) fn board(image: &Image, hints: &Hints, given: Option<Grid>) -> Option<Found> {
    if let Some(picture) = &hints.picture {
        return pieces(image, picture, hints.size, given);
    }
    // A coarser level has less noise and dither, and a finer one shows thinner lines.
    let first = image.level_within(WORKING_PIXELS);
    let depths = [Some(first), Some(first + 1), first.checked_sub(1)].into_iter().flatten();
    let mut best: Option<Found> = None;
    let mut tables = Vec::new();
    let seams = std::cell::LazyCell::new(|| Seams::new(image));
    for depth in depths.filter(|&depth| depth < image.levels().len()) {
        let shapes = Shapes::new(image, depth);
        let numbers = Numbers { image, labels: &shapes.labels };
        let lights =
            Lights { image, tiles: &shapes.tiles, states: hints.states.map(|states| states as u8) };
        if let Some(grid) = given {
            return Some(in_grid(grid, &numbers, &lights, hints.family()));
        }
        let mut found = None;
        if hints.family() != Some(Family::Flip) {
            let met = numbers.search(hints.size);
            tables.extend(met.tables);
            found = Found::best(met.boards).map(|board| on_tiles(board, &shapes.tiles));
        }
        if found.is_none()
            && !best.as_ref().is_some_and(is_slide)
            && hints.family() != Some(Family::Slide)
        {
            found = search_lights(&lights, &seams, &shapes.boxes, hints.size);
        }
        let rank = |board: &Found| -board.merit - if is_slide(board) { 1e6 } else { 0.0 };
        let is_numbered =
            |board: &Found| !is_slide(board) && tables.iter().any(|table| board.overlaps(table));
        best = least(best.into_iter().chain(found).filter(|board| !is_numbered(board)), rank);
        if best.as_ref().is_some_and(Found::is_confident) {
            break;
        }
    }
    best
}

fn is_slide(board: &Found) -> bool {
    matches!(board.cells, Cells::Tiles { .. })
}

fn in_grid(grid: Grid, numbers: &Numbers, lights: &Lights, family: Option<Family>) -> Found {
    let may_slide = family != Some(Family::Flip)
        && grid.size.rows.max(grid.size.columns) <= numbers::LONGEST_SIDE;
    let is_slide = |board: &Found| family.is_some() || 2 * board.doubts.len() < grid.size.cells();
    let tiles = may_slide.then(|| numbers.read_grid(grid)).filter(is_slide);
    tiles.unwrap_or_else(|| lights.read_grid(grid))
}

/// Numbers may stand in the corners of their tiles, so the tiles tell better where the cells are.
fn on_tiles(board: Found, tiles: &Marks) -> Found {
    let lattices = tiles.lattices();
    let around = lattices
        .iter()
        .filter(|lattice| lattice.mark_size.y > 0.75 && lattice.grid.is_near(&board.grid, 0.45));
    Found { grid: around.map(|lattice| lattice.grid).next().unwrap_or(board.grid), ..board }
}

fn search_lights(
    lights: &Lights,
    seams: &Seams,
    boxes: &[[Point; 2]],
    size: Option<Size>,
) -> Option<Found> {
    let mut lattices = lights.tiles.lattices();
    let worth = |grid: &Grid, merit: f32| merit * grid.pitch();
    crate::base::SharedSort::shared_sort_by(&mut lattices[..], |a, b| {
        worth(&b.grid, b.merit).total_cmp(&worth(&a.grid, a.merit))
    });
    let of_shapes =
        lattices.iter().take(MOST_LATTICES).map(|lattice| (lattice.grid, lattice.mark_size));
    let ruled = boxes.iter().filter_map(|&[first, last]| seams.ruled(first, last));
    let (mut tried, mut boards) = (Vec::<Grid>::new(), Vec::new());
    for (grid, shape) in of_shapes.chain(ruled.map(|grid| (grid, point(0.9, 0.9)))) {
        if !tried.iter().any(|other| other.is_near(&grid, 0.06)) {
            tried.push(grid);
            boards.extend(lights.board_near(grid, shape));
        }
    }
    boards.retain(|board| size.is_none_or(|size| size == board.grid.size));
    Found::best(boards)
}

/// The grids of picture tiles that an image may hold, and the boxes that one may fill.
fn frames(image: &Image, size: Option<Size>, most: usize) -> (Vec<Grid>, Vec<[Point; 2]>) {
    let Shapes { tiles, boxes, .. } = Shapes::new(image, image.level_within(WORKING_PIXELS / 4));
    let mut grids = Seams::new(image).grids(size, numbers::LONGEST_SIDE, most);
    let is_board = |grid: &Grid| {
        let Size { rows, columns } = grid.size;
        size.map_or(rows.min(columns) > 2 && rows.max(columns) <= numbers::LONGEST_SIDE, |size| {
            size == grid.size
        })
    };
    let lattices = tiles.lattices().into_iter().filter(|lattice| lattice.mark_size.y > 0.75);
    grids.extend(lattices.map(|lattice| lattice.grid).filter(is_board).take(most / 3));
    (grids, boxes)
}

fn pieces(
    image: &Image,
    picture: &Image,
    size: Option<Size>,
    given: Option<Grid>,
) -> Option<Found> {
    let boards = given.map(|grid| vec![grid]).unwrap_or_else(|| {
        let (mut grids, boxes) = frames(image, size, 15);
        let sizes = size
            .map_or(Vec::from_iter((2..=6).map(|side| Size::new(side, side))), |size| vec![size]);
        for &[first, last] in boxes.iter().take(5) {
            grids.extend(sizes.iter().map(|&size| Grid::in_box(size, first, last)));
        }
        grids
    });
    let (grids, boxes) = frames(picture, size, 30);
    let extent = picture.extent();
    let in_picture = |board: &Grid| {
        let [first, right, _, below] = board.corners();
        let shape = point((right - first).length(), (below - first).length());
        // A game may cut the picture to the board's shape, from its middle or its corner.
        let cut = shape * (extent.x / shape.x).min(extent.y / shape.y);
        let cuts = [[(extent - cut) * 0.5, (extent + cut) * 0.5], [Point::default(), cut]];
        let boxes = boxes.iter().take(6).chain(&cuts);
        let same_place = Grid::in_corners(
            board.size,
            board.corners().map(|at| at * (extent.x / image.extent().x)),
        );
        let others = grids.iter().filter(|grid| grid.size == board.size).take(4).copied();
        let mut frames = Vec::<Grid>::new();
        for frame in boxes
            .map(|&[first, last]| Grid::in_box(board.size, first, last))
            .chain(others)
            .chain(same_place)
        {
            if !frames.iter().any(|other| other.is_near(&frame, 0.05)) {
                frames.push(frame);
            }
        }
        frames
    };
    Pieces([image, picture]).read(&boards, in_picture, given.is_some())
}
