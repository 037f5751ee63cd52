//! From a user's bytes to numbered lines and images, whatever the encoding and the line ends.

use std::io::{self, BufRead, Read};

use super::decode::{self, Utf16};
use crate::base::ErrorKind::{Io, Limit, Unsupported};
use crate::base::{Error, Result, limits};
use crate::flip::Grid;
use crate::notations::{pbm, text};

/// A line that has grown this long and holds a zero byte will never be text.
const BINARY_PROBE: usize = 1 << 16;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// What comes next in a stream.
pub(super) enum Item {
    /// A line without its end, in UTF-8 unless the file is damaged or older.
    Line(Vec<u8>),
    Image {
        grid: Grid,
        /// Where a plain image ends.
        last_line: Option<usize>,
    },
    #[cfg(feature = "images")]
    Screenshot(Vec<u8>),
    Fault(Error),
}

/// A stream of items, each with the number of its line.
pub(super) struct Input<R> {
    source: Source<R>,
    started: bool,
    ended: bool,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    /// The last line was over the limit, and its rest is unread.
    in_long_line: bool,
    images: bool,
}

impl<R: BufRead> Input<R> {
    /// With `images`, a PBM signature at the start of a line begins an image, and the whole stream
    /// may be a screenshot.
    pub(super) fn new(inner: R, images: bool) -> Self {
        let source = Source {
            inner,
            waiting: 0,
            held: Vec::new(),
            held_from: 0,
            utf16: None,
            lines: 0,
            counts_lines: false,
        };
        Self {
            source,
            started: false,
            ended: false,
            after_return: false,
            in_long_line: false,
            images,
        }
    }

    /// Reads nothing more.
    pub(super) fn end(&mut self) {
        self.ended = true;
    }

    /// Whether the next item has begun to arrive, so that asking for it cannot stall a dialogue.
    pub(super) fn is_ready(&self) -> bool {
        self.source.buffered() > usize::from(self.after_return)
    }

    fn read_item(&mut self) -> io::Result<Option<(usize, Item)>> {
        if !std::mem::replace(&mut self.started, true) {
            #[cfg(feature = "images")]
            if self.images && self.starts_with_screenshot()? {
                return Ok(Some((1, self.read_screenshot()?)));
            }
            self.source.detect_utf16()?;
        }
        while self.in_long_line {
            self.in_long_line = self.read_line()?.is_none();
        }
        if std::mem::take(&mut self.after_return) {
            self.finish_line_end()?;
        }
        if self.source.fill_buf()?.starts_with(&BOM[..1]) && self.source.peek(3)?.starts_with(BOM) {
            self.source.consume(3);
        }
        let Some(&first) = self.source.fill_buf()?.first() else { return Ok(None) };
        let number = self.source.lines + 1;
        if first == b'P' && self.images && self.at_image()? {
            let image = self.read_image();
            // Nothing tells where a broken image ends.
            self.ended = image.is_err();
            return Ok(Some((number, image.unwrap_or_else(Item::Fault))));
        }
        self.source.lines += 1;
        let Some(line) = self.read_line()? else {
            self.in_long_line = true;
            return Ok(Some((number, Item::Fault(too_long()))));
        };
        Ok(Some((number, Item::Line(line))))
    }

    /// Skips the rest of a CRLF, or of the CRCRLF that comes of translating line ends twice.
    fn finish_line_end(&mut self) -> io::Result<()> {
        match self.source.fill_buf()?.first().copied() {
            Some(b'\n') => self.source.consume(1),
            Some(b'\r') if self.source.peek(2)?.starts_with(b"\r\n") => self.source.consume(2),
            _ => {}
        }
        Ok(())
    }

    /// The rest of the line, or nothing once it passes the limit.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let bytes = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let taken = end.unwrap_or(bytes.len());
            if line.len() + taken > limits::BOARD_BYTES {
                self.source.consume(taken);
                return Ok(None);
            }
            line.extend_from_slice(&bytes[..taken]);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.source.consume(taken + usize::from(end.is_some()));
            let is_binary = || line.len() >= BINARY_PROBE && line[..64].contains(&0);
            if end.is_some() || taken == 0 || is_binary() {
                return Ok(Some(line));
            }
        }
    }

    /// `P1` or `P4`, then a line end, a comment or a width: a title such as `P1 easy` is not one.
    fn at_image(&mut self) -> io::Result<bool> {
        let [b'P', b'1' | b'4', rest @ ..] = self.source.peek(8)? else { return Ok(false) };
        let next = rest.iter().position(|byte| !matches!(byte, b' ' | b'\t'));
        Ok(next.is_some_and(|at| match rest[at] {
            b'\n' | b'\r' | b'#' => true,
            byte => at > 0 && byte.is_ascii_digit(),
        }))
    }

    #[cfg(feature = "images")]
    fn starts_with_screenshot(&mut self) -> io::Result<bool> {
        // A program that sends a short text may be waiting for its answer.
        let may_be = matches!(
            self.source.peek(4)?,
            [0x89, ..] | [0xff, 0xd8, ..] | [b'R', b'I', b'F', b'F', ..]
        );
        Ok(may_be
            && image::guess_format(self.source.peek(12)?).is_ok_and(|it| it.reading_enabled()))
    }

    #[cfg(feature = "images")]
    fn read_screenshot(&mut self) -> io::Result<Item> {
        let mut file = Vec::new();
        (&mut self.source).take(limits::IMAGE_BYTES as u64 + 1).read_to_end(&mut file)?;
        self.ended = true;
        if file.len() <= limits::IMAGE_BYTES {
            return Ok(Item::Screenshot(file));
        }
        let limit = limits::IMAGE_BYTES >> 20;
        let cause = format!("the image is over the limit of {limit} MB: crop it or scale it down");
        Ok(Item::Fault(Error::of(Limit, cause)))
    }

    fn read_image(&mut self) -> Result<Item> {
        let is_plain = self.source.peek(2).is_ok_and(|head| head.starts_with(b"P1"));
        self.source.counts_lines = is_plain;
        let image = pbm::read(&mut self.source);
        self.source.counts_lines = false;
        image.map(|grid| Item::Image { grid, last_line: is_plain.then_some(self.source.lines + 1) })
    }
}

impl<R: BufRead> Iterator for Input<R> {
    type Item = (usize, Item);

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let read = self.read_item();
        self.ended |= !matches!(read, Ok(Some(_)));
        read.unwrap_or_else(|cause| {
            let error = Error::of(Io, format!("cannot read the input: {cause}"));
            Some((self.source.lines.max(1), Item::Fault(error)))
        })
    }
}

pub(super) fn too_long() -> Error {
    let limit = limits::BOARD_BYTES >> 20;
    Error::of(Limit, format!("a board's text is over the limit of {limit} MB: use a raw PBM image"))
}

/// All the text of a small file, with plain line ends.
pub fn decode_file(bytes: &[u8]) -> Result<String> {
    let line = |(number, item)| match item {
        Item::Line(line) => decode::line(line)
            .map(|line| text::as_seen(line) + "\n")
            .ok_or_else(|| binary().at_line(number)),
        _ => Err(too_long()),
    };
    Input::new(bytes, false).map(line).collect()
}

pub(super) fn binary() -> Error {
    Error::of(Unsupported, "this is binary data, not text or an image that Tilewise reads")
}

/// The inner reader's own buffer, handed on without a copy unless bytes had to be held back or
/// translated from UTF-16.
struct Source<R> {
    inner: R,
    /// Bytes known to be in the inner buffer.
    waiting: usize,
    held: Vec<u8>,
    held_from: usize,
    utf16: Option<Utf16>,
    lines: usize,
    /// Set while someone else reads lines from the source.
    counts_lines: bool,
}

impl<R: BufRead> Source<R> {
    fn buffered(&self) -> usize {
        self.held.len() - self.held_from + self.waiting
    }

    fn fill_inner(&mut self) -> io::Result<&[u8]> {
        while self.waiting == 0 {
            match self.inner.fill_buf() {
                Ok([]) => return Ok(&[]),
                Ok(bytes) => self.waiting = bytes.len(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.inner.fill_buf()
    }

    /// Moves up to `most` bytes from the inner reader to `held`; false at the end.
    fn hold(&mut self, most: usize) -> io::Result<bool> {
        self.held.drain(..std::mem::take(&mut self.held_from));
        let taken = self.fill_inner()?.len().min(most);
        if taken == 0 {
            return Ok(false);
        }
        let bytes = &self.inner.fill_buf()?[..taken];
        match &mut self.utf16 {
            Some(utf16) => utf16.translate(bytes, &mut self.held),
            None => self.held.extend_from_slice(bytes),
        }
        self.inner.consume(taken);
        self.waiting = self.waiting.saturating_sub(taken);
        Ok(true)
    }

    /// At least `len` bytes, unless the line or the input ends first.
    fn peek(&mut self, len: usize) -> io::Result<&[u8]> {
        let is_enough = |bytes: &[u8]| bytes.len() >= len || bytes.contains(&b'\n');
        if !is_enough(self.fill_buf()?) {
            while !is_enough(&self.held[self.held_from..]) && self.hold(1)? {}
        }
        self.fill_buf()
    }

    fn detect_utf16(&mut self) -> io::Result<()> {
        let Some(mut utf16) = Utf16::of(self.peek(4)?) else { return Ok(()) };
        utf16.translate(&std::mem::take(&mut self.held), &mut self.held);
        self.utf16 = Some(utf16);
        Ok(())
    }
}

impl<R: BufRead> BufRead for Source<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.utf16.is_some() && self.held_from == self.held.len() && self.hold(1 << 16)? {}
        if self.held_from < self.held.len() {
            return Ok(&self.held[self.held_from..]);
        }
        self.fill_inner()
    }

    fn consume(&mut self, amount: usize) {
        if self.counts_lines && amount > 0 {
            let ends = |bytes: &[u8]| memchr::memchr_iter(b'\n', &bytes[..amount]).count();
            self.lines += self.fill_buf().map_or(0, ends);
        }
        if self.held_from < self.held.len() {
            self.held_from += amount;
        } else {
            self.waiting = self.waiting.saturating_sub(amount);
            self.inner.consume(amount);
        }
    }
}

impl<R: BufRead> Read for Source<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        // An image's rows go straight from the file to their place.
        if self.buffered() == 0 && self.utf16.is_none() && !self.counts_lines {
            return self.inner.read(out);
        }
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}
