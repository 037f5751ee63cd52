//! `tilewise play`: the full-screen game. The rules are the library's; this reads keys, draws,
//! solves in the background and keeps files.

mod app;
mod context;
mod draw;
mod input;
mod message;
mod screens;
mod store;
mod terminal;
mod worker;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, mpsc};

use tilewise::game::{self, Game};
use tilewise::generate::{Generator, Level};
use tilewise::presets::Preset;
use tilewise::{Effort, Message, Puzzle, Request, Solver, notation, presets, tables};

use crate::console::{Failure, output};
use crate::flags::{InputFlags, MachineFlags, RuleFlags, set_flag};
use crate::input::Input;
use crate::session::random_seed;
use app::App;
use context::Context;
use screens::Next;
use worker::Worker;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `tilewise puzzles`, flip, slide, a file with a board, or a board's ID
    /// [default: a menu]
    #[arg(value_name = "PUZZLE|FILE")]
    what: Option<String>,
    /// The board itself, with / between rows, or its ID
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    board: Option<String>,
    /// The puzzle whose rules a file or --board follows
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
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
    #[arg(long, value_name = "N")]
    first_state: Option<String>,
    /// The key that holds the board in your own JSON
    #[arg(long, value_name = "NAME")]
    board_key: Option<String>,
    /// Play the board that `tilewise new` makes from this seed
    #[arg(long, value_name = "N", conflicts_with = "board")]
    seed: Option<u64>,
    /// easy, medium or hard [default: hard]
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["board", "length"])]
    difficulty: Option<Level>,
    /// Play a board whose shortest solution has exactly this length
    #[arg(long, value_name = "N", conflicts_with = "board")]
    length: Option<u64>,
    /// Start in the editor, to enter the board that you are stuck on
    #[arg(long, conflicts_with_all = ["seed", "difficulty", "length"])]
    edit: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

/// Plays until the player leaves, and returns the exit status.
pub(crate) fn run(args: &Args) -> Result<u8, Failure> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
        return Err(Failure::invalid(
            "play is a full-screen game and needs a terminal; `tilewise fifteen 4` plays line by \
             line, through pipes too",
        ));
    }
    let solver = Arc::new(Solver::with_cache(tables::default_folder()));
    let effort = args.machine.effort();
    let mut remarks = Vec::new();
    let mut first = args.first_screen(&solver, &effort, &mut remarks)?;
    let (sender, messages) = mpsc::channel();
    let mut context = Context::new(Worker::new(solver, effort, sender.clone()));
    if let Next::Play(slot, game) = &mut first
        && let Some(saved) = context.store.claim_same(game.start())
    {
        (*slot, **game) = saved;
    }
    let mut app = App::new(first, &remarks, context);
    let status =
        terminal::Terminal::open(sender).and_then(|mut terminal| app.run(&mut terminal, &messages));
    let board = app.close();
    let status =
        status.map_err(|error| Failure::invalid(format!("the terminal failed: {error}")))?;
    if let Some(board) = board.filter(|_| status != terminal::HUNG_UP) {
        output::print(format!(
            "To come back to this board: tilewise play {}\n",
            notation::id(&board)
        ))?;
    }
    Ok(status)
}

impl Args {
    /// Adds to `remarks` whatever had to be assumed in reading the board.
    fn first_screen(
        &self,
        solver: &Solver,
        effort: &Effort,
        remarks: &mut Vec<Message>,
    ) -> Result<Next, Failure> {
        let is_puzzle =
            |name: &&str| presets::find(name).is_some() || ["flip", "slide"].contains(name);
        let name = self.what.as_deref().filter(is_puzzle);
        let source = self.what.as_ref().filter(|_| name.is_none());
        let name = name.or(self.puzzle.as_deref());
        let mut flags = self.rules.request(name)?;
        set_flag(&mut flags, "from", &self.from)?;
        set_flag(&mut flags, "lit", &self.lit)?;
        set_flag(&mut flags, "blank", &self.blank)?;
        set_flag(&mut flags, "first_state", &self.first_state)?;
        set_flag(&mut flags, "board_key", &self.board_key)?;
        let mut input = InputFlags::default();
        match (source, &self.board) {
            (Some(_), Some(_)) => return Err(Failure::invalid("give a file or --board, not both")),
            (Some(path), _) if is_own_puzzle(path) => flags.set("puzzle", path)?,
            (Some(path), _) if Path::new(path).exists() => input.files.push(path.into()),
            (text, board) => input.board = text.or(board.as_ref()).cloned(),
        }
        let name = flags.preset().map(|preset| preset.name().to_owned());
        let level = self.length.map(Level::Length).or(self.difficulty);
        let is_bare = flags.family().is_none() && self.rules == RuleFlags::default();
        let wants_new = level.is_some() || self.seed.is_some();
        let (board, level) = if input.board.is_some() || !input.files.is_empty() {
            let board = first_board(&input, flags, source, remarks)?;
            if wants_new {
                return Err(Failure::invalid(
                    "--seed, --difficulty and --length make a board, so give none",
                ));
            }
            (board, None)
        } else if is_bare && !wants_new && !self.edit {
            return Ok(Next::Menu);
        } else if self.edit {
            (template(flags)?, None)
        } else if flags.has_graph() && !wants_new {
            // As in every command, a graph with no board is all lit.
            flags.size().map_or(Ok(()), game::check_size)?;
            (flags.puzzle()?, None)
        } else {
            let level = level.unwrap_or_default();
            let series =
                Generator::new(&template(flags)?, level, self.seed.unwrap_or_else(random_seed));
            (series.board(solver, effort)?, Some(level))
        };
        Ok(match self.edit || board.is_solved() {
            true => Next::edit(board, name.as_deref())?,
            false => Next::play(Game::new(board)?.with_name(name.as_deref()).with_level(level)),
        })
    }
}

/// Whether `path` describes a puzzle, as a preset does, and holds no board.
fn is_own_puzzle(path: &str) -> bool {
    Preset::open(Path::new(path)).is_ok_and(|own| own.request().entry().puzzle.is_err())
}

fn first_board(
    input: &InputFlags,
    flags: Request,
    source: Option<&String>,
    remarks: &mut Vec<Message>,
) -> Result<Puzzle, Failure> {
    let board = Input::new(input, flags)
        .boards()
        .next()
        .ok_or_else(|| Failure::invalid("there is no board"))?;
    let entry = board.parse();
    remarks.extend(entry.remarks);
    entry.puzzle.map_err(|error| match source {
        Some(word) if input.files.is_empty() => Failure::invalid(format!(
            "'{word}' is no file, no name from `tilewise puzzles`, and no board ({})",
            error.worded(output::FLAGS)
        )),
        Some(path) => Failure::invalid(format!("{path}: {}", error.worded(output::FLAGS))),
        None => error.into(),
    })
}

/// The puzzle that `flags` describe; a sliding one where they do not say.
fn template(mut flags: Request) -> Result<Puzzle, Failure> {
    if flags.family().is_none() {
        flags.set("puzzle", "slide")?;
    }
    flags.size().map_or(Ok(()), game::check_size)?;
    Ok(flags.template()?)
}
