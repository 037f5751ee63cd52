//! What a caller gave as boards, on its way to the library's reader.

use std::io::BufRead;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyString, PyTuple};
use tilewise::notation::{Entry, Reader};
use tilewise::{Cancel, Error, ErrorKind};

use crate::answer::Answer;
use crate::files::open;
use crate::settings::Settings;

pub(crate) enum Source {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    /// A list or a dictionary as a JSON request; it comes as a tuple of one string.
    Object(PyBackedStr),
    File(PathBuf),
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    // A derived conversion would raise and catch an exception for each variant that it passes.
    fn extract(source: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(if source.is_instance_of::<PyString>() {
            Self::Text(source.extract()?)
        } else if source.is_instance_of::<PyTuple>() {
            Self::Object(source.extract::<(PyBackedStr,)>()?.0)
        } else if source.is_instance_of::<PyBytes>() {
            Self::Bytes(source.extract()?)
        } else {
            Self::File(source.extract()?)
        })
    }
}

impl Source {
    fn boards(&self, settings: &Settings) -> PyResult<impl Iterator<Item = Answer>> {
        let (input, file): (Box<dyn BufRead>, Option<Arc<str>>) = match self {
            Self::Text(text) | Self::Object(text) => (Box::new(text.as_bytes()), None),
            Self::Bytes(bytes) => (Box::new(&**bytes), None),
            Self::File(path) => (Box::new(open(path)?), Some(path.to_string_lossy().into())),
        };
        let reader = Reader::new(input, settings.flags.clone(), settings.ignore_unknown).complete();
        Ok(reader.map(move |chunk| {
            let mut entry = chunk.parse();
            entry.puzzle = entry.puzzle.map_err(|error| match self {
                // The user never saw this JSON, so a place in it would mean nothing.
                Self::Object(_) => error.unplaced(),
                Self::Text(text) if looks_like_image_name(text) => Error::of(
                    ErrorKind::Syntax,
                    "a str is the board itself: give an image file as pathlib.Path(...)",
                ),
                _ => error,
            });
            Answer::new(entry, file.clone())
        }))
    }

    pub(crate) fn all_boards(
        &self,
        keep_invalid: bool,
        settings: &Settings,
        cancel: &Cancel,
    ) -> PyResult<Vec<Answer>> {
        let judge = |mut board: Answer| {
            // An error about one of many boards must say which.
            let line = board.entry.line;
            board.entry.puzzle = board.entry.puzzle.map_err(|error| error.at_line(line));
            if !keep_invalid {
                board.puzzle(None)?;
            }
            Ok(board)
        };
        self.boards(settings)?.take_while(|_| !cancel.is_cancelled()).map(judge).collect()
    }

    /// The only board, which may be bad.
    pub(crate) fn board(&self, settings: &Settings) -> PyResult<Answer> {
        let mut boards = self.boards(settings)?;
        let failed = |kind, cause| Answer::new(Entry::failed(Error::of(kind, cause)), None);
        Ok(match (boards.next(), boards.next()) {
            (None, _) => failed(ErrorKind::Missing, "there is no board"),
            (Some(first), Some(_)) if first.entry.puzzle.is_ok() => failed(
                ErrorKind::Ambiguous,
                "there are several boards: give the whole text or the file to solve_many",
            ),
            (Some(first), _) => first,
        })
    }

    /// [`board`](Self::board) for a caller that holds the GIL, which a file or an image may keep too long.
    pub(crate) fn only_board(&self, py: Python<'_>, settings: &Settings) -> PyResult<Answer> {
        match self {
            Self::File(_) | Self::Bytes(_) => py.detach(|| self.board(settings)),
            _ => self.board(settings),
        }
    }
}

fn looks_like_image_name(text: &str) -> bool {
    let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["png", "jpg", "jpeg", "webp"].iter().any(|usual| ending.eq_ignore_ascii_case(usual))
}
