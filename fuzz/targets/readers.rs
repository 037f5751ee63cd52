//! Any bytes under any flags: no panic, no raw control character, and what is read can be written
//! and read again.

#![no_main]

use std::io::BufReader;

use libfuzzer_sys::fuzz_target;
use tilewise::notation::{self, Entry, Notation, Reader};
use tilewise::presets::Preset;
use tilewise::{Puzzle, Request, printable};

/// The last byte's low bits pick one of these, a notation, or nothing.
const FLAGS: [(&str, &str); 20] = [
    ("puzzle", "flip"),
    ("puzzle", "slide"),
    ("puzzle", "ring"),
    ("puzzle", "arrows"),
    ("puzzle", "fifteen"),
    ("size", "2x3"),
    ("states", "12"),
    ("lit", "X"),
    ("lit", "0"),
    ("goal", "1_/01"),
    ("goal", "0 1/2 3"),
    ("buttons", "1,2 2"),
    ("blank", "b"),
    ("blank", "4"),
    ("first_state", "1"),
    ("board_key", "cells"),
    ("layout", "hex"),
    ("layout", "cube"),
    ("edges", "1,2 2,3"),
    ("goal", "AA?/B#_"),
];

fuzz_target!(|data: &[u8]| {
    let Some((&choice, input)) = data.split_last() else { return };
    let mut flags = Request::default();
    let pick = usize::from(choice % 32);
    if let Some((key, value)) = FLAGS.get(pick) {
        flags.set(key, value).unwrap();
    } else if let Some(from) = Notation::ALL.get(pick - FLAGS.len()) {
        flags.set("from", from.name()).unwrap();
    }
    let capacity = if choice & 32 == 0 { 4096 } else { 3 };
    let reader = Reader::new(BufReader::with_capacity(capacity, input), flags, choice & 64 != 0);
    let reader = if choice & 128 == 0 { reader } else { reader.complete() };
    assert_ne!(reader.map(|chunk| check(chunk.parse())).count(), 0);

    let Ok(text) = std::str::from_utf8(input) else { return };
    let _ = text.parse::<Preset>();
    let _ = text.parse::<Request>();
    let _ = Request::new().set_graph(text);
    // The fuzzer cannot guess check letters, so only this gets it into an ID's bits.
    if text.starts_with("tw1") || text.starts_with("tw2") {
        let sum = crc32fast::hash(input);
        let check_letters = [sum / 26 % 26, sum % 26].map(|letter| char::from(b'a' + letter as u8));
        check(format!("{text}{}", String::from_iter(check_letters)).parse::<Puzzle>().into());
    }
});

fn check(entry: Entry) {
    let error = entry.puzzle.as_ref().err().map(ToString::to_string);
    let (id, marks) = (entry.id.map(|id| id.to_string()), entry.marks.map(String::from_iter));
    let remarks = entry.remarks.iter().map(ToString::to_string);
    for text in [error, entry.title, id, marks].into_iter().flatten().chain(remarks) {
        assert_eq!(printable(&text), text);
    }
    let Ok(puzzle) = entry.puzzle else { return };
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
    for notation in [Notation::Json, Notation::Id] {
        assert_eq!(notation::write(&puzzle, notation).unwrap().parse().as_ref(), Ok(&puzzle));
    }
}
