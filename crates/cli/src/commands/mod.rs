//! One module a command: its own flags, and what it does with them.

pub(crate) mod solve;
pub(crate) mod tables;
