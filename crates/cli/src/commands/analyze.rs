//! `tilewise analyze`.

use tilewise::{Puzzle, generate, slide};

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
        (answer, analysis.shortfall().cloned())
    } else {
        if let Some(size) = request.size() {
            generate::check_slide_memory(size, 0, &session.effort).map_err(super::new::limited)?;
        }
        let Puzzle::Slide(puzzle) = request.template()? else {
            unreachable!("it has no flip rules")
        };
        let analysis = slide::Analysis::new(&puzzle, &session.effort);
        let answer = if as_json {
            output::json(&analysis)?
        } else {
            text.slide_analysis(&puzzle, &analysis)
        };
        (answer, analysis.shortfall().cloned())
    };
    session.print(answer)?;
    if let Some(why) = shortfall.as_ref().filter(|_| as_json) {
        session.complain(&format!("unfinished: {}", why.message().worded(output::FLAGS)));
    }
    Ok(session.status(if shortfall.is_none() { Status::Success } else { Status::Limited }))
}
