//! Writes answers in each format. Workers do this, so that delivering is one system call.

use std::io::{self, Write};

use clap::ValueEnum;
use tilewise::flip::Grid;
use tilewise::notation::Entry;
use tilewise::{Answer, Error, ErrorKind, Outcome, Puzzle, Solution, Stats, draw, printable};

use super::tally::{Examined, Tally};
use crate::console::output::{self, FLAGS};
use crate::flags::TextOrJson;
use crate::session::Session;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// A picture for people
    #[default]
    Text,
    /// Only the press counts of flip boards
    Grid,
    /// One object a line
    Json,
    /// The presses of one two-state flip board, as a raw PBM image
    Pbm,
    /// One board with its solution; slide boards are animated
    Svg,
}

/// How answers are written.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) stats: bool,
    pub(crate) steps: bool,
}

impl From<TextOrJson> for Style {
    fn from(format: TextOrJson) -> Self {
        let format = if format == TextOrJson::Json { Format::Json } else { Format::Text };
        Self { format, stats: false, steps: false }
    }
}

/// The answers to neighbouring boards.
#[derive(Default)]
pub(super) struct Page {
    out: Vec<u8>,
    /// Messages for standard error, each with the length of `out` that comes before it.
    errors: Vec<(usize, String)>,
    tally: Tally,
}

impl Page {
    pub(super) fn bytes(&self) -> usize {
        self.out.capacity() + self.errors.iter().map(|(_, message)| message.len()).sum::<usize>()
    }

    pub(super) fn deliver(self, session: &Session, total: &mut Tally) -> io::Result<()> {
        session.progress.count_boards(self.tally.boards());
        total.add(self.tally);
        let mut written = 0;
        for (end, message) in self.errors {
            session.print(&self.out[written..end])?;
            session.complain(&message);
            written = end;
        }
        session.print(&self.out[written..])
    }

    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn complain(&mut self, message: String) {
        self.errors.push((self.out.len(), message));
    }
}

/// What a board is called: its `id`, or else its title.
pub(crate) fn name_of(entry: &Entry) -> Option<String> {
    let id = entry.id.as_deref().map(|id| id.get());
    let id = id.map(|id| serde_json::from_str(id).unwrap_or_else(|_| id.to_owned()));
    id.or_else(|| entry.title.clone())
}

/// Which board an answer is for.
pub(super) struct Label<'a> {
    pub(super) entry: &'a Entry,
    pub(super) file: Option<&'a str>,
    pub(super) index: u64,
    pub(super) in_batch: bool,
}

impl Label<'_> {
    /// A line for people; empty if there is nothing to tell this board from another.
    fn heading(&self) -> String {
        let Entry { id, title, line, .. } = self.entry;
        let place = match self.file {
            Some(file) if self.in_batch && *line > 0 => Some(format!("{file}, line {line}")),
            Some(file) => self.in_batch.then(|| file.to_owned()),
            None => self.in_batch.then(|| format!("Line {line}")),
        };
        let id = id.as_ref().map(|id| format!("id {id}"));
        let parts: Vec<_> = [place, id, title.clone()].into_iter().flatten().collect();
        if parts.is_empty() { String::new() } else { printable(&parts.join(": ")) + "\n" }
    }

    /// Makes sure that an error about one of many boards says which.
    fn placed(&self, error: &Error) -> Error {
        match self.entry.line {
            line @ 1.. if self.in_batch => error.clone().at_line(line),
            _ => error.clone(),
        }
    }

    fn message(&self, error: &Error) -> String {
        let error = self.placed(error).worded(FLAGS);
        self.file.map_or_else(|| error.clone(), |file| format!("{file}: {error}"))
    }

    /// Says which board some other words are about, as for an error.
    fn about(&self, words: String) -> String {
        self.message(&Error::new(words))
    }
}

pub(super) struct Printer {
    style: Style,
    is_hint: bool,
    text: draw::Text<'static>,
    to_terminal: bool,
}

impl Printer {
    pub(super) fn new(style: Style, is_hint: bool) -> Self {
        let text = output::text().with_steps(style.steps);
        Self { style, is_hint, text, to_terminal: output::is_terminal() }
    }

    /// Refuses, before any solving, a board that the format cannot answer for.
    pub(super) fn accepts(&self, puzzle: &Puzzle) -> Result<(), Error> {
        match (self.style.format, puzzle) {
            (Format::Grid, Puzzle::Slide(_)) => Err(Error::of(
                ErrorKind::Setting,
                "--format grid is for flip boards, and this is a slide board",
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn write(
        &self,
        page: &mut Page,
        label: &Label,
        examined: &Examined,
        must_prove: bool,
    ) {
        page.tally.count(examined, must_prove, self.style.format == Format::Text);
        if label.index > 0 && self.style.format != Format::Json {
            page.push("\n");
        }
        match self.style.format {
            Format::Json => self.write_json(page, label, examined),
            Format::Text => self.write_text(page, label, examined),
            Format::Grid => write_grid(page, label, examined),
            Format::Pbm | Format::Svg => unreachable!("an image holds one board, not a stream"),
        }
    }

    fn write_json(&self, page: &mut Page, label: &Label, examined: &Examined) {
        let placed;
        let mut answer = match examined {
            Examined::Invalid(error) => {
                placed = label.placed(error);
                Answer::invalid(&placed)
            }
            Examined::Report(puzzle, report) => Answer::new(puzzle, report),
            Examined::Check(puzzle, check) => Answer::checked(puzzle, check),
        };
        if let Some(file) = label.file {
            answer = answer.with_place(file, label.entry.line.max(1));
        }
        let answer = answer.with_entry(label.entry).with_stats(self.style.stats);
        answer.with_next(self.is_hint).with_wording(FLAGS).write_line(&mut page.out);
    }

    fn write_text(&self, page: &mut Page, label: &Label, examined: &Examined) {
        let entry = label.entry;
        let text = self.text.with_marks(entry.marks.as_deref()).with_moves_as(entry.moves_as);
        let text = text.with_remarks(&entry.remarks);
        let picture = match examined {
            Examined::Invalid(error) => {
                // A saved batch must account for every board; on a screen the message does.
                if label.in_batch && !self.to_terminal {
                    let error = label.placed(error).worded(FLAGS);
                    page.push(&format!("{}Invalid: {error}\n", label.heading()));
                }
                return page.complain(label.message(error));
            }
            Examined::Report(puzzle, report) if self.is_hint => text.hint_report(puzzle, report),
            Examined::Report(puzzle, report) => text.report(puzzle, report),
            Examined::Check(puzzle, check) => text.check(puzzle, check),
        };
        page.push(&label.heading());
        page.push(&picture);
        if let (Examined::Report(_, report), true) = (examined, self.style.stats) {
            page.push(&format!("\n{}\n", describe_stats(&report.stats)));
        }
    }
}

fn describe_stats(stats: &Stats) -> String {
    let tables = if stats.tables.is_empty() { "none".to_owned() } else { stats.tables.join(", ") };
    let left =
        stats.seconds_left.map_or(String::new(), |left| format!("; {}", draw::time_left(left)));
    format!(
        "{} in {:.3} s; tables: {tables}{left}",
        draw::counted(stats.nodes, "node"),
        stats.seconds
    )
}

fn write_grid(page: &mut Page, label: &Label, examined: &Examined) {
    for remark in &label.entry.remarks {
        page.complain(label.about(format!("note: {}", remark.worded(FLAGS))));
    }
    match examined {
        Examined::Report(puzzle, report) => match &report.outcome {
            Outcome::Solved(Solution::Flip(solution)) => {
                write_counts(page, puzzle, solution.presses())
            }
            Outcome::Unsolvable(_) => page.push("unsolvable\n"),
            Outcome::Unknown(why) => {
                page.push("unknown\n");
                page.complain(label.about(why.message().worded(FLAGS)));
            }
            Outcome::Solved(Solution::Slide(_)) => unreachable!("slide boards are refused"),
        },
        Examined::Invalid(error) => {
            page.push("invalid\n");
            page.complain(label.message(error));
        }
        Examined::Check(..) => unreachable!("check has no grid format"),
    }
}

fn write_counts(page: &mut Page, puzzle: &Puzzle, presses: &Grid) {
    let size = presses.size();
    for row in 0..size.rows {
        let length = match puzzle {
            Puzzle::Flip(board) if board.buttons().is_none() => board.row_length(row),
            _ => size.columns,
        };
        for column in 0..length {
            match presses.get(row, column) {
                count @ ..10 => page.out.extend([b'0' + count, b' ']),
                count => drop(write!(page.out, "{count} ")),
            }
        }
        page.out.push(b'\n');
    }
}
