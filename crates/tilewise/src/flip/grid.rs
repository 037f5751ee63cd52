//! A rectangle of small numbers: a board, a goal, press counts or a proof's weights.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use super::bits;
use super::ring::Ring;
use crate::base::limits::FLIP_CELLS;
use crate::base::vector::vectorised;
use crate::base::{Error, ErrorKind, Result, Size};
use crate::tables::Words;

/// A rectangle of numbers from 0 to 255. One of only 0s and 1s takes a bit a cell.
pub struct Grid {
    size: Size,
    cells: Cells,
}

enum Cells {
    /// Each row starts a new word, and the bits after its end are zero.
    Bits(Words),
    Bytes(Vec<u8>),
}

impl Grid {
    /// A grid of zeros. Its memory is not touched until a cell is.
    pub fn zeros(size: Size) -> Result<Self> {
        size.check(FLIP_CELLS)?;
        let words = size.rows.checked_mul(size.columns.div_ceil(64)).and_then(Words::zeroed);
        let refusal = || {
            Error::of(ErrorKind::Limit, format!("there is not enough memory for a {size} board"))
        };
        Ok(Self { size, cells: Cells::Bits(words.ok_or_else(refusal)?) })
    }

    /// A grid of `values`, given row by row.
    pub fn from_values(size: Size, values: Vec<u8>) -> Result<Self> {
        size.check(FLIP_CELLS)?;
        if values.len() != size.cells() {
            let (cells, given) = (size.cells(), values.len());
            return Err(Error::of(
                ErrorKind::Shape,
                format!("a {size} board has {cells} cells, not {given}"),
            ));
        }
        Ok(Self::pack(size, values))
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// One cell's value.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> u8 {
        assert!(row < self.size.rows && column < self.size.columns, "no such cell");
        match &self.cells {
            Cells::Bits(words) => bits::get(&words[row * self.stride()..], column).into(),
            Cells::Bytes(bytes) => bytes[row * self.size.columns + column],
        }
    }

    /// One row's values.
    ///
    /// # Panics
    /// If the row is outside the grid.
    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = u8> + '_ {
        let columns = self.size.columns;
        let (words, bytes): (&[u64], &[u8]) = match &self.cells {
            Cells::Bits(_) => (self.bit_row(row), &[]),
            Cells::Bytes(bytes) => (&[], &bytes[row * columns..][..columns]),
        };
        (0..columns)
            .map(move |at| bytes.get(at).map_or_else(|| bits::get(words, at).into(), |&b| b))
    }

    /// Every value, row by row.
    #[inline]
    pub fn values(&self) -> impl Iterator<Item = u8> + '_ {
        (0..self.size.rows).flat_map(|row| self.row(row))
    }

    /// The sum of all values.
    pub fn total(&self) -> u64 {
        match &self.cells {
            Cells::Bits(words) => bits::count(words),
            Cells::Bytes(bytes) => bytes.iter().map(|&byte| u64::from(byte)).sum(),
        }
    }

    /// Zeros, for a size that has been checked.
    pub(crate) fn blank(size: Size) -> Self {
        Self { size, cells: Cells::Bits(zeroed(size.rows * size.columns.div_ceil(64))) }
    }

    /// Like [`from_values`](Self::from_values), for arguments that have been checked.
    pub(super) fn pack(size: Size, values: Vec<u8>) -> Self {
        if values.iter().fold(0, |all, value| all | value) > 1 {
            return Self { size, cells: Cells::Bytes(values) };
        }
        let mut grid = Self::blank(size);
        let stride = grid.stride();
        let rows = grid.words_mut().chunks_exact_mut(stride);
        rows.zip(values.chunks_exact(size.columns)).for_each(|(row, bytes)| bits::pack(bytes, row));
        grid
    }

    /// The value of each cell in turn, numbered row by row and below `states`, for a size that has
    /// been checked.
    pub(crate) fn try_from_fn<E>(
        size: Size,
        states: u16,
        mut value: impl FnMut(usize) -> Result<u8, E>,
    ) -> Result<Self, E> {
        if states > 2 {
            let mut values = vec![0; size.cells()];
            for (cell, place) in values.iter_mut().enumerate() {
                *place = value(cell)?;
            }
            return Ok(Self::pack(size, values));
        }
        let mut grid = Self::blank(size);
        for row in 0..size.rows {
            let words = grid.bit_row_mut(row);
            for column in 0..size.columns {
                words[column / 64] |=
                    u64::from(value(row * size.columns + column)?) << (column % 64);
            }
        }
        Ok(grid)
    }

    /// The sum with another grid, in this one's place.
    pub(super) fn plus(mut self, other: &Self, ring: Ring) -> Self {
        if ring.is_binary() {
            ring.add_multiple(self.words_mut(), other.words(), 1);
            return self;
        }
        let size = self.size;
        let mut sums =
            if let Cells::Bytes(bytes) = self.cells { bytes } else { self.values().collect() };
        for (row, sums) in sums.chunks_exact_mut(size.columns).enumerate() {
            sums.iter_mut().zip(other.row(row)).for_each(|(sum, more)| *sum = ring.add(*sum, more));
        }
        Self::pack(size, sums)
    }

    /// The bytes that a grid of this size takes.
    pub(super) fn bytes(size: Size, ring: Ring) -> u64 {
        let row = if ring.is_binary() { size.columns.div_ceil(64) * 8 } else { size.columns };
        (size.rows as u64).saturating_mul(row as u64)
    }

    /// Whether every value is 0 or 1, and stored as a bit.
    pub(crate) fn is_bits(&self) -> bool {
        matches!(self.cells, Cells::Bits(_))
    }

    /// The same values, as bits if they allow it.
    pub(crate) fn compacted(self) -> Self {
        match self.cells {
            Cells::Bytes(bytes) => Self::pack(self.size, bytes),
            Cells::Bits(_) => self,
        }
    }

    /// The words in a row of bits.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.size.columns.div_ceil(64)
    }

    /// All rows of a grid of bits.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        match &self.cells {
            Cells::Bits(words) => words,
            Cells::Bytes(_) => unreachable!("two-state grids are kept as bits"),
        }
    }

    /// The bits after a row's end must be left zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        match &mut self.cells {
            Cells::Bits(words) => words,
            Cells::Bytes(_) => unreachable!("two-state grids are kept as bits"),
        }
    }

    #[inline]
    pub(super) fn bit_row(&self, row: usize) -> &[u64] {
        &self.words()[row * self.stride()..][..self.stride()]
    }

    #[inline]
    pub(super) fn bit_row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words_mut()[row * stride..][..stride]
    }

    pub(super) fn set(&mut self, row: usize, column: usize, value: u8) {
        if value > 1 && self.is_bits() {
            self.cells = Cells::Bytes(self.values().collect());
        }
        if let Cells::Bytes(bytes) = &mut self.cells {
            bytes[row * self.size.columns + column] = value;
        } else if self.get(row, column) != value {
            bits::toggle(self.bit_row_mut(row), column);
        }
    }

    /// The first cell whose value is `states` or more.
    pub(super) fn find_above(&self, states: u16) -> Option<(usize, usize)> {
        let Cells::Bytes(bytes) = &self.cells else { return None };
        let cell = bytes.iter().position(|&value| u16::from(value) >= states)?;
        Some(self.size.locate(cell))
    }

    /// The row and column of each 1 in a grid of bits.
    pub(super) fn ones(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let in_row = |row| bits::ones(self.bit_row(row)).map(move |column| (row, column));
        (0..self.size.rows).flat_map(in_row)
    }

    /// Clears each 1 of a grid of bits whose row and column `keep` declines.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(usize, usize) -> bool) {
        let stride = self.stride();
        for (at, word) in self.words_mut().iter_mut().enumerate() {
            let (row, first) = (at / stride, at % stride * 64);
            let declined = bits::word_ones(*word).filter(|bit| !keep(row, first + bit));
            *word ^= declined.fold(0, |cleared, bit| cleared | 1 << bit);
        }
    }

    /// Flips every cell of a grid of bits.
    pub(super) fn invert(&mut self) {
        let (stride, columns) = (self.stride(), self.size.columns);
        self.words_mut().chunks_exact_mut(stride).for_each(|row| bits::invert(row, columns));
    }

    /// The sum of the products of two grids' cells.
    pub(super) fn dot(&self, other: &Self, ring: Ring) -> u8 {
        if ring.is_binary() {
            return ring.dot(self.words(), other.words());
        }
        let products = self.values().zip(other.values()).map(|(a, b)| u64::from(a) * u64::from(b));
        (products.sum::<u64>() % u64::from(ring.states)) as u8
    }

    /// The cells as one vector, row after row with no gaps.
    pub(super) fn to_vector(&self, ring: Ring) -> Vec<u64> {
        let mut vector = ring.zeros(self.size.cells());
        if ring.is_binary() {
            for (row, words) in self.words().chunks_exact(self.stride()).enumerate() {
                for (at, &word) in words.iter().enumerate() {
                    bits::xor_window(&mut vector, row * self.size.columns + at * 64, word);
                }
            }
        } else {
            let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut vector);
            self.values().enumerate().for_each(|(at, value)| bytes[at] = value);
        }
        vector
    }

    pub(super) fn from_vector(size: Size, vector: &[u64], ring: Ring) -> Self {
        if !ring.is_binary() {
            return Self::pack(size, bytemuck::cast_slice(vector)[..size.cells()].to_vec());
        }
        let mut grid = Self::blank(size);
        let (stride, mask) = (grid.stride(), bits::last_word_mask(size.columns));
        for (row, words) in grid.words_mut().chunks_exact_mut(stride).enumerate() {
            for (at, word) in words.iter_mut().enumerate() {
                *word = bits::window(vector, row * size.columns + at * 64);
            }
            words[stride - 1] &= mask;
        }
        grid
    }

    /// A grid of bits with rows and columns exchanged.
    pub(super) fn transposed(&self) -> Self {
        let mut mirror = Self::blank(self.size.transposed());
        let stride = mirror.stride();
        transpose(self.words(), mirror.words_mut(), self.stride(), stride);
        mirror
    }
}

fn zeroed(len: usize) -> Words {
    Words::zeroed(len).unwrap_or_else(|| Words::Heap(vec![0; len]))
}

vectorised! {
    fn transpose(source: &[u64], target: &mut [u64], from: usize, to: usize) {
        for (down, source) in source.chunks(64 * from).enumerate() {
            for (across, target) in target.chunks_mut(64 * to).enumerate() {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(source.chunks_exact(from)) {
                    *word = row[across];
                }
                bits::transpose(&mut block);
                for (word, row) in block.into_iter().zip(target.chunks_exact_mut(to)) {
                    row[down] = word;
                }
            }
        }
    }
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        let cells = match &self.cells {
            Cells::Bytes(bytes) => Cells::Bytes(bytes.clone()),
            Cells::Bits(words) => {
                let mut copy = zeroed(words.len());
                copy.copy_from_slice(words);
                Cells::Bits(copy)
            }
        };
        Self { size: self.size, cells }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && match (&self.cells, &other.cells) {
                (Cells::Bits(a), Cells::Bits(b)) => **a == **b,
                (Cells::Bytes(a), Cells::Bytes(b)) => a == b,
                _ => self.values().eq(other.values()),
            }
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        self.values().for_each(|value| state.write_u8(value));
    }
}

/// As rows of numbers.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Row<'a>(&'a Grid, usize);

        impl Serialize for Row<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.row(self.1))
            }
        }

        serializer.collect_seq((0..self.size.rows).map(|row| Row(self, row)))
    }
}

/// A line for each row, with spaces between the numbers and no final line end.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values().enumerate().try_for_each(|(cell, value)| match cell {
            0 => write!(f, "{value}"),
            _ if cell % self.size.columns == 0 => write!(f, "\n{value}"),
            _ => write!(f, " {value}"),
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row| format!("{:?}", self.row(row).collect::<Vec<_>>());
        write!(f, "Grid[{}]", (0..self.size.rows).map(row).collect::<Vec<_>>().join(", "))
    }
}
