//! The `tilewise` command as a function, so that other packages can install the same command.

// The layers, lowest first. Each group uses only the groups before it.
mod console;

mod flags;

mod input;
mod session;

mod answers;
mod judge;
mod play;

mod commands;

use std::ffi::OsString;

use clap::Parser;

use commands::Cli;
use console::Failure;
// For the Python package, whose `memory` keyword and cluster command follow the flags.
#[doc(hidden)]
pub use {console::output::FLAGS, flags::is_goal_file, flags::parse_memory};

/// Runs the command and returns its exit status. The first of `args` is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let status = match Cli::try_parse_from(args) {
        Ok(cli) => commands::dispatch(cli.command),
        Err(usage) => commands::explain(&usage).map(|status| status as u8),
    };
    status.unwrap_or_else(Failure::report)
}
