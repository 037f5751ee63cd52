//! The JSON answer, which every front end gives in the same form.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::json::{self, Rows};
use crate::base::{Error, ErrorKind, Message, Remedy, Wording};
use crate::check::{Check, CheckKeys};
use crate::flip::{Rule, ShapeKeys, Suspect};
use crate::input::Entry;
use crate::notations::moves::Push;
use crate::notations::{Assessment, MovesAs};
use crate::puzzle::{Family, Move, Outcome, Puzzle, Report, Solution, Unsolvable};
use crate::run::Stats;
use crate::slide::tiles::FIRST_NAME;
use crate::{flip, slide};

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
    moves_as: Option<MovesAs>,
    remarks: &'a [Message],
    reading: Option<&'a Assessment>,
    place: Option<Place<'a>>,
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
        let (id, title, family, moves_as, remarks, reading, place, stats, next) =
            Default::default();
        Self {
            body,
            id,
            title,
            family,
            moves_as,
            remarks,
            reading,
            place,
            stats,
            next,
            wording: Message::KEYS,
        }
    }

    /// Takes the `id`, the `title`, the `remarks`, the `reading` and the `moves_as` that came with
    /// the board.
    #[must_use]
    pub fn with_entry(self, entry: &'a Entry) -> Self {
        Self {
            id: entry.id.as_deref(),
            title: entry.title.as_deref(),
            family: entry.family,
            moves_as: entry.moves_as,
            remarks: &entry.remarks,
            reading: entry.reading.as_deref(),
            ..self
        }
    }

    /// Adds a slide board's `solution`, written in this notation.
    #[must_use]
    pub fn with_moves_as(self, moves_as: Option<MovesAs>) -> Self {
        Self { moves_as, ..self }
    }

    /// Adds the `file` and the `line` where the board starts.
    #[must_use]
    pub fn with_place(self, file: &'a str, line: usize) -> Self {
        Self { place: Some(Place { file, line }), ..self }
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
        match *self {
            Self {
                body: Body::Report(Puzzle::Flip(puzzle), report),
                title: None,
                remarks: [],
                reading: None,
                stats: false,
                next: false,
                ..
            } if let Outcome::Solved(Solution::Flip(solution)) = &report.outcome
                && puzzle.shape().is_none()
                && report.is_plain() =>
            {
                let place = self.place.map(|Place { file, line }| (file, line));
                json::write_solved_flip(self.id, place, puzzle, solution, out);
            }
            _ => json::write_line(self, out),
        }
    }
}

impl Serialize for Answer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, status, stats) = match self.body {
            Body::Invalid(error) => {
                let (kind, remedy) = (error.kind(), error.remedy());
                (None, Status::Invalid { error: error.worded(self.wording), kind, remedy }, None)
            }
            Body::Report(puzzle, Report { outcome, stats, .. }) => {
                (Some(puzzle), Status::new(self, puzzle, outcome), self.stats.then_some(stats))
            }
            Body::Check(puzzle, check) => {
                (Some(puzzle), Status::Checked(check.keys(self.wording, self.remarks)), None)
            }
        };
        let (family, rules) = (puzzle.map(Family::of).or(self.family), puzzle.map(Rules::new));
        let Self { id, place, title, reading, .. } = *self;
        let remarks = if let Body::Check(..) = self.body { &[] } else { self.remarks };
        let remarks = remarks.iter().map(|remark| remark.worded(self.wording)).collect();
        let all = match self.body {
            Body::Report(puzzle, report) => All::new(puzzle, report, self),
            _ => All::default(),
        };
        Keys { id, puzzle: family, rules, place, title, status, all, reading, remarks, stats }
            .serialize(serializer)
    }
}

#[derive(Serialize)]
struct Keys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Family>,
    #[serde(flatten)]
    rules: Option<Rules>,
    #[serde(flatten)]
    place: Option<Place<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    status: Status<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a Assessment>,
    #[serde(flatten)]
    all: All<'a>,
    /// A check lists them itself, with its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Stats>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Place<'a> {
    file: &'a str,
    line: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Rules {
    Flip {
        size: [usize; 2],
        goal: &'static str,
        rule: &'static str,
        #[serde(flatten)]
        shape: ShapeKeys,
        wrap: bool,
        states: u16,
    },
    Slide {
        size: [usize; 2],
        goal: &'static str,
        metric: &'static str,
    },
}

impl Rules {
    fn new(puzzle: &Puzzle) -> Self {
        let size = [puzzle.size().rows, puzzle.size().columns];
        match puzzle {
            Puzzle::Flip(puzzle) => {
                let (goal, rule) =
                    (puzzle.goal().name(), puzzle.rule().map_or("custom", Rule::name));
                Self::Flip {
                    size,
                    goal,
                    rule,
                    shape: ShapeKeys::of(puzzle.shape()),
                    wrap: puzzle.wrap(),
                    states: puzzle.states(),
                }
            }
            Puzzle::Slide(puzzle) => {
                Self::Slide { size, goal: puzzle.goal().name(), metric: puzzle.metric().name() }
            }
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status<'a> {
    Solved {
        length: u64,
        lower_bound: u64,
        optimal: bool,
        #[serde(flatten)]
        moves: Option<Moves<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        next: Option<Option<Named<'a>>>,
    },
    Unsolvable {
        advice: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        remedy: Option<Remedy>,
        reason: &'a str,
        #[serde(flatten)]
        evidence: Evidence<'a>,
    },
    Unknown {
        error: String,
    },
    Invalid {
        error: String,
        kind: ErrorKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        remedy: Option<&'a Remedy>,
    },
    #[serde(untagged)]
    Checked(CheckKeys<'a>),
}

impl<'a> Status<'a> {
    fn new(answer: &Answer, puzzle: &'a Puzzle, outcome: &'a Outcome) -> Self {
        match outcome {
            Outcome::Solved(solution) => Self::Solved {
                length: solution.length(),
                lower_bound: solution.lower_bound(),
                optimal: solution.is_optimal(),
                moves: Moves::new(puzzle, solution, answer.moves_as),
                next: answer
                    .next
                    .then(|| solution.hint(puzzle).next.map(|next| Named::of(puzzle, next))),
            },
            Outcome::Unsolvable(why) => {
                let advice = why.advice();
                let (advice, remedy) =
                    (advice.worded(answer.wording) + ".", advice.remedy().cloned());
                Self::Unsolvable {
                    advice,
                    remedy,
                    reason: why.reason(),
                    evidence: Evidence::new(puzzle, why),
                }
            }
            Outcome::Unknown(why) => Self::Unknown { error: why.message().worded(answer.wording) },
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Moves<'a> {
    Flip {
        presses: Rows<'a>,
    },
    Slide {
        tiles: Tiles<'a>,
        moves: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        cells: Option<Cells<'a>>,
        #[serde(flatten)]
        written: Option<Written>,
    },
}

impl<'a> Moves<'a> {
    fn new(puzzle: &'a Puzzle, solution: &'a Solution, moves_as: Option<MovesAs>) -> Option<Self> {
        match (solution, puzzle) {
            (Solution::Flip(solution), _) => {
                let board = lights(puzzle).filter(|board| board.buttons().is_none());
                Some(Self::Flip { presses: Rows(solution.presses(), board) })
            }
            (Solution::Slide(solution), Puzzle::Slide(puzzle)) => {
                let moves = solution.moves().iter().map(|way| way.letter()).collect();
                // With several blanks, only the tiles tell the moves.
                let moves_as = moves_as
                    .map(|asked| if puzzle.has_several_blanks() { MovesAs::Tiles } else { asked });
                let written = moves_as.map(|moves_as| Written {
                    solution: Push::list(puzzle, solution, moves_as),
                    moves_as,
                });
                let cells = puzzle.needs_cells().then_some(Cells(puzzle, solution));
                Some(Self::Slide { tiles: Tiles(puzzle, solution), moves, cells, written })
            }
            (Solution::Slide(_), Puzzle::Flip(_)) => None,
        }
    }
}

/// Every shortest solution, or every best move, or the limit that came first.
#[derive(Default, Serialize)]
struct All<'a> {
    /// Its digits, however many.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Moves<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Vec<Named<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<String>,
}

impl<'a> All<'a> {
    fn new(puzzle: &'a Puzzle, report: &'a Report, answer: &Answer) -> Self {
        let moves = |solution| Moves::new(puzzle, solution, answer.moves_as);
        let named = |best: &[Move]| best.iter().map(|&step| Named::of(puzzle, step)).collect();
        Self {
            count: report.count().and_then(|count| RawValue::from_string(count.to_string()).ok()),
            solutions: report
                .count()
                .map(|_| report.solutions().iter().filter_map(moves).collect()),
            best: report.best_moves().map(named),
            unfinished: report.unfinished().map(|why| why.message().worded(answer.wording)),
        }
    }
}

#[derive(Serialize)]
struct Written {
    solution: String,
    moves_as: MovesAs,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Evidence<'a> {
    Flip {
        proofs: Vec<Rows<'a>>,
        #[serde(skip_serializing_if = "Option::is_none", serialize_with = "cells")]
        suspects: Option<&'a [Suspect]>,
    },
    Slide {
        suspect_tiles: &'a [[u32; 2]],
    },
}

impl<'a> Evidence<'a> {
    fn new(puzzle: &'a Puzzle, why: &'a Unsolvable) -> Self {
        match why {
            Unsolvable::Flip(why) => Self::Flip {
                proofs: why.proofs().iter().map(|proof| Rows(proof, lights(puzzle))).collect(),
                suspects: why.suspects(),
            },
            Unsolvable::Slide(why) => Self::Slide { suspect_tiles: why.suspects() },
        }
    }
}

fn cells<S: Serializer>(suspects: &Option<&[Suspect]>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(suspects.unwrap_or_default().iter().map(|cell| (cell.row, cell.column)))
}

/// The tiles that moves move, with no list made of them.
struct Tiles<'a>(&'a slide::Puzzle, &'a slide::Solution);

impl Serialize for Tiles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.is_ordinary() {
            true => serializer.collect_seq(self.0.tiles_moved(self.1.moves())),
            false => serializer
                .collect_seq(self.1.steps(self.0).map(|(_, tile)| Named::tile(self.0, tile))),
        }
    }
}

/// The cells that those tiles leave.
struct Cells<'a>(&'a slide::Puzzle, &'a slide::Solution);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.cells(self.0))
    }
}

/// A move, or the name of a tile.
#[derive(Serialize)]
#[serde(untagged)]
enum Named<'a> {
    Name(&'a str),
    Move(Move),
}

impl<'a> Named<'a> {
    fn tile(puzzle: &'a slide::Puzzle, tile: u32) -> Self {
        let name = tile.checked_sub(FIRST_NAME).and_then(|at| puzzle.names().get(at as usize));
        name.map_or(Self::Move(Move::Tile(tile)), |name| Self::Name(name))
    }

    /// A move goes by its tile wherever that tells it from the others.
    fn of(puzzle: &'a Puzzle, next: Move) -> Self {
        match (puzzle, next.cell()) {
            (Puzzle::Slide(board), Some((row, column, _))) if !board.needs_cells() => {
                Self::tile(board, board.tiles()[row * board.size().columns + column])
            }
            _ => Self::Move(next),
        }
    }
}

fn lights(puzzle: &Puzzle) -> Option<&flip::Puzzle> {
    if let Puzzle::Flip(puzzle) = puzzle { Some(puzzle) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flip::Grid;
    use crate::notations::text;

    #[test]
    fn a_line_is_what_any_json_writer_gives() {
        let board = Grid::from_values(crate::base::Size::new(1, 4), vec![1, 255, 0, 246]).unwrap();
        let buttons = (0..4).map(|cell| vec![cell]).collect();
        let puzzle = crate::flip::Puzzle::builder(board).states(256).buttons(buttons).build();
        let puzzle = puzzle.unwrap().into();
        let report = crate::puzzle::Solver::new().solve(&puzzle, &crate::run::Effort::default());
        let (answer, mut line) = (Answer::new(&puzzle, &report), Vec::new());
        answer.write_line(&mut line);
        assert!(line.ends_with(b"\"presses\":[[255,1,0,10]]}\n"));
        assert_eq!(line.trim_ascii_end(), serde_json::to_vec(&answer).unwrap());
    }

    #[test]
    fn the_short_cut_for_flip_boards_writes_the_same_line() {
        let requests = [
            r#"{"board":"110/100/000"}"#,
            r#"{"id":["\u009b é",1.50],"board":"1_/01","goal":"uniform"}"#,
            r#"{"id":7,"board":"120/021","states":3,"rule":"moore","wrap":true,"goal":"120/021"}"#,
            r#"{"board":"10","buttons":[[0],[1],[0,1]],"goal":"on"}"#,
        ];
        for entry in crate::read(requests.join("\n"), &Default::default()) {
            let puzzle = entry.puzzle.as_ref().unwrap();
            let report = crate::Solver::new().solve(puzzle, &Default::default());
            assert!(report.outcome.solution().is_some(), "{puzzle}");
            let mut answer = Answer::new(puzzle, &report).with_entry(&entry);
            if entry.line % 2 == 0 {
                answer = answer.with_place("a\"\u{9b}.txt", entry.line);
            }
            let (mut short, mut usual) = (Vec::new(), Vec::new());
            answer.write_line(&mut short);
            json::write_line(&answer, &mut usual);
            assert_eq!(String::from_utf8(short), String::from_utf8(usual));
        }
    }

    #[test]
    fn remarks_are_shown_in_every_form() {
        use crate::output::draw::{Svg, Text};

        let puzzle: Puzzle = "1 2/0 3".parse().unwrap();
        let report = crate::puzzle::Solver::new().solve(&puzzle, &crate::run::Effort::default());
        let mut entry = Entry::from(Ok(puzzle.clone()));
        let remarks = |answer: Answer, entry: &Entry| {
            serde_json::to_value(answer.with_entry(entry)).unwrap().get("remarks").cloned()
        };
        assert_eq!(remarks(Answer::new(&puzzle, &report), &entry), None);
        entry.remarks.push(Message::new("wrap is unused"));
        assert_eq!(remarks(Answer::new(&puzzle, &report), &entry), Some(["wrap is unused"].into()));
        let check = crate::check(&puzzle, "Try this\nL").unwrap();
        let both = ["wrap is unused", "the text before the moves was not read: 'Try this'"];
        assert_eq!(remarks(Answer::checked(&puzzle, &check), &entry), Some(both.into()));

        let text = Text::default().with_remarks(&entry.remarks);
        let svg = Svg::new(&puzzle).unwrap().with_remarks(&entry.remarks);
        let outcome = &report.outcome;
        for picture in [
            text.outcome(&puzzle, outcome),
            text.hint(&puzzle, outcome),
            text.check(&puzzle, &check),
            svg.outcome(outcome),
        ] {
            assert!(picture.contains("Note: wrap is unused."), "{picture}");
        }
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
