//! Games in windows, and what a screenshot or a camera makes of them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage};
use tilewise::Size;

use super::dice::Dice;
use super::font::Font;

pub type Colour = [f32; 3];
pub type Place = [f32; 2];

/// The colour at a place, counted in cells from the board's top left, or nothing for the ground.
type Paint = Box<dyn Fn(Place) -> Option<Colour>>;

/// From the window's top left to the board's, in cells.
const MARGIN: Place = [0.8, 1.7];

pub struct Scene {
    size: Size,
    board: Paint,
    theme: Theme,
    font: Font,
    /// A cell's side in pixels.
    pub pitch: f32,
    /// How far the camera is turned, in radians, and how much it leans along each axis.
    pub tilt: [f32; 3],
    pub noise: f32,
}

#[derive(Clone, Copy)]
struct Theme {
    ground: Colour,
    tile: Colour,
    ink: Colour,
    /// These two are in cells.
    gap: f32,
    radius: f32,
}

impl Theme {
    fn new(dice: &mut Dice) -> Self {
        let tones = [dice.colour(5.0, 35.0), dice.colour(55.0, 105.0), dice.colour(215.0, 255.0)];
        let is_light = dice.below(2) == 0;
        let [ground, tile, ink] =
            tones.map(|tone| tone.map(|c| if is_light { 255.0 - c } else { c }));
        Self { ground, tile, ink, gap: dice.between(0.02, 0.08), radius: dice.between(0.0, 0.3) }
    }

    /// The cell whose tile covers a place, and the place from that cell's centre.
    fn locate(&self, size: Size, [x, y]: Place) -> Option<(usize, Place)> {
        let is_inside = x.min(y) > 0.0 && x < size.columns as f32 && y < size.rows as f32;
        let within = [x, y].map(|at| at.fract() - 0.5);
        let [dx, dy] = within.map(|at| (at.abs() - 0.5 + self.gap + self.radius).max(0.0));
        (is_inside && dx * dx + dy * dy <= self.radius * self.radius)
            .then(|| (y as usize * size.columns + x as usize, within))
    }
}

impl Scene {
    fn new(size: Size, theme: Theme, dice: &mut Dice, board: Paint) -> Self {
        let pitch = dice.between(260.0, 380.0) / size.rows.max(size.columns).min(8) as f32;
        Self { size, board, theme, font: Font::new(dice), pitch, tilt: [0.0; 3], noise: 0.0 }
    }

    /// 0 is the blank, and what is past 99 has no label.
    pub fn numbers(size: Size, tiles: &[u32], dice: &mut Dice) -> Self {
        let (theme, font, tiles) = (Theme::new(dice), Font::new(dice), tiles.to_vec());
        let height = dice.between(0.3, 0.42);
        let paint = move |place| {
            let (cell, within) = theme.locate(size, place).filter(|&(cell, _)| tiles[cell] > 0)?;
            let is_ink =
                tiles[cell] < 100 && font.has_ink(tiles[cell], within.map(|at| at / height));
            Some(if is_ink { theme.ink } else { theme.tile })
        };
        Self::new(size, theme, dice, Box::new(paint))
    }

    /// Higher states are brighter, and `None` is a hole.
    pub fn lights(size: Size, lights: &[Option<u32>], dice: &mut Dice) -> Self {
        let (theme, lights) = (Theme::new(dice), lights.to_vec());
        let lamps =
            [[70.0, 70.0, 80.0], [60.0, 110.0, 200.0], [220.0, 90.0, 40.0], [245.0, 230.0, 40.0]];
        let lamps = lamps.map(|lamp: Colour| lamp.map(|c| c + dice.between(-10.0, 10.0)));
        let paint = move |place| Some(lamps[lights[theme.locate(size, place)?.0]? as usize]);
        Self::new(size, theme, dice, Box::new(paint))
    }

    /// Tile 1 shows the top left of the painting.
    pub fn pieces(size: Size, tiles: &[u32], painting: &Painting, dice: &mut Dice) -> Self {
        let theme = Theme { gap: dice.between(0.005, 0.02), radius: 0.0, ..Theme::new(dice) };
        let (tiles, painting) = (tiles.to_vec(), painting.clone());
        let paint = move |place| {
            let (cell, [x, y]) = theme.locate(size, place)?;
            let home = tiles[cell].checked_sub(1)? as usize;
            let (row, column) = ((home / size.columns) as f32, (home % size.columns) as f32);
            Some(painting.at([column + 0.5 + x, row + 0.5 + y]))
        };
        Self::new(size, theme, dice, Box::new(paint))
    }

    /// Anything else in the window.
    pub fn other(dice: &mut Dice, paint: impl Fn(Place) -> Option<Colour> + 'static) -> Self {
        Self::new(Size::new(4, 4), Theme::new(dice), dice, Box::new(paint))
    }

    /// As through a camera that is held a little askew.
    pub fn askew(self, dice: &mut Dice) -> Self {
        let tilt = [0.12, 0.2, 0.2].map(|most| dice.between(-most, most));
        Self { tilt, noise: 5.0, ..self }
    }

    fn extent(&self) -> Place {
        [self.size.columns as f32 + 2.0 * MARGIN[0], self.size.rows as f32 + 2.0 * MARGIN[1]]
    }

    /// The place that a pixel shows.
    pub fn place(&self, pixel: Place) -> Place {
        let (extent, [turn, lean_x, lean_y]) = (self.extent(), self.tilt);
        let [x, y] = [0, 1].map(|axis| pixel[axis] / self.pitch - extent[axis] / 2.0);
        let depth = 1.0 + lean_x * x / extent[0] + lean_y * y / extent[1];
        let turned = [x + turn * y, y - turn * x];
        [0, 1].map(|axis| turned[axis] / depth + extent[axis] / 2.0 - MARGIN[axis])
    }

    /// The board, under a title bar and a count of moves, and above a button.
    fn colour(&self, place @ [x, y]: Place) -> Colour {
        let Theme { ground, tile, ink, .. } = self.theme;
        let is_button = (y - self.size.rows as f32 - 0.9).abs() < 0.22 && (0.2..1.8).contains(&x);
        match (self.board)(place) {
            Some(colour) => colour,
            None if y < -1.3 || is_button => tile,
            None if self.font.has_ink(27, [(x - 0.3) * 4.0, (y + 0.7) * 4.0]) => ink,
            None => ground,
        }
    }

    pub fn draw(&self, dice: &mut Dice) -> RgbImage {
        let [width, height] = self.extent().map(|length| (length * self.pitch) as u32);
        RgbImage::from_fn(width, height, |x, y| {
            let spot = |offset| self.colour(self.place([x as f32 + offset, y as f32 + offset]));
            let (first, second) = (spot(0.25), spot(0.75));
            let grain = if self.noise > 0.0 { dice.between(-self.noise, self.noise) } else { 0.0 };
            Rgb([0, 1, 2].map(|at| (first[at].midpoint(second[at]) + grain) as u8))
        })
    }
}

/// Discs of many colours under a plain sky.
#[derive(Clone)]
pub struct Painting {
    size: Size,
    discs: Vec<(Place, f32, Colour)>,
    /// How many of the top row's cells show only the sky.
    sky: usize,
}

impl Painting {
    pub fn new(size: Size, sky: usize, dice: &mut Dice) -> Self {
        let disc = |_| {
            let centre = [size.columns, size.rows].map(|side| dice.between(0.0, side as f32));
            (centre, dice.between(0.2, 0.7), dice.colour(20.0, 240.0))
        };
        Self { size, discs: (0..2 * size.cells()).map(disc).collect(), sky }
    }

    fn at(&self, [x, y]: Place) -> Colour {
        let covers = |&&([left, top], radius, _): &&(Place, f32, Colour)| {
            (x - left).powi(2) + (y - top).powi(2) < radius * radius
        };
        match self.discs.iter().find(covers) {
            _ if y < 1.0 && x < self.sky as f32 => [120.0, 180.0, 250.0],
            Some(disc) => disc.2,
            None => [40.0 + 30.0 * x, 200.0 - 25.0 * y, 90.0],
        }
    }

    pub fn draw(&self) -> RgbImage {
        let [width, height] = [self.size.columns, self.size.rows].map(|side| 90 * side as u32);
        RgbImage::from_fn(width, height, |x, y| {
            Rgb(self.at([x, y].map(|at| (at as f32 + 0.5) / 90.0)).map(|c| c as u8))
        })
    }
}

pub fn file(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality)).unwrap();
    file
}
