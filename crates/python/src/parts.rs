//! A file of boards cut into parts, each of which holds all that another machine needs.
//!
//! The client reads the file, so workers need neither it nor any preset that it names.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tilewise::notation::{Entry, Reader};
use tilewise::slide::Metric;
use tilewise::{Error, Family, Puzzle, Request, batch};

use crate::answers::Solving;
use crate::settings::Settings;
use crate::source::{self, Board};
use crate::{invalid, waiting};

/// A part is full at this weight, meant to be far more work than dask's 10 ms for a task.
const FULL: usize = 10_000;

/// An entry on its way to a worker.
#[derive(Serialize, Deserialize)]
struct Parcel {
    line: usize,
    /// As text, so that an `id` of `null` stays one.
    id: Option<String>,
    title: Option<String>,
    is_flip: Option<bool>,
    request: Result<Request, String>,
}

impl Parcel {
    fn pack(entry: Entry) -> Self {
        let Entry { line, id, title, family, puzzle, .. } = entry;
        let request = puzzle.map_err(|error| error.at_line(line).to_string());
        Self {
            line,
            id: id.map(|id| id.get().to_owned()),
            title,
            is_flip: family.map(|family| family == Family::Flip),
            request: request.map(|puzzle| Request::from(&puzzle)),
        }
    }

    fn unpack(self) -> serde_json::Result<Entry> {
        let request = self.request.map_err(Error::new);
        let mut entry = Entry::from(request.and_then(|own| own.resolve(&Request::default())));
        entry.line = self.line;
        entry.id = self.id.map(RawValue::from_string).transpose()?;
        entry.title = self.title;
        entry.family =
            self.is_flip.map(|is_flip| if is_flip { Family::Flip } else { Family::Slide });
        Ok(entry)
    }
}

/// A guess at a board's cost that depends on nothing but the board, so that reruns cut alike.
fn weight(entry: &Entry) -> usize {
    match &entry.puzzle {
        Err(_) => 1,
        Ok(puzzle) if batch::is_surely_quick(puzzle) => 1,
        Ok(Puzzle::Slide(puzzle)) if puzzle.size().cells() <= 16 => match puzzle.metric() {
            Metric::Single => FULL / 400,
            _ => FULL / 10,
        },
        Ok(Puzzle::Flip(puzzle)) if puzzle.size().cells() <= 400 => FULL / 400,
        Ok(_) => FULL,
    }
}

/// An iterator of parts, each with the number of its boards.
#[pyclass(frozen)]
pub(crate) struct Parts {
    reader: Mutex<Reader<BufReader<File>>>,
    boards_each: Option<usize>,
}

#[pymethods]
impl Parts {
    #[new]
    fn new(path: PathBuf, boards_each: Option<usize>, settings: &Settings) -> PyResult<Self> {
        let reader =
            Reader::new(source::open(&path)?, settings.flags.clone(), settings.ignore_unknown);
        Ok(Self { reader: Mutex::new(reader), boards_each })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<(Vec<u8>, usize)>> {
        py.detach(|| {
            let (mut parcels, mut load) = (Vec::new(), 0);
            for chunk in &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner) {
                let entry = chunk.parse();
                load += weight(&entry);
                parcels.push(Parcel::pack(entry));
                if self.boards_each.map_or(load >= FULL, |each| parcels.len() >= each) {
                    break;
                }
            }
            let part = serde_json::to_vec(&parcels).map_err(invalid)?;
            Ok((!parcels.is_empty()).then_some((part, parcels.len())))
        })
    }
}

/// The answers to a part, as JSON Lines. A worker runs a part on each of its threads.
#[pyfunction]
pub(crate) fn solve_part(
    py: Python<'_>,
    part: &[u8],
    file: &str,
    settings: &Settings,
    poll: Py<PyAny>,
) -> PyResult<Vec<u8>> {
    let file: Arc<str> = file.into();
    let lines = waiting::interruptibly(py, &settings.effort, Some(poll), |effort, cancel| {
        let board =
            |parcel: Parcel| Ok(Board { entry: parcel.unpack()?, file: Some(file.clone()) });
        let parcels: Vec<Parcel> = serde_json::from_slice(part)?;
        let boards = parcels.into_iter().map(board).collect::<serde_json::Result<_>>()?;
        let mut lines = Vec::new();
        for finding in (Solving { effort, cancel, stats: settings.stats }).all(boards, 1) {
            finding.write_line(&mut lines);
        }
        serde_json::Result::Ok(lines)
    });
    lines?.map_err(invalid)
}
