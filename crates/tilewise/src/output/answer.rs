//! The JSON answer, which every front end gives in the same form.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use crate::base::{Error, Message, Wording};
use crate::check::Check;
use crate::flip::{self, Grid};
use crate::input::Entry;
use crate::notations::text;
use crate::puzzle::{Family, Outcome, Puzzle, Report, Solution, Unsolvable};
use crate::slide;

/// What was understood of a request, and what came of it. It serializes as one JSON object.
///
/// ```
/// use tilewise::{Answer, Effort, Puzzle, Solver};
///
/// let puzzle: Puzzle = "1 2/0 3".parse()?;
/// let report = Solver::new().solve(&puzzle, &Effort::default());
/// let json = serde_json::to_value(Answer::new(&puzzle, &report))?;
/// assert_eq!(json["moves"], "L");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    body: Body<'a>,
    id: Option<&'a RawValue>,
    title: Option<&'a str>,
    family: Option<Family>,
    place: Option<(&'a str, usize)>,
    stats: bool,
    next: bool,
    wording: Wording,
}

#[derive(Clone, Copy, Debug)]
enum Body<'a> {
    Invalid(&'a Error),
    Report(&'a Puzzle, &'a Report),
    Check(&'a Puzzle, &'a Check),
}

impl<'a> Answer<'a> {
    /// The answer for a puzzle that was given to the solver.
    pub fn new(puzzle: &'a Puzzle, report: &'a Report) -> Self {
        Self::of(Body::Report(puzzle, report))
    }

    /// The answer for a solution that was checked.
    pub fn checked(puzzle: &'a Puzzle, check: &'a Check) -> Self {
        Self::of(Body::Check(puzzle, check))
    }

    /// The answer for bad input.
    pub fn invalid(error: &'a Error) -> Self {
        Self::of(Body::Invalid(error))
    }

    fn of(body: Body<'a>) -> Self {
        Self {
            body,
            id: None,
            title: None,
            family: None,
            place: None,
            stats: false,
            next: false,
            wording: Message::KEYS,
        }
    }

    /// Echoes the `id` and the `title` that came with the board.
    #[must_use]
    pub fn with_entry(self, entry: &'a Entry) -> Self {
        Self {
            id: entry.id.as_deref(),
            title: entry.title.as_deref(),
            family: entry.family,
            ..self
        }
    }

    /// Adds the `file` and the `line` where the board starts.
    #[must_use]
    pub fn with_place(self, file: &'a str, line: usize) -> Self {
        Self { place: Some((file, line)), ..self }
    }

    /// Adds `stats`, or not.
    #[must_use]
    pub fn with_stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Adds a hint's `next` move, or not. It is `null` for a board that is at its goal.
    #[must_use]
    pub fn with_next(self, next: bool) -> Self {
        Self { next, ..self }
    }

    /// Sets how remedies are spelled.
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Appends the object and a line end to `out`.
    pub fn write_line(&self, out: &mut Vec<u8>) {
        let start = out.len();
        let mut serializer = serde_json::Serializer::with_formatter(&mut *out, QuickRows);
        self.serialize(&mut serializer).expect("an answer has only string keys");
        escape_unprintable(out, start);
        out.push(b'\n');
    }

    fn puzzle(&self) -> Option<&'a Puzzle> {
        match self.body {
            Body::Invalid(_) => None,
            Body::Report(puzzle, _) | Body::Check(puzzle, _) => Some(puzzle),
        }
    }

    /// Writes the keys that say what was asked.
    fn write_subject<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        if let Some(id) = self.id {
            map.serialize_entry("id", id)?;
        }
        match (self.puzzle(), self.family) {
            (Some(Puzzle::Flip(puzzle)), _) => write_flip_rules(map, puzzle)?,
            (Some(Puzzle::Slide(puzzle)), _) => write_slide_rules(map, puzzle)?,
            (None, Some(family)) => map.serialize_entry("puzzle", family.name())?,
            (None, None) => {}
        }
        if let Some((file, line)) = self.place {
            map.serialize_entry("file", file)?;
            map.serialize_entry("line", &line)?;
        }
        self.title.map_or(Ok(()), |title| map.serialize_entry("title", title))
    }

    fn write_report<M: SerializeMap>(
        &self,
        map: &mut M,
        puzzle: &Puzzle,
        report: &Report,
    ) -> Result<(), M::Error> {
        match &report.outcome {
            Outcome::Solved(solution) => {
                write_solution(map, puzzle, solution)?;
                if self.next {
                    map.serialize_entry("next", &solution.next_move(puzzle))?;
                }
            }
            Outcome::Unsolvable(unsolvable) => write_unsolvable(map, unsolvable)?,
            Outcome::Unknown(unknown) => {
                map.serialize_entry("status", "unknown")?;
                map.serialize_entry("error", &unknown.message().worded(self.wording))?;
            }
        }
        if self.stats {
            map.serialize_entry("stats", &report.stats)?;
        }
        Ok(())
    }
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Joined<'a> {
            #[serde(flatten)]
            own: OwnKeys<'a>,
            #[serde(flatten)]
            check: &'a Check,
        }

        match self.body {
            Body::Check(_, check) => Joined { own: OwnKeys(self), check }.serialize(serializer),
            _ => OwnKeys(self).serialize(serializer),
        }
    }
}

/// All of an answer but the keys that a [`Check`] brings itself.
struct OwnKeys<'a>(&'a Answer<'a>);

impl Serialize for OwnKeys<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.write_subject(&mut map)?;
        match self.0.body {
            Body::Invalid(error) => {
                map.serialize_entry("status", "invalid")?;
                map.serialize_entry("error", &error.worded(self.0.wording))?;
                map.serialize_entry("kind", &error.kind())?;
                if let Some(remedy) = error.remedy() {
                    map.serialize_entry("remedy", remedy)?;
                }
            }
            Body::Report(puzzle, report) => self.0.write_report(&mut map, puzzle, report)?,
            Body::Check(..) => {}
        }
        map.end()
    }
}

fn write_flip_rules<M: SerializeMap>(map: &mut M, puzzle: &flip::Puzzle) -> Result<(), M::Error> {
    map.serialize_entry("puzzle", "flip")?;
    map.serialize_entry("size", &(puzzle.size().rows, puzzle.size().columns))?;
    map.serialize_entry("goal", puzzle.goal().name())?;
    map.serialize_entry("rule", puzzle.rule().map_or("custom", flip::Rule::name))?;
    map.serialize_entry("wrap", &puzzle.wrap())?;
    map.serialize_entry("states", &puzzle.states())
}

fn write_slide_rules<M: SerializeMap>(map: &mut M, puzzle: &slide::Puzzle) -> Result<(), M::Error> {
    map.serialize_entry("puzzle", "slide")?;
    map.serialize_entry("size", &(puzzle.size().rows, puzzle.size().columns))?;
    map.serialize_entry("goal", puzzle.goal().name())?;
    map.serialize_entry("metric", puzzle.metric().name())
}

fn write_solution<M: SerializeMap>(
    map: &mut M,
    puzzle: &Puzzle,
    solution: &Solution,
) -> Result<(), M::Error> {
    map.serialize_entry("status", "solved")?;
    map.serialize_entry("length", &solution.length())?;
    map.serialize_entry("lower_bound", &solution.lower_bound())?;
    map.serialize_entry("optimal", &solution.is_optimal())?;
    match (solution, puzzle) {
        (Solution::Flip(solution), _) => map.serialize_entry("presses", &Rows(solution.presses())),
        (Solution::Slide(solution), Puzzle::Slide(puzzle)) => {
            let moves = solution.moves();
            map.serialize_entry("tiles", &List(|| puzzle.tiles_moved(moves)))?;
            map.serialize_entry("moves", &moves.iter().map(|way| way.letter()).collect::<String>())
        }
        (Solution::Slide(_), Puzzle::Flip(_)) => Ok(()),
    }
}

fn write_unsolvable<M: SerializeMap>(map: &mut M, why: &Unsolvable) -> Result<(), M::Error> {
    map.serialize_entry("status", "unsolvable")?;
    map.serialize_entry("reason", why.reason())?;
    if let Unsolvable::Flip(why) = why {
        map.serialize_entry("proofs", &List(|| why.proofs().iter().map(Rows)))?;
    }
    Ok(())
}

/// A JSON list of what an iterator gives, with no copy made.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((self.0)())
    }
}

/// A grid as a list of rows. Each goes out as bytes, which JSON writes as a list of numbers.
struct Rows<'a>(&'a Grid);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.0.size();
        let mut rows = serializer.serialize_seq(Some(size.rows))?;
        let mut values = Vec::with_capacity(size.columns);
        for row in 0..size.rows {
            values.clear();
            values.extend(self.0.row(row));
            rows.serialize_element(&Bytes(&values))?;
        }
        rows.end()
    }
}

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// Compact JSON, with a short cut for single digits, of which flip answers mostly consist.
struct QuickRows;

impl Formatter for QuickRows {
    fn write_byte_array<W: Write + ?Sized>(&mut self, out: &mut W, row: &[u8]) -> io::Result<()> {
        out.write_all(b"[")?;
        for (index, &value) in row.iter().enumerate() {
            match (index, value) {
                (1.., ..10) => out.write_all(&[b',', b'0' + value])?,
                (0, ..10) => out.write_all(&[b'0' + value])?,
                _ => {
                    self.begin_array_value(out, index == 0)?;
                    self.write_u8(out, value)?;
                }
            }
        }
        out.write_all(b"]")
    }
}

/// JSON lets every character from U+007F up stand raw in a string, but a terminal obeys some.
fn escape_unprintable(json: &mut Vec<u8>, start: usize) {
    if json[start..].iter().fold(0, |most, &byte| most.max(byte)) < 0x7f {
        return;
    }
    let line = json.split_off(start);
    for c in String::from_utf8_lossy(&line).chars() {
        let _ = match c {
            ' '..='~' => json.write_all(&[c as u8]),
            _ if text::is_printable(c) => write!(json, "{c}"),
            _ => write!(json, "\\u{:04x}", c as u32),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_what_any_json_writer_gives() {
        let board = Grid::from_values(crate::base::Size::new(1, 4), vec![1, 255, 0, 246]).unwrap();
        let buttons = (0..4).map(|cell| vec![cell]).collect();
        let puzzle = flip::Puzzle::builder(board).states(256).buttons(buttons).build();
        let puzzle = puzzle.unwrap().into();
        let report = crate::puzzle::Solver::new().solve(&puzzle, &crate::run::Effort::default());
        let (answer, mut line) = (Answer::new(&puzzle, &report), Vec::new());
        answer.write_line(&mut line);
        assert!(line.ends_with(b"\"presses\":[[255,1,0,10]]}\n"));
        assert_eq!(line.trim_ascii_end(), serde_json::to_vec(&answer).unwrap());
    }

    #[test]
    fn control_characters_are_escaped_and_read_back_the_same() {
        let file = "a\u{9b}2J\x7f\x1b é\u{202e}";
        let mut line = Vec::new();
        Answer::invalid(&Error::new("no")).with_place(file, 3).write_line(&mut line);
        let line = String::from_utf8(line).unwrap();
        assert!(line.trim_end().chars().all(text::is_printable), "{line:?}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&line).unwrap()["file"], file);
    }
}
