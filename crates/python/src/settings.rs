//! The keywords of a call, checked once.

use std::collections::BTreeMap;
use std::time::Duration;

use pyo3::prelude::*;
use serde_json::value::RawValue;
use tilewise::{Effort, Request};

use crate::invalid;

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
        flags, *, time_limit=None, optimal=false, threads=None, memory=None, stats=false,
        ignore_unknown=false
    ))]
    fn new(
        flags: &str,
        time_limit: Option<f64>,
        optimal: bool,
        threads: Option<i64>,
        memory: Option<&Bound<'_, PyAny>>,
        stats: bool,
        ignore_unknown: bool,
    ) -> PyResult<Self> {
        let mut effort = Effort::default().with_optimal(optimal);
        if let Some(seconds) = time_limit {
            let refusal = |_| invalid("time_limit: give a number of seconds from 0 up");
            effort = effort.with_time_limit(Duration::try_from_secs_f64(seconds).map_err(refusal)?);
        }
        if let Some(threads) = threads {
            let threads = usize::try_from(threads).ok().filter(|&threads| threads > 0);
            effort =
                effort.with_threads(threads.ok_or_else(|| invalid("threads: give 1 or more"))?);
        }
        if let Some(memory) = memory {
            let bytes = tilewise_cli::parse_memory(memory.str()?.to_str()?);
            effort = effort.with_memory(bytes.map_err(|why| invalid(format!("memory: {why}")))?);
        }
        Ok(Self { flags: keywords(flags)?, effort, stats, ignore_unknown })
    }
}

/// Reads the keywords as a request, but `puzzle` as a flag, which may name a file.
fn keywords(json: &str) -> PyResult<Request> {
    let mut keys: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
    let name = keys.remove("puzzle").and_then(|name| serde_json::from_str(name.get()).ok());
    let (Some::<String>(name), Ok(others)) = (name, serde_json::to_string(&keys)) else {
        return request(json);
    };
    let mut flags = request(&others)?;
    flags.set("puzzle", &name).map_err(invalid)?;
    Ok(flags)
}

/// Reads JSON that the package wrote. A place in it would mean nothing to the user.
pub(crate) fn request(json: &str) -> PyResult<Request> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        invalid(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
    })
}
