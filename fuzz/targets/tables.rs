//! A table file that has been damaged, cut, lengthened or replaced never yields wrong words.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use tilewise::tables::{self, fuzzing};

const KEY: &str = "3x3-fuzz";
/// The header's bytes that say nothing about the table: who asked for it, and the padding.
const FREE: [std::ops::Range<usize>; 2] = [12..16, 28..32];

/// A table; bytes to flip in its file; how much of the file to keep; and what to put after that.
type Case<'a> = (Vec<u64>, Vec<(u8, u8)>, Option<u8>, &'a [u8]);

fuzz_target!(|case: Case<'_>| {
    let (words, flips, kept, tail) = case;
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fuzzing::store(folder, KEY, &words).unwrap();
    let path = fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    let good = fs::read(&path).unwrap();

    let mut file = good.clone();
    for (at, bits) in flips {
        file[usize::from(at) % good.len()] ^= bits;
    }
    file.truncate(kept.map_or(usize::MAX, usize::from));
    file.extend(tail);
    fs::write(&path, &file).unwrap();
    assert_eq!(tables::list(folder).unwrap().len(), 1);

    match fuzzing::load(folder, KEY) {
        None => assert!(file != good || words.is_empty()),
        // Whatever is believed must be the file that saving those words gives. Less than a word
        // after its end is never read.
        Some(loaded) => {
            fuzzing::store(folder, KEY, &loaded).unwrap();
            let mut saved = fs::read(&path).unwrap();
            FREE.into_iter().for_each(|free| saved[free.clone()].copy_from_slice(&file[free]));
            assert!(file.starts_with(&saved) && file.len() < saved.len() + 8);
        }
    }
});
