//! The flags that describe a puzzle. The library reads their values, as it does a request's keys.

use std::path::{Path, PathBuf};

use clap::Args;
use tilewise::{Error, Puzzle, Request, notation};

use super::image::ImageFlags;
use crate::console::Failure;
use crate::console::output::FLAGS;

/// Where boards come from, and how they are written.
#[derive(Args, Default)]
#[command(next_help_heading = "Input")]
pub(crate) struct InputFlags {
    /// Files or folders of boards: screenshots, text in any notation, or JSON Lines; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The board itself, with / between rows
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) board: Option<String>,
    /// The notation, where the text leaves doubt
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// The mark that means lit
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    lit: Option<String>,
    /// Slide: the mark or number that is the blank, such as 16 or b
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
    /// Flip: the number of the lowest state, where a game counts from 1 [default: 0]
    #[arg(long, value_name = "N", alias = "first_state")]
    first_state: Option<String>,
    /// The key that holds the board in your own JSON; other unknown keys are passed over
    #[arg(long, value_name = "NAME")]
    board_key: Option<String>,
    /// A value to echo in the answer
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    id: Option<String>,
    /// Pass over unknown keys in JSON requests
    #[arg(long)]
    pub(crate) ignore_unknown: bool,
    #[command(flatten)]
    image: ImageFlags,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct PuzzleFlags {
    /// flip, slide, a name from `tilewise puzzles`, or your own .json [default: told from the board]
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// A kind of puzzle, with no board to solve.
#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct TemplateArgs {
    /// flip, slide, a name from `tilewise puzzles`, or your own .json
    puzzle: String,
    /// A board that gives the size, the holes or walls, and the tiles
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    board: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct RuleFlags {
    /// The board's shape
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<String>,
    /// Flip: off (default), on, uniform. Slide: blank-last (default), blank-first, snail, first-row, fringe. Or a board, or a file with one
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// Flip: what a press changes: cross (default), diagonal, moore, knight, row-column or neighbours
    #[arg(long)]
    rule: Option<String>,
    /// Flip: square (default), hex (centred rows) or cube (its net)
    #[arg(long)]
    layout: Option<String>,
    /// Flip: which cells are neighbours, as an edge list, an adjacency matrix or graph6; with no board, all are lit
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Flip: the same as pairs of cells, numbered row by row: "1,2 2,3"
    #[arg(long, value_name = "PAIRS", conflicts_with = "graph")]
    edges: Option<String>,
    /// Flip: join the edges, as on a torus
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    wrap: Option<String>,
    /// Flip: the states of a cell, 2 to 256; a press adds 1 [default: 2]
    #[arg(long, value_name = "N")]
    states: Option<String>,
    /// Flip: instead of a rule, the cells that each button changes, numbered row by row: "1,2 2,3"
    #[arg(long, value_name = "LISTS")]
    buttons: Option<String>,
    /// Slide: single (each tile counts, the default) or multi (a straight run counts once)
    #[arg(long)]
    metric: Option<String>,
}

impl InputFlags {
    pub(crate) fn both_given() -> Failure {
        Failure::invalid("give either files or --board, not both; a board with spaces needs quotes")
    }

    /// Adds all but the board, which is input rather than a default for it.
    pub(crate) fn add_to(&self, request: &mut Request) -> Result<(), Failure> {
        self.image.add_to(request)?;
        set_flag(request, "from", &self.from)?;
        set_flag(request, "lit", &self.lit)?;
        set_flag(request, "blank", &self.blank)?;
        set_flag(request, "first_state", &self.first_state)?;
        set_flag(request, "board_key", &self.board_key)?;
        set_flag(request, "id", &self.id)
    }
}

impl PuzzleFlags {
    pub(crate) fn request(&self) -> Result<Request, Failure> {
        self.rules.request(self.puzzle.as_deref())
    }
}

impl TemplateArgs {
    pub(crate) fn size_mut(&mut self) -> &mut Option<String> {
        &mut self.rules.size
    }

    pub(crate) fn request(&self) -> Result<Request, Failure> {
        let mut request = self.rules.request(Some(&self.puzzle))?;
        set_flag(&mut request, "board", &self.board)?;
        Ok(request)
    }
}

impl RuleFlags {
    pub(crate) fn request(&self, puzzle: Option<&str>) -> Result<Request, Failure> {
        let mut request = Request::default();
        if let Some(puzzle) = puzzle {
            request.set("puzzle", puzzle)?;
        }
        let flags = [
            ("size", &self.size),
            ("rule", &self.rule),
            ("layout", &self.layout),
            ("edges", &self.edges),
            ("wrap", &self.wrap),
            ("states", &self.states),
            ("buttons", &self.buttons),
            ("metric", &self.metric),
        ];
        flags.into_iter().try_for_each(|(key, value)| set_flag(&mut request, key, value))?;
        if let Some(file) = &self.graph {
            let bytes = std::fs::read(file).map_err(|error| Error::new(error.to_string()));
            bytes.and_then(|bytes| request.set_graph(&notation::decode_file(&bytes)?)).map_err(
                |error| {
                    Failure::invalid(format!(
                        "--graph: {}: {}",
                        file.display(),
                        error.worded(FLAGS)
                    ))
                },
            )?;
        }
        match self.goal.as_deref().filter(|goal| is_goal_file(goal)) {
            Some(file) => request.set_goal_from(Path::new(file)).map_err(|error| {
                Failure::invalid(format!("--goal: {file}: {}", error.worded(FLAGS)))
            })?,
            None => set_flag(&mut request, "goal", &self.goal)?,
        }
        Ok(request)
    }
}

/// Whether a goal is to be read from a file. A goal's name, or a board, wins over a file so called.
pub fn is_goal_file(goal: &str) -> bool {
    let path = Path::new(goal);
    let is_named =
        ["off", "on", "uniform", "blank-last", "blank-first", "snail", "first-row", "fringe"]
            .contains(&goal);
    let has_ending = path.extension().is_some_and(|end| {
        ["txt", "csv", "tsv", "json", "pbm", "png"].iter().any(|usual| end == *usual)
    });
    has_ending || !is_named && path.exists() && !path.is_dir() && goal.parse::<Puzzle>().is_err()
}

/// Sets `key` if its flag was given. An error names the flag.
pub(crate) fn set_flag(
    request: &mut Request,
    key: &str,
    value: &Option<String>,
) -> Result<(), Failure> {
    let Some(value) = value else { return Ok(()) };
    let name_flag = |error: Error| {
        Failure::invalid(format!("--{}: {}", key.replace('_', "-"), error.worded(FLAGS)))
    };
    request.set(key, value).map_err(name_flag)
}
