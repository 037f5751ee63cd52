//! `tilewise hint`.

use crate::answers::{self, Style, Task};
use crate::console::{Failure, Status};
use crate::flags::{BoardFlags, TextOrJson};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Show every move that begins a shortest solution; implies --optimal
    #[arg(long)]
    all: bool,
    /// Add the nodes searched, the seconds taken and the tables used
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let task = if args.all { Task::HintAll } else { Task::Hint };
    answers::run(task, &args.boards, Style { stats: args.stats, ..args.format.into() })
}
