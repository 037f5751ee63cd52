//! The flags that several commands share.

mod effort;
mod image;
mod puzzle;

use clap::{Args, ValueEnum};

pub use effort::bytes as parse_memory;
pub(crate) use effort::{EffortFlags, MachineFlags};
pub use puzzle::is_goal_file;
pub(crate) use puzzle::{InputFlags, PuzzleFlags, RuleFlags, TemplateArgs, set_flag};

/// The flags that `solve`, `hint` and `check` share.
#[derive(Args)]
pub(crate) struct BoardFlags {
    /// What a slide move names: the tile (tiles), its direction (tile), or the blank's (blank);
    /// check also takes whichever direction solves the board (either)
    #[arg(long, value_name = "NOTATION", value_parser = ["tiles", "tile", "blank", "either"])]
    #[arg(alias = "moves_as")]
    pub(crate) moves_as: Option<String>,
    #[command(flatten)]
    pub(crate) input: InputFlags,
    #[command(flatten)]
    pub(crate) puzzle: PuzzleFlags,
    #[command(flatten)]
    pub(crate) effort: EffortFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}
