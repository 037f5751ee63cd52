//! `tilewise analyze`.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use tilewise::{Analysis, Answer, Error, Request, Size};

use crate::console::output::{self, FLAGS};
use crate::console::table::{self, Cell};
use crate::console::{Failure, Status};
use crate::flags::{EffortFlags, TemplateArgs};
use crate::session::Session;

const MOST_SIDES: usize = 100_000;
const HEADINGS: [&str; 5] = ["Size", "Nullity", "Solvable boards", "Worst case", "Note"];
const COLUMNS: [&str; 8] = [
    "rows",
    "columns",
    "nullity",
    "solvable_share",
    "boards",
    "boards_log10",
    "worst_case",
    "note",
];

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.help("The board's shape, or a range of square sides such as 1..200")))]
pub(crate) struct Args {
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    template: TemplateArgs,
    #[command(flatten)]
    effort: EffortFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people; a table for a range of sizes
    #[default]
    Text,
    /// One object a line
    Json,
    /// A row for each size
    Csv,
    /// The quiet patterns of one flip puzzle
    Svg,
}

pub(crate) fn run(mut args: Args) -> Result<Status, Failure> {
    let range = args.template.size_mut().take_if(|size| size.contains(".."));
    let sides = range.as_deref().map(sides).transpose()?;
    let request = args.template.request()?;
    let session = Session::start(args.effort.effort());
    let status = match (sides, args.format) {
        (Some(_), Format::Svg) => Err(Failure::invalid("an image takes one size, not a range")),
        (Some(sides), format) => each_side(&request, sides, format, &session),
        (None, format) => one_size(&request, format, &session),
    };
    Ok(session.status(status?))
}

fn sides(range: &str) -> Result<RangeInclusive<usize>, Failure> {
    let side = |text: &str| match text.parse::<Size>() {
        Ok(size) if size.rows == size.columns => Some(size.rows),
        _ => None,
    };
    let ends = range.split_once("..").and_then(|(first, last)| side(first).zip(side(last)));
    match ends.filter(|(first, last)| first <= last) {
        Some((first, last)) if last - first < MOST_SIDES => Ok(first..=last),
        Some(_) => Err(Failure::invalid(format!("--size: a range has at most {MOST_SIDES} sides"))),
        None => Err(Failure::invalid(format!(
            "--size: '{range}' is not a range of sides: write the least, from 1, and then the \
             greatest, as in 1..200"
        ))),
    }
}

fn one_size(request: &Request, format: Format, session: &Session) -> Result<Status, Failure> {
    let analysis = Analysis::new(request, &session.effort).map_err(Failure::of_making)?;
    let analysis = analysis.with_wording(FLAGS);
    let status = analysis.shortfall().map_or(Status::Success, |_| Status::Limited);
    session.print(match format {
        Format::Text => analysis.draw(output::text()),
        Format::Json => output::json(&analysis)?,
        Format::Csv => {
            let size = request.size().map_or_else(|| request.template().map(|it| it.size()), Ok)?;
            table::csv(&COLUMNS, &[csv_row(size, &Ok(analysis.clone()))])
        }
        // A limit may have stopped only the count of distances, which the image does not show.
        Format::Svg => {
            let status = if status == Status::Limited { status } else { Status::Invalid };
            let image =
                analysis.svg(request).map_err(|why| Failure::new(status, why.worded(FLAGS)));
            return Ok(session.print(image?).map(|()| Status::Success)?);
        }
    })?;
    if let (Some(why), Format::Json) = (analysis.shortfall(), format) {
        session.complain(&format!("unfinished: {}", why.message().worded(FLAGS)));
    }
    Ok(status)
}

/// A side that the puzzle cannot have, or that meets a limit, spoils only its own answer.
fn each_side(
    request: &Request,
    sides: RangeInclusive<usize>,
    format: Format,
    session: &Session,
) -> Result<Status, Failure> {
    let (mut status, mut rows, mut rules) = (Status::Success, Vec::new(), None);
    for side in sides.take_while(|_| !session.is_interrupted()) {
        let size = Size::new(side, side);
        let analysis = Analysis::new(&request.clone().with_size(size), &session.effort);
        let analysis = analysis.map(|facts| facts.with_wording(FLAGS));
        status = status.max(match &analysis {
            Ok(facts) => facts.shortfall().map_or(Status::Success, |_| Status::Limited),
            Err(error) => Status::of_error(error),
        });
        match (format, &analysis) {
            (Format::Json, Ok(facts)) => session.print(output::json(facts)?)?,
            (Format::Json, Err(error)) => {
                let mut answer = serde_json::json!(Answer::invalid(error).with_wording(FLAGS));
                answer["size"] = serde_json::json!([side, side]);
                session.print(output::json(&answer)?)?;
            }
            (Format::Csv, _) => rows.push(csv_row(size, &analysis)),
            _ => rows.push(text_row(size, &analysis)),
        }
        rules = rules.or_else(|| analysis.ok().map(|facts| facts.rules()));
        session.progress.count_boards(1);
    }
    request.template_remarks().iter().for_each(|note| session.complain(&note.worded(FLAGS)));
    match format {
        Format::Text => {
            let heading = rules.map_or(String::new(), |rules| rules + "\n\n");
            session.print(heading + &table::aligned(&HEADINGS, &rows))?;
        }
        Format::Csv => session.print(table::csv(&COLUMNS, &rows))?,
        _ => {}
    }
    Ok(status)
}

fn text_row(size: Size, analysis: &Result<Analysis, Error>) -> Vec<Cell> {
    let facts = analysis.as_ref().ok();
    vec![
        Cell::figure(Some(size)),
        Cell::figure(facts.and_then(|facts| facts.flip()?.nullity())),
        Cell::figure(facts.and_then(Analysis::solvable)),
        Cell::figure(facts.and_then(worst_case)),
        note(analysis),
    ]
}

fn csv_row(size: Size, analysis: &Result<Analysis, Error>) -> Vec<Cell> {
    let facts = analysis.as_ref().ok();
    let (flip, slide) = (facts.and_then(Analysis::flip), facts.and_then(Analysis::slide));
    // A spreadsheet keeps 15 digits of a number, so a longer one goes as text.
    let boards = match slide.and_then(|slide| slide.boards()) {
        Some(digits) if digits.len() > 15 => Cell::text(digits),
        digits => Cell::figure(digits),
    };
    let share = flip.and_then(|flip| flip.solvable_share());
    vec![
        Cell::figure(Some(size.rows)),
        Cell::figure(Some(size.columns)),
        Cell::figure(flip.and_then(|flip| flip.nullity())),
        Cell::figure(share.map(|share| format!("{share:?}"))),
        boards,
        Cell::figure(slide.map(|slide| slide.boards_log10()).filter(|log| !log.is_nan())),
        Cell::figure(facts.and_then(worst_case)),
        note(analysis),
    ]
}

fn worst_case(facts: &Analysis) -> Option<u64> {
    let of_slide = || Some(facts.slide()?.depths()?.len() as u64 - 1);
    facts.flip().map_or_else(of_slide, |flip| flip.worst_case())
}

fn note(analysis: &Result<Analysis, Error>) -> Cell {
    Cell::text(match analysis.as_ref().map(Analysis::shortfall) {
        Ok(None) => String::new(),
        Ok(Some(why)) => format!("unfinished: {}", why.message().worded(FLAGS)),
        Err(error) => error.worded(FLAGS),
    })
}
