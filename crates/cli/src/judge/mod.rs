//! `tilewise judge`: contest problems, read and answered in their exact formats.
//!
//! As on a judge, a board with no solution is an ordinary answer, and the exit status is 0.

mod case;
mod flip;
mod slide;
mod tokens;

use std::io;
use std::ops::ControlFlow;

use clap::ValueEnum;
use tilewise::batch::{self, Job, Turn};
use tilewise::{Error, Outcome, Result, notation};

use crate::console::output::FLAGS;
use crate::console::{Failure, Status, file};
use crate::flags::MachineFlags;
use crate::session::Session;
use case::Case;
use tokens::Tokens;

const MOST_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem, whose input is read from standard input
    #[arg(value_enum, ignore_case = true)]
    name: Problem,
    #[command(flatten)]
    machine: MachineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Problem {
    /// 4x4 flip, to either colour
    Poj1753,
    /// 4x4 flip, row and column
    Poj2965,
    /// 5x6 Lights Out
    Poj1222,
    /// The lightest press grid, up to 15x15
    Poj3279,
    /// Paint a square wall yellow
    Poj1681,
    /// A row of twenty bowls
    Poj3185,
    /// Count the ways to set wired switches
    Poj1830,
    /// 10x10 Lights Out
    Uva10309,
    /// The 3x3 slide puzzle
    Poj1077,
    /// The 4x4 slide puzzle
    Uva10181,
}

impl Problem {
    fn read(self, tokens: &mut Tokens) -> Result<Vec<Case>> {
        match self {
            Self::Poj1753 => until_end(tokens, flip::poj1753),
            Self::Poj2965 => until_end(tokens, flip::poj2965),
            Self::Poj1222 => counted(tokens, flip::poj1222),
            Self::Poj3279 => until_end(tokens, flip::poj3279),
            Self::Poj1681 => counted(tokens, |tokens, _| flip::poj1681(tokens)),
            Self::Poj3185 => until_end(tokens, flip::poj3185),
            Self::Poj1830 => counted(tokens, |tokens, _| flip::poj1830(tokens)),
            Self::Uva10309 => std::iter::from_fn(|| flip::uva10309(tokens)).collect(),
            Self::Poj1077 => until_end(tokens, slide::poj1077),
            Self::Uva10181 => counted(tokens, |tokens, _| slide::uva10181(tokens)),
        }
    }
}

/// One case, and then as many more as there are.
fn until_end(tokens: &mut Tokens, read: fn(&mut Tokens) -> Result<Case>) -> Result<Vec<Case>> {
    let mut cases = vec![read(tokens)?];
    while !tokens.is_finished() {
        cases.push(read(tokens)?);
    }
    Ok(cases)
}

/// A count, and then that many cases, each read with its number.
fn counted(tokens: &mut Tokens, read: fn(&mut Tokens, usize) -> Result<Case>) -> Result<Vec<Case>> {
    let count = tokens.number("the number of cases", 0..=u32::MAX as usize)?;
    let cases = (1..=count).map(|number| read(tokens, number)).collect::<Result<_>>()?;
    tokens.expect_end()?;
    Ok(cases)
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let text = notation::decode_file(&file::read_all(io::stdin(), MOST_BYTES, "the input")?)?;
    let cases = args.name.read(&mut Tokens::new(&text))?;
    let judging = Judging(Session::start(args.machine.effort().with_optimal(true)));
    let (session, mut result) = (&judging.0, Ok(()));
    batch::run(&judging, cases.into_iter(), session.effort.threads(), |answers| {
        result = print_until_failure(session, answers);
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result.map(|()| session.status(Status::Success))
}

fn print_until_failure(
    session: &Session,
    answers: Vec<Result<String, Failure>>,
) -> Result<(), Failure> {
    let mut text = String::new();
    let result = answers.into_iter().try_for_each(|answer| answer.map(|answer| text += &answer));
    session.print(text)?;
    result
}

struct Judging(Session);

impl Job for Judging {
    type Item = Case;
    type Page = Vec<Result<String, Failure>>;

    fn work(&self, Case { puzzle, write }: Case, turn: &mut Turn<'_, Self>) {
        let Self(session) = self;
        turn.before_solving(&session.solver, &puzzle);
        let number = turn.index() + 1;
        let fail = |status, why: &str| {
            Failure::new(session.status(status), format!("case {number}: {why}"))
        };
        let written = |result: Result<String, Error>| {
            result.map_err(|error| fail(Status::Invalid, error.cause()))
        };
        let answer = match session.solver.solve(&puzzle, &session.effort).outcome {
            Outcome::Solved(best) if best.is_optimal() => written(write(Some(&best))),
            Outcome::Solved(_) => {
                Err(fail(Status::Limited, "stopped before the shortest was proved"))
            }
            Outcome::Unsolvable(_) => written(write(None)),
            Outcome::Unknown(why) => Err(fail(Status::Limited, &why.message().worded(FLAGS))),
        };
        turn.page().push(answer);
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_interrupted()
    }
}
