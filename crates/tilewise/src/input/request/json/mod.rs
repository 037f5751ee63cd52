//! A request as one JSON object.

mod buttons;
mod lists;
mod write;

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::values::Goal;
use super::{Family, Key, Request, Wiring};
use crate::base::{Error, Result, limits};
use crate::notations::text;

/// Reads one object. Places in errors count from its first line.
pub(super) fn read(json: &[u8], ignore_unknown: bool) -> Result<Request> {
    if let Some((rest, lifted)) = buttons::lift(json)
        && let Ok(mut request) = parse(&rest, ignore_unknown)
        && matches!(&request.rules.wiring, Some(Wiring::Buttons(token)) if buttons::is_token(token))
    {
        request.rules.wiring = Some(Wiring::Buttons(lifted));
        return Ok(request);
    }
    parse(json, ignore_unknown)
}

fn parse(json: &[u8], ignore_unknown: bool) -> Result<Request> {
    let json = std::str::from_utf8(json).map_err(|error| {
        let column = String::from_utf8_lossy(&json[..error.valid_up_to()]).chars().count() + 1;
        Error::new("this is not UTF-8 text").at(1, column)
    })?;
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let advice = " (--ignore-unknown skips others)";
    let request = deserializer.deserialize_map(Keys { ignore_unknown, advice });
    request.and_then(|request| deserializer.end().map(|()| request)).map_err(|e| placed(json, &e))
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
        return Error::new(error_text);
    };
    let bytes = if index + 1 == error.line() { error.column() } else { line.len() };
    let column = line.char_indices().take_while(|&(at, _)| at < bytes).count();
    Error::new(error_text).at(index + 1, column.max(1))
}

/// The `id` and the family of an object that is no request, as far as it can be read.
pub(super) fn salvage(json: &[u8]) -> (Option<Box<RawValue>>, Option<Family>) {
    struct Salvage<'a>(&'a mut Option<Box<RawValue>>, &'a mut Option<Family>);

    impl<'de> Visitor<'de> for Salvage<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while let Some((Name(name), value)) = map.next_entry::<_, &RawValue>()? {
                match Key::from_name(&name) {
                    Some(Key::Id) => *self.0 = tidy(value.to_owned()).ok(),
                    Some(Key::Puzzle) => *self.1 = Family::from_name(value.get().trim_matches('"')),
                    _ => {}
                }
            }
            Ok(())
        }
    }

    let (mut id, mut family) = (None, None);
    // What was read before the fault is kept.
    let _ =
        serde_json::Deserializer::from_slice(json).deserialize_map(Salvage(&mut id, &mut family));
    (id, family)
}

pub(super) fn string_id(text: &str) -> Result<Box<RawValue>> {
    tidy(serde_json::value::to_raw_value(text).map_err(|error| Error::new(error.to_string()))?)
}

/// A value on one line, without raw control characters, and nested within the limit.
fn tidy(value: Box<RawValue>) -> Result<Box<RawValue>> {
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
            '\u{7f}'.. if !text::is_printable(c) => {
                let _ = write!(tidy, "\\u{:04x}", c as u32);
                continue;
            }
            _ if in_string => {}
            '[' | '{' if depth == limits::NESTING => {
                return Err(Error::new(format!("the JSON nests deeper than the limit of {depth}")));
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            ' ' | '\t' | '\n' | '\r' => continue,
            _ => {}
        }
        tidy.push(c);
    }
    RawValue::from_string(tidy).map_err(|error| Error::new(error.to_string()))
}

fn refuse<E: de::Error>(error: Error) -> E {
    E::custom(error.cause())
}

impl<'de> Deserialize<'de> for Request {
    /// Refuses unknown keys.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Keys { ignore_unknown: false, advice: "" })
    }
}

/// A key's name, borrowed where it can be.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

struct Keys {
    ignore_unknown: bool,
    /// What to add to the error for an unknown key.
    advice: &'static str,
}

impl<'de> Visitor<'de> for Keys {
    type Value = Request;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a request, which is a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Request, A::Error> {
        let (mut request, mut seen) = (Request::EMPTY, 0_u32);
        while let Some(Name(name)) = map.next_key()? {
            let key = match Key::from_name(&name) {
                Some(key) => key,
                None if self.ignore_unknown => {
                    tidy(map.next_value()?).map_err(refuse)?;
                    continue;
                }
                None => return Err(de::Error::custom(Key::unknown(&name) + self.advice)),
            };
            if seen & 1 << key as u32 != 0 {
                return Err(de::Error::custom(format!("the key '{name}' is given twice")));
            }
            seen |= 1 << key as u32;
            match key {
                Key::Id => request.id = Some(tidy(map.next_value()?).map_err(refuse)?),
                _ => map.next_value_seed(Value { request: &mut request, key })?,
            }
        }
        Ok(request)
    }
}

/// Reads one key's value into the request. `null` is as good as no key.
struct Value<'a> {
    request: &'a mut Request,
    key: Key,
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
            | Key::Solution => self.request.set_key(self.key, &value.to_string()).map_err(refuse),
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
        if self.key == Key::Buttons {
            return Err(E::invalid_type(de::Unexpected::Other("a string"), &self));
        }
        self.request.set_key(self.key, text).map_err(refuse)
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
        match self.key {
            Key::Board => self.request.board = Some(lists::board(list)?),
            Key::Goal => self.request.rules.goal = Some(Goal::Board(lists::board(list)?)),
            Key::Buttons => {
                self.request.set_wiring(Wiring::Buttons(lists::buttons(list)?)).map_err(refuse)?;
            }
            Key::Size => self.request.size = Some(lists::size(list)?),
            Key::Solution => self.request.solution = Some(lists::moves(list)?),
            _ => return Err(de::Error::invalid_type(de::Unexpected::Other("a list"), &self)),
        }
        Ok(())
    }
}
