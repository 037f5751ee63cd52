//! `tilewise solve`. Images hold one board; the other formats stream.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use tilewise::notation::{Entry, pbm};
use tilewise::{Outcome, Puzzle, Solution, draw};

use crate::answers::{self, Format, Style, Task};
use crate::console::{Failure, Status, output};
use crate::flags::BoardFlags;
use crate::session::Session;

const IMAGE_BUFFER_BYTES: usize = 256 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: AnswerFormat,
    /// In a text answer, show the board after each move
    #[arg(long)]
    steps: bool,
    /// Add the nodes searched, the seconds taken and the tables used
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    boards: BoardFlags,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum AnswerFormat {
    /// A picture for people
    #[default]
    Text,
    /// Only the press counts of flip boards
    Grid,
    /// One object a line
    Json,
    /// The presses of one two-state flip board, as a raw PBM image
    Pbm,
    /// One board with its solution; slide boards are animated
    Svg,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let format = match args.format {
        AnswerFormat::Text => Format::Text,
        AnswerFormat::Grid => Format::Grid,
        AnswerFormat::Json => Format::Json,
        AnswerFormat::Pbm => return write_pbm(&args.boards),
        AnswerFormat::Svg => return write_svg(&args.boards),
    };
    answers::run(Task::Solve, &args.boards, Style { format, stats: args.stats, steps: args.steps })
}

fn write_pbm(flags: &BoardFlags) -> Result<Status, Failure> {
    let (puzzle, _) = only_board(flags, "pbm")?;
    check_pbm(&puzzle)?;
    let session = Session::start(flags.effort.effort());
    let outcome = session.solver.solve(&puzzle, &session.effort).outcome;
    match &outcome {
        Outcome::Solved(solution) => {
            if let Solution::Flip(solution) = solution {
                let mut out = BufWriter::with_capacity(IMAGE_BUFFER_BYTES, io::stdout().lock());
                pbm::write(solution.presses(), &mut out)?;
                out.flush()?;
            }
            if !solution.is_optimal() {
                let (length, bound) = (solution.length(), solution.lower_bound());
                session
                    .complain(&format!("{length} presses, not proved shortest: at least {bound}"));
            }
        }
        Outcome::Unsolvable(why) => session.complain(&format!("unsolvable: {}", why.reason())),
        Outcome::Unknown(why) => session.complain(&why.message().worded(output::FLAGS)),
    }
    Ok(session.status(answers::status_of(&outcome, session.effort.optimal())))
}

/// Refuses to make an image of what it cannot hold, or to pour one into a terminal.
pub(super) fn check_pbm(puzzle: &Puzzle) -> Result<(), Failure> {
    if !matches!(puzzle, Puzzle::Flip(puzzle) if puzzle.states() == 2) {
        return Err(Failure::invalid("--format pbm is for flip boards with two states"));
    }
    if output::is_terminal() {
        return Err(Failure::invalid("a PBM image is not for a terminal: add > FILE.pbm"));
    }
    Ok(())
}

fn write_svg(flags: &BoardFlags) -> Result<Status, Failure> {
    let (puzzle, title) = only_board(flags, "svg")?;
    let image = draw::Svg::new(&puzzle)?.with_title(title.as_deref());
    let session = Session::start(flags.effort.effort());
    let outcome = session.solver.solve(&puzzle, &session.effort).outcome;
    session.print(image.outcome(&outcome))?;
    Ok(session.status(answers::status_of(&outcome, session.effort.optimal())))
}

/// The input's one board, and its title.
fn only_board(flags: &BoardFlags, format: &str) -> Result<(Puzzle, Option<String>), Failure> {
    let input = answers::input(Task::Solve, flags)?;
    let file_names = input.file_names();
    let mut boards = input.boards();
    let board = boards.next().ok_or_else(|| Failure::invalid("there is no board"))?;
    let file = file_names[board.origin].as_ref().map_or(String::new(), |file| format!("{file}: "));
    let Entry { puzzle, title, .. } = board.parse();
    let puzzle = puzzle
        .map_err(|error| Failure::invalid(format!("{file}{}", error.worded(output::FLAGS))))?;
    match boards.next() {
        None => Ok((puzzle, title)),
        Some(_) => Err(Failure::invalid(format!("--format {format} takes one board, not several"))),
    }
}
