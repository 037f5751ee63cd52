//! Standard output and standard error, written without the panics of `println!`.

use std::io::{self, IsTerminal, Write};

use anstream::ColorChoice;
use serde::Serialize;
use tilewise::{Wording, draw, printable};

/// Spells the library's remedies as flags that can be pasted into a shell.
pub const FLAGS: Wording = |key, value| {
    let flag = format!("--{}", key.replace('_', "-"));
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,/".contains(c);
    Some(match value {
        None | Some("true") => flag,
        Some(value) if value.starts_with('-') && value.chars().all(is_plain) => {
            format!("{flag}={value}")
        }
        Some(value) if value.chars().all(is_plain) => format!("{flag} {value}"),
        Some(value) => format!("{flag} '{}'", value.replace('\'', r"'\''")),
    })
};

pub(crate) fn print(bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref())?;
    out.flush()
}

/// One line of JSON.
pub(crate) fn json(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

/// Writes a line to standard error. If that fails, there is nobody left to tell.
pub(crate) fn remark(message: &str) {
    let _ = io::stderr().write_all((printable(message) + "\n").as_bytes());
}

pub(crate) fn complain(message: &str) {
    remark(&format!("tilewise: {message}"));
}

/// The way to draw on standard output. Colour follows `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn text() -> draw::Text<'static> {
    let colour = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
    let text = draw::Text::default().with_colour(colour).with_wording(FLAGS);
    width_of(io::stdout()).map_or(text, |width| text.with_width(width))
}

pub(crate) fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

pub(crate) fn error_width() -> Option<usize> {
    width_of(io::stderr())
}

#[cfg(unix)]
use std::os::fd::AsFd as Stream;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Stream;

fn width_of(stream: impl Stream) -> Option<usize> {
    terminal_size::terminal_size_of(stream).map(|(width, _)| width.0.into())
}
