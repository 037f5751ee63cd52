//! Reads the number in a small window, with a convolutional network.
//!
//! The network sees both digits at once, so they need not be cut apart, and may touch or have
//! outlines and shadows.

use super::geometry::{Point, least, mean};
use super::image::{Colour, Image, difference, dot, mean_colour};
use super::network::{self, HEIGHT, WIDTH};

/// A digit's height in the window.
const DIGIT: f32 = 14.0;

/// The units' classes after the ten digits.
const EMPTY: usize = 10;
const OTHER: usize = 11;

/// The chances of what a window shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    tens: [f32; 10],
    units: [f32; 12],
}

impl Guess {
    pub(super) fn chance(&self, number: usize) -> f32 {
        self.tens.get(number / 10).map_or(0.0, |tens| tens * self.units[number % 10])
    }

    pub(super) fn empty(&self) -> f32 {
        self.units[EMPTY]
    }

    /// Of letters, signs or a longer number.
    pub(super) fn other(&self) -> f32 {
        self.units[OTHER]
    }

    /// The likeliest number, if it is likely enough.
    pub(super) fn number(&self) -> Option<usize> {
        least(0..100, |&number| -self.chance(number)).filter(|&number| self.chance(number) > 0.35)
    }

    pub(super) fn clear_number(&self) -> Option<usize> {
        self.number().filter(|&number| self.chance(number) > 0.75)
    }

    /// The chance of whatever is likeliest.
    pub(super) fn certainty(&self) -> f32 {
        (0..100).map(|number| self.chance(number)).fold(self.empty().max(self.other()), f32::max)
    }

    /// Pools several looks at one label.
    pub(super) fn pooled(looks: &[Self]) -> Self {
        Self {
            tens: std::array::from_fn(|at| mean(looks.iter().map(|look| look.tens[at]))),
            units: std::array::from_fn(|at| mean(looks.iter().map(|look| look.units[at]))),
        }
    }
}

/// Reads the label at `centre` whose digits are `height` pixels high, in a cell with these sides.
pub(super) fn read(image: &Image, centre: Point, [across, down]: [Point; 2], height: f32) -> Guess {
    let pixel = height / DIGIT;
    let sides = [across.with_length(pixel * WIDTH as f32), down.with_length(pixel * HEIGHT as f32)];
    let window = normalised(&image.patch(centre, sides, WIDTH, HEIGHT));
    let scores = network::scores(window);
    Guess { tens: chances(&scores[..10]), units: chances(&scores[10..]) }
}

fn chances<const N: usize>(scores: &[f32]) -> [f32; N] {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let weights: [f32; N] = std::array::from_fn(|at| (scores[at] - top).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// Greys along the line on which the middle's colours differ most, with the ink positive.
fn normalised(window: &[Colour]) -> Vec<f32> {
    let middle = || window.chunks(WIDTH).skip(5).take(14).flat_map(|row| &row[7..25]);
    let usual = mean_colour(middle().copied());
    let along = |axis: Colour, colour: &Colour| dot(difference(*colour, usual), axis);
    let mut axis = [0.5, 0.8, 0.3];
    for _ in 0..4 {
        let pulls = middle().map(|c| difference(*c, usual).map(|part| part * along(axis, c)));
        let pull = mean_colour(pulls);
        // Scaled so that a grey keeps its levels.
        let length = (3.0 * dot(pull, pull)).sqrt();
        axis = pull.map(|part| part / length.max(1e-6));
    }
    let moment = |power| mean(middle().map(|colour| along(axis, colour).powi(power)));
    let gain = (moment(2).sqrt() + 4.0).recip().copysign(moment(3));
    window.iter().map(|colour| (along(axis, colour) * gain).clamp(-4.0, 4.0)).collect()
}
