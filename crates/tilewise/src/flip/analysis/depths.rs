//! How many boards lie at each distance from the goal.
//!
//! A solvable board is its presses, up to quiet patterns, and the echelon form names one of each
//! such class: the one with the least at every pivot. Its own presses are a first distance. Only
//! pressing a pivot can do better, so a few passes for each pivot finish the table.

use crate::flip::fewest::{Row, quiet_rows};
use crate::flip::linear::{self, Factors};
use crate::flip::ring::Ring;
use crate::flip::wiring::{Links, Wiring};
use crate::run::budget::Budget;
use crate::run::{Stage, Unknown};

const MOST_BUTTONS: usize = 128;

/// Two-state boards are far cheaper to step between.
const MOST_BINARY_BOARDS: f64 = (1 << 28) as f64;
const MOST_BOARDS: f64 = (1 << 22) as f64;

/// A pass looks at the clock after this many boards.
const SLICE: usize = 1 << 16;

/// For patterns that are few and small enough to list. They may still cross a huge board.
pub(super) fn all_quiet_rows(
    wiring: &Wiring,
    factors: &dyn Factors,
    budget: &Budget,
) -> Result<Vec<Row>, Unknown> {
    let all = factors.generators();
    let is_quick = wiring.size.cells().saturating_mul(all) <= 1 << 20;
    let wanted = (0..all).take_while(|_| is_quick || !budget.expired());
    let rows = quiet_rows(factors, wiring.ring, wanted, &budget.untimed());
    Ok(rows.filter(|&(_, made)| made == all).ok_or_else(|| budget.why_expired())?.0)
}

/// `None` if the puzzle is too large.
pub(super) fn count(
    wiring: &Wiring,
    uniform: bool,
    budget: &Budget,
) -> Result<Option<Vec<u64>>, Unknown> {
    if wiring.press_size().cells() > MOST_BUTTONS {
        return Ok(None);
    }
    let (wiring, ring) = (listed(wiring, uniform), wiring.ring);
    let buttons = wiring.press_size().cells();
    let free = uniform.then(|| buttons - 1);
    let rows = all_quiet_rows(&wiring, &*linear::factor(&wiring, budget)?.0, budget)?;
    let digit = |button| {
        let pivot = rows.iter().find(|row| row.pivot == button);
        let values = pivot.map_or(ring.states, |row| row.step.into()).into();
        Digit { button, values, cost: u8::from(free != Some(button)) }
    };
    let digits: Vec<Digit> = (0..buttons).map(digit).filter(|digit| digit.values > 1).collect();
    let Some(first_counts) = first_counts(&digits) else { return Ok(None) };
    if rows.is_empty() {
        return Ok(Some(first_counts));
    }
    let boards: f64 = digits.iter().map(|digit| digit.values as f64).product();
    let most = if ring.is_binary() { MOST_BINARY_BOARDS } else { MOST_BOARDS };
    if boards > most || first_counts.len() > usize::from(u8::MAX) {
        return Ok(None);
    }
    let _table = budget.require(boards as u64, "counting the boards")?;
    if boards > SLICE as f64 {
        budget.check()?;
    }

    let boards = Boards { ring, rows: &rows, digits, buttons };
    let mut distances = boards.first_distances();
    for (done, row) in rows.iter().enumerate() {
        budget.report(Stage::Counting, Some(done as f32 / rows.len() as f32));
        boards.relax(&mut distances, row.pivot, u8::from(free != Some(row.pivot)), budget)?;
    }
    let mut counts = [0; 256];
    distances.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
    Ok(Some(counts.into_iter().take_while(|&count| count > 0).collect()))
}

/// The wiring as free buttons. A uniform goal adds a last one that changes every cell, at no cost.
fn listed(wiring: &Wiring, uniform: bool) -> Wiring {
    let mut buttons: Vec<_> =
        wiring.button_numbers().map(|button| wiring.cells_of(button)).collect();
    if uniform || buttons.is_empty() {
        buttons.push(wiring.lights().map(|cell| cell as u32).collect());
    }
    Wiring { links: Links::Buttons(buttons.into()), ..wiring.clone() }
}

/// A button's part in the number of a board, least significant first.
struct Digit {
    button: usize,
    values: usize,
    cost: u8,
}

/// The number of boards by the cost of their digits, if it fits.
fn first_counts(digits: &[Digit]) -> Option<Vec<u64>> {
    digits.iter().try_fold(vec![1_u64], |counts, digit| {
        let cost = usize::from(digit.cost);
        let mut more = vec![0_u64; counts.len() + (digit.values - 1) * cost];
        for value in 0..digit.values {
            for (more, &count) in more[value * cost..].iter_mut().zip(&counts) {
                *more = more.checked_add(count)?;
            }
        }
        Some(more)
    })
}

struct Boards<'a> {
    ring: Ring,
    rows: &'a [Row],
    digits: Vec<Digit>,
    buttons: usize,
}

impl Boards<'_> {
    fn first_distances(&self) -> Vec<u8> {
        let mut distances =
            Vec::with_capacity(self.digits.iter().map(|digit| digit.values).product());
        distances.push(0);
        for digit in &self.digits {
            let len = distances.len();
            for start in (1..digit.values).map(|value| value * len) {
                distances.extend_from_within(start - len..start);
                distances[start..].iter_mut().for_each(|distance| *distance += digit.cost);
            }
        }
        distances
    }

    /// The number of the board that one more press makes.
    fn after(&self, mut board: usize, button: usize, presses: &mut [u64]) -> usize {
        presses.fill(0);
        for digit in &self.digits {
            self.ring.add_at(presses, digit.button, (board % digit.values) as u8);
            board /= digit.values;
        }
        self.ring.add_at(presses, button, 1);
        self.rows.iter().for_each(|row| row.reduce(presses, self.ring));
        let value = |digit: &Digit| usize::from(self.ring.get(presses, digit.button));
        self.digits.iter().rev().fold(0, |board, digit| board * digit.values + value(digit))
    }

    /// Lets every board use one more button, as often as helps.
    fn relax(
        &self,
        distances: &mut [u8],
        button: usize,
        cost: u8,
        budget: &Budget,
    ) -> Result<(), Unknown> {
        let (mut presses, len) = (self.ring.zeros(self.buttons), distances.len());
        let toggled = self.after(0, button, &mut presses);
        for start in (0..len).step_by(SLICE) {
            if len > SLICE {
                budget.check()?;
            }
            for board in start..len.min(start + SLICE) {
                if self.ring.is_binary() {
                    distances[board] = distances[board].min(distances[board ^ toggled] + cost);
                    continue;
                }
                let (mut next, mut distance) = (board, distances[board]);
                loop {
                    (next, distance) = (self.after(next, button, &mut presses), distance + cost);
                    if distances[next] <= distance {
                        break;
                    }
                    distances[next] = distance;
                }
            }
        }
        Ok(())
    }
}
