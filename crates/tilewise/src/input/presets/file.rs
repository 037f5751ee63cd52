//! The keys of a puzzle file, taken one by one, so that an error can name its key and its line.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::base::ErrorKind::{Missing, Setting};
use crate::base::{Error, Result, Size};
use crate::input::json;
use crate::input::keys::{Key, Request};
use crate::notations::text;

const OWN_KEYS: &str = "; and in a puzzle file name, about, holes, marks, own_wiring, button_names";

/// The text with empty lines in place of comments and Markdown fences.
pub(super) fn without_remarks(json: &str) -> String {
    let is_remark =
        |line: &str| ["#", "//", "```"].iter().any(|s| line.trim_start().starts_with(s));
    json.lines().flat_map(|line| [if is_remark(line) { "" } else { line }, "\n"]).collect()
}

pub(super) struct Keys<'a> {
    json: &'a str,
    left: Map<String, Value>,
}

impl<'a> Keys<'a> {
    pub(super) fn read(json: &'a str) -> Result<Self> {
        if json.trim().is_empty() {
            return Err(Error::of(Missing, "the puzzle file is empty"));
        }
        let left = serde_json::from_str(json).map_err(|e| json::placed(json, &e))?;
        Ok(Self { json, left })
    }

    pub(super) fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let value = self.left.remove(key).unwrap_or_default();
        serde_json::from_value(value).map_err(|error| self.bad_value(key, &error))
    }

    /// Takes `size` if it is a list of sizes, which no request has.
    pub(super) fn take_sizes(&mut self) -> Result<Option<Vec<Size>>> {
        if !self.left.get("size").is_some_and(|size| size.get(0).is_some_and(Value::is_string)) {
            return Ok(None);
        }
        let sizes: Vec<String> = self.take("size")?.unwrap_or_default();
        let read = |size: &String| size.parse().map_err(|error| self.bad_value("size", &error));
        sizes.iter().map(read).collect::<Result<_>>().map(Some)
    }

    /// Reads the keys that are left.
    pub(super) fn request(&self) -> Result<Request> {
        // `puzzle` has been taken, so there is no name to look up.
        let keys = json::Keys {
            ignore_unknown: false,
            board_key: None,
            find: |name| Err(Key::unknown(name)),
        };
        keys.read(&self.left, &mut None).map_err(|error| {
            let fault = |(key, value): (&String, &Value)| {
                let alone = Map::from_iter([(key.clone(), value.clone())]);
                let error = keys.read(alone, &mut None).err()?;
                Some(if Key::from_name(key).is_some() {
                    self.bad_value(key, &error)
                } else {
                    self.error(key, format!("{error}{OWN_KEYS}"))
                })
            };
            self.left
                .iter()
                .find_map(fault)
                .unwrap_or_else(|| Error::of(Setting, error.to_string()))
        })
    }

    fn bad_value(&self, key: &str, cause: &dyn std::fmt::Display) -> Error {
        self.error(key, text::excerpt(&format!("in '{key}', {cause}"), 400))
    }

    /// An error on the line of `key`, if the file has it.
    pub(super) fn error(&self, key: &str, cause: impl AsRef<str>) -> Error {
        let quoted = format!("\"{key}\"");
        match self.json.lines().position(|line| line.contains(&quoted)) {
            Some(index) => Error::of(Setting, cause).at_line(index + 1),
            None => Error::of(Setting, cause),
        }
    }
}
