//! What a grid of presses does to a board. Shares nothing with the solving methods that it checks.

use super::Grid;
use super::bits::{self, vectorised};
use super::ring::Ring;
use super::wiring::{Stencil, Wiring};
use crate::Size;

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

    fn counted_stencil_effect(&self, stencil: &Stencil, presses: &Grid) -> Grid {
        let mut cells = vec![0; self.size.cells()];
        for row in 0..self.size.rows {
            for (column, count) in presses.row(row).enumerate() {
                for (row, column) in stencil.around(row, column) {
                    let cell = &mut cells[row * self.size.columns + column];
                    *cell = self.ring.add(*cell, count);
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
    fn stencil_makes(stencil: &Stencil, presses: &Grid, holes: Option<&Grid>, change: &Grid) -> bool {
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
