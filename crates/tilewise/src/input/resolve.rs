//! From a board's text and the settings to an entry.

use super::choose::{Whole, choose};
use super::entry::Entry;
use super::flip::{self, Lights};
use super::json::{self, Keys};
use super::keys::{self, Request};
use super::merge::{Layer, Settings, merge, unused, unused_flags};
use super::{presets, slide};
use crate::base::ErrorKind::{Missing, Setting, Shape, Syntax};
use crate::base::{Error, Message, Remedy, Result, Size};
use crate::flip::Builder;
use crate::notations::reading::{Board, Content, Goal, Hints, Reading, Readings, Rules, Wiring};
use crate::notations::stream::{Piece, only_piece};
use crate::notations::{cells, offer, text};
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
    pub(super) remarks: Vec<Message>,
}

/// The entry for one JSON object. Places in errors count from its first line.
pub(super) fn json_entry(json: Vec<u8>, flags: &Request, ignore_unknown: bool) -> Entry {
    let keys = Keys { ignore_unknown, board_key: flags.board_key.as_deref(), find: presets::kind };
    let mut request = Request::EMPTY;
    let read = json::read_into(&mut request, &json, keys).and_then(|()| {
        let has_board =
            request.board.is_some() || merge(&request, flags, &Rules::NONE).board.is_some();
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
        let (buttons, title, marks, remarks) = (None, None, None, Vec::new());
        let brings_rules =
            !own.rules.is_none() || matches!(own.puzzle, Some(keys::Kind::Preset(..)));
        Self { own, flags, settings, hints, buttons, title, family, marks, brings_rules, remarks }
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

    fn into_entry(self, puzzle: Result<Puzzle>) -> Entry {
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
            puzzle,
        }
    }

    fn board(&mut self) -> Result<Puzzle> {
        let text = match offer::of_board(self.settings.board.ok_or_else(no_board)?, &self.hints) {
            Ok(readings) => return self.puzzle(readings),
            Err(text) => text,
        };
        let (line, piece) = only_piece(text.as_bytes(), &self.hints)?;
        self.piece(piece).map_err(|error| match error.line() {
            Some(_) => text::moved_to(error, line),
            None => error,
        })
    }

    fn piece(&mut self, piece: Piece) -> Result<Puzzle> {
        if self.flags.board_key.is_some() && !matches!(piece, Piece::Json(_)) {
            self.remarks.push(unused("board_key", "this board is not in JSON", "for JSON"));
        }
        let mut block = match piece {
            Piece::Text(block) => block,
            Piece::Image(grid) => return self.puzzle(vec![Ok(grid.into())]),
            Piece::Fault(error) => return Err(error),
            Piece::Json(_) if self.settings.is_own_board => {
                return Err(Error::of(Syntax, "a request's board cannot be another request"));
            }
            Piece::Json(json) => {
                let entry = json_entry(json, &Request { board: None, ..self.flags.clone() }, false);
                (self.family, self.marks) = (entry.family, entry.marks);
                (self.remarks, self.brings_rules) = (entry.remarks, entry.brings_rules);
                return entry.puzzle;
            }
        };
        self.title = block.title.take();
        self.remarks.append(&mut block.remarks);
        let puzzle = self.puzzle(offer::of_block(&block, &self.hints));
        let puzzle = puzzle.map_err(|error| offer::table_of_boards(&block).unwrap_or(error))?;
        self.remarks.extend(self.settings.unheeded(&block.stated, &block.goal, puzzle.size()));
        if block.is_stray {
            self.family = self.hints.family;
            let cause = "this line is not a whole board, as those beside it are; end its rows with '/', or set it apart by empty lines";
            return Err(
                Error::of(Shape, cause).with_remedy(Remedy::give("size").purpose("if it is whole"))
            );
        }
        Ok(puzzle)
    }

    fn puzzle(&mut self, readings: Readings<'_>) -> Result<Puzzle> {
        let Whole { board, size, mut notes } =
            choose(readings, self.settings.sizes, |r| self.bare(r))?;
        self.remarks.append(&mut notes.remarks);
        self.brings_rules |= !notes.implied.is_none();
        if let Bare::Lights(Lights { legend: Some(legend), .. }) = &board {
            let Rules { goal, wiring, states, .. } = legend.implied.clone();
            let Rules { wrap, metric, .. } = notes.implied;
            let (goal, wiring) = (notes.implied.goal.or(goal), notes.implied.wiring.or(wiring));
            notes.implied =
                Rules { goal, wiring, states: notes.implied.states.or(states), wrap, metric };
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
            _ => settings.wiring.is_some(),
        };
        if let Some(key) = notes.lacks.iter().find(|key| !is_given(key)) {
            let error = Error::of(Missing, format!("the drawing does not show its {key}"));
            return Err(error.with_remedy(Remedy::give(key)));
        }
        let family = if matches!(board, Bare::Lights(_)) { Family::Flip } else { Family::Slide };
        self.family = Some(family);
        let mut rest = Rest { settings, buttons: self.buttons.take(), remarks: &mut self.remarks };
        rest.remarks.extend(unused_flags(self.own, self.flags, family));
        match board {
            Bare::Tiles(tiles) => {
                Ok(tiles.with_goal(rest.slide_goal(size)?)?.with_metric(settings.metric).into())
            }
            Bare::Lights(Lights { grid, holes, legend }) => {
                let marks = legend.map_or_else(|| settings.marks().to_vec(), |legend| legend.marks);
                rest.check_wired()?;
                let builder = rest.wire(crate::flip::Puzzle::builder(grid), size, holes, &marks)?;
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
        let goal = Rest { settings: &self.settings, buttons: None, remarks: &mut Vec::new() }
            .slide_goal(size)?;
        Ok(crate::slide::Puzzle::solved(size, goal)?.with_metric(self.settings.metric).into())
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
            return Ok(Some(match puzzle.buttons() {
                Some(buttons) => builder.buttons(buttons.to_vec()),
                None => builder.rule(puzzle.rule().unwrap_or_default()),
            }));
        }
        let (Family::Flip, size) = self.blank_shape()? else { return Ok(None) };
        let settings = &self.settings;
        let holes = flip::preset_holes(settings, size).to_vec();
        let mut rest = Rest { settings, buttons: None, remarks: &mut self.remarks };
        rest.wire(Builder::new(size), size, holes, settings.marks()).map(Some)
    }

    /// Refuses a preset whose buttons are still to be given.
    pub(super) fn check_wired(&self) -> Result<()> {
        match self.settings.board {
            Some(_) => Ok(()),
            None => Rest { settings: &self.settings, buttons: None, remarks: &mut Vec::new() }
                .check_wired(),
        }
    }

    /// The family and the size of a puzzle that has no board.
    fn blank_shape(&mut self) -> Result<(Family, Size)> {
        let Settings { family, sizes, goals, wiring, .. } = self.settings;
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

/// Gives `read` the readings of a goal.
fn with_goal<T>(
    goal: &Board,
    hints: &Hints,
    read: impl FnOnce(Readings<'_>) -> Result<T>,
) -> Result<T> {
    let hints = Hints { from: None, ..hints.clone() };
    let result = match offer::of_board(goal, &hints) {
        Ok(readings) => read(readings),
        Err(text) => only_piece(text.as_bytes(), &hints).and_then(|(_, piece)| match piece {
            Piece::Text(block) => read(offer::of_block(&block, &hints)),
            Piece::Image(grid) => read(vec![Ok(grid.into())]),
            _ => Err(Error::of(Syntax, "a request is not a board")),
        }),
    };
    result.map_err(|error| text::inside("the goal", error))
}

/// Applies the settings to a board that has been read.
struct Rest<'s> {
    settings: &'s Settings<'s>,
    buttons: Option<Vec<Vec<u32>>>,
    remarks: &'s mut Vec<Message>,
}

impl Rest<'_> {
    /// The strongest goal that is for `family`, as `named` or `board` reads it. In a batch that may
    /// be mixed, a flag's goal is passed over if it is a whole board of the other family.
    fn goal<T: PartialEq + Default>(
        &mut self,
        (family, size): (Family, Size),
        named: impl Fn(&Goal) -> Option<T>,
        board: impl Fn(Content<'_>) -> Result<T>,
    ) -> Result<T> {
        let settings = self.settings;
        for (layer, goal) in settings.goals {
            let goal = match goal {
                Some(Goal::Board(goal)) => {
                    // The board settles whether a goal's `11` is one cell or two.
                    let sizes = Vec::from_iter((settings.states > Some(10)).then_some(size));
                    let hints = Hints { sizes, ..settings.hints() };
                    let check = |reading: Reading<'_>| {
                        Ok(Whole { board: board(reading.content)?, size, notes: reading.notes })
                    };
                    match with_goal(goal, &hints, |readings| choose(readings, &[], check)) {
                        Ok(whole) => Some(whole.board),
                        Err(_) if layer == Layer::Flags && self.is_for_other(goal, family) => {
                            self.remarks.push(unused(
                                "goal",
                                &format!("it is no {family} board"),
                                "for boards of its own kind",
                            ));
                            None
                        }
                        Err(error) => return Err(error),
                    }
                }
                goal => goal.and_then(&named),
            };
            let Some(goal) = goal else { continue };
            if matches!(settings.goals[2], (Layer::Notation, _)) && layer != Layer::Notation {
                self.remarks
                    .push(Message::new("the goal beside the board is unused, as another is given"));
            }
            return Ok(goal);
        }
        Ok(T::default())
    }

    fn is_for_other(&self, goal: &Board, family: Family) -> bool {
        let Settings { states, lit, first_state, blank, .. } = *self.settings;
        let rules = Rules { states, ..Rules::NONE };
        let (board, first_state) = (Some(goal.clone()), Some(first_state));
        let alone = Request { board, rules, lit, first_state, blank, ..Request::EMPTY };
        let mut resolver = Resolver::new(const { &Request::EMPTY }, &alone);
        let is_whole = resolver.board().is_ok();
        let may_be_mixed = self.settings.family.is_none() || self.settings.is_own_board;
        may_be_mixed && is_whole && resolver.family != Some(family)
    }

    fn slide_goal(&mut self, size: Size) -> Result<crate::slide::Goal> {
        let named =
            |goal: &Goal| if let Goal::Slide(goal) = goal { Some(goal.clone()) } else { None };
        let blank = self.settings.blank;
        self.goal((Family::Slide, size), named, |content| slide::goal(content, size, blank))
    }

    /// Refuses to judge a board of a game that is wired anew, until all its buttons are given.
    fn check_wired(&self) -> Result<()> {
        let (Some(preset), names @ [first, ..]) =
            (self.settings.preset, self.settings.button_names())
        else {
            return Ok(());
        };
        let buttons = match self.settings.wiring {
            Some(Wiring::Rule(_)) => return Ok(()),
            Some(Wiring::Buttons(buttons)) => &self.buttons.as_ref().unwrap_or(buttons)[..],
            None => &[],
        };
        let (name, all, last) = (&preset.name, names.len(), names[names.len() - 1]);
        let known = buttons.iter().filter(|cells| !cells.is_empty()).count();
        let cause = match (known, buttons.len()) {
            counts if counts == (all, all) => return Ok(()),
            (0, _) => format!("{name} is wired anew for each board"),
            (_, given) if given > all => format!("{name} has {all} buttons, not {given}"),
            _ => format!("{name} has {all} buttons, not {known}"),
        };
        let purpose = format!("with the cells that each of {first} to {last} changes");
        Err(Error::of(Setting, cause).with_remedy(Remedy::give("buttons").purpose(purpose)))
    }

    fn wire(
        &mut self,
        builder: Builder,
        size: Size,
        holes: Vec<u32>,
        marks: &[char],
    ) -> Result<Builder> {
        let settings = self.settings;
        let named =
            |goal: &Goal| if let Goal::Flip(goal) = goal { Some(goal.clone()) } else { None };
        let board = |content: Content<'_>| flip::goal(content, settings, size, &holes, marks);
        let goal = self.goal((Family::Flip, size), named, board)?;
        let builder = builder.states(settings.states.unwrap_or(2)).holes(holes).goal(goal);
        let buttons = match settings.wiring {
            Some(Wiring::Buttons(buttons)) => {
                self.buttons.take().unwrap_or_else(|| buttons.clone())
            }
            Some(Wiring::Rule(rule)) => return Ok(builder.rule(*rule).wrap(settings.wrap)),
            None if settings.button_names().is_empty() => return Ok(builder.wrap(settings.wrap)),
            None => vec![Vec::new(); settings.button_names().len()],
        };
        if settings.wrap {
            self.remarks.push(unused("wrap", "edges mean nothing to buttons", "with a rule"));
        }
        flip::check_buttons(&buttons, settings.states)?;
        Ok(builder.buttons(buttons))
    }
}
