//! `tilewise check`.

use crate::answers::{self, Task};
use crate::console::{Failure, Status};
use crate::flags::{BoardFlags, TextOrJson};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tile numbers, letters such as "R3 U", cells such as "1,2 3,1", or a grid of presses.
    /// A JSON request may bring its own
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    solution: Option<String>,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    answers::run(Task::Check(&args.solution), &args.boards, args.format.into())
}
