//! Shell completions and manual pages, made from the definitions of the arguments.

use std::fs;
use std::path::Path;

use clap_complete::Shell;

use crate::console::{Failure, Status, output};

pub(crate) fn completions(mut command: clap::Command, shell: Shell) -> Result<Status, Failure> {
    // The generator panics when its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tilewise", &mut script);
    output::print(script)?;
    Ok(Status::Success)
}

pub(crate) fn pages(command: clap::Command, folder: Option<&Path>) -> Result<Status, Failure> {
    let mut command = command.disable_help_subcommand(true);
    if let Some(folder) = folder {
        fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .map_err(|error| Failure::invalid(format!("{}: {error}", folder.display())))?;
        return Ok(Status::Success);
    }
    command.build();
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    append_commands(&command, &mut page)?;
    output::print(page)?;
    Ok(Status::Success)
}

/// Gives each command a section, so that one page is the whole manual.
fn append_commands(parent: &clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    for command in parent.get_subcommands() {
        let (manual, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
        manual.render_synopsis_section(&mut section)?;
        manual.render_description_section(&mut section)?;
        manual.render_options_section(&mut section)?;
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        let body = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"{name}\"\n{body}").bytes());
        append_commands(command, page)?;
    }
    Ok(())
}
