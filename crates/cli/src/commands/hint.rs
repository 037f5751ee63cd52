//! `tilewise hint`.

use crate::answers::{self, Style, Task};
use crate::console::{Failure, Status};
use crate::flags::{BoardFlags, TextOrJson};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Add the nodes searched, the seconds taken and the tables used
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    answers::run(Task::Hint, &args.boards, Style { stats: args.stats, ..args.format.into() })
}
