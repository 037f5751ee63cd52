//! Picks the notation of one board's text, and reads it into a draft.

use super::cells::Cells;
pub(crate) use super::split::{Piece, only_piece};
use super::{Hints, Notation, buttons, grid, hex, id, list, tatham, text};
use crate::base::{Error, Result, Size};
use crate::flip::Grid;
use crate::input::request::Rules;
use crate::puzzle::Family;
use crate::slide;

/// A board as its notation gives it, before the user's settings are applied.
pub(crate) struct Draft<'a> {
    pub(crate) content: Content<'a>,
    /// The family, where the notation has only one.
    pub(crate) family: Option<Family>,
    pub(crate) implied: Rules,
    /// A line of tiles may begin with the board's number, even one that could be a tile.
    pub(crate) is_numbered: bool,
}

/// The cells of a draft.
pub(crate) enum Content<'a> {
    Cells(Cells<'a>),
    /// Nothing but on and off, which may be far too many to keep as cells.
    Lights(Grid),
}

impl Content<'_> {
    pub(crate) fn size(&self) -> Size {
        match self {
            Self::Cells(cells) => cells.size,
            Self::Lights(grid) => grid.size(),
        }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn of(family: Family, cells: Cells<'a>, implied: Rules) -> Self {
        Self { family: Some(family), implied, ..cells.into() }
    }
}

impl<'a> From<Cells<'a>> for Draft<'a> {
    fn from(cells: Cells<'a>) -> Self {
        let content = Content::Cells(cells);
        Self { content, family: None, implied: Rules::default(), is_numbered: false }
    }
}

impl From<Grid> for Draft<'_> {
    fn from(grid: Grid) -> Self {
        let (content, family) = (Content::Lights(grid), Some(Family::Flip));
        Self { content, family, implied: Rules::default(), is_numbered: false }
    }
}

/// The notation of a line that could be nothing but a whole board.
pub(super) fn one_line_notation(line: &str, hints: &Hints) -> Option<Notation> {
    let is_one_line =
        |from| matches!(from, Notation::Id | Notation::Tatham | Notation::Hex | Notation::Buttons);
    match (hints.from, without_link(text::trim(line))) {
        (Some(from), _) if from != Notation::Json => {
            Some(from).filter(|&from| is_one_line(from) && super::line::comment(line).is_none())
        }
        (_, line) if id::matches(line) => Some(Notation::Id),
        (_, line) if tatham::matches(line) => Some(Notation::Tatham),
        (_, line) if hex::matches(line) => Some(Notation::Hex),
        (_, line) if buttons::matches(line) => Some(Notation::Buttons),
        _ => None,
    }
}

/// An ID without the link or the quotes round it; or else all of `line`.
fn without_link(line: &str) -> &str {
    let is_address = |address: &str| {
        address.starts_with(char::is_alphabetic)
            && !address.contains(' ')
            && address.contains(['/', '.'])
    };
    let is_id = |word: &str| id::matches(word) || tatham::matches(word) || hex::matches(word);
    let bare = line.trim_start_matches(['<', '`', '"']).trim_end_matches(['>', '`', '"', '.']);
    match bare.split_once('#') {
        Some((address, fragment)) if is_address(address) || id::matches(fragment) => fragment,
        None if bare.len() < line.len() && is_id(bare) => bare,
        _ => line,
    }
}

/// Reads plain rows of `0` and `1` by the fast path, where nothing said stands against it.
pub(crate) fn read_binary(text: &str, hints: &Hints) -> Option<Draft<'static>> {
    let is_grid = matches!(hints.from, None | Some(Notation::Grid | Notation::Json));
    (is_grid && hints.family != Some(Family::Slide))
        .then(|| grid::read_binary(text))?
        // A row of up to three digits may be one state.
        .filter(|grid| !hints.has_long_states() || grid.size().columns > 3)
        .map(Draft::from)
}

/// Reads rows that are known to be rows, each ended by a line feed.
pub(crate) fn read_rows<'a>(text: &'a str, hints: &Hints) -> Result<Draft<'a>> {
    let slowly =
        || grid::read_rows(text, &text.lines().collect::<Vec<_>>(), hints).map(Draft::from);
    read_binary(text, hints).map_or_else(slowly, Ok)
}

/// Reads the text of one board. `seen` is the notation that the lines round it showed.
pub(crate) fn read<'a>(text: &'a str, seen: Option<Notation>, hints: &Hints) -> Result<Draft<'a>> {
    if let Some(draft) = read_binary(text, hints) {
        return Ok(draft);
    }
    let line = without_link(text::trim(text));
    let from = hints.from.filter(|&from| from != Notation::Json).or(seen);
    let mut draft: Draft<'_> = match (one_line_notation(text, hints).or(from), list::start(text)) {
        (Some(Notation::Id), _) => return id::read(line),
        (Some(Notation::Tatham), _) => return tatham::read(text, line),
        (Some(Notation::Hex), _) => return hex::read(text, line),
        (Some(Notation::Buttons), _) => return buttons::read(text, line),
        (Some(Notation::Pbm), _) => return Err(Error::new("a PBM image begins with P1 or P4")),
        (Some(Notation::List), None) => return Err(Error::new("a list begins with a bracket")),
        (None | Some(Notation::List | Notation::Line), Some(list)) => {
            list::read(text, list, hints)?.into()
        }
        _ => grid::read(text, hints)?.into(),
    };
    draft.is_numbered = from == Some(Notation::Line);
    if matches!(from, Some(Notation::Princeton | Notation::FortyTwo | Notation::Slidysim)) {
        draft.family = Some(Family::Slide);
    }
    if from == Some(Notation::FortyTwo) {
        draft.implied.goal = Some(slide::Goal::Snail.into());
    }
    Ok(draft)
}
