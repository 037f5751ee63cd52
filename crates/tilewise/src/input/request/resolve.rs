//! From a board's text and the layers of settings to an entry.

use super::values::{Board, Goal, Wiring};
use super::{Family, Layers, Request, flip, json, slide};
use crate::base::{Error, Result, Size};
use crate::flip::Builder;
use crate::input::Entry;
use crate::notations::cells::Cells;
use crate::notations::detect::{self, Content, Draft, Piece};
use crate::notations::{Hints, text};
use crate::puzzle::Puzzle;

/// What reading learns besides the puzzle, and keeps even if there is none.
#[derive(Default)]
pub(super) struct Notes {
    title: Option<String>,
    family: Option<Family>,
    brings_rules: bool,
    pub(super) marks: Option<Vec<char>>,
}

/// One board on its way to being a puzzle.
pub(super) struct Resolver<'a> {
    pub(super) layers: Layers<'a>,
    pub(super) hints: Hints,
    /// The request's own wiring, moved here because it can be too large to copy.
    pub(super) wiring: Option<Wiring>,
    pub(super) notes: Notes,
}

/// The entry for a line of JSON. Places in errors count from its first line.
pub(crate) fn json_entry(json: Vec<u8>, flags: &Request, ignore_unknown: bool) -> Entry {
    let mut request = match json::read(&json, ignore_unknown) {
        Ok(request) => request,
        Err(error) => {
            let (id, family) = json::salvage(&json);
            return Entry { id, family, ..Err(error).into() };
        }
    };
    drop(json);
    // An empty list stays, to show that the key was given.
    let wiring = match &mut request.rules.wiring {
        Some(Wiring::Buttons(buttons)) => Some(Wiring::Buttons(std::mem::take(buttons))),
        _ => None,
    };
    let id = request.id.take();
    Entry { id, ..entry(Layers::new(&request, flags), wiring) }
}

/// The entry for a piece of a text stream. Places in errors count from its first line.
pub(crate) fn piece_entry(piece: Piece, flags: &Request) -> Entry {
    let mut resolver = Resolver::new(Layers::new(const { &Request::EMPTY }, flags), None);
    let puzzle = resolver.piece(piece);
    Entry { id: flags.id.clone(), ..resolver.into_entry(puzzle) }
}

/// The entry for the board that the layers hold.
pub(super) fn entry(layers: Layers<'_>, wiring: Option<Wiring>) -> Entry {
    let mut resolver = Resolver::new(layers, wiring);
    let puzzle = match layers.find(|request| request.board.as_ref()) {
        None => Err(Error::new("the request has no board")),
        Some(board) if layers.own.board.is_none() => resolver.board(board),
        Some(board) => resolver.board(board).map_err(|error| match error.line() {
            Some(_) => text::inside("the board", &error),
            None => error,
        }),
    };
    resolver.into_entry(puzzle)
}

pub(super) fn template(request: &Request) -> Result<Puzzle> {
    let layers = request.layers();
    if layers.find(|request| request.board.as_ref()).is_some() {
        return request.entry().puzzle;
    }
    let mut resolver = Resolver::new(layers, None);
    match resolver.blank_shape()? {
        (Family::Flip, size) => Ok(flip::blank(&mut resolver, size)?.build()?.into()),
        (Family::Slide, size) => {
            let goal = slide::goal(&resolver, size, None)?;
            let metric = layers.find(|request| request.rules.metric).unwrap_or_default();
            Ok(crate::slide::Puzzle::solved(size, goal)?.with_metric(metric).into())
        }
    }
}

pub(super) fn flip_builder(request: &Request) -> Result<Option<Builder>> {
    let mut resolver = Resolver::new(request.layers(), None);
    if resolver.layers.find(|request| request.board.as_ref()).is_some() {
        let Puzzle::Flip(puzzle) = template(request)? else { return Ok(None) };
        let builder = Builder::new(puzzle.size()).states(puzzle.states()).wrap(puzzle.wrap());
        let builder =
            builder.holes(crate::notations::holes_of(&puzzle)).goal(puzzle.goal().clone());
        return Ok(Some(match puzzle.buttons() {
            Some(buttons) => builder.buttons(buttons.to_vec()),
            None => builder.rule(puzzle.rule().unwrap_or_default()),
        }));
    }
    match resolver.blank_shape()? {
        (Family::Flip, size) => flip::blank(&mut resolver, size).map(Some),
        (Family::Slide, _) => Ok(None),
    }
}

fn goal_size(goal: &Draft<'_>, family: Family) -> Size {
    match &goal.content {
        Content::Cells(cells) if cells.is_flat && family == Family::Slide => {
            crate::notations::cells::square(cells.cells.len()).unwrap_or(cells.size)
        }
        content => content.size(),
    }
}

impl<'a> Resolver<'a> {
    fn new(layers: Layers<'a>, wiring: Option<Wiring>) -> Self {
        let hints = layers.hints();
        let notes = Notes { family: hints.family, ..Notes::default() };
        Self { layers, hints, wiring, notes }
    }

    fn into_entry(self, puzzle: Result<Puzzle>) -> Entry {
        let Notes { title, family, marks, brings_rules } = self.notes;
        let solution = self.layers.find(|request| request.solution.clone());
        let moves_as = self.layers.find(|request| request.moves_as);
        Entry { title, family, marks, solution, moves_as, brings_rules, ..puzzle.into() }
    }

    /// The family and the size of a puzzle that has no board.
    fn blank_shape(&self) -> Result<(Family, Size)> {
        let family = self
            .hints
            .family
            .ok_or_else(|| Error::new("name a puzzle: flip, slide or a preset"))?;
        self.layers.check_keys(family)?;
        let goal = self.layers.find(|request| request.rules.goal.as_ref());
        let size = match (self.hints.sizes.first(), goal, family) {
            (Some(&size), ..) => size,
            (None, Some(Goal::Board(goal)), _) => {
                self.with_goal(goal, |goal| Ok(goal_size(&goal, family)))?
            }
            (None, _, Family::Flip) => Size::new(5, 5),
            (None, _, Family::Slide) => Size::new(4, 4),
        };
        Ok((family, size))
    }

    fn board(&mut self, board: &Board) -> Result<Puzzle> {
        let text = match plain_draft(board, &self.hints) {
            Ok(draft) => return self.draft(draft?),
            Err(text) => text,
        };
        let (line, piece) = detect::only_piece(text, &self.hints)?;
        self.piece(piece).map_err(|error| match error.line() {
            Some(_) => text::moved_to(error, line),
            None => error,
        })
    }

    fn piece(&mut self, piece: Piece) -> Result<Puzzle> {
        let block = match piece {
            Piece::Text(block) => block,
            Piece::Image(grid) => return self.draft(grid.into()),
            Piece::Fault(error) => return Err(error),
            Piece::Json(_) if self.layers.own.board.is_some() => {
                return Err(Error::new("a request's board cannot be another request"));
            }
            Piece::Json(json) => {
                let flags = Request { board: None, ..self.layers.flags.clone() };
                let Entry { title, family, marks, puzzle, .. } = json_entry(json, &flags, false);
                self.notes = Notes { title, family, marks, brings_rules: true };
                return puzzle;
            }
        };
        self.notes.title = block.title;
        let puzzle = self.draft(detect::read(&block.text, block.from, &self.hints)?)?;
        if block.is_stray {
            self.notes.family = self.hints.family;
            return Err(Error::new(
                "this line is not a whole board, as those beside it are: end its rows with '/', \
                 give --size, or set it apart by empty lines",
            ));
        }
        Ok(puzzle)
    }

    fn draft(&mut self, draft: Draft<'_>) -> Result<Puzzle> {
        let family = match (self.hints.family, draft.family) {
            (Some(told), Some(fixed)) if told != fixed => {
                return Err(Error::new(format!("this is a {fixed} board, not a {told} one")));
            }
            (told, _) => told.unwrap_or_else(|| self.family_of(&draft)),
        };
        self.notes.family = Some(family);
        self.notes.brings_rules = draft.implied.goal.is_some() || draft.implied.wiring.is_some();
        self.layers.check_keys(family)?;
        match family {
            Family::Flip => flip::build(self, draft).map(Puzzle::Flip),
            Family::Slide => slide::build(self, draft).map(Puzzle::Slide),
        }
    }

    fn family_of(&self, draft: &Draft<'_>) -> Family {
        match (&draft.content, draft.family) {
            (_, Some(fixed)) => fixed,
            (Content::Cells(cells), None) => cells.family(self.hints.states),
            (Content::Lights(_), None) => Family::Flip,
        }
    }

    /// The strongest goal that is for `family`, as `named` or `board` reads it. A flag's goal that
    /// is for the other family is passed over.
    pub(super) fn goal<T>(
        &self,
        family: Family,
        named: impl Fn(&Goal) -> Option<T>,
        board: impl Fn(Draft<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let may_be_mixed = self.hints.family.is_none() || self.layers.own.board.is_some();
        for request in self.layers.all() {
            let may_pass = std::ptr::eq(request, self.layers.flags) && may_be_mixed;
            let goal = match &request.rules.goal {
                Some(Goal::Board(goal)) => self.with_goal(goal, |draft| {
                    let passes = may_pass && self.family_of(&draft) != family;
                    (!passes).then(|| board(draft)).transpose()
                })?,
                goal => goal.as_ref().and_then(&named),
            };
            if goal.is_some() {
                return Ok(goal);
            }
        }
        Ok(None)
    }

    fn with_goal<T>(&self, goal: &Board, read: impl FnOnce(Draft<'_>) -> Result<T>) -> Result<T> {
        let hints = Hints { from: None, ..self.hints.clone() };
        let result = match plain_draft(goal, &hints) {
            Ok(draft) => draft.and_then(read),
            Err(text) => detect::only_piece(text, &hints).and_then(|(_, piece)| match piece {
                Piece::Text(block) => read(detect::read(&block.text, None, &hints)?),
                Piece::Image(grid) => read(grid.into()),
                _ => Err(Error::new("a request is not a board")),
            }),
        };
        result.map_err(|error| text::inside("the goal", &error))
    }
}

/// The draft of a board that has no titles or comments to cut away; else its text.
fn plain_draft<'a>(board: &'a Board, hints: &Hints) -> Result<Result<Draft<'a>>, &'a str> {
    match board {
        Board::Text(text) => detect::read_binary(text, hints).map(Ok).ok_or(text),
        Board::Rows(rows) => Ok(detect::read_rows(rows, hints)),
        Board::Cells { size, cells, is_flat } => {
            let mut cells = Cells::new(*size, cells.clone());
            cells.is_flat = *is_flat;
            Ok(Ok(cells.into()))
        }
    }
}

pub(super) fn check_goal_size(goal: Size, board: Size) -> Result<()> {
    if goal == board {
        return Ok(());
    }
    Err(Error::new(format!("the size is {goal}, but the board's is {board}")))
}
