//! Densely wired two-state buttons, eliminated as a matrix by the method of the Four Russians.
//!
//! A row is a button's cells. Each word of columns, a *panel*, is cleared in one pass: up to 64
//! rows span it, and every later row adds the combination of them that matches its word, a byte at
//! a time from tables of ready sums. The combination then takes the cleared word's place, which is
//! all that solving needs to trace a row back to buttons.

use std::sync::Arc;

use super::{Factored, Factors};
use crate::base::Size;
use crate::base::vector::vectorised;
use crate::flip::basis::Basis;
use crate::flip::ring::Ring;
use crate::flip::wiring::Wiring;
use crate::flip::{Grid, bits};
use crate::run::budget::Budget;
use crate::run::{Stage, Unknown};
use crate::tables::Words;

/// Rows are updated this many words at a time, so that the tables fit the second-level cache.
const STRIP: usize = 16;

type Strip = [u64; STRIP];

struct Dense {
    matrix: Words,
    width: usize,
    /// Each row's button.
    buttons: Vec<usize>,
    /// Each panel's first pivot row, and its span, tagged by rows from that one on.
    panels: Vec<(usize, Basis)>,
    rank: usize,
    lights: u64,
}

/// Whether a matrix beats chasing, which pays for each link and not for the zeros.
pub(super) fn suits(cells: usize, buttons: &[Vec<u32>]) -> bool {
    let links: u64 = buttons.iter().map(|cells| cells.len() as u64).sum();
    cells.min(buttons.len()) >= 128 && links >= cells as u64 * buttons.len() as u64 / 1024
}

pub(super) fn factor(
    wiring: &Wiring,
    buttons: &[Vec<u32>],
    budget: &Budget,
) -> Result<Factored, Unknown> {
    let panels = wiring.size.cells().div_ceil(64);
    let width = panels.next_multiple_of(STRIP);
    let bytes = buttons.len() as u64 * (width as u64 + 2) * 8 + panels as u64 * 1104 + (1 << 18);
    let memory = budget.require(bytes, "the matrix of these buttons")?;
    let refusal = || Unknown::new("there is not enough memory for the matrix of these buttons");
    let mut matrix = Words::zeroed(buttons.len() * width).ok_or_else(refusal)?;
    // Setting bytes is much faster than setting bits of one word in turn.
    let mut changed = vec![0; wiring.size.cells()];
    for (row, cells) in matrix.chunks_exact_mut(width).zip(buttons) {
        cells.iter().for_each(|&cell| changed[cell as usize] = 1);
        bits::pack(&changed, row);
        changed.fill(0);
    }

    let lights = wiring.size.cells() as u64 - wiring.hole_count();
    let buttons = (0..buttons.len()).collect();
    let mut dense = Dense { matrix, width, buttons, panels: Vec::new(), rank: 0, lights };
    let mut tables = vec![0; (8 * 256 + 1) * STRIP];
    for panel in 0..panels {
        if budget.cancelled() || dense.matrix.len() > 1 << 16 {
            budget.check()?;
        }
        budget.report(Stage::Searching, Some(panel as f32 / panels as f32));
        dense.eliminate(panel, &mut tables);
    }
    Ok((Arc::new(dense), memory))
}

impl Dense {
    fn row(&self, row: usize) -> &[u64] {
        &self.matrix[row * self.width..][..self.width]
    }

    fn eliminate(&mut self, panel: usize, tables: &mut [u64]) {
        let (first, width, mut basis) = (self.rank, self.width, Basis::new());
        for row in first..self.buttons.len() {
            if basis.push(self.row(row)[panel]) {
                (0..width)
                    .for_each(|at| self.matrix.swap(self.rank * width + at, row * width + at));
                self.buttons.swap(self.rank, row);
                self.rank += 1;
            }
        }
        let (pivots, later) = self.matrix[first * width..].split_at_mut(basis.rank() * width);
        if !pivots.is_empty() && !later.is_empty() {
            let mut tags = [[0; 256]; 8];
            for (table, shift) in tags.iter_mut().zip((0..64).step_by(8)) {
                *table = std::array::from_fn(|byte| basis.reduce((byte as u64) << shift).1);
            }
            for row in later.chunks_exact_mut(width) {
                let bytes = tags.iter().zip(row[panel].to_le_bytes());
                row[panel] = bytes.fold(0, |tag, (table, byte)| tag ^ table[usize::from(byte)]);
            }
            let aligned = tables.as_ptr().align_offset(64).min(STRIP);
            let tables = tables[aligned..].as_chunks_mut().0.as_chunks_mut().0;
            add_combinations(later, pivots, width, panel, tables);
        }
        self.panels.push((first, basis));
    }

    /// The presses for a sum of pivot rows, given by a tag for each panel.
    fn trace(&self, mut tags: Vec<u64>, mut presses: Grid) -> Grid {
        for (panel, &(first, _)) in self.panels.iter().enumerate().rev() {
            for row in bits::word_ones(tags[panel]).map(|offset| first + offset) {
                presses.set(0, self.buttons[row], 1);
                bits::xor(&mut tags[..panel], self.row(row));
            }
        }
        presses
    }

    fn no_presses(&self) -> Grid {
        Grid::blank(Size::new(1, self.buttons.len()))
    }
}

vectorised! {
    /// Adds to each row, right of the panel, the pivots that its word in the panel names.
    fn add_combinations(
        rows: &mut [u64],
        pivots: &[u64],
        width: usize,
        panel: usize,
        tables: &mut [[Strip; 256]],
    ) {
        let tables = &mut tables[..8];
        for strip in (panel + 1) / STRIP..width / STRIP {
            for (index, pivot) in pivots.chunks_exact(width).enumerate() {
                let mut pivot: Strip = pivot.as_chunks().0[strip];
                pivot[..(panel + 1).saturating_sub(strip * STRIP)].fill(0);
                let (without, with) = tables[index / 8].split_at_mut(1 << (index % 8));
                for (with, without) in with.iter_mut().zip(without) {
                    *with = std::array::from_fn(|at| without[at] ^ pivot[at]);
                }
            }
            for row in rows.chunks_exact_mut(width) {
                let bytes = row[panel].to_le_bytes();
                let target: &mut Strip = &mut row.as_chunks_mut().0[strip];
                let mut sum = *target;
                for (table, byte) in tables.iter().zip(bytes) {
                    bits::xor(&mut sum, &table[usize::from(byte)]);
                }
                *target = sum;
            }
        }
    }
}

impl Factors for Dense {
    fn solve(&self, change: &Grid) -> Option<Grid> {
        let mut words = change.to_vector(Ring::BITS);
        for (panel, (first, basis)) in self.panels.iter().enumerate() {
            let (0, tag) = basis.reduce(words[panel]) else { return None };
            for offset in bits::word_ones(tag) {
                bits::xor(&mut words[panel..], &self.row(first + offset)[panel..]);
            }
            words[panel] = tag;
        }
        Some(self.trace(words, self.no_presses()))
    }

    fn generators(&self) -> usize {
        self.buttons.len() - self.rank
    }

    fn quiet(&self, coefficients: &[u8]) -> Grid {
        let (mut tags, mut presses) = (vec![0; self.panels.len()], self.no_presses());
        for (row, _) in (self.rank..).zip(coefficients).filter(|&(_, &times)| times == 1) {
            presses.set(0, self.buttons[row], 1);
            bits::xor(&mut tags, self.row(row));
        }
        self.trace(tags, presses)
    }

    fn odds(&self) -> Vec<(u16, u64)> {
        vec![(2, self.lights - self.rank as u64)]
    }
}
