//! `tilewise read`.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use tilewise::notation::{self, Entry};
use tilewise::{Answer, printable};

use crate::console::output::{self, FLAGS};
use crate::console::{Failure, Status};
use crate::flags::{InputFlags, PuzzleFlags};
use crate::input::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the boards
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A picture for people, with the rules and what was assumed
    #[default]
    Text,
    /// One request a line, as solve takes them
    Json,
    /// One short ID a line
    Id,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let mut flags = args.puzzle.request()?;
    args.input.add_to(&mut flags)?;
    if args.input.board.is_some() && !args.input.files.is_empty() {
        return Err(InputFlags::both_given());
    }
    let input = Input::new(&args.input, flags);
    let (files, is_dialogue, text) = (input.file_names(), input.may_block(), output::text());
    let (mut out, mut status) = (BufWriter::new(io::stdout().lock()), Status::Success);
    for (index, board) in input.boards().enumerate() {
        let file = files[board.origin].as_deref();
        let entry = board.parse();
        let Entry { line, title, marks, remarks, .. } = &entry;
        let place = file.map_or(String::new(), |file| format!("{file}: "));
        let mut messages = Vec::new();
        match (&entry.puzzle, args.format) {
            (Err(error), Format::Json) => {
                let answer = Answer::invalid(error).with_entry(&entry).with_wording(FLAGS);
                let mut json = Vec::new();
                file.map_or(answer, |file| answer.with_place(file, (*line).max(1)))
                    .write_line(&mut json);
                out.write_all(&json)?;
            }
            (Err(error), format) => {
                // A list of IDs keeps a line for each board.
                out.write_all(if format == Format::Id { b"invalid\n" } else { b"" })?;
                messages.push(error.worded(FLAGS));
            }
            (Ok(puzzle), Format::Text) => {
                let gap = if index > 0 { "\n" } else { "" };
                let name = title.as_ref().map_or(String::new(), |title| format!(": {title}"));
                let at = file.map_or_else(
                    || format!("Line {line}"),
                    |file| format!("{}, line {line}", printable(file)),
                );
                let picture =
                    text.with_marks(marks.as_deref()).with_remarks(remarks).puzzle(puzzle);
                write!(out, "{gap}{at}{name}\n{picture}")?;
            }
            (Ok(puzzle), format) => {
                match format {
                    Format::Id => writeln!(out, "{}", notation::id(puzzle))?,
                    _ => out.write_all(output::json(&entry.request()?)?.as_bytes())?,
                }
                messages.extend(
                    remarks.iter().map(|remark| format!("line {line}: {}", remark.worded(FLAGS))),
                );
            }
        }
        if is_dialogue || !messages.is_empty() {
            out.flush()?;
        }
        messages.iter().for_each(|message| output::complain(&format!("{place}{message}")));
        status = if entry.puzzle.is_err() { Status::Invalid } else { status };
    }
    out.flush()?;
    Ok(status)
}
