//! `tilewise new`.

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::ValueEnum;
use tilewise::generate::{Generator, Level, Place};
use tilewise::notation::{self, Notation, pbm};
use tilewise::{Placed, Puzzle, Size};

use crate::console::output::{self, FLAGS};
use crate::console::{Failure, Status};
use crate::flags::{EffortFlags, TemplateArgs};
use crate::session::{Session, random_seed};

/// Boards that come quickly are printed in pieces of this size.
const PIECE_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many boards to make, all different [default: 1, or one for each length of a range]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same boards, on every platform and in every release [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make boards whose shortest solution has exactly this length; 2..20 makes a pack of rising levels
    #[arg(long, value_name = "N", conflicts_with = "difficulty", value_parser = lengths)]
    length: Option<Lengths>,
    /// Make only boards that have just one shortest solution
    #[arg(long)]
    unique: bool,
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

/// A length, or the first and the last of a pack.
type Lengths = (u64, Option<u64>);

fn lengths(text: &str) -> Result<Lengths, &'static str> {
    let number =
        |text: &str| text.trim().parse().or(Err("give a length, or a range such as 2..20"));
    match text.split_once("..") {
        Some((first, last)) => Ok((number(first)?, Some(number(last)?))),
        None => Ok((number(text)?, None)),
    }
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
    /// Plain grids, with an empty line between them; json if each board has its own wiring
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
    let (request, effort) = (args.template.request()?, args.effort.effort());
    request.template_remarks().iter().for_each(|remark| output::complain(&remark.worded(FLAGS)));
    let writing = request.size().map_or(0, |size| args.format.bytes(size, size.cells()));
    let template = request.template_within(writing, &effort).map_err(Failure::of_making)?;
    if args.format == BoardFormat::Pbm {
        super::solve::check_pbm(&template)?;
    }
    // A grid alone would lose the wiring that is drawn for each board, or be read as a game's digits.
    let format = match (&template, args.format) {
        (Puzzle::Flip(flip), BoardFormat::Text)
            if flip.is_unwired() || request.first_state() > 0 =>
        {
            BoardFormat::Json
        }
        (Puzzle::Flip(flip), BoardFormat::Pbm) if flip.is_unwired() => {
            return Err(Failure::invalid(
                "an image cannot hold each board's own wiring: give --format json or --format id",
            ));
        }
        (Puzzle::Flip(flip), BoardFormat::Pbm) if flip.has_holes() => {
            output::complain("an image shows holes as lights that are off; --format id keeps them");
            BoardFormat::Pbm
        }
        (_, format) => format,
    };
    let seed = args.seed.unwrap_or_else(random_seed);
    let session = Session::start(effort);
    let generator = match args.length {
        Some((first, Some(last))) => Generator::pack(&template, first..=last, seed),
        Some((length, None)) => Generator::new(&template, Level::Length(length), seed),
        None => Generator::new(&template, args.difficulty.into(), seed),
    };
    let generator = generator.with_unique(args.unique);
    let count = args.count.unwrap_or(generator.usual_count());
    let values = match &template {
        Puzzle::Flip(flip) => flip.states().into(),
        Puzzle::Slide(slide) => slide.size().cells(),
    };
    let writing = format.bytes(template.size(), values);
    generator.check_memory(writing, &session.effort).map_err(Failure::of_making)?;
    drop(template);
    let boards = generator.boards(&session.solver, count, &session.effort)?;
    if args.seed.is_none() && io::stderr().is_terminal() {
        session.progress.hidden(|| output::remark(&format!("Made with --seed {seed}")));
    }

    let mut out = BufWriter::with_capacity(2 * PIECE_BYTES, Printer(&session));
    for (index, board) in boards.enumerate() {
        let board = match board {
            Ok(board) => board,
            Err(shortfall) => {
                out.flush()?;
                return Err(Failure::new(session.status(Status::Limited), shortfall.worded(FLAGS)));
            }
        };
        if index > 0 && format == BoardFormat::Text {
            out.write_all(b"\n")?;
        }
        write_board(&mut out, &board, generator.place(index, count), format)?;
        session.progress.count_boards(1);
        if out.buffer().len() > PIECE_BYTES || args.length.is_some() || args.unique {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(session.status(Status::Success))
}

/// Standard output, kept clear of the progress line.
struct Printer<'a>(&'a Session);

impl Write for Printer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.print(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_board(
    out: &mut impl Write,
    board: &Puzzle,
    place: Option<Place>,
    format: BoardFormat,
) -> Result<(), Failure> {
    if let (Some(Place { id, par, .. }), BoardFormat::Text) = (place, format) {
        writeln!(out, "Level {id}, par {par}")?;
    }
    let text = match (format, board) {
        (BoardFormat::Pbm, Puzzle::Flip(board)) => return Ok(pbm::write(board.board(), out)?),
        (BoardFormat::Json, _) => {
            serde_json::to_writer(&mut *out, &Placed::new(board, place))
                .map_err(io::Error::from)?;
            String::new()
        }
        (BoardFormat::Id, _) => notation::id(board),
        _ => notation::write(board, Notation::Grid)?,
    };
    Ok(writeln!(out, "{}", text.trim_end_matches('\n'))?)
}

impl BoardFormat {
    /// The most memory that writing one board takes, if a cell has so many `values`.
    fn bytes(self, size: Size, values: usize) -> u64 {
        let width = if values <= 10 { 1 } else { values.ilog10() as u64 + 2 };
        let (each_cell, each_row) = match self {
            Self::Pbm => return size.columns as u64 / 8,
            Self::Id => (width, 0),
            Self::Json => (if values == 2 { 2 } else { 8 + width }, 16),
            Self::Text => (3 * width, 64),
        };
        (size.cells() as u64)
            .saturating_mul(each_cell)
            .saturating_add((size.rows as u64).saturating_mul(each_row))
    }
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
