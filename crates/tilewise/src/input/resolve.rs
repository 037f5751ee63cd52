//! From a board's text and the settings to an entry.

use super::choose::{Whole, choose};
use super::entry::Entry;
use super::flip::{self, Lights};
use super::json::{self, Keys};
use super::keys::{self, Request};
use super::merge::{Settings, merge, unused, unused_flags};
use super::rest::{Rest, with_goal};
use super::{general, presets, slide};
use crate::base::ErrorKind::{self, Missing, Setting, Syntax};
use crate::base::{Error, Message, Remedy, Result, Size};
use crate::flip::{Builder, Grid, Layout, Shape};
use crate::notations::reading::{Board, Content, Goal, Hints, Reading, Readings, Rules, Wiring};
use crate::notations::stream::{EMPTY, Piece, only_piece};
use crate::notations::{Assessment, cells, offer, text};
use crate::puzzle::{Family, Puzzle};

/// A board without its rules.
#[derive(PartialEq)]
enum Bare {
    Lights(Lights),
    Tiles(crate::slide::Puzzle),
}

/// One board on its way to being a puzzle.
pub(super) struct Resolver<'a> {
    own: &'a Request,
    flags: &'a Request,
    /// What is known before the board is read.
    settings: Settings<'a>,
    hints: Hints,
    /// The request's own buttons, moved here because they can be too large to copy.
    buttons: Option<Vec<Vec<u32>>>,
    title: Option<String>,
    family: Option<Family>,
    marks: Option<Vec<char>>,
    brings_rules: bool,
    reading: Option<Box<Assessment>>,
    pub(super) remarks: Vec<Message>,
}

/// The entry for one JSON object. Places in errors count from its first line.
pub(super) fn json_entry(json: Vec<u8>, flags: &Request, ignore_unknown: bool) -> Entry {
    let keys = Keys { ignore_unknown, board_key: flags.board_key.as_deref(), find: presets::kind };
    let mut request = Request::EMPTY;
    let read = json::read_into(&mut request, &json, keys).and_then(|()| {
        let has_board = request.board.is_some() || {
            let settings = merge(&request, flags, &Rules::NONE);
            settings.board.is_some() || settings.graph.is_some()
        };
        if has_board { Ok(()) } else { Err(no_board()) }
    });
    if let Err(error) = read {
        return json::salvage(&json, error);
    }
    drop(json);
    // An empty list stays, to show that the key was given.
    let buttons = match &mut request.rules.wiring {
        Some(Wiring::Buttons(buttons)) if flags.rules.wiring.is_none() => {
            Some(std::mem::take(buttons))
        }
        _ => None,
    };
    let id = request.id.take();
    let mut resolver = Resolver::new(&request, flags);
    resolver.buttons = buttons;
    let mut entry = resolver.entry();
    entry.id = id;
    entry
}

fn no_board() -> Error {
    Error::of(Missing, "the request has no board")
}

impl<'a> Resolver<'a> {
    pub(super) fn new(own: &'a Request, flags: &'a Request) -> Self {
        let settings = merge(own, flags, const { &Rules::NONE });
        let (hints, family) = (settings.hints(), settings.family);
        let (buttons, title, marks, reading, remarks) = Default::default();
        let brings_rules =
            !own.rules.is_none() || matches!(own.puzzle, Some(keys::Kind::Preset(..)));
        Self {
            own,
            flags,
            settings,
            hints,
            buttons,
            title,
            family,
            marks,
            brings_rules,
            reading,
            remarks,
        }
    }

    /// The entry for the board that the settings hold.
    pub(super) fn entry(mut self) -> Entry {
        let puzzle = self.board().map_err(|error| match error.line() {
            Some(_) if self.settings.is_own_board => text::inside("the board", error),
            _ => error,
        });
        self.into_entry(puzzle)
    }

    /// The entry for a piece of a text stream. Places in errors count from its first line.
    pub(super) fn piece_entry(mut self, piece: Piece) -> Entry {
        let puzzle = self.piece(piece);
        Entry { id: self.flags.id.clone(), ..self.into_entry(puzzle) }
    }

    fn into_entry(mut self, puzzle: Result<Puzzle>) -> Entry {
        #[cfg(feature = "images")]
        self.remarks.extend(super::image_remarks::unused_hints(self.flags));
        let reading = self.own.reading.clone().or_else(|| self.reading.take());
        let Self { title, family, marks, brings_rules, remarks, settings, .. } = self;
        let (solution, moves_as) = (settings.solution.cloned(), settings.moves_as);
        Entry {
            line: 1,
            id: None,
            title,
            family,
            marks,
            solution,
            moves_as,
            remarks,
            brings_rules,
            reading,
            puzzle,
        }
    }

    fn board(&mut self) -> Result<Puzzle> {
        let Some(board) = self.settings.board else { return self.all_lit().ok_or_else(no_board)? };
        let text = match offer::of_board(board, &self.hints) {
            Ok(readings) => return self.puzzle(readings),
            Err(text) => text,
        };
        let (line, piece) = only_piece(text.as_bytes(), &self.hints)?;
        self.piece(piece).map_err(|error| match error.line() {
            Some(_) => text::moved_to(error, line),
            None => error,
        })
    }

    /// The board of a graph that comes without one.
    fn all_lit(&mut self) -> Option<Result<Puzzle>> {
        self.settings.graph?;
        self.family = Some(Family::Flip);
        self.remarks.push(Message::new("no board is given, so every cell is lit"));
        Some(self.template().and_then(|puzzle| {
            let Puzzle::Flip(dark) = puzzle else { return Err(no_board()) };
            let lit = vec![(dark.states() - 1) as u8; dark.size().cells()];
            Ok(dark.with_board(Grid::from_values(dark.size(), lit)?)?.into())
        }))
    }

    fn piece(&mut self, piece: Piece) -> Result<Puzzle> {
        if self.flags.board_key.is_some() && !matches!(piece, Piece::Json(_)) {
            self.remarks.push(unused("board_key", "this board is not in JSON", "for JSON"));
        }
        let mut block = match piece {
            Piece::Text(block) => block,
            Piece::Image(grid) => return self.puzzle(vec![Ok(grid.into())]),
            #[cfg(feature = "images")]
            Piece::Screenshot(_) => {
                return Err(Error::of(Syntax, "an image is not a board's text"));
            }
            Piece::Fault(error) if error.cause() == EMPTY => return self.all_lit().ok_or(error)?,
            Piece::Fault(error) => return Err(error),
            Piece::Json(_) if self.settings.is_own_board => {
                return Err(Error::of(Syntax, "a request's board cannot be another request"));
            }
            Piece::Json(json) => {
                let entry = json_entry(json, &Request { board: None, ..self.flags.clone() }, false);
                (self.family, self.marks, self.reading) =
                    (entry.family, entry.marks, entry.reading);
                (self.remarks, self.brings_rules) = (entry.remarks, entry.brings_rules);
                return entry.puzzle;
            }
        };
        self.title = block.title.take();
        self.remarks.append(&mut block.remarks);
        let puzzle = self.puzzle(offer::of_block(&block, &self.hints));
        let puzzle = puzzle.map_err(|error| offer::table_of_boards(&block).unwrap_or(error))?;
        self.remarks.extend(self.settings.unheeded(&block.stated, &block.goal, puzzle.size()));
        self.remarks.extend(general::doubtful_title(&block.caption, &puzzle));
        if block.is_stray {
            self.family = self.hints.family;
            let cause = "this line is not a whole board, as those beside it are; end its rows with '/', or set it apart by empty lines";
            return Err(Error::of(ErrorKind::Shape, cause)
                .with_remedy(Remedy::give("size").purpose("if it is whole")));
        }
        Ok(puzzle)
    }

    /// What reads as lights or as an ordinary slide board is one. Only then are alike tiles, walls
    /// and open cells tried.
    fn puzzle(&mut self, readings: Readings<'_>) -> Result<Puzzle> {
        let others = general::readings(&readings, &self.settings, &self.hints);
        let Some((_, notes)) = others.first() else { return self.usual(readings) };
        let known = self.remarks.len();
        let mut fault = match (!notes.is_general).then(|| self.usual(readings)) {
            Some(Ok(puzzle)) => return Ok(puzzle),
            usual => usual.and_then(Result::err),
        };
        for (index, (cells, mut notes)) in others.into_iter().enumerate() {
            let settings = merge(self.own, self.flags, &notes.implied);
            match general::puzzle(cells, &settings, &mut notes.remarks) {
                Ok(puzzle) => {
                    self.own.check_keys(Family::Slide)?;
                    self.remarks.truncate(known);
                    self.remarks.append(&mut notes.remarks);
                    self.remarks.extend(unused_flags(self.own, self.flags, Family::Slide));
                    self.brings_rules |= !notes.implied.is_none();
                    (self.family, self.marks) = (Some(Family::Slide), None);
                    return Ok(puzzle.into());
                }
                // Without a row or a column of labels, a slip might pass for a smaller board.
                Err((error, true))
                    if error.kind() == ErrorKind::Tiles && settings.has_goal_board() =>
                {
                    self.family = Some(Family::Slide);
                    return Err(error);
                }
                Err((error, is_meant)) if index == 0 && (is_meant || fault.is_none()) => {
                    (fault, self.family) = (Some(error), Some(Family::Slide));
                }
                Err(_) => {}
            }
        }
        Err(fault.unwrap_or_else(no_board))
    }

    fn usual(&mut self, readings: Readings<'_>) -> Result<Puzzle> {
        let Whole { board, size, mut notes } =
            choose(readings, self.settings.sizes, |r| self.bare(r))?;
        self.remarks.append(&mut notes.remarks);
        self.brings_rules |= !notes.implied.is_none();
        if let Bare::Lights(Lights { legend: Some(legend), .. }) = &board {
            let Rules { goal, wiring, states, .. } = legend.implied.clone();
            let implied = &mut notes.implied;
            (implied.goal, implied.wiring) =
                (implied.goal.take().or(goal), implied.wiring.take().or(wiring));
            implied.states = implied.states.or(states);
        }
        let merged;
        let settings = match notes.implied.is_none() {
            true => &self.settings,
            false => {
                merged = merge(self.own, self.flags, &notes.implied);
                &merged
            }
        };
        let is_given = |key: &&str| match *key {
            "goal" => settings.goals.iter().any(|(_, goal)| goal.is_some()),
            "edges" => settings.graph.is_some(),
            _ => settings.wiring.is_some(),
        };
        if let Some(key) = notes.lacks.iter().find(|key| !is_given(key)) {
            let error = Error::of(Missing, format!("the drawing does not show its {key}"));
            return Err(error.with_remedy(Remedy::give(key)));
        }
        let family = if matches!(board, Bare::Lights(_)) { Family::Flip } else { Family::Slide };
        self.family = Some(family);
        let mut rest = Rest { buttons: self.buttons.take(), ..rest(settings, &mut self.remarks) };
        rest.remarks.extend(unused_flags(self.own, self.flags, family));
        match board {
            Bare::Tiles(tiles) => {
                Ok(tiles.with_goal(rest.slide_goal(size)?)?.with_metric(settings.metric).into())
            }
            Bare::Lights(Lights { grid, holes, legend, mut row_lengths }) => {
                let marks = legend.map_or_else(|| settings.marks().to_vec(), |legend| legend.marks);
                rest.check_wired()?;
                let shape = match settings.layout {
                    Layout::Hex => {
                        row_lengths.resize(size.rows, size.columns);
                        Some(Shape::Hex(row_lengths))
                    }
                    layout => (layout == Layout::Cube).then_some(Shape::Cube),
                };
                let builder = crate::flip::Puzzle::builder(grid);
                let builder = rest.wire(builder, size, (holes, shape), &marks)?;
                self.marks = Some(marks)
                    .filter(|marks| marks.len() == usize::from(settings.states.unwrap_or(2)));
                Ok(builder.build()?.into())
            }
        }
    }

    /// Checks that `reading` is a whole board.
    fn bare(&mut self, reading: Reading<'_>) -> Result<Whole<Bare>> {
        let family = match (self.hints.family, reading.family) {
            (Some(told), Some(fixed)) if told != fixed => {
                return Err(Error::of(
                    Setting,
                    format!("this is a {fixed} board, not a {told} one"),
                ));
            }
            (told, _) => told.unwrap_or_else(|| family_of(&reading, &self.hints)),
        };
        self.family.get_or_insert(family);
        self.own.check_keys(family)?;
        let may_be_flip = self.hints.family.or(reading.family).is_none();
        let Reading { content, mut notes, .. } = reading;
        if let (Content::Cells(cells), None) =
            (&content, self.hints.states.or(notes.implied.states))
        {
            cells.check_single()?;
        }
        let (board, size) = match family {
            Family::Flip => {
                let lights = flip::board(content, &self.settings, &mut notes)?;
                let size = lights.grid.size();
                (Bare::Lights(lights), size)
            }
            Family::Slide => {
                let tiles = slide::board(content, &self.settings, &mut notes, may_be_flip)?;
                let size = tiles.size();
                (Bare::Tiles(tiles), size)
            }
        };
        self.settings.check_size(size, &mut notes.remarks)?;
        Ok(Whole { board, size, notes })
    }

    /// A puzzle with these settings even if there is no board.
    pub(super) fn template(&mut self) -> Result<Puzzle> {
        if self.settings.board.is_some() {
            return Resolver::new(const { &Request::EMPTY }, self.own).board();
        }
        if let Some(builder) = self.flip_builder()? {
            return Ok(builder.build()?.into());
        }
        let size = self.blank_shape()?.1;
        let goal = rest(&self.settings, &mut Vec::new()).slide_goal(size);
        let ordinary = goal.and_then(|goal| crate::slide::Puzzle::solved(size, goal));
        let puzzle =
            ordinary.or_else(|error| general::template(size, &self.settings).ok_or(error)?)?;
        Ok(puzzle.with_metric(self.settings.metric).into())
    }

    /// The rules of a flip template, on a board that is not yet made.
    pub(super) fn flip_builder(&mut self) -> Result<Option<Builder>> {
        if self.settings.board.is_some() {
            let mut resolver = Resolver::new(const { &Request::EMPTY }, self.own);
            let puzzle = resolver.board()?;
            self.remarks = resolver.remarks;
            let Puzzle::Flip(puzzle) = puzzle else { return Ok(None) };
            let builder = Builder::new(puzzle.size()).states(puzzle.states()).wrap(puzzle.wrap());
            let builder = builder.holes(cells::holes(&puzzle)).goal(puzzle.goal().clone());
            let builder = builder.shape(puzzle.shape().cloned());
            return Ok(Some(match puzzle.buttons() {
                Some(buttons) => builder.buttons(buttons.to_vec()),
                None => builder.rule(puzzle.rule().unwrap_or_default()),
            }));
        }
        let (Family::Flip, size) = self.blank_shape()? else { return Ok(None) };
        let settings = &self.settings;
        let (shape, size) = Shape::usual(settings.layout, size)?;
        let holes = flip::preset_holes(settings, size).to_vec();
        rest(settings, &mut self.remarks)
            .wire(Builder::new(size), size, (holes, shape), settings.marks())
            .map(Some)
    }

    /// Refuses a preset whose buttons are still to be given.
    pub(super) fn check_wired(&self) -> Result<()> {
        match self.settings.board {
            Some(_) => Ok(()),
            None => rest(&self.settings, &mut Vec::new()).check_wired(),
        }
    }

    /// The family and the size of a puzzle that has no board.
    fn blank_shape(&mut self) -> Result<(Family, Size)> {
        let Settings { family, sizes, goals, wiring, layout, graph, .. } = self.settings;
        let family = family.or(graph.map(|_| Family::Flip));
        let family =
            family.ok_or_else(|| Error::of(Missing, "name a puzzle: flip, slide or a preset"))?;
        self.own.check_keys(family)?;
        let size = match (sizes.first(), goals.iter().find_map(|&(_, goal)| goal), family) {
            (Some(&size), ..) => size,
            (None, Some(Goal::Board(goal)), _) => with_goal(goal, &self.hints, |readings| {
                let size_of = |reading: Reading<'_>| match &reading.content {
                    Content::Cells(line) if line.is_flat && family == Family::Slide => {
                        cells::square(line.cells.len()).unwrap_or(line.size)
                    }
                    content => content.size(),
                };
                readings.into_iter().next().unwrap_or_else(|| Err(no_board())).map(size_of)
            })?,
            (None, _, Family::Slide) => Size::new(4, 4),
            (None, ..) if let Some(graph) = graph => Size::new(1, graph.vertices),
            (None, ..) if layout == Layout::Hex => Size::new(7, 7),
            (None, ..) if layout == Layout::Cube => Size::new(3, 3),
            (None, _, Family::Flip) => Size::new(5, 5),
        };
        if let (Some(Wiring::Buttons(buttons)), []) = (wiring, sizes) {
            let last = buttons.iter().flatten().max().map_or(1, |&cell| cell as usize + 1);
            let remark = format!(
                "no size is given, so the board is {size}, though the buttons reach only to cell {last}"
            );
            let remedy =
                Remedy::give("size").value(Size::new(1, last)).purpose("for those cells alone");
            self.remarks
                .extend((last < size.cells()).then(|| Message::new(remark).with_remedy(remedy)));
        }
        Ok((family, size))
    }
}

fn family_of(reading: &Reading<'_>, hints: &Hints) -> Family {
    match (&reading.content, reading.family) {
        (_, Some(fixed)) => fixed,
        (Content::Cells(cells), None) => cells.family(hints.states, hints.state_limit()),
        (Content::Lights(_), None) => Family::Flip,
    }
}

/// Whether a flag's goal is a whole board of the other family, in a batch that may hold both.
fn is_for_other(settings: &Settings, goal: &Board, family: Family) -> bool {
    let Settings { states, lit, first_state, blank, .. } = *settings;
    let rules = Rules { states, ..Rules::NONE };
    let (board, first_state) = (Some(goal.clone()), Some(first_state));
    let alone = Request { board, rules, lit, first_state, blank, ..Request::EMPTY };
    let mut resolver = Resolver::new(const { &Request::EMPTY }, &alone);
    let is_whole = resolver.board().is_ok();
    let may_be_mixed = settings.family.is_none() || settings.is_own_board;
    may_be_mixed && is_whole && resolver.family != Some(family)
}

fn rest<'s>(settings: &'s Settings<'s>, remarks: &'s mut Vec<Message>) -> Rest<'s> {
    Rest { settings, buttons: None, is_for_other, remarks }
}
