//! One module a command: its own flags, and what it does with them.

pub(crate) mod analyze;
pub(crate) mod check;
pub(crate) mod fifteen;
pub(crate) mod hint;
pub(crate) mod manual;
pub(crate) mod new;
pub(crate) mod puzzles;
pub(crate) mod solve;
pub(crate) mod tables;
