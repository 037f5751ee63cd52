//! `tilewise check`.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use tilewise::Request;
use tilewise::notation::{self, Entry};

use crate::answers::class::files::{self, MOST_BYTES};
use crate::answers::class::{self, Attempt, Class, Format};
use crate::answers::{self, Task, rules};
use crate::console::output::{self, FLAGS};
use crate::console::{Failure, Status, file};
use crate::flags::{BoardFlags, InputFlags, TextOrJson};
use crate::session::Session;

/// So much of a file tells whether it is plain text.
const HEAD_BYTES: u64 = 8 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tile numbers, letters such as "R3 U", cells such as "1,2 3,1", or a grid of presses;
    /// or a file that holds them, or - for standard input. A JSON request may bring its own,
    /// and so may a board with its moves pasted under it
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    solution: Option<String>,
    /// Grade a class: each file, or each file in a folder, is one solution. With no board given,
    /// each must begin with its own
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["solution", "id"])]
    solutions: Vec<PathBuf>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let Args { solution, solutions, format, boards: flags } = args;
    let session = || Session::start(flags.effort.effort());
    if !solutions.is_empty() {
        let attempts = Attempt::in_files(&solutions, &flags.input.files);
        if attempts.is_empty() {
            return Err(Failure::invalid("--solutions: there is no file of a solution"));
        }
        let board = set_board(&flags)?;
        return Class { board, format }.grade(attempts, session());
    }
    let is_shared = reads_stdin(&flags.input) && solution.as_deref() == Some("-");
    let solution = solution.map(text_of).transpose()?;
    let pasted = match &solution {
        Some(text) if is_shared => Some((text.clone(), None)),
        Some(text) if has_scramble(text, &flags)? && has_no_board(&flags)? => {
            Some((text.clone(), None))
        }
        Some(_) => None,
        None => pasted_text(&flags.input)?,
    };
    if let Some((text, file)) = pasted {
        let entry = Entry::read_attempt(&text, &rules(&flags)?, &flags.effort.effort());
        match (&entry.puzzle, format) {
            (Err(_), _) if is_shared => {
                let cause = "the board and the solution cannot both be standard input, unless \
                             they are pasted together";
                return Err(Failure::invalid(cause));
            }
            // The usual reader says best what is wrong with a board.
            (Err(error), _) if error.remedy().is_some_and(|remedy| remedy.key() == "board") => {
                let entry = notation::read_one(&text, rules(&flags)?, false);
                return report(entry, file, format, &flags);
            }
            _ => return report(entry, file, format, &flags),
        }
    }
    let task = Task::Check(&solution);
    match format {
        Format::Text => answers::run(task, &flags, TextOrJson::Text.into()),
        Format::Json => answers::run(task, &flags, TextOrJson::Json.into()),
        Format::Csv => {
            let (input, effort) = (answers::input(task, &flags)?, flags.effort.effort());
            let files = input.file_names();
            let attempts = input.boards().map(|board| {
                let (file, mut entry) = (files[board.origin].clone(), board.parse());
                entry.part_solution(&effort);
                Attempt::of_entry(entry, file)
            });
            let attempts = attempts.collect();
            Class { board: Err(Request::new()), format }.grade(attempts, session())
        }
    }
}

/// The answer for one board that came with its solution.
fn report(
    entry: Entry,
    file: Option<String>,
    format: Format,
    flags: &BoardFlags,
) -> Result<Status, Failure> {
    let session = Session::start(flags.effort.effort());
    if format == Format::Text {
        return class::tell(&entry, file.as_deref(), &session);
    }
    Class { board: Err(Request::new()), format }
        .grade(vec![Attempt::of_entry(entry, file)], session)
}

fn has_scramble(text: &str, flags: &BoardFlags) -> Result<bool, Failure> {
    Ok(Entry::read_attempt(text, &rules(flags)?, &flags.effort.effort()).solution.is_some())
}

fn reads_stdin(input: &InputFlags) -> bool {
    input.files.iter().any(|file| file == "-") || (input.files.is_empty() && input.board.is_none())
}

/// Whether no board is given, nor comes through a pipe.
fn has_no_board(flags: &BoardFlags) -> Result<bool, Failure> {
    let InputFlags { files, board, .. } = &flags.input;
    if !files.is_empty() || board.is_some() || rules(flags)?.has_graph() {
        return Ok(false);
    }
    Ok(io::stdin().is_terminal() || io::stdin().lock().fill_buf().is_ok_and(<[u8]>::is_empty))
}

/// The one board that a class was set, or else the rules for the boards that the files bring.
fn set_board(flags: &BoardFlags) -> Result<Result<Entry, Request>, Failure> {
    if has_no_board(flags)? {
        return Ok(Err(rules(flags)?));
    }
    let input = answers::input(Task::Solve, flags)?;
    let (files, mut boards) = (input.file_names(), input.boards());
    let board = boards.next().ok_or_else(|| Failure::invalid("there is no board"))?;
    let file = files[board.origin].as_ref().map_or(String::new(), |file| format!("{file}: "));
    let entry = board.parse();
    match (&entry.puzzle, boards.next()) {
        (Err(error), _) => Err(Failure::invalid(file + &error.worded(FLAGS))),
        (_, Some(_)) => Err(Failure::invalid("--solutions takes one board, not several")),
        _ => Ok(Ok(entry)),
    }
}

/// All the input and the name of its file, if it is one text, and neither JSON nor an image.
fn pasted_text(input: &InputFlags) -> Result<Option<(String, Option<String>)>, Failure> {
    let is_other = |head: &[u8]| head.contains(&b'{') || files::text_of(head).is_err();
    match (&input.files[..], &input.board) {
        ([], Some(text)) => Ok((!is_other(text.as_bytes())).then(|| (text.clone(), None))),
        ([path], None) if path.is_file() => {
            let mut head = Vec::new();
            let read =
                File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
            if read.is_err() || is_other(&head) {
                return Ok(None);
            }
            let name = path.to_string_lossy().into_owned();
            Ok(Some((read_file(path, &name)?, Some(name))))
        }
        ([] | [_], None) if reads_stdin(input) => {
            if io::stdin().is_terminal() {
                output::remark("Paste a board and its solution, and then press Ctrl-D.");
            }
            if io::stdin().lock().fill_buf().is_ok_and(is_other) {
                return Ok(None);
            }
            Ok(Some((text_of("-".to_owned())?, None)))
        }
        _ => Ok(None),
    }
}

/// The argument itself, or the text of the file that it names.
fn text_of(argument: String) -> Result<String, Failure> {
    // Such an argument is moves, even if a file has that name.
    let is_moves = argument.chars().all(|c| c.is_ascii_digit() || " ,/UDLRudlr".contains(c));
    let path = Path::new(&argument);
    let has_extension = path.extension().and_then(|end| end.to_str()).is_some_and(|end| {
        !argument.contains(char::is_whitespace)
            && (3..=5).contains(&end.len())
            && end.chars().all(|c| c.is_ascii_lowercase())
    });
    if argument == "-" {
        decoded(&file::read_all(io::stdin(), MOST_BYTES, "the solution")?, &argument)
    } else if !is_moves && path.is_dir() {
        Err(Failure::invalid(format!("--solution: {argument} is a folder: give --solutions")))
    } else if !is_moves && (has_extension || path.exists()) {
        read_file(path, &argument)
    } else {
        Ok(argument)
    }
}

fn read_file(path: &Path, name: &str) -> Result<String, Failure> {
    let refuse = |error| Failure::invalid(format!("--solution: cannot open {name}: {error}"));
    let input = File::open(path).map_err(refuse)?;
    file::check_size(input.metadata().map_err(refuse)?.len(), MOST_BYTES, name)?;
    decoded(&file::read_all(input, MOST_BYTES, name)?, name)
}

fn decoded(bytes: &[u8], name: &str) -> Result<String, Failure> {
    files::text_of(bytes)
        .map_err(|error| Failure::invalid(format!("{name}: {}", error.worded(FLAGS))))
}
