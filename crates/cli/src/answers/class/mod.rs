//! Grades many people's solutions, each in a row of its own.

pub(crate) mod files;
mod rows;

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::value::to_raw_value;
use tilewise::batch::{self, Job, Turn};
use tilewise::notation::{Entry, Moves};
use tilewise::{Answer, Error, Outcome, Request};

use super::tally::{Examined, Tally};
use crate::console::output::{self, FLAGS};
use crate::console::table::{self, Cell};
use crate::console::{Failure, Status};
use crate::session::Session;
use files::HandedIn;
use rows::{COLUMNS, HEADINGS, Row};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// For people; with --solutions, a table
    #[default]
    Text,
    /// One object a line
    Json,
    /// A row for each solution, for a spreadsheet
    Csv,
}

/// One person's work.
pub(crate) struct Attempt(Source);

enum Source {
    File(HandedIn),
    /// A board that came with its solution, from a file or not.
    Read(Box<Entry>, Option<String>),
}

impl Attempt {
    /// Every file that `names` stand for. A file of `boards` may lie among them.
    pub(crate) fn in_files(names: &[PathBuf], boards: &[PathBuf]) -> Vec<Self> {
        files::list(names, boards).into_iter().map(|file| Self(Source::File(file))).collect()
    }

    pub(crate) fn of_entry(entry: Entry, file: Option<String>) -> Self {
        Self(Source::Read(Box::new(entry), file))
    }
}

pub(crate) struct Class {
    /// The board that was set. Without one, each file brings its own, under these rules.
    pub(crate) board: Result<Entry, Request>,
    pub(crate) format: Format,
}

struct Grader {
    class: Class,
    /// The board that was set is solved once, so that all are held to the same length.
    best: Option<Outcome>,
    session: Session,
}

#[derive(Default)]
struct Page {
    json: Vec<u8>,
    rows: Vec<Vec<Cell>>,
    tally: Tally,
}

impl Class {
    pub(crate) fn grade(self, attempts: Vec<Attempt>, session: Session) -> Result<Status, Failure> {
        let set = self.board.as_ref().ok().and_then(|entry| entry.puzzle.as_ref().ok());
        let best = set.map(|puzzle| session.solver.solve(puzzle, &session.effort).outcome);
        let (format, grader) = (self.format, Grader { class: self, best, session });
        let (session, mut all, mut written) = (&grader.session, Page::default(), Ok(()));
        batch::run(&grader, attempts.into_iter(), session.effort.threads(), |page| {
            session.progress.count_boards(page.tally.boards());
            all.tally.add(page.tally);
            all.rows.extend(page.rows);
            written = session.print(page.json);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        match format {
            Format::Text => {
                let summary = all.tally.summary_of("solution", &output::text(), true);
                session.print(table::aligned(&HEADINGS, &all.rows) + &summary)?;
            }
            Format::Csv => session.print(table::csv(&COLUMNS, &all.rows))?,
            Format::Json => {}
        }
        if format != Format::Text && all.tally.invalid() > 0 && !output::is_terminal() {
            let (invalid, count) = (all.tally.invalid(), all.tally.boards());
            session.complain(&format!("{invalid} of {count} invalid: the answers say why"));
        }
        Ok(session.status(all.tally.status))
    }
}

/// The whole report on one solution, for people.
pub(crate) fn tell(
    entry: &Entry,
    file: Option<&str>,
    session: &Session,
) -> Result<Status, Failure> {
    let refuse = |error: &Error| {
        let file = file.map_or(String::new(), |file| format!("{file}: "));
        Failure::new(Status::of_error(error), file + &error.worded(FLAGS))
    };
    let puzzle = entry.puzzle.as_ref().map_err(refuse)?;
    let check = entry.check(&session.solver, &session.effort).map_err(|error| refuse(&error))?;
    let text = output::text().with_marks(entry.marks.as_deref()).with_remarks(&entry.remarks);
    session.print(text.check(puzzle, &check))?;
    let mut tally = Tally::default();
    tally.count(&Examined::Check(puzzle, Box::new(check)), session.effort.optimal(), false);
    Ok(session.status(tally.status))
}

impl Grader {
    fn read(&self, file: &HandedIn) -> Entry {
        let effort = &self.session.effort;
        let mut entry = match (file.read(), &self.class.board) {
            (Err(error), _) => Entry::failed(error),
            (Ok(text), Err(rules)) => Entry::read_attempt(&text, rules, effort),
            (Ok(text), Ok(board)) => {
                let mut entry = board.clone();
                entry.solution = Some(Moves::Text(text));
                entry.part_solution(effort);
                entry
            }
        };
        (entry.id, entry.line) = (to_raw_value(&file.id).ok(), 1);
        entry
    }
}

impl Job for Grader {
    type Item = Attempt;
    type Page = Page;

    fn work(&self, Attempt(source): Attempt, turn: &mut Turn<'_, Self>) {
        let Session { solver, effort, .. } = &self.session;
        let (entry, file) = match source {
            Source::File(file) => (self.read(&file), Some(file.path.to_string_lossy().into())),
            Source::Read(entry, file) => (*entry, file),
        };
        let examined = entry.puzzle.as_ref().map_err(Error::clone).and_then(|puzzle| {
            turn.before_solving(solver, puzzle);
            let check = match &self.best {
                Some(best) => entry.check_against(best, solver, effort),
                None => entry.check(solver, effort),
            };
            Ok((puzzle, check?))
        });
        let page = turn.page();
        let name = super::page::name_of(&entry).unwrap_or_else(|| match &file {
            Some(file) => format!("{file}, line {}", entry.line),
            None => format!("line {}", entry.line),
        });
        let row = Row { name: &name, entry: &entry, grade: examined.as_ref().map(|it| &it.1) };
        match self.class.format {
            Format::Text => page.rows.push(row.for_people()),
            Format::Csv => page.rows.push(row.for_spreadsheets()),
            Format::Json => {
                let answer = match &examined {
                    Ok((puzzle, check)) => Answer::checked(puzzle, check),
                    Err(error) => Answer::invalid(error),
                };
                let answer = file.as_deref().map_or(answer, |it| answer.with_place(it, entry.line));
                answer.with_entry(&entry).with_wording(FLAGS).write_line(&mut page.json);
            }
        }
        let graded = |(puzzle, check)| Examined::Check(puzzle, Box::new(check));
        page.tally.count(&examined.map_or_else(Examined::Invalid, graded), effort.optimal(), true);
    }

    fn is_cancelled(&self) -> bool {
        self.session.is_interrupted()
    }
}
