//! Finds the moves in a longer text: between tags, in a code fence, in JSON, or between a title
//! and a closing line. A remark tells of any words that are passed over.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::drawing;
use super::tokens::{Source, is_content};
use super::vocabulary::{Word, is_foreign, meaning};
use crate::base::{Error, ErrorKind, Message, Result};
use crate::notations::MovesAs;
use crate::notations::text::quoted;
use crate::puzzle::Puzzle;

/// What an answer may stand between. Our own SVG has it in its description.
const ENCLOSURES: [(&str, &str); 8] = [
    ("<desc>", "</desc>"),
    ("<answer>", "</answer>"),
    ("<ANSWER>", "</ANSWER>"),
    ("<final_answer>", "</final_answer>"),
    ("<solution>", "</solution>"),
    ("<moves>", "</moves>"),
    ("\\boxed{", "}"),
    ("path_to_goal: [", "]"),
];
const FENCE: &str = "```";
/// A longer line is no title.
const MOST_PROSE_BYTES: usize = 2000;

pub(super) struct Excerpt<'a> {
    pub(super) source: Source<'a>,
    /// The directions of the tiles in `source`, where JSON lists the two apart.
    pub(super) directions: Option<Source<'a>>,
    /// The number of the first row, column or button.
    pub(super) first: u32,
    /// What the text itself says that its moves name.
    pub(super) moves_as: Option<MovesAs>,
    pub(super) remarks: Vec<Message>,
}

pub(super) fn find<'a>(puzzle: &Puzzle, whole: &'a str) -> Result<Excerpt<'a>> {
    let source = |text| Source { whole, text, indexed: false };
    let mut remarks = Vec::new();
    let mut text = whole.trim_start_matches('\u{feff}').trim();
    if let Some((open, close)) = ENCLOSURES.into_iter().find(|(open, _)| text.contains(open)) {
        let ended = text.split_inclusive(close).filter_map(|part| part.strip_suffix(close));
        let parts = ended.filter_map(|part| Some(part.rsplit_once(open)?.1));
        text = only(text, parts, [open, close], &mut remarks)?;
    }
    let fenced = text.split(FENCE).skip(1).step_by(2);
    text = without_language(only(text, fenced, [FENCE; 2], &mut remarks)?);

    let (mut directions, mut first, mut moves_as) = (None, 1, None);
    let is_numbered =
        !matches!(puzzle, Puzzle::Slide(it) if it.needs_cells() || !it.names().is_empty());
    let text = if let Some(answer) = JsonAnswer::read(text)? {
        let [tiles, moves, solution, presses] =
            [answer.tiles, answer.moves, answer.solution, answer.presses].map(list_or_text);
        let text = if let Some(moves) = moves.as_deref().filter(|_| !is_numbered) {
            moves_as = Some(MovesAs::Tile);
            Some(with_cells(moves, answer.cells)?.into())
        } else if tiles.is_some() && moves.is_some() {
            (directions, moves_as) = (moves.map(source), Some(MovesAs::Tile));
            tiles
        } else {
            moves_as = answer.moves_as.map(|name| name.parse()).transpose()?;
            solution.or(presses).or(moves).or(tiles)
        };
        let text = text.ok_or_else(no_solution)?;
        first = u32::from(!text.starts_with('[') || text.contains('"'));
        text
    } else if let Some((moves, named)) = drawing::read(puzzle, text)? {
        moves_as = Some(named);
        Cow::Owned(moves.ok_or_else(no_solution)?)
    } else {
        // A line of names looks like prose.
        let has_words =
            matches!(puzzle, Puzzle::Slide(it) if it.names().iter().any(|name| name.len() > 1));
        Cow::Borrowed(if has_words { text } else { without_prose(text, &mut remarks) })
    };
    Ok(Excerpt { source: source(text), directions, first, moves_as, remarks })
}

/// An answer's directions, each after its cell if it lists them.
fn with_cells(moves: &str, cells: Option<&RawValue>) -> Result<String> {
    let Some(cells) = cells else { return Ok(moves.to_owned()) };
    let ways = Vec::from_iter(moves.chars().filter(char::is_ascii_alphabetic));
    let cells = serde_json::from_str::<Vec<[u16; 2]>>(cells.get()).ok();
    let cells = cells.filter(|cells| cells.len() == ways.len()).ok_or_else(|| {
        Error::of(ErrorKind::Shape, "'cells' must have a [row, column] for each of the moves")
    })?;
    let step = |([row, column], way): ([u16; 2], char)| {
        format!("({},{}){way} ", u32::from(row) + 1, u32::from(column) + 1)
    };
    Ok(cells.into_iter().zip(ways).map(step).collect())
}

fn no_solution() -> Error {
    Error::of(ErrorKind::Missing, "the answer that was given as the solution lists no moves")
}

/// The one text that `parts` of `text` hold, or all of it if there are none.
fn only<'a>(
    text: &'a str,
    mut parts: impl Iterator<Item = &'a str>,
    [open, close]: [&str; 2],
    remarks: &mut Vec<Message>,
) -> Result<&'a str> {
    let Some(part) = parts.next() else { return Ok(text) };
    if parts.any(|other| other.trim() != part.trim()) {
        let cause = format!("the solution has several parts in {open}...{close}: give one");
        return Err(Error::of(ErrorKind::Ambiguous, cause));
    }
    if open.len() + part.len() + close.len() < text.len() && !text.starts_with("<svg") {
        remarks.push(Message::new(format!("only the part in {open}...{close} was read")));
    }
    Ok(part.trim())
}

/// A fence may name a language on its first line.
fn without_language(text: &str) -> &str {
    let languages =
        ["text", "txt", "plain", "plaintext", "json", "csv", "md", "markdown", "python"];
    let is_language = |line: &str| languages.contains(&line.trim_end());
    text.split_once('\n')
        .filter(|(line, _)| is_language(line))
        .map_or(text, |(_, rest)| rest)
        .trim()
}

/// The keys of a JSON object that may hold a solution.
#[derive(Deserialize)]
struct JsonAnswer<'a> {
    #[serde(borrow)]
    tiles: Option<&'a RawValue>,
    moves: Option<&'a RawValue>,
    #[serde(alias = "answer", alias = "path")]
    solution: Option<&'a RawValue>,
    presses: Option<&'a RawValue>,
    cells: Option<&'a RawValue>,
    moves_as: Option<String>,
}

impl<'a> JsonAnswer<'a> {
    /// Other objects, such as `{"row": 1, "column": 2}`, are read as text.
    fn read(text: &'a str) -> Result<Option<Self>> {
        let keys = ["status", "tiles", "moves", "solution", "answer", "path", "presses"];
        if !text.starts_with('{') || !keys.iter().any(|key| text.contains(&format!("\"{key}\""))) {
            return Ok(None);
        }
        let cause = |error| format!("the solution is not one JSON object: {error}");
        serde_json::from_str(text).map_err(|error| Error::of(ErrorKind::Syntax, cause(error)))
    }
}

/// A bare number under such a key is a length.
fn list_or_text(value: Option<&RawValue>) -> Option<Cow<'_, str>> {
    let json = value?.get();
    if json.starts_with('[') { Some(json.into()) } else { serde_json::from_str(json).ok() }
}

/// Drops lines of prose from both ends, unless there is nothing else.
fn without_prose<'a>(text: &'a str, remarks: &mut Vec<Message>) -> &'a str {
    let has_moves = |line: &&str| line.contains(is_content) && !is_prose(line);
    let mut lines = text.split_inclusive('\n');
    let (Some(first), last) = (lines.find(has_moves), lines.rfind(has_moves)) else { return text };
    let (start, last) = (first.as_ptr().addr() - text.as_ptr().addr(), last.unwrap_or(first));
    let end = last.as_ptr().addr() - text.as_ptr().addr() + last.len();
    for (dropped, side) in [(&text[..start], "before"), (&text[end..], "after")] {
        if dropped.contains(is_content) {
            let dropped = quoted(&dropped.trim().replace(['\r', '\n'], " "));
            remarks
                .push(Message::new(format!("the text {side} the moves was not read: {dropped}")));
        }
    }
    &text[start..end]
}

/// A sentence or a title. An item of a list is none, nor is a line that seems to name a move.
fn is_prose(line: &str) -> bool {
    let start = line.trim_start_matches(|c| !is_content(c));
    if line.len() > MOST_PROSE_BYTES || !start.starts_with(char::is_alphabetic) {
        return false;
    }
    let words: Vec<_> =
        start.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_numbered =
        |at: usize| words.get(at + 1).is_some_and(|next| next.starts_with(char::is_numeric));
    let names_move = |(at, word): (usize, &&str)| match meaning(word) {
        Some(Word::Piece | Word::Row | Word::Button | Word::Step) => is_numbered(at),
        word => matches!(word, Some(Word::Direction(_))),
    };
    // As in "Solution 2", and not "Solution: 2".
    let is_title = words.len() == 2
        && words[0].eq_ignore_ascii_case("solution")
        && start[words[0].len()..].trim_start_matches([' ', '#']).starts_with(char::is_numeric);
    let has_foreign_word = start.split(|c: char| !c.is_alphabetic()).any(is_foreign);
    is_title || (has_foreign_word && !words.iter().enumerate().any(names_move))
}
