//! Digits in fonts that the reader was not trained on: pen strokes, or pixels.

use super::dice::Dice;

/// Each stroke is a run of points on a grid that is 5 wide and 9 high.
const STROKES: [&str; 10] = [
    "10 30 42 46 38 18 06 02 10",
    "12 30 38",
    "02 10 30 41 43 08 48",
    "01 10 30 41 43 34 24,34 45 47 38 18 07",
    "38 30 06 46",
    "40 10 04 33 44 47 38 18 07",
    "41 30 10 02 07 18 38 47 44 33 13 04",
    "00 40 18",
    "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "07 18 38 46 41 30 10 01 04 15 35 44",
];

/// Five rows of three.
const PIXELS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

pub struct Font {
    /// For each digit, the ends of its lines. A font of pixels has none.
    lines: Vec<Vec<[[f32; 2]; 2]>>,
    /// These three are in heights of a digit.
    width: f32,
    weight: f32,
    slant: f32,
}

impl Font {
    pub fn new(dice: &mut Dice) -> Self {
        let (width, weight) = (dice.between(0.48, 0.62), dice.between(0.05, 0.09));
        let point = |pair: &str| {
            let at = |axis: usize| f32::from(pair.as_bytes()[axis] - b'0');
            [at(0) / 4.0 * width, at(1) / 8.0]
        };
        let lines = |strokes: &str| {
            let runs = strokes.split(',').map(|run| Vec::from_iter(run.split(' ').map(point)));
            runs.flat_map(|run| Vec::from_iter(run.windows(2).map(|ends| [ends[0], ends[1]])))
                .collect()
        };
        match dice.below(5) {
            0 => Self { lines: Vec::new(), width: 0.6, weight, slant: 0.0 },
            kind => {
                let slant = if kind == 1 { 0.12 } else { 0.0 };
                Self { lines: STROKES.map(lines).into(), width, weight, slant }
            }
        }
    }

    /// Whether a number has ink at a place, given from its centre in heights of a digit.
    pub fn has_ink(&self, number: u32, [x, y]: [f32; 2]) -> bool {
        let digits = if number < 10 { &[number][..] } else { &[number / 10, number % 10] };
        let advance = self.width + 0.12 + 2.0 * self.weight;
        let x = x + self.slant * y + advance * digits.len() as f32 / 2.0;
        let Some(&digit) = digits.get((x / advance) as usize).filter(|_| x > 0.0 && y.abs() < 0.7)
        else {
            return false;
        };
        let (x, y) = (x % advance - (advance - self.width) / 2.0, y + 0.5);
        let Some(lines) = self.lines.get(digit as usize) else {
            let is_inside = (0.0..self.width).contains(&x) && (0.0..1.0).contains(&y);
            let bit = || 14 - 3 * (5.0 * y) as u16 - (2.999 * x / self.width) as u16;
            return is_inside && PIXELS[digit as usize] >> bit() & 1 == 1;
        };
        lines.iter().any(|&[[left, top], [right, bottom]]| {
            let (x, y, dx, dy) = (x - left, y - top, right - left, bottom - top);
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            (x - along * dx).powi(2) + (y - along * dy).powi(2) < self.weight * self.weight
        })
    }
}
