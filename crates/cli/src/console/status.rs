//! How a command ends.

use std::fmt::Display;
use std::io;

use crate::console::output;

/// An exit status. In a batch the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    /// A board is unsolvable, or a checked solution is wrong.
    Negative = 1,
    /// Bad input or usage.
    Invalid = 2,
    /// A limit came before what was asked was known.
    Limited = 3,
    Interrupted = 130,
}

impl Status {
    /// Too little memory is a limit, and not bad input.
    pub(crate) fn of_error(error: &tilewise::Error) -> Self {
        let lacks_memory = error.remedy().is_some_and(|remedy| remedy.key() == "memory");
        if lacks_memory { Self::Limited } else { Self::Invalid }
    }
}

/// What ends a command early.
#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: Option<String>,
}

impl Failure {
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()) }
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(Status::Invalid, message)
    }

    /// For the making of a puzzle, where too little memory is a limit and not bad input.
    pub(crate) fn of_making(error: tilewise::Error) -> Self {
        Self { status: Status::of_error(&error), ..error.into() }
    }

    /// Tells the user, and returns the exit status.
    pub(crate) fn report(self) -> u8 {
        if let Some(message) = self.message {
            output::complain(&message);
        }
        self.status as u8
    }
}

impl From<tilewise::Error> for Failure {
    fn from(error: tilewise::Error) -> Self {
        Self::invalid(error.worded(output::FLAGS))
    }
}

/// For errors of writing the answers. A reader that has gone, as `head` does, has had enough.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { status: Status::Success, message: None },
            _ => Self::invalid(format!("cannot write the output: {error}")),
        }
    }
}
