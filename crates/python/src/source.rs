//! What a caller gave as boards, on its way to the library's reader.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyString, PyTuple};
use tilewise::Error;
use tilewise::notation::{Entry, Reader};

use crate::invalid;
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

/// An entry, and the name of the file that it is from.
pub(crate) struct Board {
    pub(crate) entry: Entry,
    pub(crate) file: Option<Arc<str>>,
}

impl Board {
    /// The command line's message, if the board is bad.
    pub(crate) fn complaint(&self) -> Option<String> {
        let error = self.entry.puzzle.as_ref().err()?;
        Some(
            self.file.as_ref().map_or_else(|| error.to_string(), |file| format!("{file}: {error}")),
        )
    }

    /// Makes sure that an error about one of many boards says which.
    pub(crate) fn among_others(mut self) -> Self {
        let line = self.entry.line;
        self.entry.puzzle = self.entry.puzzle.map_err(|error| error.at_line(line));
        self
    }
}

impl Source {
    pub(crate) fn boards(&self, settings: &Settings) -> PyResult<impl Iterator<Item = Board>> {
        let (input, file): (Box<dyn BufRead>, Option<Arc<str>>) = match self {
            Self::Text(text) | Self::Object(text) => (Box::new(text.as_bytes()), None),
            Self::Bytes(bytes) => (Box::new(&**bytes), None),
            Self::File(path) => (Box::new(open(path)?), Some(path.to_string_lossy().into())),
        };
        let is_object = matches!(self, Self::Object(_));
        let reader = Reader::new(input, settings.flags.clone(), settings.ignore_unknown);
        Ok(reader.map(move |chunk| {
            let entry = chunk.parse();
            Board { entry: if is_object { unplaced(entry) } else { entry }, file: file.clone() }
        }))
    }

    /// The only board, which may be bad.
    pub(crate) fn board(&self, settings: &Settings) -> PyResult<Board> {
        let mut boards = self.boards(settings)?;
        let failed = |cause| Board { entry: Entry::failed(Error::new(cause)), file: None };
        Ok(match (boards.next(), boards.next()) {
            (None, _) => failed("there is no board"),
            (Some(first), Some(_)) if first.entry.puzzle.is_ok() => {
                failed("there are several boards: give the whole text or the file to solve_many")
            }
            (Some(first), _) => first,
        })
    }

    pub(crate) fn good_board(&self, settings: &Settings) -> PyResult<Board> {
        let board = self.board(settings)?;
        board.complaint().map_or(Ok(board), |complaint| Err(invalid(complaint)))
    }
}

/// Drops a place in JSON that the user never saw.
pub(crate) fn unplaced(mut entry: Entry) -> Entry {
    entry.puzzle = entry.puzzle.map_err(|error| Error::new(error.cause()));
    entry
}

/// Fails with the exception that Python's own `open` would raise.
pub(crate) fn open(path: &Path) -> PyResult<BufReader<File>> {
    File::open(path).map(BufReader::new).map_err(|error| {
        io::Error::new(error.kind(), format!("{}: cannot open it: {error}", path.display())).into()
    })
}
