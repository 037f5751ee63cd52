//! A file as people save it reads like a clean one.

use std::io::BufReader;

use tilewise::Request;
use tilewise::notation::Reader;

use super::{check_boards, entries, entry, length};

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
            file.replace('\n', "\r\r\n").into_bytes(),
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
fn colours_and_invisible_characters_change_nothing() {
    for (file, _) in FILES.iter().filter(|(file, _)| !file.starts_with('{')) {
        let coloured: String = file.lines().map(|l| format!("\x1b[1;32m{l}\x1b[0m\n")).collect();
        for pasted in [coloured, file.replace(' ', "\u{a0}"), file.replace('\n', "\u{200e}\n")] {
            assert_eq!(format!("{:?}", entries(&pasted, "")), format!("{:?}", entries(file, "")));
        }
    }
}

#[test]
fn empty_cells_round_a_flip_board_are_lights_only_if_its_dark_cells_are_empty_too() {
    check_boards(&[
        ("Week 3,,\n,,\n1,1,0\n0,0,1", "", "[[1,1,0],[0,0,1]]"),
        ("1\t1\t0\n0\t0\t1\n\t\t\n\t\t", "", "[[1,1,0],[0,0,1]]"),
        (",,,\n,TRUE,FALSE,\n,FALSE,FALSE,\n,,,", "", "[[1,0],[0,0]]"),
        ("1,1,0\n0,0,1\n,,", "size=3x3", "[[1,1,0],[0,0,1],[0,0,0]]"),
        ("1,0\n,\n0,1", "", "[[1,0]] [[0,1]]"),
        ("1,0\n,\n0,1", "size=3x2", "[[1,0],[0,0],[0,1]]"),
        (",,\n,1,\n,,", "", "[[0,0,0],[0,1,0],[0,0,0]]"),
        ("Week 3,,\n,,\n1,1,\n,,1", "", "[[0,0,0],[1,1,0],[0,0,1]]"),
        ("Week 3,,\n,,\n1,1,\n,,1", "size=2x3", "[[1,1,0],[0,0,1]]"),
        (",\n,", "", "[[0,0],[0,0]]"),
    ]);
}

#[test]
fn wide_characters_and_older_encodings_are_read() {
    let emoji = entry(utf16("\u{feff}🟨⬛\r\n⬛⬛", u16::to_le_bytes), "lit=🟨");
    assert_eq!(emoji.puzzle, "10/00".parse());
    let western = entry(b"R\xe4tsel\n1\xa02\n3\xa0\x96", "");
    assert_eq!((western.title.as_deref(), western.puzzle), (Some("Rätsel"), "1 2/3 0".parse()));
}
