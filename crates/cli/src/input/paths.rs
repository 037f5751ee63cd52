//! The files that a name on the command line stands for.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tilewise::{Error, ErrorKind as Kind, Puzzle};

/// Every file in a folder and the folders in it, or that fits a pattern which the shell has left
/// alone; otherwise, or if there is none, the name itself.
pub(crate) fn files(name: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if name.is_dir() {
        add_folder(name, &mut files);
    } else if let Some(pattern) =
        name.to_str().filter(|text| text.contains(['*', '?']) && !name.exists())
    {
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        for path in glob::glob_with(pattern, options).into_iter().flatten().flatten() {
            if path.is_dir() { add_folder(&path, &mut files) } else { files.push(path) }
        }
    }
    if files.is_empty() { vec![name.to_owned()] } else { files }
}

/// Passes over hidden files, and follows no link to a folder, which could lead in a circle.
fn add_folder(folder: &Path, files: &mut Vec<PathBuf>) {
    let Ok(entries) = fs::read_dir(folder) else { return files.push(folder.to_owned()) };
    let is_shown = |entry: &fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut paths: Vec<_> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() && !path.is_symlink() {
            add_folder(&path, files)
        } else {
            files.push(path)
        }
    }
}

/// Opens a file, or says what else its name may have been meant for.
pub(super) fn open(path: &Path) -> Result<fs::File, Error> {
    if path.is_dir() && fs::read_dir(path).is_ok() {
        return Err(Error::of(Kind::Missing, "this folder has no files, or is a link within one"));
    }
    fs::File::open(path).map_err(|error| {
        let name = path.to_string_lossy();
        let is_board = !name.contains(char::is_alphabetic) || name.parse::<Puzzle>().is_ok();
        Error::of(
            Kind::Io,
            match error.kind() {
                ErrorKind::NotFound | ErrorKind::InvalidFilename if is_board => {
                    "no such file; for a board, use --board".to_owned()
                }
                _ if name.contains(['*', '?']) => "no file fits this pattern".to_owned(),
                _ => format!("cannot open it: {error}"),
            },
        )
    })
}
