//! The keywords of a call, checked once.

use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use tilewise::picture::{Hints, Image};
use tilewise::{Effort, Error, ErrorKind, Request, Result, notation};

use crate::errors::{bad_setting, invalid, invalid_in, worded};
use crate::files;

#[derive(Default)]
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
        flags, *, puzzle=None, goal=None, graph=None, picture=None, crop=None, invert=false,
        time_limit=None, optimal=false, threads=None, memory=None, stats=false, ignore_unknown=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        flags: &str,
        puzzle: Option<&str>,
        goal: Option<PathBuf>,
        graph: Option<PathBuf>,
        picture: Option<&[u8]>,
        crop: Option<Vec<f32>>,
        invert: bool,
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
        // Unlike a request's keys, these keywords may name files.
        puzzle.map_or(Ok(()), |name| flags.set("puzzle", name)).map_err(invalid)?;
        if let Some(file) = goal {
            let origin = format!("goal: {}: ", file.display());
            flags.set_goal_from(&file).map_err(|error| invalid_in(&origin, &error))?;
        }
        if let Some(file) = graph {
            let (origin, mut bytes) = (format!("edges: {}: ", file.display()), Vec::new());
            files::open(&file)?.read_to_end(&mut bytes)?;
            let read = notation::decode_file(&bytes).and_then(|text| flags.set_graph(&text));
            read.map_err(|error| invalid_in(&origin, &error))?;
        }
        if picture.is_some() || crop.is_some() || invert {
            flags = flags.with_image_hints(image_hints(picture, crop)?.with_invert(invert));
        }
        Ok(Self { flags, effort, stats, ignore_unknown })
    }

    /// What `new` and `analyze` assume, or leave unused.
    fn remarks(&self) -> Option<Vec<String>> {
        worded(&self.flags.template_remarks())
    }
}

fn image_hints(picture: Option<&[u8]>, crop: Option<Vec<f32>>) -> PyResult<Hints> {
    let mut hints = Hints::default();
    if let Some(file) = picture {
        let picture = Image::decode(file).map_err(|error| invalid_in("picture: ", &error))?;
        hints = hints.with_picture(picture);
    }
    if let Some(crop) = crop {
        let refusal = |_| bad_setting("crop: give four numbers of pixels: x, y, width and height");
        hints = hints.with_crop(crop.try_into().map_err(refusal)?);
    }
    Ok(hints)
}

/// Whether the command would take this `--goal` for the name of a file.
#[pyfunction]
pub(crate) fn is_goal_file(goal: &str) -> bool {
    tilewise_cli::is_goal_file(goal)
}

/// Reads JSON that the package wrote. A place in it would mean nothing to the user.
pub(crate) fn request(json: &str) -> Result<Request> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::of(ErrorKind::Setting, cause)
    })
}
