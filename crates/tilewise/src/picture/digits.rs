//! Reads the number in a small window, with a convolutional network.
//!
//! `scripts/digits/train.py` makes the weights. The network sees both digits at once, so they need
//! not be cut apart, and may touch or have outlines and shadows.

use std::sync::LazyLock;

use super::geometry::{Point, least, mean};
use super::image::{Colour, Image, difference, dot, mean_colour};

const WIDTH: usize = 32;
const HEIGHT: usize = 24;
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
    let features = Features { rows: HEIGHT, columns: WIDTH, values: window };
    let scores = NETWORK.iter().fold(features, |features, layer| layer.apply(&features)).values;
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

/// By row, column and channel.
struct Features {
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

/// A convolution that passes over negative inputs, unless they are the window's.
struct Layer {
    kernel: [usize; 2],
    inputs: usize,
    /// A 3 by 3 kernel keeps the size, and others cover the whole input.
    padding: usize,
    is_pooled: bool,
    biases: Vec<f32>,
    /// By row, column, input and output.
    weights: Vec<f32>,
}

static NETWORK: LazyLock<[Layer; 6]> = LazyLock::new(|| {
    let (mut bytes, mut inputs) = (&include_bytes!("digits.weights")[..], 1);
    let shapes = [
        ([3, 3], 16, true),
        ([3, 3], 32, true),
        ([3, 3], 48, false),
        ([3, 3], 48, true),
        ([HEIGHT / 8, WIDTH / 8], 64, false),
        ([1, 1], 22, false),
    ];
    shapes.map(|(kernel, outputs, is_pooled)| {
        let (floats, weights);
        (floats, bytes) = bytes.split_at(8 * outputs);
        (weights, bytes) = bytes.split_at(kernel[0] * kernel[1] * inputs * outputs);
        let mut scales =
            Vec::from_iter(floats.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)));
        let biases = scales.split_off(outputs);
        let weights = weights.iter().zip(scales.iter().cycle());
        let weights = weights.map(|(&byte, scale)| f32::from(byte.cast_signed()) * scale).collect();
        let (inputs, padding) =
            (std::mem::replace(&mut inputs, outputs), usize::from(kernel == [3, 3]));
        Layer { kernel, inputs, padding, is_pooled, biases, weights }
    })
});

impl Layer {
    fn apply(&self, input: &Features) -> Features {
        // With the count known, the sums stay in vector registers.
        match self.biases.len() {
            16 => self.convolve::<16>(input),
            32 => self.convolve::<32>(input),
            48 => self.convolve::<48>(input),
            64 => self.convolve::<64>(input),
            _ => self.convolve::<22>(input),
        }
    }

    fn convolve<const N: usize>(&self, input: &Features) -> Features {
        // For each place, the channels that count and their values.
        let is_live = |&(_, value): &(usize, f32)| value > 0.0 || self.inputs == 1;
        let (mut live, mut starts) = (Vec::with_capacity(input.values.len()), vec![0]);
        for place in input.values.chunks(self.inputs) {
            live.extend(place.iter().copied().enumerate().filter(is_live));
            starts.push(live.len());
        }
        let [rows, columns] = [(input.rows, 0), (input.columns, 1)]
            .map(|(length, axis)| length + 2 * self.padding + 1 - self.kernel[axis]);
        let pool = 1 + usize::from(self.is_pooled);
        let mut values = vec![[f32::MIN; N]; rows * columns / (pool * pool)];
        let taps = self.weights.as_chunks::<N>().0;
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let mut sums: [f32; N] = std::array::from_fn(|at| self.biases[at]);
            for dy in 0..self.kernel[0] {
                for dx in 0..self.kernel[1] {
                    let [y, x] = [row + dy, column + dx].map(|at| at.wrapping_sub(self.padding));
                    if y >= input.rows || x >= input.columns {
                        continue;
                    }
                    let taps = &taps[(dy * self.kernel[1] + dx) * self.inputs..];
                    let place = y * input.columns + x;
                    for &(channel, value) in &live[starts[place]..starts[place + 1]] {
                        sums.iter_mut()
                            .zip(&taps[channel])
                            .for_each(|(sum, tap)| *sum += tap * value);
                    }
                }
            }
            let most = &mut values[row / pool * (columns / pool) + column / pool];
            most.iter_mut()
                .zip(sums)
                .for_each(|(most, sum)| *most = if sum > *most { sum } else { *most });
        }
        Features { rows: rows / pool, columns: columns / pool, values: values.into_flattened() }
    }
}
