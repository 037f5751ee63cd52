//! Reading a request.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{buttons, lists};
use crate::base::ErrorKind::{Missing, Setting, Syntax, UnknownKey, Unsupported};
use crate::base::{Error, Remedy, Result, Size};
use crate::input::entry::Entry;
use crate::input::keys::{Find, Key, Request, tidy};
use crate::notations::graph::Graph;
use crate::notations::reading::{Goal, Wiring};
use crate::notations::text;
use crate::puzzle::Family;

const NOT_A_READING: &str =
    "reading takes confident, doubts and corners, as they come with an image's board";

/// How the keys of an object are taken.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    pub(in crate::input) ignore_unknown: bool,
    /// The key that holds the board in someone's own JSON.
    pub(in crate::input) board_key: Option<&'a str>,
    pub(in crate::input) find: Find,
}

impl Keys<'_> {
    /// A parser's error is only text, so the error with its kind and remedy is left in `fault`.
    pub(in crate::input) fn read<'de, D: Deserializer<'de>>(
        self,
        deserializer: D,
        fault: &mut Option<Error>,
    ) -> Result<Request, D::Error> {
        let mut request = Request::EMPTY;
        deserializer.deserialize_map(Object { request: &mut request, keys: self, fault })?;
        Ok(request)
    }
}

pub(crate) fn read(json: &[u8], keys: Keys<'_>) -> Result<Request> {
    let mut request = Request::EMPTY;
    read_into(&mut request, json, keys).map(|()| request)
}

/// Reads one object into an empty request, which is too large to move for every line of a batch.
/// Places in errors count from its first line.
pub(crate) fn read_into(request: &mut Request, json: &[u8], keys: Keys<'_>) -> Result<()> {
    if let Some((rest, lifted)) = buttons::lift(json) {
        if parse(request, &rest, keys).is_ok()
            && let Some(Wiring::Buttons(token)) = &mut request.rules.wiring
            && buttons::is_token(token)
        {
            *token = lifted;
            return Ok(());
        }
        *request = Request::EMPTY;
    }
    parse(request, json, keys)
}

fn parse(request: &mut Request, json: &[u8], keys: Keys<'_>) -> Result<()> {
    let json = std::str::from_utf8(json).map_err(|error| {
        let column = String::from_utf8_lossy(&json[..error.valid_up_to()]).chars().count() + 1;
        Error::of(Syntax, "this is not UTF-8 text").at(1, column)
    })?;
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let mut fault = None;
    let read = (&mut deserializer).deserialize_map(Object { request, keys, fault: &mut fault });
    read.and_then(|()| deserializer.end()).map_err(|error| {
        let error = placed(json, &error);
        match (fault, error.line().zip(error.column())) {
            (Some(fault), Some((line, column))) => {
                fault.reworded(|cause| text::excerpt(cause, 400)).at(line, column)
            }
            _ => error,
        }
    })
}

/// Turns the parser's error into ours, with its column in characters.
pub(crate) fn placed(json: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rfind(" at line ").map_or(&message[..], |end| &message[..end]);
    let cause = text::excerpt(cause, 400);
    let error_text = match error.classify() {
        serde_json::error::Category::Data => cause,
        serde_json::error::Category::Eof => "the JSON is cut short".to_owned(),
        _ => format!("bad JSON: {cause}"),
    };
    let lines = json.trim_end().split('\n').enumerate();
    let Some((index, line)) = lines.take(error.line()).last() else {
        return Error::of(Syntax, error_text);
    };
    let bytes = if index + 1 == error.line() { error.column() } else { line.len() };
    let column = line.char_indices().take_while(|&(at, _)| at < bytes).count();
    Error::of(Syntax, error_text).at(index + 1, column.max(1))
}

/// The entry for an object that is no request, with its `id` and family as far as it can be read.
pub(crate) fn salvage(json: &[u8], error: Error) -> Entry {
    let members = members(json);
    let value = |key: &str| members.iter().find(|(name, _)| name == key).map(|&(_, value)| value);
    let id = value("id").and_then(|id| tidy(id.to_owned()).ok());
    let family = value("puzzle").and_then(|name| Family::from_name(name.get().trim_matches('"')));
    let error = match (error.kind(), value("board")) {
        (UnknownKey | Missing, None) if value("status").is_some() => Error::of(
            Unsupported,
            "this is an answer, which does not hold its board: give the request",
        ),
        (UnknownKey | Missing, None) if value("solution").is_none() => {
            match likely_board_key(&members, 3) {
                Some(key) => error.with_remedy(
                    Remedy::give("board_key").value(key).purpose("if that holds the board"),
                ),
                None => error.with_remedy(
                    Remedy::give("board_key").purpose("if another key holds the board"),
                ),
            }
        }
        (UnknownKey, _) => {
            error.with_remedy(Remedy::give("ignore_unknown").value(true).purpose("to pass over it"))
        }
        _ => error,
    };
    Entry { id, family, ..Err(error).into() }
}

/// The unknown key with the longest list or text, looking `depth` objects down.
fn likely_board_key(of: &[(String, &RawValue)], depth: usize) -> Option<String> {
    let unknown = of.iter().filter(|(name, value)| {
        Key::from_name(name).is_none() && value.get().starts_with(['[', '{', '"'])
    });
    let digits = |text: &str| {
        text.bytes().filter(|byte| !byte.is_ascii_alphabetic() && *byte != b' ').count()
    };
    let (name, value) = unknown.max_by_key(|(_, value)| digits(value.get()))?;
    let inner = value.get().trim_start_matches(['[', ' ', '\n', '\t']);
    match inner.starts_with('{') {
        true => likely_board_key(&members(inner.as_bytes()), depth.checked_sub(1)?),
        false => Some(text::excerpt(name, 80)),
    }
}

/// The keys and values of the object with which `json` begins, up to any fault.
pub(super) fn members(json: &[u8]) -> Vec<(String, &RawValue)> {
    struct Members<'m, 'de>(&'m mut Vec<(String, &'de RawValue)>);

    impl<'de> Visitor<'de> for Members<'_, 'de> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while let Some(member) = map.next_entry()? {
                self.0.push(member);
            }
            Ok(())
        }
    }

    let mut members = Vec::new();
    let _ = serde_json::Deserializer::from_slice(json).deserialize_map(Members(&mut members));
    members
}

fn refuse<E: de::Error>(fault: &mut Option<Error>, error: Error) -> E {
    E::custom(fault.insert(error).cause())
}

/// A key's name, borrowed where it can be.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

struct Object<'a> {
    request: &'a mut Request,
    keys: Keys<'a>,
    fault: &'a mut Option<Error>,
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a request, which is a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (Self { request, keys, fault }, mut seen) = (self, 0_u32);
        let mut sides: [Option<u16>; 2] = [None; 2];
        while let Some(Name(name)) = map.next_key()? {
            let key = match (Key::from_name(&name), keys.board_key) {
                (_, Some(board_key)) if name == board_key => Key::Board,
                (Some(key), None) => key,
                (Some(key), _) if key != Key::Board => key,
                // A pack states each level's par, which the solver does not take on trust.
                _ if name == "par" || keys.ignore_unknown || keys.board_key.is_some() => {
                    let value = tidy(map.next_value()?).map_err(|error| refuse(fault, error))?;
                    if let Some(side) = side(&name).filter(|_| keys.board_key.is_some()) {
                        sides[side] = value.get().parse().ok().filter(|&side| side > 0);
                    }
                    continue;
                }
                _ => return Err(refuse(fault, Key::unknown(&name))),
            };
            if seen & 1 << key as u32 != 0 {
                return Err(refuse(
                    fault,
                    Error::of(Setting, format!("the key '{name}' is given twice")),
                ));
            }
            seen |= 1 << key as u32;
            match key {
                Key::Id => {
                    request.id =
                        Some(tidy(map.next_value()?).map_err(|error| refuse(fault, error))?)
                }
                Key::Reading => {
                    // Someone's own JSON may use this name for something else.
                    let is_foreign = keys.ignore_unknown || keys.board_key.is_some();
                    match serde_json::from_str(map.next_value::<Box<RawValue>>()?.get()) {
                        Ok(reading) => request.reading = reading,
                        Err(_) if is_foreign => {}
                        Err(_) => return Err(refuse(fault, Error::of(Setting, NOT_A_READING))),
                    }
                }
                _ => map.next_value_seed(Value { request, key, find: keys.find, fault })?,
            }
        }
        if let [Some(rows), Some(columns)] = sides {
            request.size.get_or_insert(Size::new(rows.into(), columns.into()));
        }
        Ok(())
    }
}

/// 0 if someone's own key gives a board's rows, and 1 if its columns.
pub(super) fn side(key: &str) -> Option<usize> {
    let names = [&["rows", "height"][..], &["columns", "cols", "width"]];
    names.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(key)))
}

/// Reads one key's value into the request. `null` is as good as no key.
struct Value<'a> {
    request: &'a mut Request,
    key: Key,
    find: Find,
    fault: &'a mut Option<Error>,
}

impl Value<'_> {
    fn scalar<E: de::Error>(self, value: impl ToString, kind: de::Unexpected<'_>) -> Result<(), E> {
        match self.key {
            Key::Wrap
            | Key::States
            | Key::Size
            | Key::Lit
            | Key::Blank
            | Key::FirstState
            | Key::From
            | Key::Solution => self.visit_str(&value.to_string()),
            _ => Err(E::invalid_type(kind, &self)),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.key {
            Key::Board | Key::Goal | Key::Solution => "a string or a list",
            Key::Buttons => "lists of cells, as in [[0,1],[1,2]],",
            Key::Edges => "pairs of cells, as in [[0,1],[1,2]],",
            Key::Size => "\"ROWSxCOLUMNS\" or [rows, columns]",
            Key::Wrap => "true or false",
            Key::States => "a number",
            _ => "a string",
        };
        write!(f, "{kind} for '{}'", self.key.name())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        // As text they would count from 1, and in JSON they count from 0.
        if matches!(self.key, Key::Buttons | Key::Edges) {
            return Err(E::invalid_type(de::Unexpected::Other("a string"), &self));
        }
        self.request.set_key(self.key, text, self.find).map_err(|error| refuse(self.fault, error))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value, de::Unexpected::Bool(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value, de::Unexpected::Unsigned(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value, de::Unexpected::Signed(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value, de::Unexpected::Float(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        let request = &mut *self.request;
        let result = match self.key {
            Key::Board => lists::board(list)?.map(|board| request.board = Some(board)),
            Key::Goal => {
                lists::board(list)?.map(|goal| request.rules.goal = Some(Goal::Board(goal)))
            }
            Key::Buttons => request.set_wiring(Wiring::Buttons(lists::buttons(list)?)),
            Key::Edges => Graph::from_lists(lists::buttons(list)?)
                .map(|graph| request.rules.graph = Some(graph.into())),
            Key::Size => return lists::size(list).map(|size| request.size = Some(size)),
            Key::Solution => return lists::moves(list).map(|moves| request.solution = Some(moves)),
            _ => return Err(de::Error::invalid_type(de::Unexpected::Other("a list"), &self)),
        };
        result.map_err(|error| refuse(self.fault, error))
    }
}
