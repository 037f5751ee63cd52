//! From an image and hints to the board that it shows.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::found::{Caveat, Cells, Found, SMALLEST_CELL};
use super::geometry::{Grid, Point, point};
use super::hints::Hints;
use super::image::Image;
use super::search;
use crate::base::ErrorKind::{NoBoard, Setting};
use crate::base::{Error, Remedy, Result, Size};
use crate::notations::Assessment;
use crate::puzzle::Family;

/// The board that an image shows. It serializes as a request, whose `reading` says `why` if the
/// whole board is in doubt.
#[derive(Clone, Debug)]
pub struct Reading {
    grid: Grid,
    /// Where the part that was searched lies in the image.
    offset: Point,
    pub(crate) cells: Cells,
    pub(crate) caveat: Option<Caveat>,
    assessment: Assessment,
}

/// Finds the board in an image, and reads it.
///
/// The error's kind is [`NoBoard`] if there is none. A reading is never changed to make it solvable.
pub fn read(image: &Image, hints: &Hints) -> Result<Reading> {
    hints.check()?;
    let corners = hints.corners.map(|corners| corners.map(|[x, y]| point(x, y)));
    let bounds = match (corners, hints.crop) {
        (Some(corners), _) => Some(around(corners)),
        (_, Some([x, y, width, height])) => Some([point(x, y), point(x + width, y + height)]),
        _ => None,
    };
    let (part, offset) =
        bounds.map_or(Ok((image.clone(), Point::default())), |bounds| part(image, bounds))?;
    let in_corners = |size, corners: [Point; 4]| {
        let cause = "the corners must go clockwise round the board, from its top left";
        Grid::in_corners(size, corners.map(|corner| corner - offset))
            .ok_or_else(|| Error::of(Setting, cause))
    };
    let given =
        hints.size.zip(corners).map(|(size, corners)| in_corners(size, corners)).transpose()?;
    let mut found = search::board(&part, hints, given);
    if let (None, Some(size), None, Some(_)) = (&found, hints.size, given, hints.crop) {
        // The box may be the board itself.
        let whole =
            search::board(&part, hints, Some(Grid::in_box(size, Point::default(), part.extent())));
        found = whole.map(|board| Found { caveat: board.caveat.or(Some(Caveat::Faint)), ..board });
    }
    found.map(|found| Reading::new(found, offset, hints.invert)).ok_or_else(|| no_board(hints))
}

/// A box a little larger than the corners need.
fn around(corners: [Point; 4]) -> [Point; 2] {
    let extreme = |pick: fn(f32, f32) -> f32| {
        corners.iter().fold(corners[0], |a, b| point(pick(a.x, b.x), pick(a.y, b.y)))
    };
    let (first, last) = (extreme(f32::min), extreme(f32::max));
    [first - (last - first) * 0.1, last + (last - first) * 0.1]
}

/// What the image has between two corners, and where that starts.
fn part(image: &Image, bounds: [Point; 2]) -> Result<(Image, Point)> {
    let (width, height) = (image.width(), image.height());
    let [[left, top], [right, bottom]] =
        bounds.map(|at| [(at.x as usize).min(width), (at.y as usize).min(height)]);
    if left >= right || top >= bottom {
        let cause = format!(
            "the place to look lies outside the image, which is {width} by {height} pixels"
        );
        return Err(Error::of(Setting, cause));
    }
    Ok((image.cropped([left, top, right - left, bottom - top]), point(left as f32, top as f32)))
}

fn no_board(hints: &Hints) -> Error {
    let size = hints.size.map_or(String::new(), |size| format!("{size} "));
    let family = hints.puzzle.map_or(String::new(), |family| format!("{family} "));
    let cause = match hints.picture {
        Some(_) => format!("no {size}board in this image has the picture's tiles"),
        None => format!("no {size}{family}board was found in this image"),
    };
    let purpose = if hints.picture.is_some() || hints.puzzle == Some(Family::Flip) {
        "round the board, with its size"
    } else {
        "round the board, with its size; or the solved picture, if its tiles have no numbers"
    };
    Error::of(NoBoard, cause).with_remedy(Remedy::give("crop").purpose(purpose))
}

impl Reading {
    fn new(mut found: Found, offset: Point, invert: bool) -> Self {
        if found.grid.pitch() < SMALLEST_CELL {
            found.caveat = Some(Caveat::Faint);
        }
        let assessment = Assessment {
            confident: found.is_confident(),
            doubts: found.doubts.iter().map(|&cell| found.grid.size.locate(cell).into()).collect(),
            corners: found
                .grid
                .corners()
                .map(|at| at + offset)
                .map(|at| [at.x, at.y].map(|at| at.round() as i32)),
        };
        let Found { grid, mut cells, caveat, .. } = found;
        if let (Cells::Lights { lights, states }, true) = (&mut cells, invert) {
            lights.iter_mut().flatten().for_each(|state| *state = *states - 1 - *state);
        }
        Self { grid, offset, cells, caveat, assessment }
    }

    /// Whether it has lights or tiles.
    pub fn family(&self) -> Family {
        if matches!(self.cells, Cells::Lights { .. }) { Family::Flip } else { Family::Slide }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// How sure it is.
    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    /// Each cell's centre in the image, as `[x, y]`, row by row.
    pub fn centres(&self) -> Vec<[f32; 2]> {
        let centres = (0..self.size().cells()).map(|cell| self.grid.centre(cell) + self.offset);
        centres.map(|at| [at.x, at.y]).collect()
    }
}

impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, columns) = (serializer.serialize_map(None)?, self.size().columns);
        map.serialize_entry("puzzle", &self.family())?;
        match &self.cells {
            Cells::Tiles { tiles, goal } => {
                for (key, tiles) in
                    [("board", tiles)].into_iter().chain(goal.iter().map(|goal| ("goal", goal)))
                {
                    map.serialize_entry(key, &Vec::from_iter(tiles.chunks(columns)))?;
                }
            }
            Cells::Lights { lights, states } => {
                map.serialize_entry("board", &Vec::from_iter(lights.chunks(columns)))?;
                if *states != 2 {
                    map.serialize_entry("states", states)?;
                }
            }
        }
        #[derive(Serialize)]
        struct Explained<'a> {
            #[serde(flatten)]
            assessment: &'a Assessment,
            #[serde(skip_serializing_if = "Option::is_none")]
            why: Option<&'static str>,
        }
        let (assessment, why) = (&self.assessment, self.caveat.map(Caveat::why));
        map.serialize_entry("reading", &Explained { assessment, why })?;
        map.end()
    }
}
