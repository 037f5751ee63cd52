//! The keywords of a call, checked once.

use std::time::Duration;

use pyo3::prelude::*;
use tilewise::{Effort, Error, ErrorKind, Request, Result};

use crate::errors::{bad_setting, invalid};

#[pyclass(frozen)]
pub(crate) struct Settings {
    /// What the command line would have as flags.
    pub(crate) flags: Request,
    pub(crate) effort: Effort,
    pub(crate) stats: bool,
    pub(crate) ignore_unknown: bool,
}

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (
        flags, *, puzzle=None, time_limit=None, optimal=false, threads=None, memory=None, stats=false,
        ignore_unknown=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        flags: &str,
        puzzle: Option<&str>,
        time_limit: Option<f64>,
        optimal: bool,
        threads: Option<i64>,
        memory: Option<&Bound<'_, PyAny>>,
        stats: bool,
        ignore_unknown: bool,
    ) -> PyResult<Self> {
        let mut effort = Effort::default().with_optimal(optimal);
        if let Some(seconds) = time_limit {
            let refusal = |_| bad_setting("time_limit: give a number of seconds from 0 up");
            effort = effort.with_time_limit(Duration::try_from_secs_f64(seconds).map_err(refusal)?);
        }
        if let Some(threads) = threads {
            let threads = usize::try_from(threads).ok().filter(|&threads| threads > 0);
            effort =
                effort.with_threads(threads.ok_or_else(|| bad_setting("threads: give 1 or more"))?);
        }
        if let Some(memory) = memory {
            let bytes = tilewise_cli::parse_memory(memory.str()?.to_str()?);
            effort =
                effort.with_memory(bytes.map_err(|why| bad_setting(format!("memory: {why}")))?);
        }
        let mut flags = request(flags).map_err(invalid)?;
        // Unlike a request's key, the keyword may name a file.
        puzzle.map_or(Ok(()), |name| flags.set("puzzle", name)).map_err(invalid)?;
        Ok(Self { flags, effort, stats, ignore_unknown })
    }
}

/// Reads JSON that the package wrote. A place in it would mean nothing to the user.
pub(crate) fn request(json: &str) -> Result<Request> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::of(ErrorKind::Setting, cause)
    })
}
