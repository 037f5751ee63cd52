//! What a grid of presses does to a board. Shares nothing with the solving methods that it checks.

use std::ops::Range;

use super::Grid;
use super::bits;
use super::ring::Ring;
use super::wiring::{Stencil, Wiring};
use crate::base::Size;
use crate::base::vector::vectorised;

/// A check of presses that can follow their making, while their rows are still in the cache.
pub(super) struct Replay<'a> {
    wiring: &'a Wiring,
    change: &'a Grid,
    /// The rows checked so far, and their presses.
    rows: usize,
    length: u64,
    holds: bool,
}

impl<'a> Replay<'a> {
    pub(super) fn new(wiring: &'a Wiring, change: &'a Grid) -> Self {
        Self { wiring, change, rows: 0, length: 0, holds: true }
    }

    /// Checks what it can, given that the first `ready` rows of presses are final.
    pub(super) fn follow(&mut self, presses: &Grid, ready: usize) {
        if self.goes_by_rows(presses) {
            // The top row goes alone, as rows between two others have a faster check.
            let end = ready.saturating_sub(1);
            self.check_until(presses, end.min(1));
            self.check_until(presses, end);
        }
    }

    /// The number of presses, if they are legal and make exactly the change.
    pub(super) fn finish(mut self, presses: &Grid) -> Option<u64> {
        if !self.goes_by_rows(presses) {
            return self.wiring.makes(presses, self.change).then(|| presses.total());
        }
        self.follow(presses, presses.size().rows);
        self.check_until(presses, presses.size().rows);
        self.holds.then_some(self.length)
    }

    fn goes_by_rows(&self, presses: &Grid) -> bool {
        self.wiring.is_plain_cross() && presses.size() == self.wiring.size && presses.is_bits()
    }

    fn check_until(&mut self, presses: &Grid, end: usize) {
        if end > self.rows {
            let stride = presses.stride();
            self.holds &= cross_makes(presses, self.change, self.rows..end);
            self.length += bits::count(&presses.words()[self.rows * stride..end * stride]);
            self.rows = end;
        }
    }
}

impl Wiring {
    /// Whether `presses` are legal, and add exactly `change` to a board.
    pub(super) fn makes(&self, presses: &Grid, change: &Grid) -> bool {
        if presses.size() != self.press_size() || self.find_illegal(presses).is_some() {
            return false;
        }
        match self.stencil() {
            // Row by row, a huge board needs no third copy.
            Some(stencil) if self.ring.is_binary() => {
                stencil_makes(&stencil, presses, self.holes.as_deref(), change)
            }
            _ => self.effect(presses) == *change,
        }
    }

    /// The first place that is pressed too often, or has no button.
    pub(super) fn find_illegal(&self, presses: &Grid) -> Option<(usize, usize)> {
        presses.find_above(self.ring.states).or_else(|| {
            let holes = self.holes.as_ref().filter(|_| self.buttons().is_none())?;
            holes.ones().find(|&(row, column)| presses.get(row, column) != 0)
        })
    }

    /// What legal presses add to a board. With two states they must be stored as bits.
    pub(super) fn effect(&self, presses: &Grid) -> Grid {
        let mut effect = match (self.buttons(), self.stencil(), self.ring.is_binary()) {
            (Some(buttons), _, _) => self.button_effect(buttons, presses),
            _ if self.shape.is_some() => self.shape_effect(presses),
            (_, Some(stencil), true) => stencil_effect(&stencil, presses),
            (_, Some(stencil), false) => self.counted_stencil_effect(&stencil, presses),
            (_, None, true) => line_effect(presses),
            (_, None, false) => self.counted_line_effect(presses),
        };
        self.clear_holes(&mut effect);
        effect
    }

    /// Whether no press changes the sum of the cells times `weights`.
    pub(super) fn conserves(&self, weights: &Grid) -> bool {
        let Some(buttons) = self.buttons() else {
            // Under every rule, a changes b just when b changes a.
            return self.makes(weights, &Grid::blank(self.size));
        };
        let weights: Vec<u8> = weights.values().collect();
        let sum = |cells: &[u32]| -> u64 {
            cells.iter().map(|&cell| u64::from(weights[cell as usize])).sum()
        };
        buttons.iter().all(|cells| sum(cells).is_multiple_of(self.ring.states.into()))
    }

    fn button_effect(&self, buttons: &[Vec<u32>], presses: &Grid) -> Grid {
        let mut cells = vec![0; self.size.cells()];
        for (button, count) in buttons.iter().zip(presses.values()).filter(|&(_, n)| n != 0) {
            for &cell in button {
                cells[cell as usize] = self.ring.add(cells[cell as usize], count);
            }
        }
        Grid::pack(self.size, cells)
    }

    fn shape_effect(&self, presses: &Grid) -> Grid {
        let mut cells = vec![0; self.size.cells()];
        for (button, count) in presses.values().enumerate().filter(|&(_, count)| count != 0) {
            let (row, column) = self.size.locate(button);
            self.reach(row, column, |(row, column)| {
                let cell = &mut cells[row * self.size.columns + column];
                *cell = self.ring.add(*cell, count);
            });
        }
        Grid::pack(self.size, cells)
    }

    fn counted_stencil_effect(&self, stencil: &Stencil, presses: &Grid) -> Grid {
        let (mut cells, mut counts) = (vec![0; self.size.cells()], Vec::new());
        let Size { rows, columns } = self.size;
        for row in 0..rows {
            counts.clear();
            counts.extend(presses.row(row));
            for &(down, right) in stencil.offsets() {
                let Some(to) = stencil.step(row, down, rows) else { continue };
                let cells = &mut cells[to * columns..][..columns];
                let mut add = |to: usize, from: usize| {
                    let pairs = cells.iter_mut().skip(to).zip(counts.iter().skip(from));
                    pairs.for_each(|(cell, &count)| *cell = self.ring.add(*cell, count));
                };
                if stencil.wrap {
                    let by = right.rem_euclid(columns as isize) as usize;
                    add(by, 0);
                    add(0, columns - by);
                } else {
                    add(right.max(0) as usize, (-right).max(0) as usize);
                }
            }
        }
        Grid::pack(self.size, cells)
    }

    fn counted_line_effect(&self, presses: &Grid) -> Grid {
        let (ring, Size { rows, columns }) = (self.ring, self.size);
        let (mut in_row, mut in_column) = (vec![0; rows], vec![0; columns]);
        for (row, in_row) in in_row.iter_mut().enumerate() {
            for (in_column, count) in in_column.iter_mut().zip(presses.row(row)) {
                (*in_row, *in_column) = (ring.add(*in_row, count), ring.add(*in_column, count));
            }
        }
        let lines = in_row.iter().flat_map(|&a| in_column.iter().map(move |&b| ring.add(a, b)));
        let cells = lines.zip(presses.values()).map(|(both, own)| ring.add(both, ring.negate(own)));
        Grid::pack(self.size, cells.collect())
    }
}

/// The row-column rule with two states.
fn line_effect(presses: &Grid) -> Grid {
    let (mut effect, stride) = (presses.clone(), presses.stride());
    let mut in_column = vec![0; stride];
    presses.words().chunks_exact(stride).for_each(|row| bits::xor(&mut in_column, row));
    for row in effect.words_mut().chunks_exact_mut(stride) {
        let in_row = (Ring::BITS.weight(row) % 2).wrapping_neg();
        row.iter_mut().zip(&in_column).for_each(|(word, in_column)| *word ^= in_row ^ in_column);
        row[stride - 1] &= bits::last_word_mask(presses.size().columns);
    }
    effect
}

vectorised! {
    fn stencil_effect(stencil: &Stencil, presses: &Grid) -> Grid {
        let mut effect = Grid::blank(presses.size());
        for row in 0..presses.size().rows {
            add_row_effect(stencil, presses, row, effect.bit_row_mut(row));
        }
        effect
    }
}

vectorised! {
    fn stencil_makes(
        stencil: &Stencil,
        presses: &Grid,
        holes: Option<&Grid>,
        change: &Grid,
    ) -> bool {
        let mut rest = vec![0; change.stride()];
        (0..change.size().rows).all(|row| {
            rest.copy_from_slice(change.bit_row(row));
            add_row_effect(stencil, presses, row, &mut rest);
            if let Some(holes) = holes {
                rest.iter_mut().zip(holes.bit_row(row)).for_each(|(word, holes)| *word &= !holes);
            }
            rest.iter().fold(0, |any, word| any | word) == 0
        })
    }
}

vectorised! {
    /// Whether the plain cross makes these rows of `change`.
    fn cross_makes(presses: &Grid, change: &Grid, rows: Range<usize>) -> bool {
        let (stride, mask) = (presses.stride(), bits::last_word_mask(presses.size().columns));
        let (presses, change, height) = (presses.words(), change.words(), presses.size().rows);
        if stride == 1 && 0 < rows.start && rows.end < height {
            // Rows of one word go side by side.
            let own = &presses[rows.start..];
            let around = presses[rows.start - 1..].iter().zip(own).zip(&own[1..]);
            let mut faults = 0;
            for (((above, &own), below), change) in around.zip(&change[rows]) {
                faults |= change ^ above ^ below ^ across(0, own, 0);
            }
            return faults & mask == 0;
        }
        let zeros = vec![0; if rows.start == 0 || rows.end == height { stride } else { 0 }];
        let row = |at: usize| if at < height { &presses[at * stride..][..stride] } else { &zeros };
        let (end, mut faults) = (stride - 1, 0);
        for index in rows {
            let (above, own, below) = (row(index.wrapping_sub(1)), row(index), row(index + 1));
            let change = &change[index * stride..][..stride];
            let rest = |at: usize| change[at] ^ above[at] ^ below[at];
            let before_end = if end > 0 { own[end - 1] } else { 0 };
            faults |= (rest(end) ^ across(before_end, own[end], 0)) & mask;
            if end > 0 {
                faults |= rest(0) ^ across(0, own[0], own[1]);
                let words = own.iter().zip(&own[1..]).zip(&own[2..]);
                let others = change[1..].iter().zip(&above[1..]).zip(&below[1..]);
                for (((&left, &word), &right), ((change, above), below)) in words.zip(others) {
                    faults |= change ^ above ^ below ^ across(left, word, right);
                }
            }
        }
        faults == 0
    }
}

#[inline(always)]
fn across(left: u64, word: u64, right: u64) -> u64 {
    word ^ word << 1 ^ word >> 1 ^ left >> 63 ^ right << 63
}

#[inline(always)]
fn add_row_effect(stencil: &Stencil, presses: &Grid, row: usize, effect: &mut [u64]) {
    let Size { rows, columns } = presses.size();
    let last = effect.len() - 1;
    for &(down, right) in stencil.offsets() {
        let Some(from) = stencil.step(row, -down, rows) else { continue };
        let (source, by) = (presses.bit_row(from), right.unsigned_abs());
        let pairs = source.iter().zip(&source[1..]);
        let leaving = match right {
            0 => {
                bits::xor(effect, source);
                continue;
            }
            1.. => {
                effect[0] ^= source[0] << by;
                let moved = pairs.map(|(low, high)| high << by | low >> (64 - by));
                effect[1..].iter_mut().zip(moved).for_each(|(word, moved)| *word ^= moved);
                columns.saturating_sub(by)..columns
            }
            _ => {
                let moved = pairs.map(|(low, high)| low >> by | high << (64 - by));
                effect.iter_mut().zip(moved).for_each(|(word, moved)| *word ^= moved);
                effect[last] ^= source[last] >> by;
                0..by.min(columns)
            }
        };
        if stencil.wrap {
            let pressed = leaving.filter(|&column| bits::get(source, column));
            for column in pressed.filter_map(|column| stencil.step(column, right, columns)) {
                bits::toggle(effect, column);
            }
        }
    }
    effect[last] &= bits::last_word_mask(columns);
}
