//! Which ways of reading are tried, and in which order.

use std::cell::LazyCell;

use super::found::{Caveat, Cells, Found};
use super::geometry::{Grid, Point, least, point};
use super::hints::Hints;
use super::image::{Image, distance, mean_colour, median_colour};
use super::lattice::{Lattice, Marks};
use super::lights::Lights;
use super::numbering::LONGEST_SIDE;
use super::numbers::Numbers;
use super::pieces::{Candidate, Pieces};
use super::seams::Seams;
use super::{beyond, blobs, labels, tiles};
use crate::base::Size;
use crate::puzzle::Family;

/// Shapes are first sought at a level with at most this many pixels, and never with four times more.
const WORKING_PIXELS: usize = 2_200_000;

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
    let (mut slide, mut flip) = (None, None);
    let (may_slide, may_flip) =
        (hints.family() != Some(Family::Flip), hints.family() != Some(Family::Slide));
    let seams = LazyCell::new(|| Seams::new(image));
    for depth in depths.filter(|&depth| depth < image.levels().len()) {
        // The finer level takes four times as long, and only helps to find cells.
        if depth < first && slide.as_ref().or(flip.as_ref()).is_some_and(is_whole) {
            break;
        }
        let shapes = Shapes::new(image, depth);
        let lattices = LazyCell::new(|| shapes.tiles.lattices());
        let numbers = Numbers { image, labels: &shapes.labels };
        let states = hints.states.map(|states| states as u8);
        let lights = Lights { image, tiles: &shapes.tiles, boxes: &shapes.boxes, states };
        if let Some(grid) = given {
            let tiles = (may_slide && has_room(&grid)).then(|| numbers.read_grid(grid));
            return tiles
                .filter(|board| !may_flip || board.merit > 0.0)
                .or_else(|| Some(lights.read_grid(grid)));
        }
        if may_slide {
            let found =
                Found::best(numbers.search(hints.size)).map(|board| on_tiles(board, &lattices));
            slide = better(slide, found.or_else(|| in_tiles(&numbers, &lattices, hints.size)));
        }
        if may_flip && slide.as_ref().is_none_or(may_be_names) {
            let mut boards = lights.search(&lattices, &seams);
            boards.retain(|board| hints.size.is_none_or(|size| size == board.grid.size));
            let found = Found::best(boards);
            // The tiles of a slide board are much like lights, and its blank is the odd one.
            let is_like_tiles = |board: &&Found| {
                !board.is_confident() && has_room(&board.grid) && board.grid.size.cells() > 6
            };
            if let (true, None, Some(board)) =
                (may_slide, &slide, found.as_ref().filter(is_like_tiles))
            {
                slide = numbers.try_grid(board.grid);
            }
            flip =
                better(flip, found.and_then(|board| unless_numbered(board, &numbers, may_slide)));
        }
        if may_slide
            && depth == first
            && slide.is_none()
            && !flip.as_ref().is_some_and(Found::is_confident)
        {
            let found = Found::best(numbers.search_among_numbers(hints.size));
            slide = found.map(|board| on_tiles(board, &lattices));
        }
        if slide.as_ref().or(flip.as_ref()).is_some_and(Found::is_confident) {
            break;
        }
    }
    let board = match (slide, flip) {
        (Some(slide), Some(flip))
            if may_be_names(&slide)
                && is_lit_at_random(image, &flip)
                && flip.grid.is_near(&slide.grid, 0.45) =>
        {
            Some(flip)
        }
        (slide, flip) => slide.or(flip),
    }?;
    // Numbers tell where a board ends, unless some are cut off.
    let only_cut = matches!(board.cells, Cells::Tiles { .. });
    let is_cut = hints.size.is_none() && beyond::goes_on(image, &board.grid, only_cut);
    Some(Found { caveat: is_cut.then_some(Caveat::Cut).or(board.caveat), ..board })
}

/// Whether a board's numbers may only name the cells of some lights, from 0 or with no blank.
fn may_be_names(board: &Found) -> bool {
    let starts_at_0 = matches!(&board.cells, Cells::Tiles { tiles, .. } if tiles[0] == 0);
    board.is_in_order() && (starts_at_0 || board.doubts == [board.grid.size.cells() - 1])
}

fn is_whole(board: &Found) -> bool {
    board.doubts.is_empty() && board.grid.size.cells() > 8
}

fn has_room(grid: &Grid) -> bool {
    grid.size.rows.max(grid.size.columns) <= LONGEST_SIDE
}

/// Where labels are lost in a busy picture, their tiles may still be plain.
fn in_tiles(numbers: &Numbers, lattices: &[Lattice], size: Option<Size>) -> Option<Found> {
    let is_board = |grid: &Grid| {
        has_room(grid) && size.map_or(grid.size.cells() > 6, |size| size == grid.size)
    };
    let grids =
        lattices.iter().filter(|lattice| lattice.mark_size.y > 0.75).map(|lattice| lattice.grid);
    numbers.try_grid(least(grids.filter(is_board).take(4), |grid| -grid.area())?)
}

/// Numbers in its cells make a grid a sudoku, a calendar or 2048, unless it is plainly lit. Only 0
/// and 1 tell which cells are.
fn unless_numbered(mut board: Found, numbers: &Numbers, may_slide: bool) -> Option<Found> {
    let labelling = numbers.labelling(&board.grid);
    if let Cells::Lights { lights, states: 2 } = &mut board.cells
        && let Some(is_inverted) = labelling.inverts(lights)
    {
        lights.iter_mut().flatten().for_each(|state| *state ^= u8::from(is_inverted));
        board.caveat = board.caveat.filter(|&caveat| caveat != Caveat::Polarity);
    }
    match labelling.variety() {
        _ if !may_slide => Some(board),
        _ if labelling.has_only_powers() => None,
        0 | 1 => Some(board),
        _ => is_lit_at_random(numbers.image, &board)
            .then_some(Found { caveat: Some(Caveat::Faint), ..board }),
    }
}

fn better(a: Option<Found>, b: Option<Found>) -> Option<Found> {
    least(a.into_iter().chain(b), |board| {
        -board.merit * if board.is_confident() { 1.1 } else { 1.0 }
    })
}

/// Whether its whole cells have two colours, and more of each than a blank or two would give.
fn is_lit_at_random(image: &Image, Found { grid, cells, doubts, .. }: &Found) -> bool {
    let Cells::Lights { lights, states: 2 } = cells else { return false };
    let colour =
        |cell| median_colour(image.patch(grid.centre(cell), grid.axes(cell), 4, 4).iter().copied());
    let of = |state| (0..lights.len()).filter(move |&cell| lights[cell] == Some(state));
    let [dark, lit] = [0, 1].map(|state| mean_colour(of(state).map(colour)));
    let is_varied = lights.chunks(grid.size.columns).any(|row| !lights.starts_with(row));
    is_varied
        && doubts.is_empty()
        && of(0).count().min(of(1).count()) > 2
        && distance(dark, lit) > 40.0
}

/// Numbers may stand in the corners of their tiles, so the tiles tell better where the cells are.
fn on_tiles(board: Found, lattices: &[Lattice]) -> Found {
    let around = lattices
        .iter()
        .filter(|lattice| lattice.mark_size.y > 0.75 && lattice.grid.is_near(&board.grid, 0.45));
    Found { grid: around.map(|lattice| lattice.grid).next().unwrap_or(board.grid), ..board }
}

/// The grids of picture tiles that an image may hold, and the boxes that one may fill.
fn frames(
    image: &Image,
    seams: &Seams,
    size: Option<Size>,
    most: usize,
) -> (Vec<Candidate>, Vec<[Point; 2]>) {
    let Shapes { tiles, boxes, .. } = Shapes::new(image, image.level_within(WORKING_PIXELS / 4));
    let mut grids = Vec::from_iter(
        seams.grids(size, LONGEST_SIDE, most).into_iter().map(|grid| filled(seams, grid)),
    );
    let is_board = |grid: &Grid| {
        let Size { rows, columns } = grid.size;
        size.map_or(rows.min(columns) > 2 && rows.max(columns) <= LONGEST_SIDE, |size| {
            size == grid.size
        })
    };
    let lattices =
        tiles.lattices().into_iter().filter(|l| l.mark_size.y > 0.55 && is_board(&l.grid));
    grids.extend(lattices.take(most / 2).map(|Lattice { grid, mark_size, count, .. }| {
        let support = seams.support(&grid).max(0.6 * count as f32 / grid.size.cells() as f32);
        Candidate { grid, fill: mark_size.y.min(1.0), support }
    }));
    (grids, boxes)
}

fn filled(seams: &Seams, grid: Grid) -> Candidate {
    Candidate { grid, fill: 1.0, support: seams.support(&grid) }
}

fn pieces(
    image: &Image,
    picture: &Image,
    size: Option<Size>,
    given: Option<Grid>,
) -> Option<Found> {
    let seams = Seams::new(image);
    let boards = given.map(|grid| vec![filled(&seams, grid)]).unwrap_or_else(|| {
        let (mut grids, boxes) = frames(image, &seams, size, 15);
        let squares = (2..=6).map(|side| Size::new(side, side));
        let sizes = size.map_or(Vec::from_iter(squares), |size| vec![size]);
        for &[first, last] in boxes.iter().take(5) {
            grids.extend(sizes.iter().map(|&size| filled(&seams, Grid::in_box(size, first, last))));
        }
        grids
    });
    let (grids, boxes) = frames(picture, &Seams::new(picture), size, 30);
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
        let others =
            grids.iter().map(|other| other.grid).filter(|grid| grid.size == board.size).take(4);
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
