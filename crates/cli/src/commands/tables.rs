//! `tilewise tables`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tilewise::tables::{self, CachedTable};
use tilewise::{Puzzle, Request, draw, printable};

use crate::console::{Failure, Status, output};
use crate::flags::{MachineFlags, set_flag};
use crate::session::Session;

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Show the tables in the cache folder, which TILEWISE_CACHE names
    List,
    /// Build the strongest set of tables that --memory allows
    Build(BuildArgs),
    /// Delete the tables, and nothing else in their folder
    Clear,
}

#[derive(clap::Args)]
pub(crate) struct BuildArgs {
    /// The boards' shape, as ROWSxCOLUMNS
    size: String,
    /// blank-last (default), blank-first, snail, or a board
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// single (default) or multi
    #[arg(long)]
    metric: Option<String>,
    #[command(flatten)]
    machine: MachineFlags,
}

pub(crate) fn run(action: Action) -> Result<Status, Failure> {
    let no_folder = || Failure::invalid("there is no cache folder: set TILEWISE_CACHE");
    let folder: PathBuf = tables::default_folder().ok_or_else(no_folder)?;
    let unusable = |error| unusable(&folder, error);
    match action {
        Action::List => output::print(listing(&folder, &tables::list(&folder).map_err(unusable)?))?,
        Action::Clear => {
            let deleted = tables::clear(&folder).map_err(unusable)?;
            output::print(format!("Deleted {}\n", total(&folder, &deleted)))?;
        }
        Action::Build(args) => return build(&folder, &args),
    }
    Ok(Status::Success)
}

fn build(folder: &Path, args: &BuildArgs) -> Result<Status, Failure> {
    let mut request = Request::default();
    request.set("puzzle", "slide")?;
    request.set("size", &args.size)?;
    set_flag(&mut request, "goal", &args.goal)?;
    set_flag(&mut request, "metric", &args.metric)?;
    let Puzzle::Slide(puzzle) = request.template()? else {
        return Err(Failure::invalid("only slide boards have tables"));
    };
    fs::create_dir_all(folder).map_err(|error| unusable(folder, error))?;
    let session = Session::start(args.machine.effort());
    let name = session
        .solver
        .build_tables(puzzle.size(), puzzle.goal(), puzzle.metric(), &session.effort)
        .map_err(|why| {
            Failure::new(session.status(Status::Limited), why.message().worded(output::FLAGS))
        })?;
    let cached = tables::list(folder).map_err(|error| unusable(folder, error))?;
    session.print(format!("Built the set {name}. The cache has {}\n", total(folder, &cached)))?;
    Ok(session.status(Status::Success))
}

fn unusable(folder: &Path, error: io::Error) -> Failure {
    Failure::invalid(format!("cannot use the cache folder {}: {error}", folder.display()))
}

fn listing(folder: &Path, tables: &[CachedTable]) -> String {
    let row = |table: &CachedTable| {
        let note = if table.asked { "  (built on request)" } else { "" };
        format!("{:>10}  {}{note}\n", file_size(table.bytes), printable(&table.name))
    };
    tables.iter().map(row).chain([total(folder, tables) + "\n"]).collect()
}

fn total(folder: &Path, tables: &[CachedTable]) -> String {
    let count = draw::counted(tables.len() as u64, "table");
    let size = file_size(tables.iter().map(|table| table.bytes).sum());
    format!("{count}, {size}, in {}", printable(&folder.to_string_lossy()))
}

fn file_size(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
