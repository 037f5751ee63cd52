//! A stream of bits, highest first, spelled six to a character in the URL-safe Base64 alphabet.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The bits that it takes to tell `choices` things apart.
fn width(choices: usize) -> u32 {
    usize::BITS - choices.saturating_sub(1).leading_zeros()
}

pub(super) fn is_spelling(text: &str) -> bool {
    text.bytes().all(|byte| value(byte).is_some())
}

fn value(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'-' => Some(62),
        b'_' => Some(63),
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Writer {
    sextets: Vec<u8>,
    len: usize,
}

impl Writer {
    pub(super) fn flag(&mut self, bit: bool) {
        if self.len.is_multiple_of(6) {
            self.sextets.push(0);
        }
        self.sextets[self.len / 6] |= u8::from(bit) << (5 - self.len % 6);
        self.len += 1;
    }

    fn bits(&mut self, value: usize, width: u32) {
        (0..width).rev().for_each(|bit| self.flag(value >> bit & 1 == 1));
    }

    /// One of `choices` values, in as few whole bits as hold them all.
    pub(super) fn choice(&mut self, value: usize, choices: usize) {
        self.bits(value, width(choices));
    }

    /// Any number from 1 up, small ones in few bits: Elias's gamma code.
    pub(super) fn count(&mut self, count: usize) {
        self.bits(0, count.ilog2());
        self.bits(count, count.ilog2() + 1);
    }

    pub(super) fn spell(&self) -> impl Iterator<Item = char> {
        self.sextets.iter().map(|&sextet| char::from(ALPHABET[usize::from(sextet)]))
    }
}

/// Each method gives nothing if the bits run out or make no sense.
pub(super) struct Reader<'a> {
    spelling: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(spelling: &'a str) -> Self {
        Self { spelling: spelling.as_bytes(), at: 0 }
    }

    pub(super) fn left(&self) -> usize {
        self.spelling.len().saturating_mul(6) - self.at
    }

    pub(super) fn flag(&mut self) -> Option<bool> {
        let bit = value(*self.spelling.get(self.at / 6)?)? >> (5 - self.at % 6) & 1;
        self.at += 1;
        Some(bit == 1)
    }

    fn bits(&mut self, width: u32) -> Option<usize> {
        (0..width).try_fold(0, |value, _| Some(value << 1 | usize::from(self.flag()?)))
    }

    pub(super) fn choice(&mut self, choices: usize) -> Option<usize> {
        self.bits(width(choices)).filter(|&value| value < choices)
    }

    pub(super) fn count(&mut self) -> Option<usize> {
        let mut zeros = 0;
        while !self.flag()? {
            zeros = Some(zeros + 1).filter(|&zeros| zeros < u32::BITS)?;
        }
        Some(1 << zeros | self.bits(zeros)?)
    }

    /// Whether only the zeros that fill the last character are left.
    pub(super) fn is_finished(&mut self) -> bool {
        self.left() < 6 && self.bits(self.left() as u32) == Some(0)
    }
}
