//! Files that people may take for boards, known by their first line, so that each gets one error.

use crate::base::{Error, ErrorKind};

const TYPE_IT: &str = "type the board as rows, such as 110/001/010";
const CONVERT_IT: &str = "save it as PNG, JPEG or WebP, or type the board";
const SAVE_IT: &str = "save the board as CSV or plain text";
const UNPACK_IT: &str = "unpack it first";

/// The error for a file that begins with `line`, if its format is known.
pub(super) fn of(line: &[u8]) -> Option<Error> {
    let starts = |starts: &[&[u8]]| starts.iter().any(|start| line.starts_with(start));
    let (what, advice) = match line.trim_ascii() {
        _ if starts(&[b"SAVEFILE:"]) => (
            "a game saved by Tatham's puzzles",
            "give its game ID (Game, Specific), which is the end of the PARAMS line, a colon, and the end of the DESC line",
        ),
        [b'P', b'2' | b'3' | b'5' | b'6' | b'7', rest @ ..] if is_netpbm_header(rest) => (
            "a grey or colour Netpbm image (PGM, PPM or PAM)",
            "give a PNG, a black-and-white PBM image, or the board's rows",
        ),
        tag @ [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..] if is_tag(tag) => {
            ("XML or HTML", "copy out each board's rows, with an empty line between boards")
        }
        _ if starts(&[b"\x89PNG", b"\xff\xd8\xff"]) || line.get(8..12) == Some(b"WEBP") => {
            ("a picture that is damaged, or given where only text can be", TYPE_IT)
        }
        _ if starts(&[b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"])
            || matches!(line, [b'B', b'M', _, _, _, _, 0, 0, ..])
            || line.get(4..8) == Some(b"ftyp") && line[0] == 0 =>
        {
            ("a picture in GIF, TIFF, BMP, HEIC or AVIF", CONVERT_IT)
        }
        _ if starts(&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) => {
            ("a workbook, a document or a ZIP archive", SAVE_IT)
        }
        _ if starts(&[b"%PDF-", b"{\\rtf"]) => ("a PDF or RTF document", SAVE_IT),
        _ if starts(&[b"\x93NUMPY", b"\x80\x04\x95", b"\x80\x05\x95"]) => {
            ("a NumPy array or a pickle", SAVE_IT)
        }
        _ if starts(&[b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf"]) => {
            ("a compressed file", UNPACK_IT)
        }
        _ => return None,
    };
    Some(Error::of(
        ErrorKind::Unsupported,
        format!("this is {what}, which Tilewise does not read: {advice}"),
    ))
}

/// Whether `rest` is nothing, or the numbers of a header. `P2` alone may yet be a title.
fn is_netpbm_header(rest: &[u8]) -> bool {
    let numbers = rest.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    rest.is_empty()
        || rest[0] == b' ' && numbers.take_while(|word| word[0].is_ascii_digit()).count() >= 2
}

/// Whether `line` begins with a tag, and not with a link or an ID in angle brackets.
fn is_tag(line: &[u8]) -> bool {
    let name = line[1..].split(|byte| matches!(byte, b' ' | b'>')).next().unwrap_or_default();
    let is_wrapped = name.starts_with(b"tw") && !name.contains(&b'e') || name.starts_with(b"tw1");
    name.len() > 2 && !is_wrapped && !name.iter().any(|byte| b"/#.<^".contains(byte))
}

/// The error for a line that is a number in hex or binary, and too short to be a slide board.
pub(super) fn bit_mask(line: &str) -> Option<Error> {
    let is_hex =
        |digits: &str| digits.len() < 15 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_binary = |digits: &str| digits.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let mut numbers = line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).peekable();
    let is_mask = |number: &str| match number.split_at_checked(2) {
        Some((_, "")) => false,
        Some(("0x" | "0X", digits)) => is_hex(digits),
        Some(("0b", digits)) => is_binary(digits),
        _ => false,
    };
    let cause = format!(
        "this is a bit mask, which tells neither the board's size nor the order of its bits: {TYPE_IT}"
    );
    (numbers.peek().is_some() && numbers.all(is_mask))
        .then(|| Error::of(ErrorKind::Unsupported, cause))
}
