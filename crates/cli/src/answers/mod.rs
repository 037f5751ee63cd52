//! The stream behind `solve`, `hint` and `check`: boards in, an answer for each out, in order.

pub(crate) mod class;
mod page;
mod resume;
mod tally;

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tilewise::batch::{self, Job, Turn};
use tilewise::notation::Entry;
use tilewise::{Error, Request};

use crate::console::{Failure, Status, output};
use crate::flags::{BoardFlags, InputFlags, set_flag};
use crate::input::{Board, Input, Relay};
use crate::session::Session;
use page::{Label, Page, Printer};
use resume::Resume;
use tally::{Examined, Tally};

pub(crate) use page::{Format, Style, name_of};
pub(crate) use tally::status_of;

/// What is asked about each board.
#[derive(Clone, Copy)]
pub(crate) enum Task<'a> {
    Solve,
    /// Solves, and keeps the proofs in this file.
    Resume(&'a Path),
    /// Counts the shortest solutions, and lists so many.
    SolveAll(usize),
    Hint,
    HintAll,
    /// With the solution for boards that bring none.
    Check(&'a Option<String>),
}

pub(crate) fn run(task: Task, flags: &BoardFlags, style: Style) -> Result<Status, Failure> {
    let input = input(task, flags)?;
    let (file_names, mut may_block) = (input.file_names(), input.may_block());
    let (mut rest, mut effort) = (input.boards().fuse(), flags.effort.effort());
    let (mut resume, mut read) = (None, Vec::new());
    if let Task::Resume(path) = task {
        (resume, read) = Resume::open(path, &mut rest)?;
        (effort, may_block) = (effort.with_optimal(true), false);
    }
    if matches!(task, Task::SolveAll(_) | Task::HintAll) {
        effort = effort.with_optimal(true);
    }
    let job = Answers {
        task,
        printer: Printer::new(style, matches!(task, Task::Hint | Task::HintAll)),
        file_names,
        several: Arc::default(),
        session: Session::start(effort),
        resume,
    };
    let several = Arc::clone(&job.several);
    let boards = read.into_iter().chain(rest).enumerate().map(move |(index, board)| {
        if index == 1 {
            several.store(true, Ordering::Relaxed);
        }
        board
    });

    let (mut total, mut written) = (Tally::default(), Ok(()));
    let deliver = |page: Page| {
        written = page.deliver(&job.session, &mut total);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let threads = job.session.effort.threads();
    if may_block {
        let no_thread = |error| Failure::invalid(format!("cannot start reading: {error}"));
        batch::run(&job, Relay::start(boards).map_err(no_thread)?, threads, deliver);
    } else {
        batch::run(&job, boards, threads, deliver);
    }
    match written.and_then(|()| job.conclude(&total, style.format)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    let status = job.session.status(total.status);
    if let Some(resume) = &job.resume {
        resume.conclude(status < Status::Limited, &job.session)?;
    }
    Ok(status)
}

/// What `flags` say of every board.
pub(crate) fn rules(flags: &BoardFlags) -> Result<Request, Failure> {
    let mut request: Request = flags.puzzle.request()?;
    flags.input.add_to(&mut request)?;
    set_flag(&mut request, "moves_as", &flags.moves_as)?;
    Ok(request)
}

/// The boards that `flags` name.
pub(crate) fn input(task: Task, flags: &BoardFlags) -> Result<Input, Failure> {
    let mut request = rules(flags)?;
    if let Task::Check(solution) = task {
        set_flag(&mut request, "solution", solution)?;
    }
    if flags.input.board.is_some() && !flags.input.files.is_empty() {
        // A file of many people's solutions to one board need not repeat it.
        let Task::Check(None) = task else {
            return Err(InputFlags::both_given());
        };
        set_flag(&mut request, "board", &flags.input.board)?;
    }
    Ok(Input::new(&flags.input, request))
}

struct Answers<'a> {
    task: Task<'a>,
    printer: Printer,
    file_names: Vec<Option<String>>,
    /// Whether a second board has been read.
    several: Arc<AtomicBool>,
    session: Session,
    resume: Option<Resume>,
}

impl Answers<'_> {
    fn examine<'e>(
        &self,
        entry: &'e Entry,
        turn: &mut Turn<'_, Self>,
    ) -> Result<Examined<'e>, Error> {
        let Session { solver, effort, .. } = &self.session;
        let puzzle = entry.puzzle.as_ref().map_err(Error::clone)?;
        self.printer.accepts(puzzle)?;
        turn.before_solving(solver, puzzle);
        let Task::Check(_) = self.task else {
            let report = match (&self.resume, self.task) {
                (Some(resume), _) => resume.solve(puzzle, &self.session),
                (_, Task::SolveAll(list)) => solver.solve_all(puzzle, list, effort),
                (_, Task::HintAll) => solver.hint_all(puzzle, effort),
                _ => solver.solve(puzzle, effort),
            };
            return Ok(Examined::Report(puzzle, report));
        };
        Ok(Examined::Check(puzzle, Box::new(entry.check(solver, effort)?)))
    }

    fn conclude(&self, total: &Tally, format: Format) -> io::Result<()> {
        match format {
            Format::Text if total.boards() > 1 => {
                let checked = matches!(self.task, Task::Check(_));
                self.session.print(total.summary(&output::text(), checked))?;
            }
            // The errors are in the answers, where a person who sees only a status may not look.
            Format::Json if total.invalid() > 0 && !output::is_terminal() => {
                let (invalid, all) = (total.invalid(), total.boards());
                self.session
                    .complain(&format!("{invalid} of {all} invalid: see \"error\" in the answers"));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Job for Answers<'_> {
    type Item = Board;
    type Page = Page;

    fn work(&self, board: Board, turn: &mut Turn<'_, Self>) {
        let file = self.file_names[board.origin].as_deref();
        let mut entry = board.parse();
        if let Task::Check(_) = self.task {
            entry.part_solution(&self.session.effort);
        }
        let examined = self.examine(&entry, turn).unwrap_or_else(Examined::Invalid);
        let in_batch = self.several.load(Ordering::Relaxed);
        let label = Label { entry: &entry, file, index: turn.index(), in_batch };
        self.printer.write(turn.page(), &label, &examined, self.session.effort.optimal());
    }

    fn item_bytes(board: &Board) -> usize {
        board.bytes()
    }

    fn page_bytes(page: &Page) -> usize {
        page.bytes()
    }

    fn is_cancelled(&self) -> bool {
        self.session.is_interrupted()
    }
}
