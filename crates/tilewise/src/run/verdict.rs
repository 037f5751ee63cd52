//! How a piece of work ends, and what it cost.

use std::fmt;

use serde::Serialize;

use crate::base::{Error, ErrorKind, Message, Remedy};

/// A limit ended the work before its result was known. Prints as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown(Message);

impl Unknown {
    pub(crate) fn new(reason: impl AsRef<str>) -> Self {
        Self(Message::new(reason))
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self(self.0.with_remedy(remedy))
    }

    /// The reason, and the setting that would lift the limit.
    pub fn message(&self) -> &Message {
        &self.0
    }

    pub(crate) fn cancelled() -> Self {
        Self::new("stopped before the result was known")
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new("the memory ran out").with_remedy(Remedy::give("memory").purpose("to allow more"))
    }

    /// No answer is better than a wrong one.
    pub(crate) fn failed_replay() -> Self {
        Self::new("the result failed its own check; please report this board as a fault")
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Unknown {}

impl From<Unknown> for Error {
    fn from(Unknown(why): Unknown) -> Self {
        let error = Self::of(ErrorKind::Limit, why.text());
        why.remedy().cloned().into_iter().fold(error, Self::with_remedy)
    }
}

/// The cost of one solve.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Boards expanded, or candidate solutions scored.
    pub nodes: u64,
    /// Time in the solver, with any tables that it built.
    pub seconds: f64,
    /// The sets of pattern tables used, weakest first.
    pub tables: Vec<String>,
    /// About how much longer a slide proof would have taken, if one was asked for and not reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_left: Option<f64>,
}

/// One family's result, in its own types.
pub(crate) enum Verdict<S, U> {
    Solved(S),
    Unsolvable(U),
}
