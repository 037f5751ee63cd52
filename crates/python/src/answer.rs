//! A board and what became of it. JSON and pictures are made only when they are asked for.

use std::sync::Arc;

use pyo3::prelude::*;
use pythonize::pythonize;
use serde_transcode::Transcoder;
use tilewise::check::Check;
use tilewise::notation::{self, Entry, Notation};
use tilewise::{Puzzle, Report, Wording, draw};

use crate::errors::{invalid, invalid_in, worded, wording};
use crate::work::{Question, Solve};

#[derive(Clone)]
#[pyclass(frozen)]
pub(crate) struct Answer {
    pub(crate) entry: Entry,
    pub(crate) file: Option<Arc<str>>,
    pub(crate) work: Work,
}

#[derive(Clone)]
pub(crate) enum Work {
    Read,
    Solved { report: Report, is_hint: bool, stats: bool },
    Checked(Box<Check>),
}

impl Answer {
    pub(crate) fn new(entry: Entry, file: Option<Arc<str>>) -> Self {
        Self { entry, file, work: Work::Read }
    }

    /// The puzzle, or the exception for a bad board. `index` is its place in a list of boards.
    pub(crate) fn puzzle(&self, index: Option<usize>) -> PyResult<&Puzzle> {
        self.entry.puzzle.as_ref().map_err(|error| {
            let list = index.map(|index| format!("boards[{index}]: "));
            let file = self.file.as_ref().map(|file| format!("{file}: "));
            invalid_in(&list.into_iter().chain(file).collect::<String>(), error)
        })
    }

    /// A bad board stays as it is.
    pub(crate) fn solved(mut self, stats: bool, question: Question, solve: Solve<'_>) -> Self {
        if let Ok(puzzle) = &self.entry.puzzle {
            self.work = Work::Solved { report: solve(puzzle, question), is_hint: false, stats };
        }
        self
    }

    pub(crate) fn line(&self, wording: Wording) -> String {
        let mut line = Vec::with_capacity(256);
        let answer = match (&self.entry.puzzle, &self.work) {
            (Err(error), _) => tilewise::Answer::invalid(error),
            (Ok(_), Work::Read) => return json(&self.entry.request().ok()) + "\n",
            (Ok(puzzle), Work::Solved { report, is_hint, stats }) => {
                tilewise::Answer::new(puzzle, report).with_next(*is_hint).with_stats(*stats)
            }
            (Ok(puzzle), Work::Checked(check)) => tilewise::Answer::checked(puzzle, check),
        };
        let place = |file| answer.with_place(file, self.entry.line.max(1));
        let answer = self.file.as_deref().map_or(answer, place);
        answer.with_entry(&self.entry).with_wording(wording).write_line(&mut line);
        String::from_utf8(line).expect("JSON is UTF-8")
    }
}

#[pymethods]
impl Answer {
    pub(crate) fn json(&self) -> String {
        let mut line = self.line(wording());
        line.pop();
        line
    }

    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = self.json();
        // These may hold fractions and huge numbers, which serde would round.
        let is_huge =
            |report: &Report| report.count().is_some_and(|count| count.to_u64().is_none());
        if self.entry.id.is_some()
            || matches!(&self.work, Work::Solved { stats, report, .. } if *stats || is_huge(report))
        {
            return py.import("tilewise._results")?.call_method1("loads", (json,));
        }
        Ok(pythonize(py, &Transcoder::new(&mut serde_json::Deserializer::from_str(&json)))?)
    }

    /// A solution's length and lower bound, without the JSON of what may be a huge solution.
    fn bounds(&self) -> Option<(u64, u64)> {
        let Work::Solved { report, .. } = &self.work else { return None };
        report.outcome.solution().map(|solution| (solution.length(), solution.lower_bound()))
    }

    /// What came with a good board and has no key in a request.
    fn notes<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Entry { puzzle: Ok(_), title, line, remarks, .. } = &self.entry else {
            return Ok(None);
        };
        let (file, remarks) = (self.file.as_deref(), worded(remarks));
        let notes =
            serde_json::json!({ "title": title, "file": file, "line": line, "remarks": remarks });
        Ok(Some(pythonize(py, &notes)?))
    }

    fn text(&self) -> PyResult<String> {
        let Entry { puzzle, marks, moves_as, remarks, .. } = &self.entry;
        let text = draw::Text::default().with_wording(wording()).with_remarks(remarks);
        let text = text.with_marks(marks.as_deref()).with_moves_as(*moves_as);
        Ok(match (puzzle, &self.work) {
            (Err(error), _) => format!("Invalid: {}", error.worded(wording())),
            (Ok(puzzle), Work::Read) => notation::write(puzzle, Notation::Grid).map_err(invalid)?,
            (Ok(puzzle), Work::Solved { report, is_hint: true, .. }) => {
                text.hint_report(puzzle, report)
            }
            (Ok(puzzle), Work::Solved { report, .. }) => text.report(puzzle, report),
            (Ok(puzzle), Work::Checked(check)) => text.check(puzzle, check),
        })
    }

    /// Nothing for a board that is too large, nor for a hint, as the image would give all away.
    fn svg(&self) -> Option<String> {
        let Entry { puzzle, title, moves_as, remarks, .. } = &self.entry;
        let image = draw::Svg::new(puzzle.as_ref().ok()?).ok()?;
        let image = image.with_wording(wording()).with_title(title.as_deref());
        let image = image.with_moves_as(*moves_as).with_remarks(remarks);
        match &self.work {
            Work::Read => Some(image.board()),
            Work::Solved { report, is_hint: false, .. } => Some(image.outcome(&report.outcome)),
            _ => None,
        }
    }
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the library's types have only string keys")
}
