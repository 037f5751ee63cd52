//! The commands. Help, the manual pages and the completions all come from these definitions.

mod analyze;
mod check;
mod fifteen;
mod hint;
mod manual;
mod new;
mod puzzles;
mod read;
mod sheet;
mod solve;
mod tables;

use std::io::Write;
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use crate::console::{Failure, Status};
use crate::{judge, play};

const EXAMPLES: &str = "\
Examples:
  tilewise solve --board '8 6 7/2 5 4/3 0 1'
  tilewise solve --board 110/001/010 --goal on
  tilewise new fifteen --count 100 --format json | tilewise solve --format json

Exit status:
  0 success, 1 unsolvable or a wrong solution, 2 bad input or usage,
  3 a limit came first, 130 interrupted";

/// Shortest solutions, or proofs that there are none, for Lights Out (flip) and Fifteen (slide).
///
/// A size is ROWSxCOLUMNS. What people read or type counts from 1; JSON counts from 0.
#[derive(Parser)]
#[command(name = "tilewise", bin_name = "tilewise", version, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve every board in the files, in standard input, or in --board
    Solve(solve::Args),
    /// Show the next move, and how many are left
    Hint(hint::Args),
    /// Replay a solution: is it legal, does it solve the board, and how far is it from shortest?
    Check(check::Args),
    /// Show each board as it was understood, and solve nothing
    Read(read::Args),
    /// Make solvable boards
    New(new::Args),
    /// Draw boards with their par, or their answers, on SVG pages to print
    Sheet(sheet::Args),
    /// Give facts about all the boards of a puzzle
    Analyze(analyze::Args),
    /// Play in the terminal, with par, hints and a guide
    Play(play::Args),
    /// Play the line-by-line Game of Fifteen, logged in log.txt
    Fifteen(fifteen::Args),
    /// Read and write a contest problem's exact format
    Judge(judge::Args),
    /// List the named puzzles
    Puzzles(puzzles::Args),
    /// Manage the cached pattern tables for slide boards
    #[command(subcommand)]
    Tables(tables::Action),
    /// Print the script that makes a shell complete this command
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Manual {
        /// Write a page for every command into this folder instead
        folder: Option<PathBuf>,
    },
}

pub(crate) fn dispatch(command: Command) -> Result<u8, Failure> {
    let status = match command {
        Command::Solve(args) => solve::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Check(args) => check::run(args),
        Command::Read(args) => read::run(args),
        Command::New(args) => new::run(args),
        Command::Sheet(args) => sheet::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Tables(action) => tables::run(action),
        Command::Judge(args) => judge::run(args),
        Command::Play(args) => return play::run(&args),
        Command::Fifteen(args) => return Ok(fifteen::run(args)),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Manual { folder } => manual::pages(Cli::command(), folder.as_deref()),
    };
    Ok(status? as u8)
}

/// Prints help, the version or a usage error.
pub(crate) fn explain(usage: &clap::Error) -> Result<Status, Failure> {
    if !usage.use_stderr() {
        usage.print()?;
        return Ok(Status::Success);
    }
    // The message may quote an argument, and so carry control characters.
    let message = usage.render().to_string();
    let lines: Vec<_> = message.split('\n').map(tilewise::printable).collect();
    let _ = std::io::stderr().write_all(lines.join("\n").as_bytes());
    Ok(Status::Invalid)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definitions_agree_with_one_another() {
        super::Cli::command().debug_assert();
    }
}
