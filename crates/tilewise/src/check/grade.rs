//! The grade of a solution.

use serde::{Serialize, Serializer};

use super::waste::Waste;
use crate::base::{Message, Wording};
use crate::notations::MovesAs;
use crate::puzzle::Puzzle;

/// How a solution ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every move is legal, and the last leaves the goal.
    Solved,
    /// Every move is legal, but the board is not at the goal.
    Unfinished,
    /// A move cannot be made.
    Illegal,
}

/// The grade of one solution. Prints as a sentence or two, and serializes as the keys that the
/// `check` command answers with.
#[derive(Clone, Debug)]
pub struct Check {
    pub(super) score: Score,
    pub(crate) remark: Option<Message>,
    pub(super) remarks: Vec<Message>,
    pub(super) wasted: Vec<Waste>,
    pub(super) end: Puzzle,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Score {
    pub(super) status: Status,
    pub(super) length: u64,
    #[serde(flatten)]
    pub(super) lengths: Option<Lengths>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) illegal_at: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shortest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) left: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) moves_as: Option<MovesAs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
}

/// A slide solution's length in each metric.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Lengths {
    pub(super) single: u64,
    pub(super) multi: u64,
}

/// A [`Check`] as JSON, with its remark in a front end's words.
#[derive(Serialize)]
pub(crate) struct CheckKeys<'a> {
    #[serde(flatten)]
    score: &'a Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    wasted: &'a [Waste],
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keys(Message::KEYS, &[]).serialize(serializer)
    }
}

impl Check {
    /// How the solution ended.
    pub fn status(&self) -> Status {
        self.score.status
    }

    /// The moves played, in the puzzle's metric; play stops before an illegal move.
    pub fn length(&self) -> u64 {
        self.score.length
    }

    /// On a slide board, the length with each tile counted.
    pub fn single(&self) -> Option<u64> {
        self.score.lengths.map(|lengths| lengths.single)
    }

    /// On a slide board, the length with each straight run counted once.
    pub fn multi(&self) -> Option<u64> {
        self.score.lengths.map(|lengths| lengths.multi)
    }

    /// The index of the first illegal move, from 0. `R3` is three moves.
    pub fn illegal_at(&self) -> Option<u64> {
        self.score.illegal_at
    }

    /// The best length known for the board, this solution's included. It is proved shortest when
    /// it equals [`lower_bound`](Self::lower_bound).
    pub fn shortest(&self) -> Option<u64> {
        self.score.shortest
    }

    /// It is proved that no solution is shorter than this. An unsolvable board has none.
    pub fn lower_bound(&self) -> Option<u64> {
        self.score.lower_bound
    }

    /// The distance from the [end](Self::end) to the goal, if it was proved.
    pub fn left(&self) -> Option<u64> {
        self.score.left
    }

    /// What the moves were taken to name, where [`MovesAs::Either`] left that open.
    pub fn moves_as(&self) -> Option<MovesAs> {
        self.score.moves_as
    }

    /// One sentence on why the status is not [`Status::Solved`].
    pub fn reason(&self) -> Option<&str> {
        self.score.reason.as_deref()
    }

    /// One sentence on what else is amiss: the moves would be right under another convention,
    /// or the board has no solution at all.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_ref().map(Message::text)
    }

    /// That remark, with the setting that would help.
    #[doc(hidden)]
    pub fn advice(&self) -> Option<&Message> {
        self.remark.as_ref()
    }

    /// What was assumed or passed over in reading the solution.
    pub fn remarks(&self) -> &[Message] {
        &self.remarks
    }

    /// Where moves were certainly lost, in order. Past a thousand entries, they cover more moves.
    pub fn wasted(&self) -> &[Waste] {
        &self.wasted
    }

    /// The board after the last legal move.
    pub fn end(&self) -> &Puzzle {
        &self.end
    }

    /// The remarks on the board come before those on the solution.
    pub(crate) fn keys(&self, wording: Wording, on_board: &[Message]) -> CheckKeys<'_> {
        let remarks = on_board.iter().chain(&self.remarks).map(|it| it.worded(wording)).collect();
        let remark = self.remark.as_ref().map(|remark| remark.worded(wording) + ".");
        CheckKeys { score: &self.score, remark, remarks, wasted: &self.wasted }
    }
}
