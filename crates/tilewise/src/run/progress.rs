//! What long work tells its listener.

use std::fmt;

/// What long work is doing now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The kind of work.
    pub stage: Stage,
    /// How much of this stage is done, from 0 to 1, where that is known.
    pub fraction: Option<f32>,
    /// The length of the best solution so far.
    pub length: Option<u64>,
    /// No solution is shorter than this.
    pub lower_bound: u64,
    /// Nodes searched so far.
    pub nodes: u64,
    /// About how much longer a slide proof will take, if one was asked for and that can be told.
    pub seconds_left: Option<f64>,
}

/// A kind of long work. Prints as a few words for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Building pattern tables.
    Building,
    /// Seeking a first solution, or a proved shortest one.
    Searching,
    /// Shortening a solution without a proof.
    Improving,
    /// Counting boards.
    Counting,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Building => "building tables",
            Self::Searching => "searching",
            Self::Improving => "shortening",
            Self::Counting => "counting",
        })
    }
}
