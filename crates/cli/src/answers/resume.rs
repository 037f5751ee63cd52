//! `--resume`: the file that keeps the proofs of the input's slide boards.

use std::path::Path;

use tilewise::slide::Checkpoint;
use tilewise::{Error, Puzzle, Report};

use crate::console::Failure;
use crate::console::output::FLAGS;
use crate::input::Board;
use crate::session::Session;

/// They are all read first, to know that the file is theirs.
const MOST_BOARDS: usize = 10_000;

pub(crate) struct Resume {
    name: String,
    checkpoint: Checkpoint,
    has_flip_boards: bool,
    /// Whether there is only one board.
    is_alone: bool,
}

impl Resume {
    /// Opens the file for these boards, and gives them back. Without a valid board there is nothing
    /// to keep, and the answers say why.
    pub(crate) fn open(
        path: &Path,
        boards: impl Iterator<Item = Board>,
    ) -> Result<(Option<Self>, Vec<Board>), Failure> {
        let boards = Vec::from_iter(boards.take(MOST_BOARDS + 1).map(Board::parsed));
        if boards.len() > MOST_BOARDS {
            let advice = "tilewise-cluster batch resumes a longer file";
            return Err(Failure::invalid(format!("--resume takes up to 10,000 boards: {advice}")));
        }
        let puzzles = Vec::from_iter(boards.iter().filter_map(Board::puzzle));
        let slides = Vec::from_iter(puzzles.iter().filter_map(|puzzle| match puzzle {
            Puzzle::Slide(puzzle) => Some(puzzle),
            Puzzle::Flip(_) => None,
        }));
        if puzzles.is_empty() {
            return Ok((None, boards));
        } else if slides.is_empty() {
            return Err(Failure::invalid(
                "--resume keeps only proofs of slide boards: leave it out",
            ));
        }
        let name = tilewise::printable(&path.to_string_lossy());
        let checkpoint = Checkpoint::open(path, &slides).map_err(|error| failure(&name, &error))?;
        let (has_flip_boards, is_alone) = (slides.len() < puzzles.len(), boards.len() == 1);
        Ok((Some(Self { name, checkpoint, has_flip_boards, is_alone }), boards))
    }

    pub(crate) fn solve(&self, puzzle: &Puzzle, session: &Session) -> Report {
        if let Puzzle::Slide(board) = puzzle
            && self.is_alone
            && let Some(proof) = self.checkpoint.proof(board)
        {
            let (name, bound) = (&self.name, proof.lower_bound);
            session.complain(&format!("going on from {name}, which proves at least {bound} moves"));
        }
        session.solver.resume(puzzle, &session.effort, &self.checkpoint)
    }

    /// Says how to go on, unless all `is_proved`.
    pub(crate) fn conclude(&self, is_proved: bool, session: &Session) -> Result<(), Failure> {
        if !is_proved {
            self.checkpoint.check().map_err(|error| failure(&self.name, &error))?;
            let rest = if self.has_flip_boards { " Flip boards start anew." } else { "" };
            let name = &self.name;
            session.complain(&format!(
                "the proof so far is in {name}: run this again to go on.{rest}"
            ));
        }
        Ok(())
    }
}

fn failure(name: &str, error: &Error) -> Failure {
    Failure::invalid(format!("--resume {name}: {}", error.worded(FLAGS)))
}
