//! `tilewise analyze`.

use tilewise::Analysis;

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
    let analysis = Analysis::new(&request, &session.effort).map_err(Failure::of_making)?;
    let analysis = analysis.with_wording(output::FLAGS);
    let as_json = args.format == TextOrJson::Json;
    session.print(if as_json {
        output::json(&analysis)?
    } else {
        analysis.draw(output::text())
    })?;
    let Some(why) = analysis.shortfall() else { return Ok(session.status(Status::Success)) };
    if as_json {
        session.complain(&format!("unfinished: {}", why.message().worded(output::FLAGS)));
    }
    Ok(session.status(Status::Limited))
}
