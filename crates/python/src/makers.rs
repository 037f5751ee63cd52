//! `new` and `analyze`, which start from a kind of puzzle and not from a board.

use pyo3::prelude::*;
use serde::Serialize;
use tilewise::generate::{Generator, Level};
use tilewise::notation::{self, Notation};
use tilewise::{Puzzle, Request, Result, draw, slide};

use crate::settings::{self, Settings};
use crate::{SOLVER, invalid, waiting};

/// New boards, each as a JSON request.
#[pyfunction]
pub(crate) fn new(
    py: Python<'_>,
    count: usize,
    seed: u64,
    length: Option<u64>,
    difficulty: Option<&str>,
    settings: &Settings,
) -> PyResult<Vec<String>> {
    let level = match (length, difficulty) {
        (Some(_), Some(_)) => return Err(invalid("give a length or a difficulty, not both")),
        (Some(length), None) => Level::Length(length),
        (None, name) => name.map_or(Ok(Level::default()), str::parse).map_err(invalid)?,
    };
    let boards = waiting::interruptibly(py, &settings.effort, None, |effort, _| {
        let generator = Generator::new(&settings.flags.template()?, level, seed);
        let boards = generator.boards(&SOLVER, count, effort)?;
        boards.map(|board| Ok(json(&Request::from(&board?)))).collect::<Result<_>>()
    });
    boards?.map_err(invalid)
}

/// The facts as JSON and as text, and the limit that cut them short, if one did.
#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    settings: &Settings,
) -> PyResult<(String, String, Option<String>)> {
    let (flags, text) = (&settings.flags, draw::Text::default());
    let facts = waiting::interruptibly(py, &settings.effort, None, |effort, _| -> Result<_> {
        if let Some(rules) = flags.flip_builder()? {
            let facts = rules.analyze(effort)?;
            let shortfall = facts.shortfall().map(ToString::to_string);
            return Ok((json(&facts), text.flip_analysis(&facts), shortfall));
        }
        let Puzzle::Slide(puzzle) = flags.template()? else { unreachable!("it has no flip rules") };
        let facts = slide::Analysis::new(&puzzle, effort);
        let shortfall = facts.unfinished().map(str::to_owned);
        Ok((json(&facts), text.slide_analysis(&puzzle, &facts), shortfall))
    });
    facts?.map_err(invalid)
}

/// A request's board as a plain grid, and as an image unless it is too large for one.
#[pyfunction]
pub(crate) fn draw_board(request: &str, as_svg: bool) -> PyResult<Option<String>> {
    let puzzle = settings::request(request)?.resolve(&Request::default()).map_err(invalid)?;
    if as_svg {
        return Ok(draw::Svg::new(&puzzle).ok().map(|image| image.board()));
    }
    notation::write(&puzzle, Notation::Grid).map(Some).map_err(invalid)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the library's types have only string keys")
}
