//! `tilewise analyze`.

use tilewise::{Puzzle, slide};

use crate::args::{EffortFlags, TemplateArgs, TextOrJson};
use crate::session::Session;
use crate::{Failure, Status, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    template: TemplateArgs,
    #[command(flatten)]
    effort: EffortFlags,
}

pub(crate) fn run(args: Args) -> Result<Status, Failure> {
    let request = args.template.request()?;
    let session = Session::start(args.effort.effort());
    let (text, as_json) = (output::text(), args.format == TextOrJson::Json);
    let (answer, finished) = if let Some(rules) = request.flip_builder()? {
        let analysis = rules.analyze(&session.effort)?;
        let answer = if as_json { output::json(&analysis)? } else { text.flip_analysis(&analysis) };
        (answer, analysis.shortfall().is_none())
    } else {
        let Puzzle::Slide(puzzle) = request.template()? else {
            unreachable!("it has no flip rules")
        };
        let analysis = slide::Analysis::new(&puzzle, &session.effort);
        let answer = if as_json {
            output::json(&analysis)?
        } else {
            text.slide_analysis(&puzzle, &analysis)
        };
        (answer, analysis.unfinished().is_none())
    };
    session.print(answer)?;
    Ok(session.status(if finished { Status::Success } else { Status::Limited }))
}
