//! Turns files, standard input or `--board` into one stream of unparsed boards.

mod board;
pub(crate) mod paths;
mod relay;

use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal};
use std::path::PathBuf;

use tilewise::notation::{Entry, Reader};
use tilewise::{Error, Request};

use crate::console::output;
use crate::flags::InputFlags;
pub(crate) use board::Board;
pub(crate) use relay::Relay;

const BUFFER_BYTES: usize = 64 << 10;

enum Origin {
    Text(String),
    Stdin,
    File(PathBuf),
}

pub(crate) struct Input {
    origins: Vec<Origin>,
    flags: Request,
    ignore_unknown: bool,
}

impl Input {
    /// `flags` fill in what the boards leave open.
    pub(crate) fn new(input: &InputFlags, flags: Request) -> Self {
        let origins = |path: &PathBuf| match path == "-" {
            true => vec![Origin::Stdin],
            false => paths::files(path).into_iter().map(Origin::File).collect(),
        };
        let origins = match (&input.files[..], &input.board) {
            ([], Some(text)) => vec![Origin::Text(text.clone())],
            // A graph needs no board, so nobody is asked to type one.
            ([], None) if flags.has_graph() && io::stdin().is_terminal() => {
                vec![Origin::Text(String::new())]
            }
            ([], None) => vec![Origin::Stdin],
            (files, _) => files.iter().flat_map(origins).collect(),
        };
        Self { origins, flags, ignore_unknown: input.ignore_unknown }
    }

    /// For each origin, its name if it is a file.
    pub(crate) fn file_names(&self) -> Vec<Option<String>> {
        let name = |origin: &Origin| match origin {
            Origin::File(path) => Some(path.to_string_lossy().into_owned()),
            _ => None,
        };
        self.origins.iter().map(name).collect()
    }

    /// Whether reading may have to wait for another process, or for a person.
    pub(crate) fn may_block(&self) -> bool {
        self.origins.iter().any(Origin::may_block)
    }

    /// Opens each origin only when its turn comes.
    pub(crate) fn boards(self) -> impl Iterator<Item = Board> + Send {
        self.origins.into_iter().enumerate().flat_map(move |(origin, source)| {
            let may_block = source.may_block();
            let (reader, failure) = match source.open() {
                Ok(bytes) => {
                    let reader = Reader::new(bytes, self.flags.clone(), self.ignore_unknown);
                    (Some(if may_block { reader } else { reader.complete() }), None)
                }
                Err(error) => (None, Some(Box::new(Entry::failed(error)))),
            };
            let chunks = reader.into_iter().flatten().map(Ok).chain(failure.map(Err));
            chunks.map(move |chunk| Board { origin, chunk })
        })
    }
}

impl Origin {
    fn may_block(&self) -> bool {
        match self {
            Self::Text(_) => false,
            Self::Stdin => !stdin_is_complete(),
            Self::File(path) => fs::metadata(path).is_ok_and(|file| !file.is_file()),
        }
    }

    fn open(self) -> Result<Box<dyn BufRead + Send>, Error> {
        Ok(match self {
            Self::Text(text) => Box::new(Cursor::new(text)),
            Self::File(path) => {
                Box::new(BufReader::with_capacity(BUFFER_BYTES, paths::open(&path)?))
            }
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    output::remark("Type or paste a board, and then an empty line. Ctrl-C quits.");
                }
                Box::new(BufReader::with_capacity(BUFFER_BYTES, io::stdin()))
            }
        })
    }
}

/// Whether standard input is a file, or a pipe whose writer has finished.
#[cfg(unix)]
fn stdin_is_complete() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{FileType, fstat};

    let stdin = io::stdin();
    let mut polled = [PollFd::new(&stdin, PollFlags::IN)];
    fstat(&stdin).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_file())
        || poll(&mut polled, Some(&Timespec::default())).is_ok()
            && polled[0].revents().contains(PollFlags::HUP)
}

#[cfg(not(unix))]
fn stdin_is_complete() -> bool {
    false
}
