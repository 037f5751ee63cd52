//! The keys that describe a puzzle, and the values that they take.
//!
//! A request may name a preset, and a preset holds a request, so the two types stand together here.

use std::fmt::Write;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::base::ErrorKind::Setting;
use crate::base::{Error, ErrorKind, Result, Size, limits};
use crate::notations::cells::Cell;
use crate::notations::graph::Graph;
use crate::notations::reading::{Board, Goal, Rules, Wiring};
use crate::notations::text::{is_printable, plainly, quoted, single_mark};
use crate::notations::{Assessment, Moves, MovesAs, Notation};
use crate::puzzle::Family;

/// A board and its settings, all optional and not yet checked against each other.
///
/// A request is one JSON object, and a command's flags are a request too. Its keys are `puzzle`,
/// `board`, `goal`, `rule`, `wrap`, `states`, `buttons`, `layout`, `edges`, `metric`, `size`, `lit`,
/// `blank`, `first_state`, `from`, `solution`, `moves_as`, `reading` and `id`.
///
/// ```
/// use tilewise::{Puzzle, Request};
///
/// let puzzle = Request::new().with_board("110/001/010").with_goal("on").puzzle()?;
/// assert_eq!(puzzle, r#"{"board": "110/001/010", "goal": "on"}"#.parse::<Puzzle>()?);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(super) id: Option<Box<RawValue>>,
    pub(super) puzzle: Option<Kind>,
    pub(super) board: Option<Board>,
    pub(super) rules: Rules,
    pub(super) size: Option<Size>,
    pub(super) lit: Option<char>,
    pub(super) blank: Option<Cell>,
    pub(super) first_state: Option<u32>,
    pub(super) board_key: Option<String>,
    pub(super) from: Option<Notation>,
    pub(super) solution: Option<Moves>,
    pub(super) moves_as: Option<MovesAs>,
    pub(super) reading: Option<Box<Assessment>>,
    #[cfg(feature = "images")]
    pub(super) image_hints: Option<Arc<crate::picture::Hints>>,
    /// The first bad value in a chain of `with_` calls.
    pub(super) fault: Option<Error>,
}

/// A puzzle's settings under a name.
///
/// Its JSON has the keys of a [`Request`], with `puzzle` naming the family and `size` also a list
/// of sizes, and may add `name`, `about`, `holes` (cells numbered row by row), `marks` (one
/// character for each state), `own_wiring` (true if each board of the game is wired anew) and
/// `button_names` (one character for each button, if such a game has no usual wiring).
#[derive(Clone, Debug)]
pub struct Preset {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) family: Family,
    pub(super) sizes: Vec<Size>,
    pub(super) holes: Vec<u32>,
    pub(super) marks: Option<Vec<char>>,
    pub(super) own_wiring: bool,
    pub(super) button_names: Vec<char>,
    pub(super) request: Request,
}

impl Request {
    pub(super) const EMPTY: Self = Self {
        id: None,
        puzzle: None,
        board: None,
        rules: Rules::NONE,
        size: None,
        lit: None,
        blank: None,
        first_state: None,
        board_key: None,
        from: None,
        solution: None,
        moves_as: None,
        reading: None,
        #[cfg(feature = "images")]
        image_hints: None,
        fault: None,
    };

    /// Sets a key from text. `find` knows the names of puzzles.
    pub(super) fn set_key(&mut self, key: Key, text: &str, find: Find) -> Result<()> {
        let word = text.trim();
        match key {
            Key::Id => self.id = Some(string_id(text)?),
            Key::Puzzle => self.puzzle = Some(find(word)?),
            Key::Board => self.board = Some(Board::Text(text.to_owned())),
            Key::Goal => self.rules.goal = Some(parse_goal(text)?),
            Key::Rule => self.set_wiring(Wiring::Rule(parsed(word)?))?,
            Key::Buttons => self.set_wiring(Wiring::Buttons(parse_buttons(word)?))?,
            Key::Layout => self.rules.layout = Some(parsed(word)?),
            Key::Edges => {
                let lists = parse_buttons(word)
                    .map_err(|e| e.reworded(|cause| cause.replace("buttons", "edges")))?;
                self.rules.graph = Some(Graph::from_lists(lists)?.into());
            }
            Key::Wrap => self.rules.wrap = Some(parse_wrap(word)?),
            Key::States => self.rules.states = Some(parse_states(word)?),
            Key::Metric => self.rules.metric = Some(parsed(word)?),
            Key::Size => self.size = Some(parsed(word)?),
            Key::Lit => {
                let error = || Error::of(Setting, format!("lit is one mark, not {}", quoted(word)));
                self.lit = Some(
                    single_mark(&plainly(word)).filter(|&c| is_printable(c)).ok_or_else(error)?,
                );
            }
            Key::Blank => {
                let error = || {
                    Error::of(Setting, format!("blank is a mark or a number, not {}", quoted(word)))
                };
                let cell =
                    Cell::from_any_word(&plainly(word)).filter(|_| word.chars().all(is_printable));
                self.blank = Some(cell.ok_or_else(error)?);
            }
            Key::FirstState => {
                let error =
                    |_| Error::of(Setting, format!("{} is not a whole number", quoted(word)));
                self.first_state = Some(word.parse::<u16>().map_err(error)?.into());
            }
            Key::BoardKey => self.board_key = Some(text.to_owned()),
            Key::From => self.from = Some(parsed(word)?),
            Key::Solution => self.solution = Some(Moves::Text(text.to_owned())),
            Key::MovesAs => self.moves_as = Some(parsed(word)?),
            Key::Reading => return Err(Error::of(Setting, "reading is a JSON object, not text")),
        }
        Ok(())
    }

    pub(super) fn set_wiring(&mut self, wiring: Wiring) -> Result<()> {
        let kind = std::mem::discriminant;
        if self.rules.wiring.as_ref().is_some_and(|given| kind(given) != kind(&wiring)) {
            return Err(Error::of(Setting, "give a rule or buttons, not both"));
        }
        self.rules.wiring = Some(wiring);
        Ok(())
    }
}

/// A request's keys, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "each is named after its key")]
pub(super) enum Key {
    Id,
    Puzzle,
    Board,
    Size,
    Goal,
    Rule,
    Buttons,
    Layout,
    Edges,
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
    Reading,
}

impl Key {
    const ALL: [(Self, &str); 20] = [
        (Self::Id, "id"),
        (Self::Puzzle, "puzzle"),
        (Self::Board, "board"),
        (Self::Size, "size"),
        (Self::Goal, "goal"),
        (Self::Rule, "rule"),
        (Self::Buttons, "buttons"),
        (Self::Layout, "layout"),
        (Self::Edges, "edges"),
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
        (Self::Reading, "reading"),
    ];

    pub(super) const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| *known == name).map(|&(key, _)| key)
    }

    pub(super) fn unknown(name: &str) -> Error {
        let known = Self::ALL.map(|(_, name)| name).join(", ");
        Error::of(
            ErrorKind::UnknownKey,
            format!("unknown key {} (the keys are {known})", quoted(name)),
        )
    }
}

/// Looks up the value of `puzzle`.
pub(super) type Find = fn(&str) -> Result<Kind>;

/// The value of `puzzle`.
#[derive(Clone, Debug)]
pub(super) enum Kind {
    Family(Family),
    /// With the name or the path by which it was asked for.
    Preset(Arc<Preset>, Option<String>),
}

impl Kind {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Family(family) => family.name(),
            Self::Preset(preset, path) => path.as_deref().unwrap_or(&preset.name),
        }
    }
}

fn parse_goal(text: &str) -> Result<Goal> {
    let name = text.trim();
    if let Some(goal) = Goal::named(name) {
        return Ok(goal);
    }
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let is_word = name.chars().all(|c| is_letter(c) || "-_ ".contains(c))
        && name.contains(|c| is_letter(c) && !"bwxoBWXO".contains(c))
        && !(name.contains('_') && !name.contains(char::is_lowercase)
            || name.split(' ').any(|word| word == "_"));
    if is_word || name.is_empty() {
        return Err(Error::of(
            Setting,
            format!(
                "unknown goal {}: use off, on, uniform, blank-last, blank-first, snail, first-row, fringe or a board",
                quoted(name)
            ),
        ));
    }
    Ok(Goal::Board(Board::Text(text.to_owned())))
}

/// A value whose own error knows no kind.
pub(super) fn parsed<T: FromStr<Err = Error>>(word: &str) -> Result<T> {
    word.parse().map_err(|error: Error| Error::of(Setting, error.cause()))
}

/// `text` as a JSON string in which every character is safe to print.
fn string_id(text: &str) -> Result<Box<RawValue>> {
    tidy(
        serde_json::value::to_raw_value(text)
            .map_err(|error| Error::of(Setting, error.to_string()))?,
    )
}

/// A value on one line, without raw control characters, and nested within the limit.
pub(super) fn tidy(value: Box<RawValue>) -> Result<Box<RawValue>> {
    if value.get().bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'[' | b'{')) {
        return Ok(value);
    }
    let mut tidy = String::with_capacity(value.get().len());
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    for c in value.get().chars() {
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => in_string = !in_string,
            '\u{7f}'.. if !is_printable(c) => {
                let _ = write!(tidy, "\\u{:04x}", c as u32);
                continue;
            }
            _ if in_string => {}
            '[' | '{' if depth == limits::NESTING => {
                return Err(Error::of(
                    ErrorKind::Limit,
                    format!("the JSON nests deeper than the limit of {depth}"),
                ));
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            ' ' | '\t' | '\n' | '\r' => continue,
            _ => {}
        }
        tidy.push(c);
    }
    RawValue::from_string(tidy).map_err(|error| Error::of(Setting, error.to_string()))
}

fn parse_states(text: &str) -> Result<u16> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| {
        Error::of(Setting, format!("states must be from 2 to 256, not {}", quoted(text)))
    })
}

fn parse_wrap(text: &str) -> Result<bool> {
    match Cell::from_word(text) {
        Some(Cell::Number(flag @ (0 | 1))) => Ok(flag == 1),
        _ => Err(Error::of(Setting, format!("wrap is true or false, not {}", quoted(text)))),
    }
}

/// Reads `1,2 2,3`, which counts cells from 1.
fn parse_buttons(text: &str) -> Result<Vec<Vec<u32>>> {
    let cell = |word: &str| {
        word.parse::<u32>().ok().and_then(|cell| cell.checked_sub(1)).ok_or_else(|| {
            let word = quoted(word);
            Error::of(
                Setting,
                format!("{word} is not a cell: write buttons as in '1,2 2,3', counting from 1"),
            )
        })
    };
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let buttons = tight.split(|c: char| c.is_whitespace() || c == ';').filter(|b| !b.is_empty());
    buttons.map(|button| button.split(',').map(cell).collect()).collect()
}
