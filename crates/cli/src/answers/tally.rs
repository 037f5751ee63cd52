//! Counts of a batch's answers, for its exit status and its summary.

use std::collections::BTreeMap;

use tilewise::check::{self, Check};
use tilewise::{Error, Outcome, Puzzle, Report, draw};

use crate::console::Status;

/// What became of one board.
pub(super) enum Examined<'a> {
    Invalid(Error),
    Report(&'a Puzzle, Report),
    Check(&'a Puzzle, Box<Check>),
}

/// The exit status that an outcome calls for.
pub(crate) fn status_of(outcome: &Outcome, must_prove: bool) -> Status {
    match outcome {
        Outcome::Solved(solution) if solution.is_optimal() || !must_prove => Status::Success,
        Outcome::Solved(_) | Outcome::Unknown(_) => Status::Limited,
        Outcome::Unsolvable(_) => Status::Negative,
    }
}

/// The most bars that show the spread of lengths.
const MOST_BARS: u64 = 12;

#[derive(Clone, Copy)]
enum Kind {
    Solved,
    Unsolvable,
    Unfinished,
    Illegal,
    Invalid,
    Unknown,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) status: Status,
    /// By [`Kind`].
    counts: [u64; 6],
    /// Solutions proved shortest.
    shortest: u64,
    /// How many solutions have each length.
    lengths: BTreeMap<u64, u64>,
}

impl Tally {
    pub(super) fn count(&mut self, examined: &Examined, must_prove: bool, keep_length: bool) {
        let (kind, status, solved) = match examined {
            Examined::Invalid(error) => (Kind::Invalid, Status::of_error(error), None),
            Examined::Report(_, report) => {
                let (kind, solved) = match &report.outcome {
                    Outcome::Solved(found) => {
                        (Kind::Solved, Some((found.length(), found.is_optimal())))
                    }
                    Outcome::Unsolvable(_) => (Kind::Unsolvable, None),
                    Outcome::Unknown(_) => (Kind::Unknown, None),
                };
                let status = status_of(&report.outcome, must_prove);
                (kind, report.unfinished().map_or(status, |_| Status::Limited), solved)
            }
            Examined::Check(_, graded) => {
                let unproved = must_prove && graded.shortest() != graded.lower_bound();
                let (kind, status) = match graded.status() {
                    check::Status::Solved => (Kind::Solved, Status::Success),
                    check::Status::Unfinished => (Kind::Unfinished, Status::Negative),
                    check::Status::Illegal => (Kind::Illegal, Status::Negative),
                };
                let solved = (graded.length(), graded.lower_bound() == Some(graded.length()));
                let solved = (status == Status::Success).then_some(solved);
                (kind, if unproved { Status::Limited } else { status }, solved)
            }
        };
        self.counts[kind as usize] += 1;
        self.status = self.status.max(status);
        if let Some((length, is_shortest)) = solved.filter(|_| keep_length) {
            self.shortest += u64::from(is_shortest);
            *self.lengths.entry(length).or_default() += 1;
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.status = self.status.max(other.status);
        self.shortest += other.shortest;
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            *count += more;
        }
        for (length, more) in other.lengths {
            *self.lengths.entry(length).or_default() += more;
        }
    }

    pub(super) fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub(super) fn invalid(&self) -> u64 {
        self.counts[Kind::Invalid as usize]
    }

    /// `checked` says that the batch held people's solutions.
    pub(super) fn summary(&self, text: &draw::Text, checked: bool) -> String {
        self.summary_of("board", text, checked)
    }

    pub(super) fn summary_of(&self, noun: &str, text: &draw::Text, checked: bool) -> String {
        let [solved, unsolvable, unfinished, illegal, invalid, unknown] = self.counts;
        let mut summary = format!("\n{}: {solved} solved", draw::counted(self.boards(), noun));
        if solved > 0 {
            summary += &format!(" ({} proved shortest)", self.shortest);
        }
        summary += &match checked {
            true => format!(", {unfinished} unfinished, {illegal} illegal, {invalid} invalid"),
            false => format!(", {unsolvable} unsolvable, {invalid} invalid"),
        };
        if unknown > 0 {
            summary += &format!(", {unknown} unknown");
        }
        summary + ".\n" + &self.spread(text).unwrap_or_default()
    }

    fn spread(&self, text: &draw::Text) -> Option<String> {
        let (&least, &most) = (self.lengths.keys().next()?, self.lengths.keys().next_back()?);
        let solved: u64 = self.lengths.values().sum();
        let total: u64 = self.lengths.iter().map(|(length, count)| length * count).sum();
        let median =
            (self.nth_length((solved - 1) / 2)? + self.nth_length(solved / 2)?) as f64 / 2.0;
        let mean = total as f64 / solved as f64;
        let line = format!(
            "Lengths: {least} to {most}, median {median}, mean {mean:.2}, total {total}.\n"
        );
        if solved <= MOST_BARS || least == most {
            return Some(line);
        }
        let step = (most - least + 1).div_ceil(MOST_BARS);
        let bar = |from: u64| {
            let to = most.min(from + step - 1);
            let label = if from == to { from.to_string() } else { format!("{from}-{to}") };
            (label, self.lengths.range(from..=to).map(|(_, count)| count).sum())
        };
        let bars: Vec<_> = (least..=most).step_by(step as usize).map(bar).collect();
        Some(line + &text.bars(&bars))
    }

    /// The length of the `n`th shortest solution, from 0.
    fn nth_length(&self, n: u64) -> Option<u64> {
        let mut seen = 0;
        self.lengths.iter().find_map(|(&length, count)| {
            seen += count;
            (seen > n).then_some(length)
        })
    }
}
