//! The `tilewise` command as a function, so that other packages can install the same command.

mod answers;
mod args;
mod commands;
mod input;
mod interrupt;
mod judge;
mod output;
mod play;
mod progress;
mod session;
mod status;

use std::ffi::OsString;

use clap::Parser;

// For the Python package, whose `memory` keyword reads as the flag does.
#[doc(hidden)]
pub use args::parse_memory;
use args::{Cli, Command};
pub(crate) use status::{Failure, Status};

/// Runs the command and returns its exit status. The first of `args` is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let status = match Cli::try_parse_from(args) {
        Ok(cli) => dispatch(cli.command),
        Err(usage) => args::explain(&usage).map(|status| status as u8),
    };
    status.unwrap_or_else(Failure::report)
}

fn dispatch(command: Command) -> Result<u8, Failure> {
    let status = match command {
        Command::Solve(args) => commands::solve::run(args),
        Command::Hint(args) => commands::hint::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::New(args) => commands::new::run(args),
        Command::Analyze(args) => commands::analyze::run(args),
        Command::Puzzles(args) => commands::puzzles::run(args),
        Command::Tables(action) => commands::tables::run(action),
        Command::Judge(args) => judge::run(args),
        Command::Play(args) => return play::run(&args),
        Command::Fifteen(args) => return Ok(commands::fifteen::run(args)),
        Command::Completions { shell } => commands::manual::completions(shell),
        Command::Manual { folder } => commands::manual::pages(folder.as_deref()),
    };
    Ok(status? as u8)
}
