//! The exact score of any view of one class.

use crate::flip::bits;

/// The words of buttons that are summed at once, in registers.
const STRIP: usize = 16;

/// The bits of a view that one table covers.
const DIGIT: usize = 4;

pub(super) struct Scorer {
    /// For each strip of buttons and each digit of a view, the presses that each value of the digit
    /// toggles. The first digit's also hold the start.
    tables: Vec<[Strip; 1 << DIGIT]>,
    digits: usize,
    buttons: i64,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Strip([u64; STRIP]);

fn digits(rank: usize) -> usize {
    rank.div_ceil(DIGIT).max(1)
}

impl Scorer {
    pub(super) fn bytes(buttons: usize, rank: usize) -> u64 {
        (buttons.div_ceil(64 * STRIP) * digits(rank) * size_of::<[Strip; 1 << DIGIT]>()) as u64
    }

    /// Takes each button's place in `start`, and its signature among the view's `rank` bits.
    pub(super) fn new(buttons: &[(usize, u64)], rank: usize, start: &[u64]) -> Self {
        let (mut tables, digits) = (Vec::new(), digits(rank));
        for buttons in buttons.chunks(64 * STRIP) {
            let (mut pressed, mut patterns) = (Strip::default(), [Strip::default(); 64]);
            for (word, buttons) in buttons.chunks(64).enumerate() {
                let mut block = [0; 64];
                for (bit, &(at, signature)) in buttons.iter().enumerate() {
                    block[bit] = signature;
                    pressed.0[word] |= u64::from(bits::get(start, at)) << bit;
                }
                bits::transpose(&mut block);
                patterns.iter_mut().zip(block).for_each(|(pattern, bits)| pattern.0[word] = bits);
            }
            for patterns in patterns.chunks_exact(DIGIT).take(digits) {
                let mut table = [std::mem::take(&mut pressed); 1 << DIGIT];
                for value in 1..table.len() {
                    table[value] = table[value & (value - 1)];
                    bits::xor(&mut table[value].0, &patterns[value.trailing_zeros() as usize].0);
                }
                tables.push(table);
            }
        }
        Self { tables, digits, buttons: buttons.len() as i64 }
    }

    /// The work of one score, in the units of a dismissed pair.
    pub(super) fn cost(&self) -> usize {
        4 * self.tables.len()
    }

    /// The buttons left unpressed, less those pressed.
    #[inline(always)]
    pub(super) fn score(&self, view: u64) -> i64 {
        let mut presses = 0;
        for tables in self.tables.chunks_exact(self.digits) {
            let (mut strip, mut view) = ([0; STRIP], view);
            for table in tables {
                bits::xor(&mut strip, &table[view as usize % (1 << DIGIT)].0);
                view >>= DIGIT;
            }
            presses += strip.iter().map(|word| i64::from(word.count_ones())).sum::<i64>();
        }
        self.buttons - 2 * presses
    }
}
