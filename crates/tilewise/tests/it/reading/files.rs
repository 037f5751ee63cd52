//! A file as people save it reads like a clean one.

use std::io::BufReader;

use tilewise::Request;
use tilewise::notation::Reader;

use super::{entries, entry, length};

const FILES: [(&str, &[Option<u64>]); 5] = [
    (include_str!("fixtures/course.txt"), &[Some(4)]),
    (include_str!("fixtures/school.txt"), &[Some(5)]),
    (include_str!("fixtures/pack.txt"), &[Some(1), Some(2), None]),
    (include_str!("fixtures/sheet.csv"), &[Some(2)]),
    (include_str!("fixtures/requests.jsonl"), &[Some(4), Some(1)]),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_fixtures_have_their_lengths() {
    for (file, expected) in FILES {
        let lengths: Vec<_> =
            entries(file, "").into_iter().map(|e| length(&e.puzzle.unwrap())).collect();
        assert_eq!(lengths, expected, "{file}");
    }
}

#[test]
fn line_ends_encodings_and_buffer_sizes_change_nothing() {
    for (file, _) in FILES {
        let file = file.replace("\r\n", "\n");
        let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        let saved = [
            windows.clone().into_bytes(),
            file.replace('\n', "\r").into_bytes(),
            file.replace('\n', " \n").into_bytes(),
            file.trim_end().into(),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            utf16(&file, u16::to_le_bytes),
        ];
        let clean = format!("{:?}", entries(&file, ""));
        for (bytes, capacity) in
            saved.iter().flat_map(|bytes| [1, 3, 4096].map(|size| (bytes, size)))
        {
            let reader = Reader::new(
                BufReader::with_capacity(capacity, &bytes[..]),
                Request::default(),
                false,
            );
            let read: Vec<_> = reader.map(|chunk| chunk.parse()).collect();
            assert_eq!(format!("{read:?}"), clean, "{capacity}: {}", bytes.escape_ascii());
        }
    }
}

#[test]
fn wide_characters_and_older_encodings_are_read() {
    let emoji = entry(utf16("\u{feff}🟨⬛\r\n⬛⬛", u16::to_le_bytes), "lit=🟨");
    assert_eq!(emoji.puzzle, "10/00".parse());
    let western = entry(b"R\xe4tsel\n1\xa02\n3\xa0\x96", "");
    assert_eq!((western.title.as_deref(), western.puzzle), (Some("Rätsel"), "1 2/3 0".parse()));
}
