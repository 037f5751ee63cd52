//! UTF-16 and Windows-1252. A browser hands over text, and so is spared the library's tables.

#[cfg(feature = "encodings")]
use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Translates UTF-16 that arrives in pieces of any length.
#[cfg_attr(not(feature = "encodings"), allow(dead_code))]
pub(super) struct Utf16(#[cfg(feature = "encodings")] Decoder);

#[cfg(feature = "encodings")]
impl Utf16 {
    /// A translator, if these first bytes are a byte-order mark or two ASCII characters.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        let encoding = match start {
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] | [1..0x80, 0, b'\n'] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => UTF_16BE,
            _ => return None,
        };
        Some(Self(encoding.new_decoder_without_bom_handling()))
    }

    pub(super) fn translate(&mut self, bytes: &[u8], utf8: &mut Vec<u8>) {
        let start = utf8.len();
        utf8.resize(start + self.0.max_utf8_buffer_length(bytes.len()).unwrap_or(0), 0);
        let (_, _, written, _) = self.0.decode_to_utf8(bytes, &mut utf8[start..], false);
        utf8.truncate(start + written);
    }
}

#[cfg(not(feature = "encodings"))]
impl Utf16 {
    pub(super) fn of(_: &[u8]) -> Option<Self> {
        None
    }

    pub(super) fn translate(&mut self, _: &[u8], _: &mut Vec<u8>) {}
}

/// Reads a line as UTF-8, or else as Windows-1252; nothing if it cannot be text.
pub(super) fn line(bytes: Vec<u8>) -> Option<String> {
    // A lone zero byte is a stray character, which gets an error at its own place if it matters.
    if memchr::memchr_iter(0, &bytes).nth(1).is_some() || bytes == [0] {
        return None;
    }
    match String::from_utf8(bytes) {
        Ok(text) => Some(text),
        #[cfg(feature = "encodings")]
        Err(old) if old.as_bytes().iter().all(|&byte| byte >= b' ' || byte == b'\t') => {
            Some(WINDOWS_1252.decode_without_bom_handling(old.as_bytes()).0.into_owned())
        }
        Err(_) => None,
    }
}
