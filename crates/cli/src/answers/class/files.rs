//! The files that a class has handed in.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use tilewise::notation::{decode_file, pbm};
use tilewise::{Error, ErrorKind, Result};

use crate::console::file;
use crate::input::paths;

pub(crate) const MOST_BYTES: u64 = 256 << 20;

/// The first bytes of what word processors and cameras save.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "an office document or a ZIP archive"),
    (b"\xd0\xcf\x11\xe0", "an office document"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

pub(super) struct HandedIn {
    /// Its name, with the folders that tell it from the others.
    pub(super) id: String,
    pub(super) path: PathBuf,
    is_named: bool,
}

/// Every file that `names` stand for, once, but for those in a folder that are `boards`.
pub(super) fn list(names: &[PathBuf], boards: &[PathBuf]) -> Vec<HandedIn> {
    let boards = Vec::from_iter(boards.iter().filter_map(|path| path.canonicalize().ok()));
    let is_board = |path: &Path| path.canonicalize().is_ok_and(|path| boards.contains(&path));
    let (mut files, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for name in names {
        for path in paths::files(name) {
            let inside = path.strip_prefix(name).ok().filter(|rest| !rest.as_os_str().is_empty());
            let is_named = path == *name;
            if !is_named && (inside.is_some_and(is_litter) || is_board(&path)) {
                continue;
            }
            let id = inside.or(path.file_name().map(Path::new)).unwrap_or(&path);
            let id = id.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            files.extend(seen.insert(path.clone()).then_some(HandedIn { id, path, is_named }));
        }
    }
    let mut counts = HashMap::<String, usize>::new();
    files.iter().for_each(|file| *counts.entry(file.id.clone()).or_default() += 1);
    for file in files.iter_mut().filter(|file| counts[&file.id] > 1) {
        file.id = file.path.to_string_lossy().into_owned();
    }
    files
}

/// What a system or an editor leaves in a folder.
fn is_litter(path: &Path) -> bool {
    path.iter().map(|part| part.to_string_lossy().to_lowercase()).any(|name| {
        ["thumbs.db", "desktop.ini", "__macosx"].contains(&&*name) || name.starts_with("~$")
    })
}

impl HandedIn {
    pub(super) fn read(&self) -> Result<String> {
        let refuse = |error| Error::of(ErrorKind::Io, format!("cannot open it: {error}"));
        let kind = fs::metadata(&self.path).map_err(refuse)?;
        if kind.is_dir() {
            fs::read_dir(&self.path).map_err(refuse)?;
            let cause = "this folder has no files, or is a link within one";
            return Err(Error::of(ErrorKind::Missing, cause));
        } else if !kind.is_file() && !self.is_named {
            // Nobody may ever write to such a pipe.
            return Err(Error::of(ErrorKind::Io, "this is not a regular file"));
        }
        file::check_size(kind.len(), MOST_BYTES, "the file")?;
        let input = fs::File::open(&self.path).map_err(refuse)?;
        text_of(&file::read_all(input, MOST_BYTES, "the file")?)
    }
}

/// The text of a solution's file.
pub(crate) fn text_of(bytes: &[u8]) -> Result<String> {
    if let Some((_, what)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        let cause = format!("this is {what}: save the moves as plain text");
        return Err(Error::of(ErrorKind::Unsupported, cause));
    }
    let [b'P', b'1' | b'4', ..] = bytes else { return decode_file(bytes) };
    let presses = pbm::read(bytes)?;
    file::check_size(2 * presses.size().cells() as u64, MOST_BYTES, "its grid as text")?;
    Ok(presses.to_string().replace(' ', ""))
}
