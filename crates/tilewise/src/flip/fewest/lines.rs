//! The fewest presses under the row-column rule, with two states and no holes.
//!
//! Solutions differ by flipping an even number of whole lines of odd length. If only the rows are
//! odd, each is lightened by itself, and the one that minds least repairs the parity. If both sides
//! are odd this is Gale and Berlekamp's switching game: the same is done for every choice of
//! columns along the short side. Where that is out of reach, strips of columns solved apart give
//! the bound, and lightening rows and columns in turn gives the solution.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::search::{PATIENCE, Record, Search, threads_for};
use crate::base::Size;
use crate::base::vector::vectorised;
use crate::flip::{Grid, bits};
use crate::run::budget::Budget;
use crate::run::{Stage, Unknown, parallel};

/// Choices of the first few columns are scored side by side.
const LANE_BITS: usize = 7;
const LANES: usize = 1 << LANE_BITS;

const WIDEST: usize = 63;

/// The number of bits in which two choices differ.
static DISTANCES: [[u8; LANES]; LANES] = {
    let (mut table, mut index) = ([[0; LANES]; LANES], 0);
    while index < LANES * LANES {
        let (a, b) = (index / LANES, index % LANES);
        table[a][b] = (a ^ b).count_ones() as u8;
        index += 1;
    }
    table
};

pub(super) struct LineSearch {
    /// Turned so that the rows are odd, and no longer than the columns if those are odd too.
    best: Grid,
    transposed: bool,
    weight: u64,
    lower_bound: u64,
    strip_width: usize,
    random: ChaCha8Rng,
}

impl LineSearch {
    /// One side must be odd.
    pub(super) fn new(presses: &Grid) -> Self {
        let Size { rows, columns } = presses.size();
        let transposed = columns % 2 == 0 || rows % 2 == 1 && rows < columns;
        let mut best = if transposed { presses.transposed() } else { presses.clone() };
        lighten_rows(&mut best, Some(false));
        let weight = best.total();
        let lower_bound = if best.size().rows.is_multiple_of(2) { weight } else { 0 };
        let random = ChaCha8Rng::seed_from_u64(0);
        Self { best, transposed, weight, lower_bound, strip_width: 0, random }
    }

    pub(super) fn presses(&self) -> Grid {
        if self.transposed { self.best.transposed() } else { self.best.clone() }
    }

    fn offer(&mut self, presses: Grid) {
        let weight = presses.total();
        if weight <= self.weight {
            (self.best, self.weight) = (presses, weight);
        }
    }

    /// The work of trying every choice of `width` columns.
    fn cost(&self, width: usize) -> f64 {
        self.best.size().rows as f64 * (width.max(LANE_BITS + 1) as f64).exp2() / 32.0
    }

    fn search_in_full(&mut self, budget: &Budget) {
        let (width, mut presses) = (self.best.size().columns, self.best.clone());
        let threads = threads_for(self.cost(width), budget);
        let game = SwitchingGame::new(presses.words(), width, true, self.weight);
        let finished = game.play(threads, budget);
        let columns = game.record.choice();
        presses.words_mut().iter_mut().for_each(|row| *row ^= columns);
        lighten_rows(&mut presses, Some(bits::parity(columns)));
        self.offer(presses);
        if finished {
            self.lower_bound = self.weight;
        }
    }

    /// The work of [`ties`](Self::ties), which is infinite beyond its reach.
    pub(super) fn cost_of_ties(&self) -> f64 {
        match self.best.size() {
            Size { rows, .. } if rows % 2 == 0 => 0.0,
            Size { columns, .. } if columns <= WIDEST => self.cost(columns),
            _ => f64::INFINITY,
        }
    }

    /// Calls `visit` with every solution as light as the best, which must be a lightest one.
    pub(super) fn ties(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(&Grid),
    ) -> Result<(), Unknown> {
        let Size { rows, columns: width } = self.best.size();
        let mut gathered = None;
        if rows % 2 == 1 {
            let record = Record::of_ties(-(self.weight as i64), budget);
            let game = SwitchingGame { rows: self.best.words(), width, even: true, record };
            if width > WIDEST || !game.play(threads_for(self.cost(width), budget), budget) {
                return Err(budget.why_short());
            }
            gathered = Some(game.record.into_ties()?);
        }
        for &columns in gathered.as_ref().map_or(&[0][..], |ties| &ties.choices) {
            let mut presses = self.best.clone();
            presses.words_mut().iter_mut().for_each(|row| *row ^= columns);
            let is_whole = lighten_rows(&mut presses, None) == bits::parity(columns);
            let missing = self.weight - presses.total();
            // Where the parity is wrong, any of the rows that mind least may repair it.
            let repairs =
                |&row: &usize| width as u64 - 2 * bits::count(presses.bit_row(row)) == missing;
            for row in
                is_whole.then_some(None).into_iter().chain((0..rows).filter(repairs).map(Some))
            {
                budget.check()?;
                let mut tie = presses.clone();
                row.inspect(|&row| bits::invert(tie.bit_row_mut(row), width));
                visit(&if self.transposed { tie.transposed() } else { tie });
            }
        }
        Ok(())
    }

    pub(super) fn bound_by_strips(&mut self, width: usize, budget: &Budget) {
        let (Size { rows, columns }, mut bound) = (self.best.size(), 0);
        for start in (0..columns).step_by(width) {
            let width = width.min(columns - start);
            let strip =
                |row| bits::window(self.best.bit_row(row), start) & bits::last_word_mask(width);
            let strip: Vec<u64> = (0..rows).map(strip).collect();
            let game = SwitchingGame::new(&strip, width, false, bits::count(&strip));
            if !game.play(threads_for(self.cost(width), budget), budget) {
                break;
            }
            bound += game.record.score().unsigned_abs();
        }
        // Two odd lines have an even number of cells, so all solutions have one parity.
        self.lower_bound = self.lower_bound.max(bound + (self.weight - bound) % 2);
    }

    /// Flips a few random rows, and lightens columns and rows in turn until that stalls.
    pub(super) fn kick(&mut self, budget: &Budget) -> u32 {
        let (mut presses, mut odd, mut weight) = (self.best.clone(), false, u64::MAX);
        let Size { rows, columns } = presses.size();
        for _ in 0..self.random.next_u32() as usize % (rows / 2 + 1) {
            bits::invert(presses.bit_row_mut(self.random.next_u32() as usize % rows), columns);
            odd = !odd;
        }
        let mut turns = 0;
        while presses.total() < weight && !budget.expired() {
            (weight, turns) = (presses.total(), turns + 1);
            for _ in 0..2 {
                presses = presses.transposed();
                odd ^= lighten_rows(&mut presses, None);
            }
        }
        lighten_rows(&mut presses, Some(odd));
        self.offer(presses);
        turns
    }
}

impl Search for LineSearch {
    fn weight(&self) -> u64 {
        self.weight
    }

    fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    fn advance(&mut self, work: f64, _enough: u64, budget: &Budget) {
        let columns = self.best.size().columns;
        if columns <= WIDEST && self.cost(columns) <= PATIENCE * work {
            return self.search_in_full(budget);
        }
        let (turn, mut left) = (40.0 * self.best.words().len() as f64 + 2000.0, work / 2.0);
        while left >= turn && !budget.expired() {
            left -= turn * f64::from(self.kick(budget));
            budget.report(Stage::Improving, None);
        }
        let affordable =
            |&width: &usize| self.cost(width) * columns.div_ceil(width) as f64 <= work / 2.0;
        let widths = self.strip_width.max(LANE_BITS) + 1..=WIDEST.min(columns);
        if let Some(width) = widths.take_while(affordable).last() {
            self.strip_width = width;
            self.bound_by_strips(width, budget);
        }
    }
}

/// Flips each row that gets lighter, and then, if the number flipped must be `odd` or even and is
/// not, the row that minds least. Returns whether the number is odd.
fn lighten_rows(presses: &mut Grid, odd: Option<bool>) -> bool {
    let Size { rows, columns } = presses.size();
    let (mut flipped_odd, mut cheapest) = (false, (u64::MAX, 0));
    for row in 0..rows {
        let twice = 2 * bits::count(presses.bit_row(row));
        if twice > columns as u64 {
            bits::invert(presses.bit_row_mut(row), columns);
            flipped_odd = !flipped_odd;
        }
        cheapest = cheapest.min((twice.abs_diff(columns as u64), row));
    }
    if odd == Some(!flipped_odd) {
        bits::invert(presses.bit_row_mut(cheapest.1), columns);
    }
    odd.unwrap_or(flipped_odd)
}

/// The search through every choice of columns. The last column stays, as flipping all lines
/// changes nothing.
struct SwitchingGame<'a> {
    rows: &'a [u64],
    width: usize,
    /// Whether the number of lines flipped must be even.
    even: bool,
    /// Its score is minus the weight.
    record: Record,
}

impl<'a> SwitchingGame<'a> {
    fn new(rows: &'a [u64], width: usize, even: bool, weight: u64) -> Self {
        Self { rows, width, even, record: Record::new(-(weight as i64)) }
    }

    /// Returns whether there was time for every choice.
    fn play(&self, threads: usize, budget: &Budget) -> bool {
        let groups = 1_u64 << (self.width - 1).saturating_sub(LANE_BITS);
        let batch = ((1 << 16) / self.rows.len()).max(1);
        let starts = (0..groups).step_by(batch).take_while(|_| !budget.expired());
        let done = parallel::fold(
            threads,
            starts,
            || 0,
            |done, start| {
                let end = groups.min(start + batch as u64);
                (start..end).for_each(|group| play_group(self, group));
                *done += end - start;
                budget.count_nodes((end - start) << LANE_BITS.min(self.width - 1));
                budget.report(Stage::Searching, Some(end as f32 / groups as f32));
            },
        );
        done.iter().sum::<u64>() == groups
    }

    /// Records a choice whose rows, each at its lightest, weigh this much.
    fn offer(&self, columns: u64, mut weight: u64) {
        let twice = self.rows.iter().map(|row| 2 * (row ^ columns).count_ones() as usize);
        let flipped = twice.clone().filter(|&twice| twice > self.width).count();
        if self.even && (flipped % 2 == 1) != bits::parity(columns) {
            weight += twice.map(|twice| twice.abs_diff(self.width)).min().unwrap_or(0) as u64;
        }
        self.record.offer(columns, -(weight as i64));
    }
}

vectorised! {
    fn play_group(game: &SwitchingGame, group: u64) {
        let (width, mut weights) = (game.width as u8, [0_u32; LANES]);
        // A row adds half the width at most, so this many rows fit a byte.
        for rows in game.rows.chunks(255 / (game.width / 2).max(1)) {
            let mut sums = [0_u8; LANES];
            for &row in rows {
                let beyond = (row >> LANE_BITS ^ group).count_ones() as u8;
                for (sum, within) in sums.iter_mut().zip(&DISTANCES[row as usize % LANES]) {
                    // Lanes past a narrow board's choices hold rubbish, and are not read.
                    let pressed = beyond + within;
                    *sum = sum.wrapping_add(pressed.min(width.wrapping_sub(pressed)));
                }
            }
            weights.iter_mut().zip(sums).for_each(|(weight, sum)| *weight += u32::from(sum));
        }
        let weights = &weights[..1 << LANE_BITS.min(game.width - 1)];
        let lighter = |weight: u32| -i64::from(weight) > game.record.score();
        if lighter(weights.iter().fold(u32::MAX, |least, &weight| least.min(weight))) {
            for (lane, &weight) in (0..).zip(weights).filter(|&(_, &weight)| lighter(weight)) {
                game.offer(group << LANE_BITS | lane, weight.into());
            }
        }
    }
}
