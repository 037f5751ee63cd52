//! `tilewise analyze`.

use tilewise::{Puzzle, slide};

use crate::console::{Failure, Status, output};
use crate::flags::{EffortFlags, TemplateArgs, TextOrJson};
use crate::session::Session;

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
    let (answer, shortfall) = if let Some(rules) = request.flip_builder()? {
        let analysis = rules.analyze(&session.effort)?;
        let answer = if as_json { output::json(&analysis)? } else { text.flip_analysis(&analysis) };
        (answer, analysis.shortfall().map(|why| why.message().worded(output::FLAGS)))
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
        (answer, analysis.unfinished().map(str::to_owned))
    };
    session.print(answer)?;
    if let Some(why) = shortfall.as_ref().filter(|_| as_json) {
        session.complain(&format!("unfinished: {why}"));
    }
    Ok(session.status(if shortfall.is_none() { Status::Success } else { Status::Limited }))
}
