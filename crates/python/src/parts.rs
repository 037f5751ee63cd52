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
use tilewise::{Message, Puzzle, Request, batch};
use tilewise_cli::FLAGS;

use crate::answer::{Answer, json};
use crate::errors::bad_setting;
use crate::settings::Settings;
use crate::{files, work};

/// A part is full at this weight, meant to be far more work than dask's 10 ms for a task.
const FULL: usize = 10_000;

/// An entry on its way to a worker.
#[derive(Serialize, Deserialize)]
struct SentEntry {
    line: usize,
    /// As text, so that an `id` of `null` stays one.
    id: Option<String>,
    title: Option<String>,
    remarks: Vec<String>,
    moves_as: serde_json::Value,
    /// A bad board needs no worker, so its whole answer travels in its place.
    request: Result<Request, String>,
}

impl SentEntry {
    fn new(mut entry: Entry, file: &Arc<str>) -> Self {
        let (line, title) = (entry.line, entry.title.clone());
        let id = entry.id.as_ref().map(|id| id.get().to_owned());
        let remarks = entry.remarks.iter().map(|remark| remark.worded(FLAGS)).collect();
        let moves_as = serde_json::json!(entry.moves_as);
        entry.puzzle = entry.puzzle.map_err(|error| error.at_line(line));
        let request = match &entry.puzzle {
            Ok(puzzle) => Ok(Request::from(puzzle)),
            Err(_) => Err(Answer::new(entry, Some(file.clone())).line(FLAGS)),
        };
        Self { line, id, title, remarks, moves_as, request }
    }

    fn answer(self, file: &str, stats: bool, solve: work::Solve<'_>) -> serde_json::Result<String> {
        let mut entry = match self.request {
            Ok(request) => Entry::from(request.resolve(&Request::default())),
            Err(answer) => return Ok(answer),
        };
        (entry.line, entry.title) = (self.line, self.title);
        entry.remarks = self.remarks.iter().map(Message::new).collect();
        entry.moves_as = self.moves_as.as_str().and_then(|name| name.parse().ok());
        entry.id = self.id.map(RawValue::from_string).transpose()?;
        Ok(Answer::new(entry, Some(file.into()))
            .solved(stats, work::Question::One, solve)
            .line(FLAGS))
    }
}

/// A guess at a board's cost that depends on nothing but the board, so that reruns cut alike.
fn weight(entry: &Entry) -> usize {
    match &entry.puzzle {
        Err(_) => 1,
        Ok(puzzle) if batch::is_surely_quick(puzzle) => 1,
        Ok(Puzzle::Slide(puzzle)) if puzzle.size().cells() <= 16 => match puzzle.metric() {
            Metric::Single if puzzle.is_ordinary() => FULL / 400,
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
    file: Arc<str>,
    boards_each: Option<usize>,
}

#[pymethods]
impl Parts {
    #[new]
    fn new(path: PathBuf, boards_each: Option<usize>, settings: &Settings) -> PyResult<Self> {
        let reader =
            Reader::new(files::open(&path)?, settings.flags.clone(), settings.ignore_unknown)
                .complete();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { reader: Mutex::new(reader), file, boards_each })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<(Vec<u8>, usize)>> {
        py.detach(|| {
            let (mut entries, mut load) = (Vec::new(), 0);
            for chunk in &mut *self.reader.lock().unwrap_or_else(PoisonError::into_inner) {
                let entry = chunk.parse();
                load += weight(&entry);
                entries.push(SentEntry::new(entry, &self.file));
                if self.boards_each.map_or(load >= FULL, |each| entries.len() >= each) {
                    break;
                }
            }
            Ok((!entries.is_empty()).then(|| (json(&entries).into_bytes(), entries.len())))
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
    let lines = work::interruptibly(py, &settings.effort, Some(poll), |effort, cancel| {
        let entries = serde_json::from_slice::<Vec<SentEntry>>(part)?.into_iter();
        let answer =
            |entry: SentEntry, solve: work::Solve<'_>| entry.answer(file, settings.stats, solve);
        work::map(entries, 1, effort, cancel, answer).into_iter().collect::<Result<String, _>>()
    });
    lines?.map(String::into_bytes).map_err(bad_setting)
}
