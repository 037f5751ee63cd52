//! A puzzle as a user describes it, and the one way from there to a checked [`Puzzle`].

mod flip;
mod json;
mod layers;
mod marks;
mod resolve;
mod slide;
mod values;

use std::str::FromStr;

use serde_json::value::RawValue;

pub(crate) use json::placed;
pub(crate) use layers::Layers;
pub(crate) use resolve::{json_entry, piece_entry};
use values::{Board, Goal, Kind};
pub(crate) use values::{Rules, Wiring};

use crate::base::{Error, Result, Size};
use crate::flip::Grid;
use crate::input::Entry;
use crate::input::presets::Preset;
use crate::notations::cells::Cell;
use crate::notations::text::{is_printable, quoted, single_mark};
use crate::notations::{Moves, MovesAs, Notation};
use crate::puzzle::{Family, Puzzle};

/// A board and its settings, all optional and not yet checked against each other.
///
/// A request is one JSON object, and a command's flags are a request too. Its keys are `puzzle`,
/// `board`, `goal`, `rule`, `wrap`, `states`, `buttons`, `metric`, `size`, `lit`, `from`,
/// `solution`, `moves_as` and `id`.
///
/// ```
/// use tilewise::{Puzzle, Request};
///
/// let request: Request = serde_json::from_str(r#"{"board": "110/001/010", "goal": "on"}"#)?;
/// let mut flags = Request::default();
/// flags.set("goal", "off")?;
/// flags.set("wrap", "true")?;
/// let Puzzle::Flip(puzzle) = request.resolve(&flags)? else { unreachable!() };
/// assert_eq!((puzzle.goal().name(), puzzle.wrap()), ("on", true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    id: Option<Box<RawValue>>,
    puzzle: Option<Kind>,
    board: Option<Board>,
    rules: Rules,
    size: Option<Size>,
    lit: Option<char>,
    blank: Option<String>,
    first_state: Option<u32>,
    board_key: Option<String>,
    from: Option<Notation>,
    solution: Option<Moves>,
    moves_as: Option<MovesAs>,
}

impl Request {
    pub(crate) const EMPTY: Self = Self {
        id: None,
        puzzle: None,
        board: None,
        rules: Rules { goal: None, wiring: None, wrap: None, states: None, metric: None },
        size: None,
        lit: None,
        blank: None,
        first_state: None,
        board_key: None,
        from: None,
        solution: None,
        moves_as: None,
    };

    /// Sets a key from text as it is typed after a flag, where `buttons` count cells from 1.
    ///
    /// A `puzzle` that ends in `.json` is the path of a [`Preset`], and is read at once. In JSON it
    /// is refused, so reading a request never opens a file.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        match Key::from_name(key).ok_or_else(|| Error::new(Key::unknown(key)))? {
            Key::Puzzle => Kind::from_flag(text.trim()).map(|kind| self.puzzle = Some(kind)),
            key => self.set_key(key, text),
        }
    }

    fn set_key(&mut self, key: Key, text: &str) -> Result<()> {
        let word = text.trim();
        match key {
            Key::Id => self.id = Some(json::string_id(text)?),
            Key::Puzzle => self.puzzle = Some(word.parse()?),
            Key::Board => self.board = Some(Board::Text(text.to_owned())),
            Key::Goal => self.rules.goal = Some(text.parse()?),
            Key::Rule => self.set_wiring(Wiring::Rule(word.parse()?))?,
            Key::Buttons => self.set_wiring(Wiring::Buttons(values::parse_buttons(word)?))?,
            Key::Wrap => self.rules.wrap = Some(values::parse_wrap(word)?),
            Key::States => self.rules.states = Some(values::parse_states(word)?),
            Key::Metric => self.rules.metric = Some(word.parse()?),
            Key::Size => self.size = Some(word.parse()?),
            Key::Lit => {
                let error = || Error::new(format!("lit is one mark, not {}", quoted(word)));
                self.lit = Some(single_mark(word).filter(|&c| is_printable(c)).ok_or_else(error)?);
            }
            Key::Blank => self.blank = Some(word.to_owned()),
            Key::FirstState => {
                let error = |_| Error::new(format!("{} is not a whole number", quoted(word)));
                self.first_state = Some(word.parse().map_err(error)?);
            }
            Key::BoardKey => self.board_key = Some(text.to_owned()),
            Key::From => self.from = Some(word.parse()?),
            Key::Solution => self.solution = Some(Moves::Text(text.to_owned())),
            Key::MovesAs => self.moves_as = Some(word.parse()?),
        }
        Ok(())
    }

    fn set_wiring(&mut self, wiring: Wiring) -> Result<()> {
        let kind = std::mem::discriminant;
        if self.rules.wiring.as_ref().is_some_and(|given| kind(given) != kind(&wiring)) {
            return Err(Error::new("give a rule or buttons, not both"));
        }
        self.rules.wiring = Some(wiring);
        Ok(())
    }

    /// The checked puzzle. A key here wins over one in `flags`, that over a preset's, and that over
    /// what the board's notation implies. Flags for the other family are left aside.
    pub fn resolve(&self, flags: &Self) -> Result<Puzzle> {
        self.read(flags).puzzle
    }

    /// Like [`resolve`](Self::resolve), but with the remarks and all else that came with the board.
    pub fn read(&self, flags: &Self) -> Entry {
        let id = self.id.as_ref().or(flags.id.as_ref()).cloned();
        Entry { id, ..resolve::entry(Layers::new(self, flags), None) }
    }

    /// Takes this request as flags that hold their own board, and reads it with its title and marks.
    #[doc(hidden)]
    pub fn entry(&self) -> Entry {
        Entry { id: self.id.clone(), ..resolve::entry(Layers::new(&Self::EMPTY, self), None) }
    }

    /// A puzzle with these settings even if there is no board: then every light is off, or every
    /// tile at home. The size is the one given, the preset's, or else 5x5 for flip and 4x4 for slide.
    pub fn template(&self) -> Result<Puzzle> {
        resolve::template(self)
    }

    /// The rules of the [`template`](Self::template) on a board that is never made, and so may be
    /// of any size; nothing for a slide puzzle.
    #[doc(hidden)]
    pub fn flip_builder(&self) -> Result<Option<crate::flip::Builder>> {
        resolve::flip_builder(self)
    }

    fn layers(&self) -> Layers<'_> {
        Layers::new(self, const { &Self::EMPTY })
    }

    pub(crate) fn is_key(name: &str) -> bool {
        Key::from_name(name).is_some()
    }

    /// Refuses keys that are not for `family`.
    pub(crate) fn check_keys(&self, family: Family) -> Result<()> {
        self.layers().check_keys(family)
    }

    /// The family that the keys name or imply, without a look at the board.
    pub fn family(&self) -> Option<Family> {
        self.layers().family()
    }

    /// The preset that `puzzle` names.
    pub fn preset(&self) -> Option<&Preset> {
        self.layers().preset
    }

    /// The size that is given, or else the preset's usual one.
    pub fn size(&self) -> Option<Size> {
        self.layers().sizes().first().copied()
    }

    /// The number of states that is given, the preset's or the default.
    pub fn states(&self) -> u16 {
        self.layers().find(|request| request.rules.states).unwrap_or(2)
    }
}

/// A request's keys, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Id,
    Puzzle,
    Board,
    Size,
    Goal,
    Rule,
    Buttons,
    Wrap,
    States,
    Metric,
    Lit,
    Blank,
    FirstState,
    BoardKey,
    From,
    Solution,
    MovesAs,
}

impl Key {
    const ALL: [(Self, &str); 17] = [
        (Self::Id, "id"),
        (Self::Puzzle, "puzzle"),
        (Self::Board, "board"),
        (Self::Size, "size"),
        (Self::Goal, "goal"),
        (Self::Rule, "rule"),
        (Self::Buttons, "buttons"),
        (Self::Wrap, "wrap"),
        (Self::States, "states"),
        (Self::Metric, "metric"),
        (Self::Lit, "lit"),
        (Self::Blank, "blank"),
        (Self::FirstState, "first_state"),
        (Self::BoardKey, "board_key"),
        (Self::From, "from"),
        (Self::Solution, "solution"),
        (Self::MovesAs, "moves_as"),
    ];

    const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| *known == name).map(|&(key, _)| key)
    }

    fn unknown(name: &str) -> String {
        let known = Self::ALL.map(|(_, name)| name).join(", ");
        format!("unknown key {}: the keys are {known}", quoted(name))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads one board in any notation.
    fn from_str(text: &str) -> Result<Self> {
        Request { board: Some(Board::Text(text.to_owned())), ..Request::EMPTY }.entry().puzzle
    }
}

impl From<&Puzzle> for Request {
    /// The request that gives back `puzzle`, with every setting spelled out.
    fn from(puzzle: &Puzzle) -> Self {
        let (board, rules) = match puzzle {
            Puzzle::Flip(puzzle) => describe_flip(puzzle),
            Puzzle::Slide(puzzle) => describe_slide(puzzle),
        };
        let puzzle = Some(Kind::Family(Family::of(puzzle)));
        Self { puzzle, board: Some(board), rules, ..Self::EMPTY }
    }
}

fn describe_slide(puzzle: &crate::slide::Puzzle) -> (Board, Rules) {
    let board = |tiles: &[u32]| Board::Cells {
        size: puzzle.size(),
        cells: tiles.iter().copied().map(Cell::Number).collect(),
        is_flat: false,
    };
    let goal = match puzzle.goal() {
        crate::slide::Goal::Board(tiles) => Goal::Board(board(tiles)),
        named => named.clone().into(),
    };
    let rules = Rules { goal: Some(goal), metric: Some(puzzle.metric()), ..Rules::default() };
    (board(puzzle.tiles()), rules)
}

fn describe_flip(puzzle: &crate::flip::Puzzle) -> (Board, Rules) {
    let size = puzzle.size();
    let board = |grid: &Grid| {
        let places =
            (0..size.rows).flat_map(|row| (0..size.columns).map(move |column| (row, column)));
        let cells = places.zip(grid.values()).map(|((row, column), value)| {
            (column, (!puzzle.is_hole(row, column)).then_some(value))
        });
        if puzzle.states() > 10 {
            let cell =
                |(_, value): (_, Option<u8>)| value.map_or(Cell::Gap, |v| Cell::Number(v.into()));
            return Board::Cells { size, cells: cells.map(cell).collect(), is_flat: false };
        }
        let mut rows = String::with_capacity(size.cells() + size.rows);
        for (column, value) in cells {
            rows.push(value.map_or('_', |value| char::from(b'0' + value)));
            rows.extend((column + 1 == size.columns).then_some('\n'));
        }
        Board::Rows(rows)
    };
    let goal = match puzzle.goal() {
        crate::flip::Goal::Board(grid) => Goal::Board(board(grid)),
        named => named.clone().into(),
    };
    let buttons = || Wiring::Buttons(puzzle.buttons().unwrap_or_default().to_vec());
    let rules = Rules {
        goal: Some(goal),
        wiring: Some(puzzle.rule().map_or_else(buttons, Wiring::Rule)),
        wrap: puzzle.rule().map(|_| puzzle.wrap()),
        states: Some(puzzle.states()),
        metric: None,
    };
    (board(puzzle.board()), rules)
}
