//! `tilewise solve`.

use std::ops::ControlFlow;

use tilewise::batch::{self, Job, Turn};
use tilewise::{Answer, Outcome};

use crate::args::{BoardFlags, set_flag};
use crate::input::{Board, Input, Relay};
use crate::session::Session;
use crate::{Failure, Status};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the answers
    #[arg(long, value_parser = ["json"], default_value = "json")]
    format: String,
    /// Add the nodes searched, the seconds taken and the tables used
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    boards: BoardFlags,
}

pub(crate) fn run(Args { stats, boards, .. }: Args) -> Result<Status, Failure> {
    let mut flags = boards.puzzle.request()?;
    boards.input.add_to(&mut flags)?;
    set_flag(&mut flags, "moves_as", &boards.moves_as)?;
    let input = Input::new(&boards.input, flags);
    let session = Session::start(boards.effort.effort());
    let job = Solve { session, stats, file_names: input.file_names() };
    let (mut highest, mut written) = (Status::Success, Ok(()));
    let deliver = |(out, status): (Vec<u8>, Status)| {
        highest = highest.max(status);
        written = job.session.print(out);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let threads = job.session.effort.threads();
    if input.may_block() {
        batch::run(&job, Relay::start(input.boards())?, threads, deliver);
    } else {
        batch::run(&job, input.boards(), threads, deliver);
    }
    written?;
    Ok(job.session.status(highest))
}

struct Solve {
    session: Session,
    stats: bool,
    file_names: Vec<Option<String>>,
}

impl Job for Solve {
    type Item = Board;
    type Page = (Vec<u8>, Status);

    fn work(&self, board: Board, turn: &mut Turn<'_, Self>) {
        let Session { solver, effort, .. } = &self.session;
        let file = self.file_names[board.origin].as_deref();
        let entry = board.parse();
        let report;
        let (answer, status) = match &entry.puzzle {
            Err(error) => (Answer::invalid(error), Status::Invalid),
            Ok(puzzle) => {
                turn.before_solving(solver, puzzle);
                report = solver.solve(puzzle, effort);
                let status = match &report.outcome {
                    Outcome::Solved(best) if best.is_optimal() || !effort.optimal() => {
                        Status::Success
                    }
                    Outcome::Unsolvable(_) => Status::Negative,
                    _ => Status::Limited,
                };
                (Answer::new(puzzle, &report), status)
            }
        };
        let answer = file.map_or(answer, |file| answer.with_place(file, entry.line));
        let (out, highest) = turn.page();
        answer.with_entry(&entry).with_stats(self.stats).write_line(out);
        *highest = status.max(*highest);
    }

    fn item_bytes(board: &Board) -> usize {
        board.bytes()
    }

    fn page_bytes((out, _): &Self::Page) -> usize {
        out.capacity()
    }

    fn is_cancelled(&self) -> bool {
        self.session.is_interrupted()
    }
}
