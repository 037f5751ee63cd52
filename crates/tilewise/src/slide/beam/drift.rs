//! The first stage on a large board: every tile travels most of its way, in no particular order.
//!
//! Far from the goal, a beam can find long walks for the blank on which most tiles move nearer
//! home. But tiles near an edge mostly want to go inwards, so a blank that follows the score
//! sinks into a corner and stays there, though it must give back all that it gained on its way
//! out. So the blank is charged for where it stands. The tiles' pulls are a vector field, which is
//! a gradient plus a circulation (Helmholtz), and a walk that comes back gains only from the
//! circulation. The charge cancels the gradient. A little more is added wherever the blank has
//! been lately, which fills any hollow that is left.

use super::field::Field;
use super::model::Model;
use super::pace::Pace;
use super::path::Path;
use super::search::{Aim, Beam};
use crate::base::Size;
use crate::slide::Metric;

/// Rounds of over-relaxation in each survey, which starts from the last one's result.
const RELAXATIONS: usize = 4;
const OVER_RELAXATION: f32 = 1.8;
/// Levels between surveys, for each cell.
const STRETCH: f64 = 0.15;
/// The stage ends when a level gains less distance than this.
const LEAST_GAIN: f32 = 0.1;
/// The weight of the last stretch in the running mean of the gain.
const SMOOTHING: f32 = 0.1;
/// The charge for a visit, in typical pulls, and the part of it that outlasts a survey.
const WEAR: f32 = 0.7;
const WEAR_KEPT: f32 = 0.95;

/// Goes on until the Manhattan distance falls too slowly.
pub(super) fn run(model: &Model, path: &mut Path, pace: &mut Pace) {
    // What the square of a way's length weighs, and the mean distance that ends the stage.
    let (steepness, near) = match model.metric {
        Metric::Single => (22.0, 0.7),
        Metric::Multi => (25.0, 2.0),
    };
    let position = &path.position;
    let (size, field) = (position.size, Field::new(model, position).for_large_board(steepness));
    let mut potential = Potential::new(size, field.room());
    let mut beam = Beam::new(field, position.manhattan() as i32, pace.width(), pace.salt);
    let stretch = (size.cells() as f64 * STRETCH) as usize + 1;
    let mut gain = 1.0;
    let near = (size.cells() as f64 * near) as i32;
    'drift: while gain > LEAST_GAIN && beam.best().owed > near {
        let owed = beam.best().owed;
        let wear = (WEAR * beam.visit(beam.best(), |field| potential.survey(field))) as i32;
        for _ in 0..stretch {
            if beam.best().owed == 0 || !pace.advance(&mut beam, &potential) {
                break 'drift;
            }
            potential.wear[beam.lead()] += wear;
        }
        gain += ((owed - beam.best().owed) as f32 / stretch as f32 - gain) * SMOOTHING;
    }
    path.follow(&beam.settle(beam.best()));
}

/// The charges for the blank's cell.
struct Potential {
    size: Size,
    /// By the field's cells: the charge that cancels the gradient, and the one for past visits.
    levelling: Vec<i32>,
    wear: Vec<i32>,
    /// By the board's cells: each tile's pull down and to the right, less the mean of its line.
    pulls: Vec<(f32, f32)>,
    /// By the board's cells: the part of the levelling that whole lines do not explain.
    relief: Vec<f32>,
}

impl Potential {
    fn new(size: Size, room: usize) -> Self {
        let (pulls, relief) = (Vec::new(), vec![0.0; size.cells()]);
        Self { size, levelling: vec![0; room], wear: vec![0; room], pulls, relief }
    }

    /// Levels the potential for the tiles as they are now, and returns the size of a typical pull.
    fn survey(&mut self, field: &Field) -> f32 {
        let Size { rows, columns } = self.size;
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        self.pulls.clear();
        self.pulls.extend(cells().map(|(row, column)| field.pull(field.cell_at(row, column))));

        // Relaxation is slow to settle over long distances, and the means of lines need none.
        let (mut by_row, mut by_column) = (vec![0.0; rows], vec![0.0; columns]);
        let mut total = 0.0;
        for ((row, column), &(down, across)) in cells().zip(&self.pulls) {
            by_row[row] += down / columns as f32;
            by_column[column] += across / rows as f32;
            total += down.abs() + across.abs();
        }
        for ((row, column), pull) in cells().zip(&mut self.pulls) {
            *pull = (pull.0 - by_row[row], pull.1 - by_column[column]);
        }
        integrate(&mut by_row);
        integrate(&mut by_column);
        (0..RELAXATIONS).for_each(|_| self.relax());

        for ((row, column), relief) in cells().zip(&self.relief) {
            let cell = field.cell_at(row, column);
            self.levelling[cell] = (by_row[row] + by_column[column] + relief) as i32;
            self.wear[cell] = (self.wear[cell] as f32 * WEAR_KEPT) as i32;
        }
        total / (2 * rows * columns) as f32
    }

    /// Brings the differences of the relief nearer to minus the pulls, by least squares.
    fn relax(&mut self) {
        let Self { size: Size { rows, columns }, pulls, relief, .. } = self;
        let (rows, columns) = (*rows, *columns);
        for row in 0..rows {
            for column in 0..columns {
                let cell = row * columns + column;
                let (mut sum, mut count) = (0.0, 0.0);
                let mut hear = |other: usize, sign: f32, axis: fn((f32, f32)) -> f32| {
                    sum += relief[other] + sign * (axis(pulls[cell]) + axis(pulls[other])) / 2.0;
                    count += 1.0;
                };
                if row > 0 {
                    hear(cell - columns, -1.0, |pull| pull.0);
                }
                if row + 1 < rows {
                    hear(cell + columns, 1.0, |pull| pull.0);
                }
                if column + 1 < columns {
                    hear(cell + 1, 1.0, |pull| pull.1);
                }
                if column > 0 {
                    hear(cell - 1, -1.0, |pull| pull.1);
                }
                relief[cell] += OVER_RELAXATION * (sum / count - relief[cell]);
            }
        }
    }
}

/// Turns the pulls along a line into heights that fall by as much.
fn integrate(pulls: &mut [f32]) {
    let mut height = 0.0;
    for pull in pulls {
        (*pull, height) = (height - *pull / 2.0, height - *pull);
    }
}

impl Aim for Potential {
    fn counts(&self, _home: usize) -> bool {
        true
    }

    #[inline(always)]
    fn penalty(&self, _field: &Field, from: usize, _owed: i32) -> Option<i32> {
        Some(self.levelling[from] + self.wear[from])
    }
}
