//! `tilewise solve`. Images hold one board; the other formats stream.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use tilewise::notation::{Entry, pbm};
use tilewise::{Outcome, Puzzle, Solution, Solver, draw};

use crate::answers::{self, Format, Style, Task};
use crate::console::output::{self, FLAGS};
use crate::console::{Failure, Status};
use crate::flags::BoardFlags;
use crate::session::Session;

const IMAGE_BUFFER_BYTES: usize = 256 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// In a text answer, show the board after each move
    #[arg(long)]
    steps: bool,
    /// Count the shortest solutions, and list them; implies --optimal
    #[arg(long, conflicts_with_all = ["steps", "resume"])]
    all: bool,
    /// With --all, list at most this many solutions [default: 100]
    #[arg(long, value_name = "N", requires = "all")]
    list: Option<usize>,
    /// Add the nodes searched, the seconds taken and the tables used
    #[arg(long)]
    stats: bool,
    /// Keep slide proofs in FILE as they go, and go on from it if it is there; implies --optimal
    #[arg(long, value_name = "FILE", help_heading = "Effort")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let Args { format, steps, all, list, stats, resume, boards } = args;
    if all && !matches!(format, Format::Text | Format::Json) {
        return Err(Failure::invalid("--all needs room for a count: use --format text or json"));
    } else if !matches!(format, Format::Pbm | Format::Svg) {
        let task = resume.as_deref().map_or(Task::Solve, Task::Resume);
        let task = if all { Task::SolveAll(list.unwrap_or(Solver::USUAL_LIST)) } else { task };
        return answers::run(task, &boards, Style { format, stats, steps });
    } else if resume.is_some() {
        return Err(Failure::invalid(
            "--resume does not go with an image: use --format text or json",
        ));
    }
    let (Entry { puzzle, title, moves_as, remarks, .. }, file) = only_board(&boards)?;
    let puzzle = puzzle.map_err(|error| Failure::invalid(file + &error.worded(FLAGS)))?;
    let svg = match format {
        Format::Svg => Some(draw::Svg::new(&puzzle)?),
        _ => check_pbm(&puzzle).map(|()| None)?,
    };
    let session = Session::start(boards.effort.effort());
    let outcome = session.solver.solve(&puzzle, &session.effort).outcome;
    match svg.map(|svg| svg.with_title(title.as_deref()).with_wording(FLAGS)) {
        Some(svg) => {
            session.print(svg.with_moves_as(moves_as).with_remarks(&remarks).outcome(&outcome))?
        }
        None => {
            remarks
                .iter()
                .for_each(|remark| session.complain(&format!("note: {}", remark.worded(FLAGS))));
            write_pbm(&session, &outcome)?;
        }
    }
    Ok(session.status(answers::status_of(&outcome, session.effort.optimal())))
}

fn write_pbm(session: &Session, outcome: &Outcome) -> io::Result<()> {
    if let Outcome::Solved(Solution::Flip(solution)) = outcome {
        let mut out = BufWriter::with_capacity(IMAGE_BUFFER_BYTES, io::stdout().lock());
        pbm::write(solution.presses(), &mut out)?;
        out.flush()?;
    }
    match outcome {
        Outcome::Solved(solution) if solution.is_optimal() => {}
        Outcome::Solved(solution) => {
            let (length, bound) = (solution.length(), solution.lower_bound());
            session.complain(&format!("{length} presses, not proved shortest: at least {bound}"));
        }
        Outcome::Unsolvable(why) => {
            session.complain(&format!(
                "unsolvable. {}. Proof: {}",
                why.advice().worded(FLAGS),
                why.reason()
            ));
        }
        Outcome::Unknown(why) => session.complain(&why.message().worded(FLAGS)),
    }
    Ok(())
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

/// The input's one board, and the start of a message about it.
fn only_board(flags: &BoardFlags) -> Result<(Entry, String), Failure> {
    let input = answers::input(Task::Solve, flags)?;
    let file_names = input.file_names();
    let mut boards = input.boards();
    let board = boards.next().ok_or_else(|| Failure::invalid("there is no board"))?;
    let file = file_names[board.origin].as_ref().map_or(String::new(), |file| format!("{file}: "));
    let entry = board.parse();
    match boards.next().filter(|_| entry.puzzle.is_ok()) {
        None => Ok((entry, file)),
        Some(_) => Err(Failure::invalid("an image takes one board, not several")),
    }
}
