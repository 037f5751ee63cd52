//! `tilewise puzzles`.

use tilewise::presets::{self, Preset};

use crate::console::{Failure, Status, output};
use crate::flags::TextOrJson;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the list; a line of json, saved as a file, starts a puzzle of your own
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let presets: Vec<_> = presets::all().collect();
    output::print(match args.format {
        TextOrJson::Text => table(&presets),
        TextOrJson::Json => presets.iter().map(output::json).collect::<Result<_, _>>()?,
    })?;
    Ok(Status::Success)
}

fn table(presets: &[&Preset]) -> String {
    let width = presets.iter().map(|preset| preset.name().len()).max().unwrap_or(0);
    let row = |preset: &&Preset| {
        format!("{:width$}  {:5}  {}\n", preset.name(), preset.family().name(), preset.about())
    };
    presets.iter().map(row).collect::<String>()
        + "\nUse one as in `tilewise solve --puzzle NAME FILE` or `tilewise new NAME`.\n"
}
