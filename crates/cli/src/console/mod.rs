//! The process as its user meets it: two output streams, Ctrl-C and an exit status.

pub(crate) mod file;
pub(crate) mod interrupt;
pub(crate) mod output;
pub(crate) mod progress;
mod status;
pub(crate) mod table;

pub(crate) use status::{Failure, Status};
