//! A grade as a row of a table.

use tilewise::check::{Check, Status};
use tilewise::notation::Entry;
use tilewise::{Error, MovesAs};

use crate::console::output::FLAGS;
use crate::console::table::Cell;

pub(super) const HEADINGS: [&str; 8] =
    ["Name", "Result", "Length", "Shortest", "Extra", "Left", "Moves as", "Remarks"];
pub(super) const COLUMNS: [&str; 10] = [
    "id",
    "status",
    "length",
    "shortest",
    "lower_bound",
    "extra",
    "left",
    "illegal_move",
    "moves_as",
    "remarks",
];

pub(super) struct Row<'a> {
    pub(super) name: &'a str,
    pub(super) entry: &'a Entry,
    pub(super) grade: Result<&'a Check, &'a Error>,
}

impl Row<'_> {
    pub(super) fn for_people(&self) -> Vec<Cell> {
        let shortest = |check: &Check| {
            let doubt = if check.shortest() == check.lower_bound() { "" } else { "≤ " };
            Some(format!("{doubt}{}", check.shortest()?))
        };
        vec![
            Cell::text(self.name),
            self.status(),
            self.figure(|check| Some(check.length())),
            Cell::figure(self.grade.ok().and_then(shortest)),
            self.figure(extra),
            self.figure(|check| check.left().filter(|_| check.status() != Status::Solved)),
            self.moves_as(),
            self.remarks(),
        ]
    }

    pub(super) fn for_spreadsheets(&self) -> Vec<Cell> {
        vec![
            Cell::text(self.name),
            self.status(),
            self.figure(|check| Some(check.length())),
            self.figure(Check::shortest),
            self.figure(Check::lower_bound),
            self.figure(extra),
            self.figure(Check::left),
            self.figure(|check| Some(check.illegal_at()? + 1)),
            self.moves_as(),
            self.remarks(),
        ]
    }

    fn figure(&self, of: impl Fn(&Check) -> Option<u64>) -> Cell {
        Cell::figure(self.grade.ok().and_then(of))
    }

    fn status(&self) -> Cell {
        Cell::text(match self.grade.map(Check::status) {
            Ok(Status::Solved) => "solved",
            Ok(Status::Unfinished) => "unfinished",
            Ok(Status::Illegal) => "illegal",
            Err(_) => "invalid",
        })
    }

    fn moves_as(&self) -> Cell {
        Cell::text(match self.grade.ok().and_then(Check::moves_as) {
            Some(MovesAs::Tiles) => "tiles",
            Some(MovesAs::Tile) => "tile",
            Some(MovesAs::Blank) => "blank",
            _ => "",
        })
    }

    fn remarks(&self) -> Cell {
        let check = match self.grade {
            Ok(check) => check,
            Err(error) => return Cell::text(error.worded(FLAGS)),
        };
        let reason = check.reason().filter(|_| check.status() == Status::Illegal);
        let notes = check.advice().into_iter().chain(&self.entry.remarks).chain(check.remarks());
        let reason = reason.map(|reason| reason.trim_end_matches('.').to_owned());
        let all = reason.into_iter().chain(notes.map(|note| note.worded(FLAGS)));
        Cell::text(Vec::from_iter(all).join(". "))
    }
}

/// The moves beyond a proved shortest.
fn extra(check: &Check) -> Option<u64> {
    let shortest = check.shortest().filter(|_| check.shortest() == check.lower_bound())?;
    (check.status() == Status::Solved).then(|| check.length() - shortest)
}
