//! The plain cross by polynomials: two passes over the board, and next to nothing between them.
//!
//! Let T add a row's two shifts. Each row of presses is forced by the two above it, so a first row
//! u adds f(rows)(T + 1) u to the row that falls off the bottom, where f are the Fibonacci
//! polynomials. As f(j)(T) moves a press from column 0 to column j, a row *is* a polynomial modulo
//! f(columns), on which T is multiplication by t. So finding u is one modular division, and the
//! nullity is the degree of the greatest common divisor of f(rows)(t + 1) and f(columns).

use std::ops::Range;
use std::sync::Arc;

use super::factors::{Factored, Factors, Watch};
use super::polynomial::Polynomial;
use crate::base::Size;
use crate::base::vector::vectorised;
use crate::flip::ring::Ring;
use crate::flip::{Grid, bits};
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::tables::prefetch;

/// Presses are shown in bands of about this many words, which with their board fit the cache.
const BAND: usize = 1 << 11;

/// The board is fetched this many words before it is needed.
const AHEAD: usize = 1 << 10;

const WHAT: &str = "the polynomials of this board";

struct Cross {
    /// The size as it is chased.
    size: Size,
    transposed: bool,
    /// The common divisor, which divides what falls off every solvable board.
    divisor: Polynomial,
    /// f(columns) / divisor. Its multiples are the first rows of the quiet patterns.
    modulus: Polynomial,
    inverse: Polynomial,
}

/// The division grows with the square of the width, and a transpose only with the area.
pub(super) fn transposes(size: Size) -> bool {
    size.columns / 512 > size.rows
}

pub(super) fn factor(size: Size, budget: &Budget) -> Result<Factored, Unknown> {
    let transposed = transposes(size);
    let size = if transposed { size.transposed() } else { size };
    let memory = budget.require(size.columns as u64 + size.rows as u64 / 2, WHAT)?;
    let cross = || {
        let width = Polynomial::fibonacci(size.columns, budget)?;
        let height = Polynomial::fibonacci(size.rows, budget)?.shifted(budget)?;
        let (_, height) = height.divide_within(&width, Some(budget))?;
        let (divisor, inverse) = width.euclid(&height, budget)?;
        let (modulus, _) = width.divide_within(&divisor, Some(budget))?;
        Some(Cross { size, transposed, divisor, modulus, inverse })
    };
    Ok((Arc::new(cross().ok_or_else(|| budget.why_expired())?), memory))
}

/// The nullity of the cross on a torus whose sides are at least 3.
///
/// On a ring of n cells T has two invariant factors: their product is t f(n-1), and the first is
/// the common divisor of f(n-1) and f(n) + 1. Each pair of factors, one from each side, counts as
/// the one pair does on a plane.
pub(super) fn torus_nullity(size: Size, budget: &Budget) -> Result<u64, Unknown> {
    let _memory = budget.require(2 * size.rows.max(size.columns) as u64, WHAT)?;
    let factors = |side: usize| {
        let (before, one) = (Polynomial::fibonacci(side - 1, budget)?, Polynomial::power(0));
        let (first, _) = before.euclid(&Polynomial::fibonacci(side, budget)?.plus(&one), budget)?;
        let (second, _) =
            before.times(&Polynomial::power(1)).divide_within(&first, Some(budget))?;
        Some([first, second])
    };
    let nullity = || {
        let (across, mut nullity) = (factors(size.columns)?, 0);
        for down in factors(size.rows)? {
            let down = down.shifted(budget)?;
            for across in &across {
                nullity += across.euclid(&down, budget)?.0.len() as u64 - 1;
            }
        }
        Some(nullity)
    };
    nullity().ok_or_else(|| budget.why_expired())
}

impl Cross {
    fn presses(&self, first_row: Polynomial, change: Option<&Grid>, watch: &mut Watch) -> Grid {
        let mut presses = Grid::blank(self.size);
        let first_row = first_row.into_fibonacci(presses.stride());
        presses.bit_row_mut(0).copy_from_slice(&first_row);
        let band = BAND.div_ceil(presses.stride());
        for start in (1..self.size.rows).step_by(band) {
            let end = self.size.rows.min(start + band);
            chase(&mut presses, change, start..end);
            if !self.transposed {
                watch(&presses, end);
            }
        }
        if self.transposed { presses.transposed() } else { presses }
    }
}

impl Factors for Cross {
    fn solve(&self, change: &Grid) -> Option<Grid> {
        self.solve_watched(change, &mut |_, _| {})
    }

    fn solve_watched(&self, change: &Grid, watch: &mut Watch) -> Option<Grid> {
        let mirror = self.transposed.then(|| change.transposed());
        let change = mirror.as_ref().unwrap_or(change);
        let (quotient, rest) = Polynomial::from_fibonacci(fall(change)).divide(&self.divisor);
        rest.is_zero().then(|| {
            let (_, first_row) = quotient.times(&self.inverse).divide(&self.modulus);
            self.presses(first_row, Some(change), watch)
        })
    }

    fn generators(&self) -> usize {
        self.divisor.len() - 1
    }

    fn quiet(&self, coefficients: &[u8]) -> Grid {
        let mut multiplier = Ring::BITS.zeros(coefficients.len());
        bits::pack(coefficients, &mut multiplier);
        self.presses(Polynomial::new(multiplier).times(&self.modulus), None, &mut |_, _| {})
    }

    fn odds(&self) -> Vec<(u16, u64)> {
        vec![(2, self.generators() as u64)]
    }
}

vectorised! {
    /// The row that falls off the bottom when the first has no presses.
    fn fall(change: &Grid) -> Vec<u64> {
        let (stride, mask) = (change.stride(), bits::last_word_mask(change.size().columns));
        if stride == 1 {
            let step =
                |(above, row), change: &u64| (row, (change ^ above ^ spread(0, row, 0)) & mask);
            return vec![change.words().iter().fold((0, 0), step).1];
        }
        let [mut above, mut row, mut below] = [(); 3].map(|()| vec![0; stride]);
        for change in change.words().chunks_exact(stride) {
            force(&mut below, &row, &above, change, mask);
            (above, row, below) = (row, below, above);
        }
        row
    }
}

vectorised! {
    /// Fills in these rows of presses from those above them.
    fn chase(presses: &mut Grid, change: Option<&Grid>, rows: Range<usize>) {
        let (stride, mask) = (presses.stride(), bits::last_word_mask(presses.size().columns));
        let (presses, change) = (presses.words_mut(), change.map(Grid::words));
        if stride == 1 {
            let mut above = rows.start.checked_sub(2).map_or(0, |above| presses[above]);
            let mut row = presses[rows.start - 1];
            for (index, below) in (rows.start - 1..).zip(&mut presses[rows]) {
                let change = change.map_or(0, |change| change[index]);
                *below = (change ^ above ^ spread(0, row, 0)) & mask;
                (above, row) = (row, *below);
            }
            return;
        }
        let zeros = vec![0; if rows.start == 1 || change.is_none() { stride } else { 0 }];
        for start in rows.map(|row| (row - 1) * stride) {
            let (done, below) = presses.split_at_mut(start + stride);
            let above = start.checked_sub(stride).map_or(&zeros[..], |above| &done[above..]);
            let change = change.map_or(&zeros[..], |change| &change[start..]);
            force(&mut below[..stride], &done[start..], above, change, mask);
        }
    }
}

/// The presses that finish a row of two words or more.
#[inline(always)]
fn force(below: &mut [u64], row: &[u64], above: &[u64], change: &[u64], mask: u64) {
    let (len, last) = (below.len(), below.len() - 1);
    (0..len).step_by(8).for_each(|at| prefetch(change, at + AHEAD));
    let (row, above, change) = (&row[..len], &above[..len], &change[..len]);
    below[0] = change[0] ^ above[0] ^ spread(0, row[0], row[1]);
    let around = row.iter().zip(&row[1..]).zip(&row[2..]);
    let inputs = around.zip(above[1..].iter().zip(&change[1..]));
    for (below, (((&low, &word), &high), (above, change))) in below[1..].iter_mut().zip(inputs) {
        *below = change ^ above ^ spread(low, word, high);
    }
    below[last] = (change[last] ^ above[last] ^ spread(row[last - 1], row[last], 0)) & mask;
}

/// What a word of presses, between two others, does to its own row.
#[inline(always)]
fn spread(low: u64, word: u64, high: u64) -> u64 {
    word ^ (word << 1 | low >> 63) ^ (word >> 1 | high << 63)
}
