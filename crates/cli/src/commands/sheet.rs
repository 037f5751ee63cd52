//! `tilewise sheet`.

use clap::ValueEnum;
use tilewise::draw::{self, Sheet};
use tilewise::notation::Entry;

use crate::answers::{self, Task};
use crate::console::output::FLAGS;
use crate::console::{Failure, Status};
use crate::flags::BoardFlags;
use crate::session::Session;

const MOST_BOARDS: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Draw the solutions, in place of the boards to solve
    #[arg(long)]
    answers: bool,
    /// The heading of each page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The boards in a row, 1 to 8 [default: by their size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    columns: Option<u8>,
    /// The size of a page
    #[arg(long, value_enum, default_value_t)]
    paper: Paper,
    #[command(flatten)]
    boards: BoardFlags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Paper {
    #[default]
    A4,
    Letter,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let entries = read(&args.boards)?;
    let mut sheet =
        Sheet::default().with_moves_as(entries[0].moves_as).with_paper(match args.paper {
            Paper::A4 => draw::Paper::A4,
            Paper::Letter => draw::Paper::Letter,
        });
    if let Some(title) = &args.title {
        sheet = sheet.with_title(title);
    }
    if let Some(columns) = args.columns {
        sheet = sheet.with_columns(columns.into());
    }
    let (session, mut status) = (Session::start(args.boards.effort.effort()), Status::Success);
    let count = entries.len();
    for (entry, number) in entries.into_iter().zip(1..) {
        let name = answers::name_of(&entry).unwrap_or_else(|| number.to_string());
        for remark in &entry.remarks {
            session.complain(&format!("{name}: note: {}", remark.worded(FLAGS)));
        }
        let puzzle = entry.puzzle?;
        session.solver.expect_boards(count - number);
        let outcome = session.solver.solve(&puzzle, &session.effort).outcome;
        if session.is_interrupted() {
            return Ok(Status::Interrupted);
        }
        let own = answers::status_of(&outcome, session.effort.optimal());
        match own {
            Status::Negative => session.complain(&format!("{name} is unsolvable")),
            Status::Limited => session.complain(&format!("{name}: its par is not proved")),
            _ => {}
        }
        status = status.max(own);
        sheet.add(without_par(&name), puzzle, outcome)?;
        session.progress.count_boards(1);
    }
    session.print(if args.answers { sheet.answers() } else { sheet.boards() })?;
    Ok(status)
}

/// A pack in text has titles such as `Level 3, par 4`, and the sheet gives the par that it proves.
fn without_par(name: &str) -> &str {
    let parted = name.rsplit_once(", par ").filter(|(_, par)| par.parse::<u64>().is_ok());
    parted.map_or(name, |(name, _)| name)
}

/// All boards are read before any is solved, and a sheet never lacks one.
fn read(flags: &BoardFlags) -> Result<Vec<Entry>, Failure> {
    let input = answers::input(Task::Solve, flags)?;
    let (files, mut entries) = (input.file_names(), Vec::new());
    for board in input.boards() {
        let file = files[board.origin].as_ref().map_or(String::new(), |file| format!("{file}: "));
        let entry = board.parse();
        let drawn = entry.puzzle.as_ref().map_err(Clone::clone).and_then(draw::Svg::new);
        if let Err(error) = drawn {
            let error = if entry.line > 0 { error.at_line(entry.line) } else { error };
            return Err(Failure::invalid(file + &error.worded(FLAGS)));
        } else if entries.len() == MOST_BOARDS {
            return Err(Failure::invalid(format!("a sheet takes at most {MOST_BOARDS} boards")));
        }
        entries.push(entry);
    }
    if entries.is_empty() { Err(Failure::invalid("there is no board")) } else { Ok(entries) }
}
