//! `tilewise new`.

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use tilewise::generate::{Generator, Level};
use tilewise::notation::{self, Notation, pbm};
use tilewise::{Puzzle, Request};

use crate::console::{Failure, Status, output};
use crate::flags::{EffortFlags, TemplateArgs};
use crate::session::{Session, random_seed};

/// Boards that come quickly are printed in pieces of this size.
const PIECE_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many boards to make, all different
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same boards, on every platform and in every release [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make boards whose shortest solution has exactly this length
    #[arg(long, value_name = "N", conflicts_with = "difficulty")]
    length: Option<u64>,
    /// How far the boards are from the goal
    #[arg(long, value_enum, default_value_t)]
    difficulty: Difficulty,
    /// The form of the boards
    #[arg(long, value_enum, default_value_t)]
    format: BoardFormat,
    #[command(flatten)]
    template: TemplateArgs,
    #[command(flatten)]
    effort: EffortFlags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Difficulty {
    /// A scramble of one move a cell, or of an eighth of the buttons
    Easy,
    /// A scramble of two moves a cell, or of a quarter of the buttons
    Medium,
    /// Any solvable board, each as likely as another
    #[default]
    Hard,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum BoardFormat {
    /// Plain grids, with an empty line between them
    #[default]
    Text,
    /// Requests that carry the rules too, one a line
    Json,
    /// Short IDs that carry the rules too, one a line
    Id,
    /// Raw PBM images of two-state flip boards
    Pbm,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let template = args.template.request()?.template()?;
    let level = args.length.map_or(args.difficulty.into(), Level::Length);
    if args.format == BoardFormat::Pbm {
        super::solve::check_pbm(&template)?;
    }
    let seed = args.seed.unwrap_or_else(random_seed);
    let session = Session::start(args.effort.effort());
    let generator = Generator::new(&template, level, seed);
    let boards = generator.boards(&session.solver, args.count, &session.effort)?;
    if args.seed.is_none() && io::stderr().is_terminal() {
        session.progress.hidden(|| output::remark(&format!("Made with --seed {seed}")));
    }

    let mut piece = Vec::new();
    for (index, board) in boards.enumerate() {
        let board = match board {
            Ok(board) => board,
            Err(shortfall) => {
                session.print(&piece)?;
                return Err(Failure::new(
                    session.status(Status::Limited),
                    shortfall.worded(output::FLAGS),
                ));
            }
        };
        if index > 0 && args.format == BoardFormat::Text {
            piece.push(b'\n');
        }
        write_board(&mut piece, &board, args.format)?;
        session.progress.count_boards(1);
        if piece.len() > PIECE_BYTES || args.length.is_some() {
            session.print(&piece)?;
            piece.clear();
        }
    }
    session.print(&piece)?;
    Ok(session.status(Status::Success))
}

fn write_board(out: &mut Vec<u8>, board: &Puzzle, format: BoardFormat) -> Result<(), Failure> {
    match (format, board) {
        (BoardFormat::Pbm, Puzzle::Flip(board)) => return Ok(pbm::write(board.board(), out)?),
        (BoardFormat::Json, _) => {
            serde_json::to_writer(&mut *out, &Request::from(board)).map_err(io::Error::from)?;
        }
        (BoardFormat::Id, _) => out.extend(notation::id(board).bytes()),
        _ => out.extend(notation::write(board, Notation::Grid)?.trim_end_matches('\n').bytes()),
    }
    out.push(b'\n');
    Ok(())
}

impl From<Difficulty> for Level {
    fn from(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Easy,
            Difficulty::Medium => Self::Medium,
            Difficulty::Hard => Self::Hard,
        }
    }
}
