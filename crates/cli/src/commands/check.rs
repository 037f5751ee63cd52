//! `tilewise check`.

use std::fs::File;
use std::io;
use std::path::Path;

use tilewise::notation::{decode_file, pbm};

use crate::answers::{self, Task};
use crate::console::output::FLAGS;
use crate::console::{Failure, Status, file};
use crate::flags::{BoardFlags, InputFlags, TextOrJson};

const MOST_FILE_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tile numbers, letters such as "R3 U", cells such as "1,2 3,1", or a grid of presses;
    /// or a file that holds them, or - for standard input. A JSON request may bring its own
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    solution: Option<String>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let InputFlags { files, board, .. } = &args.boards.input;
    let boards_from_stdin =
        files.iter().any(|file| file == "-") || (files.is_empty() && board.is_none());
    if boards_from_stdin && args.solution.as_deref() == Some("-") {
        return Err(Failure::invalid("the board and the solution cannot both be standard input"));
    }
    let solution = args.solution.map(text_of).transpose()?;
    answers::run(Task::Check(&solution), &args.boards, args.format.into())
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
    let bytes = if argument == "-" {
        file::read_all(io::stdin(), MOST_FILE_BYTES, "the solution")?
    } else if !is_moves && (has_extension || path.exists()) {
        let refuse =
            |error| Failure::invalid(format!("--solution: cannot open {argument}: {error}"));
        let input = File::open(path).map_err(refuse)?;
        file::check_size(input.metadata().map_err(refuse)?.len(), MOST_FILE_BYTES, &argument)?;
        file::read_all(input, MOST_FILE_BYTES, &argument)?
    } else {
        return Ok(argument);
    };
    let text = match bytes[..] {
        [b'P', b'1' | b'4', ..] => pbm::read(&bytes[..]).and_then(|presses| {
            file::check_size(
                2 * presses.size().cells() as u64,
                MOST_FILE_BYTES,
                "its grid as text",
            )?;
            Ok(presses.to_string().replace(' ', ""))
        }),
        _ => decode_file(&bytes),
    };
    text.map_err(|error| Failure::invalid(format!("{argument}: {}", error.worded(FLAGS))))
}
